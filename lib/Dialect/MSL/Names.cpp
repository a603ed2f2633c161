//===- Names.cpp - Names that Metal has taken -----------------------------===//

#include "ShaderDialect/Dialect/MSL/Names.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Support/WordSet.h"
#include "ShaderDialect/Target/Source/Namer.h"

using namespace mlir;
using namespace mlir::shader;

/// Keywords of C++ and Metal, and macros of its headers.
constexpr WordSet kKeywords =
    "alignas alignof and and_eq asm assert auto bitand bitor break case catch "
    "char16_t char32_t char8_t class co_await co_return co_yield coherent "
    "compl concept const const_cast constant consteval constexpr constinit "
    "continue decltype default defined delete device do dynamic_cast else enum "
    "explicit export extern false for fragment friend goto if inline "
    "is_function_constant_defined kernel mutable namespace new noexcept not "
    "not_eq nullptr object_data offsetof operator or or_eq private protected "
    "public ray_data register reinterpret_cast requires restrict return signed "
    "sizeof static static_assert static_cast struct switch template this "
    "thread thread_local threadgroup threadgroup_imageblock throw true try "
    "typedef typeid typename typeof union unsigned using vertex virtual void "
    "volatile wchar_t while xor xor_eq array int8_t int16_t int32_t int64_t "
    "uint8_t uint16_t uint32_t uint64_t size_t ptrdiff_t intptr_t uintptr_t "
    "sampler access raytracing interpolant interpolation CHAR_BIT "
    "FP_ILOGB0 FP_ILOGBNAN HUGE_VAL HUGE_VALF HUGE_VALH INFINITY MAXFLOAT "
    "MAXHALF NAN NULL _Accum _Alignas _Alignof _Atomic _BitInt _Bool _Complex "
    "_Countof _Decimal128 _Decimal32 _Decimal64 _Defer _ExtInt _Float16 _Fract "
    "_GNU_SOURCE _Generic _Imaginary _LP64 _Nonnull _Noreturn "
    "_Null_unspecified _Nullable _Nullable_result _Pragma _Sat _Static_assert "
    "_Thread_local";

/// Macros come in families, such as FLT_MAX and M_PI_F.
constexpr StringLiteral kMacroPrefixes[] = {
    "BFLT_",  "CHAR_", "DBL_",   "FLT_",   "HALF_", "INT_",
    "LONG_",  "M_",    "METAL_", "SCHAR_", "SHRT_", "SPIRV_CROSS_",
    "UCHAR_", "UINT_", "ULONG_", "USHRT_", "_AIR_", "_METAL_"};

/// Functions, types and namespaces that `using namespace metal` brings in.
constexpr WordSet kLibrary =
    "abs absdiff acos acosh addsat address all any array_ref as_type asin "
    "asinh atan atan2 atanh atomic bias border_color ceil clamp clz "
    "compare_func component conditional conditional_t coord copysign cos cosh "
    "cospi cross ctz declval determinant dfdx dfdy discard_fragment distance "
    "distance_squared divide dot enable_if enable_if_t exp exp10 exp2 "
    "extract_bits fabs faceforward fast fdim filter floor fma fmax fmax3 "
    "fmedian3 fmin fmin3 fmod fract frexp fwidth get_num_samples "
    "get_sample_position gradient2d gradient3d gradientcube hadd ilogb "
    "imageblock insert_bits is_floating_point is_integral is_null_texture "
    "is_same is_same_v is_signed isfinite isinf isnan isnormal isordered "
    "isunordered ldexp length length_squared level lod_clamp log log10 log2 "
    "mad24 madhi madsat mag_filter main matrix max max3 max_anisotropy median3 "
    "mem_flags mesh mesh_grid_properties metal min min3 min_filter "
    "min_lod_clamp mip_filter mix modf mul24 mulhi nextafter normalize "
    "numeric_limits os_log os_log_default packed_vec patch_control_point "
    "popcount pow powr precise r_address reflect refract reverse_bits rhadd "
    "rint rotate round rsqrt s_address saturate select sign signbit simd sin "
    "sincos sinh sinpi smoothstep sparse_color sqrt step subsat t_address tan "
    "tanh tanpi threadgroup_barrier topology transpose trunc uniform vec";

