//===- Operations.cpp - Cheaper forms of what MLIR does to ops ------------===//

#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader;

void shader::setAttr(Operation *op, StringRef name, Attribute value) {
  MLIRContext *context = op->getContext();
  NamedAttrList entries(op->getRawDictionaryAttrs());
  entries.set(internString(context, name), value);
  op->setDiscardableAttrs(internDictionary(context, entries.getAttrs()));
}

void shader::eraseInOrder(Operation *op) {
  for (Region &region : llvm::reverse(op->getRegions()))
    if (region.hasOneBlock())
      for (Block &block = region.front(); !block.empty();)
        eraseInOrder(&block.back());
  op->erase();
}
