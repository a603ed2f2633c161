//===- Options.cpp - The table of options ---------------------------------===//

#include "ShaderDialect/Driver/Options.h"
#include "MSLOptions.h"
#include "ShaderDialect/Dialect/GLSL/GLSLDialect.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using flutter::Renderer;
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

static Error parseMask(StringRef text, uint32_t &mask) {
  StringRef digits = text;
  digits.consume_front_insensitive("0x");
  if (digits.getAsInteger(16, mask))
    return createStringError("expected a hexadecimal mask, found '" + text +
                             "'");
  return Error::success();
}

Error driver::parseNumbers(OptionValues texts, ArrayRef<uint32_t *> numbers) {
  for (auto [text, number] : llvm::zip(texts, numbers))
    if (Error error = parseNumber(text, *number, INT32_MAX))
      return error;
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

static bool isOn(OptionValues values) {
  return values.empty() || values[0] == "true";
}

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

template <Target target>
static Error setTarget(Options &options, OptionValues values) {
  if (!isOn(values))
    options.target = options.target == target ? Target::None : options.target;
  else if (options.target != Target::None && options.target != target)
    return createStringError("another target is chosen already");
  else
    options.target = target;
  return Error::success();
}

static Error refuseTarget(Options &, OptionValues) {
  return createStringError("there is no such target; there are --msl, --glsl, "
                           "--sksl and --emit-spirv");
}

/// SkSL is a target of its own until something asks for more.
static Error setFlutter(Options &options, const FlutterOptions &wanted) {
  bool isAsset = wanted.iplr || wanted.json;
  Target target = Target::Flutter;
  if (!isAsset && wanted.renderers.empty())
    target = Target::None;
  else if (!isAsset && wanted.renderers == std::set{Renderer::Skia})
    target = Target::SkSL;
  if (llvm::is_contained({Target::None, Target::SkSL, Target::Flutter},
                         options.target))
    options.target = target;
  else if (target != Target::None)
    return createStringError("another target is chosen already");
  options.flutter = wanted;
  return Error::success();
}

template <Renderer renderer>
static Error setRenderer(Options &options, OptionValues values) {
  FlutterOptions wanted = options.flutter;
  if (isOn(values))
    wanted.renderers.insert(renderer);
  else
    wanted.renderers.erase(renderer);
  return setFlutter(options, wanted);
}

template <bool FlutterOptions::*field>
static Error setAssetFlag(Options &options, OptionValues values) {
  FlutterOptions wanted = options.flutter;
  wanted.*field = isOn(values);
  return setFlutter(options, wanted);
}

static Error chooseWebAsset(Options &options, OptionValues values) {
  FlutterOptions wanted = options.flutter;
  wanted.iplr = wanted.json = isOn(values);
  if (isOn(values))
    wanted.renderers.insert(Renderer::Skia);
  return setFlutter(options, wanted);
}

static Error setFlutterVersion(Options &options, OptionValues values) {
  StringRef rest = values[0];
  flutter::Version version;
  if (rest.consumeInteger(10, version.major) || !rest.consume_front(".") ||
      rest.consumeInteger(10, version.minor) ||
      !(rest.empty() || rest.starts_with(".")))
    return createStringError("expected a release such as 3.44 or 3.41.9, "
                             "found '" +
                             values[0] + "'");
  options.flutter.version = version;
  return Error::success();
}

static Error setEntryPrefix(Options &options, OptionValues values) {
  StringRef prefix = values[0];
  if (!prefix.empty() &&
      (!llvm::isAlpha(prefix[0]) || !llvm::all_of(prefix, isNameCharacter)))
    return createStringError("expected the start of an identifier, found '" +
                             prefix + "'");
  options.flutter.entryPrefix = prefix;
  return Error::success();
}

static Error ignore(Options &, OptionValues) { return Error::success(); }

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

/// `values` are a set, a number and a name.
static Error addVariableRename(Options &options, VariableRename::Kind kind,
                               OptionValues values) {
  VariableRename rename{kind, 0, 0, values[2].str()};
  if (Error error = parseNumbers(values, {&rename.set, &rename.number}))
    return error;
  if (rename.name.empty())
    return createStringError("a name cannot be empty");
  options.variableRenames.push_back(rename);
  return Error::success();
}

static Error addInterfaceRename(Options &options, OptionValues values) {
  if (values[0] != "in" && values[0] != "out")
    return createStringError("expected in or out, found '" + values[0] + "'");
  return addVariableRename(options,
                           values[0] == "in" ? VariableRename::Input
                                             : VariableRename::Output,
                           {"0", values[1], values[2]});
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

static Error setGLSLVersion(Options &options, OptionValues values) {
  glsl::Version version{0};
  if (values[0].getAsInteger(10, version.number) || !version.exists())
    return createStringError(
        "expected 100, 300, 310, 320, 330 or 400 to 460, found '" + values[0] +
        "'");
  options.glslVersion = version.number;
  return setTarget<Target::GLSL>(options, {});
}

template <bool isES>
static Error setGLSLProfile(Options &options, OptionValues values) {
  options.glslES = isOn(values) == isES;
  return setTarget<Target::GLSL>(options, {});
}

static Error addExtension(Options &options, OptionValues values) {
  if (!values[0].starts_with("GL_") ||
      !llvm::all_of(values[0], isNameCharacter))
    return createStringError(
        "expected a name such as GL_EXT_shader_texture_lod, found '" +
        values[0] + "'");
  return append(options.glslOutput.extensions, values[0]);
}

static Error addGLSLIndex(Options &options, OptionValues values) {
  uint32_t set = 0, binding = 0, index = 0;
  if (Error error = parseNumbers(values, {&set, &binding, &index}))
    return error;
  llvm::append_values(options.glslOutput.indices, set, binding, index);
  return Error::success();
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
  {{"metal", "", Topic::Target, ""}, setTarget<Target::MSL>},
  {{"glsl", "", Topic::Target, "Write GLSL for OpenGL, OpenGL ES or WebGL"},
   setTarget<Target::GLSL>},
  {{"hlsl", "", Topic::Target, ""}, refuseTarget},
  {{"cpp", "", Topic::Target, ""}, refuseTarget},
  {{"emit-spirv", "", Topic::Target, "Write a SPIR-V binary, with all entry points unless one is chosen"},
   setTarget<Target::SPIRV>},
  {{"spirv-version", "VERSION", Topic::SPIRV, "Write this version, 1.0 to 1.6; by default the lowest that serves"},
   APPLY(assign(options.spirvVersion, values[0]))},
  {{"sksl", "", Topic::Target, "Write SkSL, a fragment shader for Flutter"},
   setRenderer<Renderer::Skia>},

  {{"entry", "NAME", Topic::Module, "Translate this entry point; by default the first"},
   APPLY(assign(options.entry, values[0]))},
  {{"stage", "STAGE", Topic::Module, "Choose the entry point by stage (vert, frag, comp, tesc, tese, mesh, task, ...), or give GLSL its stage"},
   APPLY(parseStage(values[0], options.stage))},
  {{"rename-entry-point", "OLD NEW STAGE", Topic::Module, "Rename an entry point, before --entry looks for one"},
   addRename},
  {{"rename-interface-variable", "in|out LOCATION NAME", Topic::Module, "Rename the input or output at this location"},
   addInterfaceRename},
  {{"rename-resource", "SET BINDING NAME", Topic::Module, "Rename the resource at this binding"},
   APPLY(addVariableRename(options, VariableRename::Resource, values))},
  {{"rename-block", "SET BINDING NAME", Topic::Module, "Rename the type of the buffer at this binding"},
   APPLY(addVariableRename(options, VariableRename::Block, values))},
  {{"remove-unused-variables", "", Topic::Module, "Drop the inputs and resources that no entry point uses, from the reflection too"},
   APPLY(assign(options.removeUnusedVariables, isOn(values)))},
  {{"iterations", "N", Topic::General, "As spirv-cross, which repeats its work for timing; accepted, and done once"},
   [](Options &, OptionValues values) { uint32_t count = 0; return parseNumber(values[0], count); }},
  {{"all-entry-points", "", Topic::Module, "Write one MSL library with a function for each entry point"},
   APPLY(assign(options.allEntryPoints, isOn(values)))},
  {{"spec-constant", "ID=VALUE", Topic::Module, "Fix the specialisation constant with this SpecId"},
   addSpecConstant},
  {{"validate", "", Topic::Module, "Also check the input with SPIRV-Tools' validator"},
   APPLY(assign(options.validate, isOn(values)))},
  {{"via-spirv-dialect", "", Topic::Module, "Read SPIR-V through MLIR's spirv dialect: slower, with the same result"},
   APPLY(assign(options.viaSPIRVDialect, isOn(values)))},
  {{"robust", "", Topic::Robustness, "Make any shader safe to run: all of the next five"},
   APPLY(options.robustness.guardAll(isOn(values)), ignore(options, values))},
#define ROBUSTNESS(field, flag, help)                                          \
  {{flag, "", Topic::Robustness, help}, APPLY(assign(options.robustness.field, isOn(values)))},
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.def"
  {{"Werror", "", Topic::General, "Treat warnings as errors"},
   APPLY(assign(options.warningsAsErrors, isOn(values)))},

  {{"I", "DIR", Topic::GLSL, "Look for includes in this folder"},
   APPLY(append(options.glsl.includeDirs, values[0]))},
  {{"D", "NAME[=VALUE]", Topic::GLSL, "Define a macro"},
   APPLY(append(options.glsl.defines, values[0]))},

  {{"version", "N", Topic::GLSLOutput, "Write GLSL ES 100, 300, 310 or 320, or GLSL 330 to 460; by default 450. With no number, print shader-cross's own version"},
   setGLSLVersion},
  {{"es", "", Topic::GLSLOutput, "Write GLSL ES, by default 310"}, setGLSLProfile<true>},
  {{"no-es", "", Topic::GLSLOutput, "Write GLSL for the desktop"}, setGLSLProfile<false>},
  {{"extension", "NAME", Topic::GLSLOutput, "Require this extension, and use it where the shader needs it"},
   addExtension},
  {{"glsl-bind", "SET BINDING INDEX", Topic::GLSLOutput, "Give a resource this binding point or unit"},
   addGLSLIndex},
#define GLSL_FLAG(field, flag, help)                                           \
  {{flag, "", Topic::GLSLOutput, help}, APPLY(assign(options.glslOutput.field, isOn(values)))},
#include "ShaderDialect/Conversion/ShaderToGLSL/Options.def"

  {{"sksl-version", "100|300", Topic::SkSL, "300 has derivatives and native integers, but draws nothing on Skia's CPU and WebGL 1 back ends; by default 100"},
   setSkSLVersion},
  {{"sksl-max-loop-trips", "N", Topic::SkSL, "Stop a loop with no provable bound after N trips, as older Skia needs"},
   setMaxLoopTrips},
  {{"sksl-report-costs", "", Topic::SkSL, "List each search through an array and each long integer rewrite, by line"},
   APPLY(assign(options.sksl.reportCosts, isOn(values)))},
  {{"sksl-inputs-as-uniforms", "", Topic::SkSL, "Turn user inputs into uniforms, after all others"},
   APPLY(assign(options.sksl.inputsAsUniforms, isOn(values)))},
  {{"sksl-discard-as-transparent", "", Topic::SkSL, "Let a discarded pixel be transparent black, which only source-over blending ignores"},
   APPLY(assign(options.sksl.discardAsTransparent, isOn(values)))},
  {{"sksl-ignore-mip-levels", "", Topic::SkSL, "Read an image's first level, whichever level, bias or gradients are given"},
   APPLY(assign(options.sksl.ignoreMipLevels, isOn(values)))},
  {{"sksl-ignore-float-controls", "", Topic::SkSL, "Accept precise arithmetic and float controls, which Skia does not keep"},
   APPLY(assign(options.sksl.ignoreFloatControls, isOn(values)))},

  {{"sksl-asset", "", Topic::Flutter, "Write the JSON asset that Flutter for the web loads: --sksl --iplr --json"},
   chooseWebAsset},
  {{"iplr", "", Topic::Flutter, "Write the native asset, with a stage for --sksl and for each of the next four; without it, the bare shader of one"},
   setAssetFlag<&FlutterOptions::iplr>},
  {{"runtime-stage-metal", "", Topic::Flutter, "Impeller on iOS and macOS"},
   setRenderer<Renderer::Metal>},
  {{"runtime-stage-gles", "", Topic::Flutter, "Impeller on OpenGL ES 2"},
   setRenderer<Renderer::GLES>},
  {{"runtime-stage-gles3", "", Topic::Flutter, "Impeller on OpenGL ES 3"},
   setRenderer<Renderer::GLES3>},
  {{"runtime-stage-vulkan", "", Topic::Flutter, "Impeller on Vulkan"},
   setRenderer<Renderer::Vulkan>},
  {{"json", "", Topic::Flutter, "With --sksl and --iplr, write the web's asset"},
   setAssetFlag<&FlutterOptions::json>},
  {{"flutter-version", "X.Y", Topic::Flutter, "The release that loads the asset, which fixes its format and its macros; by default 3.44"},
   setFlutterVersion},
  {{"entry-point-prefix", "TEXT", Topic::Flutter, "Put this before the entry name, to tell apart shaders of one file name"},
   setEntryPrefix},

#define MSL_FLAG(field, flag, help)                                            \
  {{flag, "", Topic::MSL_TOPIC, help}, APPLY(assign(options.msl.field, isOn(values)))},
#define MSL_VALUE(placeholder, field, flag, value, help)                       \
  {{flag, placeholder, Topic::MSL_TOPIC, help}, APPLY(setChecked(options.msl, options.msl.field, values[0]))},
#define MSL_NUMBER(...) MSL_VALUE("N", __VA_ARGS__)
#define MSL_MASK(field, flag, help)                                            \
  {{flag, "HEX", Topic::MSL_TOPIC, help}, APPLY(parseMask(values[0], options.msl.field))},
#define MSL_REAL(...) MSL_VALUE("X", __VA_ARGS__)
#define MSL_TEXT(...) MSL_VALUE("TEXT", __VA_ARGS__)
#define MSL_SETS(field, flag, help)                                            \
  {{flag, "SET", Topic::MSL_TOPIC, help}, APPLY(addSet(options.msl.field, values[0]))},
#include "ShaderDialect/Dialect/MSL/Options.def"
  {{"bind", "BINDING", Topic::MSLResources, "Give a resource its Metal indices, as in frag:0.1=texture:2,sampler:0 or push=buffer:8; count:N sizes an array"},
   APPLY(parseBinding(options, values[0]))},
  {{"msl-dynamic-buffer", "SET BINDING", Topic::MSLResources, "Use argument buffers, and add the next dynamic offset to this buffer"},
   APPLY(addDynamicBuffer(options.msl, values))},
  {{"msl-dynamic-buffer-at", "SET BINDING INDEX", Topic::MSLResources, "The same, with the place of its offset in the table"},
   APPLY(addDynamicBuffer(options.msl, values))},
  {{"msl-inline-uniform-block", "SET BINDING", Topic::MSLResources, "Use argument buffers, and keep this uniform block inside its set's"},
   APPLY(addInlineBlock(options.msl, values))},
  {{"msl-constant-sampler", "SET BINDING STATE", Topic::MSLResources, "Declare this sampler in the shader, as in 0 1 filter:linear,address:repeat"},
   APPLY(addConstantSampler(options.msl, values))},
  {{"msl-argument-buffers-tier", "N", Topic::MSLResources, "Both --msl-argument-buffers and --msl-argument-buffer-tier"},
   APPLY(enableArgumentBuffers(options.msl, values[0]))},
  {{"msl-vertex-binding", "BINDING", Topic::MSLVertices, "Pull vertices from this buffer, as in 0=stride:16 or 1=stride:4,rate:instance,divisor:2,buffer:7"},
   APPLY(options.msl.vertexLayout.parseBinding(values[0]))},
  {{"msl-vertex-attribute", "ATTRIBUTE", Topic::MSLVertices, "Pull the input at this location, as in 1=binding:0,format:r8g8b8a8_unorm,offset:12"},
   APPLY(options.msl.vertexLayout.parseAttribute(values[0]))},
  {{"msl-shader-input", "LOCATION FORMAT SIZE", Topic::MSLVertices, "The host or the stage before gives SIZE components of u8, u16, any16, any32 or other here"},
   APPLY(addFormat(options.msl, /*isOutput=*/false, values))},
  {{"msl-shader-output", "LOCATION FORMAT SIZE", Topic::MSLVertices, "The next stage expects that in this stage's records"},
   APPLY(addFormat(options.msl, /*isOutput=*/true, values))},
  {{"msl-add-shader-input", "LOCATION FORMAT SIZE RATE", Topic::MSLVertices, "As --msl-shader-input, for each vertex, primitive or patch"},
   APPLY(addFormat(options.msl, /*isOutput=*/false, values))},
  {{"msl-add-shader-output", "LOCATION FORMAT SIZE RATE", Topic::MSLVertices, "As --msl-shader-output, likewise"},
   APPLY(addFormat(options.msl, /*isOutput=*/true, values))},
  {{"mask-stage-output-location", "LOCATION COMPONENT", Topic::MSLVertices, "Do not pass on the output that starts here"},
   APPLY(maskOutput(options.msl, values))},
  {{"mask-stage-output-builtin", "BUILTIN", Topic::MSLVertices, "Do not pass on Position, PointSize, ClipDistance or CullDistance"},
   APPLY(maskOutput(options.msl, values))},
  {{"msl-force-frag-execution", "", Topic::MSLFragments, ""},
   APPLY(assign(options.msl.forceSideEffects, isOn(values)))},
  {{"msl-check-discarded-frag-stores", "", Topic::MSLFragments, "Skip the stores of a discarded fragment, as is always done"}, ignore},
  {{"msl-no-manual-helper-invocation-updates", "", Topic::MSLFragments, "Accepted; a demoted fragment always keeps its own flag"}, ignore},
  {{"msl-replace-recursive-inputs", "", Topic::MSLResources, "Accepted; no struct ever points to itself"}, ignore},
  {{"msl-ios-use-simdgroup-functions", "", Topic::MSLArithmetic, "Use SIMD-group functions on iOS, as is always done from MSL 2.3"}, ignore},
};
// clang-format on

ArrayRef<OptionRow<Options>> driver::getOptionTable() { return kOptions; }

Error driver::setOption(Options &options, StringRef name, OptionValues values) {
  const auto *row = llvm::find_if(
      kOptions, [&](const auto &row) { return row.spelling.name == name; });
  if (row == std::end(kOptions))
    return createStringError("unknown option '" + name + "'");
  bool isSwitch = row->spelling.values.empty() && values.size() == 1 &&
                  (values[0] == "true" || values[0] == "false");
  if (values.size() != row->spelling.getNumValues() && !isSwitch)
    return createStringError(name + ": expected " +
                             (row->spelling.values.empty()
                                  ? "no value, true or false"
                                  : row->spelling.values.str()));
  if (Error error = row->apply(options, values))
    return createStringError(name + ": " + toString(std::move(error)));
  return Error::success();
}
