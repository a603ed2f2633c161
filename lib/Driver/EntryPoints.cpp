//===- EntryPoints.cpp - Renames and chooses entry points -----------------===//

#include "Backend.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

static EntryPointOp find(ModuleOp module, StringRef name,
                         std::optional<Stage> stage) {
  for (auto entry : module.getOps<EntryPointOp>())
    if ((name.empty() || entry.getName() == name) &&
        (!stage || entry.getStage() == *stage))
      return entry;
  return nullptr;
}

/// Finishes `error` with what there is to choose from.
static LogicalResult listEntryPoints(InFlightDiagnostic error,
                                     ModuleOp module) {
  StringRef separator = "; the module has ";
  for (auto entry : module.getOps<EntryPointOp>())
    error << std::exchange(separator, ", ") << "'" << entry.getName() << "' ("
          << getStageExtension(entry.getStage()) << ")";
  return error;
}

static LogicalResult reportMissing(ModuleOp module, StringRef name,
                                   std::optional<Stage> stage) {
  InFlightDiagnostic error = emitError(module.getLoc(), "no ");
  if (stage)
    error << getStageExtension(*stage) << " ";
  error << "entry point";
  if (!name.empty())
    error << " named '" << name << "'";
  return listEntryPoints(std::move(error), module);
}

FailureOr<EntryPointOp> driver::chooseEntryPoint(ModuleOp module,
                                                 const Options &options) {
  for (const EntryRename &rename : options.renames) {
    EntryPointOp entry = find(module, rename.from, rename.stage);
    if (!entry)
      return reportMissing(module, rename.from, rename.stage);
    if (rename.to != rename.from && find(module, rename.to, rename.stage))
      return emitError(module.getLoc())
             << "cannot rename '" << rename.from << "': there is already a "
             << getStageExtension(rename.stage) << " entry point named '"
             << rename.to << "'";
    entry.setName(rename.to);
  }

  EntryPointOp chosen = find(module, options.entry, options.stage);
  if (!chosen)
    return reportMissing(module, options.entry, options.stage);
  if (!options.entry.empty() && !options.stage)
    for (auto other : module.getOps<EntryPointOp>())
      if (other != chosen && other.getName() == options.entry)
        return listEntryPoints(emitError(module.getLoc())
                                   << "several entry points are named '"
                                   << options.entry << "', so give a --stage",
                               module);
  return chosen;
}

void driver::keepEntryPoint(EntryPointOp kept) {
  for (auto entry :
       llvm::make_early_inc_range(kept->getBlock()->getOps<EntryPointOp>()))
    if (entry != kept)
      entry.erase();
}
