//===- Decorations.cpp - Attributes against the original's ----------------===//

#include "Decorations.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::ArrayRef;
using llvm::Error;
using llvm::StringRef;

/// Returns the type in which each index of the path of `slot` selects.
static llvm::SmallVector<Id> getEnclosingTypes(const Module &module,
                                               const Slot &slot) {
  Id type = module.getPointee(slot.variable);
  if (slot.arrayLength)
    type = module.getPartType(type, 0);
  llvm::SmallVector<Id> types;
  for (uint32_t index : slot.path)
    types.push_back(std::exchange(type, module.getPartType(type, index)));
  return types;
}

bool metal::isDecorated(const Module &module, const Slot &slot,
                        spv::Decoration decoration) {
  llvm::SmallVector<Id> types = getEnclosingTypes(module, slot);
  for (auto [type, index] : llvm::zip(types, slot.path))
    if (module.getDecoration(type, decoration, index))
      return true;
  return module.getDecoration(slot.variable, decoration).has_value();
}

llvm::SmallVector<const Instruction *, 1>
metal::findModes(const Shader &shader, spv::ExecutionMode mode) {
  llvm::SmallVector<const Instruction *, 1> found;
  for (const Instruction &op : shader.module.instructions)
    if ((op.opcode == spv::OpExecutionMode ||
         op.opcode == spv::OpExecutionModeId) &&
        op[0] == shader.interface.function && op[1] == uint32_t(mode))
      found.push_back(&op);
  return found;
}

namespace {
class DecorationChecker {
public:
  DecorationChecker(const Source &source, const Program &program,
                    const Shader &original)
      : source(source), program(program), original(original),
        module(original.module), interface(original.interface) {}

  Error run();

private:
  bool hasMode(spv::ExecutionMode mode) const {
    return !findModes(original, mode).empty();
  }
  void fail(size_t token, const llvm::Twine &message) {
    if (!fault)
      fault.emplace(token, message.str());
  }
  /// The text has `attribute` on `declaration` just if the original `asks`.
  void expect(const Declaration &declaration, StringRef attribute, bool asks);
  void checkType(const Port &port, const Slot &slot);
  void checkInterpolation(const Port &port, const Slot &slot);
  void checkDepth(const Attribute &depth);
  void checkBuiltIn(const Port &port, const Slot *slot);
  void checkPort(const Port &port);
  void checkFragmentFunction();
  void checkInterlock();
  void checkSampleRate();
  void checkClipping();

  const Source &source;
  const Program &program;
  const Shader &original;
  const Module &module;
  const Interface &interface;
  std::optional<std::pair<size_t, std::string>> fault;
};
} // namespace

void DecorationChecker::expect(const Declaration &declaration,
                               StringRef attribute, bool asks) {
  if (asks != (declaration.find(attribute) != nullptr))
    fail(declaration.token, "'" + declaration.name +
                                (asks ? "' lacks [[" : "' has [[") + attribute +
                                "]], which the original " +
                                (asks ? "asks for" : "does not ask for"));
}

/// A varying links only to its own type. An attribute or a colour is converted,
/// so it may be wider.
void DecorationChecker::checkType(const Port &port, const Slot &slot) {
  llvm::SmallVector<Id> types = getEnclosingTypes(module, slot);
  NumberType own = {slot.scalar};
  if (!types.empty() && module.get(types.back()).opcode == spv::OpTypeVector)
    own.lanes = module.getNumParts(types.back());
  Scalar scalar = port.type.scalar;
  bool suits = port.declaration.find("user") ? scalar.bits == own.scalar.bits &&
                                                   port.type.lanes == own.lanes
                                             : scalar.bits >= own.scalar.bits;
  if (!suits || scalar.kind != own.scalar.kind)
    fail(port.declaration.token, "'" + port.declaration.name + "' has type " +
                                     port.type.spell() +
                                     ", and in the original " + own.spell());
}

