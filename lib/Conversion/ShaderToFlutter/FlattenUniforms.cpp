//===- FlattenUniforms.cpp - Flutter's list of uniforms -------------------===//
//
// Flutter binds by position, so the order made here is a promise to its users:
// ascending location, then declaration order, then user inputs by location,
// with the parts of each variable in order.
//
// An aggregate is split until its parts are types that a uniform can have. What
// is indexed by a computed value across several uniforms is first copied to a
// private variable.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PartNames.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include <map>

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_FLATTENUNIFORMSPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

namespace {
/// A variable or a part of one: a single uniform, or parts of its own.
struct Node {
  Type type;
  ResourceOp uniform = nullptr;
  std::vector<Node> parts = {};
  GlobalOp mirror = nullptr;
};

class Flattener {
public:
  Flattener(Program &program, bool takesInputs, bool intsAsFloats)
      : program(program), takesInputs(takesInputs), intsAsFloats(intsAsFloats),
        addresses(collectAddresses(program.getModule())) {}
  LogicalResult run();

private:
  Type getUniformType(Type type) const;
  Node declare(Type type, const std::string &name, Location loc);
  Value read(ShaderBuilder &b, const Node &node);
  GlobalOp getMirror(Node &node);
  LogicalResult redirect(Value pointer, Node &node);
  LogicalResult flatten(VariableOpInterface variable);

  Program &program;
  bool takesInputs;
  bool intsAsFloats;
  AddressMap addresses;
  SmallVector<ResourceOp> uniforms;
};
} // namespace

/// The type that declares `type` as one uniform with the same floats, or null.
Type Flattener::getUniformType(Type type) const {
  Type real = Float32Type::get(type.getContext());
  if (isImage(type))
    return type;
  if (isScalarOrVector(type))
    return getScalarType(type).isSignedInteger(32) && !intsAsFloats
               ? type
               : withScalar(type, real);
  if (auto matrix = dyn_cast<MatrixType>(type)) {
    if (matrix.getRows() == matrix.getColumns())
      return MatrixType::get(matrix.getColumns(), matrix.getRows(), real);
    return ArrayType::get(VectorType::get(matrix.getRows(), real),
                          matrix.getColumns());
  }
  auto array = dyn_cast<ArrayType>(type);
  if (!array || !array.getCount() || isImage(array.getElementType()))
    return nullptr;
  Type element = getUniformType(array.getElementType());
  if (!element || isa<ArrayType>(element))
    return nullptr;
  return ArrayType::get(element, array.getCount());
}

Node Flattener::declare(Type type, const std::string &name, Location loc) {
  Node node{type};
  if (Type declared = getUniformType(type)) {
    node.uniform = program.createVariable<ResourceOp>(
        program.getEntryPoint(), Space::Handle, name, declared);
    node.uniform->setLoc(loc);
    uniforms.push_back(node.uniform);
    return node;
  }
  auto record = dyn_cast<StructType>(type);
  for (unsigned index : llvm::seq(getPartCount(type))) {
    StringRef member =
        record ? record.getMember(index).name.getValue() : StringRef();
    node.parts.push_back(declare(getPartType(type, index),
                                 getPartName(name, member, index), loc));
  }
  return node;
}

/// Reads a `type` from the uniform at `pointer`, which may hold it as floats.
static Value readAs(ShaderBuilder &b, Value pointer, Type type) {
  if (getPointee(pointer) == type || isScalarOrVector(type))
    return b.convert(b.load(pointer), type);
  return buildParts(b, type, [&](unsigned index) {
    return readAs(b, b.part(pointer, index), getPartType(type, index));
  });
}

Value Flattener::read(ShaderBuilder &b, const Node &node) {
  if (node.uniform)
    return readAs(b, AddressOfOp::create(b, ResourceOp(node.uniform)),
                  node.type);
  return buildParts(b, node.type,
                    [&](unsigned index) { return read(b, node.parts[index]); });
}

GlobalOp Flattener::getMirror(Node &node) {
  if (node.mirror)
    return node.mirror;
  node.mirror = program.createVariable<GlobalOp>(
      program.getEntryPoint(), Space::Private, "gathered", node.type);
  ShaderBuilder b = program.getPrologue();
  Value value = read(b, node);
  b.store(AddressOfOp::create(b, node.mirror), value);
  return node.mirror;
}

