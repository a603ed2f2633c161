//===- BindGL.cpp - Names that Impeller finds on GL -----------------------===//
//
// Impeller looks up each name of the list in the linked program, ignoring case
// and underscores, and says nothing if it finds none or the wrong one.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Support/Namer.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_BINDGLPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

/// What is left of a name when Impeller compares it.
static std::string getKey(StringRef name) {
  std::string key = name.lower();
  llvm::erase(key, '_');
  return key;
}

/// Whether the GLSL printer would at most put an underscore before `name`.
static bool keepsItsKey(StringRef name) {
  return Namer::isSane(name) && llvm::isLower(name[0]) &&
         llvm::none_of(
             ArrayRef<StringRef>{"gl_", "spv", "webgl_"},
             [&](StringRef start) { return name.starts_with(start); });
}

namespace {
struct BindGL : ProgramPass<flutter::impl::BindGLPassBase<BindGL>> {
  LogicalResult run(Program &program) override {
    auto resources = program.getModule().getOps<ResourceOp>();
    llvm::StringMap<ResourceOp> owners;
    for (ResourceOp resource : resources)
      owners.try_emplace(getKey(resource.getSourceName()), resource);

    unsigned number = 1;
    for (ResourceOp resource : resources) {
      std::string source = resource.getSourceName().str(), name = source;
      std::string stem = Namer::sanitize(source);
      if (getKey(stem) != getKey(name) || getKey(name).empty() ||
          owners.lookup(getKey(name)) != resource) {
        do
          name = stem + "_" + llvm::utostr(++number);
        while (!owners.try_emplace(getKey(name), resource).second);
        emitWarning(resource.getLoc())
            << "on GL, Impeller ignores case and underscores and could not "
               "tell '"
            << source << "' from other names, so there it is called '" << name
            << "'; set it by index";
      }
      resource->setAttr(kListedName, StringAttr::get(&getContext(), name));
      resource.setDebugName(keepsItsKey(name) ? name : "_" + getKey(name));
    }
    return success();
  }
};
} // namespace
