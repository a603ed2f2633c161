//===- Values.cpp - Finds what stands for a SPIR-V value ------------------===//
//
// A SPIR-V value is visible wherever its definition dominates; a shader value
// only within its region. What is out of sight passes through a variable, or is
// computed again if a variable should not hold it.
//
//===----------------------------------------------------------------------===//

#include "Patterns.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

/// Whether `op` is converted at its first use, at the top of the function.
static bool isConstantLike(Operation *op) {
  return !op->getNumOperands() &&
         isa<spirv::ConstantOp, spirv_ext::AddressOfOp, spirv_ext::ConstantOp,
             spirv_ext::SpecValueOp, spirv::UndefOp, spirv::AddressOfOp,
             spirv::ReferenceOfOp>(op);
}

void Converter::enter(Block *block) {
  b.setInsertionPointToEnd(entry = block);
  lastAtTop = nullptr;
  bindings.clear();
}

LogicalResult Converter::apply(Operation *op) {
  Location outer = b.getLoc();
  b.setLoc(op->getLoc());
  const RewritePattern *pattern = patterns.find(op->getName());
  LogicalResult result =
      pattern ? pattern->matchAndRewrite(op, *this) : failure();
  if (failed(result) && !hasReported)
    error() << "'" << op->getName() << "' is not supported";
  b.setLoc(outer);
  return result;
}

LogicalResult Converter::convert(Operation *op) {
  return isConstantLike(op) ? success() : apply(op);
}

LogicalResult Converter::atTop(function_ref<LogicalResult()> create) {
  InsertionGuard guard(b);
  if (lastAtTop)
    b.setInsertionPointAfter(lastAtTop);
  else
    b.setInsertionPointToStart(entry);
  if (failed(create()))
    return failure();
  lastAtTop = &*std::prev(b.getInsertionPoint());
  return success();
}

Value Converter::createVariable(Type type, StringAttr name) {
  Value variable;
  (void)atTop([&] {
    variable = VarOp::create(b, type, name);
    return success();
  });
  return variable;
}

LogicalResult Converter::fill(Region &region,
                              function_ref<LogicalResult()> body) {
  if (openBlocks.size() >= limits::kControlFlowDepth)
    return error() << "control flow nests deeper than the limit of "
                   << limits::kControlFlowDepth;
  InsertionGuard guard(b);
  Block *block = b.createBlock(&region);
  openBlocks.insert(block);
  LogicalResult result = body();
  openBlocks.erase(block);
  return result;
}

void Converter::bind(Value source, Value value, bool isRepeatable) {
  bindings[source] = {value, nullptr, isRepeatable};
}

Value Converter::getPhiVariable(BlockArgument phi) {
  Value &variable = bindings[phi].variable;
  if (!variable)
    if (Type type = convertType(phi.getType()))
      variable = createVariable(type);
  return variable;
}

// A phi's variable changes only on the way into its block, which dominates each
// use. So a load at the use is always right, and a phi is never out of sight.
Value Converter::lookupUnbound(Value source) {
  Operation *op = source.getDefiningOp();
  if (!op) {
    Value variable = getPhiVariable(cast<BlockArgument>(source));
    return variable ? b.load(variable) : nullptr;
  }
  if (!isConstantLike(op))
    return null(
        error() << "an operand comes from a construct that has not run");
  if (failed(atTop([&] { return apply(op); })))
    return nullptr;
  return bindings[source].value;
}

Value Converter::lookup(Value source) {
  auto found = bindings.find(source);
  if (found == bindings.end() || !found->second.value)
    return lookupUnbound(source);
  Binding &binding = found->second;
  Block *home = binding.value.getParentBlock();
  if (home == entry || home == b.getInsertionBlock() ||
      openBlocks.contains(home))
    return binding.value;

  if (binding.isRepeatable) {
    llvm::SaveAndRestore deeper(repeatDepth, repeatDepth + 1);
    if (repeatDepth > limits::kRecomputeDepth)
      return null(error() << "a pointer or handle from another construct takes "
                             "more than the limit of "
                          << limits::kRecomputeDepth << " steps to compute");
    Operation *op = source.getDefiningOp();
    if (failed(grow(op->getNumOperands())) || failed(apply(op)))
      return nullptr;
    return bindings[source].value;
  }
  if (!binding.variable) {
    binding.variable = createVariable(binding.value.getType());
    InsertionGuard guard(b);
    b.setInsertionPointAfterValue(binding.value);
    b.store(binding.variable, binding.value);
  }
  return b.load(binding.variable);
}

// All sources are read before any phi is set, as one may be another's source.
LogicalResult Converter::passArguments(Block *target, ValueRange sources) {
  SmallVector<std::pair<Value, Value>> stores;
  for (auto [phi, source] : llvm::zip(target->getArguments(), sources)) {
    if (phi.use_empty() || phi == source ||
        source.getDefiningOp<spirv::UndefOp>())
      continue;
    Value variable = getPhiVariable(phi);
    Value value = variable ? lookup(source) : nullptr;
    if (!value)
      return failure();
    stores.emplace_back(variable, value);
  }
  for (auto [variable, value] : stores)
    b.store(variable, value);
  return success();
}
