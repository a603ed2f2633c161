//===- MSLOptions.cpp - Reads the values of Metal's options ---------------===//

#include "MSLOptions.h"
#include "ShaderDialect/Dialect/MSL/SamplerState.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using llvm::createStringError;
using llvm::Error;

template <typename T>
static Error assignChecked(msl::Settings &settings, T &setting, T value) {
  std::swap(setting, value);
  Error error = settings.check();
  if (error)
    setting = value;
  return error;
}

Error driver::setChecked(msl::Settings &settings, uint32_t &setting,
                         StringRef text) {
  uint32_t number = 0;
  if (Error error = parseNumber(text, number))
    return error;
  return assignChecked(settings, setting, number);
}

Error driver::setChecked(msl::Settings &settings, float &setting,
                         StringRef text) {
  double number = 0;
  if (text.getAsDouble(number) || !(std::abs(number) < 1e30))
    return createStringError("expected a number, found '" + text + "'");
  return assignChecked(settings, setting, float(number));
}

Error driver::setChecked(msl::Settings &settings, std::string &setting,
                         StringRef text) {
  return assignChecked(settings, setting, text.str());
}

Error driver::addSet(uint32_t &sets, StringRef text) {
  uint32_t set = 0;
  if (Error error = parseNumber(text, set, 31))
    return error;
  sets |= 1u << set;
  return Error::success();
}

Error driver::enableArgumentBuffers(msl::Options &options, StringRef tier) {
  if (Error error = parseNumber(tier, options.argumentBufferTier, 1))
    return error;
  options.argumentBuffers = true;
  return Error::success();
}

Error driver::addDynamicBuffer(msl::Options &options, OptionValues values) {
  uint32_t set = 0, binding = 0;
  uint32_t index =
      llvm::count_if(options.descriptors, [](const msl::Descriptor &other) {
        return other.dynamicOffset.has_value();
      });
  if (Error error = parseNumbers(values, {&set, &binding, &index}))
    return error;
  options.describe(set, binding).dynamicOffset = index;
  options.argumentBuffers = true;
  return Error::success();
}

Error driver::addInlineBlock(msl::Options &options, OptionValues values) {
  uint32_t set = 0, binding = 0;
  if (Error error = parseNumbers(values, {&set, &binding}))
    return error;
  options.describe(set, binding).isInline = options.argumentBuffers = true;
  return Error::success();
}

/// The place of `word` among `words`, which spaces separate.
static llvm::Expected<unsigned> findWord(StringRef word, StringRef words) {
  auto choices = llvm::to_vector(llvm::split(words, ' '));
  if (auto *found = llvm::find(choices, word); found != choices.end())
    return found - choices.begin();
  return createStringError("expected one of " + llvm::join(choices, ", ") +
                           ", found '" + word + "'");
}

Error driver::addConstantSampler(msl::Options &options, OptionValues values) {
  uint32_t set = 0, binding = 0;
  if (Error error = parseNumbers(values, {&set, &binding}))
    return error;
  if (Error error = msl::SamplerState::parse(values[2]).takeError())
    return error;
  options.describe(set, binding).constantSampler = values[2];
  return Error::success();
}

Error driver::addFormat(msl::Options &options, bool isOutput,
                        OptionValues values) {
  msl::StageFormat format{isOutput};
  if (Error error = parseNumber(values[0], format.location, 4095))
    return error;
  if (Error error = parseNumber(values[2], format.width, 4))
    return error;
  llvm::Expected<unsigned> kind =
      findWord(values[1], "other u8 u16 any16 any32");
  if (!kind)
    return kind.takeError();
  format.kind = msl::StageFormat::Kind(*kind);
  if (values.size() > 3) {
    if (Error error = findWord(values[3], "vertex primitive patch").takeError())
      return error;
    format.isPerPatch = values[3] == "patch";
  }
  llvm::erase_if(options.formats, [&](const msl::StageFormat &other) {
    return other.isOutput == isOutput && other.location == format.location;
  });
  options.formats.push_back(format);
  return Error::success();
}

Error driver::maskOutput(msl::Options &options, OptionValues values) {
  static constexpr Builtin kBuiltins[] = {Builtin::Position, Builtin::PointSize,
                                          Builtin::ClipDistance,
                                          Builtin::CullDistance};
  msl::MaskedOutput output;
  if (values.size() == 1) {
    llvm::Expected<unsigned> index =
        findWord(values[0], "Position PointSize ClipDistance CullDistance");
    if (!index)
      return index.takeError();
    output.builtin = uint32_t(kBuiltins[*index]);
  } else if (Error error =
                 joinErrors(parseNumber(values[0], output.location),
                            parseNumber(values[1], output.component, 3))) {
    return error;
  }
  options.maskedOutputs.push_back(output);
  return Error::success();
}
