//===- Globals.cpp - Converts the ops of the module level -----------------===//

#include "Converter.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;
using spirv::ExecutionMode;
using spirv_ext::SPIRVExtDialect;

/// The number `name` in 32 bits, though upstream parses 64; or null.
static IntegerAttr getNumberAttr(Operation *op, StringRef name) {
  auto number = dyn_cast_or_null<IntegerAttr>(op->getDiscardableAttr(name));
  if (!number || number.getType().isSignlessInteger(32))
    return number;
  return Builder(op).getI32IntegerAttr(number.getValue().getLimitedValue());
}

template <typename Op>
static void copyIdentity(Operation *source, Op target) {
  target.setIdAttr(getNumberAttr(source, SPIRVExtDialect::kId));
  target.setDebugNameAttr(dyn_cast_or_null<StringAttr>(
      source->getDiscardableAttr(SPIRVExtDialect::kName)));
}

//===----------------------------------------------------------------------===//
// Variables
//===----------------------------------------------------------------------===//

static FailureOr<Decorations> getDecorations(Converter &converter,
                                             spirv::GlobalVariableOp variable) {
  Decorations decorations;
  decorations.add(variable);
  decorations.location = variable.getLocation();
  if (std::optional<StringRef> name = variable.getBuiltIn()) {
    if (std::optional<spirv::BuiltIn> builtin = spirv::symbolizeBuiltIn(*name))
      decorations.builtin = uint32_t(*builtin);
    else if (name->getAsInteger(10, decorations.builtin.emplace()))
      return converter.error() << "unknown builtin '" << *name << "'";
  }
  return decorations;
}

LogicalResult Converter::convertVariable(spirv::GlobalVariableOp source) {
  auto pointer = cast_or_null<PointerType>(convertType(source.getType()));
  if (!pointer)
    return failure();
  FailureOr<Decorations> decorations = getDecorations(*this, source);
  if (failed(decorations))
    return failure();
  Type type = pointer.getPointee();
  Attribute first = source->getDiscardableAttr(SPIRVExtDialect::kInitializer);
  if (!first)
    first = source.getInitializerAttr();
  else if (!isa<FlatSymbolRefAttr>(first) &&
           !(first = convertConstant(first, type)))
    return failure();

  auto create = [&]<typename Op>(std::type_identity<Op>) {
    auto op = Op::create(b, pointer.getSpace(), source.getSymNameAttr(), type);
    op.setQualifiers(decorations->qualifiers);
    op.setInitializerAttr(first);
    copyIdentity(source, op);
    symbols[source.getSymNameAttr()] = op;
    return op;
  };
  Space space = pointer.getSpace();
  if (space == Space::Input || space == Space::Output) {
    FailureOr<IOAttr> io = getIO(*decorations);
    if (succeeded(io))
      create(std::type_identity<InterfaceOp>()).setIoAttr(*io);
    return io;
  }
  if (space == Space::Handle || hasDeclaredLayout(space)) {
    ResourceOp resource = create(std::type_identity<ResourceOp>());
    resource.setSetAttr(source.getDescriptorSetAttr());
    resource.setBindingAttr(source.getBindingAttr());
    resource.setLocationAttr(source.getLocationAttr());
    resource.setAttachment(decorations->attachment);
    if (IntegerAttr builtin = getNumberAttr(source, SPIRVExtDialect::kHeap)) {
      std::optional<Heap> heap = symbolizeHeap(builtin.getInt());
      Attribute stride = source->getDiscardableAttr(SPIRVExtDialect::kStride);
      if (!heap || !stride)
        return error() << "expected the builtin of a heap, and a stride";
      resource.setHeapAttr(HeapViewAttr::get(getContext(), *heap, stride));
    }
    return success();
  }
  if (isa<ArrayType>(type) && isWorkgroupBlock(space, stripArrays(type)))
    return error() << "workgroup memory cannot hold an array of blocks";
  GlobalOp global = create(std::type_identity<GlobalOp>());
  global.setLocationAttr(source.getLocationAttr());
  if (decorations->location)
    rayData[{unsigned(space), *decorations->location}] = global;
  return success();
}

GlobalOp Converter::findRayData(uint32_t location, ArrayRef<Space> spaces) {
  for (Space space : spaces)
    if (GlobalOp global = rayData.lookup({unsigned(space), location}))
      return global;
  return nullptr;
}

