//===- SpecializePointers.cpp - Move access chains into callees -----------===//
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

#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "llvm/ADT/BitVector.h"

#include <map>

namespace mlir::shader {
#define GEN_PASS_DEF_SPECIALIZEPOINTERSPASS
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Gives `pointer`, and the pointers derived from it, the address space
/// `space`.
static void setSpace(Value pointer, Space space) {
  SmallVector<Value> pending = {pointer};
  while (!pending.empty()) {
    Value next = pending.pop_back_val();
    next.setType(PointerType::get(getPointee(next), space));
    for (Operation *user : next.getUsers())
      if (isa<MemberOp, ElementOp, OffsetOp>(user))
        pending.push_back(user->getResult(0));
  }
}

namespace {
/// How a callee makes an argument for itself.
struct Recipe {
  /// Definitions before uses; the last one gives the argument.
  SmallVector<Operation *, 4> ops;
  /// What the ops take from the caller, or the argument if there are none.
  /// For an access chain: the indices from last to first, then its start.
  SmallVector<Value, 4> inputs;
};

class Specializer {
public:
  explicit Specializer(ModuleOp module) : module(module), symbols(module) {}
  LogicalResult run();

private:
  LogicalResult specialize(CallOp call);
  void markAliases(CallOp call);
  FuncOp copy(FuncOp callee, ArrayRef<Recipe> recipes);

