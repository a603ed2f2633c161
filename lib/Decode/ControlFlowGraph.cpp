//===- ControlFlowGraph.cpp - Reachability and dominance by number --------===//

#include "ControlFlowGraph.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shader::decoding;

void ControlFlowGraph::clear() {
  nodes.clear();
  edges.clear();
}

void ControlFlowGraph::addBlock() {
  uint32_t next = edges.size();
  nodes.push_back({next, next});
}

void ControlFlowGraph::addSuccessor(uint32_t block) {
  edges.push_back(block);
  ++nodes.back().endEdge;
}

ArrayRef<uint32_t> ControlFlowGraph::getSuccessors(uint32_t block) const {
  return {edges.begin() + nodes[block].firstEdge,
          edges.begin() + nodes[block].endEdge};
}

SmallVector<uint32_t> ControlFlowGraph::computePostOrder() {
  SmallVector<uint32_t> blocks;
  SmallVector<std::pair<uint32_t, uint32_t>> path = {{0, 0}};
  nodes[0].order = kNone;
  while (!path.empty()) {
    auto &[block, edge] = path.back();
    if (edge == nodes[block].endEdge) {
      blocks.push_back(block);
      nodes[block].order = blocks.size();
      path.pop_back();
    } else if (uint32_t next = edges[edge++]; !nodes[next].order) {
      nodes[next].order = kNone;
      path.emplace_back(next, nodes[next].firstEdge);
    }
  }
  return blocks;
}

// Back edges do not change dominators if every cycle has one way in, so a
// single pass in reverse post-order is enough.
std::optional<uint32_t> ControlFlowGraph::analyze() {
  nodes[0].parent = 0;
  SmallVector<uint32_t> postOrder = computePostOrder();
  for (uint32_t block : llvm::reverse(postOrder)) {
    Node &node = nodes[block];
    if (block) {
      const Node &parent = nodes[node.parent], &far = nodes[parent.skip];
      node.depth = parent.depth + 1;
      bool isEven =
          parent.depth - far.depth == far.depth - nodes[far.skip].depth;
      node.skip = isEven ? far.skip : node.parent;
    }
    for (uint32_t successor : getSuccessors(block)) {
      Node &next = nodes[successor];
      if (next.order < node.order)
        next.parent = next.parent == kNone
                          ? block
                          : getCommonDominator(next.parent, block);
      else if (!dominates(successor, block))
        return successor;
    }
  }
  return std::nullopt;
}

uint32_t ControlFlowGraph::getAncestor(uint32_t block, uint32_t depth) const {
  while (nodes[block].depth > depth) {
    const Node &node = nodes[block];
    block = nodes[node.skip].depth >= depth ? node.skip : node.parent;
  }
  return block;
}

uint32_t ControlFlowGraph::getCommonDominator(uint32_t a, uint32_t b) const {
  a = getAncestor(a, nodes[b].depth);
  b = getAncestor(b, nodes[a].depth);
  while (a != b) {
    auto step = nodes[a].skip != nodes[b].skip ? &Node::skip : &Node::parent;
    a = nodes[a].*step;
    b = nodes[b].*step;
  }
  return a;
}

bool ControlFlowGraph::dominates(uint32_t dominator, uint32_t block) const {
  return !dominator || getAncestor(block, nodes[dominator].depth) == dominator;
}
