//===- Decorations.cpp - What a run on llvmpipe does not show -------------===//
//
// Runs override the tessellator, the depth test and the formats of images, and
// pass integers as bits.
//
//===----------------------------------------------------------------------===//

#include "GL/Decorations.h"

#include "ShaderDialect/Verify/Target.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::Error;
using llvm::StringRef;

static Error makeFault(const llvm::Twine &message) {
  return llvm::make_error<TranslationFault>(message);
}

static Error checkModes(const Text &text, const Shader &original) {
  const Interface &interface = original.interface;
  auto isStated = [&](spv::ExecutionMode mode) {
    return llvm::any_of(original.module.instructions,
                        [&](const Instruction &op) {
                          return op.opcode == spv::OpExecutionMode &&
                                 op[0] == interface.function && op[1] == mode;
                        });
  };
  // An evaluation stage may leave its modes to the control stage.
  bool hasSpacing = isStated(spv::ExecutionModeSpacingEqual) ||
                    isStated(spv::ExecutionModeSpacingFractionalEven) ||
                    isStated(spv::ExecutionModeSpacingFractionalOdd);
  bool hasOrder = isStated(spv::ExecutionModeVertexOrderCw) ||
                  isStated(spv::ExecutionModeVertexOrderCcw);
  bool isEvaluation = text.isEvaluation();
  const std::tuple<bool, spv::ExecutionMode, StringRef> modes[] = {
      {text.isFragment() && !isStated(spv::ExecutionModePostDepthCoverage),
       spv::ExecutionModeEarlyFragmentTests, "early_fragment_tests"},
      {isEvaluation && hasSpacing, spv::ExecutionModeSpacingFractionalEven,
       "fractional_even_spacing"},
      {isEvaluation && hasSpacing, spv::ExecutionModeSpacingFractionalOdd,
       "fractional_odd_spacing"},
      {isEvaluation && hasOrder, spv::ExecutionModeVertexOrderCw, "cw"},
      {isEvaluation && isStated(spv::ExecutionModePointMode),
       spv::ExecutionModePointMode, "point_mode"},
      {isEvaluation && isStated(spv::ExecutionModeTriangles),
       spv::ExecutionModeTriangles, "triangles"},
      {isEvaluation && isStated(spv::ExecutionModeQuads),
       spv::ExecutionModeQuads, "quads"},
      {isEvaluation && isStated(spv::ExecutionModeIsolines),
       spv::ExecutionModeIsolines, "isolines"},
      {text.isGeometry(), spv::ExecutionModeOutputLineStrip, "line_strip"},
      {text.isGeometry(), spv::ExecutionModeOutputTriangleStrip,
       "triangle_strip"}};
  for (auto [applies, mode, word] : modes)
    if (applies && isStated(mode) != text.getMode(word).has_value())
      return makeFault(llvm::Twine("only the ") +
                       (isStated(mode) ? "original" : "GLSL") + " has " + word);
  if (text.isControl() &&
      text.getMode("vertices") != interface.shape.outputVertices)
    return makeFault("the GLSL has another number of control points");
  return Error::success();
}

static Error checkKinds(llvm::ArrayRef<Port> ports,
                        llvm::ArrayRef<Slot> slots) {
  for (const Port &port : ports)
    for (const Slot &slot : slots)
      if (!slot.key.isBuiltIn() && slot.key == port.key &&
          slot.scalar.kind != port.kind)
        return makeFault("'" + port.hostName +
                         "' has another kind of scalar than the original's");
  return Error::success();
}

static Error checkFormat(const Variable &variable, const Module &module,
                         Id image) {
  // In the order of SPIR-V's, after the unknown one.
  static const StringRef formats =
      "rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f "
      "rgba16 rgb10_a2 rg16 rg8 r16 r8 rgba16_snorm rg16_snorm rg8_snorm "
      "r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i "
      "r8i rgba32ui rgba16ui rgba8ui r32ui rgb10_a2ui rg32ui rg16ui rg8ui "
      "r16ui r8ui";
  Id type = module.getPointee(image);
  while (module.get(type).opcode == spv::OpTypeArray ||
         module.get(type).opcode == spv::OpTypeRuntimeArray)
    type = module.get(type)[0];
  unsigned number = 0;
  for (StringRef format : llvm::split(formats, ' '))
    if (++number == module.get(type)[6] && !variable.getLayout(format))
      return makeFault("'" + variable.name + "' lacks the format " + format);
  return Error::success();
}

Error gl::checkDecorations(const Text &text, const Bindings &bindings,
                           const Shader &original) {
  if (Error error = checkModes(text, original))
    return error;
  for (const Binding &binding : bindings.resources)
    if (binding.kind == Binding::Image)
      if (Error error =
              checkFormat(*text.findResource(binding.name, /*isBlock=*/false),
                          original.module, binding.variable))
        return error;
  if (text.isES100())
    return Error::success();
  if (Error error = checkKinds(findPorts(text, Direction::In, bindings.inputs),
                               original.interface.inputs))
    return error;
  return checkKinds(findPorts(text, Direction::Out, bindings.outputs),
                    original.interface.outputs);
}
