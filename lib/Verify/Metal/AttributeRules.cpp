//===- AttributeRules.cpp - Attributes and entry points -------------------===//
//
// Clang never sees Metal's attributes, so all their rules are here.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;
using llvm::Twine;

namespace {
/// Where an attribute can stand.
enum Place : unsigned {
  VertexFunction = 1 << 0,
  FragmentFunction = 1 << 1,
  /// Kernels, and object and mesh functions, which have the same built-ins.
  KernelFunction = 1 << 2,
  VertexParameter = 1 << 3,
  FragmentParameter = 1 << 4,
  KernelParameter = 1 << 5,
  AttributeInput = 1 << 6,
  FragmentInput = 1 << 7,
  VertexOutput = 1 << 8,
  PrimitiveOutput = 1 << 9,
  FragmentOutput = 1 << 10,
  Global = 1 << 11,
  Parameter = VertexParameter | FragmentParameter | KernelParameter,
  Fragment = FragmentParameter | FragmentInput,
  Anywhere = ~0u,
};

struct Rule {
  /// Separated by blanks.
  StringRef attributes;
  unsigned places;
  /// Matches the simplified type.
  StringRef type;
};
} // namespace

#define NUMBER "(float|half|u?int|u?short|u?char)[234]?"
#define VARYING NUMBER "|(interpolant|vertex_value)<.*"
#define COLOR "(float|half|u?int|u?short)[234]?"
#define TEXTURE "(array<)*(texture|depth)[a-z0-9_]+<.*"
#define SAMPLER "(array<)*sampler(,.*)?"
#define INTERPOLATIONS                                                         \
  "flat center_perspective center_no_perspective centroid_perspective "        \
  "centroid_no_perspective sample_perspective sample_no_perspective"
constexpr StringRef gridType = "(uint|ushort)[23]?";

static const Rule rules[] = {
    {"maybe_unused fallthrough nodiscard noreturn deprecated clang "
     "function_constant raster_order_group id",
     Anywhere, ".*"},
    {"vertex patch", VertexFunction, ".*"},
    {"fragment early_fragment_tests", FragmentFunction, ".*"},
    {"kernel object mesh max_total_threads_per_threadgroup "
     "max_total_threadgroups_per_mesh_grid",
     KernelFunction, ".*"},
    {"buffer", Parameter,
     ".*(device|constant).*[*&]|.*acceleration_structure.*"},
    {"texture", Parameter, TEXTURE},
    {"sampler", Parameter, SAMPLER},
    {"stage_in", Parameter, "[^*&]*"},
    {"threadgroup", KernelParameter, ".*threadgroup.*[*&]"},
    {"payload", KernelParameter, ".*object_data.*[*&]"},
    {"vertex_id instance_id base_vertex base_instance patch_id",
     VertexParameter, "uint|ushort"},
    {"position_in_patch", VertexParameter, "float[23]"},
    {"amplification_id amplification_count",
     VertexParameter | FragmentParameter, "uint|ushort"},
    {"thread_index_in_simdgroup threads_per_simdgroup "
     "thread_index_in_quadgroup",
     FragmentParameter | KernelParameter, "uint|ushort"},
    {"thread_position_in_grid thread_position_in_threadgroup threads_per_grid "
     "threadgroup_position_in_grid threadgroups_per_grid "
     "threads_per_threadgroup dispatch_threads_per_threadgroup grid_origin "
     "grid_size",
     KernelParameter, gridType},
    {"thread_index_in_threadgroup thread_execution_width "
     "simdgroup_index_in_threadgroup simdgroups_per_threadgroup "
     "quadgroup_index_in_threadgroup quadgroups_per_threadgroup",
     KernelParameter, "uint|ushort"},
    {"attribute", AttributeInput, NUMBER},
    {"position", Fragment | VertexOutput, "float4"},
    {"invariant", VertexOutput, "float4"},
    {"point_size", VertexOutput, "float"},
    {"clip_distance", VertexOutput, "float"},
    {"shared", VertexOutput, ".*"},
    {"user", FragmentInput | VertexOutput | PrimitiveOutput, VARYING},
    {INTERPOLATIONS, Fragment | VertexOutput | PrimitiveOutput, VARYING},
    {"render_target_array_index viewport_array_index",
     Fragment | VertexOutput | PrimitiveOutput, "uint|ushort|uchar"},
    {"primitive_id", Fragment | PrimitiveOutput, "uint"},
    {"primitive_culled", PrimitiveOutput, "bool"},
    {"front_facing", Fragment, "bool"},
    {"point_coord", Fragment, "float2"},
    {"sample_id post_depth_coverage", Fragment, "uint"},
    {"barycentric_coord", Fragment, "float[23]?|interpolant<.*"},
    {"sample_mask", Fragment | FragmentOutput, "uint"},
    {"color", Fragment | FragmentOutput, COLOR},
    {"index", FragmentOutput, COLOR},
    {"depth", FragmentOutput, "float"},
    {"stencil", FragmentOutput, "uint"},
};

