//===- LowerInitializers.cpp - Store what no literal can give -------------===//

#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LOWERINITIALIZERSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// More zeros than this are stored in a loop.
constexpr uint64_t kMaxZeros = 64;

static bool hasManyZeros(Attribute value, Type type) {
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return llvm::any_of(llvm::seq<unsigned>(parts.size()), [&](unsigned index) {
      return hasManyZeros(parts[index], getPartType(type, index));
    });
  auto isUncounted = [](Type part) {
    return isa<ArrayType>(part) && !getPartCount(part);
  };
  return isa<UnitAttr>(value) && holdsArray(type) &&
         (countScalars(type, kMaxZeros) > kMaxZeros ||
          holds(type, isUncounted));
}

static void fill(ShaderBuilder &b, Value target, Attribute value) {
  storeInParts(b, target, value, hasManyZeros, /*isCounted=*/false);
}

static void lowerZeros(Operation *op) {
  Value result = op->getResult(0);
  Type type = result.getType();
  if (!holdsArray(type))
    return;
  auto constant = dyn_cast<ConstantOp>(op);
  Attribute value = constant ? constant.getValue() : getZeroAttr(type);
  if (!hasManyZeros(value, type))
    return;
  for (Operation *user : llvm::to_vector(op->getUsers())) {
    if (auto variable = dyn_cast<VarOp>(user)) {
      variable.getInitMutable().clear();
      ShaderBuilder b(user->getNextNode());
      fill(b, variable, value);
    } else if (auto store = dyn_cast<StoreOp>(user)) {
      ShaderBuilder b(user);
      fill(b, store.getPointer(), value);
      store.erase();
    }
  }
  if (!op->use_empty()) {
    ShaderBuilder b(op);
    Value place = b.var(type);
    fill(b, place, value);
    result.replaceAllUsesWith(b.load(place));
  }
  op->erase();
}

void shader::initializeWorkgroupMemory(Program &program) {
  SmallVector<GlobalOp> variables;
  for (GlobalOp global : program.getModule().getOps<GlobalOp>())
    if (global.getSpace() == Space::Workgroup && global.getInitializerAttr())
      variables.push_back(global);
  if (variables.empty())
    return;
  ShaderBuilder b = program.getPrologue();
  Value index = program.readBuiltin(b, Builtin::LocalInvocationIndex);
  b.ifThen(b.compare(Predicate::EQ, index, b.u32(0)), [&] {
    for (GlobalOp variable : variables) {
      Value value = getInitialValue(b, variable);
      b.store(b.address(variable), value);
      variable.removeInitializerAttr();
    }
  });
  b.barrier();
}

/// Each invocation writes its own vertex, and the first what they share.
static void initializePatch(Program &program, InterfaceOp output) {
  ShaderBuilder b = program.getPrologue();
  Value value = getInitialValue(b, output), target = b.address(output);
  Value id = program.readBuiltin(b, Builtin::InvocationId);
  if (hasVertices(output, Stage::TessControl)) {
    Value own = b.load(b.element(b.var(value.getType(), value), id));
    b.store(b.element(target, id), own);
  } else {
    b.ifThen(b.compare(Predicate::EQ, id, b.u32(0)),
             [&] { b.store(target, value); });
  }
  b.barrier(Semantics::Outputs);
}

static bool isStored(VariableOpInterface variable) {
  Attribute value = variable.getInitializerAttr();
  if (!value || variable.getSpace() != Space::Private)
    return value && variable.getSpace() == Space::Output;
  return isa<SymbolRefAttr>(value) || hasManyZeros(value, variable.getType());
}

namespace {
struct LowerInitializers
    : ProgramPass<shader::impl::LowerInitializersPassBase<LowerInitializers>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    initializeWorkgroupMemory(program);
    for (Operation &op : *module.getBody()) {
      if (!isa<InterfaceOp, GlobalOp>(op))
        continue;
      auto variable = cast<VariableOpInterface>(op);
      if (!isStored(variable))
        continue;
      if (isa<InterfaceOp>(op) && program.getStage() == Stage::TessControl) {
        initializePatch(program, cast<InterfaceOp>(op));
        cast<InterfaceOp>(op).removeInitializerAttr();
      } else {
        program.storeInitializer(variable);
      }
    }
    SmallVector<Operation *> literals;
    for (FuncOp function : module.getOps<FuncOp>())
      forEachOpOf<ConstantOp, UndefOp>(function, [&](Operation *op) {
        if (isa<ArrayType, StructType>(op->getResult(0).getType()))
          literals.push_back(op);
      });
    llvm::for_each(literals, lowerZeros);
    return success();
  }
};
} // namespace