/// Moves what `user` does through its pointer to `target`, whose parts are
/// arranged alike, and erases it.
static void moveAccess(Operation *user, Value target) {
  ShaderBuilder b(user);
  if (auto load = dyn_cast<LoadOp>(user))
    return replaceOp(load, readAs(b, target, load.getType()));
  if (!isa<MemberOp, ElementOp>(user))
    return user->setOperand(0, target);
  Value part = repeatAccess(b, user, target);
  for (Operation *next : llvm::to_vector(user->getUsers()))
    moveAccess(next, part);
  user->erase();
}

LogicalResult Flattener::redirect(Value pointer, Node &node) {
  for (Operation *user : llvm::to_vector(pointer.getUsers())) {
    ShaderBuilder b(user);
    std::optional<int64_t> index;
    if (auto member = dyn_cast<MemberOp>(user))
      index = member.getIndex();
    else if (auto element = dyn_cast<ElementOp>(user))
      index = getConstantInt(element.getIndex());

    if (node.uniform) {
      moveAccess(user, AddressOfOp::create(b, node.uniform));
    } else if (index && uint64_t(*index) < node.parts.size()) {
      if (failed(redirect(user->getResult(0), node.parts[*index])))
        return failure();
    } else if (holds(node.type, isHandle)) {
      return emitError(user->getLoc(),
                       "Flutter binds each image on its own, so what holds "
                       "one needs a constant index within its bounds");
    } else if (isa<LoadOp>(user)) {
      replaceOp(user, read(b, node));
    } else {
      moveAccess(user, AddressOfOp::create(b, getMirror(node)));
    }
  }
  pointer.getDefiningOp()->erase();
  return success();
}

LogicalResult Flattener::flatten(VariableOpInterface variable) {
  Type type = variable.getType();
  std::string name = variable.getSourceName().str();
  StringAttr symbol = variable.getSymNameAttr();
  auto resource = dyn_cast<ResourceOp>(*variable);
  IntegerAttr location = resource ? resource.getLocationAttr() : nullptr;
  Location loc = variable.getLoc();
  if (name.empty() && !isa<StructType>(type))
    name = symbol.str();
  // First, so that its name is free.
  program.erase(variable);

  Node root = declare(type, name, loc);
  if (root.uniform)
    root.uniform.setLocationAttr(location);
  for (AddressOfOp address : addresses.lookup(symbol))
    if (failed(redirect(address, root)))
      return failure();
  return success();
}

/// The variables that the host fills, in the order of their uniforms.
static SmallVector<VariableOpInterface> getSupplied(ModuleOp module,
                                                    bool takesInputs) {
  std::multimap<uint64_t, VariableOpInterface> found;
  constexpr uint64_t kUnplaced = 1ull << 32;
  for (Operation &op : *module.getBody()) {
    if (auto resource = dyn_cast<ResourceOp>(op)) {
      std::optional<uint64_t> location = resource.getLocation();
      found.emplace(location.value_or(kUnplaced), resource);
    } else if (auto input = dyn_cast<InterfaceOp>(op);
               takesInputs && input && input.getSpace() == Space::Input) {
      IOAttr io = input.getIoAttr();
      if (auto block = dyn_cast<StructType>(input.getType());
          block && block.size() && !(io && io.getLocation()))
        io = block.getMember(0).io;
      if (io && !io.getBuiltin())
        found.emplace(2 * kUnplaced + io.getComponent() +
                          4 * uint64_t(io.getLocation().value_or(0)),
                      input);
    }
  }
  return llvm::to_vector(llvm::make_second_range(found));
}

LogicalResult Flattener::run() {
  uint64_t scalars = 0;
  for (VariableOpInterface variable :
       getSupplied(program.getModule(), takesInputs)) {
    if (variable.getSpace() == Space::Storage &&
        !addresses.contains(variable.getSymNameAttr())) {
      program.erase(variable);
      continue;
    }
    scalars = llvm::SaturatingAdd(
        scalars, countScalars(variable.getType(), kMaxUniformScalars));
    if (scalars > kMaxUniformScalars)
      return emitError(variable.getLoc())
             << "with '" << variable.getSourceName()
             << "' the uniforms pass the limit of " << kMaxUniformScalars
             << " scalars; keep the data in an image";
    if (failed(flatten(variable)))
      return failure();
  }
  // Once a variable has several uniforms or no location, they are renumbered.
  if (!llvm::all_of(uniforms, [](ResourceOp op) { return op.getLocation(); }))
    for (auto [index, uniform] : llvm::enumerate(uniforms))
      uniform.setLocation(index);
  return success();
}

namespace {
struct FlattenUniforms
    : ProgramPass<flutter::impl::FlattenUniformsPassBase<FlattenUniforms>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    return Flattener(program, inputsAsUniforms, intsAsFloats).run();
  }
};
} // namespace
