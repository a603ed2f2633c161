//===- PadArgumentBuffers.cpp - Members for all of a set's layout ---------===//
//
// Older devices find a member of an argument buffer by its offset, not its id,
// so the struct must hold every descriptor that the host encodes. The binding
// map tells which those are: each has its count, or else reaches up to the next
// one's id.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include <set>

namespace mlir::shader::msl {
#define GEN_PASS_DEF_PADARGUMENTBUFFERSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// A descriptor of the kind that `binding` has indices for.
static Type getStandIn(MLIRContext *context, const Binding &binding) {
  auto image = ImageType::get(context, Float32Type::get(context), Dim::D2,
                              ImageFlags::None, ImageFormat::Unknown);
  if (binding.texture)
    return binding.sampler ? Type(SampledImageType::get(context, image))
                           : image;
  if (binding.sampler)
    return SamplerType::get(context);
  StructMember word{StringAttr::get(context, "word"),
                    IntegerType::get(context, 32, IntegerType::Unsigned), 0};
  return StructType::get(context, "Unused", word);
}

namespace {
struct PadArgumentBuffers
    : LoweringPass<msl::impl::PadArgumentBuffersPassBase<PadArgumentBuffers>> {
  void runOn(Lowering &lowering) override {
    const Options &options = lowering.options;
    if (!options.padArgumentBuffers)
      return;
    using Pair = std::pair<uint32_t, uint32_t>;
    SmallVector<Binding> layout;
    std::set<Pair> ids, declared;
    for (const Binding &binding : options.bindings) {
      if (!lowering.isInArgumentBuffer(binding.set) ||
          lowering.findBinding(binding.set, binding.binding) != &binding)
        continue;
      layout.push_back(binding);
      for (auto id : {binding.buffer, binding.texture, binding.sampler})
        if (id)
          ids.emplace(binding.set, *id);
    }
    for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>())
      if (resource.getBinding())
        declared.emplace(resource.getSet().value_or(0), *resource.getBinding());

    for (const Binding &binding : layout) {
      if (!declared.emplace(binding.set, binding.binding).second)
        continue;
      uint32_t id = binding.texture.value_or(
          binding.sampler.value_or(binding.buffer.value_or(0)));
      Type type = getStandIn(lowering.getModule().getContext(), binding);
      Space space = isHandle(type) ? Space::Handle : Space::Uniform;
      auto next = ids.upper_bound({binding.set, id});
      bool isTable = Binding::isTable(binding.binding);
      if (binding.count > 1 && !isTable)
        type = ArrayType::get(type, binding.count);
      else if (!binding.count && !isTable && next != ids.end() &&
               next->first == binding.set && next->second > id + 1)
        type = ArrayType::get(type, next->second - id);
      auto padding = lowering.createVariable<ResourceOp>(
          lowering.getEntryPoint(), space,
          isTable ? "unusedTable" + Twine(id)
                  : "unused" + Twine(binding.binding),
          type);
      padding.setSet(binding.set);
      padding.setBinding(binding.binding);
    }
  }
};
} // namespace
