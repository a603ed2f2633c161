//===- GLSLWords.cpp - Names that mean something in GLSL ------------------===//

#include "ShaderDialect/Support/GLSLWords.h"
#include "ShaderDialect/Support/WordSet.h"

using namespace mlir;
using namespace mlir::shader;
using llvm::StringRef;

constexpr WordSet kGLSL =
    "EmitVertex EndPrimitive abs acos acosh active all any asin asinh asm atan "
    "atanh atomicAdd atomicCompSwap atomicCounter atomicExchange atomicMax "
    "atomicMin atomicOr atomicXor atomic_uint attribute bitCount bool break "
    "buffer case cast ceil centroid class coherent common const continue cos "
    "cosh cross dFdx dFdy default degrees discard distance do dot double else "
    "enum equal exp exp2 extern external faceforward false filter findLSB "
    "findMSB fixed flat float floor fma for fract frexp fwidth goto "
    "greaterThan greaterThanEqual half highp if image1D image2D image2DArray "
    "image3D imageBuffer imageCube imageLoad imageSamples imageSize imageStore "
    "in inline inout input int interface invariant inverse inversesqrt isinf "
    "isnan layout ldexp length lessThan lessThanEqual log log2 long lowp mat2 "
    "mat3 mat4 max mediump min mix mod modf namespace noinline noise noise1 "
    "noise2 noise3 noise4 noperspective normalize not notEqual out "
    "outerProduct output packed partition patch pow precise precision public "
    "radians readonly reflect refract resource restrict return round roundEven "
    "sample sampler1D sampler2D sampler2DArray sampler2DMS sampler2DShadow "
    "sampler3D samplerBuffer samplerCube samplerCubeArray samplerCubeShadow "
    "shared short sign sin sinh sizeof smooth smoothstep sqrt static step "
    "struct subroutine superp switch tan tanh template texelFetch texture "
    "textureGather textureGrad textureLod textureOffset textureProj "
    "textureSamples textureSize this transpose true trunc typedef uint uniform "
    "union unsigned using varying vec2 vec3 vec4 void volatile while writeonly";

bool shader::isGLSLWord(StringRef name) { return kGLSL.contains(name); }

bool shader::isGLSLImageType(StringRef name) {
  static constexpr WordSet kShapes =
      "1D 1DArray 2D 2DArray 2DMS 2DMSArray 2DRect 3D Buffer Cube CubeArray";
  if (name.starts_with("sampler"))
    name.consume_back("Shadow");
  if (name.starts_with("u") ||
      (name.starts_with("i") && !name.starts_with("image")))
    name = name.drop_front();
  if (name.consume_front("subpassInput"))
    return name.empty() || name == "MS";
  return (name.consume_front("image") || name.consume_front("sampler") ||
          name.consume_front("texture")) &&
         kShapes.contains(name);
}