static StringRef getInterpolation(const Port &port) {
  for (const Attribute &attribute : port.declaration.attributes)
    if (attribute.name == "flat" || attribute.name.ends_with("_perspective"))
      return attribute.name;
  return port.interpolation == Interpolation::Linear ? "center_no_perspective"
                                                     : "center_perspective";
}

void DecorationChecker::checkInterpolation(const Port &port, const Slot &slot) {
  auto has = [&](spv::Decoration decoration) {
    return isDecorated(module, slot, decoration);
  };
  // An interpolant's methods choose the place.
  std::string wanted = port.isInterpolant             ? "center"
                       : has(spv::DecorationSample)   ? "sample"
                       : has(spv::DecorationCentroid) ? "centroid"
                                                      : "center";
  wanted +=
      has(spv::DecorationNoPerspective) ? "_no_perspective" : "_perspective";
  if (has(spv::DecorationFlat) || has(spv::DecorationPerPrimitiveEXT))
    wanted = "flat";
  if (StringRef found = getInterpolation(port); found != wanted)
    fail(port.declaration.token, "'" + port.declaration.name + "' is [[" +
                                     found + "]], and in the original [[" +
                                     wanted + "]]");
}

/// A direction is a promise, which the text may make only if the original does.
void DecorationChecker::checkDepth(const Attribute &depth) {
  if (depth.argument != "any" && !hasMode(spv::ExecutionModeDepthUnchanged) &&
      !hasMode(depth.argument == "less" ? spv::ExecutionModeDepthLess
                                        : spv::ExecutionModeDepthGreater))
    fail(depth.token,
         "the original does not promise [[depth(" + depth.argument + ")]]");
}

void DecorationChecker::checkBuiltIn(const Port &port, const Slot *slot) {
  const Declaration &declaration = port.declaration;
  bool isInput = port.kind != Port::Output && port.kind != Port::MeshMember;
  if (isInput) {
    if (port.key.builtIn == spv::BuiltInSampleMask)
      expect(declaration, "post_depth_coverage",
             hasMode(spv::ExecutionModePostDepthCoverage));
  } else if (!slot) {
    if (interface.isFragment())
      expect(declaration, port.attribute, false);
  } else if (const Attribute *depth = declaration.find("depth")) {
    checkDepth(*depth);
  } else if (port.key.builtIn == spv::BuiltInPosition &&
             isDecorated(module, *slot, spv::DecorationInvariant)) {
    expect(declaration, "invariant", true);
  }
}

void DecorationChecker::checkPort(const Port &port) {
  bool isOutput = port.kind == Port::Output || port.kind == Port::MeshMember;
  ArrayRef<Slot> slots = isOutput ? interface.outputs : interface.inputs;
  auto find = [&](const SlotKey &key) {
    const Slot *slot = llvm::find_if(
        slots, [&](const Slot &candidate) { return candidate.key == key; });
    return slot == slots.end() ? nullptr : slot;
  };
  if (port.key.isBuiltIn() && !port.declaration.find("user"))
    return checkBuiltIn(port, find(port.key));
  if (!isOutput && port.kind != Port::Varying && port.kind != Port::Attribute)
    return;
  SlotKey key = port.key;
  for (unsigned lane = 0; lane < port.type.lanes; ++lane, ++key.component) {
    const Slot *slot = find(key);
    if (!slot)
      continue;
    checkType(port, *slot);
    if (port.kind != Port::Varying)
      continue;
    if (port.isPerVertex != (slot->arrayLength != 0))
      fail(port.declaration.token,
           "'" + port.declaration.name + "' is per vertex on only one side");
    else if (!port.isPerVertex && slot->scalar.isFloat())
      checkInterpolation(port, *slot);
  }
}

void DecorationChecker::checkFragmentFunction() {
  expect(*program.entry, "early_fragment_tests",
         hasMode(spv::ExecutionModeEarlyFragmentTests) ||
             hasMode(spv::ExecutionModePostDepthCoverage));
  checkInterlock();
  checkSampleRate();
}

