//===- PromoteParameters.cpp - Pass read-only parameters by value ---------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_PROMOTEPARAMETERSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Whether the callee can reach argument `index` through nothing else.
static bool isUnaliased(CallOp call, unsigned index) {
  return Place(call.getOperand(index)).isLocal() &&
         !hasAliasingArgument(call, index);
}

static bool canPromote(BlockArgument parameter, ArrayRef<CallOp> calls) {
  auto pointer = dyn_cast<PointerType>(parameter.getType());
  return pointer && pointer.getSpace() == Space::Function &&
         !isa<ArrayType, RayQueryType>(pointer.getPointee()) &&
         !mayBeWritten(parameter) && llvm::all_of(calls, [&](CallOp call) {
           return isUnaliased(call, parameter.getArgNumber());
         });
}

/// Turns accesses through `pointer` into parts of `value`.
static void readFrom(Value value, Value pointer) {
  for (Operation *user : llvm::make_early_inc_range(pointer.getUsers())) {
    if (isa<LoadOp>(user)) {
      replaceOp(user, value);
      continue;
    }
    ShaderBuilder b(user);
    auto member = dyn_cast<MemberOp>(user);
    unsigned index =
        member ? member.getIndex() : *getConstantInt(user->getOperand(1));
    readFrom(b.extract(value, index), user->getResult(0));
    user->erase();
  }
}

static bool hasOnlyConstantAccesses(Value pointer) {
  return llvm::all_of(pointer.getUsers(), [&](Operation *user) {
    if (auto element = dyn_cast<ElementOp>(user)) {
      uint64_t index = getConstantInt(element.getIndex()).value_or(-1);
      return index < getPartCount(getPointee(pointer)) &&
             hasOnlyConstantAccesses(element);
    }
    return isa<LoadOp>(user) ||
           (isa<MemberOp>(user) && hasOnlyConstantAccesses(user->getResult(0)));
  });
}

static void promote(FuncOp function, ArrayRef<CallOp> calls,
                    MemoryAnalysis &memory) {
  Block *body = function.getBody();
  for (unsigned index : llvm::seq(body->getNumArguments())) {
    BlockArgument pointer = body->getArgument(index);
    if (!canPromote(pointer, calls) || !hasOnlyConstantAccesses(pointer) ||
        memory.reachesCallers(calls.front()))
      continue;
    readFrom(body->insertArgument(index, getPointee(pointer), pointer.getLoc()),
             pointer);
    body->eraseArgument(index + 1);
    for (CallOp call : calls)
      call.setOperand(index, ShaderBuilder(call).load(call.getOperand(index)));
  }
  function.syncArgumentTypes();
}

namespace {
struct PromoteParameters
    : shader::impl::PromoteParametersPassBase<PromoteParameters> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    auto functions = module.getOps<FuncOp>();
    if (llvm::all_of(functions, [](FuncOp f) { return !f.getNumArguments(); }))
      return;
    CallMap calls = collectCalls(module);
    MemoryAnalysis memory;
    for (FuncOp function : functions)
      if (auto found = calls.find(function.getSymNameAttr());
          found != calls.end())
        promote(function, found->second, memory);
  }
};
} // namespace
