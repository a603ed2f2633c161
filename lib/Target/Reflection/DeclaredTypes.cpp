//===- DeclaredTypes.cpp - The types of a SPIR-V module as JSON -----------===//
//
// Reflection lists structs that nothing uses, and refers to the target of a
// pointer by its id. The IR has neither, so they are read from the words. The
// importer has checked only the length of an instruction that nothing uses.
//
//===----------------------------------------------------------------------===//

#include "DeclaredTypes.h"
#include "llvm/ADT/StringExtras.h"

#include <map>
#include <spirv/unified1/spirv.hpp>

using namespace mlir;
using namespace mlir::shader;
namespace json = llvm::json;

/// Of arrays and pointers around one another, which ends any cycle.
constexpr unsigned kMaxLevels = 16;

namespace {
using Words = ArrayRef<uint32_t>;

struct Declaration {
  spv::Op opcode = spv::OpNop;
  /// Those after the result.
  Words operands;

  uint32_t operator[](size_t index) const {
    return index < operands.size() ? operands[index] : 0;
  }
  bool isArray() const {
    return opcode == spv::OpTypeArray || opcode == spv::OpTypeRuntimeArray;
  }
  bool isPhysicalPointer() const {
    return opcode == spv::OpTypePointer &&
           (*this)[0] == spv::StorageClassPhysicalStorageBuffer;
  }
};

class TypeReader {
public:
  TypeReader(Words words, ModuleOp module);
  void addAll(json::Object &types);

private:
  static constexpr uint32_t kWhole = ~0u, kName = ~0u;

  void read(spv::Op opcode, Words operands);
  Declaration get(uint32_t id) const { return declarations.lookup(id); }
  const Words *find(uint32_t id, uint32_t member, uint32_t decoration) const;
  std::optional<uint32_t> getNumber(uint32_t id, uint32_t member,
                                    spv::Decoration decoration) const;
  json::Value getName(uint32_t id, uint32_t member, std::string other) const;
  Type getNumericType(uint32_t id, unsigned levels = 3) const;
  std::optional<uint32_t> getReferent(uint32_t id) const;
  std::optional<uint32_t> addShape(json::Object &item, uint32_t id) const;
  std::optional<std::string> spell(uint32_t id, unsigned levels) const;
  std::optional<json::Object> describeMember(uint32_t id, unsigned index) const;
  std::optional<json::Object> describe(uint32_t id) const;

  MLIRContext *context;
  /// Wide keys, since the table reserves the largest ones.
  llvm::MapVector<uint64_t, Declaration> declarations;
  std::map<std::array<uint32_t, 3>, Words> annotations;
  DenseSet<uint64_t> fixedConstants;
};
} // namespace

static std::string getKey(uint32_t id) { return "_" + llvm::utostr(id); }

TypeReader::TypeReader(Words words, ModuleOp module)
    : context(module.getContext()) {
  for (auto constant : module.getOps<SpecConstantOp>())
    if (constant.getId() && !constant.getSpecId())
      fixedConstants.insert(*constant.getId());
  for (Words rest = words.drop_front(5); !rest.empty();) {
    auto opcode = spv::Op(rest[0] & spv::OpCodeMask);
    size_t size = rest[0] >> spv::WordCountShift;
    if (opcode == spv::OpFunction || !size || size > rest.size())
      break;
    read(opcode, rest.slice(1, size - 1));
    rest = rest.drop_front(size);
  }
}

void TypeReader::read(spv::Op opcode, Words operands) {
  Declaration all{opcode, operands};
  auto from = [&](size_t first) {
    return operands.drop_front(std::min(first, operands.size()));
  };
  if (opcode == spv::OpName)
    annotations[{all[0], kWhole, kName}] = from(1);
  else if (opcode == spv::OpMemberName)
    annotations[{all[0], all[1], kName}] = from(2);
  else if (opcode == spv::OpDecorate)
    annotations[{all[0], kWhole, all[1]}] = from(2);
  else if (opcode == spv::OpMemberDecorate)
    annotations[{all[0], all[1], all[2]}] = from(3);
  else if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePointer)
    declarations[all[0]] = {opcode, from(1)};
  else if (opcode >= spv::OpConstant && opcode <= spv::OpSpecConstantOp)
    declarations[all[1]] = {opcode, from(2)};
}

