//===- SelectInterpolants.cpp - Interpolate at a computed index -----------===//
//
// Metal's interpolants are single members of a struct, so
//
//   interpolate(v[i])
// becomes
//   i == 1 ? interpolate(v[1]) : interpolate(v[0])
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_SELECTINTERPOLANTSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Far more than any device has locations for; flattening refuses the rest.
constexpr unsigned kMaxInterpolants = 128;

static bool hasInterpolation(Value pointer) {
  return llvm::any_of(pointer.getUsers(), [](Operation *user) {
    return isInterpolation(user) || (isa<MemberOp, ElementOp>(user) &&
                                     hasInterpolation(user->getResult(0)));
  });
}

/// What `reader`, a load or an interpolation, gives `steps` from `pointer`.
static Value read(ShaderBuilder &b, Operation *reader, Value pointer,
                  ArrayRef<Operation *> steps) {
  Type type = getPointee(pointer);
  auto readPart = [&](unsigned index) {
    return read(b, reader, b.part(pointer, index),
                steps.drop_front(!steps.empty()));
  };
  if (isScalarOrVector(type)) {
    if (!steps.empty())
      pointer = b.element(pointer, steps[0]->getOperand(1));
    Operation *copy = b.clone(*reader);
    copy->setOperand(0, pointer);
    copy->getResult(0).setType(getPointee(pointer));
    return copy->getResult(0);
  }
  unsigned count = getPartCount(type);
  if (steps.empty())
    return b.construct(type, llvm::map_to_vector(llvm::seq(count), readPart));
  if (auto member = dyn_cast<MemberOp>(steps[0]))
    return readPart(member.getIndex());
  Value index = steps[0]->getOperand(1);
  if (uint64_t literal = getConstantInt(index).value_or(-1); literal < count)
    return readPart(literal);
  Value chosen = readPart(0);
  for (unsigned part : llvm::seq(1u, count)) {
    Value isIt =
        b.compare(Predicate::EQ, index, b.integer(index.getType(), part));
    chosen = b.select(isIt, readPart(part), chosen);
  }
  return chosen;
}

static void rewriteReads(Value root, Value pointer,
                         SmallVectorImpl<Operation *> &steps) {
  for (Operation *user : llvm::to_vector(pointer.getUsers())) {
    ShaderBuilder b(user);
    if (isa<LoadOp>(user) || isInterpolation(user)) {
      replaceOp(user, read(b, user, root, steps));
    } else if (isa<MemberOp, ElementOp>(user)) {
      steps.push_back(user);
      rewriteReads(root, user->getResult(0), steps);
      steps.pop_back();
      if (user->use_empty())
        user->erase();
    }
  }
}

namespace {
struct SelectInterpolants
    : LoweringPass<msl::impl::SelectInterpolantsPassBase<SelectInterpolants>> {
  void runOn(Lowering &lowering) override {
    if (lowering.getStage() != Stage::Fragment)
      return;
    std::optional<AddressMap> addresses;
    for (InterfaceOp input : lowering.getModule().getOps<InterfaceOp>()) {
      if (input.getSpace() != Space::Input ||
          isScalarOrVector(input.getType()) ||
          countLeaves(input.getType(), kMaxInterpolants + 1) > kMaxInterpolants)
        continue;
      if (!addresses)
        addresses = collectAddresses(lowering.getModule());
      ArrayRef<AddressOfOp> uses = (*addresses)[input.getSymNameAttr()];
      if (llvm::none_of(uses,
                        [](AddressOfOp use) { return hasInterpolation(use); }))
        continue;
      SmallVector<Operation *> steps;
      for (AddressOfOp address : uses)
        rewriteReads(address, address, steps);
    }
  }
};
} // namespace