constexpr StringLiteral kLibraryPrefixes[] = {
    "atomic_",      "memory_coherence", "memory_order",
    "pack_float_",  "pack_half_",       "quad_",
    "simd_",        "simdgroup_",       "thread_scope",
    "unpack_snorm", "unpack_unorm"};

/// SPIRV-Cross puts a zero after these.
constexpr WordSet kNumbered =
    "assert bias compute constant device fragment gradient2d gradient3d "
    "gradientcube is_function_constant_defined kernel level min_lod_clamp "
    "quad_broadcast thread threadgroup vertex FP_ILOGB0 FP_ILOGBNAN HUGE_VAL "
    "HUGE_VALF HUGE_VALH INFINITY MAXFLOAT MAXHALF NAN";

/// It puts an underscore before the keywords and functions of GLSL.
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

/// Matches `float`, `packed_half3`, `float4x4`, `int16` and their like.
static bool isNumericTypeName(StringRef name) {
  name.consume_front("packed_");
  if (name.size() > StringRef("bfloat4x4").size())
    return false;
  StringRef scalar = name.take_while(llvm::isLower);
  StringRef shape = name.drop_front(scalar.size());
  return shape.size() <= 3 &&
         shape.find_first_not_of("123468x") == shape.npos &&
         llvm::is_contained({"float", "int", "uint", "half", "bool", "char",
                             "uchar", "short", "ushort", "long", "ulong",
                             "double", "bfloat"},
                            scalar);
}

static bool hasPrefix(StringRef name, ArrayRef<StringLiteral> prefixes) {
  return llvm::any_of(prefixes, [&](StringRef prefix) {
    return name.front() == prefix.front() && name.starts_with(prefix);
  });
}

bool msl::isKeyword(StringRef name) {
  return kKeywords.contains(name) ||
         (llvm::isLower(name.front()) ? isNumericTypeName(name)
                                      : hasPrefix(name, kMacroPrefixes));
}

bool msl::isTextureType(StringRef name) {
  if (!name.consume_front("texture") && !name.consume_front("depth"))
    return false;
  name.consume_back("_array");
  return llvm::is_contained({"1d", "2d", "2d_ms", "3d", "cube", "_buffer"},
                            name);
}

bool msl::isReserved(StringRef name) {

  return isKeyword(name) ||
         (llvm::isLower(name.front()) &&
          (kLibrary.contains(name) || hasPrefix(name, kLibraryPrefixes)));
}

std::string msl::getEntryName(StringRef name) {
  if (llvm::is_contained({"main", "kernel", "vertex", "fragment", "compute"},
                         name))
    return (name + "0").str();
  return (isTextureType(name) ? "_" : "") + Namer(isReserved).claim(name).str();
}

std::string msl::getHostName(StringRef name) {

  // This also keeps the module's names apart from those of auxiliary buffers.
  if (name.starts_with("gl_") || name.starts_with("spv"))
    return ("_RESERVED_IDENTIFIER_FIXUP_" + name).str();
  if (kNumbered.contains(name))
    return (name + "0").str();
  return kGLSL.contains(name) ? ("_" + name).str() : name.str();
}

void msl::printNumericType(raw_ostream &os, Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    printNumericType(os, matrix.getElementType());
    os << matrix.getColumns() << 'x' << matrix.getRows();
    return;
  }
  static constexpr StringLiteral kIntegers[] = {"char", "short", "int", "long"};
  Type scalar = getScalarType(type);
  unsigned bits = getScalarBits(scalar);
  if (!isa<IntegerType>(scalar))
    os << (bits == 16 ? "half" : "float");
  else if (bits == 1)
    os << "bool";
  else
    os << (scalar.isUnsignedInteger() ? "u" : "")
       << kIntegers[llvm::Log2_32(bits / 8)];
  if (scalar != type)
    os << char('0' + getWidth(type));
}