const Words *TypeReader::find(uint32_t id, uint32_t member,
                              uint32_t decoration) const {
  auto found = annotations.find({id, member, decoration});
  return found == annotations.end() ? nullptr : &found->second;
}

std::optional<uint32_t>
TypeReader::getNumber(uint32_t id, uint32_t member,
                      spv::Decoration decoration) const {
  const Words *arguments = find(id, member, decoration);
  if (!arguments || arguments->empty())
    return std::nullopt;
  return arguments->front();
}

json::Value TypeReader::getName(uint32_t id, uint32_t member,
                                std::string other) const {
  const Words *words = find(id, member, kName);
  StringRef name;
  if (words)
    name = {reinterpret_cast<const char *>(words->data()), 4 * words->size()};
  name = name.take_front(name.find('\0'));
  return name.empty() ? json::Value(std::move(other)) : toJSONString(name);
}

/// A scalar, vector or matrix; null for anything else.
Type TypeReader::getNumericType(uint32_t id, unsigned levels) const {
  Declaration type = get(id);
  Builder b(context);
  if (type.opcode == spv::OpTypeBool)
    return b.getI1Type();
  if (type.opcode == spv::OpTypeInt && type[0] >= 8 && type[0] <= 64)
    return b.getIntegerType(type[0], type[1]);
  if (type.opcode == spv::OpTypeFloat)
    return type[0] == 16   ? b.getF16Type()
           : type[0] == 64 ? b.getF64Type()
                           : b.getF32Type();
  Type part = levels > 1 && type[1] >= 2 && type[1] <= 4
                  ? getNumericType(type[0], levels - 1)
                  : nullptr;
  if (type.opcode == spv::OpTypeVector && part && part.isIntOrFloat())
    return VectorType::get(type[1], part);
  if (auto column = dyn_cast_or_null<VectorType>(part);
      type.opcode == spv::OpTypeMatrix && column && isFloatLike(column))
    return MatrixType::get(type[1], column.getNumElements(),
                           column.getElementType());
  return nullptr;
}

/// What a physical pointer points to, or the element of an array of them.
std::optional<uint32_t> TypeReader::getReferent(uint32_t id) const {
  Declaration type = get(id);
  if (type.isPhysicalPointer())
    return type[1];
  if (type.isArray() && get(type[0]).isPhysicalPointer())
    return type[0];
  return std::nullopt;
}

/// Adds the lengths of the arrays that `id` is, and gives the type in them.
std::optional<uint32_t> TypeReader::addShape(json::Object &item,
                                             uint32_t id) const {
  json::Array lengths, areLiteral;
  for (Declaration array; (array = get(id)).isArray(); id = array[0]) {
    bool isSized = array.opcode == spv::OpTypeArray;
    bool isLiteral = !isSized || get(array[1]).opcode == spv::OpConstant;
    if (lengths.size() == kMaxLevels ||
        (fixedConstants.contains(array[1]) &&
         find(array[1], kWhole, spv::DecorationSpecId)))
      return std::nullopt;
    lengths.insert(lengths.begin(), isLiteral ? get(array[1])[0] : array[1]);
    areLiteral.insert(areLiteral.begin(), json::Value(isLiteral));
  }
  if (!lengths.empty()) {
    item["array"] = std::move(lengths);
    item["array_size_is_literal"] = std::move(areLiteral);
  }
  return id;
}

/// The name of a type without its arrays.
std::optional<std::string> TypeReader::spell(uint32_t id,
                                             unsigned levels) const {
  Declaration type = get(id);
  if (Type number = getNumericType(id))
    return getReflectedType(number);
  if (type.opcode == spv::OpTypeStruct)
    return getName(id, kWhole, getKey(id)).getAsString()->str();
  if (!levels || !(type.isArray() || type.isPhysicalPointer()))
    return std::nullopt;
  std::optional<std::string> name = spell(type[!type.isArray()], levels - 1);
  json::Object shape;
  std::optional<uint32_t> inner = addShape(shape, type[1]);
  if (!name || type.isArray() || !inner ||
      get(*inner).opcode == spv::OpTypeStruct)
    return name;
  if (json::Array *lengths = shape.getArray("array"))
    for (const json::Value &length : *lengths)
      *name += llvm::utostr(*length.getAsInteger()) + "_";
  return *name + "Pointer";
}