/// Returns the variable that a pointer or an image comes from.
static Id findVariable(const Module &module, Id id) {
  const Instruction *op = &module.get(id);
  while (op->isAccessChain() || op->opcode == spv::OpLoad ||
         op->opcode == spv::OpImageTexelPointer)
    op = &module.get((*op)[0]);
  return op->result;
}

/// Counts the bindings that a critical section writes, its callees aside.
static size_t countInterlockedBindings(const Shader &shader) {
  std::set<std::pair<uint32_t, uint32_t>> bindings;
  bool isLive = false, isInside = false;
  for (const Instruction &op : shader.module.instructions) {
    if (op.opcode == spv::OpFunction)
      isLive = shader.interface.live.contains(op.result);
    if (op.opcode == spv::OpBeginInvocationInterlockEXT)
      isInside = isLive;
    if (op.opcode == spv::OpEndInvocationInterlockEXT ||
        op.opcode == spv::OpFunctionEnd)
      isInside = false;
    if (!isInside || (op.opcode != spv::OpStore &&
                      op.opcode != spv::OpImageWrite && !isAtomic(op.opcode)))
      continue;
    Id variable = findVariable(shader.module, op[0]);
    for (const Resource &resource : shader.interface.resources)
      if (resource.variable == variable)
        bindings.emplace(resource.set, resource.binding);
  }
  return bindings.size();
}

void DecorationChecker::checkInterlock() {
  constexpr spv::ExecutionMode interlocks[] = {
      spv::ExecutionModePixelInterlockOrderedEXT,
      spv::ExecutionModePixelInterlockUnorderedEXT,
      spv::ExecutionModeSampleInterlockOrderedEXT,
      spv::ExecutionModeSampleInterlockUnorderedEXT};
  if (!interface.writesMemory ||
      llvm::none_of(interlocks, [&](auto mode) { return hasMode(mode); }))
    return;
  size_t numOrdered = llvm::count(source.tokens, "raster_order_group");
  if (!numOrdered)
    fail(program.entry->token, "the original has an interlock, and no resource "
                               "has a [[raster_order_group]]");
  else if (numOrdered < countInterlockedBindings(original))
    fail(program.entry->token, "the original's interlock covers a resource "
                               "that lacks a [[raster_order_group]]");
}

/// With one sample to a pixel, a run cannot tell how often the shader runs.
void DecorationChecker::checkSampleRate() {
  auto isPerSample = [&](Id id) {
    auto builtIn = module.getDecoration(id, spv::DecorationBuiltIn);
    return builtIn == spv::BuiltInSampleId ||
           builtIn == spv::BuiltInSamplePosition;
  };
  if (llvm::any_of(interface.live, isPerSample) &&
      llvm::none_of(program.ports, [](const Port &port) {
        return port.attribute == "sample_id";
      }))
    fail(program.entry->token, "the original runs for each sample, and no "
                               "input is [[sample_id]]");
}

/// The varying that repeats a clip distance has its value, but does not clip.
void DecorationChecker::checkClipping() {
  if (llvm::any_of(program.ports, [](const Port &port) {
        return port.declaration.find("clip_distance");
      }))
    return;
  for (const Port &port : program.ports)
    if ((port.kind == Port::Output || port.kind == Port::MeshMember) &&
        port.key.builtIn == spv::BuiltInClipDistance)
      fail(port.declaration.token,
           "the original clips, and no output is [[clip_distance]]");
}

Error DecorationChecker::run() {
  for (const Port &port : program.ports)
    checkPort(port);
  if (interface.isFragment())
    checkFragmentFunction();
  else
    checkClipping();
  return fault ? source.reject(fault->first, fault->second) : Error::success();
}

Error metal::checkDecorations(const Source &source, const Program &program,
                              const Shader &original) {
  return DecorationChecker(source, program, original).run();
}
