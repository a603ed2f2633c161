//===- WidenBooleans.cpp - No bool in threadgroup memory ------------------===//
//
// Some of Apple's compilers crash on one, so it is stored as a `short`.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static bool holdsBoolean(Type type) {
  type = stripArrays(type);
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isBoolLike(type);
  return llvm::any_of(record.getMembers(), [](const StructMember &member) {
    return holdsBoolean(member.type);
  });
}

static LogicalResult convertAccess(Operation *op, Growth &growth) {
  if (!isa<LoadOp, StoreOp>(op) ||
      getSpace(op->getOperand(0)) != Space::Workgroup)
    return success();
  Type stored = getPointee(op->getOperand(0));
  if (failed(growth.addValue(op->getLoc(), stored, /*unrolled=*/4)))
    return failure();
  ShaderBuilder b(op);
  if (isa<StoreOp>(op)) {
    op->setOperand(1, convertParts(b, op->getOperand(1), stored));
    return success();
  }
  Value wide = b.clone(*op)->getResult(0);
  wide.setType(stored);
  replaceOp(op, convertParts(b, wide, op->getResult(0).getType()));
  return success();
}

void msl::widenSharedBooleans(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  if (llvm::none_of(module.getOps<GlobalOp>(), [](GlobalOp global) {
        return global.getSpace() == Space::Workgroup &&
               holdsBoolean(global.getType());
      }))
    return;
  Growth growth("converting booleans in workgroup memory");
  AttrTypeReplacer booleans, pointers;
  booleans.addReplacement([](IntegerType type) -> Type {
    return type.getWidth() == 1
               ? IntegerType::get(type.getContext(), 16, IntegerType::Signed)
               : type;
  });
  pointers.addReplacement([&](PointerType type) -> Type {
    return type.getSpace() == Space::Workgroup ? booleans.replace(type) : type;
  });
  forEachOp(module, [&](Operation *op) {
    if (auto global = dyn_cast<GlobalOp>(op))
      global.setType(
          (global.getSpace() == Space::Workgroup ? booleans : pointers)
              .replace(global.getType()));
    if (auto function = dyn_cast<FuncOp>(op)) {
      function.setFunctionType(
          cast<FunctionType>(pointers.replace(function.getFunctionType())));
      for (Value parameter : function.getArguments())
        parameter.setType(pointers.replace(parameter.getType()));
    }
    for (Value result : op->getResults())
      result.setType(pointers.replace(result.getType()));
    lowering.check(convertAccess(op, growth));
  });
}
