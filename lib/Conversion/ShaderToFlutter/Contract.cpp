//===- Contract.cpp - What Flutter's back ends have in common -------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

static std::string quote(VariableOpInterface variable) {
  StringRef name = variable.getSourceName();
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  if (name.empty() && block)
    name = block.getSourceName();
  return ("'" + (name.empty() ? variable.getSymNameAttr().getValue() : name) +
          "'")
      .str();
}

std::optional<Builtin> flutter::getBuiltin(InterfaceOp variable) {
  IOAttr io = variable.getIoAttr();
  auto block = dyn_cast<StructType>(variable.getType());
  if (block && block.size() && block.getMember(0).io)
    io = block.getMember(0).io;
  return io ? io.getBuiltin() : std::nullopt;
}

std::string VariableChecker::findOutputProblem(InterfaceOp output) {
  if (std::optional<Builtin> builtin = getBuiltin(output))
    return ("is the builtin " + stringifyBuiltin(*builtin) + ", and " + host +
            " returns only a colour; remove it")
        .str();
  if (color)
    return "is a second output beside " + quote(color) + ", and " + host +
           " returns one colour; give each its own shader";
  color = output;
  Type type = output.getType();
  while (getPartCount(type) == 1)
    type = getPartType(type, 0);
  return isFloatLike(type) ? ""
                           : "is not one colour of floats, which is what " +
                                 host + " returns; make it a vec4";
}

/// What `image` is, if it is not a plain 2D texture.
static StringRef describeOddImage(ImageType image) {
  static constexpr StringLiteral kDimensions[] = {
      "a 1D image",        "",
      "a 3D image",        "a cube image",
      "a rectangle image", "a texel buffer",
      "a subpass input"};
  if (image.getDim() != Dim::D2)
    return kDimensions[unsigned(image.getDim())];
  if (image.has(ImageFlags::Storage))
    return "a storage image";
  if (image.has(ImageFlags::Multisampled))
    return "a multisampled image";
  if (image.isArrayed())
    return "a layered image";
  return isFloatLike(image.getElementType()) ? "" : "an image of integers";
}

std::string VariableChecker::findResourceProblem(Type type) {
  for (; isa<ArrayType>(type); type = getPartType(type, 0))
    if (!getPartCount(type))
      return "has no fixed length, and " + host + "'s uniforms do; give it one";
  if (isa<AccelerationStructureType>(type))
    return "is an acceleration structure, and " + host +
           " traces no rays; remove it";
  if (auto pair = dyn_cast<SampledImageType>(type))
    type = pair.getImage();
  auto image = dyn_cast<ImageType>(type);
  if (!image || describeOddImage(image).empty())
    return "";
  return ("is " + describeOddImage(image) + ", and " + host +
          " reads only 2D colour images; use a sampler2D")
      .str();
}

std::string VariableChecker::findProblem(VariableOpInterface variable) {
  switch (variable.getSpace()) {
  case Space::Private:
    return "";
  case Space::Input:
    return findInputProblem(cast<InterfaceOp>(*variable));
  case Space::Output:
    return findOutputProblem(cast<InterfaceOp>(*variable));
  case Space::Handle:
  case Space::Uniform:
  case Space::PushConstant:
    return findResourceProblem(variable.getType());
  case Space::Storage:
    return "is a storage buffer, and " + host +
           " has none; use a uniform or an image";
  default:
    return ("is in " + stringifySpace(variable.getSpace()) + " memory, and " +
            host + " has none; use a global variable")
        .str();
  }
}

LogicalResult VariableChecker::check(VariableOpInterface variable,
                                     Operation *user) {
  std::string problem = findProblem(variable);
  if (problem.empty())
    return success();
  return emitError(user->getLoc()) << quote(variable) << ' ' << problem;
}

Value flutter::readColor(ShaderBuilder &b, Value output) {
  while (getPartCount(getPointee(output)) == 1)
    output = b.part(output, 0);
  Type real = b.getF32Type();
  SmallVector<Value, 4> parts = {
      b.convert(b.load(output), withScalar(getPointee(output), real))};
  for (unsigned i = getWidth(getPointee(output)); i < 4; ++i)
    parts.push_back(b.real(real, i == 3));
  return parts.size() == 1 ? parts[0]
                           : b.construct(VectorType::get(4, real), parts);
}

constexpr unsigned kWordBytes = 4;

static void markValues(Type type, LayoutRule rule,
                       MutableArrayRef<bool> words) {
  if (isScalarOrVector(type))
    return llvm::fill(words.take_front(getWidth(type)), true);
  if (auto record = dyn_cast<StructType>(type)) {
    for (auto [member, offset] :
         llvm::zip(record.getMembers(), getMemberOffsets(record, rule)))
      markValues(member.type, rule, words.drop_front(offset / kWordBytes));
    return;
  }
  Type part = getPartType(type, 0);
  auto matrix = dyn_cast<MatrixType>(type);
  uint64_t stride = matrix ? getMatrixStride(matrix, rule, /*rowMajor=*/false)
                           : getArrayStride(part, rule);
  for (unsigned index : llvm::seq(getPartCount(type)))
    markValues(part, rule, words.drop_front(index * stride / kWordBytes));
}

SmallVector<bool> flutter::markWords(Type type, LayoutRule rule) {
  SmallVector<bool> words(getLayout(type, rule).size / kWordBytes);
  markValues(type, rule, words);
  return words;
}
