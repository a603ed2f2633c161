//===- StoredTypes.cpp - Types that some memory cannot hold ---------------===//
//
// Some of Apple's compilers crash on a `threadgroup bool`, so it is stored as a
// `short`. A matrix has no constructor at program scope, nor in threadgroup
// memory below MSL 3.0, so it is stored as an array of its columns.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/AttrTypeSubElements.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERWORKGROUPMEMORYPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

bool msl::holdsMatrix(Type type) {
  return holds(type, llvm::IsaPred<MatrixType>);
}

static Type getColumns(MatrixType type) {
  return ArrayType::get(type.getColumnType(), type.getColumns());
}

/// What a buffer reference leads to is stored elsewhere, and keeps its type.
static void skipReferences(AttrTypeReplacer &replacer) {
  replacer.addReplacement([](PointerType pointer) {
    return std::pair(Type(pointer), isPhysicalPointer(pointer)
                                        ? WalkResult::skip()
                                        : WalkResult::advance());
  });
}

/// Lets `load` give the type that it did, whatever its pointer now points to.
static void convertLoad(LoadOp load) {
  ShaderBuilder b(load);
  Value stored = b.clone(*load)->getResult(0);
  stored.setType(getPointee(load.getPointer()));
  replaceOp(load, convertParts(b, stored, load.getType()));
}

static void retypeReads(Value pointer, AttrTypeReplacer &replacer) {
  pointer.setType(replacer.replace(pointer.getType()));
  for (Operation *user : llvm::to_vector(pointer.getUsers())) {
    if (auto load = dyn_cast<LoadOp>(user))
      convertLoad(load);
    else
      retypeReads(user->getResult(0), replacer);
  }
}

void msl::storeColumns(GlobalOp table, ArrayRef<AddressOfOp> addresses) {
  AttrTypeReplacer replacer;
  skipReferences(replacer);
  replacer.addReplacement(getColumns);
  table.setType(replacer.replace(table.getType()));
  for (AddressOfOp address : addresses)
    retypeReads(address, replacer);
}

static LogicalResult convertAccess(Operation *op, Growth &growth) {
  if (!isa<LoadOp, StoreOp>(op) ||
      getSpace(op->getOperand(0)) != Space::Workgroup)
    return success();
  Type stored = getPointee(op->getOperand(0));
  if (failed(growth.addValue(op->getLoc(), stored, /*unrolled=*/4)))
    return failure();
  ShaderBuilder b(op);
  if (auto load = dyn_cast<LoadOp>(op))
    convertLoad(load);
  else
    op->setOperand(1, convertParts(b, op->getOperand(1), stored));
  return success();
}

static void retypeWorkgroupMemory(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  bool hasMatrices = lowering.targets(Feature::ThreadgroupMatrices);
  if (llvm::none_of(module.getOps<GlobalOp>(), [&](GlobalOp global) {
        return global.getSpace() == Space::Workgroup &&
               (holds(global.getType(), isBoolLike) ||
                (!hasMatrices && holdsMatrix(global.getType())));
      }))
    return;

  Growth growth("converting values in workgroup memory");
  AttrTypeReplacer stored;
  skipReferences(stored);
  stored.addReplacement([](IntegerType type) -> Type {
    return type.getWidth() == 1
               ? IntegerType::get(type.getContext(), 16, IntegerType::Signed)
               : type;
  });
  if (!hasMatrices)
    stored.addReplacement(getColumns);
  for (GlobalOp global : module.getOps<GlobalOp>())
    if (global.getSpace() == Space::Workgroup)
      global.setType(stored.replace(global.getType()));
  replaceTypes(module, [&](Type type) {
    auto pointer = dyn_cast<PointerType>(type);
    return pointer && pointer.getSpace() == Space::Workgroup
               ? stored.replace(type)
               : type;
  });
  forEachOp(module,
            [&](Operation *op) { lowering.check(convertAccess(op, growth)); });
}

namespace {
struct LowerWorkgroupMemory
    : LoweringPass<
          msl::impl::LowerWorkgroupMemoryPassBase<LowerWorkgroupMemory>> {
  void runOn(Lowering &lowering) override {
    initializeWorkgroupMemory(lowering);
    retypeWorkgroupMemory(lowering);
  }
};
} // namespace