std::optional<json::Object> TypeReader::describeMember(uint32_t id,
                                                       unsigned index) const {
  uint32_t type = get(id)[index];
  json::Object item{{"name", getName(id, index, "_m" + llvm::utostr(index))}};
  std::optional<uint32_t> inner = addShape(item, type);
  if (!inner)
    return std::nullopt;
  if (std::optional<uint32_t> referent = getReferent(type))
    item["type"] = getKey(*referent);
  else if (get(*inner).opcode == spv::OpTypeStruct)
    item["type"] = getKey(*inner);
  else if (Type number = getNumericType(*inner))
    item["type"] = getReflectedType(number);
  else
    return std::nullopt;
  addNumbers(
      item,
      {{"location", getNumber(id, index, spv::DecorationLocation)},
       {"offset", getNumber(id, index, spv::DecorationOffset)},
       {"array_stride", getNumber(type, kWhole, spv::DecorationArrayStride)},
       {"matrix_stride", getNumber(id, index, spv::DecorationMatrixStride)}});
  if (find(id, index, spv::DecorationRowMajor))
    item["row_major"] = true;
  if (get(type).isPhysicalPointer())
    item["physical_pointer"] = true;
  return item;
}

std::optional<json::Object> TypeReader::describe(uint32_t id) const {
  Declaration type = get(id);
  std::optional<std::string> name = spell(id, kMaxLevels);
  json::Object item;
  if (!name || !addShape(item, id))
    return std::nullopt;
  item["name"] = std::move(*name);
  if (type.isPhysicalPointer()) {
    item["type"] = getKey(type[1]);
    item["physical_pointer"] = true;
  } else if (type.isArray()) {
    item["type"] = getKey(type[0]);
    item["array_stride"] =
        getNumber(id, kWhole, spv::DecorationArrayStride).value_or(0);
  } else {
    json::Array members;
    for (unsigned index : llvm::seq<unsigned>(
             type.opcode == spv::OpTypeStruct ? type.operands.size() : 0)) {
      std::optional<json::Object> member = describeMember(id, index);
      if (!member)
        return std::nullopt;
      members.push_back(std::move(*member));
    }
    item["members"] = std::move(members);
  }
  return item;
}

void TypeReader::addAll(json::Object &types) {
  llvm::SetVector<uint64_t> wanted;
  for (auto &[id, declaration] : declarations) {
    if (declaration.opcode == spv::OpTypeStruct)
      wanted.insert(id);
    else if (std::optional<uint32_t> referent = getReferent(id))
      wanted.insert(*referent);
    // A pointer to an array is itself listed once it is loaded from memory.
    if (Declaration held = get(declaration[1]);
        declaration.opcode == spv::OpTypePointer && held.isPhysicalPointer() &&
        get(held[1]).isArray())
      wanted.insert(declaration[1]);
  }
  for (uint32_t id : wanted) {
    // The IR is as good, and has seen decoration groups, unless pointers or
    // offsets on only some members are lost in it.
    Words members = get(id).operands;
    auto hasOffset = [&](unsigned index) {
      return find(id, index, spv::DecorationOffset) != nullptr;
    };
    size_t offsets =
        llvm::count_if(llvm::seq<unsigned>(members.size()), hasOffset);
    if (types.get(getKey(id)) && (!offsets || offsets == members.size()) &&
        llvm::none_of(members, [&](uint32_t member) {
          return getReferent(member).has_value();
        }))
      continue;
    if (std::optional<json::Object> item = describe(id))
      types[getKey(id)] = std::move(*item);
  }
}

void shader::addDeclaredTypes(json::Object &types, ArrayRef<uint32_t> words,
                              ModuleOp module) {
  TypeReader(words, module).addAll(types);
}
