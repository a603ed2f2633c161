//===- LowerVertexValues.cpp - Inputs at each vertex ----------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERVERTEXVALUESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Nothing is interpolated, so no flag applies.
static IOAttr withoutFlags(IOAttr io) {
  return io ? IOAttr::get(io.getContext(), io.getBuiltin(), io.getLocation(),
                          io.getComponent(), io.getIndex(), IOFlags::None)
            : io;
}

/// `type` with a `vertex_value` for each of its scalars and vectors.
static Type wrapLeaves(Type type) {
  if (auto array = dyn_cast<ArrayType>(type))
    return array.withElement(wrapLeaves(array.getElementType()));
  if (auto matrix = dyn_cast<MatrixType>(type))
    return ArrayType::get(wrapLeaves(matrix.getColumnType()),
                          matrix.getColumns());
  if (auto record = dyn_cast<StructType>(type)) {
    SmallVector<StructMember> members(record.getMembers());
    for (StructMember &member : members) {
      member.type = wrapLeaves(member.type);
      member.io = withoutFlags(member.io);
    }
    return StructType::get(type.getContext(), record.getSourceName(), members);
  }
  std::string spelling = "vertex_value<";
  llvm::raw_string_ostream os(spelling);
  printNumericType(os, type);
  return syntax::NamedType::get(type.getContext(), spelling + ">");
}

static Value readAt(ShaderBuilder &b, Value input, Type type, Value vertex) {
  if (isScalarOrVector(type))
    return syntax::callMethod(b, "get", type, {input, vertex}).getResult();
  return buildParts(b, type, [&](unsigned index) {
    return readAt(b, b.part(input, index), getPartType(type, index), vertex);
  });
}

static bool isUnfitLeaf(Type type) {
  return isScalarOrVector(type) &&
         (isBoolLike(type) || getScalarBits(type) == 64);
}

static void lower(Lowering &lowering, InterfaceOp variable) {
  static constexpr StringLiteral kVertices[] = {
      "vertex_index::first", "vertex_index::second", "vertex_index::third"};
  constexpr unsigned kMaxLeaves = 128;
  lowering.require(Feature::VertexValues, variable.getLoc());
  auto array = dyn_cast<ArrayType>(variable.getType());
  if (!array || !array.getCount() ||
      countLeaves(array.getElementType(), kMaxLeaves) >= kMaxLeaves ||
      holds(array, isUnfitLeaf)) {
    lowering.refuse(variable.getLoc())
        << "Metal cannot pass '" << variable.getSourceName()
        << "' for each vertex";
    return;
  }
  auto input = lowering.createVariable<InterfaceOp>(
      variable, Space::Input, variable.getSourceName(),
      wrapLeaves(array.getElementType()));
  input.setIoAttr(withoutFlags(variable.getIoAttr()));
  GlobalOp copy = lowering.makePrivate(variable);
  ShaderBuilder b = lowering.getPrologue();
  for (auto [index, vertex] :
       llvm::enumerate(ArrayRef(kVertices).take_front(array.getCount()))) {
    Value value =
        readAt(b, b.address(input), array.getElementType(), getWord(b, vertex));
    b.store(b.part(b.address(copy), index), value);
  }
}

static bool isPerVertex(InterfaceOp variable) {
  auto has = [](IOAttr io) { return io && io.has(IOFlags::PerVertex); };
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  return has(variable.getIoAttr()) ||
         (block && block.size() && has(block.getMember(0).io));
}

namespace {
struct LowerVertexValues
    : LoweringPass<msl::impl::LowerVertexValuesPassBase<LowerVertexValues>> {
  void runOn(Lowering &lowering) override {
    auto inputs = llvm::filter_to_vector(
        lowering.getModule().getOps<InterfaceOp>(), isPerVertex);
    for (InterfaceOp input : inputs)
      lower(lowering, input);
    if (!inputs.empty() && !lowering.hasRefused())
      lowering.check(propagateTypes(lowering));
  }
};
} // namespace
