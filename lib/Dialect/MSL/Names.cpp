//===- Names.cpp - Names that Metal has taken -----------------------------===//

#include "ShaderDialect/Dialect/MSL/Names.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Support/GLSLWords.h"
#include "ShaderDialect/Support/Namer.h"
#include "ShaderDialect/Support/WordSet.h"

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
    "sampler interpolant vertex_value simdgroup_matrix patch_control_point "
    "memory_coherence_device FP_ILOGB0 FP_ILOGBNAN HUGE_VAL HUGE_VALBF "
    "HUGE_VALF HUGE_VALH INFINITY MAXBFLOAT MAXFLOAT MAXHALF NAN NULL _Accum "
    "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Countof _Decimal128 "
    "_Decimal32 _Decimal64 _Defer _ExtInt _Float16 _Fract _GNU_SOURCE _Generic "
    "_Imaginary _LP64 _Nonnull _Noreturn _Null_unspecified _Nullable "
    "_Nullable_result _Pragma _Sat _Static_assert _Thread_local";

/// Macros come in families, such as FLT_MAX and M_PI_F.
constexpr StringLiteral kMacroPrefixes[] = {
    "BFLT_",  "CHAR_", "DBL_",   "FLT_",   "HALF_", "INT_",
    "LONG_",  "M_",    "METAL_", "SCHAR_", "SHRT_", "SPIRV_CROSS_",
    "UCHAR_", "UINT_", "ULONG_", "USHRT_", "_AIR_", "_METAL_"};

/// What a function of ours may mention, so that no variable may hide it.
constexpr WordSet kLibrary =
    "abs absdiff acos acosh addsat all any as_type asin asinh atan atan2 atanh "
    "atomic_bool atomic_compare_exchange_weak_explicit "
    "atomic_exchange_explicit atomic_fetch_add_explicit "
    "atomic_fetch_and_explicit atomic_fetch_max_explicit "
    "atomic_fetch_min_explicit atomic_fetch_or_explicit "
    "atomic_fetch_sub_explicit atomic_fetch_xor_explicit atomic_float "
    "atomic_int atomic_load_explicit atomic_max_explicit atomic_min_explicit "
    "atomic_store_explicit atomic_thread_fence atomic_uint atomic_ulong bias "
    "ceil clamp clz copysign cos cosh cospi cross ctz determinant dfdx dfdy "
    "discard_fragment distance distance_squared divide dot exp exp10 exp2 "
    "extract_bits fabs faceforward fdim floor fma fmax fmax3 fmedian3 fmin "
    "fmin3 fmod fract frexp fwidth get_num_samples get_sample_position "
    "gradient2d gradient3d gradientcube hadd ilogb insert_bits isfinite isinf "
    "isnan isnormal isordered isunordered ldexp length length_squared level "
    "log log10 log2 mad24 madhi madsat main make_filled_simdgroup_matrix max "
    "max3 median3 memory_order_relaxed memory_order_seq_cst mesh "
    "mesh_grid_properties min min3 min_lod_clamp mix modf mul24 mulhi "
    "nextafter normalize os_log_default pack_float_to_snorm10a2 "
    "pack_float_to_snorm2x16 pack_float_to_snorm4x8 "
    "pack_float_to_srgb_unorm4x8 pack_float_to_unorm10a2 "
    "pack_float_to_unorm2x16 pack_float_to_unorm4x8 pack_float_to_unorm565 "
    "pack_half_to_snorm10a2 pack_half_to_snorm2x16 pack_half_to_snorm4x8 "
    "pack_half_to_srgb_unorm4x8 pack_half_to_unorm10a2 pack_half_to_unorm2x16 "
    "pack_half_to_unorm4x8 pack_half_to_unorm565 popcount pow powr "
    "quad_active_threads_mask quad_all quad_and quad_any quad_ballot "
    "quad_broadcast quad_broadcast_first quad_is_first quad_is_helper_thread "
    "quad_max quad_min quad_or quad_prefix_exclusive_product "
    "quad_prefix_exclusive_sum quad_prefix_inclusive_product "
    "quad_prefix_inclusive_sum quad_product quad_shuffle "
    "quad_shuffle_and_fill_down quad_shuffle_and_fill_up quad_shuffle_down "
    "quad_shuffle_rotate_down quad_shuffle_rotate_up quad_shuffle_up "
    "quad_shuffle_xor quad_sum quad_vote quad_xor reflect refract reverse_bits "
    "rhadd rint rotate round rsqrt saturate select sign signbit "
    "simd_active_threads_mask simd_all simd_and simd_any simd_ballot "
    "simd_broadcast simd_broadcast_first simd_is_first simd_is_helper_thread "
    "simd_max simd_min simd_or simd_prefix_exclusive_product "
    "simd_prefix_exclusive_sum simd_prefix_inclusive_product "
    "simd_prefix_inclusive_sum simd_product simd_shuffle "
    "simd_shuffle_and_fill_down simd_shuffle_and_fill_up simd_shuffle_down "
    "simd_shuffle_rotate_down simd_shuffle_rotate_up simd_shuffle_up "
    "simd_shuffle_xor simd_sum simd_vote simd_xor simdgroup_barrier "
    "simdgroup_load simdgroup_multiply simdgroup_multiply_accumulate "
    "simdgroup_store sin sincos sinh sinpi smoothstep sparse_color sqrt step "
    "subsat tan tanh tanpi thread_scope_device thread_scope_simdgroup "
    "thread_scope_thread thread_scope_threadgroup threadgroup_barrier "
    "transpose trunc unpack_snorm10a2_to_float unpack_snorm10a2_to_half "
    "unpack_snorm2x16_to_float unpack_snorm2x16_to_half "
    "unpack_snorm4x8_to_float unpack_snorm4x8_to_half "
    "unpack_unorm10a2_to_float unpack_unorm10a2_to_half "
    "unpack_unorm2x16_to_float unpack_unorm2x16_to_half "
    "unpack_unorm4x8_srgb_to_float unpack_unorm4x8_srgb_to_half "
    "unpack_unorm4x8_to_float unpack_unorm4x8_to_half unpack_unorm565_to_float "
    "unpack_unorm565_to_half";

