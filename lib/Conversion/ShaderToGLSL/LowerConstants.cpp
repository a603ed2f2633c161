//===- LowerConstants.cpp - Specialisation constants as macros ------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWERCONSTANTSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// A constant with more ops than this is not written as one expression.
constexpr unsigned kMaxOps = 16;

using Constants = llvm::SetVector<Operation *>;

namespace {
class ConstantLowering {
public:
  explicit ConstantLowering(Lowering &lowering) : lowering(lowering) {}
  void run();

private:
  void addLengths(Type type, Constants &constants);
  void addOperands(Constants &constants);
  void findLengths();
  void findWorkgroupSize();
  void findSharedIds();

  Lowering &lowering;
  /// Those that must be constant expressions, and those that must be numbers.
  Constants sizes, fixed;
  SpecConstantOp workgroupSize;
};
} // namespace

void ConstantLowering::addLengths(Type type, Constants &constants) {
  holds(type, [&](Type part) {
    if (auto array = dyn_cast<ArrayType>(part); array && array.getCountSymbol())
      if (auto length = lowering.lookup<SpecConstantOp>(array.getCountSymbol()))
        constants.insert(length);
    return false;
  });
}

void ConstantLowering::addOperands(Constants &constants) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (size_t next = 0; next < constants.size(); ++next)
    for (SpecValueOp use : collectOps<SpecValueOp>(constants[next]))
      constants.insert(lowering.lookup<SpecConstantOp>(use.getConstantAttr()));
}

void ConstantLowering::findLengths() {
  ModuleOp module = lowering.getModule();
  bool copiesArrays =
      lowering.version.isES100() ||
      (lowering.version.number == 300 && usesType(module, isNestedArray));
  usesType(module, [&](Type type) {
    if (isa<ArrayType>(type))
      addLengths(type, copiesArrays ? fixed : sizes);
    return false;
  });
  for (auto variable : module.getOps<VariableOpInterface>()) {
    if (isa<GlobalOp>(*variable))
      continue;
    // Nothing moves when the array that ends a buffer grows.
    auto block = dyn_cast<StructType>(variable.getType());
    if (!block || variable.getSpace() != Space::Storage) {
      addLengths(variable.getType(), fixed);
      continue;
    }
    for (const StructMember &member : block.getMembers()) {
      bool isLast =
          &member == &block.getMembers().back() && isa<ArrayType>(member.type);
      addLengths(isLast ? getPartType(member.type, 0) : member.type, fixed);
    }
  }
}

/// A layout qualifier takes only literals, and so macros.
void ConstantLowering::findWorkgroupSize() {
  auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(
      lowering.getEntryPoint().getModel().getWorkgroupSize());
  if (!symbol)
    return;
  workgroupSize = lowering.lookup<SpecConstantOp>(symbol);
  bool isList = true;
  forEachOp(workgroupSize, [&](Operation *op) {
    isList &= isa<SpecValueOp, ConstantOp, ConstructOp, BitcastOp, YieldOp>(op);
  });
  for (SpecValueOp use : collectOps<SpecValueOp>(workgroupSize))
    if (auto part = lowering.lookup<SpecConstantOp>(use.getConstantAttr());
        !isList || !part.getValue())
      fixed.insert(part);
}

/// One macro cannot give two constants their own types and defaults.
void ConstantLowering::findSharedIds() {
  DenseMap<uint64_t, SmallVector<SpecConstantOp, 1>> byId;
  for (auto constant : lowering.getModule().getOps<SpecConstantOp>())
    if (std::optional<uint32_t> id = constant.getSpecId())
      byId[*id].push_back(constant);
  for (auto &[id, constants] : byId)
    if (constants.size() > 1)
      fixed.insert_range(constants);
}

static bool isSimple(Operation *constant) {
  unsigned count = 0;
  forEachOp(constant, [&](Operation *op) {
    count += llvm::all_of(op->getResultTypes(), isScalarOrVector) &&
                     !isa<IntrinsicOp>(op)
                 ? 1
                 : kMaxOps;
  });
  return count <= kMaxOps;
}

void ConstantLowering::run() {
  findLengths();
  findWorkgroupSize();
  findSharedIds();
  addOperands(sizes);
  if (!llvm::all_of(sizes, isSimple))
    fixed.insert_range(sizes);
  addOperands(fixed);

  SmallVector<int32_t> ids;
  for (Operation *op : fixed)
    if (std::optional<uint32_t> id = cast<SpecConstantOp>(op).getSpecId())
      ids.push_back(*id);
  llvm::sort(ids);
  ids.erase(llvm::unique(ids), ids.end());
  if (!ids.empty())
    setAttr(lowering.getModule(), GLSLDialect::kFixedIds,
            DenseI32ArrayAttr::get(lowering.getModule().getContext(), ids));
  lowering.check(bakeConstants(lowering, [&](SpecConstantOp constant) {
    return constant == workgroupSize ||
           (!fixed.contains(constant) &&
            (constant.getSpecId() || sizes.contains(constant)));
  }));
}

namespace {
struct LowerConstants
    : LoweringPass<glsl::impl::LowerConstantsPassBase<LowerConstants>> {
  void runOn(Lowering &lowering) override {
    if (!lowering.getModule().getOps<SpecConstantOp>().empty())
      ConstantLowering(lowering).run();
  }
};
} // namespace
