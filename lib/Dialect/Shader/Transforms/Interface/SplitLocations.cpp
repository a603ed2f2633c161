//===- SplitLocations.cpp - One variable for each location, in place ------===//

#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PartNames.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SPLITLOCATIONSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// Far more than any device has locations for.
constexpr unsigned kMaxParts = 1024;

namespace {
/// A new variable.
struct NewVariable {
  std::string name;
  /// Without the array of vertices.
  Type type;
  IOAttr io;
  bool isRelaxed;
  ArrayType vertices;
  InterfaceOp origin, variable = nullptr;
};

/// An old variable or a part of one.
struct Node {
  std::vector<Node> parts;
  unsigned slot = 0, component = 0;
};

class Splitter {
public:
  Splitter(Program &program, const SplitLocationsPassOptions &options)
      : program(program), options(options) {}
  LogicalResult run();

private:
  bool isAttribute(InterfaceOp variable) const {
    return program.getStage() == Stage::Vertex &&
           variable.getSpace() == Space::Input;
  }
  bool isWidened(InterfaceOp variable) const;
  bool staysWhole(InterfaceOp variable) const;
  LogicalResult describe(NewVariable part, Node &node);
  LogicalResult addLeaf(NewVariable leaf, Node &node);
  InterfaceOp getVariable(NewVariable &slot);
  void redirect(Operation *access, const Node &leaf, Value vertex,
                ArrayRef<Operation *> path);
  LogicalResult redirectAll(ArrayRef<AddressOfOp> addresses, const Node &root,
                            bool isArrayed);

  Program &program;
  SplitLocationsPassOptions options;
  std::vector<NewVariable> slots;
  /// By space, location, index and whether it is a patch's.
  DenseMap<std::tuple<Space, uint32_t, uint32_t, unsigned>, unsigned> places;
  uint32_t nextLocation = 0;
  unsigned numParts = 0;
  Growth growth{"splitting the accesses to inputs and outputs"};
};
} // namespace

bool Splitter::isWidened(InterfaceOp variable) const {
  if (program.getStage() == Stage::Fragment &&
      variable.getSpace() == Space::Output)
    return options.widenColors;
  return options.widenVaryings && !isAttribute(variable);
}

/// Whether nothing about `variable` changes, unless it shares its location.
bool Splitter::staysWhole(InterfaceOp variable) const {
  IOAttr io = variable.getIoAttr();
  Type type = variable.getType();
  if (!io || io.getBuiltin())
    return bool(io);
  if (auto array = dyn_cast<ArrayType>(type);
      array && options.arrayAttributes && isAttribute(variable) &&
      !io.getComponent())
    return !isa<ArrayType, StructType>(array.getElementType());
  return isa<MatrixType>(type) && isAttribute(variable);
}

LogicalResult Splitter::addLeaf(NewVariable leaf, Node &node) {
  IOAttr io = leaf.io;
  node.slot = slots.size();
  if (io.getBuiltin()) {
    slots.push_back(std::move(leaf));
    return success();
  }
  uint32_t location = nextLocation;
  nextLocation += getLocationCount(leaf.type);
  bool isMerged = !options.keepComponents && getScalarBits(leaf.type) == 32;
  auto getIO = [&](IOFlags flags) {
    return IOAttr::get(io.getContext(), std::nullopt, location,
                       isMerged ? 0 : io.getComponent(), io.getIndex(), flags);
  };
  leaf.io = getIO(io.getFlags());
  auto [known, isNew] =
      places.try_emplace({leaf.origin.getSpace(), location,
                          io.getIndex().value_or(0), io.has(IOFlags::Patch)},
                         node.slot);
  if (Type other = isNew ? leaf.type : slots[known->second].type;
      isFloatLike(other) != isFloatLike(leaf.type) ||
      getScalarBits(other) != getScalarBits(leaf.type))
    return leaf.origin.emitError()
           << "location " << location << " holds different kinds of numbers";
  if (isNew || !isMerged)
    slots.push_back(leaf);
  if (!isMerged)
    return success();

  node.slot = known->second;
  node.component = io.getComponent();
  NewVariable &slot = slots[node.slot];
  unsigned width =
      isWidened(leaf.origin) ? 4 : node.component + getWidth(leaf.type);
  slot.type = getVectorOrScalar(getScalarType(slot.type),
                                std::max(width, getWidth(slot.type)));
  slot.io = getIO(slot.io.getFlags() | io.getFlags());
  slot.isRelaxed &= leaf.isRelaxed;
  return success();
}