static const std::pair<StringRef, unsigned> slotCounts[] = {
    {"buffer", 31}, {"texture", 128},  {"sampler", 16}, {"threadgroup", 31},
    {"color", 8},   {"attribute", 31}, {"index", 2},    {"id", 1u << 31}};

static const Rule *findRule(StringRef attribute) {
  for (const Rule &rule : rules)
    if (isAmong(attribute, rule.attributes))
      return &rule;
  return nullptr;
}

namespace {
class AttributeChecker {
public:
  explicit AttributeChecker(const Source &source) : source(source) {}
  Error run();

private:
  using Slots = std::set<std::tuple<StringRef, std::string, std::string>>;

  void fail(size_t token, const Twine &message) {
    if (!fault)
      fault.emplace(token, message.str());
  }
  void checkPlacement(const Declaration &declaration, unsigned place,
                      const Twine &placeName);
  void claimSlots(const Declaration &declaration, Slots &taken);
  void checkInterface(const Record &record, Place place, const Twine &placeName,
                      Slots &taken, unsigned depth = 0);
  void checkParameters(const Function &entry, Place place);
  void checkResult(const Function &entry);
  void checkGlobals();

  const Source &source;
  std::optional<std::pair<size_t, std::string>> fault;
};
} // namespace

void AttributeChecker::checkPlacement(const Declaration &declaration,
                                      unsigned place, const Twine &placeName) {
  for (const Attribute &attribute : declaration.attributes) {
    StringRef name = attribute.name;
    const Rule *rule = findRule(name);
    if (!rule || !(rule->places & place))
      fail(attribute.token, "[[" + name + "]] is not valid on a " + placeName);
    else if (declaration.find(name) != &attribute)
      fail(attribute.token, "[[" + name + "]] is given twice");
    else if (!matches(rule->type, declaration.type) ||
             (declaration.isArray && rule->type != ".*" &&
              name != "clip_distance"))
      fail(attribute.token, "type '" + simplifyType(declaration.type) +
                                (declaration.isArray ? "[]" : "") +
                                "' is not valid for [[" + name + "]]");
    else if (name == "depth" &&
             !isAmong(attribute.argument, "any greater less"))
      fail(attribute.token, "[[depth]] takes any, greater or less");
    else if (declaration.find("barycentric_coord") &&
             (name.starts_with("centroid_") || name.starts_with("sample_")))
      fail(attribute.token,
           "[[barycentric_coord]] does not take [[" + name + "]]");
  }
}

