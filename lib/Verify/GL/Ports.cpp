//===- Ports.cpp - The inputs and outputs of a GLSL text ------------------===//
//
// Counts locations by GLSL's rules, from a qualifier or from a given start.
//
//===----------------------------------------------------------------------===//

#include "GL/Ports.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::gl;
using llvm::ArrayRef;
using llvm::StringRef;

/// Far more than a driver links.
constexpr unsigned maxPorts = 1024;

namespace {
struct BuiltIn {
  /// Without `gl_`.
  StringRef name;
  spv::BuiltIn builtIn;
  StringRef type;
  bool isArray = false;
};
} // namespace

static const BuiltIn builtIns[] = {
    {"Position", spv::BuiltInPosition, "vec4"},
    {"PointSize", spv::BuiltInPointSize, "float"},
    {"ClipDistance", spv::BuiltInClipDistance, "float", true},
    {"CullDistance", spv::BuiltInCullDistance, "float", true},
    {"Layer", spv::BuiltInLayer, "int"},
    {"ViewportIndex", spv::BuiltInViewportIndex, "int"},
    {"PrimitiveID", spv::BuiltInPrimitiveId, "int"},
    {"TessLevelOuter", spv::BuiltInTessLevelOuter, "float", true},
    {"TessLevelInner", spv::BuiltInTessLevelInner, "float", true},
    {"PointCoord", spv::BuiltInPointCoord, "vec2"},
    {"FragDepth", spv::BuiltInFragDepth, "float"},
    {"FragDepthEXT", spv::BuiltInFragDepth, "float"},
    {"FragStencilRefARB", spv::BuiltInFragStencilRefEXT, "int"},
    {"SampleMask", spv::BuiltInSampleMask, "int", true},
};

std::string Port::spell(StringRef vertex) const {
  return isPerVertex ? (head + "[" + vertex + "]" + tail).str() : head + tail;
}

std::string Port::spellWord(unsigned component, StringRef vertex) const {
  std::string value = spell(vertex);
  if (size > 1)
    value += std::string(".") + "xyzw"[component];
  return kind == Scalar::Float ? "floatBitsToUint(float(" + value + "))"
                               : "uint(" + value + ")";
}

SlotKey Port::getKey(unsigned component) const {
  SlotKey result = key;
  result.component += component;
  return result;
}

bool gl::isStageVariable(const Variable &variable, Direction direction) {
  return variable.has(direction == Direction::In ? "in" : "out") &&
         !variable.getHostName().starts_with("gl_");
}

bool gl::isPerVertex(const Text &text, const Variable &variable) {
  return !variable.has("patch") && !variable.lengths.empty() &&
         (text.isControl() ||
          (variable.has("in") && (text.isEvaluation() || text.isGeometry())));
}

/// Whether the token at `position` is in `gl_in[...].token`.
static bool isOfInputVertex(ArrayRef<StringRef> code, size_t position) {
  if (position < 2 || code[position - 1] != ".")
    return false;
  int depth = 0;
  for (size_t i = position - 2; i > 0; --i)
    if (!(depth += (code[i] == "]") - (code[i] == "[")))
      return code[i - 1] == "gl_in";
  return false;
}

unsigned gl::getBuiltInLength(const Text &text, StringRef name,
                              Direction direction) {
  bool isInput = direction == Direction::In;
  unsigned length = 0;
  for (auto [position, token] : llvm::enumerate(text.code)) {
    if (token != name ||
        (!text.isFragment() && isOfInputVertex(text.code, position) != isInput))
      continue;
    ArrayRef<StringRef> rest = ArrayRef(text.code).drop_front(position + 1);
    unsigned subscript = 0;
    if (rest.size() > 2 && rest[0] == "[" && rest[2] == "]")
      rest[1].rtrim('u').getAsInteger(10, subscript);
    length = std::max(length, subscript + 1);
  }
  for (const Variable &variable : text.variables) {
    if (!length || !variable.has(isInput ? "in" : "out"))
      continue;
    for (const Variable &part :
         variable.isBlock ? ArrayRef(variable.members) : ArrayRef(variable))
      if (part.name == name && !part.lengths.empty())
        length = std::max(length, part.lengths[0]);
  }
  return std::min(length, maxPorts);
}

namespace {
class Flattener {
public:
  Flattener(const Text &text, Direction direction, const Locations &locations)
      : text(text), direction(direction), locations(locations) {}

  std::vector<Port> run();

private:
  void addColumns(StringRef type, Port port);
  void addParts(const Variable &variable, ArrayRef<unsigned> lengths,
                const Port &port);
  void add(const Variable &variable, Port port);
  void addBuiltIn(const BuiltIn &builtIn);
  void addColors(StringRef name, bool isArray, unsigned index);

  const Text &text;
  Direction direction;
  const Locations &locations;
  std::vector<Port> ports;
  /// Of the next port.
  SlotKey key;
};
} // namespace

