//===- Lowering.cpp - What the GLSL passes share --------------------------===//

#include "Lowering.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

static bool hasExtension(Version version, Feature feature) {
  unsigned first = version.getSupport(feature).firstWithExtension;
  return first && version.number >= first;
}

bool Lowering::canHave(Feature feature) const {
  return version.has(feature) ||
         (hasExtension(version, feature) &&
          (!getFeatureInfo(feature).mustBeAskedFor ||
           llvm::is_contained(getExtensions(getModule()),
                              version.getSupport(feature).extension)));
}

/// The ways to get `feature`, for one who has `version`.
static std::string describeWays(Version version, Feature feature) {
  const FeatureInfo &info = getFeatureInfo(feature);
  const FeatureInfo::Support *support = &version.getSupport(feature);
  if (!support->core && !support->firstWithExtension)
    support = &info.desktop;
  SmallVector<std::string, 2> ways;
  if (support->core)
    ways.push_back(Version{support->core}.describe());
  if (unsigned first = support->firstWithExtension) {
    bool isOldEnough = hasExtension(version, feature);
    ways.push_back((isOldEnough ? "" : Version{first}.describe() + " with ") +
                   (info.mustBeAskedFor ? "--extension " : "") +
                   support->extension.str());
  }
  return llvm::join(ways, ", or ");
}

void Lowering::require(Feature feature, Location loc, StringRef advice) {
  if (!canHave(feature))
    refuse(loc, getFeatureInfo(feature).description + " is not in " +
                    version.describe() + "; it needs " +
                    describeWays(version, feature) + advice);
  else if (!version.has(feature))
    addExtension(version.getSupport(feature).extension);
}

void Lowering::addExtension(StringRef extension) {
  SmallVector<StringRef> extensions = getExtensions(getModule());
  if (llvm::is_contained(extensions, extension))
    return;
  extensions.push_back(extension);
  getModule()->setAttr(GLSLDialect::kExtensions,
                       Builder(getModule()).getStrArrayAttr(extensions));
}

bool Lowering::hasStorage() {
  if (!knownStorage)
    knownStorage =
        llvm::any_of(getModule().getOps<ResourceOp>(), [](ResourceOp resource) {
          ResourceKind kind = getResourceKind(resource);
          return kind == ResourceKind::StorageBlock ||
                 kind == ResourceKind::Image;
        });
  return *knownStorage;
}

bool glsl::hasCaseBeyond(SwitchOp op, int64_t limit) {
  for (unsigned region : llvm::seq(op.getNumRegions()))
    for (int64_t value : op.getCaseValues(region))
      if (std::abs(int64_t(int32_t(value))) > limit)
        return true;
  return false;
}
