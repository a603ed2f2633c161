//===- ReplaceTypes.cpp - Change a type wherever it occurs ----------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

using namespace mlir;
using namespace mlir::shader;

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
  Type convertParts(Type type) {
    if (auto pointer = dyn_cast<PointerType>(type))
      return PointerType::get((*this)(pointer.getPointee()),
                              pointer.getSpace());
    if (auto array = dyn_cast<ArrayType>(type)) {
      Type element = (*this)(array.getElementType());
      return element == array.getElementType()
                 ? array
                 : array.withElement(element, array.getStride());
    }
    auto record = dyn_cast<StructType>(type);
    if (!record)
      return type;
    SmallVector<StructMember> members;
    bool changed = false;
    for (const StructMember &member : record.getMembers()) {
      StructMember &copy = members.emplace_back(member);
      copy.type = (*this)(member.type);
      if (!isa<MatrixType>(stripArrays(copy.type)))
        copy.matrixStride = 0;
      changed |= copy.type != member.type;
    }
    return changed ? record.withMembers(members) : record;
  }

  function_ref<Type(Type)> convert;
  DenseMap<Type, Type> converted;
};
} // namespace

void shader::replaceTypes(ModuleOp module, function_ref<Type(Type)> convert) {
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
    } else if (auto constant = dyn_cast<SpecConstantOp>(op)) {
      constant.setType(conversion(constant.getType()));
    }
  });
}
