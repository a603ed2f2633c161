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
  return TypeSwitch<Operation *, Type>(op)
      .Case([&](AddressOfOp address) {
        VariableOpInterface variable = program.getVariable(address);
        // Passes that run out of order may have erased it.
        return variable
                   ? PointerType::get(variable.getType(), variable.getSpace())
                   : PointerType();
      })
      .Case([&](MemberOp op) {
        return getPartPointer(op.getBase(), op.getIndex());
      })
      .Case([&](ElementOp op) { return getPartPointer(op.getBase(), 0); })
      .Case([](LoadOp op) { return getPointee(op.getPointer()); })
      .Case([](ExtractOp op) {
        return getPartType(op.getComposite().getType(), op.getIndex());
      })
      .Case([](CombineOp op) {
        return SampledImageType::get(op.getContext(), op.getImage().getType());
      })
      .Case([](VarOp op) {
        Value init = op.getInit();
        return init && isHandle(getPointee(op))
                   ? PointerType::get(init.getType(), getSpace(op))
                   : PointerType();
      })
      .Case([](SelectOp op) { return op.getTrueValue().getType(); })
      .Case([](OffsetOp op) { return op.getBase().getType(); })
      .Case([](BitcastOp op) {
        auto from = dyn_cast<PointerType>(op.getOperand().getType()),
             to = dyn_cast<PointerType>(op.getType());
        return from && to ? PointerType::get(to.getPointee(), from.getSpace())
                          : PointerType();
      })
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

/// Whether the images that `op` passes on still fit where they go. Types cannot
/// follow them into memory or out of a function.
static bool isConsistent(Operation *op) {
  if (!isa<StoreOp, VarOp, SelectOp, ConstructOp, ReturnOp>(op) ||
      (isa<ConstructOp>(op) &&
       !isa<ArrayType, StructType>(op->getResult(0).getType())))
    return true;
  auto getExpected = [&](unsigned index) {
    return TypeSwitch<Operation *, Type>(op)
        .Case([](StoreOp store) { return getPointee(store.getPointer()); })
        .Case([](VarOp variable) { return getPointee(variable); })
        .Case([](SelectOp select) { return select.getType(); })
        .Case([&](ConstructOp whole) {
          return getPartType(whole.getType(), index);
        })
        .Default([](Operation *exit) {
          return exit->getParentOfType<FuncOp>().getResultTypes()[0];
        });
  };
  // A store's pointer and a select's condition come first.
  for (unsigned index :
       llvm::seq<unsigned>(isa<StoreOp, SelectOp>(op), op->getNumOperands())) {
    Type type = op->getOperand(index).getType();
    if (isScalarOrVector(type))
      continue;
    Type expected = getExpected(index);
    if (type != expected &&
        (isHandle(stripArrays(type)) || isHandle(stripArrays(expected))))
      return false;
  }
  return true;
}

LogicalResult Propagator::run() {
  // Callers come last, and copies go before their original, so this order
  // meets each function after all its calls.
  Operation *misfit = nullptr;
  for (Operation *function = &program.getModule().getBody()->back(); function;
       function = function->getPrevNode()) {
    forEachOp(function, [&](Operation *op) {
      if (auto call = dyn_cast<CallOp>(op))
        specialize(call);
      else if (Type type = inferResult(op))
        op->getResult(0).setType(type);
      if (!misfit && !isConsistent(op))
        misfit = op;
    });
    if (!fits)
      return failure();
  }
  if (misfit)
    return emitError(misfit->getLoc(),
                     "cannot follow an image that is stored, returned or "
                     "chosen at run time; use each one directly");
  return success();
}

LogicalResult shader::propagateTypes(Program &program) {
  return Propagator(program).run();
}
