//===- NameArguments.cpp - Keep Skia from changing an argument ------------===//
//
// Skia does not always copy an argument, and then draws wrongly in two cases:
//
// - In `f(a, f(b, c))` its CPU back end has one place for the parameters of
//   `f`, so the inner call overwrites `a`.
// - In `f(global)` the parameter is the global itself, so it changes when `f`
//   writes the global.
//
// Such an argument gets a name, which makes it a copy that is computed first.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_NAMEARGUMENTSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
/// Gives each thing a bit of a word, which makes sets of them cheap. From the
/// 65th on they share bits, which costs no more than a needless name.
class Bits {
public:
  uint64_t get(const void *thing) {
    return bits.try_emplace(thing, uint64_t(1) << bits.size() % 64)
        .first->second;
  }

private:
  DenseMap<const void *, uint64_t> bits;
};

/// The functions that some code calls, and the globals that it reads or writes.
struct Footprint {
  uint64_t calls = 0, globals = 0;

  void join(Footprint other) {
    calls |= other.calls;
    globals |= other.globals;
  }
};

class ArgumentNamer {
public:
  explicit ArgumentNamer(bool runsOnCPU) : runsOnCPU(runsOnCPU) {}
  /// Callees must come first.
  void run(FuncOp function);

private:
  uint64_t getGlobal(Value pointer);
  uint64_t getCalls(const Helper &helper);
  void nameArguments(Operation *call, uint64_t callee, uint64_t written);
  void visit(Operation *op, Footprint &function);

  bool runsOnCPU;
  Bits functionBits, globalBits;
  /// What each function calls and writes, itself or through others.
  DenseMap<StringAttr, Footprint> functions;
  /// What each value calls and reads if it is written out in its user.
  DenseMap<Value, Footprint> values;
};
} // namespace

uint64_t ArgumentNamer::getGlobal(Value pointer) {
  if (auto components = pointer.getDefiningOp<syntax::ComponentsOp>())
    pointer = components.getBase();
  auto address = getRootPointer(pointer).getDefiningOp<AddressOfOp>();
  if (!address || getSpace(address) != Space::Private)
    return 0;
  return globalBits.get(address.getVariableAttr().getAsOpaquePointer());
}

uint64_t ArgumentNamer::getCalls(const Helper &helper) {
  uint64_t calls = functionBits.get(&helper);
  for (const Helper *callee : helper.callees)
    calls |= getCalls(*callee);
  return calls;
}

void ArgumentNamer::nameArguments(Operation *call, uint64_t callee,
                                  uint64_t written) {
  // The first run kept real conflicts out of `?:`. Only bits can be shared.
  if (isa<syntax::ConditionalOp>(call->getParentOp()))
    return;
  for (OpOperand &operand : call->getOpOperands()) {
    Value argument = operand.get();
    Footprint own = values.lookup(argument);
    bool overwrites =
        runsOnCPU && operand.getOperandNumber() && own.calls & callee;
    if (isa<PointerType>(argument.getType()) ||
        !(overwrites || own.globals & written))
      continue;
    Operation *source = argument.getDefiningOp();
    ShaderBuilder b(source->getNextNode());
    auto let =
        syntax::LetOp::create(b, argument.getType(), argument, StringAttr());
    argument.replaceAllUsesExcept(let, let);
  }
}

void ArgumentNamer::visit(Operation *op, Footprint &function) {
  Footprint own;
  if (auto call = dyn_cast<CallOp>(op)) {
    StringAttr name = call.getCalleeAttr().getAttr();
    Footprint callee = functions.lookup(name);
    uint64_t bit = functionBits.get(name.getAsOpaquePointer());
    nameArguments(op, bit, callee.globals);
    own.calls = bit | callee.calls;
    // An inlined function may be no more than the global that it returns.
    own.globals = ~uint64_t(0);
    function.globals |= callee.globals;
  } else if (auto call = dyn_cast<HelperOp>(op)) {
    const Helper &helper = *findHelper(call.getHelper());
    nameArguments(op, functionBits.get(&helper), 0);
    own.calls = getCalls(helper);
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    own.globals = getGlobal(load.getPointer());
  }
  function.calls |= own.calls;
  for (Value operand : op->getOperands()) {
    own.join(values.lookup(operand));
    if (isa<StoreOp, CallOp>(op) && isa<PointerType>(operand.getType()))
      function.globals |= getGlobal(operand);
  }

  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      visit(&nested, function);
  if (isa<syntax::ConditionalOp>(op))
    for (Region &arm : op->getRegions())
      own.join(values.lookup(getYielded(arm)));
  if (op->getNumResults() == 1 && !syntax::isStatement(op) &&
      (own.calls || own.globals))
    values[op->getResult(0)] = own;
}

void ArgumentNamer::run(FuncOp function) {
  Footprint footprint;
  for (Operation &op : *function.getBody())
    visit(&op, footprint);
  functions[function.getSymNameAttr()] = footprint;
  values.clear();
}

namespace {
struct NameArguments : sksl::impl::NameArgumentsPassBase<NameArguments> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    ArgumentNamer namer(!isVersion300(module));
    for (FuncOp function : module.getOps<FuncOp>())
      namer.run(function);
  }
};
} // namespace
