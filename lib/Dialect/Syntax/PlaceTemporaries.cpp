//===- PlaceTemporaries.cpp - Decide which values get a name --------------===//
//
// One backward sweep. By the time it reaches an op, it knows when, how often
// and where the op's users would evaluate it, and which writes come before
// that. The clock runs backwards too: a smaller time is later in the program.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Analysis/Memory.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "ShaderDialect/Dialect/Syntax/Passes.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::syntax {
#define GEN_PASS_DEF_PLACETEMPORARIESPASS
#include "ShaderDialect/Dialect/Syntax/Passes.h.inc"
} // namespace mlir::shader::syntax

using namespace mlir;
using namespace mlir::shader;

namespace {
/// How a value would be evaluated if it were written out at its uses.
struct Evaluation {
  unsigned latest = ~0u;
  unsigned depth = 0;
  /// Stops at 2.
  uint8_t count = 0;
  bool inOtherBlock = false;
  /// In an operand that `?:`, `&&` or `||` may skip.
  bool skippable = false;
};

constexpr unsigned kMaxRecent = 16;

class Placer {
public:
  Placer(MemoryAnalysis &memory, unsigned maxDepth)
      : memory(memory), maxDepth(maxDepth) {}

  void place(Block &block);

private:
  void place(Operation *op);
  bool canInline(Operation *op, Effect effect, const Evaluation &use) const;
  Evaluation &getUses(Operation *op);
  Evaluation takeUses(Operation *op);
  void noteOperands(Operation *op, Evaluation evaluation);
  void noteEffect(Operation *op, Effect effect);
  unsigned getNextWrite(Value pointer) const {
    return writes.getLast(Place(pointer));
  }

  MemoryAnalysis &memory;
  unsigned maxDepth;
  /// Of the ops whose users have been passed, and that are yet to come. Most
  /// are operands of the last few ops, and are found without hashing.
  SmallVector<std::pair<Operation *, Evaluation>, kMaxRecent> recent;
  DenseMap<Operation *, Evaluation> distant;
  unsigned clock = 0;

  // The times of the next access of each kind.
  WriteLog writes;
  unsigned nextWrite = 0, nextAccess = 0, nextBranch = 0;
};
} // namespace

void Placer::noteEffect(Operation *op, Effect effect) {
  // Fewer invocations may reach what follows a branch.
  if (isa<IfOp, LoopOp, SwitchOp>(op))
    nextAccess = nextBranch = clock;
  if (effect == Effect::Pure)
    return;
  nextAccess = clock;
  if (effect < Effect::Write)
    return;
  nextWrite = clock;
  memory.forEachPlace(op, [&](Place place) { writes.add(place, clock); });
}

/// Whether `op` is a name or a literal wherever it is written.
static bool isAlwaysInline(Operation *op) {
  Value value = op->getResult(0);
  Type type = value.getType();
  if (isa<ConstantOp, UndefOp>(op))
    return isScalarOrVector(type);
  if (isa<PointerType>(type))
    return syntax::isPlace(value);
  return isa<SpecValueOp, syntax::WordOp>(op) ||
         op->getDiscardableAttr(ShaderDialect::kInline) ||
         (isHandle(type) && getEffect(op) == Effect::Pure);
}

/// Whether writing `op` twice costs nothing and reads well.
static bool isCheap(Operation *op) {
  auto load = dyn_cast<LoadOp>(op);
  if (!load)
    return isa<ExtractOp, SwizzleOp>(op);
  Value pointer = load.getPointer();
  if (auto member = pointer.getDefiningOp<MemberOp>())
    pointer = member.getBase();
  return getRootPointer(pointer) == pointer && syntax::isPlace(pointer) &&
         getSpace(pointer) != Space::Storage &&
         getSpace(pointer) != Space::Workgroup;
}

/// The load of changeable memory that `op` unpacks straight away, or null.
static LoadOp getUnpackedLoad(Operation *op) {
  auto load = dyn_cast_or_null<LoadOp>(op->getPrevNode());
  bool isUnpacked = load && hasTrait<syntax::Unpacks>(op) &&
                    op->getOperand(0) == load && load->hasOneUse() &&
                    !isScalarOrVector(load.getType());
  return isUnpacked && getEffect(load) == Effect::Read ? load : nullptr;
}

