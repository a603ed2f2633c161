//===- Reflection.cpp - A module's interface as JSON ----------------------===//
//
// The keys and shapes are those that hosts already read from
// `spirv-cross --reflect`.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "DeclaredTypes.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shader;
namespace json = llvm::json;

void shader::addNumbers(
    json::Object &object,
    ArrayRef<std::pair<StringLiteral, std::optional<uint32_t>>> numbers) {
  for (auto [key, number] : numbers)
    if (number)
      object[StringRef(key)] = *number;
}

static json::Value reflectScalar(Attribute value) {
  if (auto real = dyn_cast_or_null<FloatAttr>(value)) {
    double number = real.getValueAsDouble();
    return std::isfinite(number) ? json::Value(number) : nullptr;
  }
  auto integer = dyn_cast_or_null<IntegerAttr>(value);
  if (!integer)
    return nullptr;
  APInt bits = integer.getValue();
  if (bits.getBitWidth() == 1)
    return bits.isOne();
  if (integer.getType().isSignedInteger())
    return bits.getSExtValue();
  return bits.getZExtValue();
}

json::Object shader::reflectSpecConstant(SpecConstantOp constant) {
  return json::Object{
      {"name", toJSONString(constant.getSourceName())},
      {"id", constant.getSpecId().value_or(0)},
      {"type", getReflectedType(constant.getType())},
      {"variable_id", constant.getId().value_or(0)},
      {"default_value", reflectScalar(constant.getValueAttr())}};
}

namespace {
/// One dimension of a workgroup.
struct Extent {
  int64_t size = 1;
  std::optional<uint32_t> specId = {};
};
} // namespace

static SpecConstantOp findSpecConstant(Operation *user, Attribute symbol) {
  auto name = dyn_cast_or_null<FlatSymbolRefAttr>(symbol);
  return name ? SymbolTable::lookupNearestSymbolFrom<SpecConstantOp>(user, name)
              : nullptr;
}

static Extent getExtent(Value value) {
  while (auto cast = value.getDefiningOp<BitcastOp>())
    value = cast->getOperand(0);
  if (auto use = value.getDefiningOp<SpecValueOp>()) {
    SpecConstantOp constant = findSpecConstant(use, use.getConstantAttr());
    auto module = constant->getParentOfType<ModuleOp>();
    return {
        uint32_t(evaluateDefaults(module).lookup(constant.getSymNameAttr())),
        constant.getSpecId()};
  }
  return {getConstantInt(value).value_or(0)};
}

/// The size by default; 0 where that cannot be evaluated.
static std::array<Extent, 3> getWorkgroupSize(EntryPointOp entry) {
  std::array<Extent, 3> extents;
  Attribute size = entry.getModel().getWorkgroupSize();
  if (auto numbers = dyn_cast_or_null<DenseI32ArrayAttr>(size))
    for (auto [extent, number] : llvm::zip(extents, numbers.asArrayRef()))
      extent.size = uint32_t(number);
  SpecConstantOp constant = findSpecConstant(entry, size);
  if (!constant)
    return extents;

  Attribute whole = constant.getValueAttr();
  Operation *parts = nullptr;
  if (!whole)
    parts = constant.getBody().front().back().getOperand(0).getDefiningOp();
  if (auto literal = dyn_cast_or_null<ConstantOp>(parts))
    whole = literal.getValue();
  for (auto [index, extent] : llvm::enumerate(extents)) {
    if (whole)
      extent.size =
          cast<IntegerAttr>(getConstantPart(whole, constant.getType(), index))
              .getValue()
              .getZExtValue();
    else if (isa<ConstructOp>(parts) && parts->getNumOperands() == 3)
      extent = getExtent(parts->getOperand(index));
    else
      extent.size = 0;
  }
  return extents;
}

static bool hasWorkgroup(EntryPointOp entry) {
  return llvm::is_contained({Stage::Compute, Stage::Task, Stage::Mesh},
                            entry.getStage());
}

json::Object shader::reflectEntryPoint(EntryPointOp entry) {
  json::Object result{{"name", toJSONString(entry.getName())},
                      {"stage", getStageExtension(entry.getStage())}};
  if (!hasWorkgroup(entry))
    return result;
  json::Array sizes, ids;
  for (Extent extent : getWorkgroupSize(entry)) {
    sizes.push_back(extent.size);
    ids.push_back(extent.specId);
  }
  result["workgroup_size"] = std::move(sizes);
  result["workgroup_size_constant_ids"] = std::move(ids);
  return result;
}

namespace {
class Reflector {
public:
  Reflector(ModuleOp module, ArrayRef<uint32_t> words)
      : module(module), words(words), names(module),
        defaults(evaluateDefaults(module)) {}
  json::Object run(EntryPointOp entry);

private:
  void append(StringRef list, json::Object item);
  void addEntryPoints();
  void addTypes();
  void addInterface(const DenseSet<StringAttr> &listed);
  void addResource(ResourceOp resource);
  void addArrayShape(json::Object &item, Type type);
  json::Object describeMember(const StructMember &member, unsigned index);
  json::Object describeVariable(VariableOpInterface variable);
  std::string getTypeName(Type type);
  uint64_t getBlockSize(StructType block);

