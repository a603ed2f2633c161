//===- Import.cpp - Builds a module of the spirv dialects -----------------===//

#include "ShaderDialect/Target/SPIRV/Import.h"
#include "Importer.h"
#include "ShaderDialect/Decode/Decode.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;
using spirv_ext::SPIRVExtDialect;
using spv::Decoration;

Attribute Importer::getArgumentAttr(decoded::Decoration decoration) {
  if (decoration.argument)
    return builder.getI32IntegerAttr(*decoration.argument);
  return builder.getUnitAttr();
}

void Importer::decorate(Operation *op, decoded::Decorations decorations) {
  for (decoded::Decoration each : decorations)
    if (StringRef name = spirv_ext::getDecorationName(each.kind); !name.empty())
      op->setDiscardableAttr(name, getArgumentAttr(each));
}

void Importer::identify(Operation *op, const decoded::Symbol &symbol) {
  decorate(op, symbol.decorations);
  if (symbol.id)
    op->setDiscardableAttr(SPIRVExtDialect::kId,
                           builder.getI32IntegerAttr(symbol.id));
  if (symbol.name != symbol.symbol.getValue())
    op->setDiscardableAttr(SPIRVExtDialect::kName,
                           builder.getStringAttr(symbol.name));
}

//===----------------------------------------------------------------------===//
// The module level
//===----------------------------------------------------------------------===//

void Importer::allowSkippedPrimitives() {
  module->setAttr(SPIRVExtDialect::kSkipsPrimitives, builder.getUnitAttr());
}

/// Upstream's name of a builtin, or its number if upstream has none.
static std::string getBuiltinName(uint32_t number) {
  std::optional<spirv::BuiltIn> builtin = spirv::symbolizeBuiltIn(number);
  return builtin ? stringifyBuiltIn(*builtin).str() : std::to_string(number);
}

LogicalResult Importer::addVariable(const decoded::Variable &variable) {
  Type type = getType(*variable.type, variable.loc);
  if (!type)
    return failure();
  OpBuilder top = entry ? OpBuilder(entry->getParentOp()) : builder;
  spirv::GlobalVariableOp::Properties properties;
  properties.type = TypeAttr::get(type);
  properties.sym_name = variable.symbol;
  auto op = spirv::GlobalVariableOp::create(top, variable.loc, TypeRange(),
                                            ValueRange(), properties);
  identify(op, variable);
  op.setLocation(variable.decorations.get(Decoration::Location));
  op.setBinding(variable.decorations.get(Decoration::Binding));
  op.setDescriptorSet(variable.decorations.get(Decoration::DescriptorSet));
  if (std::optional<uint32_t> builtin =
          variable.decorations.get(Decoration::BuiltIn))
    op.setBuiltIn(getBuiltinName(*builtin));
  if (variable.initializer)
    op->setDiscardableAttr(SPIRVExtDialect::kInitializer, variable.initializer);
  if (variable.heap) {
    op->setDiscardableAttr(SPIRVExtDialect::kHeap,
                           builder.getI32IntegerAttr(*variable.heap));
    op->setDiscardableAttr(SPIRVExtDialect::kStride, variable.heapStride);
  }
  return success();
}

LogicalResult Importer::addSpecConstant(const decoded::Symbol &symbol,
                                        const DataType &declared,
                                        Attribute value,
                                        function_ref<Value()> compute) {
  Type type = getType(declared, symbol.loc);
  if (!type)
    return failure();
  auto constant = spirv_ext::SpecConstantOp::create(builder, symbol.loc,
                                                    symbol.symbol, type, value);
  identify(constant, symbol);
  if (value)
    return success();
  OpBuilder::InsertionGuard guard(builder);
  llvm::SaveAndRestore inside(entry, builder.createBlock(&constant.getBody()));
  lastLeaf = nullptr;
  Value result = compute();
  if (result)
    spirv_ext::YieldOp::create(builder, symbol.loc, result);
  return success(result != nullptr);
}

