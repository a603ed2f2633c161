//===- Queries.cpp - Questions about an op or a module --------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Support/Operations.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;

FailureOr<EntryPointOp> shader::findEntryPoint(ModuleOp module, Stage stage) {
  EntryPointOp found;
  for (EntryPointOp entry : module.getOps<EntryPointOp>())
    if (entry.getStage() == stage && std::exchange(found, entry))
      return emitError(entry.getLoc())
             << "expected one " << stringifyStage(stage)
             << " stage, found several";
  return found;
}

bool shader::isInContinuing(Operation *op) {
  for (; op; op = op->getParentOp())
    if (auto loop = dyn_cast_or_null<LoopOp>(op->getParentOp());
        loop && op->getParentRegion() == &loop.getContinuing())
      return true;
  return false;
}

bool shader::takesDerivatives(Operation *op) {
  if (auto sample = dyn_cast<SampleOp>(op))
    return !sample.getLod() && !sample.getDx();
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  return intrinsic && (intrinsic.getInfo().family == Family::Derivative ||
                       intrinsic.getKind() == Intrinsic::ImageLod);
}

/// Whether `op` gives or takes floats that `accept`, other than to move them.
static bool computesWith(Operation *op, function_ref<bool(Type)> accept) {
  auto holdsFloats = [&](Type type) {
    if (isa<MatrixType, CooperativeMatrixType>(type))
      type = getPartType(type, 0);
    return isFloatLike(type) && accept(type);
  };
  return isa<AddOp, SubOp, MulOp, DivOp, RemOp, ModOp, NegOp, ProductOp,
             CompareOp, ConvertOp, IntrinsicOp, SubgroupReduceOp, AtomicOp,
             ElementwiseOp, MatrixMulAddOp>(op) &&
         (llvm::any_of(op->getOperandTypes(), holdsFloats) ||
          llvm::any_of(op->getResultTypes(), holdsFloats));
}

bool shader::isVolatile(Operation *op) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<LoadOp, StoreOp, MatrixLoadOp, MatrixStoreOp>(
          [](auto access) { return access.getIsVolatile(); })
      .Default(false);
}

bool shader::isNonUniform(Value value) {
  for (Operation *op = value.getDefiningOp(); op;
       op = isa<BitcastOp>(op) ? op->getOperand(0).getDefiningOp() : nullptr)
    if (op->getDiscardableAttr(ShaderDialect::kNonUniform))
      return true;
  return false;
}

bool shader::isPrecise(Operation *op) {
  return !op->getRawDictionaryAttrs().empty() &&
         op->getDiscardableAttr(ShaderDialect::kPrecise) &&
         computesWith(op, [](Type) { return true; });
}

bool shader::computesWithFloats(ModuleOp module, unsigned width) {
  bool found = false;
  forEachOp(module, [&](Operation *op) {
    found = found || computesWith(op, [&](Type type) {
              return getScalarBits(type) == width;
            });
  });
  return found;
}

bool shader::showsWorkgroupLayout(ModuleOp module) {
  size_t blocks =
      llvm::count_if(module.getOps<GlobalOp>(), [](GlobalOp global) {
        return isWorkgroupBlock(global.getSpace(), global.getType());
      });
  return blocks > 1 || (blocks && llvm::any_of(collectOps<BitcastOp>(module),
                                               isWorkgroupCast));
}

bool shader::usesType(ModuleOp module, function_ref<bool(Type)> wanted) {
  llvm::SmallDenseSet<Type, 16> seen;
  bool found = false;
  auto visit = [&](Type type) {
    if (auto pointer = dyn_cast<PointerType>(type))
      type = pointer.getPointee();
    if (!found && isa<ArrayType, StructType>(type) && seen.insert(type).second)
      found = holds(type, wanted);
  };
  for (auto variable : module.getOps<VariableOpInterface>())
    visit(variable.getType());
  forEachOp(module, [&](Operation *op) {
    llvm::for_each(op->getResultTypes(), visit);
    if (auto function = dyn_cast<FuncOp>(op))
      llvm::for_each(function.getArgumentTypes(), visit);
  });
  return found;
}