  ModuleOp module;
  ArrayRef<uint32_t> words;
  ReflectedNames names;
  DenseMap<StringAttr, int64_t> defaults;
  json::Object document;
  DenseMap<StringAttr, uint32_t> constantIds;
  /// Structs that were written in MLIR have no id until they get one here.
  llvm::MapVector<StructType, uint32_t> structIds;
};
} // namespace

void Reflector::append(StringRef list, json::Object item) {
  json::Value &items = document.try_emplace(list, json::Array()).first->second;
  items.getAsArray()->push_back(std::move(item));
}

void Reflector::addEntryPoints() {
  auto entries = llvm::to_vector(module.getOps<EntryPointOp>());
  llvm::sort(entries, [](EntryPointOp a, EntryPointOp b) {
    return std::pair(a.getStage(), a.getName()) <
           std::pair(b.getStage(), b.getName());
  });
  for (EntryPointOp entry : entries) {
    json::Object item{{"name", toJSONString(entry.getName())},
                      {"mode", getStageExtension(entry.getStage())}};
    if (hasWorkgroup(entry)) {
      json::Array sizes, areIds;
      for (Extent extent : getWorkgroupSize(entry)) {
        sizes.push_back(extent.specId ? *extent.specId : extent.size);
        areIds.push_back(extent.specId.has_value());
      }
      item["workgroup_size"] = std::move(sizes);
      item["workgroup_size_is_spec_constant_id"] = std::move(areIds);
    }
    append("entryPoints", std::move(item));
  }
}

std::string Reflector::getTypeName(Type type) {
  type = stripArrays(type);
  if (auto pointer = dyn_cast<PointerType>(type))
    return getTypeName(pointer.getPointee());
  if (auto record = dyn_cast<StructType>(type))
    return "_" + llvm::utostr(structIds.lookup(record));
  return getReflectedType(type);
}

/// Lengths stand innermost first. One that is not a literal is the id of its
/// specialisation constant.
void Reflector::addArrayShape(json::Object &item, Type type) {
  json::Array lengths, areLiteral;
  while (auto array = dyn_cast<ArrayType>(type)) {
    FlatSymbolRefAttr symbol = array.getCountSymbol();
    lengths.insert(lengths.begin(), symbol
                                        ? constantIds.lookup(symbol.getAttr())
                                        : array.getCount());
    areLiteral.insert(areLiteral.begin(), json::Value(!symbol));
    type = array.getElementType();
  }
  if (lengths.empty())
    return;
  item["array"] = std::move(lengths);
  item["array_size_is_literal"] = std::move(areLiteral);
}

json::Object Reflector::describeMember(const StructMember &member,
                                       unsigned index) {
  json::Object item{{"name", member.name.empty()
                                 ? json::Value("_m" + llvm::utostr(index))
                                 : toJSONString(member.name)},
                    {"type", getTypeName(member.type)}};
  addArrayShape(item, member.type);
  if (member.io && member.io.getLocation())
    item["location"] = *member.io.getLocation();
  if (member.offset)
    item["offset"] = *member.offset;
  if (auto array = dyn_cast<ArrayType>(member.type); array && array.getStride())
    item["array_stride"] = array.getStride();
  if (member.matrixStride)
    item["matrix_stride"] = member.matrixStride;
  if (member.isRowMajor())
    item["row_major"] = true;
  if (isa<PointerType>(stripArrays(member.type)))
    item["physical_pointer"] = true;
  return item;
}

void Reflector::addTypes() {
  uint32_t lastId = 0;
  AttrTypeWalker walker;
  walker.addWalk([&](StructType record) {
    structIds.try_emplace(record, record.getId());
    lastId = std::max(lastId, record.getId());
  });
  forEachOp(module, [&](Operation *op) {
    if (auto variable = dyn_cast<VariableOpInterface>(op))
      walker.walk(variable.getType());
    for (Type type : op->getResultTypes())
      walker.walk(type);
  });
  for (auto &[record, id] : structIds)
    id = id ? id : ++lastId;

  json::Object types;
  for (auto [record, id] : structIds) {
    json::Array members;
    for (auto [index, member] : llvm::enumerate(record.getMembers()))
      members.push_back(describeMember(member, index));
    std::string key = getTypeName(record);
    StringRef name = record.getSourceName();
    // A struct that points to its own kind also has a stand-in with no members.
    if (!members.empty() || !types.get(key))
      types[key] =
          json::Object{{"name", toJSONString(name.empty() ? key : name)},
                       {"members", std::move(members)}};
  }
  if (!words.empty())
    addDeclaredTypes(types, words, module);
  if (!types.empty())
    document["types"] = std::move(types);
}

json::Object Reflector::describeVariable(VariableOpInterface variable) {
  json::Object item{{"type", getTypeName(variable.getType())},
                    {"name", toJSONString(names.get(variable))}};
  addArrayShape(item, variable.getType());
  return item;
}

