//===- Program.cpp - An entry point and its bindings ----------------------===//
//
// Writes the glue that calls the entry point, with a port for each value.
//
//===----------------------------------------------------------------------===//

#include "Program.h"

#include "Slots.h"
#include "Untyped.h"
#include "detail/host.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace {
class Binder {
public:
  Binder(const Source &source, const Function &entry,
         const Interface &interface, const Options &options)
      : source(source), entry(entry), interface(interface), options(options) {}

  Expected<Program> run(const StageLayout &layout);

private:
  /// Emits the call that moves `value` through a new port.
  void connect(const Port &port, StringRef value);
  Error addStageValue(const Declaration &declaration, const std::string &value,
                      bool isOutput);
  Error addControlPoints(const Declaration &declaration,
                         const std::string &value);
  Error addMesh(const Declaration &parameter);
  Error checkPatch() const;
  void chooseConventions();
  void chooseWatching();
  Error addHandles(const Declaration &declaration, StringRef value, int table,
                   const Attribute &slot);
  Error addArgumentBuffer(const Record &record, unsigned set,
                          const std::string &value);
  Expected<std::string> addParameter(const Declaration &parameter,
                                     const std::string &value);

  const Source &source;
  const Function &entry;
  const Interface &interface;
  const Options &options;
  Program program;
};
} // namespace

void Binder::connect(const Port &port, StringRef value) {
  program.glue += formatv(
      "  ::__metal::__metal_{0}put({1}, (void *)(size_t)&{2}, sizeof {2});\n",
      port.kind == Port::Output ? "out" : "in", program.ports.size(), value);
  program.ports.push_back(port);
}

/// Returns the key of a varying called `locnN`, `locnN_C`, `clipK` or `cullK`.
static std::optional<SlotKey> parseUserName(StringRef name) {
  SlotKey key;
  if (name.consume_front("locn")) {
    if (name.consumeInteger(10, key.location))
      return std::nullopt;
    if (name.empty())
      return key;
    name.consume_front("_");
  } else if (name.consume_front("clip")) {
    key.builtIn = spv::BuiltInClipDistance;
  } else if (name.consume_front("cull")) {
    key.builtIn = spv::BuiltInCullDistance;
  }
  return name.getAsInteger(10, key.component) ? std::nullopt
                                              : std::optional(key);
}

static spv::BuiltIn getBuiltIn(StringRef attribute) {
  return llvm::StringSwitch<spv::BuiltIn>(attribute)
      .Case("position", spv::BuiltInPosition)
      .Case("point_size", spv::BuiltInPointSize)
      .Case("clip_distance", spv::BuiltInClipDistance)
      .Case("render_target_array_index", spv::BuiltInLayer)
      .Case("viewport_array_index", spv::BuiltInViewportIndex)
      .Case("front_facing", spv::BuiltInFrontFacing)
      .Case("point_coord", spv::BuiltInPointCoord)
      .Case("primitive_id", spv::BuiltInPrimitiveId)
      .Case("primitive_culled", spv::BuiltInCullPrimitiveEXT)
      .Case("barycentric_coord", spv::BuiltInBaryCoordKHR)
      .Case("depth", spv::BuiltInFragDepth)
      .Case("stencil", spv::BuiltInFragStencilRefEXT)
      .Case("sample_mask", spv::BuiltInSampleMask)
      .Default(spv::BuiltInMax);
}

/// Notes in `port` what one attribute of a stage input or output says.
static void applyAttribute(Port &port, const Attribute &attribute) {
  StringRef name = attribute.name;
  unsigned index = attribute.getIndex().value_or(~0u);
  if (name == "attribute" || name == "color") {
    port.kind = name == "color" ? Port::Attachment : Port::Attribute;
    port.key.location = port.index = index;
  } else if (name == "index") {
    port.key.index = index;
  } else if (name == "user") {
    port.kind = Port::Varying;
    port.key = parseUserName(attribute.argument).value_or(port.key);
  } else if (name == "flat") {
    port.interpolation = Interpolation::Flat;
  } else if (name.ends_with("_no_perspective")) {
    port.interpolation = Interpolation::Linear;
  } else if (getBuiltIn(name) != spv::BuiltInMax) {
    port.attribute = name;
    port.key = {getBuiltIn(name)};
    if (isSeededVarying(port.key))
      port.kind = Port::Varying;
  } else if (port.attribute.empty() && !name.ends_with("_perspective") &&
             name != "maybe_unused") {
    port.attribute = name;
  }
}