void AttributeChecker::claimSlots(const Declaration &declaration,
                                  Slots &taken) {
  const Attribute *blendIndex = declaration.find("index");
  auto claim = [&](const Attribute &attribute, const std::string &value) {
    bool isRepeatable = isAmong(
        attribute.name, "raster_order_group index invariant shared "
                        "maybe_unused barycentric_coord " INTERPOLATIONS);
    if (!isRepeatable && !declaration.find("function_constant") &&
        !taken
             .emplace(attribute.name, value,
                      blendIndex ? blendIndex->argument : "0")
             .second)
      fail(attribute.token, "[[" + attribute.name +
                                (value.empty() ? "" : "(" + value + ")") +
                                "]] is used twice");
  };
  for (const Attribute &attribute : declaration.attributes) {
    const auto *slots = llvm::find_if(
        slotCounts, [&](auto &entry) { return entry.first == attribute.name; });
    std::optional<unsigned> first = attribute.getIndex();
    if (slots != std::end(slotCounts) && attribute.argument.empty())
      fail(attribute.token, "[[" + attribute.name + "]] needs an argument");
    if (slots == std::end(slotCounts) || !first) {
      claim(attribute, attribute.argument);
      continue;
    }
    std::string type = simplifyType(declaration.type);
    uint16_t count = 1;
    if (type.starts_with("array<"))
      StringRef(type).rsplit(',').second.rtrim(">u").getAsInteger(10, count);
    if (uint64_t(*first) + count > slots->second)
      return fail(attribute.token, "[[" + attribute.name + "(" + Twine(*first) +
                                       ")]] is out of range 0.." +
                                       Twine(slots->second - 1));
    for (unsigned i = 0; i < count; ++i)
      claim(attribute, std::to_string(*first + i));
  }
}

void AttributeChecker::checkInterface(const Record &record, Place place,
                                      const Twine &placeName, Slots &taken,
                                      unsigned depth) {
  constexpr unsigned maxDepth = 16;
  bool isVarying = place & (VertexOutput | PrimitiveOutput | FragmentInput);
  for (const Declaration &member : record.members) {
    const Record *nested = isVarying ? source.findRecord(member.type) : nullptr;
    if (place == AttributeInput &&
        matches("patch_control_point<.*", member.type))
      nested = source.findRecord(getTemplateArgument(member.type, 0));
    if (nested && depth < maxDepth) {
      checkInterface(*nested, place, placeName, taken, depth + 1);
      continue;
    }
    checkPlacement(member, place, placeName);
    if ((!matches(VARYING, member.type) || member.isArray) &&
        !member.find("clip_distance") && !member.find("front_facing") &&
        !member.find("primitive_culled"))
      fail(member.token, "type '" + simplifyType(member.type) +
                             "' is not valid in a " + placeName + " struct");
    if (!isVarying && member.attributes.empty())
      fail(member.token, "'" + member.name + "' needs an attribute in a " +
                             placeName + " struct");
    auto modes = llvm::count_if(member.attributes, [](const Attribute &a) {
      return isAmong(a.name, INTERPOLATIONS);
    });
    if (modes > 1 || (modes && !member.find("flat") &&
                      !matches("(float|half).*", member.type)))
      fail(member.token, "invalid interpolation for '" + member.name + "'");
    claimSlots(member, taken);
  }
}

void AttributeChecker::checkParameters(const Function &entry, Place place) {
  Slots taken;
  std::set<unsigned> gridLanes;
  for (const Declaration &parameter : entry.parameters) {
    checkPlacement(parameter, place, entry.stage + " parameter");
    claimSlots(parameter, taken);
    const Record *record = source.findRecord(parameter.type);
    if (parameter.find("stage_in") && !record) {
      fail(parameter.token, "[[stage_in]] needs a struct");
    } else if (parameter.find("stage_in")) {
      checkInterface(
          *record, place == FragmentParameter ? FragmentInput : AttributeInput,
          entry.stage + " input", taken);
    } else if (entry.stage == "mesh" && matches("mesh<.*", parameter.type)) {
      for (Place output : {VertexOutput, PrimitiveOutput})
        if (const Record *part = source.findRecord(
                getTemplateArgument(parameter.type, output != VertexOutput)))
          checkInterface(*part, output, "mesh output", taken);
    } else if (parameter.attributes.empty() && !record &&
               !matches(TEXTURE "|" SAMPLER "|void|mesh_grid_properties|"
                                ".*(device|constant|threadgroup).*",
                        parameter.type)) {
      fail(parameter.token,
           "entry point parameter '" + parameter.name + "' needs an attribute");
    }
    auto number = NumberType::parse(simplifyType(parameter.type));
    for (const Attribute &attribute : parameter.attributes)
      if (number && !fault && findRule(attribute.name)->type == gridType)
        gridLanes.insert(number->lanes);
  }
  if (gridLanes.size() > 1)
    fail(entry.token, "the grid built-ins of a kernel must have the same "
                      "number of components");
}

