//===- VersionRules.cpp - What each version of MSL has --------------------===//
//
// The features that a name or a declaration gives away. Those that hang on an
// argument's type are marked in the stand-in library.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

namespace {
/// How a name is used, which tells it from a variable that is called the same.
enum Use { Call, Method, Template, Word, AttributeName, NumUses };

struct Feature {
  Use use;
  /// Separated by blanks.
  StringRef names;
  Since since;
};
} // namespace

#define REDUCTIONS(p)                                                          \
  p "sum " p "product " p "min " p "max " p "and " p "or " p "xor " p          \
    "prefix_exclusive_sum " p "prefix_inclusive_sum " p                        \
    "prefix_exclusive_product " p "prefix_inclusive_product"
#define VOTES(p)                                                               \
  p "ballot " p "all " p "any " p "active_threads_mask " p                     \
    "broadcast_first " p "is_first " p "shuffle_rotate_up " p                  \
    "shuffle_rotate_down"
#define SHUFFLES(p)                                                            \
  p "broadcast " p "shuffle " p "shuffle_xor " p "shuffle_up " p "shuffle_"    \
    "down"

// clang-format off
static const Feature features[] = {
    {Call, "fma sinpi cospi tanpi", {10100, 10100}},
    {Word, "union", {10200, 10200}},
    {Call, "extract_bits insert_bits reverse_bits", {10200, 10200}},
    {Call, "divide min3 max3 median3 fmin3 fmax3 fmedian3 mad24 mul24",
     {20100, 20100}},
    {Call, "nextafter", {30100, 30100}},
    {Call, "pack_float_to_snorm10a2 pack_half_to_snorm10a2 "
           "unpack_snorm10a2_to_float unpack_snorm10a2_to_half", {40000, 40000}},
    {Template, "array", {20000, 10200}},
    {Word, "bfloat bfloat2 bfloat3 bfloat4 packed_bfloat2 packed_bfloat3 "
           "packed_bfloat4 simdgroup_bfloat8x8", {30100, 30100}},
    {Word, "os_log_default", {30200, 30200}},

    {Template, "atomic", {20400, 20400}},
    {Word, "atomic_bool atomic_ulong", {20400, 20400}},
    {Call, "atomic_min_explicit atomic_max_explicit", {20400, 20400}},
    {Word, "atomic_float", {30000, 30000}},
    {Call, "atomic_thread_fence", {30200, 30200}},
    {Word, "coherent memory_coherence_device memory_coherence_threadgroup "
           "thread_scope_thread thread_scope_simdgroup thread_scope_threadgroup "
           "thread_scope_device", {30200, 30200}},
    {Word, "mem_object_data", {30000, 30000}},

    {Call, "simdgroup_barrier", {20000, 10200}},
    {Call, SHUFFLES("quad_"), {20000, 20000}},
    {Call, SHUFFLES("simd_"), {20000, 20200}},
    {Call, VOTES("quad_") " " VOTES("simd_"), {20100, 20200}},
    {Call, REDUCTIONS("quad_") " " REDUCTIONS("simd_"), {20100, 20300}},
    {Call, "quad_shuffle_and_fill_up quad_shuffle_and_fill_down "
           "simd_shuffle_and_fill_up simd_shuffle_and_fill_down", {20400, 20400}},
    {AttributeName, "thread_index_in_quadgroup quadgroup_index_in_threadgroup "
                    "quadgroups_per_threadgroup "
                    "dispatch_threads_per_threadgroup", {20000, 20000}},
    {AttributeName, "thread_index_in_simdgroup threads_per_simdgroup "
                    "simdgroup_index_in_threadgroup simdgroups_per_threadgroup",
     {20000, 20200}},
    {Template, "simdgroup_matrix make_filled_simdgroup_matrix", {20300, 20300}},
    {Word, "simdgroup_float8x8 simdgroup_half8x8", {20300, 20300}},

    {Template, "texturecube_array depthcube_array", {10100, 20000}},
    {Template, "texture2d_ms_array depth2d_ms_array", {20100, 20300}},
    {Template, "texture_buffer", {20100, 20100}},
    {Word, "read_write", {10200, 20000}},
    {Call, "is_null_texture lod_clamp max_anisotropy", {20000, 10200}},
    {Word, "border_color clamp_to_border", {10200, 20300}},
    {Call, "min_lod_clamp", {20200, 20200}},
    {Method, "calculate_clamped_lod calculate_unclamped_lod", {20200, 20300}},
    {Method, "sparse_sample sparse_sample_compare sparse_gather "
             "sparse_gather_compare sparse_read", {20300, 20200}},

    {AttributeName, "function_constant early_fragment_tests patch",
     {10200, 10200}},
    {AttributeName, "index", {10200, 20000}},
    {AttributeName, "render_target_array_index", {10100, 20100}},
    {AttributeName, "id raster_order_group", {20000, 20000}},
    {AttributeName, "viewport_array_index", {20000, 20100}},
    {AttributeName, "invariant stencil max_total_threads_per_threadgroup",
     {20100, 20100}},
    {AttributeName, "amplification_id amplification_count", {20200, 20200}},
    {AttributeName, "barycentric_coord primitive_id", {20200, 20300}},
    {AttributeName, "post_depth_coverage", {20300, 20000}},
    {AttributeName, "vertex fragment kernel", {20300, 20300}},
    {AttributeName, "object mesh payload", {30000, 30000}},
    {Template, "interpolant", {20300, 20300}},
    {Template, "vertex_value", {40000, 40000}},

    {Template, "acceleration_structure", {20300, 20300}},
    {Word, "instance_acceleration_structure primitive_acceleration_structure",
     {20300, 20300}},
    {Template, "intersection_query", {20400, 20400}},
};
// clang-format on

