//===- SpecializeFunctions.cpp - One copy for each image ------------------===//
//
//   vec4 blur(sampler2D image, vec2 uv)     blur(first, uv)
// becomes
//   vec4 blur(vec2 uv) { ... first ... }    blur(uv)
//
// The ops that lead from a module-level variable to the argument are repeated
// in the copy. Computed indices among them become its parameters.
//
// Skia copies pointer arguments in and out, so two that lead into one local
// variable are treated alike, and the copy takes that variable once.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "mlir/IR/IRMapping.h"
#include <map>

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_SPECIALIZEFUNCTIONSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

static bool needsBinding(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  return pointer ? pointer.getSpace() != Space::Function : isHandle(type);
}

namespace {
/// How the arguments of a call come from module-level variables.
struct Binding {
  LogicalResult add(Value value);

  /// The arguments that the copy makes for itself.
  llvm::BitVector isBound;
  /// Equal for calls that can share a copy.
  std::vector<uintptr_t> key;
  /// Operands before their users.
  SmallVector<Operation *> ops;
  /// What they take from the caller: indices, and local variables.
  SmallVector<Value> inputs;
};

class Specializer {
public:
  explicit Specializer(Program &program) : program(program) {}
  LogicalResult run();

private:
  LogicalResult specialize(CallOp call);
  FuncOp makeCopy(FuncOp original, CallOp call, const Binding &binding);

  Program &program;
  llvm::SetVector<Operation *> reached;
  std::map<std::vector<uintptr_t>, FuncOp> copies;
  /// Chains of calls can double the copies at each link.
  Growth growth{"copying functions for the variables that they are passed"};
};
} // namespace

LogicalResult Binding::add(Value value) {
  Operation *op = value.getDefiningOp();
  if (!needsBinding(value.getType()) &&
      !isa_and_nonnull<ConstantOp, MemberOp, ElementOp>(op)) {
    key.push_back(uintptr_t(value.getType().getAsOpaquePointer()));
    auto *known = llvm::find(inputs, value);
    key.push_back(known - inputs.begin());
    if (known == inputs.end())
      inputs.push_back(value);
    return success();
  }
  if (!isa_and_nonnull<AddressOfOp, ConstantOp, MemberOp, ElementOp, LoadOp,
                       CombineOp, ImageOfOp>(op))
    return failure();
  for (Value operand : op->getOperands())
    if (failed(add(operand)))
      return failure();
  key.push_back(uintptr_t(op->getName().getAsOpaquePointer()));
  key.push_back(uintptr_t(op->getPropertiesAsAttribute().getAsOpaquePointer()));
  ops.push_back(op);
  return success();
}

FuncOp Specializer::makeCopy(FuncOp original, CallOp call,
                             const Binding &binding) {
  ShaderBuilder b(original);
  FuncOp function = program.adopt(cast<FuncOp>(b.clone(*original)));
  IRMapping mapping;
  for (Value input : binding.inputs)
    mapping.map(input, appendParameter(function, input.getType(), {}));
  b.setInsertionPointToStart(function.getBody());
  for (Operation *op : binding.ops)
    b.clone(*op, mapping);

  for (unsigned index : binding.isBound.set_bits())
    function.getArgument(index).replaceAllUsesWith(
        mapping.lookup(call.getOperand(index)));
  llvm::BitVector bound = binding.isBound;
  bound.resize(function.getNumArguments());
  (void)function.eraseArguments(bound);
  return function;
}

LogicalResult Specializer::specialize(CallOp call) {
  FuncOp callee = program.getCallee(call);
  Binding binding;
  SmallVector<Value> arguments;
  for (auto [index, argument] : llvm::enumerate(call.getOperands())) {
    // By now no two parameters of the caller overlap.
    bool isBound =
        needsBinding(argument.getType()) ||
        (isa<PointerType>(argument.getType()) &&
         hasAliasingArgument(call, index, /*distinctParameters=*/true));
    binding.isBound.push_back(isBound);
    binding.key.push_back(isBound);
    if (!isBound)
      arguments.push_back(argument);
    else if (failed(binding.add(argument)))
      return emitError(call.getLoc(), "cannot tell which variable this call "
                                      "passes; pass it directly");
  }
  if (binding.isBound.any()) {
    binding.key.push_back(uintptr_t(callee.getOperation()));
    FuncOp &function = copies[binding.key];
    if (!function) {
      function = makeCopy(callee, call, binding);
      if (failed(growth.addCopy(call.getLoc(), function)))
        return failure();
    }
    callee = function;
    arguments.append(binding.inputs);
    call.setCallee(callee.getSymName());
    call->setOperands(arguments);
  }
  reached.insert(callee);
  return success();
}

/// Callees come first, so their parameters are marked already.
static bool isOnlyRead(Value pointer, const Program &program) {
  return llvm::all_of(pointer.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto call = dyn_cast<CallOp>(user))
      return bool(program.getCallee(call).getArgAttr(use.getOperandNumber(),
                                                     SkSLDialect::kIn));
    return isa<LoadOp>(user) || (isa<MemberOp, ElementOp>(user) &&
                                 isOnlyRead(user->getResult(0), program));
  });
}

LogicalResult Specializer::run() {
  reached.insert(program.getEntryFunction());
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < reached.size(); ++next)
    for (CallOp call : collectOps<CallOp>(reached[next]))
      if (failed(specialize(call)))
        return failure();

  for (FuncOp function :
       llvm::make_early_inc_range(program.getModule().getOps<FuncOp>())) {
    if (!reached.contains(function)) {
      program.erase(function);
      continue;
    }
    for (BlockArgument parameter : function.getArguments())
      if (isa<PointerType>(parameter.getType()) &&
          isOnlyRead(parameter, program))
        function.setArgAttr(parameter.getArgNumber(), SkSLDialect::kIn,
                            UnitAttr::get(function.getContext()));
  }
  return success();
}

namespace {
struct SpecializeFunctions
    : ProgramPass<
          sksl::impl::SpecializeFunctionsPassBase<SpecializeFunctions>> {
  LogicalResult run(Program &program) override {
    return Specializer(program).run();
  }
};
} // namespace
