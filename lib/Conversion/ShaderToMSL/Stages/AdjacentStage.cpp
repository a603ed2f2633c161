//===- AdjacentStage.cpp - What a stage needs from another module ---------===//

#include "ShaderDialect/Conversion/ShaderToMSL/AdjacentStage.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "StageRecords.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// The records that `stage` writes for a vertex and for a patch.
static FailureOr<std::pair<StructType, StructType>> findRecords(ModuleOp module,
                                                                Stage stage) {
  PassManager pm(module.getContext(), ModuleOp::getOperationName());
  pm.addPass(createSignatureToGlobalsPass());
  pm.addPass(createSelectEntryPointPass({"", stringifyStage(stage).str()}));
  if (failed(pm.run(module)))
    return failure();
  Program program = *Program::get(module);
  FailureOr<StageVariables> outputs = getStageVariables(program, Space::Output);
  if (failed(outputs))
    return failure();
  auto getRecord = [&](Rate rate) {
    StructType record = getRecordType(program, *outputs, rate);
    return record ? record
                  : StructType::get(module.getContext(), "",
                                    ArrayRef<StructMember>());
  };
  return std::pair(getRecord(Rate::Vertex), getRecord(Rate::Patch));
}

LogicalResult msl::learnFromAdjacentStage(EntryPointOp entry, ModuleOp other) {
  Stage own = entry.getStage();
  if (!llvm::is_contained(
          {Stage::TessControl, Stage::TessEval, Stage::Geometry}, own))
    return success();
  // One list of modules may serve a whole pipeline, so others are no error.
  Stage before = own == Stage::TessEval ? Stage::TessControl : Stage::Vertex;
  FailureOr<EntryPointOp> producer = findEntryPoint(other, before);
  FailureOr<EntryPointOp> partner = own == Stage::TessControl
                                        ? findEntryPoint(other, Stage::TessEval)
                                        : producer;
  if (failed(producer) || failed(partner))
    return failure();
  Operation *module = entry->getParentOp();
  module->getContext()->loadDialect<MSLDialect>();
  AdjacentAttr known = getAdjacent(module);
  ModelAttr model = *partner ? partner->getModel() : known.getModel();
  FailureOr<std::pair<StructType, StructType>> records =
      *producer ? findRecords(other, before)
                : std::pair(known.getVertex(), known.getPatch());
  if (failed(records))
    return failure();
  module->setAttr(MSLDialect::kAdjacent,
                  AdjacentAttr::get(entry.getContext(), model, records->first,
                                    records->second));
  return success();
}