void AttributeChecker::checkResult(const Function &entry) {
  bool isVertex = entry.stage == "vertex";
  bool isFragment = entry.stage == "fragment";
  const Record *record = source.findRecord(entry.type);
  if (!record || (!isVertex && !isFragment)) {
    if (!matches(isVertex     ? "void|float4"
                 : isFragment ? "void|" COLOR
                              : "void",
                 entry.type))
      fail(entry.token, "a " + entry.stage + " function cannot return '" +
                            simplifyType(entry.type) + "'");
    return;
  }
  Slots taken;
  checkInterface(*record, isVertex ? VertexOutput : FragmentOutput,
                 entry.stage + " output", taken);
  auto has = [&](StringRef name) {
    return llvm::any_of(taken,
                        [&](auto &slot) { return std::get<0>(slot) == name; });
  };
  if (isVertex && !has("position"))
    fail(entry.token, "a vertex function's output needs [[position]]");
  if (entry.find("early_fragment_tests") && has("depth"))
    fail(entry.token, "[[early_fragment_tests]] excludes a [[depth]] output");
}

void AttributeChecker::checkGlobals() {
  Slots taken;
  for (const Declaration &global : source.globals) {
    if (!isAmong("constant", global.type) &&
        !matches("(static)?constexprsampler", global.type))
      fail(global.token, "'" + global.name +
                             "' has static storage, so it must be in the "
                             "constant address space");
    checkPlacement(global, Global, "program-scope variable");
    const Attribute *constant = global.find("function_constant");
    if (!constant)
      continue;
    if (!matches("constant(" NUMBER "|(bool|u?long)[234]?)", global.type))
      fail(global.token, "a function constant must be a scalar or vector");
    if (!taken.emplace("", constant->argument, "").second)
      fail(global.token,
           "[[function_constant(" + constant->argument + ")]] is used twice");
  }
}

Error AttributeChecker::run() {
  for (size_t i = 0; i < source.tokens.size(); ++i) {
    if (source.isAttribute(i)) {
      std::vector<Attribute> attributes;
      source.parseAttributes(i, attributes);
      for (const Attribute &attribute : attributes)
        if (!findRule(attribute.name))
          fail(i, "unknown attribute [[" + attribute.name + "]]");
    }
  }
  checkGlobals();
  for (const auto &record : source.records) {
    Slots taken;
    for (const Declaration &member : record.second.members)
      if (member.find("id"))
        claimSlots(member, taken);
  }
  for (const Function &function : source.functions) {
    if (function.stage.empty()) {
      checkPlacement(function, Global, "plain function");
      continue;
    }
    unsigned kind = function.stage == "vertex"     ? 0
                    : function.stage == "fragment" ? 1
                                                   : 2;
    checkPlacement(function, VertexFunction << kind,
                   function.stage + " function");
    checkParameters(function, static_cast<Place>(VertexParameter << kind));
    checkResult(function);
  }
  return fault ? source.reject(fault->first, fault->second) : Error::success();
}

Error metal::checkAttributes(const Source &source) {
  return AttributeChecker(source).run();
}
