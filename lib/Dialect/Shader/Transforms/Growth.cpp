//===- Growth.cpp - A budget for what a pass adds to a module -------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;

constexpr uint64_t kFreeParts = 64;

LogicalResult Growth::add(Location loc, uint64_t parts) {
  if (sum > limit)
    return failure();
  sum = llvm::SaturatingAdd(sum, parts);
  if (sum <= limit)
    return success();
  return emitError(loc) << what << " adds more than the limit of " << limit
                        << " parts";
}

LogicalResult Growth::addCopy(Location loc, Operation *function) {
  uint64_t parts = 0;
  forEachOp(function,
            [&](Operation *op) { parts += 1 + op->getNumOperands(); });
  return add(loc, parts);
}

uint64_t Growth::countParts(Type type, uint32_t unrolled) {
  if (!isa<StructType, ArrayType>(type))
    return 1;
  if (uint64_t known = counts.lookup({type, unrolled}))
    return known;
  uint64_t parts = 1;
  if (auto array = dyn_cast<ArrayType>(type))
    parts = llvm::SaturatingMultiplyAdd<uint64_t>(
        countParts(array.getElementType(), unrolled),
        array.getCount() <= unrolled ? std::max(array.getCount(), 1u) : 1, 1);
  else
    for (const StructMember &member : cast<StructType>(type).getMembers())
      parts = llvm::SaturatingAdd(parts, countParts(member.type, unrolled));
  return counts[{type, unrolled}] = parts;
}

LogicalResult Growth::addValue(Location loc, Type type, uint32_t unrolled) {
  uint64_t parts = countParts(type, unrolled);
  return parts <= kFreeParts ? success() : add(loc, parts);
}
