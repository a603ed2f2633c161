//===- StageRecords.cpp - Stage variables as records in memory ------------===//

#include "StageRecords.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

//===----------------------------------------------------------------------===//
// Fields
//===----------------------------------------------------------------------===//

/// The most parts of a variable: far more than any device has locations for.
constexpr unsigned kMaxParts = 1024;

Value Field::getPointer(ShaderBuilder &b, Value root) const {
  for (unsigned index : path)
    root = b.part(root, index);
  return root;
}

namespace {
class FieldFinder {
public:
  explicit FieldFinder(StageVariable &variable) : variable(variable) {}
  /// `pointers` are those in the code that point to exactly `node`.
  LogicalResult visit(Field node, IOAttr io, ArrayRef<Value> pointers);

private:
  LogicalResult addField(Field field);
  bool isUsedWhole(Value pointer) const;
  InFlightDiagnostic refuse() {
    return emitError(variable.op.getLoc())
           << "Metal cannot pass '" << variable.op.getSourceName()
           << "' between stages: ";
  }

  StageVariable &variable;
  uint32_t nextLocation = 0;
  unsigned parts = 0;
};
} // namespace

LogicalResult FieldFinder::addField(Field field) {
  if (getScalarBits(field.type) == 64)
    return refuse() << "it holds 64-bit numbers";
  if (nextLocation >= kMaxLocations)
    return refuse() << "it reaches location " << nextLocation;
  if (!field.io.getBuiltin())
    field.io = IOAttr::get(field.io.getContext(), IOPlace{{}, nextLocation++},
                           field.io.getComponent(), field.io.getFlags());
  variable.fields.push_back(std::move(field));
  return success();
}

/// Producers declare all of `gl_PerVertex`, so its members count one by one.
bool FieldFinder::isUsedWhole(Value pointer) const {
  auto block = dyn_cast<StructType>(getPointee(pointer));
  if (block && block.size() && block.getMember(0).io &&
      block.getMember(0).io.getBuiltin() &&
      llvm::all_of(pointer.getUsers(), llvm::IsaPred<MemberOp>))
    return false;
  return getSpace(pointer) == Space::Input || mayBeWritten(pointer);
}

static SmallVector<Value> getMemberPointers(ArrayRef<Value> pointers,
                                            unsigned index) {
  SmallVector<Value> members;
  for (Value pointer : pointers)
    for (Operation *user : pointer.getUsers())
      if (auto member = dyn_cast<MemberOp>(user);
          member && member.getIndex() == index)
        members.push_back(member);
  return members;
}

LogicalResult FieldFinder::visit(Field node, IOAttr io,
                                 ArrayRef<Value> pointers) {
  if (io) {
    nextLocation = io.getLocation().value_or(nextLocation);
    node.io = IOAttr::get(io.getContext(), io.getBuiltin(), std::nullopt,
                          io.getComponent(), std::nullopt,
                          io.getFlags() | node.io.getFlags());
    if (io.getBuiltin() && (node.name.empty() || !node.path.empty()))
      node.name = stringifyBuiltin(*io.getBuiltin());
  }
  node.isUsed |=
      llvm::any_of(pointers, [&](Value p) { return isUsedWhole(p); });
  if (isScalarOrVector(node.type))
    return addField(std::move(node));

  auto block = dyn_cast<StructType>(node.type);
  unsigned count = getPartCount(node.type);
  if (!count && !block)
    return refuse() << "it has no fixed number of locations";
  if (count > kMaxParts || (parts += count) > kMaxParts)
    return refuse() << "it has more than " << kMaxParts << " parts";
  for (unsigned index : llvm::seq(count)) {
    Field part = node;
    StringRef name = block ? block.getMember(index).name.getValue() : "";
    part.name += "_" + (name.empty() ? llvm::utostr(index) : name.str());
    part.type = getPartType(node.type, index);
    part.path.push_back(index);
    part.element = block ? 0 : index;
    if (failed(visit(std::move(part),
                     block ? block.getMember(index).io : IOAttr(),
                     getMemberPointers(pointers, index))))
      return failure();
  }
  return success();
}

static LogicalResult findFields(StageVariable &variable, Stage stage,
                                ArrayRef<AddressOfOp> addresses) {
  InterfaceOp op = variable.op;
  IOAttr io = op.getIoAttr();
  if (io && io.getBuiltin() >= Builtin::PrimitivePointIndices &&
      io.getBuiltin() <= Builtin::PrimitiveTriangleIndices)
    return success();
  SmallVector<IOLeaf, 1> leaves = getLeaves(getPort(op), stage, op.getSpace());
  variable.isArrayed = !leaves.empty() && leaves[0].vertices == op.getType();
  if (!variable.isArrayed &&
      llvm::any_of(leaves, [](const IOLeaf &leaf) { return leaf.vertices; }))
    return emitError(op.getLoc())
           << "expected '" << op.getSourceName() << "' to be an array";

  Field root{op.getSourceName().str(),
             variable.isArrayed ? getPartType(op.getType(), 0) : op.getType(),
             IOAttr::get(op.getContext(), std::nullopt, std::nullopt, 0,
                         std::nullopt, IOFlags::None),
             {},
             variable.isArrayed,
             op.getInitializerAttr() != nullptr};
  SmallVector<Value> pointers;
  for (AddressOfOp address : addresses) {
    if (!variable.isArrayed) {
      pointers.push_back(address);
      continue;
    }
    for (Operation *user : address->getUsers()) {
      if (auto element = dyn_cast<ElementOp>(user))
        pointers.push_back(element);
      else
        root.isUsed |= op.getSpace() == Space::Input || !isa<LoadOp>(user);
    }
  }
  return FieldFinder(variable).visit(std::move(root), io, pointers);
}

