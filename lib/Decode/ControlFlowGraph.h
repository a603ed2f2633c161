//===- ControlFlowGraph.h - Reachability and dominance by number ----------===//

#ifndef SHADERDIALECT_DECODE_CONTROLFLOWGRAPH_H
#define SHADERDIALECT_DECODE_CONTROLFLOWGRAPH_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace mlir::shader::decoding {

/// Blocks are numbered from 0, the entry. The decoder needs dominance before
/// it has built any IR, which is why this is not `DominanceInfo`.
class ControlFlowGraph {
public:
  void clear();
  /// Starts the next block, to which `addSuccessor` then adds.
  void addBlock();
  void addSuccessor(uint32_t block);
  ArrayRef<uint32_t> getSuccessors(uint32_t block) const;

  /// Finds the dominators. If a cycle has two ways in, gives a block on it.
  std::optional<uint32_t> analyze();
  bool isReachable(uint32_t block) const { return nodes[block].order; }
  /// Both blocks must be reachable.
  bool dominates(uint32_t dominator, uint32_t block) const;

private:
  static constexpr uint32_t kNone = ~0u;

  struct Node {
    uint32_t firstEdge;
    uint32_t endEdge;
    /// The place in post-order, from 1.
    uint32_t order = 0;
    uint32_t parent = kNone;
    /// A farther dominator, chosen so that any is a logarithmic walk away.
    uint32_t skip = 0;
    uint32_t depth = 0;
  };

  SmallVector<uint32_t> computePostOrder();
  uint32_t getAncestor(uint32_t block, uint32_t depth) const;
  uint32_t getCommonDominator(uint32_t a, uint32_t b) const;

  SmallVector<Node> nodes;
  SmallVector<uint32_t> edges;
};

} // namespace mlir::shader::decoding

#endif // SHADERDIALECT_DECODE_CONTROLFLOWGRAPH_H