Operation *Converter::findVariable(Value pointer) {
  auto address = getUncastRoot(pointer).getDefiningOp<AddressOfOp>();
  return address ? symbols.lookup(address.getVariableAttr().getAttr())
                 : nullptr;
}

/// Whether a shader can write to `resource`.
static bool isWritable(ResourceOp resource) {
  auto image = dyn_cast<ImageType>(stripArrays(resource.getType()));
  return image
             ? image.has(ImageFlags::Storage) && image.getDim() != Dim::Subpass
             : resource.getSpace() == Space::Storage;
}

void Converter::qualify(Value value, Qualifiers qualifiers) {
  Space space = isHandle(value.getType()) ? Space::Handle : getSpace(value);
  if (auto load = value.getDefiningOp<LoadOp>();
      load && isHandle(value.getType()))
    value = load.getPointer();
  auto add = [&](ResourceOp resource) {
    if (resource.getSpace() == space && isWritable(resource))
      resource.setQualifiers(resource.getQualifiers() | qualifiers);
  };
  if (auto resource = dyn_cast_or_null<ResourceOp>(findVariable(value)))
    return add(resource);
  Qualifiers &given = qualifiedSpaces[unsigned(space)];
  if (!bitEnumContainsAll(std::exchange(given, given | qualifiers), qualifiers))
    llvm::for_each(module.getOps<ResourceOp>(), add);
}

//===----------------------------------------------------------------------===//
// Specialisation constants
//===----------------------------------------------------------------------===//

SpecConstantOp Converter::createSpecConstant(Operation *source, StringAttr name,
                                             Type type, Attribute value) {
  if (!(type = convertType(type)) ||
      (value && !(value = convertConstant(value, type))))
    return nullptr;
  auto constant =
      SpecConstantOp::create(b, name, TypeAttr::get(type),
                             value ? getNumberAttr(source, "spec_id") : nullptr,
                             value, nullptr, nullptr);
  copyIdentity(source, constant);
  symbols[name] = constant;
  if (!value)
    enter(&constant.getBody().emplaceBlock());
  return constant;
}

LogicalResult Converter::convertSpecConstant(spirv_ext::SpecConstantOp source) {
  if (!createSpecConstant(source, source.getSymNameAttr(), source.getType(),
                          source.getValueAttr()))
    return failure();
  for (Operation &op : source.getBody().getOps())
    if (failed(convert(&op)))
      return failure();
  return success();
}

LogicalResult
Converter::convertSpecComposite(spirv::SpecConstantCompositeOp source) {
  SpecConstantOp constant = createSpecConstant(source, source.getSymNameAttr(),
                                               source.getType(), nullptr);
  if (!constant)
    return failure();
  SmallVector<Value> parts;
  for (auto symbol : source.getConstituents().getAsRange<SymbolRefAttr>()) {
    auto part = dyn_cast_or_null<SpecConstantOp>(
        symbols.lookup(symbol.getRootReference()));
    if (!part)
      return error() << symbol << " is not an earlier specialisation constant";
    parts.push_back(SpecValueOp::create(b, part.getType(), part.getSymName()));
  }
  YieldOp::create(b, b.construct(constant.getType(), parts));
  return success();
}

/// A `ui32` specialisation constant with the value of `symbol`.
FlatSymbolRefAttr Converter::getLengthSymbol(FlatSymbolRefAttr symbol) {
  auto constant =
      dyn_cast_or_null<SpecConstantOp>(symbols.lookup(symbol.getAttr()));
  if (!constant || !isIntegerLike(constant.getType()) ||
      !constant.getType().isInteger())
    return null(error() << symbol << " is not an earlier integer constant");
  if (constant.getType() == b.getUIntType())
    return symbol;
  FlatSymbolRefAttr &length = lengths[symbol.getAttr()];
  if (length)
    return length;

  if (takenNames.empty())
    for (auto op : module.getOps<SymbolOpInterface>())
      takenNames.insert(op.getNameAttr());
  StringAttr name = getStringAttr(symbol.getValue() + "_length");
  for (unsigned n = 2; !takenNames.insert(name).second; ++n)
    name = getStringAttr(symbol.getValue() + "_length" + Twine(n));
  ShaderBuilder after(constant);
  after.setInsertionPointAfter(constant);
  auto wrapper =
      SpecConstantOp::create(after, name, TypeAttr::get(b.getUIntType()),
                             nullptr, nullptr, nullptr, nullptr);
  after.createBlock(&wrapper.getBody());
  Value value = SpecValueOp::create(after, constant.getType(), symbol);
  YieldOp::create(after, after.convert(value, b.getUIntType()));
  return length = FlatSymbolRefAttr::get(name);
}

