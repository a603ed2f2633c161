//===- CheckMLIR.cpp - What import guarantees, and text does not ----------===//

#include "Input.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "ShaderDialect/Limits.h"

using namespace mlir;
using namespace mlir::shader;

constexpr StringLiteral kIsLowered =
    "a target's passes have already run on this module; give it to "
    "shader-translate";

namespace {
class Checker {
public:
  explicit Checker(ModuleOp module);

  LogicalResult check(Operation *op, unsigned nesting);

private:
  template <typename Element>
  unsigned getTypeDepth(Element element);

  void noteLength(Attribute length);
  LogicalResult checkTypes(Operation *op);

  SymbolTable symbols;
  DenseMap<const void *, unsigned> depths;
  /// Notes the lengths of each type that it has not seen before.
  AttrTypeWalker lengths;
  /// A length in a type that names no constant which could be one.
  Attribute badLength;
};
} // namespace

Checker::Checker(ModuleOp module) : symbols(module) {
  lengths.addWalk([this](Type type) {
    if (isa<ArrayType, CooperativeMatrixType>(type))
      type.walkImmediateSubElements(
          [&](Attribute length) { noteLength(length); }, [](Type) {});
  });
}

void Checker::noteLength(Attribute length) {
  auto symbol = dyn_cast_or_null<FlatSymbolRefAttr>(length);
  auto constant =
      symbol ? symbols.lookup<SpecConstantOp>(symbol.getAttr()) : nullptr;
  if (symbol && !(constant && constant.getType().isInteger(32)))
    badLength = symbol;
}

/// Whether `op` carries a promise that only a pass is trusted to make.
static bool isMarkedByPass(Operation *op) {
  if (auto function = dyn_cast<FuncOp>(op))
    for (unsigned index : llvm::seq(function.getNumArguments()))
      if (function.getArgAttr(index, ShaderDialect::kReadOnly))
        return true;
  return isa<CountedLoopOp>(op) || op->hasAttr(ShaderDialect::kConstantData) ||
         op->hasAttr(ShaderDialect::kInline) ||
         op->hasAttr(ShaderDialect::kKept) ||
         op->hasAttr(ShaderDialect::kSources);
}

/// The structs, arrays and pointers inside one another in a type or attribute.
template <typename Element>
unsigned Checker::getTypeDepth(Element element) {
  if (auto known = depths.find(element.getAsOpaquePointer());
      known != depths.end())
    return known->second;
  unsigned depth = 0;
  auto visit = [&](auto part) { depth = std::max(depth, getTypeDepth(part)); };
  element.walkImmediateSubElements(visit, visit);
  if constexpr (std::is_same_v<Element, Type>)
    depth += isa<StructType, ArrayType, PointerType>(element);
  return depths[element.getAsOpaquePointer()] = depth;
}

LogicalResult Checker::checkTypes(Operation *op) {
  unsigned depth = getTypeDepth(Attribute(op->getAttrDictionary()));
  for (Type type : op->getResultTypes())
    depth = std::max(depth, getTypeDepth(type));
  if (depth > limits::kTypeDepth)
    return emitError(op->getLoc())
           << "types nest deeper than the limit of " << limits::kTypeDepth;
  lengths.walk(op->getAttrDictionary());
  for (Type type : op->getResultTypes())
    lengths.walk(type);
  if (badLength)
    return emitError(op->getLoc())
           << "the length " << badLength
           << " is not a specialisation constant of 32-bit integers";
  return success();
}

LogicalResult Checker::check(Operation *op, unsigned nesting) {
  if (!isa_and_nonnull<ShaderDialect>(op->getDialect()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' is not an op of the shader dialect";
  if (isMarkedByPass(op))
    return emitError(op->getLoc(), kIsLowered);
  if (op->getNumResults() && isa<ModuleOp>(op->getParentOp()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' cannot stand outside a function";
  nesting += isa<IfOp, LoopOp, SwitchOp>(op);
  if (nesting > limits::kControlFlowDepth)
    return emitError(op->getLoc())
           << "control flow nests deeper than the limit of "
           << limits::kControlFlowDepth;
  for (Value result : op->getResults())
    if (isa<PointerType>(result.getType()) &&
        failed(
            checkPointerSteps(result, [&] { return emitError(op->getLoc()); })))
      return failure();
  if (failed(checkTypes(op)))
    return failure();
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (failed(check(&nested, nesting)))
        return failure();
  return success();
}

LogicalResult driver::checkFromMLIR(ModuleOp module) {
  if (isLowered(module))
    return emitError(module.getLoc(), kIsLowered);
  Checker checker(module);
  return success(llvm::all_of(*module.getBody(), [&](Operation &op) {
    return succeeded(checker.check(&op, 0));
  }));
}
