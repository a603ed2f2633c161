//===- Variables.cpp - Renames and drops variables, as options ask --------===//

#include "Backend.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

static bool isMeant(const VariableRename &rename, Operation &op) {
  if (auto resource = dyn_cast<ResourceOp>(op))
    return rename.kind >= VariableRename::Resource &&
           resource.getSet().value_or(0) == rename.set &&
           resource.getBinding() == rename.number;
  auto port = dyn_cast<InterfaceOp>(op);
  return port &&
         rename.kind == (port.getSpace() == Space::Input
                             ? VariableRename::Input
                             : VariableRename::Output) &&
         port.getIoAttr() && port.getIoAttr().getLocation() == rename.number;
}

/// Whatever else has that type follows.
static void renameType(ModuleOp module, StructType block, StringAttr name) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](StructType type) -> std::optional<Type> {
    if (type != block)
      return std::nullopt;
    return StructType::get(type.getContext(), name, type.getMembers(),
                           type.getIsBlock(), type.getId());
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

void driver::renameVariables(ModuleOp module, const Options &options) {
  for (const VariableRename &rename : options.variableRenames) {
    auto name = StringAttr::get(module.getContext(), rename.name);
    for (Operation &op : *module.getBody()) {
      if (!isMeant(rename, op))
        continue;
      if (rename.kind != VariableRename::Block)
        TypeSwitch<Operation *>(&op).Case<ResourceOp, InterfaceOp>(
            [&](auto variable) { variable.setDebugNameAttr(name); });
      else if (auto block = dyn_cast<StructType>(
                   stripArrays(cast<ResourceOp>(op).getType())))
        renameType(module, block, name);
    }
  }
}

void driver::removeUnusedVariables(ModuleOp module) {
  AddressMap addresses = collectAddresses(module);
  DenseSet<StringAttr> removed;
  for (auto variable :
       llvm::make_early_inc_range(module.getOps<VariableOpInterface>())) {
    // The next stage may read an output that is never written.
    if ((isa<ResourceOp>(*variable) || variable.getSpace() == Space::Input) &&
        !addresses.contains(variable.getSymNameAttr())) {
      removed.insert(variable.getSymNameAttr());
      variable.erase();
    }
  }
  for (EntryPointOp entry : module.getOps<EntryPointOp>())
    if (ArrayAttr listed = entry.getInterfaceAttr())
      entry.setInterfaceAttr(ArrayAttr::get(
          module.getContext(),
          llvm::filter_to_vector(listed, [&](Attribute symbol) {
            return !removed.contains(cast<FlatSymbolRefAttr>(symbol).getAttr());
          })));
}
