//===- MSLBackend.cpp - Lowers and prints Metal Shading Language ----------===//

#include "Backend.h"
#include "MSLLibrary.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "ShaderDialect/Target/Reflection/MSLReflection.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
namespace json = llvm::json;

namespace {

class MSLBackend : public Backend {
public:
  explicit MSLBackend(MLIRContext *context) {
    context->loadDialect<msl::MSLDialect>();
  }

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;
};
} // namespace

/// Lowers the first entry point, and adds to `functions` unless it is null.
static LogicalResult lower(ModuleOp module, const msl::Options &options,
                           json::Array *functions) {
  if (!functions)
    return msl::runPipeline(module, options);
  MSLReflector reflector(*module.getOps<EntryPointOp>().begin());
  if (failed(msl::runPipeline(module, options,
                              [&] { reflector.recordIndices(module); })))
    return failure();
  functions->push_back(reflector.finish(module));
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

static LogicalResult lowerAll(ModuleOp module, const msl::Options &options,
                              MSLLibrary &library, json::Array *functions) {
  Growth growth("copying the module for each entry point", limits::kLibraryOps);
  for (auto entry : module.getOps<EntryPointOp>())
    if (failed(growth.addCopy(entry.getLoc(), module)))
      return failure();
  msl::chooseMacros(module);
  llvm::StringSet<> names;
  for (auto entry : module.getOps<EntryPointOp>()) {
    IRMapping copies;
    OwningOpRef<ModuleOp> part = cast<ModuleOp>(module->clone(copies));
    auto copy = cast<EntryPointOp>(copies.lookup(entry.getOperation()));
    copy.setName(claimName(entry, names));
    keepEntryPoint(copy);
    if (failed(lower(*part, options, functions)) || failed(library.add(*part)))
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
                 ? lowerAll(module, options.msl,
                            library.emplace(module.getLoc()), wanted)
                 : lower(module, options.msl, wanted)))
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
