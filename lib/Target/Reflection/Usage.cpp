//===- Usage.cpp - What an entry point uses, with types as fields ---------===//

#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/TypeSwitch.h"
#include <map>

using namespace mlir;
using namespace mlir::shader;
namespace json = llvm::json;

static void addScalar(json::Object &fields, Type scalar) {
  fields["base"] = isBoolLike(scalar)     ? "bool"
                   : isFloatLike(scalar)  ? "float"
                   : isBFloatLike(scalar) ? "bfloat"
                   : isSignedLike(scalar) ? "int"
                                          : "uint";
  if (!isBoolLike(scalar))
    fields["bits"] = getScalarBits(scalar);
}

static void addImage(json::Object &fields, ImageType image) {
  addScalar(fields, image.getElementType());
  fields["dimension"] = stringifyDim(image.getDim());
  fields["arrayed"] = image.isArrayed();
  fields["multisampled"] = image.has(ImageFlags::Multisampled);
  fields["depth"] = image.has(ImageFlags::Depth);
  fields["storage"] = image.has(ImageFlags::Storage);
}

json::Object shader::reflectTypeFields(Type type) {
  json::Object fields;
  json::Array lengths;
  for (; isa<ArrayType>(type); type = getPartType(type, 0))
    lengths.push_back(cast<ArrayType>(type).getCount());
  if (!lengths.empty())
    fields["array"] = std::move(lengths);
  fields["kind"] =
      TypeSwitch<Type, StringRef>(type)
          .Case([&](MatrixType matrix) {
            addScalar(fields, matrix.getElementType());
            addNumbers(fields, {{"rows", matrix.getRows()},
                                {"columns", matrix.getColumns()}});
            return "matrix";
          })
          .Case<VectorType, IntegerType, FloatType>([&](Type) {
            addScalar(fields, getScalarType(type));
            fields["components"] = getWidth(type);
            return isa<VectorType>(type) ? "vector" : "scalar";
          })
          .Case(
              [&](ImageType image) { return addImage(fields, image), "image"; })
          .Case([&](SampledImageType pair) {
            return addImage(fields, pair.getImage()), "sampled_image";
          })
          .Case([&](StructType record) {
            fields["name"] = toJSONString(record.getSourceName());
            return "struct";
          })
          .Case([](SamplerType) { return "sampler"; })
          .Case([](PointerType) { return "pointer"; })
          .Default([](Type) { return "acceleration_structure"; });
  return fields;
}

/// Marks the members of the struct, or of each of the array of structs, at
/// `pointer` that the code may touch.
static void markUsed(Value pointer, llvm::BitVector &used) {
  for (Operation *user : pointer.getUsers()) {
    if (auto member = dyn_cast<MemberOp>(user))
      used.set(member.getIndex());
    else if (isa<ElementOp>(user))
      markUsed(user->getResult(0), used);
    else
      used.set();
  }
}

static llvm::BitVector findUsedMembers(StructType block,
                                       ArrayRef<AddressOfOp> addresses) {
  llvm::BitVector used(block.size());
  for (AddressOfOp address : addresses)
    markUsed(address, used);
  return used;
}

json::Array shader::reflectMembers(ResourceOp buffer, const Reach &reach) {
  LayoutRule rule = buffer.getSpace() == Space::Uniform ? LayoutRule::Std140
                                                        : LayoutRule::Std430;
  auto block =
      cast<StructType>(declareLayout(stripArrays(buffer.getType()), rule));
  llvm::BitVector used =
      findUsedMembers(block, reach.getVariables().lookup(buffer));
  json::Array members;
  for (auto [index, member] : llvm::enumerate(block.getMembers()))
    members.push_back(
        json::Object{{"name", toJSONString(member.name)},
                     {"offset", member.offset},
                     {"size", getDeclaredSize(member)},
                     {"type_fields", reflectTypeFields(member.type)},
                     {"used", used.test(index)}});
  return members;
}

static void addInterface(json::Object &function, const Reach &reach,
                         Stage stage, Space space) {
  json::Array located;
  std::map<Builtin, Type> builtins;
  for (const auto &[variable, addresses] : reach.getVariables()) {
    auto port = dyn_cast<InterfaceOp>(variable);
    if (!port || port.getSpace() != space)
      continue;
    auto block = dyn_cast<StructType>(stripArrays(port.getType()));
    llvm::BitVector members =
        block ? findUsedMembers(block, addresses) : llvm::BitVector();
    for (const IOLeaf &leaf : getLeaves(getPort(port), stage, space)) {
      ArrayRef<unsigned> path = leaf.path;
      path = path.drop_while(
          [](unsigned step) { return step == IOLeaf::kEachVertex; });
      bool isUsed = port.getInitializerAttr() ||
                    (path.empty() ? !addresses.empty() : members.test(path[0]));
      if (leaf.builtin && isUsed)
        builtins.emplace(*leaf.builtin, leaf.type);
      if (!leaf.location)
        continue;
      StringRef name =
          path.empty() ? port.getSourceName() : block.getMember(path[0]).name;
      located.push_back(json::Object{
          {"name", toJSONString(name)},
          {"location", *leaf.location},
          {"component", leaf.component},
          {"patch", bitEnumContainsAny(leaf.flags, IOFlags::Patch)},
          {"type_fields", reflectTypeFields(leaf.type)},
          {"used", isUsed}});
    }
  }
  json::Array names;
  json::Object types;
  for (auto [builtin, type] : builtins) {
    names.push_back(stringifyBuiltin(builtin));
    types[stringifyBuiltin(builtin)] = reflectTypeFields(type);
  }
  std::string side = space == Space::Input ? "input" : "output";
  function[side + "s"] = std::move(located);
  function[side + "_builtins"] = std::move(names);
  function[side + "_builtin_types"] = std::move(types);
}

void shader::addUsage(json::Object &function, EntryPointOp entry,
                      const Reach &reach) {
  ModelAttr model = entry.getModel();
  function["execution_modes"] =
      json::Array(llvm::map_range(model.getModes(), stringifyMode));
  if (model.getOutputVertices())
    function["output_vertices"] = model.getOutputVertices();
  for (Space space : {Space::Input, Space::Output})
    addInterface(function, reach, entry.getStage(), space);
}
