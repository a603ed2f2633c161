//===- Finish.cpp - Hands the converted graphs to the structuriser --------===//

#include "Records.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

/// Takes the labels, the merge and the branch out of `block`.
static FailureOr<decoded::Node> takeNode(Block &block) {
  decoded::Node node{&block};
  if (auto branch = dyn_cast<spirv_ext::BranchOp>(block.back())) {
    node.loc = branch.getLoc();
    node.selector = branch.getSelector();
    node.isSwitch = branch.getValues().has_value();
    llvm::append_range(node.values,
                       branch.getValues().value_or(ArrayRef<int64_t>()));
    ValueRange rest = branch.getArguments();
    for (Block *target : branch.getTargets()) {
      ValueRange own = rest.take_front(target->getNumArguments());
      node.edges.push_back({target, llvm::to_vector<2>(own)});
      rest = rest.drop_front(own.size());
    }
    branch.erase();
  } else if (block.getNumSuccessors()) {
    return block.back().emitOpError("is a branch that was not converted");
  }
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (auto label = dyn_cast<spirv_ext::LabelOp>(op)) {
      node.labels.push_back(label.getId());
      op.erase();
    } else if (auto merge = dyn_cast<spirv_ext::MergeOp>(op)) {
      node.mergeLoc = merge.getLoc();
      node.merge = merge.getMerge();
      node.continuing = merge.getContinuing();
      op.erase();
    }
  }
  return node;
}

static LogicalResult replaceGraph(Converter &converter, spirv_ext::GraphOp op) {
  decoded::Graph graph;
  for (Block &block : op.getBody()) {
    FailureOr<decoded::Node> node = takeNode(block);
    if (failed(node))
      return failure();
    graph.push_back(std::move(*node));
  }
  // The blocks wait beside the body, whose leaves are all that stays in it.
  Block &body = *op->getBlock();
  Region::BlockListType &blocks = body.getParent()->getBlocks();
  blocks.splice(blocks.end(), op.getBody().getBlocks());
  body.back().erase();
  op.erase();
  if (failed(structurize(converter, body, graph)))
    return failure();
  blocks.erase(std::next(blocks.begin()), blocks.end());
  return success();
}

LogicalResult
shader::finishSPIRVToShader(const SPIRVToShaderTypeConverter &types) {
  Records &records = types.getRecords();
  if (records.converter.hasReported)
    return failure();
  for (Operation &op : records.module.getOps()) {
    if (auto constant = dyn_cast<SpecConstantOp>(op);
        constant && !constant.getBody().empty())
      eraseUnusedLeaves(constant.getBody().front());
    auto function = dyn_cast<FuncOp>(op);
    auto graph = function ? dyn_cast_or_null<spirv_ext::GraphOp>(
                                function.getBody()->back().getPrevNode())
                          : nullptr;
    if (graph && failed(replaceGraph(records.converter, graph)))
      return failure();
  }
  return records.converter.finish();
}
