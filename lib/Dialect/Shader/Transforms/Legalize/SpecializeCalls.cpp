//===- SpecializeCalls.cpp - Let callees make their own arguments ---------===//
//
//   call @f(element(address_of @data, %i))        call @f_0(%i)
//   func @f(%p) { load %p }                  =>   func @f_0(%i) {
//                                                   load element(@data, %i)
//                                                 }
//
// Copying the pointee in and out would be shorter, but wrong for arguments that
// alias and for memory that other invocations see.
//
//===----------------------------------------------------------------------===//

#include "../FunctionCopies.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SPECIALIZEFUNCTIONSPASS
#define GEN_PASS_DEF_SPECIALIZEPOINTERSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
/// What a target cannot pass.
struct Convention {
  /// Whether the callee must make this argument for itself.
  bool (*isBound)(CallOp call, unsigned index);
  /// Whether it must make a value that such an argument is made from.
  bool (*isRepeated)(Value value);
};

/// How the bound arguments of a call are made.
struct Recipe {
  LogicalResult add(Value value, Convention convention);

  llvm::BitVector isBound;
  FunctionCopies::Key key;
  /// Operands before their users.
  SmallVector<Operation *> ops;
  /// What they take from the caller.
  SmallVector<Value> inputs;
};
} // namespace

LogicalResult Recipe::add(Value value, Convention convention) {
  if (!convention.isRepeated(value)) {
    auto *known = llvm::find(inputs, value);
    key.add(value.getType().getAsOpaquePointer());
    key.addNumber(2 * (known - inputs.begin()) + isNonUniform(value));
    if (known == inputs.end())
      inputs.push_back(value);
    return success();
  }
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<AddressOfOp, ConstantOp, MemberOp, ElementOp, LoadOp,
                       CombineOp, ImageOfOp>(op))
    return failure();
  for (Value operand : op->getOperands())
    if (failed(add(operand, convention)))
      return failure();
  key.add(op->getName().getAsOpaquePointer());
  key.add(op->getPropertiesAsAttribute().getAsOpaquePointer());
  key.addNumber(isNonUniform(value));
  ops.push_back(op);
  return success();
}

static void adapt(FuncOp copy, CallOp call, const Recipe &recipe) {
  IRMapping mapping;
  for (Value input : recipe.inputs)
    mapping.map(input, appendParameter(copy, input.getType(), {}));
  ShaderBuilder b(&copy.getBody()->front());
  for (Operation *op : recipe.ops) {
    Operation *step = b.clone(*op, mapping);
    if (llvm::any_of(op->getOperands(), isNonUniform))
      step->setAttr(ShaderDialect::kNonUniform, b.getUnitAttr());
  }
  for (auto [index, argument] : llvm::enumerate(call.getOperands())) {
    Value parameter = copy.getArgument(index);
    if (parameter.getType() != argument.getType())
      setSpace(parameter, getSpace(argument));
    if (recipe.isBound[index])
      parameter.replaceAllUsesWith(mapping.lookup(argument));
  }
  llvm::BitVector bound = recipe.isBound;
  bound.resize(copy.getNumArguments());
  (void)copy.eraseArguments(bound);
  copy.syncArgumentTypes();
}

static LogicalResult specialize(CallOp call, FuncOp callee,
                                Convention convention, FunctionCopies &copies) {
  Recipe recipe;
  SmallVector<Value> arguments;
  for (auto [index, argument] : llvm::enumerate(call.getOperands())) {
    bool isBound = convention.isBound(call, index);
    recipe.isBound.push_back(isBound);
    recipe.key.add(isBound ? nullptr : argument.getType().getAsOpaquePointer());
    if (!isBound)
      arguments.push_back(argument);
    else if (failed(recipe.add(argument, convention)))
      return emitError(call.getLoc(), "cannot tell which variable this call "
                                      "passes; pass it directly");
  }
  if (recipe.isBound.none() &&
      callee.getArgumentTypes() == call.getOperandTypes())
    return success();
  if (failed(copies.redirect(call, recipe.key,
                             [&](FuncOp copy) { adapt(copy, call, recipe); })))
    return failure();
  arguments.append(recipe.inputs);
  call->setOperands(arguments);
  return success();
}

