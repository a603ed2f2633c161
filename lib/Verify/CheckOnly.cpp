//===- CheckOnly.cpp - The verifier where nothing can run -----------------===//
//
// Running a shader takes lavapipe, and ELF objects that call back into this
// program. Off Linux, or without Vulkan, this file replaces all that.
//
//===----------------------------------------------------------------------===//

#include "Metal/TextTarget.h"
#include "ShaderDialect/Verify/Verify.h"

using namespace mlir::shader;
using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;

static Error refuseToRun() {
  return makeError("this build runs no shader, which takes Linux and Vulkan; "
                   "pass --check-only");
}

namespace {
struct UnrunMetal final : metal::TextTarget {
  using TextTarget::TextTarget;

  Error prepare(const Shader &) override { return refuseToRun(); }
  llvm::Expected<std::vector<Outputs>> run(ArrayRef<const Inputs *>) override {
    return refuseToRun();
  }
};
} // namespace

std::unique_ptr<Target> verify::createMetalTarget(const Options &options) {
  return std::make_unique<UnrunMetal>(options);
}

ArrayRef<TargetInfo> verify::getTargets() {
  static const TargetInfo target = {"msl", ".metal", createMetalTarget};
  return target;
}

Report verify::verifyModule(llvm::StringRef path, const Options &options) {
  if (!options.checkOnly)
    return makeReport(refuseToRun(), "could not run");
  return checkTranslation(path, *createMetalTarget(options), options);
}

/// With no driver to crash, this needs no other process.
void verify::verifyModules(
    ArrayRef<Job> jobs, unsigned,
    llvm::function_ref<void(const Job &, const Report &)> onReport) {
  for (const Job &job : jobs)
    onReport(job, verifyModule(job.path, job.options));
}

Report verify::verifyLink(const Job &, const Job &) {
  return makeReport(
      makeError("this build links no stages, which takes Linux and Vulkan"),
      "could not check");
}
