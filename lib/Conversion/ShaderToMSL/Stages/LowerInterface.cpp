//===- LowerInterface.cpp - Fit inputs and outputs to Metal's -------------===//

#include "Lowering.h"
#include <map>

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERINTERFACEPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Replaces each use of `pointer`, which points to `input` or a component of
/// it, by a method of the interpolant.
static void interpolate(Lowering &lowering, InterfaceOp input, Type type,
                        Value pointer, Value component) {
  IOAttr io = input.getIoAttr();
  for (Operation *user : llvm::make_early_inc_range(pointer.getUsers())) {
    if (auto element = dyn_cast<ElementOp>(user)) {
      interpolate(lowering, input, type, element, element.getIndex());
      continue;
    }
    if (!isa<LoadOp>(user) && !isInterpolation(user)) {
      lowering.refuse(user->getLoc())
          << "'" << input.getSourceName()
          << "' is interpolated explicitly, so it can only be read in place";
      continue;
    }
    ShaderBuilder b(user);
    SmallVector<Value, 2> arguments{b.address(input)};
    StringRef method = "interpolate_at_centroid";
    if (user->getNumOperands() == 2 &&
        isFloatLike(user->getOperand(1).getType())) {
      // Metal measures from the pixel's corner.
      method = "interpolate_at_offset";
      arguments.push_back(
          b.add(user->getOperand(1), b.real(b.getF32Type(), 0.5)));
    } else if (user->getNumOperands() == 2) {
      method = "interpolate_at_sample";
      arguments.push_back(b.convert(user->getOperand(1), b.getUIntType()));
    } else if (isa<LoadOp>(user) && io.has(IOFlags::Sample)) {
      method = "interpolate_at_sample";
      arguments.push_back(lowering.readBuiltin(b, Builtin::SampleId));
    } else if (isa<LoadOp>(user) && !io.has(IOFlags::Centroid)) {
      method = "interpolate_at_center";
    }
    Value value = syntax::callMethod(b, method, type, arguments).getResult();
    if (component)
      value =
          ExtractDynamicOp::create(b, getScalarType(type), value, component);
    replaceOp(user, value);
  }
  if (pointer.use_empty())
    pointer.getDefiningOp()->erase();
}

static void lowerInterpolation(Lowering &lowering) {
  llvm::SmallSetVector<InterfaceOp, 4> inputs;
  for (IntrinsicOp op : collectOps<IntrinsicOp>(lowering.getModule())) {
    if (!isInterpolation(op))
      continue;
    auto address =
        getRootPointer(op.getOperand(0)).getDefiningOp<AddressOfOp>();
    auto input = address
                     ? lowering.lookup<InterfaceOp>(address.getVariableAttr())
                     : nullptr;
    if (!input || input.getIoAttr().getBuiltin())
      lowering.refuse(op.getLoc()) << "Metal interpolates only a varying that "
                                      "is named directly";
    else if (input.getIoAttr().has(IOFlags::Flat))
      replaceOp(op, ShaderBuilder(op).load(op.getOperand(0)));
    else
      inputs.insert(input);
  }
  if (inputs.empty())
    return;
  AddressMap addresses = collectAddresses(lowering.getModule());
  for (InterfaceOp input : inputs) {
    lowering.require(Feature::Interpolants, input.getLoc());
    Type type = input.getType();
    std::string spelling;
    llvm::raw_string_ostream os(spelling);
    printNumericType(os << "interpolant<", type);
    os << ", interpolation::"
       << (input.getIoAttr().has(IOFlags::NoPerspective) ? "no_" : "")
       << "perspective>";
    input.setType(syntax::NamedType::get(input.getContext(), spelling));
    for (AddressOfOp address : addresses[input.getSymNameAttr()])
      interpolate(lowering, input, type, address, {});
  }
}

