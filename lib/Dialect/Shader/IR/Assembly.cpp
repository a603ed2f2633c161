//===- Assembly.cpp - Custom directives of the ops' assembly --------------===//

#include "Assembly.h"
#include "mlir/Interfaces/FunctionImplementation.h"

using namespace mlir;
using namespace mlir::shader;

ParseResult shader::parseConstant(OpAsmParser &parser, Attribute &value,
                                  Type &type) {
  if (succeeded(parser.parseOptionalKeyword("zero"))) {
    if (parser.parseColonType(type))
      return failure();
    value = isValueType(type) ? getZeroAttr(type)
                              : parser.getBuilder().getUnitAttr();
    return success();
  }
  if (parser.parseAttribute(value))
    return failure();
  auto typed = dyn_cast<TypedAttr>(value);
  if (!typed)
    return parser.parseColonType(type);
  type = typed.getType();
  return success();
}

void shader::printConstant(OpAsmPrinter &printer, Operation *, Attribute value,
                           Type type) {
  if (isa<UnitAttr>(value))
    printer << "zero";
  else
    printer << value;
  if (!isa<TypedAttr>(value))
    printer << " : " << type;
}

ParseResult
shader::parseCases(OpAsmParser &parser, ArrayAttr &values,
                   IntegerAttr &defaultIndex,
                   SmallVectorImpl<std::unique_ptr<Region>> &cases) {
  Builder &builder = parser.getBuilder();
  SmallVector<Attribute> lists;
  while (succeeded(parser.parseOptionalKeyword("case"))) {
    SmallVector<int64_t> list;
    auto parseLabel = [&]() -> ParseResult {
      if (failed(parser.parseOptionalKeyword("default")))
        return parser.parseInteger(list.emplace_back());
      if (defaultIndex)
        return parser.emitError(parser.getCurrentLocation(),
                                "a switch has one default at most");
      defaultIndex = builder.getI32IntegerAttr(lists.size());
      return success();
    };
    if (parser.parseCommaSeparatedList(parseLabel) ||
        parser.parseRegion(*cases.emplace_back(std::make_unique<Region>())))
      return failure();
    lists.push_back(builder.getDenseI64ArrayAttr(list));
  }
  values = builder.getArrayAttr(lists);
  return success();
}

void shader::printCases(OpAsmPrinter &printer, Operation *, ArrayAttr values,
                        IntegerAttr defaultIndex,
                        MutableArrayRef<Region> cases) {
  for (auto [index, list, region] : llvm::enumerate(values, cases)) {
    printer.printNewline();
    printer << "case ";
    llvm::ListSeparator comma;
    for (int64_t value : cast<DenseI64ArrayAttr>(list).asArrayRef())
      printer << StringRef(comma) << value;
    if (defaultIndex && defaultIndex.getValue() == index)
      printer << StringRef(comma) << "default";
    printer << ' ';
    printer.printRegion(region);
  }
}

ParseResult
shader::parseInitType(OpAsmParser &,
                      std::optional<OpAsmParser::UnresolvedOperand> init,
                      Type pointer, Type &type) {
  if (init)
    type = cast<PointerType>(pointer).getPointee();
  return success();
}

ParseResult shader::parsePartType(OpAsmParser &parser, Type composite,
                                  uint32_t index, Type &type) {
  type = getPartType(composite, index);
  if (type)
    return success();
  return parser.emitError(parser.getNameLoc())
         << composite << " has no part " << index;
}

ParseResult shader::parseMemberType(OpAsmParser &parser, Type base,
                                    uint32_t index, Type &type) {
  auto pointer = cast<PointerType>(base);
  if (parsePartType(parser, pointer.getPointee(), index, type))
    return failure();
  type = PointerType::get(type, pointer.getSpace());
  return success();
}

ParseResult shader::parseElementType(OpAsmParser &parser, Type base,
                                     Type &type) {
  if (succeeded(parser.parseOptionalArrow()))
    return parser.parseType(type);
  return parseMemberType(parser, base, 0, type);
}

void shader::printElementType(OpAsmPrinter &printer, Operation *, Type base,
                              Type type) {
  if (!getPartType(cast<PointerType>(base).getPointee(), 0))
    printer << " -> " << type;
}

ParseResult FuncOp::parse(OpAsmParser &parser, OperationState &result) {
  auto buildType = [](Builder &builder, ArrayRef<Type> inputs,
                      ArrayRef<Type> results,
                      function_interface_impl::VariadicFlag, std::string &) {
    return builder.getFunctionType(inputs, results);
  };
  return function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false,
      getFunctionTypeAttrName(result.name), buildType,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void FuncOp::print(OpAsmPrinter &printer) {
  function_interface_impl::printFunctionOp(
      printer, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
      getArgAttrsAttrName(), getResAttrsAttrName());
}

void AddressOfOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getResult(), getVariable());
}

void VarOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  if (getName())
    setName(getResult(), *getName());
}