LogicalResult Importer::addEntryPoint(const decoded::EntryPoint &point) {
  bool isFirst = functionsWithModes.insert(point.function).second;
  SmallVector<int32_t> newer;
  for (const decoded::Mode &mode : point.modes) {
    std::optional<spirv::ExecutionMode> known =
        spirv::symbolizeExecutionMode(mode.number);
    if (!known && !mode.values.empty())
      return emitError(mode.loc)
             << "the execution mode "
             << describeEnumerant(grammar::Kind::ExecutionMode, mode.number)
             << " is not supported";
    if (!known)
      newer.push_back(mode.number);
    else if (isFirst)
      spirv::ExecutionModeOp::create(
          builder, mode.loc, point.function,
          spirv::ExecutionModeAttr::get(context, *known),
          builder.getI32ArrayAttr(mode.values));
  }
  spirv_ext::EntryPointOp::create(
      builder, point.loc,
      builder.getStringAttr(
          getEnumerantName(grammar::Kind::ExecutionModel, point.model)),
      point.name, point.function, point.interface, point.workgroupSize,
      newer.empty() ? nullptr : builder.getDenseI32ArrayAttr(newer));
  return success();
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// The decoration that `spirv.func` demands of a parameter, if any.
static std::optional<spirv::Decoration> getAliasing(Type type) {
  if (holdsPhysicalPointers(type))
    return spirv::Decoration::AliasedPointer;
  if (isPhysicalPointer(type))
    return spirv::Decoration::Aliased;
  return std::nullopt;
}

void Importer::addBranch(const decoded::Node &node) {
  ArrayRef<decoded::Edge> edges = node.edges;
  if (!node.selector) {
    spirv::BranchOp::create(builder, node.loc, edges[0].target,
                            edges[0].arguments);
    return;
  }
  if (!node.isSwitch) {
    spirv::BranchConditionalOp::create(builder, node.loc, node.selector,
                                       edges[0].target, edges[0].arguments,
                                       edges[1].target, edges[1].arguments);
    return;
  }
  SmallVector<Block *> targets;
  SmallVector<ValueRange> lists;
  SmallVector<Value> all;
  for (const decoded::Edge &edge : edges) {
    targets.push_back(edge.target);
    lists.push_back(edge.arguments);
    all.append(edge.arguments);
  }
  unsigned bits = node.selector.getType().getIntOrFloatBitWidth();
  if (bits > 32) {
    spirv_ext::SwitchOp::create(builder, node.loc, node.selector, node.values,
                                all, targets);
    return;
  }
  auto values = llvm::map_to_vector(node.values, [&](int64_t value) {
    return APInt(bits, value, /*isSigned=*/false, /*implicitTrunc=*/true);
  });
  spirv::SwitchOp::create(builder, node.loc, node.selector, targets[0],
                          lists[0], values, ArrayRef(targets).drop_front(),
                          ArrayRef(lists).drop_front());
}

LogicalResult Importer::addFunction(const decoded::Function &function,
                                    FillBody fill) {
  SmallVector<Type> inputs, results;
  SmallVector<Location> places;
  SmallVector<DictionaryAttr> attributes;
  for (const decoded::Parameter &parameter : function.parameters) {
    Type type = inputs.emplace_back(getType(*parameter.type, parameter.loc));
    if (!type)
      return failure();
    NamedAttrList list;
    if (!parameter.name.empty())
      list.append(SPIRVExtDialect::kName,
                  builder.getStringAttr(parameter.name));
    if (parameter.isCoherent)
      list.append(SPIRVExtDialect::kCoherent, builder.getUnitAttr());
    if (auto aliasing = getAliasing(type))
      list.append(spirv::DecorationAttr::name,
                  spirv::DecorationAttr::get(context, *aliasing));
    attributes.push_back(list.getDictionary(context));
    places.push_back(parameter.loc);
  }
  if (function.result &&
      !results.emplace_back(getType(*function.result, function.loc)))
    return failure();
  auto op = spirv::FuncOp::create(builder, function.loc, function.symbol,
                                  builder.getFunctionType(inputs, results));
  identify(op, function);
  if (!attributes.empty())
    op.setAllArgAttrs(attributes);

  OpBuilder::InsertionGuard guard(builder);
  llvm::SaveAndRestore inside(
      entry, builder.createBlock(&op.getBody(), {}, inputs, places));
  lastLeaf = nullptr;
  decoded::Graph graph{{entry}};
  if (failed(fill(entry->getArguments(), graph)))
    return failure();
  for (const decoded::Node &node : graph) {
    builder.setInsertionPointToStart(node.block);
    for (uint32_t label : node.labels)
      spirv_ext::LabelOp::create(builder, function.loc, label);
    builder.setInsertionPointToEnd(node.block);
    if (node.mergeLoc)
      spirv_ext::MergeOp::create(builder, node.mergeLoc, node.merge,
                                 node.continuing);
    if (!node.edges.empty())
      addBranch(node);
  }
  return success();
}

Value Importer::addPhi(Block *block, const DataType &declared, Location loc) {
  Type type = getType(declared, loc);
  return type ? block->addArgument(type, loc) : nullptr;
}

Value Importer::addLeaf(const decoded::Leaf &leaf) {
  Type type = getType(leaf.type, leaf.loc);
  if (!type)
    return nullptr;
  OpBuilder top = OpBuilder::atBlockBegin(entry);
  if (lastLeaf)
    top.setInsertionPointAfter(lastLeaf);
  if (leaf.kind == decoded::Leaf::Variable)
    lastLeaf = spirv_ext::AddressOfOp::create(
        top, leaf.loc, type, cast<FlatSymbolRefAttr>(leaf.value));
  else if (leaf.kind == decoded::Leaf::SpecConstant)
    lastLeaf = spirv_ext::SpecValueOp::create(
        top, leaf.loc, type, cast<FlatSymbolRefAttr>(leaf.value));
  else if (leaf.kind == decoded::Leaf::Undefined)
    lastLeaf = spirv::UndefOp::create(top, leaf.loc, type);
  else if (isa<ArrayAttr, UnitAttr>(leaf.value))
    lastLeaf = spirv_ext::ConstantOp::create(top, leaf.loc, type, leaf.value);
  else
    lastLeaf = spirv::ConstantOp::create(top, leaf.loc, type, leaf.value);
  return lastLeaf->getResult(0);
}

OwningOpRef<ModuleOp> shader::importSPIRV(ArrayRef<uint32_t> words,
                                          MLIRContext *context) {
  context->loadDialect<SPIRVExtDialect>();
  decoded::InstructionLocations locations(context);
  OwningOpRef<ModuleOp> module = ModuleOp::create(locations.get(0));
  Importer importer(*module);
  return succeeded(decodeSPIRV(words, importer, locations))
             ? std::move(module)
             : OwningOpRef<ModuleOp>();
}