/// Types are spelled like `float`, `uvec2`, `mat3` and `dmat2x4`.
void Flattener::addColumns(StringRef type, Port port) {
  auto getCount = [](char digit) { return std::clamp(digit - '0', 1, 4); };
  port.type = type;
  port.kind = type.starts_with("u")   ? Scalar::Unsigned
              : type.starts_with("i") ? Scalar::Signed
                                      : Scalar::Float;
  auto [prefix, shape] = type.split("mat");
  if (type.contains("vec") || !shape.empty())
    port.size = getCount(type.back());
  if (!shape.empty()) {
    port.numColumns = getCount(shape.front());
    port.type = (prefix + "vec" + llvm::Twine(port.size)).str();
  }
  for (; port.column < port.numColumns; ++port.column) {
    port.key = key;
    ports.push_back(port);
    if (!shape.empty())
      ports.back().tail += "[" + std::to_string(port.column) + "]";
    if (key.isBuiltIn())
      key.component += port.size;
    else
      ++key.location;
  }
}

void Flattener::addParts(const Variable &variable, ArrayRef<unsigned> lengths,
                         const Port &port) {
  if (!lengths.empty()) {
    for (unsigned i = 0; i < lengths[0] && ports.size() < maxPorts; ++i) {
      Port element = port;
      element.tail += "[" + std::to_string(i) + "]";
      element.hostName += "[" + std::to_string(i) + "]";
      addParts(variable, lengths.drop_front(), element);
    }
    return;
  }
  if (variable.members.empty())
    return addColumns(variable.type, port);
  for (const Variable &member : variable.members) {
    Port part = port;
    part.tail += (variable.name.empty() ? "" : ".") + member.name.str();
    part.hostName += (part.hostName.empty() ? "" : ".") + member.name.str();
    key.component = 0;
    add(member, std::move(part));
  }
}

void Flattener::add(const Variable &variable, Port port) {
  key.location = variable.getLayout("location").value_or(key.location);
  key.component = variable.getLayout("component").value_or(key.component);
  key.index = variable.getLayout("index").value_or(key.index);
  if (auto given = locations.find(port.hostName); given != locations.end())
    key = given->second;
  for (const BuiltIn &builtIn : builtIns)
    if (variable.name == (ownPrefix + builtIn.name).str())
      key = {builtIn.builtIn};
  if (variable.has("flat"))
    port.interpolation = Interpolation::Flat;
  else if (variable.has("noperspective"))
    port.interpolation = Interpolation::Linear;
  bool isWhole = port.tail.empty();
  addParts(variable,
           ArrayRef(variable.lengths).drop_front(isWhole && port.isPerVertex),
           port);
}

void Flattener::addBuiltIn(const BuiltIn &builtIn) {
  bool isInput = direction == Direction::In;
  bool isOfVertex = builtIn.builtIn <= spv::BuiltInCullDistance;
  bool isOfPixel = builtIn.name.starts_with("Frag") ||
                   builtIn.builtIn == spv::BuiltInSampleMask;
  bool isOfPrimitive =
      builtIn.builtIn == spv::BuiltInLayer ||
      builtIn.builtIn == spv::BuiltInViewportIndex ||
      (builtIn.builtIn == spv::BuiltInPrimitiveId && text.isGeometry());
  if (text.isFragment() ? isInput || !isOfPixel : !isOfVertex && !isOfPrimitive)
    return;
  std::string name = "gl_" + builtIn.name.str();
  unsigned length = getBuiltInLength(text, name, direction);
  if (!length)
    return;
  Port port = {.tail = name, .hostName = name};
  if (isInput || text.isControl())
    port = {.head = isInput ? "gl_in" : "gl_out",
            .tail = "." + name,
            .hostName = name,
            .isPerVertex = true};
  key = {builtIn.builtIn};
  addParts({.type = builtIn.type}, ArrayRef(length).take_front(builtIn.isArray),
           port);
}

/// Adds a built-in colour of ES 100.
void Flattener::addColors(StringRef name, bool isArray, unsigned index) {
  unsigned length = getBuiltInLength(text, name, direction);
  key = {.index = index};
  if (length)
    addParts({.type = "vec4"}, ArrayRef(length).take_front(isArray),
             {.tail = name.str(), .hostName = name.str()});
}

std::vector<Port> Flattener::run() {
  for (const Variable &variable : text.variables) {
    if (!isStageVariable(variable, direction))
      continue;
    bool isColor = text.isFragment() && direction == Direction::Out;
    key = {.location = isColor ? 0 : Port::unknownLocation};
    // The members of a block without a name are globals.
    add(variable,
        {.head = variable.name.str(),
         .hostName = variable.name.empty() ? "" : variable.getHostName().str(),
         .isPerVertex = isPerVertex(text, variable)});
  }
  for (const BuiltIn &builtIn : builtIns)
    addBuiltIn(builtIn);
  if (text.isFragment() && direction == Direction::Out) {
    addColors("gl_FragColor", false, 0);
    addColors("gl_FragData", true, 0);
    addColors("gl_SecondaryFragColorEXT", false, 1);
    addColors("gl_SecondaryFragDataEXT", true, 1);
  }
  return std::move(ports);
}

std::vector<Port> gl::findPorts(const Text &text, Direction direction,
                                const Locations &locations) {
  return Flattener(text, direction, locations).run();
}