//===----------------------------------------------------------------------===//
// Entry points
//===----------------------------------------------------------------------===//

namespace {
/// The parameters of a `ModelAttr`.
struct Model {
  LogicalResult add(ExecutionMode mode, ArrayRef<int32_t> values);
  void addFloatControl(int32_t mode, int32_t width) {
    if (knownControls.insert({mode, width}).second)
      floatControls.append({mode, width});
  }

  SmallVector<Mode> modes;
  SmallVector<int32_t> size, floatControls;
  llvm::SmallDenseSet<std::pair<int64_t, int64_t>, 2> knownControls;
  uint32_t vertices = 0, primitives = 0, invocations = 0;
};
} // namespace

/// Whether `mode` is a hint, or follows from what the shader does.
static bool isDispensable(ExecutionMode mode) {
  return llvm::is_contained(
             {ExecutionMode::OriginUpperLeft, ExecutionMode::DepthReplacing,
              ExecutionMode::StencilRefReplacingEXT,
              ExecutionMode::LocalSizeHint, ExecutionMode::LocalSizeHintId,
              ExecutionMode::VecTypeHint,
              ExecutionMode::EarlyAndLateFragmentTestsAMD},
             mode) ||
         (mode >= ExecutionMode::StencilRefUnchangedFrontAMD &&
          mode <= ExecutionMode::StencilRefLessBackAMD);
}

LogicalResult Model::add(ExecutionMode mode, ArrayRef<int32_t> values) {
  if (std::optional<Mode> plain = symbolizeMode(uint32_t(mode))) {
    if (!llvm::is_contained(modes, *plain))
      modes.push_back(*plain);
    return success();
  }
  if (values.empty() || isDispensable(mode))
    return success(isDispensable(mode));
  if (mode == ExecutionMode::LocalSize)
    size.assign(values.begin(), values.end());
  else if (mode == ExecutionMode::OutputVertices)
    vertices = values[0];
  else if (mode == ExecutionMode::OutputPrimitivesEXT)
    primitives = values[0];
  else if (mode == ExecutionMode::Invocations)
    invocations = values[0];
  else if (mode >= ExecutionMode::DenormPreserve &&
           mode <= ExecutionMode::RoundingModeRTZ)
    addFloatControl(int32_t(mode), values[0]);
  else
    return failure();
  return success();
}

