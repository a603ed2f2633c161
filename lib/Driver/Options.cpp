//===- Options.cpp - The table of options ---------------------------------===//

#include "ShaderDialect/Driver/Options.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using llvm::createStringError;
using llvm::Error;

Error driver::parseNumber(StringRef text, uint32_t &number, uint32_t max) {
  StringRef digits = text;
  unsigned radix = digits.consume_front_insensitive("0x") ? 16 : 10;
  uint32_t parsed = 0;
  if (digits.getAsInteger(radix, parsed) || parsed > max)
    return createStringError("expected a number" +
                             (max == ~0u ? "" : " up to " + llvm::utostr(max)) +
                             ", found '" + text + "'");
  number = parsed;
  return Error::success();
}

Error driver::parseStage(StringRef text, std::optional<Stage> &stage) {
  std::optional<Stage> found = getStageByExtension(text);
  if (!found && !(found = symbolizeStage(text)))
    return createStringError(
        "expected a stage such as vert, frag or comp, found '" + text + "'");
  stage = found;
  return Error::success();
}

template <Target target>
static Error setTarget(Options &options, OptionValues) {
  if (options.target != Target::None && options.target != target)
    return createStringError("another target is chosen already");
  options.target = target;
  return Error::success();
}

static Error chooseFlutterAsset(Options &options, OptionValues values) {
  options.flutterAsset = true;
  return setTarget<Target::SkSL>(options, values);
}

template <typename T, typename Value>
static Error assign(T &field, const Value &value) {
  field = value;
  return Error::success();
}

static Error append(std::vector<std::string> &list, StringRef value) {
  list.emplace_back(value);
  return Error::success();
}

static Error addRename(Options &options, OptionValues values) {
  std::optional<Stage> stage;
  if (Error error = parseStage(values[2], stage))
    return error;
  if (values[0].empty() || values[1].empty())
    return createStringError("a name cannot be empty");
  options.renames.push_back({values[0].str(), values[1].str(), *stage});
  return Error::success();
}

static Error addSpecConstant(Options &options, OptionValues values) {
  auto [id, value] = values[0].split('=');
  uint32_t number = 0;
  if (value.empty())
    return createStringError("expected ID=VALUE, found '" + values[0] + "'");
  if (Error error = parseNumber(id, number))
    return error;
  return assign(options.specConstants[number], value);
}

static Error addDynamicBuffer(Options &options, OptionValues values) {
  uint32_t set = 0, binding = 0;
  if (Error error = parseNumber(values[0], set))
    return error;
  if (Error error = parseNumber(values[1], binding))
    return error;
  options.msl.dynamicBuffers.emplace_back(set, binding);
  return Error::success();
}

static Error enableArgumentBuffers(Options &options, OptionValues values) {
  if (Error error = parseNumber(values[0], options.msl.argumentBufferTier, 1))
    return error;
  return assign(options.msl.argumentBuffers, true);
}

static Error addSet(uint32_t &sets, StringRef text) {
  uint32_t set = 0;
  if (Error error = parseNumber(text, set, 31))
    return error;
  return assign(sets, sets | 1u << set);
}

static Error setSkSLVersion(Options &options, OptionValues values) {
  if (values[0] != "100" && values[0] != "300")
    return createStringError("expected 100 or 300, found '" + values[0] + "'");
  return parseNumber(values[0], options.sksl.version);
}

static Error setMaxLoopTrips(Options &options, OptionValues values) {
  uint32_t trips = 0;
  if (Error error = parseNumber(values[0], trips))
    return error;
  if (!trips)
    return createStringError("a loop needs at least one trip");
  return assign(options.sksl.maxLoopTrips, trips);
}

// The body of a row, which sees `options` and `values`.
#define APPLY(...)                                                             \
  [](Options &options, [[maybe_unused]] OptionValues values) {                 \
    return __VA_ARGS__;                                                        \
  }