LogicalResult Splitter::describe(NewVariable part, Node &node) {
  unsigned count = getPartCount(part.type);
  if (++numParts + uint64_t(count) > kMaxParts)
    return part.origin.emitError()
           << "the inputs and outputs have more than " << kMaxParts << " parts";
  if (isScalarOrVector(part.type) || part.io.getBuiltin())
    return addLeaf(std::move(part), node);
  auto record = dyn_cast<StructType>(part.type);
  if (!count && !record)
    return part.origin.emitError()
           << "'" << part.name << "' has no fixed number of locations";
  for (unsigned index : llvm::seq(count)) {
    NewVariable inner = part;
    inner.type = getPartType(part.type, index);
    StringRef name;
    if (record) {
      const StructMember &member = record.getMember(index);
      name = member.name;
      inner.isRelaxed |=
          bitEnumContainsAny(member.qualifiers, Qualifiers::Relaxed);
      inner.io = getMemberIO(part.io, member.io, nextLocation);
    }
    inner.name = getPartName(part.name, name, index);
    if (failed(describe(std::move(inner), node.parts.emplace_back())))
      return failure();
  }
  return success();
}

InterfaceOp Splitter::getVariable(NewVariable &slot) {
  if (slot.variable)
    return slot.variable;
  slot.variable = program.createVariable<InterfaceOp>(
      slot.origin, slot.origin.getSpace(), slot.name,
      slot.vertices ? slot.vertices.withElement(slot.type) : slot.type);
  slot.variable.setIoAttr(slot.io);
  slot.variable.setIdAttr(slot.origin.getIdAttr());
  if (slot.isRelaxed)
    slot.variable.setQualifiers(Qualifiers::Relaxed);
  return slot.variable;
}

void Splitter::redirect(Operation *access, const Node &leaf, Value vertex,
                        ArrayRef<Operation *> path) {
  NewVariable &slot = slots[leaf.slot];
  ShaderBuilder b(access);
  Value pointer = b.address(getVariable(slot));
  if (vertex)
    pointer = b.element(pointer, vertex);
  Type type = getPointee(access->getOperand(0));
  if (slot.io.getBuiltin() || type == slot.type) {
    for (Operation *step : path)
      pointer = repeatAccess(b, step, pointer);
    return access->setOperand(0, pointer);
  }

  Value index;
  if (!path.empty()) {
    index = path.front()->getOperand(1);
    std::optional<int64_t> number = getConstantInt(index);
    if (leaf.component)
      index = number ? b.u32(*number + leaf.component)
                     : b.add(index, b.integer(index.getType(), leaf.component));
  }
  if (auto store = dyn_cast<StoreOp>(access)) {
    for (unsigned i : llvm::seq(getWidth(type))) {
      Value part =
          b.convert(b.slice(store.getValue(), i, 1), getScalarType(slot.type));
      b.store(index ? b.element(pointer, index)
                    : b.part(pointer, leaf.component + i),
              part);
    }
    return store.erase();
  }
  if (isa<LoadOp>(access) && index)
    return redirectAccess(access, b.element(pointer, index));
  // Only a whole variable can be interpolated.
  Operation *whole = b.clone(*access);
  whole->setOperand(0, pointer);
  Value all = whole->getResult(0);
  all.setType(slot.type);
  Value part = index ? b.load(b.element(b.var(slot.type, all), index))
                     : b.slice(all, leaf.component, getWidth(type));
  replaceOp(access, b.convert(part, type));
}

