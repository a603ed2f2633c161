//===- CheckMLIR.cpp - What import guarantees, and text does not ----------===//

#include "Input.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Limits.h"

using namespace mlir;
using namespace mlir::shader;

constexpr StringLiteral kIsLowered =
    "a target's passes have already run on this module; give it to "
    "shader-translate";

namespace {
class Checker {
public:
  LogicalResult check(Operation *op, unsigned nesting);

private:
  template <typename Element>
  unsigned getTypeDepth(Element element);

  DenseMap<const void *, unsigned> depths;
};
} // namespace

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

LogicalResult Checker::check(Operation *op, unsigned nesting) {
  if (!isa_and_nonnull<ShaderDialect>(op->getDialect()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' is not an op of the shader dialect";
  if (isa<CountedLoopOp>(op))
    return emitError(op->getLoc(), kIsLowered);
  if (op->getNumResults() && isa<ModuleOp>(op->getParentOp()))
    return emitError(op->getLoc())
           << "'" << op->getName() << "' cannot stand outside a function";
  nesting += isa<IfOp, LoopOp, SwitchOp>(op);
  if (nesting > limits::kControlFlowDepth)
    return emitError(op->getLoc())
           << "control flow nests deeper than the limit of "
           << limits::kControlFlowDepth;
  unsigned depth = getTypeDepth(Attribute(op->getAttrDictionary()));
  for (Type type : op->getResultTypes())
    depth = std::max(depth, getTypeDepth(type));
  if (depth > limits::kTypeDepth)
    return emitError(op->getLoc())
           << "types nest deeper than the limit of " << limits::kTypeDepth;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      if (failed(check(&nested, nesting)))
        return failure();
  return success();
}

LogicalResult driver::checkFromMLIR(ModuleOp module) {
  if (isLowered(module))
    return emitError(module.getLoc(), kIsLowered);
  Checker checker;
  return success(llvm::all_of(*module.getBody(), [&](Operation &op) {
    return succeeded(checker.check(&op, 0));
  }));
}