/// Goes from callers to callees, and erases the functions that it never meets.
/// `prepare` sees each op before the calls of its function are specialised.
static LogicalResult
specializeCalls(ModuleSymbols &symbols, Convention convention,
                function_ref<void(Operation *)> prepare = nullptr) {
  ModuleOp module = symbols.getModule();
  llvm::SetVector<Operation *> reached;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    reached.insert(symbols.lookup<FuncOp>(entry.getFunctionAttr()));
    if (auto initializer =
            entry->getAttrOfType<FlatSymbolRefAttr>(kInitializer))
      reached.insert(symbols.lookup<FuncOp>(initializer));
  }
  FunctionCopies copies(symbols);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < reached.size(); ++next) {
    if (prepare)
      forEachOp(reached[next], prepare);
    for (CallOp call : collectOps<CallOp>(reached[next])) {
      if (failed(specialize(call, symbols.getCallee(call), convention, copies)))
        return failure();
      reached.insert(symbols.getCallee(call));
    }
  }
  for (FuncOp function : llvm::make_early_inc_range(module.getOps<FuncOp>()))
    if (!reached.contains(function))
      function.erase();
  return success();
}

//===----------------------------------------------------------------------===//
// Languages that copy arguments in and out
//===----------------------------------------------------------------------===//

static bool cannotBeCopied(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  return pointer ? pointer.getSpace() != Space::Function : isHandle(type);
}

constexpr Convention kByCopy = {
    [](CallOp call, unsigned index) {
      // By now no two parameters of the caller overlap.
      Type type = call.getOperand(index).getType();
      return cannotBeCopied(type) ||
             (isa<PointerType>(type) &&
              hasAliasingArgument(call, index, /*distinctParameters=*/true));
    },
    [](Value value) {
      return cannotBeCopied(value.getType()) ||
             isa_and_nonnull<ConstantOp, MemberOp, ElementOp>(
                 value.getDefiningOp());
    }};

//===----------------------------------------------------------------------===//
// Languages that pass pointers to whole variables
//===----------------------------------------------------------------------===//

constexpr Convention kByVariable = {
    [](CallOp call, unsigned index) {
      Value argument = call.getOperand(index);
      if (!isa<PointerType>(argument.getType()))
        return argument.getDefiningOp<CombineOp>() != nullptr;
      SmallVector<Operation *, 4> path = getAccessPath(argument);
      Space space = getSpace(argument);
      if (space == Space::Function || space == Space::Private ||
          space == Space::Workgroup)
        return !path.empty();
      // Otherwise it is a variable pointer, or nothing is known of it.
      Value root = path.empty() ? argument : path.front()->getOperand(0);
      return space != Space::Handle && root.getDefiningOp<AddressOfOp>();
    },
    [](Value value) {
      return isa_and_nonnull<AddressOfOp, MemberOp, ElementOp, CombineOp>(
          value.getDefiningOp());
    }};

/// Makes ordinary variables of what only poses as an input or output.
static void localize(Operation *op) {
  if (auto view = dyn_cast<ViewOp>(op)) {
    ShaderBuilder builder(view);
    setSpace(view, Space::Function);
    replaceOp(view, builder.var(view.getValue().getType(), view.getValue()));
  } else if (auto var = dyn_cast<VarOp>(op)) {
    Space space = var.getType().getSpace();
    if (space == Space::Input || space == Space::Output)
      setSpace(var, Space::Function);
  }
}

namespace {
struct SpecializeFunctions
    : shader::impl::SpecializeFunctionsPassBase<SpecializeFunctions> {
  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    if (failed(specializeCalls(symbols, kByCopy)))
      return signalPassFailure();
    markReadOnlyParameters(symbols, Space::Function);
  }
};

struct SpecializePointers
    : shader::impl::SpecializePointersPassBase<SpecializePointers> {
  void runOnOperation() override {
    ModuleSymbols symbols(getOperation());
    if (failed(specializeCalls(symbols, kByVariable, localize)))
      signalPassFailure();
  }
};
} // namespace