Error Binder::addStageValue(const Declaration &declaration,
                            const std::string &value, bool isOutput) {
  if (const Record *record = source.findRecord(declaration.type)) {
    if (value.size() > source.text.size())
      return source.reject(declaration.token, "a struct contains itself");
    for (const Declaration &member : record->members)
      if (Error error =
              addStageValue(member, value + "." + member.name.str(), isOutput))
        return error;
    return Error::success();
  }
  Port port;
  port.declaration = declaration;
  port.key.location = ~0u;
  std::string simple = simplifyType(declaration.type);
  StringRef type = simple;
  if (type.starts_with("patch_control_point<"))
    return addControlPoints(declaration, value);
  port.isInterpolant = type.consume_front("interpolant<");
  port.isPerVertex =
      type.consume_front("vertex_value<") && type.consume_back(">");
  if (type.contains("no_perspective"))
    port.interpolation = Interpolation::Linear;
  std::optional<NumberType> number = NumberType::parse(type.split(',').first);
  if (!number || number->scalar.bits == 64)
    return makeError("a stage value of type '" + simple + "' is not run");
  port.type = *number;
  for (const Attribute &attribute : declaration.attributes)
    applyAttribute(port, attribute);
  if (port.key.builtIn == spv::BuiltInBaryCoordKHR &&
      port.interpolation == Interpolation::Linear)
    port.key.builtIn = spv::BuiltInBaryCoordNoPerspKHR;
  if (&declaration == &entry)
    port.key = {interface.isFragment() ? spv::BuiltInMax
                                       : spv::BuiltInPosition};
  if (isOutput)
    port.kind = Port::Output;
  connect(port, value);
  return Error::success();
}

Error Binder::addControlPoints(const Declaration &declaration,
                               const std::string &value) {
  constexpr unsigned anyPatchSize = 32;
  unsigned count = interface.shape.inputVertices;
  Declaration point = declaration;
  point.type = getTemplateArgument(declaration.type, 0);
  std::string points = formatv("__points{0}", program.ports.size());
  program.glue +=
      formatv("  ::{0} {1}[{2}];\n  {3}.__points = (size_t){1};\n", point.type,
              points, count ? count : anyPatchSize, value);
  connect({.attribute = controlPointCount}, value + ".__count");
  for (unsigned i = 0; i < (count ? count : anyPatchSize); ++i) {
    size_t first = program.ports.size();
    if (Error error = addStageValue(point, formatv("{0}[{1}]", points, i),
                                    /*isOutput=*/false))
      return error;
    for (Port &port : llvm::drop_begin(program.ports, first))
      port.controlPoint = i;
  }
  return Error::success();
}

Error Binder::addMesh(const Declaration &parameter) {
  static const StringRef topologies[] = {"topologypoint", "topologyline",
                                         "topologytriangle"};
  if (getTemplateArgument(parameter.type, 4) !=
      topologies[interface.shape.corners - 1])
    return source.reject(parameter.token,
                         "the mesh has another topology than the original");
  for (auto part :
       {__metal::mesh_part::vertex, __metal::mesh_part::primitive}) {
    Declaration element;
    element.type = getTemplateArgument(parameter.type, unsigned(part));
    if (element.type == "void")
      continue;
    size_t first = program.ports.size();
    if (Error error =
            addStageValue(element, "(*(thread ::" + element.type + " *)0)",
                          /*isOutput=*/true))
      return error;
    for (Port &port : llvm::drop_begin(program.ports, first)) {
      port.kind = Port::MeshMember;
      port.index = unsigned(part);
    }
  }
  return Error::success();
}

/// An evaluation stage must ask for the patches that the host draws.
Error Binder::checkPatch() const {
  const Attribute *patch = entry.find("patch");
  const StageShape &shape = interface.shape;
  std::string domain =
      shape.domain == spv::ExecutionModeQuads ? "quad" : "triangle";
  std::string sized = formatv("{0},{1}", domain, shape.inputVertices);
  if (patch &&
      (patch->argument == sized ||
       (patch->argument == domain && options.hasCompilerFlag("--msl-ios"))))
    return Error::success();
  return source.reject(entry.token, "expected [[patch(" + sized + ")]]");
}

/// The table that `member` of an argument buffer is, if any.
static std::optional<Binding::Kind> getTableKind(const Declaration &member) {
  if (member.name.starts_with("spvBufferSizeConstants"))
    return Binding::Sizes;
  if (member.name.starts_with("spvSwizzleConstants"))
    return Binding::Swizzles;
  return std::nullopt;
}

