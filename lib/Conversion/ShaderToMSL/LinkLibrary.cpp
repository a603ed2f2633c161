//===- LinkLibrary.cpp - Joins lowered modules into one -------------------===//
//
// The modules began as copies of one, so an op that lowering left equal in two
// of them still has one symbol, and is kept once.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LINKLIBRARYPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;

namespace {
class Library {
public:
  explicit Library(ModuleOp module) : module(module) {}

  /// Takes from `part` what the library does not have yet.
  LogicalResult add(ModuleOp part);

private:
  void addAttributes(ModuleOp part);
  StringAttr rename(Operation *op, StringAttr symbol);

  ModuleOp module;
  DenseMap<StringAttr, Operation *> symbols;
  DenseMap<Type, ArrayAttr> annotations;
  unsigned suffix = 0;
};
} // namespace

void Library::addAttributes(ModuleOp part) {
  for (NamedAttribute attribute : part->getDiscardableAttrs()) {
    auto earlier = module->getAttrOfType<IntegerAttr>(attribute.getName());
    if (attribute.getName() != msl::MSLDialect::kVersion || !earlier ||
        earlier.getInt() < cast<IntegerAttr>(attribute.getValue()).getInt())
      module->setAttr(attribute.getName(), attribute.getValue());
  }
}

LogicalResult Library::add(ModuleOp part) {
  addAttributes(part);
  DenseMap<StringAttr, StringAttr> renamed;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](FlatSymbolRefAttr use) {
    return FlatSymbolRefAttr::get(
        renamed.lookup_or(use.getAttr(), use.getAttr()));
  });

  // Each op follows the symbols that it uses.
  for (Operation &op : llvm::make_early_inc_range(*part.getBody())) {
    replacer.recursivelyReplaceElementsIn(&op, /*replaceAttrs=*/true,
                                          /*replaceLocs=*/false,
                                          /*replaceTypes=*/true);
    if (auto annotate = dyn_cast<msl::AnnotateOp>(op)) {
      auto known =
          annotations.try_emplace(annotate.getType(), annotate.getMembers());
      if (known.first->second != annotate.getMembers())
        return emitError(op.getLoc())
               << "two entry points give the members of '"
               << annotate.getType().getSourceName()
               << "' different indices; translate them one at a time";
    } else if (auto symbol = op.getAttrOfType<StringAttr>(
                   SymbolTable::getSymbolAttrName())) {
      auto [earlier, isNew] = symbols.try_emplace(symbol, &op);
      if (!isNew &&
          OperationEquivalence::isEquivalentTo(
              earlier->second, &op, OperationEquivalence::IgnoreLocations))
        continue;
      if (!isNew)
        renamed[symbol] = rename(&op, symbol);
    }
    op.moveBefore(module.getBody(), module.getBody()->end());
  }
  return success();
}

StringAttr Library::rename(Operation *op, StringAttr symbol) {
  StringAttr name;
  do
    name = StringAttr::get(op->getContext(),
                           symbol.getValue() + "." + Twine(++suffix));
  while (!symbols.try_emplace(name, op).second);
  TypeSwitch<Operation *>(op)
      .Case<FuncOp, GlobalOp, SpecConstantOp, InterfaceOp, ResourceOp,
            msl::ArgumentOp>([&](auto named) {
        if (!named.getDebugNameAttr())
          named.setDebugNameAttr(symbol);
      });
  SymbolTable::setSymbolName(op, name);
  return name;
}

namespace {
struct LinkLibrary : msl::impl::LinkLibraryPassBase<LinkLibrary> {
  void runOnOperation() override {
    Library library(getOperation());
    for (ModuleOp part : llvm::to_vector(getOperation().getOps<ModuleOp>())) {
      if (failed(library.add(part)))
        return signalPassFailure();
      part.erase();
    }
  }
};
} // namespace