bool Placer::canInline(Operation *op, Effect effect,
                       const Evaluation &use) const {
  if (isAlwaysInline(op))
    return true;
  if (use.depth >= maxDepth)
    return false;
  if ((use.count > 1 || use.inOtherBlock) && !isCheap(op))
    return false;
  if (LoadOp load = getUnpackedLoad(op))
    return getNextWrite(load.getPointer()) <= use.latest;
  if (effect == Effect::Pure)
    return true;
  if (use.inOtherBlock)
    return false;
  if (effect >= Effect::Write)
    return use.count == 1 && !use.skippable && nextAccess <= use.latest;
  if (auto load = dyn_cast<LoadOp>(op))
    return getNextWrite(load.getPointer()) <= use.latest;
  if (effect == Effect::Convergent &&
      (use.skippable || nextBranch > use.latest))
    return false;
  return nextWrite <= use.latest;
}

static bool maySkip(OpOperand &operand) {
  Operation *op = operand.getOwner();
  return operand.getOperandNumber() > 0 && isa<SelectOp, AndOp, OrOp>(op) &&
         op->getOperand(0).getType().isSignlessInteger(1);
}

/// Whether `op` is a name or a literal, with nothing to decide.
static bool isLeaf(Operation *op) {
  return isa<AddressOfOp>(op) ||
         (isa<ConstantOp>(op) && isScalarOrVector(op->getResult(0).getType()));
}

Evaluation &Placer::getUses(Operation *op) {
  for (auto &[other, evaluation] : llvm::reverse(recent))
    if (other == op)
      return evaluation;
  if (auto found = distant.find(op); found != distant.end())
    return found->second;
  if (recent.size() == kMaxRecent) {
    distant.insert_range(recent);
    recent.clear();
  }
  return recent.emplace_back(op, Evaluation()).second;
}

Evaluation Placer::takeUses(Operation *op) {
  for (auto &entry : llvm::reverse(recent)) {
    if (entry.first != op)
      continue;
    std::swap(entry, recent.back());
    return recent.pop_back_val().second;
  }
  Evaluation evaluation = distant.lookup(op);
  distant.erase(op);
  return evaluation;
}

void Placer::noteOperands(Operation *op, Evaluation evaluation) {
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *source = operand.get().getDefiningOp();
    if (!source || isa<VarOp, syntax::LetOp>(source) || isLeaf(source))
      continue;
    Evaluation &use = getUses(source);
    use.latest = std::min(use.latest, evaluation.latest);
    use.depth = std::max(use.depth, evaluation.depth + 1);
    use.count = std::min(use.count + evaluation.count, 2);
    use.inOtherBlock |=
        evaluation.inOtherBlock || source->getBlock() != op->getBlock();
    use.skippable |= evaluation.skippable || maySkip(operand);
  }
}

void Placer::place(Operation *op) {
  if (isLeaf(op))
    return;
  for (Region &region : llvm::reverse(op->getRegions()))
    for (Block &block : region)
      place(block);
  ++clock;
  // The arms of a `?:` may read anything, and move with it.
  Effect effect = isa<syntax::ConditionalOp>(op) ? Effect::Convergent
                                                 : memory.getVisibleEffect(op);
  Evaluation evaluation{clock, 0, 1};
  if (op->getNumResults() == 1 && !op->getResult(0).use_empty() &&
      !isa<VarOp, syntax::LetOp>(op)) {
    Value value = op->getResult(0);
    Evaluation use = takeUses(op);
    // Whoever made an expression region checked that it needs no names.
    if (isa<syntax::ConditionalOp>(op->getParentOp()) ||
        canInline(op, effect, use)) {
      evaluation = use;
      // Operands are evaluated before the op has its effect.
      if (effect >= Effect::Write)
        evaluation.latest = clock;
    } else {
      OpBuilder builder(op->getBlock(), std::next(op->getIterator()));
      auto let = syntax::LetOp::create(
          builder, op->getLoc(), value.getType(), value,
          dyn_cast_or_null<StringAttr>(
              op->getDiscardableAttr(ShaderDialect::kName)));
      value.replaceAllUsesExcept(let, let);
    }
  }
  noteEffect(op, effect);
  noteOperands(op, evaluation);
}

void Placer::place(Block &block) {
  for (Operation *op = block.empty() ? nullptr : &block.back(); op;
       op = op->getPrevNode())
    place(op);
}

static void placeAll(ModuleOp module, unsigned maxDepth) {
  MemoryAnalysis memory;
  for (FuncOp function : module.getOps<FuncOp>())
    Placer(memory, maxDepth).place(*function.getBody());
}

namespace {
struct PlaceTemporaries
    : syntax::impl::PlaceTemporariesPassBase<PlaceTemporaries> {
  using Base::Base;

  void runOnOperation() override { placeAll(getOperation(), maxDepth); }
};
} // namespace
