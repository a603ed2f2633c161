//===- CompositeRules.cpp - Building and taking apart composites ----------===//

#include "Rules.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

using Result = FailureOr<Value>;

static Type getPart(const Instruction &in, Type composite, uint32_t index) {
  if (Type part = getPartType(composite, index))
    return part;
  return null(in.error() << composite << " has no part " << index);
}

static Result lowerConstruct(ShaderBuilder &b, const Instruction &in) {
  SmallVector<Value, 4> parts(in.operands);
  for (auto [index, part] : llvm::enumerate(parts))
    if (Type type = getPartType(in.type, index))
      part = coerce(b, part, type);
  // A vector of one value reads better, and costs less, as a splat.
  if (isa<VectorType>(in.type) && parts.size() == getWidth(in.type) &&
      llvm::all_equal(parts))
    parts.resize(1);
  return b.construct(in.type, parts);
}

static Result lowerReplicate(ShaderBuilder &b, const Instruction &in) {
  unsigned count =
      isa<CooperativeMatrixType>(in.type) ? 1 : getPartCount(in.type);
  if (!count)
    return in.error() << "cannot count the parts of " << in.type;
  if (failed(in.converter.grow(count)))
    return failure();
  Instruction repeated = in;
  repeated.operands.assign(count, in[0]);
  return lowerConstruct(b, repeated);
}

static Result lowerExtract(ShaderBuilder &b, const Instruction &in) {
  Value value = in[0];
  for (uint32_t index : in.literals) {
    if (!getPart(in, value.getType(), index))
      return failure();
    value = b.extract(value, index);
  }
  return value;
}

static Result lowerInsert(ShaderBuilder &b, const Instruction &in) {
  SmallVector<Value> path;
  Type part = in[1].getType();
  for (auto [level, index] : llvm::enumerate(in.literals)) {
    path.push_back(level ? b.extract(path.back(), in.literals[level - 1])
                         : in[1]);
    if (!(part = getPart(in, part, index)))
      return failure();
  }
  Value value = coerce(b, in[0], part);
  for (auto [composite, index] :
       llvm::reverse(llvm::zip_equal(path, in.literals)))
    value = InsertOp::create(b, composite.getType(), value, composite, index);
  return value;
}

/// Each run of components from one of the two vectors is a swizzle.
static Result lowerShuffle(ShaderBuilder &b, const Instruction &in) {
  if (in.literals.size() != getWidth(in.type))
    return in.error() << "expected " << getWidth(in.type) << " components";
  uint32_t split = getWidth(in[0].getType());
  SmallVector<Value, 4> parts;
  SmallVector<int32_t, 4> run;
  Value source = in[0];
  for (uint32_t component : in.literals) {
    // This number asks for any value.
    bool isUndefined = component == ~0u;
    if (!isUndefined && component >= split + getWidth(in[1].getType()))
      return in.error() << "the vectors have no component " << component;
    Value vector = isUndefined ? source : in[component >= split];
    if (vector != source && !run.empty())
      parts.push_back(b.swizzle(source, std::exchange(run, {})));
    source = vector;
    run.push_back(isUndefined ? 0
                              : component - (component >= split ? split : 0));
  }
  parts.push_back(b.swizzle(source, run));
  return parts.size() == 1 ? parts[0] : b.construct(in.type, parts);
}

static Result lowerExtractDynamic(ShaderBuilder &b, const Instruction &in) {
  return Value(ExtractDynamicOp::create(b, in.type, in[0], in[1]));
}

static Result lowerInsertDynamic(ShaderBuilder &b, const Instruction &in) {
  return Value(InsertDynamicOp::create(b, in.type, in[1], in[0], in[2]));
}

static Result lowerCopyLogical(ShaderBuilder &b, const Instruction &in) {
  if (in[0].getType() == in.type)
    return in[0];
  return Value(RelayoutOp::create(b, in.type, in[0]));
}

ArrayRef<Rule> from_spirv::getCompositeRules() {
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpCompositeConstruct, lowerConstruct, "."},
      {OpCompositeConstructReplicateEXT, lowerReplicate, "."},
      {OpCompositeExtract, lowerExtract, "."},
      {OpCompositeInsert, lowerInsert, "."},
      {OpVectorShuffle, lowerShuffle, "v"},
      {OpVectorExtractDynamic, lowerExtractDynamic, ".vx"},
      {OpVectorInsertDynamic, lowerInsertDynamic, "vv.x"},
      {OpCopyLogical, lowerCopyLogical, "."},
  };
  return kRules;
}
