//===- BindResources.cpp - Binding points and units -----------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_BINDRESOURCESPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// Desktop drivers have at least this many indices of each kind.
constexpr uint64_t kNumIndices = 80;

namespace {
struct Limit {
  ResourceKind kind;
  StringLiteral plural;
  /// In one stage, on the drivers that have the most.
  uint64_t count;
};
} // namespace

constexpr Limit kLimits[] = {{ResourceKind::UniformBlock, "uniform blocks", 15},
                             {ResourceKind::StorageBlock, "storage blocks", 16},
                             {ResourceKind::Texture, "textures", 32},
                             {ResourceKind::Image, "storage images", 32}};

static uint64_t countElements(Type type) {
  uint64_t count = 1;
  for (; isa<ArrayType>(type); type = getPartType(type, 0))
    count = llvm::SaturatingMultiply<uint64_t>(count, getPartCount(type));
  return count;
}

static bool sharesBinding(ResourceOp a, ResourceOp b) {
  return a && a.getBinding() && a.getBinding() == b.getBinding() &&
         a.getSet() == b.getSet();
}

namespace {
struct BindResources
    : LoweringPass<glsl::impl::BindResourcesPassBase<BindResources>> {
  using Base::Base;

  void runOn(Lowering &lowering) override {
    if (indices.size() % 3)
      return lowering.refuse(lowering.getModule().getLoc(),
                             "expected triples of indices");
    for (const Limit &limit : kLimits)
      bind(lowering, limit);
  }

  std::optional<uint32_t> getGiven(ResourceOp resource) const {
    for (size_t at = 0; at < indices.size(); at += 3)
      if (resource.getSet().value_or(0) == indices[at] &&
          resource.getBinding() == indices[at + 1])
        return indices[at + 2];
    return std::nullopt;
  }

  void bind(Lowering &lowering, const Limit &limit) {
    SmallVector<ResourceOp> resources;
    uint64_t total = 0;
    for (ResourceOp resource : lowering.getModule().getOps<ResourceOp>()) {
      if (getResourceKind(resource) != limit.kind || isHalfOfPair(resource))
        continue;
      resources.push_back(resource);
      total = llvm::SaturatingAdd(total, countElements(resource.getType()));
      if (total > limit.count)
        return lowering.refuse(resource.getLoc(),
                               "with " + describe(resource) +
                                   " the stage has more than OpenGL's " +
                                   Twine(limit.count) + " " + limit.plural);
    }
    if (!resources.empty() && !without420Pack &&
        lowering.canHave(Feature::Bindings))
      lowering.require(Feature::Bindings, resources.front().getLoc());

    std::array<ResourceOp, kNumIndices> owners = {};
    auto tryIndex = [&](ResourceOp resource, uint64_t first) {
      uint64_t count = countElements(resource.getType());
      // Views of one buffer or image share it, but a unit has one sampler.
      auto isFree = [&](ResourceOp owner) {
        return !owner || (limit.kind != ResourceKind::Texture &&
                          sharesBinding(owner, resource));
      };
      if (resource->hasAttr(GLSLDialect::kIndex) ||
          first + count > kNumIndices ||
          !llvm::all_of(ArrayRef(owners).slice(first, count), isFree))
        return;
      std::fill_n(owners.begin() + first, count, resource);
      setAttr(resource, GLSLDialect::kIndex,
              Builder(resource).getI32IntegerAttr(first));
    };
    for (ResourceOp resource : resources) {
      std::optional<uint32_t> given = getGiven(resource);
      if (!given)
        continue;
      tryIndex(resource, *given);
      // Of the pairs with one image, the first takes the index.
      if (*given >= kNumIndices || !sharesBinding(owners[*given], resource))
        lowering.refuse(resource.getLoc(), "the index " + Twine(*given) +
                                               " for " + describe(resource) +
                                               " is taken or too high");
    }
    for (ResourceOp resource : resources)
      if (resource.getBinding() &&
          (inheritBindings || !resource->hasAttr(ShaderDialect::kSources)))
        tryIndex(resource, *resource.getBinding());
    for (ResourceOp resource : resources) {
      for (uint64_t first = 0;
           first < kNumIndices && !resource->hasAttr(GLSLDialect::kIndex);
           ++first)
        tryIndex(resource, first);
      if (!resource->hasAttr(GLSLDialect::kIndex))
        lowering.refuse(resource.getLoc(),
                        "no indices are left for " + describe(resource));
    }
  }
};
} // namespace
