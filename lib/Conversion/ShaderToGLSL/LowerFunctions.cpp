//===- LowerFunctions.cpp - Library functions as GLSL's -------------------===//

#include "Functions.h"
#include "Lowering.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWERFUNCTIONSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

static Type withSignOf(Type type, StringRef signs, unsigned index) {
  if (index >= signs.size() || signs[index] == '.')
    return type;
  return withScalar(type, IntegerType::get(type.getContext(), 32,
                                           signs[index] == 's'
                                               ? IntegerType::Signed
                                               : IntegerType::Unsigned));
}

/// Calls a function whose further results are its last parameters.
static Rewritten call(ShaderBuilder &b, IntrinsicOp op, StringRef name,
                      StringRef signs) {
  SmallVector<Value, 4> arguments;
  for (auto [index, operand] : llvm::enumerate(op.getOperands()))
    arguments.push_back(
        b.convert(operand, withSignOf(operand.getType(), signs,
                                      op.getNumResults() + index)));
  if (!op.getNumResults()) {
    syntax::call(b, name, {}, arguments, Effect::Write);
    return Rewritten::erased();
  }
  Type type = op.getResult(0).getType(),
       last = op.getResults().back().getType();
  if (op.getNumResults() == 1)
    return b.convert(syntax::call(b, name, withSignOf(type, signs, 0),
                                  arguments, op.getInfo().effect)
                         .getResult(),
                     type);
  Value second = arguments.emplace_back(b.var(withSignOf(last, signs, 1))),
        first;
  if (op.getKind() == Intrinsic::MulExtended) {
    arguments.push_back(b.var(type));
    syntax::call(b, ((isSignedLike(type) ? "i" : "u") + name).str(), {},
                 arguments, Effect::Write);
    first = b.load(arguments.back());
  } else {
    first = syntax::call(b, name, type, arguments, Effect::Write).getResult();
  }
  return {first, b.convert(b.load(second), last)};
}

/// Only a whole vector can be interpolated.
static Value interpolate(ShaderBuilder &b, IntrinsicOp op,
                         const Function &function) {
  SmallVector<Value, 2> arguments(op.getOperands());
  auto component = arguments[0].getDefiningOp<ElementOp>();
  if (component)
    arguments[0] = component.getBase();
  if (op.getKind() == Intrinsic::InterpolateAtSample)
    arguments[1] = b.convert(arguments[1], b.getSIntType());
  Type type = getPointee(arguments[0]);
  Value whole =
      syntax::call(b, function.name, type, arguments, Effect::Convergent)
          .getResult();
  return component ? b.load(b.element(b.var(type, whole), component.getIndex()))
                   : whole;
}

static bool takesLongs(Operation *op) {
  return op->getNumOperands() &&
         getScalarType(op->getOperand(0).getType()).isInteger(64);
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  Intrinsic kind = op.getKind();
  Version version = lowering.version;
  const Function *function = findFunction(kind);
  if (kind == QuantizeToF16 ||
      (version.isES100() && syntax::isNewInES300(op)) ||
      (function && !version.has(function->feature)))
    if (Rewritten helped = syntax::buildWithHelpers(b, op))
      return helped;
  auto refuse = [&](StringRef how) {
    lowering.refuse(op.getLoc(),
                    "GLSL for OpenGL has no '" + op.getInfo().name + "'" + how);
    return Rewritten();
  };
  if (kind == IsHelper) {
    lowering.require(Feature::Helpers, op.getLoc());
    return syntax::WordOp::create(b, b.getI1Type(), "gl_HelperInvocation")
        .getResult();
  }
  if (!function)
    return op.getInfo().family == Family::Math && kind != FusedMultiplyAdd
               ? Rewritten()
               : refuse("");
  if (takesLongs(op))
    return refuse(" of 64-bit integers");
  std::optional<int64_t> lane;
  if (llvm::is_contained({SubgroupBroadcast, QuadBroadcast, QuadSwap,
                          EmitStreamVertex, EndStreamPrimitive},
                         kind) &&
      !(lane = getConstantInt(op.getOperands().back())))
    return refuse(" with a computed index");
  lowering.require(function->feature, op.getLoc());
  if (function->feature == Feature::SampleInterpolation)
    return interpolate(b, op, *function);
  if (kind != QuadSwap)
    return call(b, op, function->name, function->signs);
  StringRef direction = lane == 0   ? "Horizontal"
                        : lane == 1 ? "Vertical"
                                    : "Diagonal";
  return syntax::call(b, (function->name + direction).str(),
                      op.getResult(0).getType(), op.getOperand(0),
                      Effect::Convergent)
      .getResult();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b,
                       SubgroupReduceOp op) {
  static constexpr StringLiteral kScans[] = {"", "Inclusive", "Exclusive",
                                             "Clustered"};
  if (takesLongs(op))
    lowering.refuse(op.getLoc(),
                    "GLSL for OpenGL has no reductions of 64-bit integers");
  SmallVector<Value, 2> arguments{op.getValue()};
  if (op.getScan() == Scan::Clustered)
    arguments.push_back(b.u32(op.getClusterSize().value_or(1)));
  lowering.require(arguments.size() == 2 ? Feature::SubgroupClustered
                                         : Feature::SubgroupArithmetic,
                   op.getLoc());
  std::string name =
      ("subgroup" + kScans[unsigned(op.getScan())] +
       llvm::convertToCamelFromSnakeCase(stringifyCombiner(op.getCombiner()),
                                         /*capitalizeFirst=*/true))
          .str();
  return syntax::call(b, name, op.getType(), arguments, Effect::Convergent)
      .getResult();
}

