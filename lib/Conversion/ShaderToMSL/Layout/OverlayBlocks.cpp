//===- OverlayBlocks.cpp - Workgroup blocks share their bytes -------------===//
//
//   shared A { int x[4]; } a;  shared B { ivec4 y; } b;
// becomes one `array<uint4, 1>`, and each use of `a` or `b` a cast of its
// address. `msl-match-layout` then places the members as it does a buffer's.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "Ops/Sharing.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_OVERLAYBLOCKSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// The array has elements of this size, which no member is aligned beyond.
constexpr uint32_t kElementBytes = 16;

/// The array that ends `block`, if a specialisation constant is its length.
static ArrayType getSpecSizedEnd(StructType block) {
  auto array = block.size()
                   ? dyn_cast<ArrayType>(block.getMembers().back().type)
                   : nullptr;
  return array && array.getCountSymbol() ? array : nullptr;
}

static bool isSpecSized(Type type) {
  return type
      .walk([](ArrayType array) {
        return array.getCountSymbol() ? WalkResult::interrupt()
                                      : WalkResult::advance();
      })
      .wasInterrupted();
}

/// Defines a constant with the larger of `least` elements and the number that
/// `block` takes.
static SpecConstantOp growToHold(Lowering &lowering, Operation *before,
                                 StructType block,
                                 function_ref<Value(ShaderBuilder &)> least) {
  ShaderBuilder b(before);
  SpecConstantOp length =
      lowering.createComputed(b, "blocks_length", b.getUIntType());
  ArrayType end = getSpecSizedEnd(block);
  Value bytes = b.mul(b.length(end), b.u32(end.getStride()));
  bytes = b.add(bytes, b.u32(getDeclaredSize(block) + kElementBytes - 1));
  Value own = b.div(bytes, b.u32(kElementBytes)), other = least(b);
  YieldOp::create(b,
                  b.select(b.compare(Predicate::GT, own, other), own, other));
  return length;
}

/// An array that is as long as the longest of `blocks`.
static ArrayType getStorageType(Lowering &lowering, ArrayRef<GlobalOp> blocks) {
  SmallVector<StructType> growing;
  uint64_t bytes = 1;
  for (GlobalOp block : blocks) {
    auto type =
        cast<StructType>(declareLayout(block.getType(), LayoutRule::Std430));
    bytes = std::max(bytes, getDeclaredSize(type));
    ArrayType end = getSpecSizedEnd(type);
    if (end)
      growing.push_back(type);
    if (bytes > UINT32_MAX ||
        (end ? isSpecSized(end.getElementType()) : isSpecSized(type)))
      lowering.refuse(block.getLoc())
          << "cannot tell the size of this workgroup block; fix its lengths "
             "with --spec-constant";
  }
  uint32_t count = llvm::divideCeil(bytes, kElementBytes);
  FlatSymbolRefAttr length;
  for (StructType type : growing)
    length = FlatSymbolRefAttr::get(
        growToHold(lowering, blocks.back(), type, [&](ShaderBuilder &b) {
          return length ? SpecValueOp::create(b, b.getUIntType(), length)
                        : b.u32(count);
        }).getSymNameAttr());
  ShaderBuilder b(blocks.back());
  return ArrayType::get(b.getContext(), b.getUIntType(4), length ? 0 : count, 0,
                        length);
}

/// Whether `access` may reach a block, and if so, checks that it can find its
/// way.
static bool reachesBlocks(Lowering &lowering, Operation *access) {
  Value root = getRootPointer(access->getOperand(0));
  if (getSpace(root) != Space::Workgroup || root.getDefiningOp<AddressOfOp>())
    return false;
  if (!root.getDefiningOp<BitcastOp>() && !getPointee(root).isIntOrFloat())
    lowering.refuse(access->getLoc())
        << "of a workgroup block, only a pointer to a scalar can be passed or "
           "chosen";
  return true;
}

static void overlay(Lowering &lowering, ArrayRef<GlobalOp> blocks,
                    const AddressMap &addresses) {
  ArrayType type = getStorageType(lowering, blocks);
  auto storage = lowering.createVariable<GlobalOp>(
      blocks.back(), Space::Workgroup, "blocks", type);
  for (GlobalOp block : blocks) {
    // SPIR-V starts workgroup memory at zero, or not at all.
    if (block.getInitializerAttr())
      storage.setInitializerAttr(getZeroAttr(type));
    for (AddressOfOp address : addresses.lookup(block.getSymNameAttr())) {
      ShaderBuilder b(address);
      replaceOp(address, b.bitcast(b.address(storage), address.getType()));
    }
    lowering.erase(block);
  }
}

namespace {
struct OverlayBlocks
    : LoweringPass<msl::impl::OverlayBlocksPassBase<OverlayBlocks>> {
  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    if (!showsWorkgroupLayout(module))
      return;
    SmallVector<GlobalOp> blocks;
    AddressMap addresses = collectAddresses(module);
    for (GlobalOp global : llvm::to_vector(module.getOps<GlobalOp>())) {
      if (!isWorkgroupBlock(global.getSpace(), global.getType()))
        continue;
      if (bitEnumContainsAny(global.getQualifiers(), Qualifiers::Restrict))
        overlay(lowering, global, addresses);
      else
        blocks.push_back(global);
    }

    if (!blocks.empty())
      overlay(lowering, blocks, addresses);
    // This keeps type-based alias analysis from telling the blocks apart.
    forEachOpOf<LoadOp, StoreOp>(module, [&](Operation *access) {
      if (reachesBlocks(lowering, access))
        makeVolatile(access);
    });
  }
};
} // namespace
