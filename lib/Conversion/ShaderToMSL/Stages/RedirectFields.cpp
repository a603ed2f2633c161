//===- RedirectFields.cpp - Access stage variables field by field ---------===//
//
// Other invocations share these variables, so no private copy can stand for
// them: each load and store becomes one of exactly the fields that it covers.
//
//===----------------------------------------------------------------------===//

#include "StageRecords.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// A part of a stage variable.
struct Place {
  Type type;
  ArrayRef<Field> fields;
  /// Whether this is the array over all vertices.
  bool isArrayed = false;
  Value vertex = {};
  /// The length of the fields' paths down to here.
  unsigned depth = 0;

  Place getVertex(ShaderBuilder &b, Value index) const {
    return {getPartType(type, 0), fields, false,
            b.convert(b.withSign(index, false), b.getUIntType())};
  }
  Place getPart(ShaderBuilder &b, unsigned index) const {
    if (isArrayed)
      return getVertex(b, b.u32(index));
    return {
        getPartType(type, index),
        fields.drop_while([&](const Field &f) { return f.path[depth] < index; })
            .take_while([&](const Field &f) { return f.path[depth] == index; }),
        false, vertex, depth + 1};
  }
};

/// The member and element ops that lead from a place to a pointer.
using Steps = ArrayRef<Operation *>;

class Redirector {
public:
  Redirector(Lowering &lowering, const StageVariable &variable,
             FieldStorage &storage)
      : lowering(lowering), variable(variable.op), storage(storage),
        root{this->variable.getType(), variable.fields, variable.isArrayed} {}
  void rewriteUses(Operation *pointer);

private:
  Value load(ShaderBuilder &b, Place place);
  Value load(ShaderBuilder &b, Place place, Steps steps);
  void store(ShaderBuilder &b, Place place, Value value);
  void store(ShaderBuilder &b, Place place, Steps steps, Value value);

  Lowering &lowering;
  InterfaceOp variable;
  FieldStorage &storage;
  Place root;
  SmallVector<Operation *> path;
};
} // namespace

/// The part that `step` selects, if it selects one for certain.
static std::optional<unsigned> getPartIndex(Operation *step, Type whole) {
  if (auto member = dyn_cast<MemberOp>(step))
    return member.getIndex();
  uint64_t index = getConstantInt(step->getOperand(1)).value_or(-1);
  if (index < getPartCount(whole))
    return index;
  return std::nullopt;
}

static bool needsLoop(Place place) {
  return place.isArrayed &&
         !llvm::is_contained({1u, 2u, 3u, 4u}, getPartCount(place.type));
}

Value Redirector::load(ShaderBuilder &b, Place place) {
  if (isScalarOrVector(place.type))
    return storage.load(b, place.fields[0], place.vertex);
  if (!needsLoop(place))
    return b.construct(
        place.type,
        llvm::map_to_vector(
            llvm::seq(getPartCount(place.type)),
            [&](unsigned index) { return load(b, place.getPart(b, index)); }));
  Value copy = b.var(place.type, b.zero(place.type));
  b.forEach(storage.countVertices(b, cast<ArrayType>(place.type)),
            [&](Value i) {
              Value vertex = load(b, place.getVertex(b, i));
              b.store(b.element(copy, i), vertex);
            });
  return b.load(copy);
}

Value Redirector::load(ShaderBuilder &b, Place place, Steps steps) {
  if (steps.empty())
    return load(b, place);
  if (place.isArrayed)
    return load(b, place.getVertex(b, steps[0]->getOperand(1)),
                steps.drop_front());
  std::optional<unsigned> index = getPartIndex(steps[0], place.type);
  if (index && isa<VectorType>(place.type))
    return b.extract(load(b, place), *index);
  if (index)
    return load(b, place.getPart(b, *index), steps.drop_front());
  Value pointer = b.var(place.type, load(b, place));
  for (Operation *step : steps)
    pointer = isa<MemberOp>(step)
                  ? b.part(pointer, cast<MemberOp>(step).getIndex())
                  : b.element(pointer, step->getOperand(1));
  return b.load(pointer);
}

void Redirector::store(ShaderBuilder &b, Place place, Value value) {
  if (isScalarOrVector(place.type))
    return storage.store(b, place.fields[0], place.vertex, {}, value);
  if (!needsLoop(place)) {
    for (unsigned index : llvm::seq(getPartCount(place.type))) {
      Place part = place.getPart(b, index);
      store(b, part, b.extract(value, index));
    }
    return;
  }
  Value copy = b.var(place.type, value);
  b.forEach(storage.countVertices(b, cast<ArrayType>(place.type)),
            [&](Value i) {
              store(b, place.getVertex(b, i), b.load(b.element(copy, i)));
            });
}

void Redirector::store(ShaderBuilder &b, Place place, Steps steps,
                       Value value) {
  if (steps.empty())
    return store(b, place, value);
  Steps rest = steps.drop_front();
  if (place.isArrayed)
    return store(b, place.getVertex(b, steps[0]->getOperand(1)), rest, value);
  if (isa<VectorType>(place.type))
    return storage.store(b, place.fields[0], place.vertex,
                         steps[0]->getOperand(1), value);
  if (std::optional<unsigned> index = getPartIndex(steps[0], place.type))
    return store(b, place.getPart(b, *index), rest, value);
  Value chosen = steps[0]->getOperand(1);
  for (unsigned index : llvm::seq(getPartCount(place.type)))
    b.ifThen(
        b.compare(Predicate::EQ, chosen, b.integer(chosen.getType(), index)),
        [&] { store(b, place.getPart(b, index), rest, value); });
}

void Redirector::rewriteUses(Operation *pointer) {
  Value result = pointer->getResult(0);
  for (OpOperand &use : llvm::make_early_inc_range(result.getUses())) {
    Operation *user = use.getOwner();
    ShaderBuilder b(user);
    auto call = dyn_cast<CallOp>(user);
    if (isa<MemberOp, ElementOp>(user)) {
      path.push_back(user);
      rewriteUses(user);
      path.pop_back();
    } else if (isa<LoadOp>(user)) {
      replaceOp(user, load(b, root, path));
    } else if (isa<StoreOp>(user) && use.getOperandNumber() == 0) {
      store(b, root, path, user->getOperand(1));
      user->erase();
    } else if (call && !mayBeWritten(lowering.getCallee(call).getArgument(
                                         use.getOperandNumber()),
                                     &lowering)) {
      use.set(b.var(getPointee(result), load(b, root, path)));
    } else {
      lowering.refuse(user->getLoc())
          << "'" << variable.getSourceName()
          << "' moves to a buffer, so it can only be accessed in place";
    }
  }
  if (pointer->use_empty())
    pointer->erase();
}

void msl::redirect(Lowering &lowering, ArrayRef<StageVariable> variables,
                   FieldStorage &storage) {
  AddressMap addresses = collectAddresses(lowering.getModule());
  for (const StageVariable &variable : variables) {
    InterfaceOp op = variable.op;
    Redirector redirector(lowering, variable, storage);
    for (AddressOfOp address : addresses.lookup(op.getSymNameAttr()))
      redirector.rewriteUses(address);
    if (lowering.hasRefused())
      return;
    lowering.erase(op);
  }
  lowering.check(propagateTypes(lowering));
}
