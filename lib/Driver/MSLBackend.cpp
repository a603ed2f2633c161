//===- MSLBackend.cpp - Lowers and prints Metal Shading Language ----------===//

#include "Backend.h"
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Target/MSL/Export.h"
#include "ShaderDialect/Target/MSL/Reflection.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
namespace json = llvm::json;

namespace {
/// What decides which passes run.
struct Recipe {
  auto operator<=>(const Recipe &) const = default;

  msl::Settings settings;
  Robustness robustness;
  msl::Workload workload;
  bool reflects;
};

/// Reflection looks at the module between the two. Without it, they are one.
struct Pipelines {
  Pipelines(MLIRContext *context, const Recipe &recipe) : lowering(context) {
    msl::buildBindingPipeline(
        recipe.reflects ? binding.emplace(context) : lowering, recipe.settings,
        /*entry=*/{}, /*stage=*/{}, recipe.workload);
    msl::buildLoweringPipeline(lowering, recipe.settings, recipe.robustness,
                               recipe.workload);
  }

  std::optional<Pipeline> binding;
  Pipeline lowering;
};

class MSLBackend : public Backend {
public:
  explicit MSLBackend(MLIRContext *context) : linking(context) {
    context->loadDialect<msl::MSLDialect>();
    linking.addPass(msl::createLinkLibraryPass());
  }

  LogicalResult translate(ModuleOp module, const Options &options,
                          Result &result) override;

private:
  LogicalResult lower(ModuleOp module, json::Array *functions);
  LogicalResult lowerAll(ModuleOp module, ModuleOp library,
                         json::Array *functions);

  /// Those of the translation in hand.
  msl::Options given;
  Robustness robustness;
  bool runsAllPasses = false;
  std::map<Recipe, Pipelines> pipelines;
  Pipeline linking;
};
} // namespace

/// Lowers the first entry point, and adds to `functions` unless it is null.
LogicalResult MSLBackend::lower(ModuleOp module, json::Array *functions) {
  EntryPointOp entry = *module.getOps<EntryPointOp>().begin();
  Recipe recipe{given, robustness,
                runsAllPasses
                    ? msl::Workload()
                    : msl::Workload::of(module, entry.getStage(), given),
                functions != nullptr};
  auto &[binding, lowering] =
      pipelines.try_emplace(recipe, module.getContext(), recipe).first->second;
  std::optional<MSLReflector> reflector;
  if (functions) {
    reflector.emplace(entry);
    if (failed(binding->run(module)))
      return failure();
    reflector->recordIndices(module);
  }
  if (failed(lowering.run(module)))
    return failure();
  if (reflector)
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

LogicalResult MSLBackend::lowerAll(ModuleOp module, ModuleOp library,
                                   json::Array *functions) {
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
    if (failed(lower(*part, functions)))
      return failure();
    library.push_back(part.release());
    if (functions)
      (*functions->back().getAsObject())["entry_point"] =
          toJSONString(entry.getName());
  }
  return linking.run(library);
}

LogicalResult MSLBackend::translate(ModuleOp module, const Options &options,
                                    Result &result) {
  given = options.msl;
  robustness = options.robustness;
  // As the piped tools do, so that comparing the routes also tests the census.
  runsAllPasses = options.viaSPIRVDialect;
  given.guardsIndices = robustness.indices;
  given.attach(module);
  json::Array functions;
  json::Array *wanted = options.reflect ? &functions : nullptr;
  OwningOpRef<ModuleOp> library;
  if (options.allEntryPoints)
    library = ModuleOp::create(module.getLoc());
  if (failed(library ? lowerAll(module, *library, wanted)
                     : lower(module, wanted)))
    return failure();
  if (library)
    module = *library;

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
