//===- StageIO.cpp - What a stage takes in and gives out ------------------===//

#include "ShaderDialect/Dialect/Shader/StageIO.h"

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Ports
//===----------------------------------------------------------------------===//

Port shader::getPort(InterfaceOp variable) {
  bool isInput = variable.getSpace() == Space::Input;
  return {Port::Variable,
          variable.getType(),
          variable.getIoAttr(),
          variable.getSourceName(),
          isInput,
          !isInput};
}

static std::optional<Port> getParameterPort(FuncOp function, unsigned position,
                                            Stage stage) {
  Port port{Port::Argument,
            function.getArgumentTypes()[position],
            function.getArgAttrOfType<IOAttr>(position, ShaderDialect::kIO),
            function.getArgumentName(position),
            /*isInput=*/true,
            /*isOutput=*/false,
            position};
  if (auto pointer = dyn_cast<PointerType>(port.type)) {
    if (pointer.getSpace() != Space::Function)
      return std::nullopt;
    port.kind = Port::Pointer;
    port.type = pointer.getPointee();
    port.isInput = !function.getArgAttr(position, kOutParameter);
    port.isOutput =
        !port.isInput || function.getArgAttr(position, kInOutParameter);
  }
  if (!port.io && (stage == Stage::Kernel ||
                   !isa<LayoutTypeInterface>(stripArrays(port.type))))
    return std::nullopt;
  return port;
}

SmallVector<Port> shader::getPorts(FuncOp function, Stage stage) {
  SmallVector<Port> ports;
  for (unsigned position : llvm::seq(function.getNumArguments()))
    if (std::optional<Port> port = getParameterPort(function, position, stage))
      ports.push_back(*port);
  for (Type type : function.getResultTypes()) {
    auto name =
        function.getResultAttrOfType<StringAttr>(0, ShaderDialect::kName);
    ports.push_back(
        {Port::Result, type,
         function.getResultAttrOfType<IOAttr>(0, ShaderDialect::kIO),
         name ? name.getValue() : "result", /*isInput=*/false,
         /*isOutput=*/true});
  }
  return ports;
}

//===----------------------------------------------------------------------===//
// Facts about one leaf
//===----------------------------------------------------------------------===//

IOAttr IOLeaf::getIO() const {
  return IOAttr::get(type.getContext(), builtin, location, component, index,
                     flags);
}

bool shader::hasBuiltin(Stage stage, Space space, Builtin builtin) {
  const BuiltinInfo &info = getBuiltinInfo(builtin);
  return (space == Space::Input ? info.Readers : info.Writers) &
         getStageBit(stage);
}

bool shader::isVertexBuiltin(Builtin builtin) {
  using enum Builtin;
  return llvm::is_contained({Position, PointSize, ClipDistance, CullDistance},
                            builtin);
}

bool shader::isIndexBuiltin(Builtin builtin) {
  using enum Builtin;
  return llvm::is_contained(
      {PrimitivePointIndices, PrimitiveLineIndices, PrimitiveTriangleIndices},
      builtin);
}

IOAttr shader::getMemberIO(IOAttr whole, IOAttr own, uint32_t &nextLocation) {
  if (!own)
    return whole;
  nextLocation = own.getLocation().value_or(nextLocation);
  return IOAttr::get(own.getContext(), own.getBuiltin(), std::nullopt,
                     own.getComponent(), own.getIndex(),
                     own.getFlags() | whole.getFlags());
}

bool shader::isArrayed(const IOLeaf &leaf, Stage stage, Space space) {
  bool isInput = space == Space::Input;
  if (stage == Stage::Fragment)
    return isInput && bitEnumContainsAny(leaf.flags, IOFlags::PerVertex);
  if (stage == Stage::Mesh)
    return !isInput && !(leaf.builtin && isIndexBuiltin(*leaf.builtin));
  if (stage != Stage::TessControl &&
      !(isInput && (stage == Stage::TessEval || stage == Stage::Geometry)))
    return false;
  return leaf.builtin ? isVertexBuiltin(*leaf.builtin)
                      : !bitEnumContainsAny(leaf.flags, IOFlags::Patch);
}

/// Whether all numbers in `type` are floats that a rasteriser interpolates.
static bool canInterpolate(Type type) {
  type = stripArrays(type);
  if (auto structType = dyn_cast<StructType>(type))
    return llvm::all_of(
        structType.getMembers(),
        [](const StructMember &member) { return canInterpolate(member.type); });
  if (auto matrix = dyn_cast<MatrixType>(type))
    type = matrix.getColumnType();
  return !isIntegerLike(type) && !getScalarType(type).isF64();
}

