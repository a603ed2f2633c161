//===- EraseUnusedCalls.cpp - Drop calls that compute for nobody ----------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Erase.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader {
#define GEN_PASS_DEF_ERASEUNUSEDCALLSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Adds the functions that `function` still calls to `callees`.
static void eraseCalls(Program &program, FuncOp function,
                       MemoryAnalysis &memory,
                       llvm::SetVector<FuncOp> &callees) {
  SmallVector<CallOp> calls = collectOps<CallOp>(function);
  for (CallOp call : llvm::reverse(calls)) {
    if (call->getNumResults() && call->use_empty() &&
        memory.getVisibleEffect(call) < Effect::Write)
      eraseWithOperands(call, [](Operation *source) {
        return getEffect(source) < Effect::Write;
      });
    else
      callees.insert(program.getCallee(call));
  }
}

void shader::eraseUnusedCalls(Program &program) {
  auto functions = program.getModule().getOps<FuncOp>();
  if (llvm::hasSingleElement(functions))
    return;
  MemoryAnalysis memory;
  llvm::SetVector<FuncOp> reached;
  reached.insert(program.getEntryFunction());
  for (size_t next = 0; next < reached.size(); ++next)
    eraseCalls(program, reached[next], memory, reached);
  for (FuncOp function : llvm::make_early_inc_range(functions))
    if (!reached.contains(function))
      program.erase(function);
}

namespace {
struct EraseUnusedCalls
    : shader::impl::EraseUnusedCallsPassBase<EraseUnusedCalls> {
  void runOnOperation() override {
    FailureOr<Program> program = Program::get(getOperation());
    if (failed(program))
      return signalPassFailure();
    eraseUnusedCalls(*program);
  }
};
} // namespace