// clang-format off
static constexpr OptionRow<Options> kOptions[] = {
  {{"msl", "", Topic::Target, "Write Metal Shading Language"},
   setTarget<Target::MSL>},
  {{"emit-spirv", "", Topic::Target, "Write a SPIR-V binary, with all entry points unless one is chosen"},
   setTarget<Target::SPIRV>},
  {{"spirv-version", "VERSION", Topic::SPIRV, "Write this version, 1.0 to 1.6; by default the lowest that serves"},
   APPLY(assign(options.spirvVersion, values[0]))},
  {{"sksl", "", Topic::Target, "Write SkSL, a fragment shader for Flutter"},
   setTarget<Target::SkSL>},

  {{"entry", "NAME", Topic::Module, "Translate this entry point; by default the first"},
   APPLY(assign(options.entry, values[0]))},
  {{"stage", "STAGE", Topic::Module, "Choose the entry point by stage (vert, frag, comp, tesc, tese, mesh, task, ...), or give GLSL its stage"},
   APPLY(parseStage(values[0], options.stage))},
  {{"rename-entry-point", "OLD NEW STAGE", Topic::Module, "Rename an entry point, before --entry looks for one"},
   addRename},
  {{"all-entry-points", "", Topic::Module, "Write one MSL library with a function for each entry point"},
   APPLY(assign(options.allEntryPoints, true))},
  {{"spec-constant", "ID=VALUE", Topic::Module, "Fix the specialisation constant with this SpecId"},
   addSpecConstant},
  {{"validate", "", Topic::Module, "Also check the input with SPIRV-Tools' validator"},
   APPLY(assign(options.validate, true))},
  {{"robust", "", Topic::Robustness, "Make any shader safe to run: all of the next five"},
   APPLY(options.robustness.guardAll(), Error(Error::success()))},
#define ROBUSTNESS(field, flag, help)                                          \
  {{flag, "", Topic::Robustness, help}, APPLY(assign(options.robustness.field, true))},
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.def"
  {{"Werror", "", Topic::General, "Treat warnings as errors"},
   APPLY(assign(options.warningsAsErrors, true))},

  {{"I", "DIR", Topic::GLSL, "Look for includes in this folder"},
   APPLY(append(options.glsl.includeDirs, values[0]))},
  {{"D", "NAME[=VALUE]", Topic::GLSL, "Define a macro"},
   APPLY(append(options.glsl.defines, values[0]))},

  {{"sksl-version", "100|300", Topic::SkSL, "300 has derivatives and native integers, but draws nothing on Skia's CPU and WebGL 1 back ends; by default 100"},
   setSkSLVersion},
  {{"sksl-max-loop-trips", "N", Topic::SkSL, "Stop a loop with no provable bound after N trips, as older Skia needs"},
   setMaxLoopTrips},
  {{"sksl-inputs-as-uniforms", "", Topic::SkSL, "Turn user inputs into uniforms, after all others"},
   APPLY(assign(options.sksl.inputsAsUniforms, true))},
  {{"sksl-discard-as-transparent", "", Topic::SkSL, "Let a discarded pixel be transparent black, which only source-over blending ignores"},
   APPLY(assign(options.sksl.discardAsTransparent, true))},
  {{"sksl-ignore-mip-levels", "", Topic::SkSL, "Read an image's first level, whichever level, bias or gradients are given"},
   APPLY(assign(options.sksl.ignoreMipLevels, true))},
  {{"sksl-ignore-float-controls", "", Topic::SkSL, "Accept precise arithmetic and float controls, which Skia does not keep"},
   APPLY(assign(options.sksl.ignoreFloatControls, true))},
  {{"sksl-asset", "", Topic::SkSL, "Write the JSON asset that Flutter for the web loads"},
   chooseFlutterAsset},

  {{"bind", "BINDING", Topic::MSL, "Give a resource its Metal indices, as in frag:0.1=texture:2,sampler:0 or push=buffer:8"},
   APPLY(parseBinding(options, values[0]))},
#define MSL_FLAG(field, flag, help)                                            \
  {{flag, "", Topic::MSL, help}, APPLY(assign(options.msl.field, true))},
#define MSL_NUMBER(field, flag, value, help)                                   \
  {{flag, "N", Topic::MSL, help}, APPLY(parseNumber(values[0], options.msl.field))},
#define MSL_SETS(field, flag, help)                                            \
  {{flag, "SET", Topic::MSL, help}, APPLY(addSet(options.msl.field, values[0]))},
#include "ShaderDialect/Dialect/MSL/Options.def"
  {{"msl-vertex-binding", "BINDING", Topic::MSL, "Pull vertices from this buffer, as in 0=stride:16 or 1=stride:4,rate:instance,divisor:2,buffer:7"},
   APPLY(options.msl.vertexLayout.parseBinding(values[0]))},
  {{"msl-vertex-attribute", "ATTRIBUTE", Topic::MSL, "Pull the input at this location, as in 1=binding:0,format:r8g8b8a8_unorm,offset:12"},
   APPLY(options.msl.vertexLayout.parseAttribute(values[0]))},
  {{"msl-dynamic-buffer", "SET BINDING", Topic::MSL, "In an argument buffer, add the next dynamic offset to this buffer"},
   addDynamicBuffer},
  {{"msl-argument-buffers-tier", "N", Topic::MSL, "Both --msl-argument-buffers and --msl-argument-buffer-tier"},
   enableArgumentBuffers},
  {{"msl-ios-use-simdgroup-functions", "", Topic::MSL, "Use SIMD-group functions on iOS, as is always done"},
   [](Options &, OptionValues) -> Error { return Error::success(); }},
};
// clang-format on

ArrayRef<OptionRow<Options>> driver::getOptionTable() { return kOptions; }

Error driver::setOption(Options &options, StringRef name, OptionValues values) {
  const auto *row = llvm::find_if(
      kOptions, [&](const auto &row) { return row.spelling.name == name; });
  if (row == std::end(kOptions))
    return createStringError("unknown option '" + name + "'");
  if (values.size() != row->spelling.getNumValues())
    return createStringError(name + ": expected " +
                             (row->spelling.values.empty()
                                  ? "no value"
                                  : row->spelling.values.str()));
  if (Error error = row->apply(options, values))
    return createStringError(name + ": " + toString(std::move(error)));
  return Error::success();
}
