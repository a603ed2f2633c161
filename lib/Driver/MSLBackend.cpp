//===- MSLBackend.cpp - Lowers and prints Metal Shading Language ----------===//

#include "Backend.h"
#include "MSLLibrary.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "ShaderDialect/Target/Reflection/MSLReflection.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
namespace json = llvm::json;

namespace {
/// Shows the reflector the indices while the resources still hold them.
struct IndexWatcher : PassInstrumentation {
  explicit IndexWatcher(std::optional<MSLReflector> &reflector)
      : reflector(reflector) {}

  void runAfterPass(Pass *pass, Operation *module) override {
    if (pass->getArgument() == "msl-bind-resources")
      reflector->recordIndices(cast<ModuleOp>(module));
  }

  std::optional<MSLReflector> &reflector;
};

class MSLBackend : public Backend {
public:
  explicit MSLBackend(MLIRContext *context) : context(context) {
    context->loadDialect<msl::MSLDialect>();
  }

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;

private:
  PassManager &getPipeline(bool reflects);
  /// Lowers the first entry point, and adds to `functions` unless it is null.
  LogicalResult lower(ModuleOp module, json::Array *functions);
  LogicalResult lowerAll(ModuleOp module, MSLLibrary &library,
                         json::Array *functions);

  MLIRContext *context;
  /// Watching slows every pass, so only the second is watched.
  std::optional<PassManager> pipelines[2];
  std::optional<MSLReflector> reflector;
};
} // namespace

PassManager &MSLBackend::getPipeline(bool reflects) {
  std::optional<PassManager> &pipeline = pipelines[reflects];
  if (pipeline)
    return *pipeline;
  pipeline.emplace(context, ModuleOp::getOperationName());
  pipeline->enableVerifier(false);
  msl::buildPipeline(*pipeline);
  if (reflects)
    pipeline->addInstrumentation(std::make_unique<IndexWatcher>(reflector));
  return *pipeline;
}

LogicalResult MSLBackend::lower(ModuleOp module, json::Array *functions) {
  if (functions)
    reflector.emplace(*module.getOps<EntryPointOp>().begin());
  if (failed(getPipeline(functions).run(module)))
    return failure();
  if (functions)
    functions->push_back(reflector->finish(module));
  return success();
}

/// Entry points of different stages may share a name, which MSL's cannot.
static std::string claimName(EntryPointOp entry, llvm::StringSet<> &taken) {
  std::string first = msl::getEntryName(entry.getName()), name = first;
  for (unsigned n = 1; !taken.insert(name).second; ++n)
    name = msl::getEntryName(first + "_" +
                             getStageExtension(entry.getStage()).str() +
                             (n > 1 ? llvm::utostr(n) : ""));
  return name;
}

LogicalResult MSLBackend::lowerAll(ModuleOp module, MSLLibrary &library,
                                   json::Array *functions) {
  Growth growth("copying the module for each entry point", limits::kLibraryOps);
  for (auto entry : module.getOps<EntryPointOp>())
    if (failed(growth.addCopy(entry.getLoc(), module)))
      return failure();
  llvm::StringSet<> names;
  for (auto entry : module.getOps<EntryPointOp>()) {
    IRMapping copies;
    OwningOpRef<ModuleOp> part = cast<ModuleOp>(module->clone(copies));
    auto copy = cast<EntryPointOp>(copies.lookup(entry.getOperation()));
    copy.setName(claimName(entry, names));
    keepEntryPoint(copy);
    if (failed(lower(*part, functions)) || failed(library.add(*part)))
      return failure();
    if (functions)
      (*functions->back().getAsObject())["entry_point"] =
          toJSONString(entry.getName());
  }
  return success();
}

LogicalResult MSLBackend::translate(ModuleOp module, const Options &options,
                                    Result &result) {
  options.msl.attach(module);
  json::Array functions;
  json::Array *wanted = options.reflect ? &functions : nullptr;
  std::optional<MSLLibrary> library;
  if (failed(options.allEntryPoints
                 ? lowerAll(module, library.emplace(module.getLoc()), wanted)
                 : lower(module, wanted)))
    return failure();
  if (library)
    module = library->getModule();

  if (options.reflect) {
    result.reflection["target"] = "msl";
    result.reflection["msl_version"] =
        module->getAttrOfType<IntegerAttr>(msl::MSLDialect::kVersion).getInt();
    result.reflection["functions"] = std::move(functions);
  }
  llvm::raw_string_ostream os(result.output);
  return msl::exportMSL(module, os);
}

std::unique_ptr<Backend> driver::createMSLBackend(MLIRContext *context) {
  return std::make_unique<MSLBackend>(context);
}
