//===- Lowering.cpp - What the SkSL passes share --------------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;

unsigned sksl::getLevels(Region &region) {
  // A continuing region may be printed inside an `if` in the body.
  auto loop = dyn_cast<LoopOp>(region.getParentOp());
  return loop && &region == &loop.getContinuing() ? 2 : 1;
}

Value sksl::callHelper(ShaderBuilder &b, StringRef name, Type result,
                       ValueRange operands) {
  SmallVector<Value, 4> arguments;
  for (Value operand : operands)
    arguments.push_back(
        isIntegerLike(operand.getType()) ? b.withSign(operand, true) : operand);
  Type type = isIntegerLike(result) ? withSign(result, true) : result;
  return b.bitcast(HelperOp::create(b, type, name, arguments), result);
}

sksl::ForOp sksl::repeat(ShaderBuilder &b, int64_t count, StringRef indexName,
                         function_ref<void(Value)> body) {
  Type type = b.getSIntType();
  auto loop =
      ForOp::create(b, indexName, b.getIntegerAttr(type, 0), Predicate::LT,
                    b.getIntegerAttr(type, count), b.getIntegerAttr(type, 1));
  b.fill(loop.getBody(),
         [&] { body(loop.getBody().addArgument(type, b.getLoc())); });
  return loop;
}

Value sksl::buildParts(ShaderBuilder &b, Type type,
                       function_ref<Value(unsigned)> makePart) {
  return b.construct(
      type, llvm::map_to_vector(llvm::seq(getPartCount(type)), makePart));
}

bool sksl::holdsArray(Type type) {
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isa<ArrayType>(type);
  // A struct can have thousands of members, and be asked about at every op.
  auto answer = intern(type.getAsOpaquePointer(), 0, [&] {
    return Attribute(BoolAttr::get(
        type.getContext(),
        llvm::any_of(record.getMembers(), [](const StructMember &member) {
          return holdsArray(member.type);
        })));
  });
  return cast<BoolAttr>(answer).getValue();
}

void sksl::copy(ShaderBuilder &b, Value target, Value source) {
  Type type = getPointee(target);
  if (type == getPointee(source) && !holdsArray(type))
    return b.store(target, b.load(source));
  if (isa<ArrayType>(type)) {
    repeat(b, getPartCount(type), "i", [&](Value index) {
      Value element = b.element(target, index);
      copy(b, element, b.element(source, index));
    });
    return;
  }
  for (unsigned index : llvm::seq(getPartCount(type))) {
    Value member = b.part(target, index);
    copy(b, member, b.part(source, index));
  }
}

SmallVector<Operation *, 4> sksl::getAccessPath(Value pointer) {
  SmallVector<Operation *, 4> path;
  for (Operation *op = pointer.getDefiningOp();
       isa_and_nonnull<MemberOp, ElementOp>(op);
       op = op->getOperand(0).getDefiningOp())
    path.push_back(op);
  std::reverse(path.begin(), path.end());
  return path;
}

Value sksl::repeatAccess(ShaderBuilder &b, Operation *step, Value base) {
  if (auto member = dyn_cast<MemberOp>(step))
    return b.part(base, member.getIndex());
  return b.element(base, cast<ElementOp>(step).getIndex());
}

void sksl::eraseUnusedPath(Value pointer) {
  SmallVector<Operation *, 4> path = getAccessPath(pointer);
  for (Operation *step : llvm::reverse(path)) {
    if (!step->use_empty())
      return;
    step->erase();
  }
}

void sksl::setPrivate(Value pointer) {
  pointer.setType(PointerType::get(getPointee(pointer), Space::Private));
  for (Operation *user : pointer.getUsers())
    if (isa<MemberOp, ElementOp>(user))
      setPrivate(user->getResult(0));
}

namespace {
class TypeConversion {
public:
  explicit TypeConversion(function_ref<Type(Type)> convert)
      : convert(convert) {}

  Type operator()(Type type) {
    if (Type known = converted.lookup(type))
      return known;
    Type result = convert(convertParts(type));
    return converted[type] = result;
  }

private:
  /// A changed type loses its layout, which no longer fits and SkSL lacks.
  Type convertParts(Type type) {
    if (auto pointer = dyn_cast<PointerType>(type))
      return PointerType::get((*this)(pointer.getPointee()),
                              pointer.getSpace());
    if (auto array = dyn_cast<ArrayType>(type)) {
      Type element = (*this)(array.getElementType());
      return element == array.getElementType() ? array
                                               : array.withElement(element);
    }
    auto record = dyn_cast<StructType>(type);
    if (!record)
      return type;
    SmallVector<StructMember> members;
    bool changed = false;
    for (const StructMember &member : record.getMembers()) {
      members.push_back({member.name, (*this)(member.type)});
      changed |= members.back().type != member.type;
    }
    return changed ? record.withMembers(members) : record;
  }

  function_ref<Type(Type)> convert;
  DenseMap<Type, Type> converted;
};
} // namespace

void sksl::replaceTypes(ModuleOp module, function_ref<Type(Type)> convert) {
  TypeConversion conversion(convert);
  forEachOp(module, [&](Operation *op) {
    for (Value result : op->getResults())
      result.setType(conversion(result.getType()));
    if (auto function = dyn_cast<FuncOp>(op)) {
      for (Value parameter : function.getArguments())
        parameter.setType(conversion(parameter.getType()));
      function.setType(FunctionType::get(
          module.getContext(), function.getBody()->getArgumentTypes(),
          llvm::map_to_vector(function.getResultTypes(),
                              std::ref(conversion))));
    } else if (isa<GlobalOp, ResourceOp, InterfaceOp>(op)) {
      auto variable = cast<VariableOpInterface>(op);
      variable.setType(conversion(variable.getType()));
    }
  });
}

void sksl::replaceValues(
    Operation *root, function_ref<Value(ShaderBuilder &, Operation *)> lower) {
  SmallVector<std::pair<Operation *, Value>> replacements;
  forEachOp(root, [&](Operation *op) {
    ShaderBuilder b(op);
    if (Value replacement = op->getNumResults() == 1 ? lower(b, op) : Value())
      replacements.emplace_back(op, replacement);
  });
  // Backwards, since a replacement may be the result of an earlier op.
  for (auto [op, replacement] : llvm::reverse(replacements))
    replaceOp(op, replacement);
}