IOFlags shader::getImpliedFlags(const IOLeaf &leaf, Stage stage, Space space) {
  if (leaf.builtin == Builtin::TessLevelOuter ||
      leaf.builtin == Builtin::TessLevelInner)
    return IOFlags::Patch;
  if (stage == Stage::Fragment && space == Space::Input && !leaf.vertices &&
      !canInterpolate(leaf.type))
    return IOFlags::Flat;
  if (stage == Stage::Mesh && space == Space::Output && leaf.builtin &&
      !isVertexBuiltin(*leaf.builtin) && !isIndexBuiltin(*leaf.builtin))
    return IOFlags::PerPrimitive;
  return IOFlags::None;
}

unsigned shader::getLocationCount(Type type) {
  uint64_t count = 1;
  if (auto array = dyn_cast<ArrayType>(type)) {
    count =
        uint64_t(array.getCount()) * getLocationCount(array.getElementType());
  } else if (auto matrix = dyn_cast<MatrixType>(type)) {
    count = matrix.getColumns() * getLocationCount(matrix.getColumnType());
  } else if (auto structType = dyn_cast<StructType>(type)) {
    count = 0;
    for (const StructMember &member : structType.getMembers())
      if (count < kMaxLocations)
        count += getLocationCount(member.type);
  } else if (getWidth(type) > 2 && getScalarBits(type) == 64) {
    count = 2;
  }
  return std::clamp<uint64_t>(count, 1, kMaxLocations);
}

//===----------------------------------------------------------------------===//
// Finding the leaves
//===----------------------------------------------------------------------===//

namespace {
struct LeafFinder {
  void visit(IOLeaf node, IOAttr io);
  bool holdsVertices(IOLeaf node, Type element) const;

  Stage stage;
  Space space;
  bool hasVertexArrays;
  SmallVector<IOLeaf, 1> leaves = {};
  std::optional<uint32_t> nextLocation = {};
  unsigned emptyStructs = 0;
};
} // namespace

/// Whether `node`, an array of `element`, runs over vertices or primitives. A
/// block says what it is on its members.
bool LeafFinder::holdsVertices(IOLeaf node, Type element) const {
  auto block = dyn_cast<StructType>(stripArrays(element));
  if (block && block.size() && block.getMember(0).io)
    node.flags = node.flags | block.getMember(0).io.getFlags();
  return hasVertexArrays && !node.vertices && isArrayed(node, stage, space);
}

void LeafFinder::visit(IOLeaf node, IOAttr io) {
  if (io) {
    node.builtin = io.getBuiltin();
    node.component = io.getComponent();
    node.index = io.getIndex();
    node.flags = node.flags | io.getFlags();
    if (io.getLocation())
      nextLocation = io.getLocation();
  }
  if (auto array = dyn_cast<ArrayType>(node.type);
      array && holdsVertices(node, array.getElementType())) {
    node.vertices = array;
    node.type = array.getElementType();
    node.path.push_back(IOLeaf::kEachVertex);
  }

  auto structType = dyn_cast<StructType>(node.type);
  if (!structType || node.builtin) {
    // An array of blocks is one leaf, and only their members say `patch`.
    auto block = dyn_cast<StructType>(stripArrays(node.type));
    if (block && block.size() && block.getMember(0).io)
      node.flags =
          node.flags | (block.getMember(0).io.getFlags() & IOFlags::Patch);
    if (!node.builtin && nextLocation) {
      node.location = nextLocation;
      nextLocation =
          llvm::SaturatingAdd(*nextLocation, getLocationCount(node.type));
    }
    leaves.push_back(std::move(node));
    return;
  }
  // Empty structs count too, or sharing them could make the tree immense.
  if (!structType.size() && ++emptyStructs > kMaxLocations)
    leaves.resize(kMaxLocations + 1, node);
  for (auto [index, member] : llvm::enumerate(structType.getMembers())) {
    if (leaves.size() > kMaxLocations)
      return;
    IOLeaf child = node;
    child.path.push_back(index);
    child.name = member.name.getValue();
    child.type = member.type;
    child.qualifiers = member.qualifiers;
    visit(std::move(child), member.io);
  }
}

SmallVector<IOLeaf, 1> shader::getLeaves(const Port &port, Stage stage,
                                         Space space) {
  // In a signature, a stage gives the outputs of its own invocation alone.
  LeafFinder finder{stage, space,
                    port.kind == Port::Variable || space == Space::Input};
  IOLeaf root;
  root.name = port.name;
  root.type = port.type;
  finder.visit(std::move(root), port.io);
  return std::move(finder.leaves);
}

bool shader::hasVertices(InterfaceOp variable, Stage stage) {
  if (!isa<ArrayType>(variable.getType()))
    return false;
  SmallVector<IOLeaf, 1> leaves =
      getLeaves(getPort(variable), stage, variable.getSpace());
  return !leaves.empty() && leaves.front().vertices;
}

FailureOr<uint32_t> shader::joinControlPoints(Location loc, uint32_t a,
                                              uint32_t b) {
  if (a && b && a != b)
    return emitError(loc) << "a patch is given both " << a << " and " << b
                          << " control points";
  return std::max(a, b);
}
