//===- ZeroMemory.cpp - Start memory at zero ------------------------------===//
//
// Invocation i of n clears elements i, i + n, ... of each array in workgroup
// memory, and the first invocation clears what is no array.
//
//===----------------------------------------------------------------------===//

#include "Guards.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"

namespace mlir::shader {
#define GEN_PASS_DEF_ZEROMEMORYPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
class WorkgroupClearer {
public:
  WorkgroupClearer(ModuleSymbols &symbols, StageScope &stage, FuncOp function)
      : b(function.getLoc(), &function.getBody()->front()),
        invocation(stage.readCount(b, Builtin::LocalInvocationIndex)),
        invocations(countInvocations(symbols, stage.entry)) {
    // A patch's size may be another stage's to state, so its first invocation
    // works alone, and the others start beyond every array.
    if (stage.entry.getStage() == Stage::TessControl) {
      Value isFirst = b.compare(Predicate::EQ, invocation, b.u32(0));
      invocation = b.select(isFirst, invocation, b.u32(UINT32_MAX));
    }
  }

  void run(ArrayRef<GlobalOp> variables);

private:
  Value countInvocations(ModuleSymbols &symbols, EntryPointOp entry);
  void clear(ArrayRef<Value> pointers);
  void clearArray(Value pointer, ArrayType array);

  ShaderBuilder b;
  Value invocation, invocations;
};
} // namespace

Value WorkgroupClearer::countInvocations(ModuleSymbols &symbols,
                                         EntryPointOp entry) {
  Attribute size = entry.getModel().getWorkgroupSize();
  if (auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(size)) {
    Type type = symbols.lookup<SpecConstantOp>(symbol).getType();
    Value axes = SpecValueOp::create(b, type, symbol);
    Value count = b.slice(axes, 0, 1);
    for (unsigned axis : llvm::seq(1u, getWidth(type)))
      count = b.mul(count, b.extract(axes, axis));
    return b.convert(count, b.getUIntType());
  }
  uint32_t count = 1;
  if (auto stated = dyn_cast_or_null<DenseI32ArrayAttr>(size))
    for (uint32_t extent : stated.asArrayRef())
      count *= extent;
  return b.u32(std::max(count, 1u));
}

/// The length of the longest array in `type`; one that is specialised may be
/// any.
static uint32_t getLongestArray(Type type) {
  uint32_t longest = 0;
  type.walk<WalkOrder::PreOrder>(
      [](PointerType) { return WalkResult::skip(); },
      [&](ArrayType array) {
        longest = std::max(longest, array.getCount() ? array.getCount() : ~0u);
      });
  return longest;
}

void WorkgroupClearer::clearArray(Value pointer, ArrayType array) {
  Value length = b.length(array);
  if (getLongestArray(array.getElementType()) > std::max(array.getCount(), 8u))
    return b.forEach(length, [&](Value i) { clear(b.element(pointer, i)); });
  Value index = b.var(b.getUIntType(), invocation, "i");
  auto loop = LoopOp::create(b);
  b.fill(loop.getBody(), [&] {
    Value isInside = b.compare(Predicate::LT, b.load(index), length);
    b.ifThen(b.bitNot(isInside), [&] { BreakOp::create(b); });
    Value element = b.element(pointer, b.load(index));
    b.store(element, b.zero(array.getElementType()));
  });
  b.fill(loop.getContinuing(),
         [&] { b.store(index, b.add(b.load(index), invocations)); });
}

void WorkgroupClearer::clear(ArrayRef<Value> pointers) {
  SmallVector<Value> pending(llvm::reverse(pointers)), small;
  while (!pending.empty()) {
    Value pointer = pending.pop_back_val();
    Type type = getPointee(pointer);
    if (!getLongestArray(type))
      small.push_back(pointer);
    else if (auto array = dyn_cast<ArrayType>(type))
      clearArray(pointer, array);
    else
      for (unsigned member : llvm::reverse(llvm::seq(getPartCount(type))))
        pending.push_back(b.part(pointer, member));
  }
  if (small.empty())
    return;
  b.ifThen(b.compare(Predicate::EQ, invocation, b.u32(0)), [&] {
    for (Value pointer : small)
      b.store(pointer, b.zero(getPointee(pointer)));
  });
}

void WorkgroupClearer::run(ArrayRef<GlobalOp> variables) {
  clear(llvm::map_to_vector(variables, [&](GlobalOp variable) -> Value {
    return AddressOfOp::create(b, variable);
  }));
  b.barrier();
}

static bool hasZero(Type type) {
  Type element = stripArrays(type);
  return !isHandle(element) && !isa<RayQueryType>(element);
}

static void giveZero(Operation *op) {
  if (auto variable = dyn_cast<VarOp>(op)) {
    if (!variable.getInit() && hasZero(getPointee(variable)))
      variable.getInitMutable().assign(
          ShaderBuilder(op).zero(getPointee(variable)));
  } else if (auto undef = dyn_cast<UndefOp>(op)) {
    if (hasZero(undef.getType()))
      replaceOp(op, ShaderBuilder(op).zero(undef.getType()));
  } else if (auto global = dyn_cast<GlobalOp>(op)) {
    if (global.getSpace() == Space::Private && !global.getInitializerAttr() &&
        hasZero(global.getType()))
      global.setInitializerAttr(getZeroAttr(global.getType()));
  }
}

void shader::zeroPrivateMemory(ModuleOp module) { forEachOp(module, giveZero); }

static SmallVector<GlobalOp> findSharedMemory(StageScope &stage) {
  SmallVector<GlobalOp> shared;
  for (Operation *variable : llvm::make_first_range(stage.reach.getVariables()))
    if (auto global = dyn_cast<GlobalOp>(variable);
        global && !global.getInitializerAttr() && hasZero(global.getType()) &&
        (global.getSpace() == Space::Workgroup ||
         (global.getSpace() == Space::TaskPayload &&
          stage.entry.getStage() == Stage::Task)))
      shared.push_back(global);
  llvm::sort(shared, [](GlobalOp a, GlobalOp b) {
    return a != b && a->isBeforeInBlock(b);
  });
  return shared;
}

namespace {
struct ZeroMemory : shader::impl::ZeroMemoryPassBase<ZeroMemory> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    zeroPrivateMemory(module);
    if (!workgroup)
      return;
    ModuleSymbols symbols(module);
    SymbolTable table(module);
    CallMap calls = collectCalls(module);
    DenseSet<FuncOp> cleared;
    Growth growth("clearing workgroup memory", limits::kExpansion / 4);
    for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
      StageScope stage(symbols, table, entry);
      SmallVector<GlobalOp> shared = findSharedMemory(stage);
      if (shared.empty())
        continue;
      auto function = symbols.lookup<FuncOp>(entry.getFunctionAttr());
      if (!cleared.insert(function).second ||
          calls.contains(function.getSymNameAttr())) {
        emitError(entry.getLoc(),
                  "cannot clear the workgroup memory of a function that "
                  "another entry point runs too; choose one with --entry");
        return signalPassFailure();
      }
      for (GlobalOp global : shared)
        if (failed(growth.addValue(global.getLoc(), global.getType(),
                                   /*unrolled=*/1)))
          return signalPassFailure();
      WorkgroupClearer(symbols, stage, function).run(shared);
    }
  }
};
} // namespace
