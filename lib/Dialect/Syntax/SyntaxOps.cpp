//===- SyntaxOps.cpp - The syntax dialect ---------------------------------===//

#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::syntax;

#include "ShaderDialect/Dialect/Syntax/SyntaxDialect.cpp.inc"

#define GET_TYPEDEF_CLASSES
#include "ShaderDialect/Dialect/Syntax/SyntaxTypes.cpp.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.cpp.inc"

void SyntaxDialect::initialize() {
  addTypes<NamedType>();
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.cpp.inc"
      >();
}

bool syntax::isLibraryName(StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) {
    return llvm::isAlnum(c) || StringRef("_:<>, ").contains(c);
  });
}

bool syntax::isPlace(Value pointer) {
  Operation *op = pointer.getDefiningOp();
  return !op || isa<VarOp, MemberOp, ElementOp, AddressOfOp, ViewOp, OffsetOp,
                    ComponentsOp>(op);
}

syntax::CallOp syntax::call(ImplicitLocOpBuilder &builder, StringRef name,
                            Type result, ValueRange arguments, Effect effect) {
  return CallOp::create(
      builder, result, internString(builder.getContext(), name), arguments,
      /*method=*/false, /*by_address=*/false,
      /*reads=*/effect == Effect::Read || effect == Effect::Convergent,
      /*writes=*/effect >= Effect::Write);
}

syntax::CallOp syntax::callMethod(ImplicitLocOpBuilder &builder, StringRef name,
                                  Type result, ValueRange arguments,
                                  Effect effect) {
  CallOp op = call(builder, name, result, arguments, effect);
  op.setMethod(true);
  return op;
}

LogicalResult NamedType::verify(function_ref<InFlightDiagnostic()> emitError,
                                StringRef spelling) {
  if (!isLibraryName(spelling))
    return emitError() << "expected the name of a type";
  return success();
}

/// Checks that `region` is one expression of `type`.
static LogicalResult verifyExpression(Operation *op, Region &region,
                                      Type type) {
  auto yield = dyn_cast<YieldOp>(region.front().back());
  if (!yield || !yield.getValue() || yield.getValue().getType() != type)
    return op->emitOpError() << "expected a region to yield " << type;
  for (Operation &nested : region.front().without_terminator())
    if (isStatement(&nested))
      return nested.emitOpError("is a statement inside an expression");
  return success();
}

LogicalResult ForOp::verifyRegions() {
  if (Value counter = getCounter())
    if (!counter.getDefiningOp<VarOp>() ||
        counter.getParentBlock() != (*this)->getBlock() ||
        !llvm::all_of(counter.getUsers(),
                      [&](Operation *op) { return (*this)->isAncestor(op); }))
      return emitOpError("the counter must be a variable of this loop alone");
  for (Block &step : getStep())
    for (Operation &op : step)
      if (isStatement(&op) && !isa<StoreOp, YieldOp>(op))
        return op.emitOpError("cannot be in the step of a loop");
  if (getCondition().empty())
    return success();
  return verifyExpression(*this, getCondition(),
                          IntegerType::get(getContext(), 1));
}

LogicalResult ConditionalOp::verifyRegions() {
  return success(
      succeeded(verifyExpression(*this, getThenRegion(), getType())) &&
      succeeded(verifyExpression(*this, getElseRegion(), getType())));
}

LogicalResult syntax::CallOp::verify() {
  if (getMethod() && getArguments().empty())
    return emitOpError("a method needs an object");
  return success();
}

void syntax::CallOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getReads())
    effects.emplace_back(MemoryEffects::Read::get());
  if (getWrites())
    effects.emplace_back(MemoryEffects::Write::get());
}

LogicalResult ComponentsOp::verify() {
  Type base = getPointee(getBase());
  unsigned seen = 0;
  for (uint32_t component : getComponents()) {
    if (!isa<VectorType>(base) || component >= getWidth(base) ||
        seen & (1 << component))
      return emitOpError() << "expected distinct components of " << base;
    seen |= 1 << component;
  }
  if (getComponents().size() < 2 ||
      getPointee(getResult()) !=
          getVectorOrScalar(getScalarType(base), getComponents().size()))
    return emitOpError() << "result cannot be " << getType();
  return success();
}
