//===- BindMetal.cpp - A buffer for each value ----------------------------===//
//
// The n-th value of the list is buffer n, and the n-th image is texture and
// sampler n, whether or not the shader uses them.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_BINDMETALPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

constexpr unsigned kBuffers = 31;

static uint64_t countFloats(Type type) {
  return countScalars(type, kMaxUniformScalars);
}

namespace {
/// A place in an array of floats.
struct Place {
  Place after(uint64_t count) const { return {floats, first + count, added}; }

  ResourceOp floats;
  uint64_t first;
  /// A computed `si32` that adds to `first`, or null.
  Value added = nullptr;
};
} // namespace

static Value read(ShaderBuilder &b, const Place &place, Type type) {
  if (getPartCount(type))
    return buildParts(b, type, [&](unsigned index) {
      Type part = getPartType(type, index);
      return read(b, place.after(index * countFloats(part)), part);
    });
  Value index = place.added;
  if (!index || place.first) {
    Value first = b.integer(b.getSIntType(), place.first);
    index = index ? b.add(index, first) : first;
  }
  return b.load(b.element(b.address(place.floats), index));
}

/// Moves the loads through `pointer` to `place`, and erases it.
static void redirect(Value pointer, const Place &place) {
  for (Operation *user : llvm::to_vector(pointer.getUsers())) {
    ShaderBuilder b(user);
    auto element = dyn_cast<ElementOp>(user);
    if (!element) {
      replaceOp(user, read(b, place, getPointee(pointer)));
      continue;
    }
    uint64_t stride = countFloats(getPointee(element));
    if (std::optional<int64_t> index = getConstantInt(element.getIndex());
        index && uint64_t(*index) < getPartCount(getPointee(pointer))) {
      redirect(element, place.after(*index * stride));
      continue;
    }
    Value added = b.convert(element.getIndex(), b.getSIntType());
    if (stride != 1)
      added = b.mul(added, b.integer(added.getType(), stride));
    redirect(element, {place.floats, place.first,
                       place.added ? b.add(place.added, added) : added});
  }
  pointer.getDefiningOp()->erase();
}

/// Replaces `values` by one array of their floats, with nothing between them.
static ResourceOp pack(Program &program, const AddressMap &addresses,
                       ArrayRef<ResourceOp> values) {
  uint64_t count = 0;
  for (ResourceOp value : values)
    count += countFloats(value.getType());
  ResourceOp first = values.front(), last = values.back();
  Builder b(first);
  auto floats = program.createVariable<ResourceOp>(
      first, Space::Handle, first.getSourceName() + "_floats",
      ArrayType::get(b.getF32Type(), count));
  std::string name = first.getSourceName().str();
  if (first == last)
    floats->setAttr(kListedType, first.getTypeAttr());
  else
    name += ".." + last.getSourceName().str();
  floats->setAttr(kListedName, b.getStringAttr(name));

  Place place{floats, 0};
  for (ResourceOp value : values) {
    for (AddressOfOp address : addresses.lookup(value.getSymNameAttr()))
      redirect(address, place);
    place.first += countFloats(value.getType());
    program.erase(value);
  }
  return floats;
}

namespace {
struct BindMetal : ProgramPass<flutter::impl::BindMetalPassBase<BindMetal>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    AddressMap addresses = collectAddresses(module);
    SmallVector<ResourceOp> values, images;
    for (ResourceOp resource : module.getOps<ResourceOp>())
      (isImage(resource.getType()) ? images : values).push_back(resource);

    if (values.size() > kBuffers) {
      ResourceOp first = values[kBuffers - 1];
      emitWarning(first.getLoc())
          << "Metal has " << kBuffers << " buffers, so the uniforms from '"
          << first.getSourceName()
          << "' on share one; on Metal, set them by index and not by name";
      values[kBuffers - 1] =
          pack(program, addresses, ArrayRef(values).drop_front(kBuffers - 1));
      values.truncate(kBuffers);
    }
    for (ResourceOp &value : values) {
      SmallVector<bool> words =
          markWords(stripArrays(value.getType()), LayoutRule::Metal);
      if (!llvm::is_contained(words, false))
        continue;
      if (padded)
        value->setAttr(kWords, DenseBoolArrayAttr::get(&getContext(), words));
      else
        value = pack(program, addresses, value);
    }

    // Locations count as the indices do, in case an engine binds by them.
    unsigned location = 0;
    for (auto [set, list] : {std::pair(0, &values), std::pair(1, &images)}) {
      for (auto [index, resource] : llvm::enumerate(*list)) {
        resource.setSet(set);
        resource.setBinding(index);
        resource.setLocation(location++);
        resource->moveBefore(program.getEntryPoint());
      }
    }
    return success();
  }
};
} // namespace
