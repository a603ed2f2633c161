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
