//===- SlotTable.cpp - A table with a word for each index of a kind -------===//

#include "SlotTable.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Finds the id of the table of `role` in the argument buffer of `set`.
static uint32_t placeTable(Lowering &lowering, Role role, uint32_t set) {
  uint32_t own =
      role == Role::Swizzles ? Binding::kSwizzles : Binding::kBufferSizes;
  uint32_t end = 0;
  for (ResourceOp resource :
       llvm::make_early_inc_range(lowering.getModule().getOps<ResourceOp>())) {
    SlotsAttr slots = getSlots(resource);
    if (!slots || slots.getArgumentBuffer() != set)
      continue;
    // Padding has kept its place so far.
    if (resource.getBinding() == own) {
      lowering.erase(resource);
      continue;
    }
    uint32_t last =
        std::max({slots.getBuffer(), slots.getTexture(), slots.getSampler()})
            .value_or(0);
    end = std::max(end, last + getDescriptorCount(lowering, resource.getType(),
                                                  resource.getLoc()));
  }
  // Unless it is given an id, it follows all else, even a table yet to come.
  for (uint32_t table : {Binding::kSwizzles, Binding::kBufferSizes}) {
    const Binding *given = lowering.findBinding(set, table);
    if (!given || !given->buffer)
      continue;
    if (table == own)
      return *given->buffer;
    end = std::max(end, *given->buffer + 1);
  }
  return end;
}

Value SlotTable::getTable(ShaderBuilder &b,
                          std::optional<uint32_t> argumentBuffer) {
  if (!argumentBuffer)
    return lowering.getTable(b, role);
  ResourceOp &table = tablesInSets[*argumentBuffer];
  if (!table) {
    // SPIRV-Cross declares the table of the other resources too.
    getTable(b, std::nullopt);
    uint32_t id = placeTable(lowering, role, *argumentBuffer);
    StructMember sizes{
        b.getStringAttr(role == Role::Swizzles ? "swizzles" : "sizes"),
        ArrayType::get(b.getUIntType(), 0, 4), 0};
    table = lowering.createVariable<ResourceOp>(
        lowering.getEntryPoint(), Space::Uniform, getBufferName(role),
        StructType::get(b.getContext(),
                        role == Role::Swizzles ? "Swizzles" : "BufferSizes",
                        sizes));
    table->setAttr(MSLDialect::kSlots,
                   SlotsAttr::get(b.getContext(), id, argumentBuffer, role));
  }
  return b.part(b.address(table), 0);
}

Value SlotTable::addParameter(BlockArgument parameter) {
  auto function = cast<FuncOp>(parameter.getOwner()->getParentOp());
  if (calls.empty())
    calls = collectCalls(lowering.getModule());
  SmallVector<CallOp, 2> callers = calls.lookup(function.getSymNameAttr());
  auto arguments = llvm::map_to_vector(callers, [&](CallOp call) {
    return getEntry(call.getOperand(parameter.getArgNumber()));
  });
  if (llvm::is_contained(arguments, Value()))
    return {};
  for (auto [call, argument] : llvm::zip(callers, arguments))
    call.getArgumentsMutable().append(argument);
  ShaderBuilder b(function);
  return appendParameter(
      function, PointerType::get(b.getUIntType(), Space::Uniform),
      b.getNamedAttr(
          ShaderDialect::kName,
          b.getStringAttr(role == Role::Swizzles ? "swizzle" : "bufferSize")));
}

Value SlotTable::buildEntry(ShaderBuilder &b, Operation *op) {
  if (isa<CombineOp, ImageOfOp>(op) ||
      (isa<BitcastOp>(op) && isa<PointerType>(op->getOperand(0).getType())) ||
      (isa<LoadOp>(op) && isHandle(op->getResult(0).getType())))
    return getEntry(op->getOperand(0));
  if (auto element = dyn_cast<ElementOp>(op)) {
    Value first = getEntry(element.getBase());
    return first ? OffsetOp::create(b, first.getType(), first,
                                    element.getIndex(), 4)
                 : Value();
  }
  if (auto select = dyn_cast<SelectOp>(op)) {
    Value ifTrue = getEntry(select.getTrueValue()),
          ifFalse = getEntry(select.getFalseValue());
    return ifTrue && ifFalse ? b.select(select.getCondition(), ifTrue, ifFalse)
                             : Value();
  }
  auto address = dyn_cast<AddressOfOp>(op);
  SlotsAttr slots = address ? getSlots(lowering.getVariable(address)) : nullptr;
  if (!slots || isUnsized(getPointee(address)))
    return {};
  std::optional<uint32_t> index =
      role == Role::Swizzles ? slots.getTexture() : slots.getBuffer();
  return index ? b.part(getTable(b, slots.getArgumentBuffer()), *index)
               : Value();
}

Value SlotTable::getEntry(Value value) {
  if (auto known = entries.find(value); known != entries.end())
    return known->second;
  Value entry;
  if (Operation *op = value.getDefiningOp()) {
    ShaderBuilder b(op);
    entry = buildEntry(b, op);
  } else {
    entry = addParameter(cast<BlockArgument>(value));
  }
  return entries[value] = entry;
}
