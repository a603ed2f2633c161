//===- SamplerState.cpp - A sampler that the shader declares --------------===//

#include "ShaderDialect/Dialect/MSL/SamplerState.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shader::msl;
using llvm::createStringError;

/// One argument of Metal's constructor of samplers.
static llvm::Expected<std::string> spellSamplerState(StringRef key,
                                                     StringRef value) {
  static constexpr StringLiteral kAddresses =
      "clamp_to_edge repeat mirrored_repeat clamp_to_zero clamp_to_border";
  static constexpr std::pair<StringLiteral, StringLiteral> kChoices[] = {
      {"coord", "normalized pixel"},
      {"filter", "nearest linear"},
      {"min_filter", "nearest linear"},
      {"mag_filter", "nearest linear"},
      {"mip_filter", "none nearest linear"},
      {"address", kAddresses},
      {"s_address", kAddresses},
      {"t_address", kAddresses},
      {"r_address", kAddresses},
      {"compare_func",
       "never less less_equal greater greater_equal equal not_equal always"},
      {"border_color", "transparent_black opaque_black opaque_white"}};
  for (auto [name, choices] : kChoices) {
    if (name != key)
      continue;
    auto words = llvm::split(choices, ' ');
    if (!llvm::is_contained(words, value))
      return createStringError("expected one of " + llvm::join(words, ", ") +
                               ", found '" + value + "'");
    return (key + "::" + value).str();
  }
  if (uint32_t count = 0; key == "max_anisotropy" &&
                          !value.getAsInteger(10, count) && count - 1 < 16)
    return "max_anisotropy(" + llvm::utostr(count) + ")";
  auto [low, high] = value.split(':');
  if (double from = 0, to = 0; key == "lod_clamp" && !low.getAsDouble(from) &&
                               !high.getAsDouble(to) && from >= 0 &&
                               from <= to && to < 1e30)
    return llvm::formatv("lod_clamp({0:F4}f, {1:F4}f)", from, to).str();
  return createStringError("expected KEY:VALUE with one of Metal's sampler "
                           "states, max_anisotropy:1 to 16 "
                           "or lod_clamp:MIN:MAX, found '" +
                           key + ":" + value + "'");
}

llvm::Expected<SamplerState> SamplerState::parse(StringRef text) {
  SamplerState state;
  llvm::ListSeparator comma;
  llvm::StringSet<> keys;
  for (StringRef entry : llvm::split(text, ',')) {
    auto [key, value] = entry.split(':');
    llvm::Expected<std::string> argument = spellSamplerState(key, value);
    if (!argument)
      return argument.takeError();
    if (!keys.insert(key).second)
      return createStringError("'" + key + "' is given twice");
    state.arguments += StringRef(comma).str() + *argument;
    state.isExtended |= value == "clamp_to_border" || key == "border_color" ||
                        key == "lod_clamp" || key == "max_anisotropy";
  }
  for (StringRef key : keys.keys())
    if (StringRef all = key.split('_').second;
        key != "mip_filter" && keys.contains(all))
      return createStringError("'" + key + "' cannot be given beside '" + all +
                               "'");
  return state;
}