  ModuleOp module;
  SymbolTable symbols;
  llvm::SetVector<Operation *> reached;
  /// The spaces whose variables are all marked as aliased.
  llvm::SmallDenseSet<unsigned> passedSpaces;
  /// By callee and the shape of all recipes.
  std::map<SmallVector<uintptr_t>, FuncOp> copies;
  Growth growth{"copying functions for the pointers that they are passed"};
};
} // namespace

static bool isNonUniform(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->getDiscardableAttr(ShaderDialect::kNonUniform);
}

/// Whether SPIR-V can pass `pointer`, or nothing is known about where it leads.
static bool staysArgument(Value pointer, Value root) {
  Space space = getSpace(pointer);
  if (space == Space::Function || space == Space::Private ||
      space == Space::Workgroup)
    return pointer == root;
  return space == Space::Handle || !root.getDefiningOp<AddressOfOp>();
}

static Recipe getRecipe(Value argument) {
  if (auto combine = argument.getDefiningOp<CombineOp>())
    return {{combine}, {combine.getImage(), combine.getSampler()}};
  if (!isa<PointerType>(argument.getType()))
    return {{}, {argument}};
  Recipe recipe;
  Value root = argument;
  for (; isa_and_nonnull<MemberOp, ElementOp>(root.getDefiningOp());
       root = recipe.ops.back()->getOperand(0)) {
    recipe.ops.push_back(root.getDefiningOp());
    if (auto element = root.getDefiningOp<ElementOp>())
      recipe.inputs.push_back(element.getIndex());
  }
  if (staysArgument(argument, root))
    return {{}, {argument}};
  if (auto address = root.getDefiningOp<AddressOfOp>())
    recipe.ops.push_back(address);
  else
    recipe.inputs.push_back(root);
  std::reverse(recipe.ops.begin(), recipe.ops.end());
  return recipe;
}

/// Appends numbers that are equal for recipes that one copy can serve.
static void describe(const Recipe &recipe, SmallVectorImpl<uintptr_t> &key) {
  auto add = [&](auto handle) {
    key.push_back(reinterpret_cast<uintptr_t>(handle.getAsOpaquePointer()));
  };
  key.append({recipe.ops.size(), recipe.inputs.size()});
  for (Operation *op : recipe.ops) {
    add(op->getName());
    add(op->getRawDictionaryAttrs());
    if (auto member = dyn_cast<MemberOp>(op))
      key.push_back(member.getIndex());
    else if (auto address = dyn_cast<AddressOfOp>(op))
      add(address.getVariableAttr());
  }
  for (Value input : recipe.inputs) {
    add(input.getType());
    key.push_back(isNonUniform(input));
  }
}

FuncOp Specializer::copy(FuncOp callee, ArrayRef<Recipe> recipes) {
  FuncOp function = callee.clone();
  function.setDebugName(callee.getSourceName());
  function.removeIdAttr();
  symbols.insert(function, Block::iterator(callee));

  ShaderBuilder builder(&function.getBody()->front());
  SmallVector<DictionaryAttr> attributes;
  for (auto [position, recipe] : llvm::enumerate(recipes)) {
    Value replacement;
    SmallVector<Value, 4> parameters;
    for (Value input : recipe.inputs) {
      replacement =
          function.getBody()->addArgument(input.getType(), function.getLoc());
      parameters.push_back(replacement);
      attributes.push_back(recipe.ops.empty() ? callee.getArgAttrDict(position)
                                              : nullptr);
    }
    // By position, as two inputs may be one value in this call alone.
    for (Operation *op : recipe.ops) {
      Operation *step = builder.clone(*op);
      if (isa<CombineOp>(op))
        step->setOperands(parameters);
      else if (!isa<AddressOfOp>(op))
        step->setOperand(0, op == recipe.ops.front() ? parameters.pop_back_val()
                                                     : replacement);
      if (isa<ElementOp>(op))
        step->setOperand(1, parameters.pop_back_val());
      if (llvm::any_of(op->getOperands(), isNonUniform))
        step->setAttr(ShaderDialect::kNonUniform, builder.getUnitAttr());
      replacement = step->getResult(0);
    }
    Value old = function.getArgument(position);
    if (old.getType() != replacement.getType())
      setSpace(old, getSpace(replacement));
    old.replaceAllUsesWith(replacement);
  }
  function.getBody()->eraseArguments(0, recipes.size());
  function.syncArgumentTypes();
  function.setAllArgAttrs(attributes);
  return function;
}

LogicalResult Specializer::specialize(CallOp call) {
  auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
  auto recipes = llvm::map_to_vector<4>(call.getArguments(), getRecipe);
  if (callee.getArgumentTypes() == call.getOperandTypes() &&
      llvm::all_of(recipes,
                   [](Recipe &recipe) { return recipe.ops.empty(); })) {
    reached.insert(callee);
    return success();
  }

  SmallVector<uintptr_t> key = {
      reinterpret_cast<uintptr_t>(callee.getOperation())};
  SmallVector<Value> inputs;
  for (const Recipe &recipe : recipes) {
    describe(recipe, key);
    llvm::append_range(inputs, recipe.inputs);
  }
  FuncOp &function = copies[key];
  if (!function) {
    function = copy(callee, recipes);
    if (failed(growth.addCopy(call.getLoc(), function)))
      return failure();
  }
  reached.insert(function);
  call.setCallee(function.getName());
  call->setOperands(inputs);
  return success();
}

/// A driver takes each variable and parameter to be memory of its own, unless
/// both say otherwise.
void Specializer::markAliases(CallOp call) {
  auto callee = symbols.lookup<FuncOp>(call.getCalleeAttr().getAttr());
  for (auto [index, argument] : llvm::enumerate(call.getOperands())) {
    auto pointer = dyn_cast<PointerType>(argument.getType());
    if (!pointer || isReadOnly(pointer.getSpace()) ||
        pointer.getSpace() == Space::Physical ||
        (pointer.getSpace() == Space::Function &&
         !hasAliasingArgument(call, index)))
      continue;
    callee.setArgAttr(index, kAliased, UnitAttr::get(module.getContext()));
    if (pointer.getSpace() == Space::Function ||
        !passedSpaces.insert(unsigned(pointer.getSpace())).second)
      continue;
    for (Operation &op : module.getOps())
      TypeSwitch<Operation *>(&op).Case<GlobalOp, ResourceOp>(
          [&](auto variable) {
            if (variable.getSpace() == pointer.getSpace())
              variable.setQualifiers(variable.getQualifiers() |
                                     Qualifiers::Aliased);
          });
  }
}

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

LogicalResult Specializer::run() {
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    reached.insert(symbols.lookup(entry.getFunctionAttr().getAttr()));
    if (auto initializer =
            entry->getAttrOfType<FlatSymbolRefAttr>(kInitializer))
      reached.insert(symbols.lookup(initializer.getAttr()));
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < reached.size(); ++next) {
    SmallVector<CallOp> calls;
    forEachOp(reached[next], [&](Operation *op) {
      if (auto call = dyn_cast<CallOp>(op))
        calls.push_back(call);
      else
        localize(op);
    });
    for (CallOp call : calls) {
      if (failed(specialize(call)))
        return failure();
      markAliases(call);
    }
  }
  for (FuncOp function : llvm::make_early_inc_range(module.getOps<FuncOp>()))
    if (!reached.contains(function))
      function.erase();
  return success();
}

namespace {
struct SpecializePointers
    : shader::impl::SpecializePointersPassBase<SpecializePointers> {
  void runOnOperation() override {
    if (failed(Specializer(getOperation()).run()))
      signalPassFailure();
  }
};
} // namespace
