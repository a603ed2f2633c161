//===- BakeConstants.cpp - Fix specialisation constants -------------------===//
//
// Integers are evaluated, since they size arrays and bound loops. Any other
// computed constant is computed at the start of each function that uses it.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::shader {
#define GEN_PASS_DEF_BAKECONSTANTSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static void foldIntegers(Operation *op) {
  if (std::optional<int64_t> result = evaluateInteger(op, getConstantInt))
    replaceOp(op,
              ShaderBuilder(op).integer(op->getResult(0).getType(), *result));
}

namespace {
class Baker {
public:
  Baker(Program &program, function_ref<bool(SpecConstantOp)> isKept)
      : program(program), isKept(isKept) {}
  LogicalResult run();

private:
  void bake(Operation *root);
  Value materialize(ShaderBuilder &b, FlatSymbolRefAttr symbol, unsigned depth);
  Type bakeLength(Type type);

  Program &program;
  function_ref<bool(SpecConstantOp)> isKept;
  /// The constants that the current function has computed.
  DenseMap<Attribute, Value> computed;
  Growth growth{"computing specialisation constants in each function"};
  bool hasFailed = false;
};
} // namespace

constexpr unsigned kMaxDepth = 256;

Value Baker::materialize(ShaderBuilder &b, FlatSymbolRefAttr symbol,
                         unsigned depth) {
  auto constant = program.lookup<SpecConstantOp>(symbol);
  if (isKept(constant))
    return SpecValueOp::create(b, constant.getType(), symbol);
  if (Attribute value = constant.getValueAttr())
    return b.constant(constant.getType(), value);
  if (Value known = computed.lookup(symbol))
    return known;
  if (depth == kMaxDepth && !std::exchange(hasFailed, true))
    emitError(constant.getLoc(), "specialisation constants nest too deeply");
  hasFailed = hasFailed || failed(growth.addCopy(constant.getLoc(), constant));
  if (hasFailed)
    return b.zero(constant.getType());
  IRMapping mapping;
  Block &body = constant.getBody().front();
  for (Operation &op : body.without_terminator()) {
    if (auto use = dyn_cast<SpecValueOp>(op))
      mapping.map(use, materialize(b, use.getConstantAttr(), depth + 1));
    else
      b.clone(op, mapping);
  }
  return computed[symbol] = mapping.lookup(body.back().getOperand(0));
}

void Baker::bake(Operation *root) {
  computed.clear();
  Block &body = root->getRegion(0).front();
  // Keeps the place for what is computed, whatever is erased.
  Operation *start = ShaderBuilder(&body.front()).u32(0).getDefiningOp();
  forEachOp(root, [&](Operation *op) {
    auto use = dyn_cast<SpecValueOp>(op);
    if (!use)
      return foldIntegers(op);
    auto constant = program.lookup<SpecConstantOp>(use.getConstantAttr());
    if (isKept(constant))
      return;
    bool isKnown = bool(constant.getValue());
    ShaderBuilder b(isKnown ? op : start);
    if (isKnown || isa<FuncOp>(root))
      replaceOp(op, materialize(b, use.getConstantAttr(), 0));
  });
  start->erase();
}

Type Baker::bakeLength(Type type) {
  auto array = dyn_cast<ArrayType>(type);
  if (!array || !array.getCountSymbol())
    return type;
  auto constant = program.lookup<SpecConstantOp>(array.getCountSymbol());
  if (constant && isKept(constant))
    return type;
  auto count = constant ? dyn_cast_or_null<IntegerAttr>(constant.getValueAttr())
                        : nullptr;
  if (count && getNumber(count) >= 1)
    return ArrayType::get(array.getElementType(),
                          count.getValue().getLimitedValue(UINT32_MAX),
                          array.getStride());
  if (!std::exchange(hasFailed, true))
    emitError(program.getModule().getLoc())
        << "cannot evaluate " << array.getCountSymbol()
        << " to the length of an array";
  return type;
}

LogicalResult Baker::run() {
  ModuleOp module = program.getModule();
  auto constants = llvm::to_vector(module.getOps<SpecConstantOp>());
  if (constants.empty())
    return success();
  for (SpecConstantOp constant : constants) {
    if (constant.getValue())
      continue;
    bake(constant);
    auto result = getYielded(constant.getBody()).getDefiningOp<ConstantOp>();
    if (result && !isKept(constant))
      constant.setValueAttr(result.getValue());
  }
  for (auto variable : module.getOps<VariableOpInterface>())
    if (isa_and_nonnull<FlatSymbolRefAttr>(variable.getInitializerAttr()) &&
        !isReadOnly(variable.getSpace()))
      program.storeInitializer(variable);
  for (FuncOp function : module.getOps<FuncOp>())
    bake(function);
  replaceTypes(module, [&](Type type) { return bakeLength(type); });
  for (SpecConstantOp constant : constants)
    if (!isKept(constant))
      program.erase(constant);
  return failure(hasFailed);
}

LogicalResult shader::bakeConstants(Program &program,
                                    function_ref<bool(SpecConstantOp)> isKept) {
  return Baker(program, isKept).run();
}

namespace {
struct BakeConstants
    : ProgramPass<shader::impl::BakeConstantsPassBase<BakeConstants>> {
  LogicalResult run(Program &program) override {
    return bakeConstants(program, [](SpecConstantOp) { return false; });
  }
};
} // namespace