namespace {
class VersionChecker {
public:
  explicit VersionChecker(const Source &source);
  Error run();

private:
  void require(size_t token, const llvm::Twine &what, Since since) {
    if (!fault && !source.language.has(since))
      fault.emplace(token, source.language.explain(what, since));
  }
  void checkName(size_t token, Use use);
  void checkToken(size_t i);
  void checkResource(const Declaration &resource, StringRef stage);
  void checkFragmentInput(const Declaration &input);
  void checkTextureVariables(const Function &function);

  const Source &source;
  /// The names that the language lacks.
  llvm::StringMap<Since> missing[NumUses];
  /// Those that the text declares itself.
  llvm::StringSet<> own;
  std::optional<std::pair<size_t, std::string>> fault;
};
} // namespace

VersionChecker::VersionChecker(const Source &source) : source(source) {
  for (const Feature &feature : features)
    if (!source.language.has(feature.since))
      for (StringRef name : llvm::split(feature.names, ' '))
        missing[feature.use][name] = feature.since;
  for (const Function &function : source.functions)
    own.insert(function.name);
  own.insert_range(source.records.keys());
}

void VersionChecker::checkName(size_t token, Use use) {
  StringRef name = source[token];
  auto found = missing[use].find(name);
  if (found == missing[use].end())
    return;
  if (use == AttributeName)
    require(token, "[[" + name + "]]", found->second);
  else if (use == Method || source[token - 1] == "::" || !own.contains(name))
    require(token, "'" + name + "'", found->second);
}

void VersionChecker::checkToken(size_t i) {
  if (source.isAttribute(i)) {
    std::vector<Attribute> attributes;
    source.parseAttributes(i, attributes);
    for (const Attribute &attribute : attributes)
      checkName(attribute.token, AttributeName);
  }
  if (!source.isWord(i))
    return;
  bool isMember = source[i - 1] == ".";
  if (source[i + 1] == "(")
    checkName(i, isMember ? Method : Call);
  if (isMember)
    return;
  if (source.skipTemplateArguments(i + 1) != i + 1) {
    checkName(i, Template);
    if (source[i] == "atomic" && source[i + 2] == "float")
      require(i, "an atomic float", {30000, 30000});
    if (source[i] == "array" && source[i + 2] == "sampler")
      require(i, "an array of samplers", {20000, 20000});
    if (source[i].starts_with("texture") && source[i + 2] == "ulong")
      require(i, "a texture of ulong",
              source[i].contains("cube") ? Since{40000, 40000}
                                         : Since{30100, 30100});
  }
  if (source[i] == "compare_func" && source[i + 2] == "none" &&
      !source.language.isIOS && !fault)
    fault.emplace(i, "compare_func::none exists only on iOS");
  // A variable or member may hide any of these words.
  if (source.isDeclared(i))
    own.insert(source[i]);
  checkName(i, Word);
}

void VersionChecker::checkResource(const Declaration &resource,
                                   StringRef stage) {
  std::string simple = simplifyType(resource.type);
  StringRef type = simple;
  if (!type.contains("accesswrite") && !type.contains("accessread_write"))
    return;
  if (resource.find("id"))
    require(resource.token, "a writable texture in an argument buffer",
            {20000, 20200});
  if (stage == "vertex" || stage == "fragment")
    require(resource.token, "a writable texture in a " + stage + " function",
            {10200, 20000});
}

void VersionChecker::checkFragmentInput(const Declaration &input) {
  if (input.find("color"))
    require(input.token, "[[color]] on an input", {20300, 10000});
  if (input.find("thread_index_in_simdgroup") ||
      input.find("threads_per_simdgroup"))
    require(input.token, "a SIMD-group built-in in a fragment function",
            {20200, 20200});
}

/// At first a texture could only be made as a copy of another.
void VersionChecker::checkTextureVariables(const Function &function) {
  for (size_t i = function.open; i < function.close; ++i) {
    if (!source[i].starts_with("texture") && !source[i].starts_with("depth"))
      continue;
    size_t name = source.skipTemplateArguments(i + 1);
    if (name != i + 1 && source.isWord(name) &&
        (source[name + 1] == ";" ||
         (source[name + 2] == "{" && source[name + 3] == "}")))
      require(name, "a texture variable without a value", {20000, 10200});
  }
}

Error VersionChecker::run() {
  for (size_t i = 0; i < source.tokens.size(); ++i)
    checkToken(i);
  for (const auto &record : source.records)
    for (const Declaration &member : record.second.members)
      checkResource(member, "");
  for (const Function &function : source.functions) {
    checkTextureVariables(function);
    for (const Declaration &parameter : function.parameters) {
      checkResource(parameter, function.stage);
      if (function.stage != "fragment")
        continue;
      checkFragmentInput(parameter);
      if (const Record *inputs = source.findRecord(parameter.type))
        for (const Declaration &member : inputs->members)
          checkFragmentInput(member);
    }
  }
  return fault ? source.reject(fault->first, fault->second) : Error::success();
}

/// Directives are no tokens.
static Error checkPragmas(const Source &source) {
  constexpr Since mathMode = {30200, 30200};
  if (source.language.has(mathMode))
    return Error::success();
  unsigned number = 0;
  for (StringRef line : llvm::split(source.text, '\n')) {
    ++number;
    if (line.ltrim().starts_with("#pragma METAL") && line.contains("math_mode"))
      return source.rejectLine(
          number, source.language.explain("'math_mode'", mathMode));
  }
  return Error::success();
}

Error metal::checkVersions(const Source &source) {
  if (Error error = checkPragmas(source))
    return error;
  return VersionChecker(source).run();
}
