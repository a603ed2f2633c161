//===- MaskOutputs.cpp - Outputs that a vertex stage keeps to itself ------===//

#include "StageRecords.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_MASKOUTPUTSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Passes on the other members of `output`, which `copy` has taken the place
/// of.
static void passOnRest(Lowering &lowering, const StageVariable &output,
                       GlobalOp copy, IOAttr io) {
  auto block = cast<StructType>(copy.getType());
  llvm::SmallSetVector<unsigned, 8> kept;
  SmallVector<StructMember> members;
  for (const Field &field : output.fields) {
    bool isWanted =
        field.isUsed || !field.io.getBuiltin() || field.is(Builtin::Position);
    if (field.isMasked || !isWanted || !kept.insert(field.path.front()))
      continue;
    members.push_back(block.getMember(field.path.front()));
    members.back().io = field.io;
  }
  if (members.empty())
    return;
  auto rest = lowering.createVariable<InterfaceOp>(
      copy, Space::Output, copy.getSourceName(), block.withMembers(members));
  rest.setIoAttr(io);
  ShaderBuilder b = lowering.getEpilogue();
  for (auto [to, from] : llvm::enumerate(kept)) {
    Value value = b.load(b.part(b.address(copy), from));
    b.store(b.part(b.address(rest), to), value);
  }
}

namespace {
struct MaskOutputs : LoweringPass<msl::impl::MaskOutputsPassBase<MaskOutputs>> {
  void runOn(Lowering &lowering) override {
    const Options &options = lowering.options;
    Stage stage = lowering.getStage();
    if (!options.maskedOutputs.empty() &&
        (stage == Stage::Geometry || stage == Stage::Mesh))
      lowering.refuse(lowering.getEntryFunction().getLoc())
          << "outputs can be masked only in vertex and tessellation stages";
    if ((stage != Stage::Vertex && stage != Stage::TessEval) ||
        (options.maskedOutputs.empty() && !options.disableRasterization &&
         !options.autoDisableRasterization))
      return;
    FailureOr<StageVariables> outputs = getOutputs(lowering);
    if (failed(outputs))
      return;
    bool draws = !selectFields(*outputs, [](const Field &field) {
                    return field.is(Builtin::Position) && field.isUsed &&
                           !field.isMasked;
                  }).empty();
    if (options.disableRasterization ||
        (options.autoDisableRasterization && !draws))
      lowering.getModule()->setAttr(MSLDialect::kUnrasterized,
                                    UnitAttr::get(&getContext()));

    for (StageVariable &output : *outputs) {
      size_t masked = llvm::count_if(
          output.fields, [](const Field &field) { return field.isMasked; });
      if (!masked)
        continue;
      IOAttr io = output.op.getIoAttr();
      GlobalOp copy = lowering.makePrivate(output.op);
      if (masked < output.fields.size())
        passOnRest(lowering, output, copy, io);
    }
    lowering.check(propagateTypes(lowering));
  }
};
} // namespace