/// The rest of the library, which we never write, or only before `::`, where
/// variables are not looked up.
constexpr WordSet kProgramScope =
    "access add_const add_pointer address array_ref atomic bezier "
    "bezier_derivative bezier_second_derivative bool_constant border_color "
    "bspline bspline_derivative bspline_second_derivative catmull_rom "
    "catmull_rom_derivative catmull_rom_second_derivative command_buffer "
    "common_type compare_func complex component compute_command "
    "compute_pipeline_state conditional conditional_t cooperative_tensor coord "
    "cull_mode decay declval denorm_absent denorm_indeterminate denorm_present "
    "depth_clip_mode depth_stencil_state dextents divides dynamic_extent "
    "enable_if enable_if_t extents false_type fast filter float_denorm_style "
    "float_round_style function_handle has_tensor_offset has_tensor_offset_v "
    "hermite hermite_derivative hermite_second_derivative imageblock "
    "imageblock_data_rate imageblock_layout imageblock_layout_explicit "
    "imageblock_layout_implicit imageblock_layout_t imageblock_slice imaginary "
    "initializer_list int4b_format integral_constant interpolation is_abstract "
    "is_arithmetic is_array is_class is_color_texture_atomic_channel "
    "is_color_texture_channel is_color_texture_imageblock_slice_storage_valid "
    "is_const is_constructible is_convertible is_cooperative_tensor "
    "is_cooperative_tensor_v is_default_constructible is_depth_texture_channel "
    "is_enum is_explicit_layout_imageblock_slice_storage "
    "is_explicit_layout_imageblock_slice_storage_v "
    "is_explicit_layout_imageblock_struct "
    "is_explicit_layout_imageblock_struct_v is_floating_point is_function "
    "is_implicit_layout_imageblock_slice_storage "
    "is_implicit_layout_imageblock_slice_storage_v "
    "is_implicit_layout_imageblock_struct "
    "is_implicit_layout_imageblock_struct_v is_integral is_lvalue_reference "
    "is_metal_buffer is_metal_buffer_pointee is_nothrow_constructible "
    "is_null_function_handle is_null_tensor is_null_texture "
    "is_null_visible_function_table is_numeric_format is_numeric_format_v "
    "is_pixel_data is_pixel_data_v is_pointer is_same is_same_v is_scalar "
    "is_signed is_simdgroup_matrix_element is_tensor_handle is_tensor_handle_v "
    "is_tensor_inline is_tensor_inline_v is_uniform is_uniform_v is_unsigned "
    "is_vector is_volatile is_volatile_v llong lod_clamp log_type "
    "log_type_debug log_type_default log_type_error log_type_fault "
    "log_type_info mag_filter make_array_ref make_filled_matrix make_scalar "
    "make_scalar_t make_signed make_signed_t make_uniform make_unsigned "
    "make_unsigned_t matrix max_anisotropy mem_flags memory_coherence "
    "memory_coherence_threadgroup memory_order metal min_filter minus "
    "mip_filter move multiplies nullptr_t numeric_limits os_log "
    "os_log_disabled packed_int4b packed_numeric_type packed_uint4b packed_vec "
    "plus precise primitive_type quad r16snorm r16unorm r8snorm r8unorm "
    "r_address rasterization_rate_map_data rasterization_rate_map_decoder "
    "raytracing reduction remove_addrspace remove_addrspace_t remove_coherent "
    "remove_coherent_t remove_const remove_const_t remove_cv remove_cv_t "
    "remove_extent remove_pointer remove_pointer_t remove_reference "
    "remove_reference_t remove_uniform remove_uniform_t remove_volatile "
    "remove_volatile_t render_command render_pipeline_state rg11b10f rg16snorm "
    "rg16unorm rg8snorm rg8unorm rgb10a2 rgb9e5 rgba16snorm rgba16unorm "
    "rgba8snorm rgba8unorm round_indeterminate round_to_nearest "
    "round_toward_infinity round_toward_neg_infinity round_toward_zero "
    "s_address simd simdgroup_bfloat8x8 simdgroup_float8x8 simdgroup_half8x8 "
    "srgba8unorm t_address tensor tensor_handle tensor_inline tensor_offset "
    "thread_scope topology triangle_fill_mode true_type uint4b_format ullong "
    "underlying_type underlying_type_t uniform vec vec_elements vertex_index "
    "visible_function_table winding";

