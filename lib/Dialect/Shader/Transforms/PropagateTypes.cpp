//===- PropagateTypes.cpp - Follows changed types through a program -------===//

#include "FunctionCopies.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;

namespace {
class Propagator {
public:
  explicit Propagator(Program &program) : program(program), copies(program) {}
  LogicalResult run();

private:
  /// The type that the result of `op` must have now, or null if it is fixed.
  Type inferResult(Operation *op);
  void specialize(CallOp call);

  Program &program;
  FunctionCopies copies;
  DenseSet<StringAttr> called;
  bool fits = true;
};
} // namespace

Type Propagator::inferResult(Operation *op) {
  auto partOf = [](Value base, unsigned index) -> Type {
    Type part = getPartType(getPointee(base), index);
    return part ? PointerType::get(part, getSpace(base)) : Type();
  };
  return TypeSwitch<Operation *, Type>(op)
      .Case([&](AddressOfOp address) {
        VariableOpInterface variable = program.getVariable(address);
        // Passes that run out of order may have erased it.
        return variable
                   ? PointerType::get(variable.getType(), variable.getSpace())
                   : PointerType();
      })
      .Case([&](MemberOp op) { return partOf(op.getBase(), op.getIndex()); })
      .Case([&](ElementOp op) { return partOf(op.getBase(), 0); })
      .Case([](LoadOp op) { return getPointee(op.getPointer()); })
      .Case([](ExtractOp op) {
        return getPartType(op.getComposite().getType(), op.getIndex());
      })
      .Case([](CombineOp op) {
        return SampledImageType::get(op.getContext(), op.getImage().getType());
      })
      .Case([](SelectOp op) { return op.getTrueValue().getType(); })
      .Case([](OffsetOp op) { return op.getBase().getType(); })
      .Default([](Operation *) { return nullptr; });
}

void Propagator::specialize(CallOp call) {
  FunctionCopies::Key key;
  for (Type type : call.getOperandTypes())
    key.add(type.getAsOpaquePointer());
  auto retype = [&](FuncOp copy) {
    for (auto [parameter, type] :
         llvm::zip(copy.getArguments(), call.getOperandTypes()))
      parameter.setType(type);
    copy.syncArgumentTypes();
  };
  bool isFirst = called.insert(call.getCalleeAttr().getAttr()).second;
  fits &= succeeded(copies.redirect(call, std::move(key), retype, isFirst));
}

LogicalResult Propagator::run() {
  // Callers come last, and copies go before their original, so this order
  // meets each function after all its calls.
  bool isConsistent = true;
  for (Operation *function = &program.getModule().getBody()->back(); function;
       function = function->getPrevNode()) {
    forEachOp(function, [&](Operation *op) {
      if (auto call = dyn_cast<CallOp>(op))
        specialize(call);
      else if (Type type = inferResult(op))
        op->getResult(0).setType(type);
      // Types cannot follow a value through memory or out of a function.
      if (isConsistent &&
          isa<StoreOp, VarOp, SelectOp, ConstructOp, ReturnOp>(op) &&
          llvm::any_of(op->getOperandTypes(),
                       [](Type type) { return isHandle(stripArrays(type)); }))
        isConsistent = succeeded(op->getName().verifyInvariants(op));
    });
    if (!fits)
      return failure();
  }
  return success(isConsistent);
}

LogicalResult shader::propagateTypes(Program &program) {
  return Propagator(program).run();
}