Error Binder::addHandles(const Declaration &declaration, StringRef value,
                         int table, const Attribute &slot) {
  std::optional<unsigned> index = slot.getIndex();
  if (!index)
    return makeError("the slot of '" + declaration.name + "' is not a number");
  if (auto kind = getTableKind(declaration); kind && table >= 0)
    program.bindings[{table, *index}] = {*kind};
  auto binding = program.bindings.find({table, *index});
  std::string where = formatv("[[{0}({1})]]", slot.name, *index);
  if (binding == program.bindings.end())
    return source.reject(slot.token, "a host binds nothing to " + where);
  if (binding->second.kind == Binding::Texture) {
    const Resource &resource = interface.resources[binding->second.resource];
    if (!suits(simplifyType(declaration.type), resource.image))
      return source.reject(slot.token, "a host binds '" + resource.name +
                                           "' to " + where +
                                           ", which is of another type");
  }
  bool isInline =
      table >= 0 && binding->second.kind == Binding::Contents &&
      program.conventions.inlineBlocks.contains(
          Conventions::getPlace(interface.resources[binding->second.resource]));
  connect({.kind = isInline ? Port::InlineBlock : Port::Handles,
           .table = table,
           .index = *index},
          value);
  return Error::success();
}

Error Binder::addArgumentBuffer(const Record &record, unsigned set,
                                const std::string &value) {
  for (const Declaration &member : record.members) {
    const Attribute *id = member.find("id");
    if (!id || (!program.bindings.contains({set, id->getIndex().value_or(0)}) &&
                !getTableKind(member)))
      continue;
    if (Error error =
            addHandles(member, value + "." + member.name.str(), set, *id))
      return error;
    // An unsized array is declared with one element, and runs on from there.
    const Binding &binding = program.bindings[{set, *id->getIndex()}];
    if (!getTableKind(member) &&
        interface.resources[binding.resource].isUnsized)
      program.glue += formatv(
          "  ::__metal::__metal_input({0}, (void *)(size_t)&{1}.{2}, {3});\n",
          program.ports.size() - 1, value, member.name,
          unsizedDescriptorCount * sizeof(uint64_t));
  }
  return Error::success();
}

/// Declares and fills `value`, and returns the argument made from it.
Expected<std::string> Binder::addParameter(const Declaration &parameter,
                                           const std::string &value) {
  StringRef type = parameter.type;
  if (!parameter.isIndirect()) {
    program.glue += formatv("  ::__metal::bare<{0}> {1};\n", type, value);
    std::string simple = simplifyType(type);
    if (simple == "mesh_grid_properties")
      return value;
    if (simple.starts_with("mesh<")) {
      if (Error error = addMesh(parameter))
        return error;
      return value;
    }
    const Attribute *buffer = parameter.find("buffer");
    const Attribute *texture = parameter.find("texture");
    const Attribute *sampler = parameter.find("sampler");
    if (Error error =
            buffer ? addHandles(parameter, value, Program::Buffers, *buffer)
            : texture
                ? addHandles(parameter, value, Program::Textures, *texture)
            : sampler
                ? addHandles(parameter, value, Program::Samplers, *sampler)
                : addStageValue(parameter, value, /*isOutput=*/false))
      return error;
    return value;
  }

  std::string argument = formatv("{0}({1}*){2}", type.back() == '&' ? "*" : "",
                                 type.drop_back(), value);
  program.glue += formatv("  size_t {0};\n", value);
  if (const Attribute *slot = parameter.find("threadgroup")) {
    connect({.kind = Port::Threadgroup, .index = slot->getIndex().value_or(0)},
            value);
    return argument;
  }
  if (parameter.find("payload")) {
    connect({.kind = Port::Payload}, value);
    return argument;
  }
  const Attribute *slot = parameter.find("buffer");
  if (!slot)
    return makeError("'" + parameter.name + "' names no slot to bind");
  StringRef pointee = type.drop_back().rtrim().rsplit(' ').second;
  const Record *record = source.findRecord(pointee);
  if (record && llvm::any_of(record->members, [](const Declaration &member) {
        return member.find("id");
      })) {
    auto set = program.argumentBuffers.find(slot->getIndex().value_or(0));
    if (set == program.argumentBuffers.end())
      return source.reject(slot->token,
                           "a host binds no argument buffer to [[buffer(" +
                               slot->argument + ")]]");
    program.glue += formatv("  struct {{ ::{0} set; size_t more[{1}]; } {2}_;\n"
                            "  {2} = (size_t)&{2}_;\n",
                            pointee, unsizedDescriptorCount, value);
    if (Error error = addArgumentBuffer(*record, set->second, value + "_.set"))
      return error;
  } else if (Error error =
                 addHandles(parameter, value, Program::Buffers, *slot)) {
    return error;
  }
  return argument;
}

static bool hasVolatileStructs(const Source &source) {
  bool isVolatile = false;
  for (auto [index, token] : llvm::enumerate(source.tokens)) {
    isVolatile = token == "volatile" || (isVolatile && source.isWord(index));
    if (isVolatile && source.records.contains(token))
      return true;
  }
  return false;
}

