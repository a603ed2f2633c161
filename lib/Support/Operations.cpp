//===- Operations.cpp - Cheaper forms of what MLIR does to ops ------------===//

#include "ShaderDialect/Support/Operations.h"
#include "ShaderDialect/Support/Locality.h"
#include "ShaderDialect/Support/OpArena.h"

using namespace mlir;
using namespace mlir::shader;

Operation *shader::createOp(OpBuilder &builder, Location loc,
                            OperationName name, Type result,
                            ArrayRef<Value> operands, unsigned regions) {
  DictionaryAttr none = DictionaryAttr::get(builder.getContext());
  OpArena::expectOp(true);
  Operation *op = Operation::create(
      loc, name, ArrayRef(&result, result ? 1 : 0), operands, none,
      /*properties=*/nullptr, /*successors=*/{}, regions);
  OpArena::expectOp(false);
  return builder.insert(op);
}

Operation *shader::detail::createOp(OpBuilder &builder, Location loc,
                                    TypeID kind, Type result,
                                    ArrayRef<Value> operands,
                                    unsigned regions) {
  return shader::createOp(builder, loc,
                          internOpName(builder.getContext(), kind), result,
                          operands, regions);
}

template <typename Visit>
static void walk(Operation *root, Visit visit) {
  for (Region &region : root->getRegions())
    for (Block &block : region)
      for (auto next = block.begin(), end = block.end(); next != end;) {
        // Dereferencing the iterator would be a call into MLIR.
        auto *op = static_cast<Operation *>(next++.getNodePtr());
        prefetchAhead(op);
        bool hasRegions = op->getNumRegions();
        visit(op);
        if (hasRegions)
          walk(op, visit);
      }
}

void shader::forEachOp(Operation *root, function_ref<void(Operation *)> visit) {
  walk(root, visit);
}

void shader::detail::forEachOpOf(Operation *root, ArrayRef<TypeID> kinds,
                                 function_ref<void(Operation *)> visit) {
  if (kinds.size() == 1)
    return walk(root, [visit, kind = kinds.front()](Operation *op) {
      if (op->getName().getTypeID() == kind)
        visit(op);
    });
  // One test of a bit rules out most ops, however many kinds there are.
  auto getBit = [](TypeID kind) {
    auto address = reinterpret_cast<uintptr_t>(kind.getAsOpaquePointer());
    return uint64_t(1) << (address / 8 % 64);
  };
  uint64_t bits = 0;
  for (TypeID kind : kinds)
    bits |= getBit(kind);
  walk(root, [&, bits](Operation *op) {
    TypeID kind = op->getName().getTypeID();
    if ((bits & getBit(kind)) && llvm::is_contained(kinds, kind))
      visit(op);
  });
}

void shader::setAttr(Operation *op, StringRef name, Attribute value) {
  MLIRContext *context = op->getContext();
  NamedAttrList entries(op->getRawDictionaryAttrs());
  entries.set(internString(context, name), value);
  op->setDiscardableAttrs(internDictionary(context, entries.getAttrs()));
}

void shader::eraseInOrder(Operation *op) {
  prefetchAhead(op, Direction::Backward);
  for (Region &region : llvm::reverse(op->getRegions()))
    if (region.hasOneBlock())
      for (Block &block = region.front(); !block.empty();)
        eraseInOrder(&block.back());
  op->erase();
}