static bool isBuiltin(InterfaceOp variable) {
  auto isSet = [](IOAttr io) { return io && io.getBuiltin(); };
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  return isSet(variable.getIoAttr()) ||
         (block && llvm::any_of(block.getMembers(), [&](const auto &member) {
            return isSet(member.io);
          }));
}

void Reflector::addInterface(const DenseSet<StringAttr> &listed) {
  bool isOnlyEntry = llvm::hasSingleElement(module.getOps<EntryPointOp>());
  for (auto variable : module.getOps<InterfaceOp>()) {
    if (isBuiltin(variable) || !(listed.contains(variable.getSymNameAttr()) ||
                                 (isOnlyEntry && !variable.getId())))
      continue;
    json::Object item = describeVariable(variable);
    if (IOAttr io = variable.getIoAttr())
      addNumbers(item,
                 {{"location", io.getLocation()}, {"index", io.getIndex()}});
    append(variable.getSpace() == Space::Input ? "inputs" : "outputs",
           std::move(item));
  }
}

/// Those of the variable, and those that all members of a storage block have.
static Qualifiers getQualifiers(ResourceOp resource) {
  Type element = stripArrays(resource.getType());
  Qualifiers shared = Qualifiers::None;
  if (auto block = dyn_cast<StructType>(element);
      block && block.size() && resource.getSpace() == Space::Storage) {
    shared = block.getMember(0).qualifiers;
    for (const StructMember &member : block.getMembers())
      shared = shared & member.qualifiers;
  }
  return resource.getQualifiers() | shared;
}

/// Up to the end of the last member, with constants at their defaults.
uint64_t Reflector::getBlockSize(StructType block) {
  if (!block.size())
    return 0;
  const StructMember &last =
      *llvm::max_element(block.getMembers(), [](const auto &a, const auto &b) {
        return a.offset < b.offset;
      });
  uint64_t offset = last.offset.value_or(0);
  if (auto inner = dyn_cast<StructType>(last.type))
    return offset + getBlockSize(inner);
  if (auto array = dyn_cast<ArrayType>(last.type);
      array && array.getCountSymbol())
    return offset + uint64_t(array.getStride()) *
                        defaults.lookup(array.getCountSymbol().getAttr());
  return offset + getDeclaredSize(last);
}

void Reflector::addResource(ResourceOp resource) {
  StringRef kind = getResourceKind(resource);
  if (kind.empty())
    return;
  json::Object item = describeVariable(resource);
  Type element = stripArrays(resource.getType());
  auto block = dyn_cast<StructType>(element);
  if (resource.getSpace() == Space::PushConstant)
    item["push_constant"] = true;
  else if (block)
    item["block_size"] = getBlockSize(block);
  for (Qualifiers qualifier :
       {Qualifiers::WriteOnly, Qualifiers::ReadOnly, Qualifiers::Restrict,
        Qualifiers::Coherent, Qualifiers::Volatile})
    if (bitEnumContainsAny(getQualifiers(resource), qualifier))
      item[stringifyQualifiers(qualifier)] = true;
  addNumbers(item, {{"location", resource.getLocation()},
                    {"set", resource.getSet()},
                    {"binding", resource.getBinding()},
                    {"input_attachment_index", resource.getAttachment()}});
  if (std::optional<HeapViewAttr> view = resource.getHeap())
    item["heap"] = stringifyHeap(view->getHeap());
  if (auto image = dyn_cast<ImageType>(element);
      image && image.getFormat() != ImageFormat::Unknown && kind == "images")
    item["format"] = stringifyImageFormat(image.getFormat());
  append(kind, std::move(item));
}

json::Object Reflector::run(EntryPointOp entry) {
  for (auto constant : module.getOps<SpecConstantOp>()) {
    // Conversion adds a cast, with no id, to a length that was signed.
    FlatSymbolRefAttr source = getCastSource(constant);
    uint32_t id = source ? constantIds.lookup(source.getAttr()) : 0;
    constantIds[constant.getSymNameAttr()] = constant.getId().value_or(id);
    if (constant.getSpecId())
      append("specialization_constants", reflectSpecConstant(constant));
  }
  addEntryPoints();
  addTypes();
  DenseSet<StringAttr> listed;
  if (ArrayAttr symbols = entry ? entry.getInterfaceAttr() : nullptr)
    for (auto symbol : symbols.getAsRange<FlatSymbolRefAttr>())
      listed.insert(symbol.getAttr());
  if (entry)
    addInterface(listed);
  // From SPIR-V 1.4 on, an entry point lists its resources too.
  bool listsAll = entry && !words.empty() && words[1] >= 0x10400;
  for (auto resource : module.getOps<ResourceOp>())
    if (!listsAll || resource.getHeap() ||
        listed.contains(resource.getSymNameAttr()))
      addResource(resource);
  return std::move(document);
}

json::Object shader::reflectModule(ModuleOp module, EntryPointOp entry,
                                   ArrayRef<uint32_t> words) {
  return Reflector(module, words).run(entry);
}