void Binder::chooseWatching() {
  program.isWatched = !options.outOfRange &&
                      (interface.writesMemory || interface.hasWorkgroups() ||
                       interface.isControl() || program.capturesVertices);
  program.hasWeakOrder = options.hasCompilerFlag("--msl-weak-memory-order");
  program.hasVolatileStructs = hasVolatileStructs(source);
}

void Binder::chooseConventions() {
  program.conventions = Conventions(options);
  program.conventions.reversesDepth &=
      !Program::isCaptured(interface, options) && !interface.isControl();
  program.capturesVertices = Program::isCaptured(interface, options);
  program.isVertexKernel =
      interface.isVertex() &&
      options.hasCompilerFlag("--msl-vertex-for-tessellation");
  if (program.isVertexKernel)
    program.indexBits = options.getCompilerNumber("--msl-vertex-index-bits", 0);
  program.hasManyPatches =
      options.hasCompilerFlag("--msl-multi-patch-workgroup");
  program.flipsDomain = options.hasCompilerFlag("--msl-domain-lower-left");
  // Only the stage before the rasteriser changes the position.
  if (program.capturesVertices || interface.isControl())
    return;
  program.flipsY = options.hasCompilerFlag("--flip-vert-y");
  program.remapsDepth = options.hasCompilerFlag("--fixup-clipspace");
}

Expected<Program> Binder::run(const StageLayout &layout) {
  if (Error error = interface.isEvaluation() ? checkPatch() : Error::success())
    return error;
  program.entry = &entry;
  program.layout = layout;
  chooseConventions();
  chooseWatching();
  program.hasSizedDescriptors = source.records.contains("spvBufferDescriptor");
  // The text need not show it for a heap that holds no buffer.
  for (const Resource &resource : interface.resources)
    if (resource.set == resourceHeapSet && hasRichDescriptors(options))
      program.hasSizedDescriptors = true;
  program.texelBufferWidth =
      options.getCompilerNumber("--msl-texel-buffer-width", 4096);
  program.usesOtherLanes = llvm::any_of(source.tokens, [&](StringRef token) {
    return token.starts_with("simd_") || token.starts_with("quad_") ||
           (interface.isFragment() &&
            llvm::is_contained({"dfdx", "dfdy", "fwidth", "sample",
                                "sample_compare", "calculate_clamped_lod",
                                "calculate_unclamped_lod"},
                               token));
  });
  if (interface.isVertex())
    if (Error error =
            VertexLayout::read(options).moveInto(program.vertexLayout))
      return error;
  if (Error error = assignSlots(program, source, interface, options))
    return error;
  program.glue = formatv("extern \"C\" void {0}() {{\n", glueName);
  std::string call = ("::" + entry.name + "(").str();
  for (auto [index, parameter] : llvm::enumerate(entry.parameters)) {
    if (parameter.type == "void")
      continue;
    Expected<std::string> argument =
        addParameter(parameter, "__p" + std::to_string(index));
    if (!argument)
      return argument.takeError();
    call += (index ? ", " : "") + *argument;
  }
  bool hasResult = entry.type != "void";
  program.glue +=
      formatv("  {0}{1});\n", hasResult ? "auto __result = " : "", call);
  if (hasResult)
    if (Error error = addStageValue(entry, "__result", /*isOutput=*/true))
      return error;
  program.glue += "}\n";
  return std::move(program);
}

bool Program::isCaptured(const Interface &interface, const Options &options) {
  return interface.isVertex() &&
         (options.hasCompilerFlag("--msl-vertex-for-tessellation") ||
          options.hasCompilerFlag("--msl-capture-output"));
}

/// The kind of Metal function that stands for the stage.
static StringRef getFunctionKind(const Interface &interface,
                                 const Options &options) {
  if (interface.isVertex() &&
      options.hasCompilerFlag("--msl-vertex-for-tessellation"))
    return "kernel";
  if (interface.isVertex() || interface.isEvaluation())
    return "vertex";
  if (interface.isGeometry() || interface.isMesh())
    return "mesh";
  return interface.isFragment() ? "fragment"
         : interface.isTask()   ? "object"
                                : "kernel";
}

Expected<const Function &> Program::findEntry(const Source &source,
                                              const Interface &interface,
                                              const Options &options) {
  StringRef stage = getFunctionKind(interface, options);
  const Function *entry = nullptr;
  for (const Function &function : source.functions)
    if (function.stage == stage &&
        (!entry || function.name == interface.entryName))
      entry = &function;
  if (!entry)
    return source.reject(0, "there is no " + stage + " function");
  return *entry;
}

Expected<Program> Program::bind(const Source &source,
                                const Interface &interface,
                                const Options &options,
                                const StageLayout &layout) {
  Expected<const Function &> entry = findEntry(source, interface, options);
  if (!entry)
    return entry.takeError();
  return Binder(source, *entry, interface, options).run(layout);
}
