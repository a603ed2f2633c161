//===- WrapNestedArrays.cpp - Arrays of arrays through structs ------------===//
//
//   float grid[3][4];  grid[y][x]
// becomes
//   struct Row { float items[4]; };  Row grid[3];  grid[y].items[x]
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_WRAPNESTEDARRAYSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static Type wrapInnerArray(Type type) {
  if (!isNestedArray(type))
    return type;
  auto array = cast<ArrayType>(type);
  MLIRContext *context = type.getContext();
  StructMember items{StringAttr::get(context, "items"), array.getElementType()};
  return array.withElement(StructType::get(context, "Row", items));
}

namespace {
struct WrapNestedArrays
    : shader::impl::WrapNestedArraysPassBase<WrapNestedArrays> {
  void runOnOperation() override {
    if (!usesType(getOperation(), isNestedArray))
      return;
    replaceTypes(getOperation(), wrapInnerArray);
    for (ElementOp element : collectOps<ElementOp>(getOperation())) {
      if (!isa<ArrayType>(getPointee(element)))
        continue;
      ShaderBuilder b(element);
      replaceOp(element,
                b.part(repeatAccess(b, element, element.getBase()), 0));
    }
  }
};
} // namespace