/// Makes one vector of variables that share an attribute or a colour.
static void mergeComponents(Lowering &lowering, ArrayRef<InterfaceOp> parts) {
  InterfaceOp first = parts.front();
  IOAttr io = first.getIoAttr();
  Type scalar = getScalarType(first.getType());
  unsigned width = 0;
  for (InterfaceOp part : parts)
    width = std::max(width, part.getIoAttr().getComponent() +
                                getWidth(part.getType()));
  if (width > 4) {
    lowering.refuse(first.getLoc())
        << "location " << *io.getLocation() << " has more than four components";
    return;
  }
  auto merged = lowering.createVariable<InterfaceOp>(
      first, first.getSpace(), "m_location_" + Twine(*io.getLocation()),
      VectorType::get(width, scalar));
  merged.setIoAttr(IOAttr::get(io.getContext(), std::nullopt, io.getLocation(),
                               0, io.getIndex(), io.getFlags()));
  bool isInput = merged.getSpace() == Space::Input;
  ShaderBuilder b = isInput ? lowering.getPrologue() : lowering.getEpilogue();
  Value whole = b.address(merged);
  for (InterfaceOp part : parts) {
    unsigned start = part.getIoAttr().getComponent();
    Type type = part.getType();
    Value copy = AddressOfOp::create(b, lowering.makePrivate(part));
    if (isInput) {
      b.store(copy,
              b.convert(b.slice(b.load(whole), start, getWidth(type)), type));
      continue;
    }
    Value value = b.convert(b.load(copy), withScalar(type, scalar));
    for (unsigned i : llvm::seq(getWidth(type))) {
      Value component = b.slice(value, i, 1);
      b.store(b.part(whole, start + i), component);
    }
  }
}

static void lowerLocations(Lowering &lowering) {
  // Varyings can name their component; attributes and colours cannot.
  bool isVertex = lowering.getStage() == Stage::Vertex;
  Space fixed = isVertex ? Space::Input : Space::Output;
  std::map<std::pair<uint32_t, uint32_t>, SmallVector<InterfaceOp, 1>> groups;
  bool hasComponents = false;
  for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>()) {
    IOAttr io = variable.getIoAttr();
    if (io.getBuiltin())
      continue;
    Type type = variable.getType();
    if (!isa<syntax::NamedType>(type) &&
        (!isNumericLike(type) || getScalarBits(type) == 64 ||
         io.has(IOFlags::PerVertex)))
      lowering.refuse(variable.getLoc())
          << "Metal cannot pass '" << variable.getSourceName()
          << "' between stages";
    if (variable.getSpace() != fixed)
      continue;
    if (lowering.getStage() == Stage::Fragment && isNumericLike(type) &&
        getScalarBits(type) == 8)
      lowering.refuse(variable.getLoc())
          << "Metal has no colours of 8-bit integers";
    if (*io.getLocation() > (isVertex ? 30 : 7))
      lowering.refuse(variable.getLoc())
          << "'" << variable.getSourceName() << "' is at location "
          << *io.getLocation() << ", but Metal's last is "
          << (isVertex ? 30 : 7);
    groups[{*io.getLocation(), io.getIndex().value_or(0)}].push_back(variable);
    hasComponents |= io.getComponent() != 0;
  }
  if (!hasComponents || lowering.hasRefused())
    return;
  for (ArrayRef<InterfaceOp> group : llvm::make_second_range(groups))
    if (llvm::any_of(group, [](InterfaceOp variable) {
          return variable.getIoAttr().getComponent();
        }))
      mergeComponents(lowering, group);
  lowering.check(propagateTypes(lowering));
}

namespace {
struct LowerInterface
    : LoweringPass<msl::impl::LowerInterfacePassBase<LowerInterface>> {
  void runOn(Lowering &lowering) override {
    for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>()) {
      IOAttr io = variable.getIoAttr();
      if (!io || (!io.getBuiltin() && !io.getLocation()))
        lowering.refuse(variable.getLoc())
            << "'" << variable.getSourceName()
            << "' has no location; run --shader-flatten-interface";
    }
    if (lowering.hasRefused())
      return;
    lowerLocations(lowering);
    if (lowering.getStage() == Stage::Fragment)
      lowerInterpolation(lowering);
    lowerBuiltins(lowering);
  }
};
} // namespace