/// SPIRV-Cross puts a zero after these.
constexpr WordSet kNumbered =
    "assert bias compute constant device fragment gradient2d gradient3d "
    "gradientcube is_function_constant_defined kernel level min_lod_clamp "
    "quad_broadcast thread threadgroup vertex FP_ILOGB0 FP_ILOGBNAN HUGE_VAL "
    "HUGE_VALF HUGE_VALH INFINITY MAXFLOAT MAXHALF NAN";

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

/// Matches `simd_float4`, `vector_quad2`, `packed_llong8` and their like.
static bool isVectorAlias(StringRef name) {
  if (!name.consume_front("simd_"))
    name.consume_front("vector_");
  name.consume_front("packed_");
  StringRef scalar = name.take_while(llvm::isLower);
  return llvm::is_contained({"2", "3", "4", "8", "16"},
                            name.drop_front(scalar.size())) &&
         (isNumericTypeName(scalar) ||
          llvm::is_contained({"quad", "llong", "ullong"}, scalar));
}

static bool isMacro(StringRef name) {
  return llvm::any_of(kMacroPrefixes,
                      [&](StringRef prefix) {
                        return name.front() == prefix.front() &&
                               name.starts_with(prefix);
                      }) &&
         llvm::none_of(name, llvm::isLower);
}

bool msl::isKeyword(StringRef name) {
  return kKeywords.contains(name) ||
         (llvm::isLower(name.front()) ? isNumericTypeName(name)
                                      : isMacro(name));
}

bool msl::isTextureType(StringRef name) {
  if (!name.consume_front("texture") && !name.consume_front("depth"))
    return false;
  name.consume_back("_array");
  return llvm::is_contained({"1d", "2d", "2d_ms", "3d", "cube", "_buffer"},
                            name);
}

bool msl::isReserved(StringRef name) {
  return isKeyword(name) || kLibrary.contains(name);
}

std::string msl::getProgramScopeName(StringRef wanted) {
  std::string name = Namer::sanitize(wanted);
  if (kProgramScope.contains(name) || name.starts_with("MTL") ||
      isTextureType(name) || isVectorAlias(name))
    name.insert(0, llvm::isLower(name[0]) ? "_" : "v");
  return name;
}

std::string msl::getEntryName(StringRef name) {
  if (llvm::is_contained({"main", "kernel", "vertex", "fragment", "compute"},
                         name))
    return (name + "0").str();
  return Namer(isReserved).claim(getProgramScopeName(name)).str();
}

std::string msl::getHostName(StringRef name) {
  // This also keeps the module's names apart from those of auxiliary buffers.
  if (name.starts_with("gl_") || name.starts_with("spv"))
    return ("_RESERVED_IDENTIFIER_FIXUP_" + name).str();
  if (kNumbered.contains(name))
    return (name + "0").str();
  return isGLSLWord(name) ? ("_" + name).str() : name.str();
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
    os << (scalar.isBF16() ? "bfloat" : bits == 16 ? "half" : "float");
  else if (bits == 1)
    os << "bool";
  else
    os << (scalar.isUnsignedInteger() ? "u" : "")
       << kIntegers[llvm::Log2_32(bits / 8)];
  if (scalar != type)
    os << char('0' + getWidth(type));
}
