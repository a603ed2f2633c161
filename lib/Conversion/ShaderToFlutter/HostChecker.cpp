//===- HostChecker.cpp - What no host of an effect can run ----------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/HostChecker.h"
#include "llvm/ADT/TypeSwitch.h"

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

std::string HostChecker::findOutputProblem(InterfaceOp output) {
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

std::string HostChecker::findResourceProblem(Type type) {
  for (; isa<ArrayType>(type); type = getPartType(type, 0))
    if (!getPartCount(type))
      return "has no fixed length, and " + host + "'s uniforms do; give it one";
  if (isa<AccelerationStructureType>(type))
    return "is an acceleration structure, and " + host +
           " traces no rays; remove it";
  ImageType image = getImageType(type);
  if (!image || describeOddImage(image).empty())
    return "";
  return ("is " + describeOddImage(image) + ", and " + host +
          " reads only 2D colour images; use a sampler2D")
      .str();
}

std::string HostChecker::findProblem(VariableOpInterface variable) {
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

void HostChecker::checkVariable(VariableOpInterface variable, Operation *user) {
  if (!checkedVariables.insert(variable).second)
    return;
  if (std::string problem = findProblem(variable); !problem.empty())
    check(emitError(user->getLoc()) << quote(variable) << ' ' << problem);
  else if (!isReadOnly(variable.getSpace()))
    checkType(user, variable.getType());
}

void HostChecker::checkType(Operation *op, Type type) {
  if (checkedTypes.insert(type).second)
    checkNewType(op, type);
}

void HostChecker::visit(Operation *op) {
  // These stand at the top of their function, and have no line of their own.
  for (Value operand : op->getOperands()) {
    if (auto address = operand.getDefiningOp<AddressOfOp>())
      checkVariable(program.getVariable(address), op);
    else if (isa_and_nonnull<ConstantOp, UndefOp>(operand.getDefiningOp()))
      checkType(op, operand.getType());
  }
  if (!checkOp(op))
    return;
  TypeSwitch<Operation *>(op)
      .Case<SampleOp, GatherOp>([&](auto read) {
        if (read.getReference())
          refuse(op, host + " has no depth comparison; sample a sampler2D and "
                            "compare the result");
      })
      .Case<CompareOp, DistanceOp>(
          [&](auto) { checkType(op, op->getOperand(0).getType()); });
  if (isa<SampleOp, GatherOp, ImageLoadOp>(op) && op->getNumResults() > 1)
    refuse(op, host + " has no sparse images; sample without a residency code");

  if (auto variable = dyn_cast<VarOp>(op))
    return checkType(op, getPointee(variable));
  if (isa<AddressOfOp, ConstantOp, UndefOp, MemberOp, ElementOp, CombineOp,
          ImageOfOp>(op))
    return;
  for (Type type : op->getResultTypes())
    if (!isa<LoadOp>(op) || !isHandle(type))
      checkType(op, type);
}

LogicalResult HostChecker::run() {
  forEachOp(program.getModule(), [&](Operation *op) { visit(op); });
  return failure(hasRefused());
}