LogicalResult Converter::convertEntryPoint(StringAttr name,
                                           FlatSymbolRefAttr function,
                                           uint32_t number, ArrayAttr interface,
                                           Attribute size,
                                           ArrayRef<int32_t> newerModes) {
  std::optional<Stage> stage = symbolizeStage(number);
  if (!stage)
    return error() << "the execution model "
                   << describeEnumerant(grammar::Kind::ExecutionModel, number)
                   << " is not supported";
  Model model;
  for (uint32_t mode : newerModes) {
    if (spv::ExecutionMode(mode) == spv::ExecutionMode::ArithmeticPoisonKHR)
      needsDefinedValues = true;
    else if (failed(model.add(ExecutionMode(mode), {})))
      return error() << "the execution mode "
                     << describeEnumerant(grammar::Kind::ExecutionMode, mode)
                     << " is not supported";
  }
  for (spirv::ExecutionModeOp op : modes[function]) {
    SmallVector<int32_t> values;
    for (auto value : op.getValues().getAsRange<IntegerAttr>())
      values.push_back(value.getInt());
    if (failed(grow(1 + values.size())))
      return failure();
    // Early tests as well as late ones show only in what fails them and writes.
    bool isVisible =
        op.getExecutionMode() == ExecutionMode::EarlyAndLateFragmentTestsAMD &&
        llvm::any_of(module.getOps<ResourceOp>(), isWritable);
    if (isVisible || failed(model.add(op.getExecutionMode(), values)))
      return op.emitError()
             << "the execution mode "
             << describeEnumerant(grammar::Kind::ExecutionMode,
                                  uint32_t(op.getExecutionMode()))
             << " is not supported";
  }
  if (!(getStageBit(*stage) & kWorkgroupStages))
    size = nullptr;
  if (auto numbers = dyn_cast_or_null<DenseIntElementsAttr>(size);
      numbers && numbers.size() == 3) {
    model.size.clear();
    for (APInt value : numbers)
      model.size.push_back(value.getLimitedValue(INT32_MAX));
    size = nullptr;
  }
  if (!size && !model.size.empty())
    size = getDenseI32ArrayAttr(model.size);

  auto attribute = ModelAttr::getChecked(
      [&] { return error(); }, getContext(), *stage,
      ArrayRef<Mode>(model.modes), size, 0u, model.vertices, model.primitives,
      model.invocations,
      model.floatControls.empty() ? DenseI32ArrayAttr()
                                  : getDenseI32ArrayAttr(model.floatControls));
  if (attribute)
    EntryPointOp::create(b, name, function, attribute,
                         interface.empty() ? nullptr : interface);
  return success(attribute != nullptr);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

LogicalResult Converter::convertFunction(spirv::FuncOp source) {
  if (source.isExternal())
    return error() << "a function without a body is not supported";
  SmallVector<Type> signature;
  for (Type type : llvm::concat<const Type>(source.getArgumentTypes(),
                                            source.getResultTypes()))
    if (!signature.emplace_back(convertType(type)))
      return failure();
  unsigned count = source.getNumArguments();
  auto function = FuncOp::create(
      b, source.getSymNameAttr(),
      internFunction(getContext(), ArrayRef(signature).take_front(count),
                     ArrayRef(signature).drop_front(count)));
  copyIdentity(source, function);

  enter(function.getBody());
  SmallVector<Attribute> attributes;
  for (BlockArgument parameter : source.getArguments()) {
    unsigned index = parameter.getArgNumber();
    bind(parameter, function.getArgument(index));
    function.getArgument(index).setLoc(parameter.getLoc());
    auto name =
        source.getArgAttrOfType<StringAttr>(index, SPIRVExtDialect::kName);
    attributes.push_back(
        name ? b.getDictionaryAttr(b.getNamedAttr(ShaderDialect::kName, name))
             : getDictionaryAttr({}));
  }
  function.setParameterAttrs(attributes);
  flattenRegions(source.getBody());
  if (failed(structurize(*this, source.getBody())))
    return failure();
  return hasUntypedPointers ? finishPointerCasts(function) : success();
}

LogicalResult Converter::convertGlobal(Operation *op) {
  return TypeSwitch<Operation *, LogicalResult>(op)
      .Case([&](spirv::GlobalVariableOp op) { return convertVariable(op); })
      .Case([&](spirv::FuncOp op) { return convertFunction(op); })
      .Case([&](spirv::ExecutionModeOp) { return success(); })
      .Case([&](spirv_ext::EntryPointOp op) -> LogicalResult {
        const auto *model =
            findEnumerant(grammar::Kind::ExecutionModel, op.getModel());
        if (!model)
          return error() << "unknown execution model " << op.getModelAttr();
        return convertEntryPoint(op.getNameAttr(), op.getFunctionAttr(),
                                 model->value, op.getInterface(),
                                 op.getWorkgroupSizeAttr(),
                                 op.getModes().value_or(ArrayRef<int32_t>()));
      })
      .Case([&](spirv::EntryPointOp op) {
        return convertEntryPoint(op.getFnAttr().getAttr(), op.getFnAttr(),
                                 uint32_t(op.getExecutionModel()),
                                 op.getInterface(), nullptr);
      })
      .Case(
          [&](spirv_ext::SpecConstantOp op) { return convertSpecConstant(op); })
      .Case([&](spirv::SpecConstantOp op) {
        TypedAttr value = op.getDefaultValue();
        return success(createSpecConstant(op, op.getSymNameAttr(),
                                          value.getType(), value) != nullptr);
      })
      .Case([&](spirv::SpecConstantCompositeOp op) {
        return convertSpecComposite(op);
      })
      .Default([&](Operation *op) {
        return error() << "'" << op->getName()
                       << "' is not supported outside a function";
      });
}