FailureOr<StageVariables> msl::getStageVariables(const Program &program,
                                                 Space space) {
  AddressMap addresses = collectAddresses(program.getModule());
  StageVariables variables;
  for (InterfaceOp op : program.getModule().getOps<InterfaceOp>())
    if (op.getSpace() == space &&
        failed(findFields(variables.emplace_back(StageVariable{op}),
                          program.getStage(),
                          addresses.lookup(op.getSymNameAttr()))))
      return failure();
  return variables;
}

SmallVector<const Field *>
msl::selectFields(ArrayRef<StageVariable> variables,
                  function_ref<bool(const Field &)> keep) {
  SmallVector<const Field *> fields;
  for (const StageVariable &variable : variables)
    for (const Field &field : variable.fields)
      if (keep(field))
        fields.push_back(&field);
  llvm::sort(fields, [](const Field *a, const Field *b) {
    return std::pair(a->getPlace(), a->io.getComponent()) <
           std::pair(b->getPlace(), b->io.getComponent());
  });
  return fields;
}

//===----------------------------------------------------------------------===//
// Records
//===----------------------------------------------------------------------===//

StructType msl::getInterfaceType(const Program &program, StringRef suffix,
                                 ArrayRef<StructMember> members) {
  if (members.empty())
    return nullptr;
  FuncOp function = program.getEntryFunction();
  return StructType::get(function.getContext(),
                         function.getSourceName() + suffix, members);
}

StructType msl::getRecordType(const Program &program,
                              ArrayRef<StageVariable> variables, Rate rate) {
  bool isVertexStage = program.getStage() == Stage::Vertex;
  auto isInRecord = [&](const Field &field) {
    if ((field.isArrayed || isVertexStage) != (rate == Rate::Vertex))
      return false;
    return !field.io.getBuiltin() || field.is(Builtin::Position) ||
           (rate == Rate::Vertex && field.isUsed);
  };
  SmallVector<StructMember> members;
  for (const Field *field : selectFields(variables, isInRecord)) {
    MLIRContext *context = field->type.getContext();
    members.push_back({.name = StringAttr::get(context, field->name),
                       .type = field->type,
                       .io = IOAttr::get(context, field->getPlace(),
                                         field->io.getComponent())});
  }
  bool isInput = !variables.empty() &&
                 InterfaceOp(variables[0].op).getSpace() == Space::Input;
  return getInterfaceType(program,
                          rate == Rate::Vertex
                              ? (isInput ? "_in" : "_out")
                              : (isInput ? "_patchIn" : "_patchOut"),
                          members);
}

static std::optional<unsigned> findMember(StructType record, IOPlace place,
                                          unsigned component) {
  for (auto [index, member] : llvm::enumerate(record.getMembers()))
    if (member.io && member.io.getPlace() == place &&
        component - member.io.getComponent() < getWidth(member.type))
      return index;
  return std::nullopt;
}

Value msl::readField(ShaderBuilder &b, Value record, const Field &field) {
  auto type = cast<StructType>(getPointee(record));
  Type scalar = getScalarType(field.type);
  SmallVector<Value, 4> runs;
  for (unsigned next = field.io.getComponent(),
                end = next + getWidth(field.type);
       next < end; next += getWidth(runs.back().getType())) {
    std::optional<unsigned> index = findMember(type, field.getPlace(), next);
    if (!index) {
      runs.push_back(b.zero(scalar));
      continue;
    }
    const StructMember &member = type.getMember(*index);
    unsigned first = next - member.io.getComponent();
    Value run = b.slice(b.load(b.part(record, *index)), first,
                        std::min(end - next, getWidth(member.type) - first));
    runs.push_back(b.convert(run, withScalar(run.getType(), scalar)));
  }
  return runs.size() == 1 ? runs[0] : b.construct(field.type, runs);
}

Value msl::getMember(ShaderBuilder &b, Value record, const Field &field) {
  return b.part(record, *findMember(cast<StructType>(getPointee(record)),
                                    field.getPlace(), field.io.getComponent()));
}

//===----------------------------------------------------------------------===//
// The entry function
//===----------------------------------------------------------------------===//

void msl::setQualifier(Lowering &lowering, const Twine &qualifier) {
  FuncOp function = lowering.getEntryFunction();
  function->setAttr(MSLDialect::kQualifier,
                    StringAttr::get(function.getContext(), qualifier));
}

void msl::orderAtBarriers(Lowering &lowering, Semantics memory) {
  for (BarrierOp barrier : collectOps<BarrierOp>(lowering.getModule()))
    barrier.setSemantics(barrier.getSemantics() | memory);
}
