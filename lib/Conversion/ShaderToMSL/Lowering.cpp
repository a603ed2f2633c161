//===- Lowering.cpp - What the MSL passes share ---------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Evaluate.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// The first version in which `discard_fragment` demotes.
constexpr uint32_t kDefaultVersion = 20300;

namespace {
struct FeatureInfo {
  StringLiteral description;
  uint32_t macOS, iOS;
};
} // namespace

constexpr FeatureInfo kFeatures[] = {
#define MSL_FEATURE(id, description, macOS, iOS) {description, macOS, iOS},
#include "ShaderDialect/Dialect/MSL/Features.def"
};

uint32_t msl::getFirstVersion(Feature feature, const Settings &options) {
  const FeatureInfo &info = kFeatures[unsigned(feature)];
  return options.ios ? info.iOS : info.macOS;
}

Lowering::Lowering(Program program, const Options &options)
    : Program(std::move(program)), options(options),
      version(options.version ? options.version : kDefaultVersion) {
  if (auto stored = dyn_cast_or_null<IntegerAttr>(
          getModule()->getDiscardableAttr(MSLDialect::kVersion)))
    version = storedVersion = stored.getValue().getLimitedValue();
  for (const Binding &binding : options.bindings) {
    if (binding.stage && binding.stage != uint32_t(getStage()))
      continue;
    const Binding *&known = bindings[{binding.set, binding.binding}];
    if (!known || binding.stage)
      known = &binding;
  }
}

void Lowering::endPass() {
  if (!std::exchange(isMarked, true))
    setAttr(getModule(), ShaderDialect::kLowered,
            UnitAttr::get(getModule().getContext()));
  if (std::exchange(storedVersion, version) != version)
    setAttr(getModule(), MSLDialect::kVersion,
            internNumber(Builder(getModule()).getI32Type(), version));
  forgetExits();
  forgetHelpers();
  defaults.reset();
}

bool Lowering::targets(Feature feature) const {
  return version >= getFirstVersion(feature, options);
}

void Lowering::require(Feature feature, Location loc, StringRef otherWay) {
  if (targets(feature))
    return;
  uint32_t first = getFirstVersion(feature, options);
  if (!options.version)
    version = first;
  else if (!hasRefused())
    refuse(loc) << "MSL " << first / 10000 << '.' << first / 100 % 100
                << (options.ios ? " on iOS" : "") << " is needed for "
                << kFeatures[unsigned(feature)].description
                << "; pass --msl-version " << first << " or later"
                << (otherWay.empty() ? "" : ", or ") << otherWay;
}

const Binding *Lowering::findBinding(uint32_t set, uint32_t number) const {
  return bindings.lookup({set, set == Binding::kPushConstants ? 0 : number});
}

const Descriptor &Lowering::getDescriptor(ResourceOp resource) const {
  static const Descriptor none;
  auto found =
      llvm::find_if(options.descriptors, [&](const Descriptor &descriptor) {
        return descriptor.set == resource.getSet().value_or(0) &&
               descriptor.binding == resource.getBinding();
      });
  return found == options.descriptors.end() ? none : *found;
}

int64_t Lowering::getDefault(FlatSymbolRefAttr constant) {
  if (!defaults)
    defaults = evaluateDefaults(getModule());
  return defaults->lookup(constant.getAttr());
}

SpecConstantOp Lowering::createComputed(ShaderBuilder &b, const Twine &name,
                                        Type type) {
  SpecConstantOp constant = adopt(
      SpecConstantOp::create(b, b.getStringAttr(name), TypeAttr::get(type),
                             nullptr, nullptr, nullptr, nullptr));
  b.createBlock(&constant.getBody());
  return constant;
}

ArgumentOp Lowering::createArgument(Operation *before, Space space,
                                    const Twine &name, Type type,
                                    Attribute annotation) {
  ShaderBuilder b(before);
  return adopt(ArgumentOp::create(b, space, b.getStringAttr(name),
                                  TypeAttr::get(type), annotation,
                                  StringAttr()));
}

ArgumentOp Lowering::createBuffer(Role role, Type element, Space space) {
  if (!element)
    return nullptr;
  return createArgument(getEntryPoint(), space, getBufferName(role),
                        ArrayType::get(element, 0),
                        SlotAttr::get(element.getContext(), SlotKind::Buffer,
                                      options.getBufferIndex(role), role));
}

ArgumentOp Lowering::declareTable(ShaderBuilder &b, Role role) {
  FlatSymbolRefAttr &symbol = tables[role];
  if (ArgumentOp known = symbol ? lookup<ArgumentOp>(symbol) : nullptr)
    return known;
  auto arguments = getModule().getOps<ArgumentOp>();
  auto found = llvm::find_if(arguments, [&](ArgumentOp argument) {
    return argument.getSlot() && argument.getSlot().getRole() == role;
  });
  ArgumentOp table = found != arguments.end()
                         ? *found
                         : createBuffer(role, b.getUIntType(), Space::Uniform);
  if (found == arguments.end())
    b.announce(table);
  symbol = FlatSymbolRefAttr::get(table.getSymNameAttr());
  return table;
}

Value Lowering::getTable(ShaderBuilder &b, Role role) {
  return b.address(declareTable(b, role));
}
