//===- FlutterBackend.cpp - Translates one stage of a Flutter asset -------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using flutter::Renderer;

namespace {
/// The uniforms are listed after each.
struct Pipelines {
  Pipelines(MLIRContext *context, Renderer renderer, unsigned format)
      : interface(context), binding(context) {
    flutter::buildInterfacePipeline(interface, renderer);
    flutter::buildBindingPipeline(binding, renderer, format);
  }

  Pipeline interface, binding;
};

class FlutterBackend : public Backend {
public:
  explicit FlutterBackend(MLIRContext *context) : context(context) {}

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;

private:
  LogicalResult bind(ModuleOp module, const FlutterOptions &options,
                     Result &result);
  Backend &getBackend(Renderer renderer);

  MLIRContext *context;
  std::map<Renderer, std::unique_ptr<Backend>> backends;
  std::map<std::pair<Renderer, unsigned>, Pipelines> pipelines;
};
} // namespace

/// Of the options that were `given`, those that cannot break the contract of
/// `renderer`, and what that demands.
static Options getStageOptions(const Options &given, Renderer renderer) {
  Options own;
  own.viaSPIRVDialect = given.viaSPIRVDialect;
  switch (renderer) {
  case Renderer::Skia:
    own.reflect = given.reflect;
    own.sksl = given.sksl;
    own.sksl.intsAsFloats = true;
    break;
  case Renderer::Metal:
    // The device compiles the text, so it must suit the oldest.
    own.msl.ios = own.msl.decorationBinding = true;
    own.msl.version = given.msl.version ? given.msl.version : 10200;
    own.msl.ignoreFloatControls = given.msl.ignoreFloatControls;
    own.msl.hostDisablesFastMath = given.msl.hostDisablesFastMath;
    own.msl.invariantFloatMath = given.msl.invariantFloatMath;
    own.msl.relaxedAsHalf = given.msl.relaxedAsHalf;
    own.msl.relaxNaNChecks = given.msl.relaxNaNChecks;
    break;
  case Renderer::GLES:
  case Renderer::GLES3:
    own.glslVersion = renderer == Renderer::GLES ? 100 : 300;
    own.glslOutput.keepVaryingNames = true;
    own.glslOutput.extensions = given.glslOutput.extensions;
    own.glslOutput.ignoreFloatControls = given.glslOutput.ignoreFloatControls;
    own.glslOutput.wideIntegers = given.glslOutput.wideIntegers;
    break;
  case Renderer::Vulkan:
    own.spirvVersion = "1.3";
    break;
  }
  return own;
}

Backend &FlutterBackend::getBackend(Renderer renderer) {
  static constexpr decltype(&createSkSLBackend) kFactories[] = {
      createSkSLBackend, createMSLBackend, createGLSLBackend, createGLSLBackend,
      createSPIRVBackend};
  std::unique_ptr<Backend> &backend = backends[renderer];
  if (!backend)
    backend = kFactories[unsigned(renderer)](context);
  return *backend;
}

/// The lists are read here, since a target drops what is not used.
LogicalResult FlutterBackend::bind(ModuleOp module,
                                   const FlutterOptions &options,
                                   Result &result) {
  Renderer renderer = *options.renderers.begin();
  unsigned format = options.getFormat();
  auto &[interface, binding] =
      pipelines.try_emplace({renderer, format}, context, renderer, format)
          .first->second;
  if (failed(interface.run(module)))
    return failure();
  result.flutterUniforms = flutter::listUniforms(module);
  if (failed(binding.run(module)))
    return failure();
  result.flutterStage.uniforms = flutter::listUniforms(module);
  return success();
}

LogicalResult FlutterBackend::translate(ModuleOp module, const Options &options,
                                        Result &result) {
  if (options.allEntryPoints)
    return emitError(module.getLoc(), "a Flutter shader has one entry point, "
                                      "so it cannot take --all-entry-points");
  Renderer renderer = *options.flutter.renderers.begin();
  std::string &name = result.flutterStage.entryName;
  name = options.flutter.entryPrefix + flutter::getEntryName(result.inputName);
  if (renderer != Renderer::Skia &&
      failed(bind(module, options.flutter, result)))
    return failure();
  if (renderer == Renderer::Metal) {
    // Impeller looks the function up by the name in the asset.
    name = msl::getEntryName(name);
    (*module.getOps<EntryPointOp>().begin()).setName(name);
  }
  if (failed(getBackend(renderer).translate(
          module, getStageOptions(options, renderer), result)))
    return failure();
  if (renderer == Renderer::Skia)
    result.flutterUniforms = result.flutterStage.uniforms =
        flutter::listUniforms(module);
  return success();
}

void driver::setPositionApart(ModuleOp module) {
  constexpr uint32_t kFarLocation = 1023;
  for (InterfaceOp input : module.getOps<InterfaceOp>())
    if (IOAttr io = input.getIoAttr();
        io && !io.getBuiltin() && input.getSpace() == Space::Input &&
        input.getSourceName() == flutter::kPosition)
      input.setIoAttr(IOAttr::get(io.getContext(), std::nullopt, kFarLocation,
                                  io.getComponent(), std::nullopt,
                                  io.getFlags()));
}

std::unique_ptr<Backend> driver::createFlutterBackend(MLIRContext *context) {
  return std::make_unique<FlutterBackend>(context);
}