LogicalResult Splitter::redirectAll(ArrayRef<AddressOfOp> addresses,
                                    const Node &root, bool isArrayed) {
  SmallVector<Operation *> pending = splitAccesses(
      addresses,
      [](Value pointer) { return isScalarOrVector(getPointee(pointer)); },
      /*unrolls=*/true);
  while (!pending.empty()) {
    Operation *access = pending.pop_back_val();
    SmallVector<Operation *, 4> steps = getAccessPath(access->getOperand(0));
    ArrayRef<Operation *> path = steps;
    Value vertex = isArrayed ? path.consume_front()->getOperand(1) : Value();
    const Node *node = &root;
    for (; !node->parts.empty(); path = path.drop_front()) {
      auto member = dyn_cast<MemberOp>(path.front());
      std::optional<uint64_t> index =
          member ? member.getIndex()
                 : getConstantInt(path.front()->getOperand(1));
      if (!index)
        break;
      node = &node->parts[std::min<uint64_t>(*index, node->parts.size() - 1)];
    }
    if (node->parts.empty())
      redirect(access, *node, vertex, path);
    else if (failed(growth.add(access->getLoc(),
                               node->parts.size() * Growth::kPartsOfCase)))
      return failure();
    else
      pending.append(enumerateIndex(access, cast<ElementOp>(path.front())));
  }
  eraseUnusedPointers(addresses);
  return success();
}

LogicalResult Splitter::run() {
  SmallVector<std::tuple<InterfaceOp, Node, bool>, 8> roots;
  for (InterfaceOp variable : program.getModule().getOps<InterfaceOp>()) {
    if (staysWhole(variable))
      continue;
    IOAttr io = variable.getIoAttr();
    if (!io)
      io = IOAttr::get(variable.getContext());
    nextLocation = io.getLocation().value_or(0);
    NewVariable whole{
        variable.getSourceName().str(),
        variable.getType(),
        io,
        bitEnumContainsAny(variable.getQualifiers(), Qualifiers::Relaxed),
        {},
        variable};
    if (hasVertices(variable, program.getStage())) {
      whole.vertices = cast<ArrayType>(whole.type);
      whole.type = whole.vertices.getElementType();
    }
    auto &[_, root, isArrayed] =
        roots.emplace_back(variable, Node(), bool(whole.vertices));
    if (failed(describe(std::move(whole), root)))
      return failure();
  }
  // Most variables are their location's only one, and have its type.
  llvm::erase_if(roots, [&](auto &entry) {
    auto &[variable, root, isArrayed] = entry;
    if (!isScalarOrVector(variable.getType()))
      return false;
    NewVariable &slot = slots[root.slot];
    if (slot.origin != variable || slot.type != variable.getType())
      return false;
    slot.variable = variable;
    variable.setIoAttr(slot.io);
    return true;
  });
  if (roots.empty())
    return success();
  for (NewVariable &slot : slots)
    if (!slot.io.getBuiltin())
      getVariable(slot);
  AddressMap addresses = collectAddresses(program.getModule());
  for (auto &[variable, root, isArrayed] : roots)
    if (failed(redirectAll(addresses.lookup(variable.getSymNameAttr()), root,
                           isArrayed)))
      return failure();
  for (auto &[variable, root, isArrayed] : roots)
    program.erase(variable);
  return success();
}

namespace {
struct SplitLocations
    : ProgramPass<shader::impl::SplitLocationsPassBase<SplitLocations>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    return Splitter(program, {.keepComponents = keepComponents,
                              .widenVaryings = widenVaryings,
                              .widenColors = widenColors,
                              .arrayAttributes = arrayAttributes})
        .run();
  }
};
} // namespace
