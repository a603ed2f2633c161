//===- Names.cpp - The names that SkSL keeps for itself -------------------===//

#include "Names.h"
#include "ShaderDialect/Dialect/Syntax/Helpers.h"
#include "ShaderDialect/Support/GLSLWords.h"
#include "ShaderDialect/Support/WordSet.h"

using namespace mlir;
using namespace mlir::shader;

static constexpr WordSet kKeywords =
    "asm atomic attribute break buffer case cast class const continue default "
    "discard do double else enum extern external false fixed flat for goto "
    "highp if in inline inout input interface invariant layout long lowp main "
    "mediump namespace noinline noperspective out output packed pixel_local "
    "precision public readonly return sizeof static struct superp switch "
    "template this true typedef uniform union unsigned using varying volatile "
    "while workgroup writeonly "
    // Types, besides those of isNumericType and isGLSLImageType.
    "atomicUint atomic_uint blender colorFilter readonlyTexture2D "
    "readWriteTexture2D sampler sampler3DRect samplerExternalOES "
    "samplerShadow shader textureExternalOES void writeonlyTexture2D "
    // Functions, whether or not a version can call them.
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross "
    "dFdx dFdy degrees determinant distance dot equal exp exp2 faceforward "
    "floatBitsToInt floatBitsToUint floor fract fromLinearSrgb fwidth "
    "greaterThan greaterThanEqual intBitsToFloat inverse inversesqrt isinf "
    "isnan length lessThan lessThanEqual log log2 matrixCompMult max min mix "
    "mod modf normalize not notEqual outerProduct packUnorm2x16 pow premul "
    "radians reflect refract round roundEven saturate sign sin sinh smoothstep "
    "sqrt step tan tanh toLinearSrgb transpose trunc uintBitsToFloat "
    "unpackUnorm2x16 unpremul";

/// Each takes the suffix of a vector or matrix, the first seven optionally.
static constexpr StringLiteral kNumericTypes[] = {
    "bool", "float", "half", "int",  "short", "uint", "ushort", "vec",
    "bvec", "dvec",  "fvec", "hvec", "ivec",  "uvec", "mat",    "dmat"};

static bool isNumericType(StringRef name) {
  StringRef stem = name.take_until(llvm::isDigit);
  StringRef size = name.drop_front(stem.size());
  const StringLiteral *type = llvm::find(kNumericTypes, stem);
  if (type == std::end(kNumericTypes))
    return false;
  if (size.empty())
    return type - kNumericTypes < 7;
  auto isSide = [](char c) { return c >= '2' && c <= '4'; };
  return isSide(size.front()) && isSide(size.back()) &&
         (size.size() == 1 || (size.size() == 3 && size[1] == 'x'));
}

bool sksl::isReservedName(StringRef name) {
  if (name.consume_front(syntax::Helper::kPrefix))
    return syntax::findHelper(name);
  return kKeywords.contains(name) || name.starts_with("gl_") ||
         name.starts_with("sk_") || isNumericType(name) ||
         isGLSLImageType(name);
}

StringRef sksl::getFunctionName(Intrinsic intrinsic) {
  using enum Intrinsic;
  static constexpr std::pair<Intrinsic, StringLiteral> kRespelled[] = {
      {RoundEven, "roundEven"}, {InverseSqrt, "inversesqrt"},
      {Atan2, "atan"},          {FaceForward, "faceforward"},
      {IsNan, "isnan"},         {IsInf, "isinf"},
      {Dpdx, "dFdx"},           {DpdxFine, "dFdx"},
      {DpdxCoarse, "dFdx"},     {Dpdy, "dFdy"},
      {DpdyFine, "dFdy"},       {DpdyCoarse, "dFdy"},
      {FwidthFine, "fwidth"},   {FwidthCoarse, "fwidth"}};
  for (const auto &[kind, name] : kRespelled)
    if (kind == intrinsic)
      return name;
  StringRef name = getIntrinsicInfo(intrinsic).name;
  return intrinsic != Modf && isReservedName(name) ? name : StringRef();
}