static Rewritten lower(Lowering &, ShaderBuilder &, PrintfOp) {
  return Rewritten::erased();
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

static void buildFence(Lowering &lowering, ShaderBuilder &b, Scope scope,
                       Semantics semantics) {
  using enum Semantics;
  bool isCompute = lowering.getStage() == Stage::Compute;
  if (scope == Scope::Invocation)
    return;
  if (lowering.hasStorage() &&
      bitEnumContainsAny(semantics,
                         Buffers | Images | Counters | CrossWorkgroupMemory)) {
    lowering.require(Feature::Images, b.getLoc());
    bool isLocal =
        isCompute && (scope == Scope::Workgroup || scope == Scope::Subgroup);
    syntax::call(b, isLocal ? "groupMemoryBarrier" : "memoryBarrier", {}, {},
                 Effect::Write);
  } else if (isCompute &&
             bitEnumContainsAny(semantics, WorkgroupMemory | SubgroupMemory)) {
    syntax::call(b, "memoryBarrierShared", {}, {}, Effect::Write);
  }
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, FenceOp op) {
  buildFence(lowering, b, op.getScope(), op.getSemantics());
  return Rewritten::erased();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, BarrierOp op) {
  buildFence(lowering, b, op.getScope(), op.getSemantics());
  if (op.getExecution() == Scope::Subgroup) {
    lowering.require(Feature::SubgroupBasic, op.getLoc());
    syntax::call(b, "subgroupBarrier", {}, {}, Effect::Write);
  } else if (lowering.getStage() == Stage::Compute ||
             lowering.getStage() == Stage::TessControl) {
    syntax::call(b, "barrier", {}, {}, Effect::Write);
  }
  return Rewritten::erased();
}

/// Calls `atomic<name>`, or the function for a texel.
static Value callAtomic(ShaderBuilder &b, const Twine &name, Value pointer,
                        ArrayRef<Value> values) {
  SmallVector<Value, 5> arguments{pointer};
  Type type = getPointee(pointer);
  auto texel = pointer.getDefiningOp<TexelPointerOp>();
  if (texel) {
    arguments = {texel.getImage(), b.toSInt(texel.getCoordinate())};
    type = getImageType(getPointee(texel.getImage())).getElementType();
    if (texel.getSample())
      arguments.push_back(b.toSInt(texel.getSample()));
  }
  for (Value value : values)
    arguments.push_back(b.bitcast(value, type));
  return syntax::call(b, ((texel ? "imageAtomic" : "atomic") + name).str(),
                      type, arguments, Effect::Write)
      .getResult();
}

/// Updates the memory until no other invocation has come between.
static Value buildRetries(ShaderBuilder &b, AtomicOp op) {
  Value operand = op.getValues()[0], pointer = op.getPointer();
  Type type = operand.getType();
  Value old = b.var(type, b.zero(type), "old");
  b.fill(LoopOp::create(b).getBody(), [&] {
    Value expected = b.load(old);
    Value wanted = b.intrinsic(op.getKind() == AtomicKind::Min ? Intrinsic::Min
                                                               : Intrinsic::Max,
                               {expected, operand});
    Value found =
        b.bitcast(callAtomic(b, "CompSwap", pointer, {expected, wanted}), type);
    b.ifThen(b.compare(Predicate::EQ, found, expected),
             [&] { BreakOp::create(b); });
    b.store(old, found);
  });
  return b.load(old);
}

static Value buildAtomic(ShaderBuilder &b, AtomicOp op) {
  using enum AtomicKind;
  Value pointer = op.getPointer();
  ValueRange values = op.getValues();
  auto texel = pointer.getDefiningOp<TexelPointerOp>();
  Type stored =
      texel ? getImageType(getPointee(texel.getImage())).getElementType()
            : getPointee(pointer);
  switch (AtomicKind kind = op.getKind()) {
  case Load:
    return callAtomic(b, "Or", pointer, b.zero(stored));
  case Store:
    return callAtomic(b, "Exchange", pointer, values[0]);
  case CompareExchange:
    return callAtomic(b, "CompSwap", pointer, {values[1], values[0]});
  case Sub:
    return callAtomic(b, "Add", pointer, b.neg(values[0]));
  default:
    if ((kind == Min || kind == Max) && values[0].getType() != stored)
      return buildRetries(b, op);
    return callAtomic(b,
                      llvm::convertToCamelFromSnakeCase(
                          stringifyAtomicKind(kind), /*capitalizeFirst=*/true),
                      pointer, values[0]);
  }
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, AtomicOp op) {
  using enum Semantics;
  Type type =
      op.getResult() ? op.getResult().getType() : op.getValues()[0].getType();
  Space space = getSpace(op.getPointer());
  bool exchangesTexel =
      space == Space::Image && (op.getKind() == AtomicKind::Exchange ||
                                op.getKind() == AtomicKind::Store);
  if (!(type.isInteger(32) || (type.isF32() && exchangesTexel)) ||
      !llvm::is_contained({Space::Storage, Space::Workgroup, Space::Image},
                          space)) {
    lowering.refuse(op.getLoc(),
                    "GLSL for OpenGL has atomics only on 32-bit integers in "
                    "buffers, images and workgroup memory");
    return {};
  }
  if (space == Space::Image)
    lowering.require(Feature::ImageAtomics, op.getLoc());
  if (bitEnumContainsAny(op.getSemantics(),
                         Release | AcquireRelease | Sequential))
    buildFence(lowering, b, op.getScope(), op.getSemantics());
  Value found = buildAtomic(b, op);
  if (bitEnumContainsAny(op.getSemantics(),
                         Acquire | AcquireRelease | Sequential))
    buildFence(lowering, b, op.getScope(), op.getSemantics());
  return (op.getResult() ? b.bitcast(found, type) : Rewritten::erased())
      .consuming(op.getPointer().getDefiningOp<TexelPointerOp>());
}

static Rewritten lower(Lowering &, ShaderBuilder &b, ArrayLengthOp op) {
  Value array =
      b.part(op.getBuffer(), getPartCount(getPointee(op.getBuffer())) - 1);
  return b.convert(
      syntax::callMethod(b, "length", b.getSIntType(), array).getResult(),
      op.getType());
}

namespace {
struct LowerFunctions
    : LoweringPass<glsl::impl::LowerFunctionsPassBase<LowerFunctions>> {
  void runOn(Lowering &lowering) override {
    walk.apply(lowering.getModule(), lowering, [](auto &patterns, auto state) {
      addRule<IntrinsicOp, SubgroupReduceOp, PrintfOp, FenceOp, BarrierOp,
              AtomicOp, ArrayLengthOp>(
          patterns,
          [=](ShaderBuilder &b, auto op) { return lower(*state, b, op); });
    });
  }

  PatternWalkWith<Lowering> walk;
};
} // namespace
