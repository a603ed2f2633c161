//===- Runner.h - Run SPIR-V on Vulkan --------------------------*- C++ -*-===//
//
// Runs an entry point on seeded inputs.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_RUNNER_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_RUNNER_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify {

/// Returns what an output of type `scalar` holds until it is written.
uint32_t getUnwrittenMark(Scalar scalar, unsigned poison);

class VulkanRunner {
public:
  /// Readies `shader` to take the inputs, and give the outputs, of `original`,
  /// which is most often its own interface. Both outlive the runner. Resources
  /// match by set and binding, and stage variables by their keys. What the
  /// driver cannot be given is interpreted.
  static llvm::Expected<std::unique_ptr<VulkanRunner>>
  create(const Shader &shader, const Interface &original);
  virtual ~VulkanRunner();

  /// Runs once. Undefined behaviour is reported as the outputs' fault.
  /// `poison`, 0 or 1, picks the values that stand for undefined ones.
  virtual llvm::Expected<Outputs> run(const Inputs &inputs,
                                      unsigned poison = 0) = 0;
  /// If not, both poisons give the same outputs.
  virtual bool isPoisonUsed() const = 0;
  /// What makes the interpreter stand in for the driver; empty if it does not.
  virtual llvm::StringRef getInterpretedFeature() const { return ""; }
};

/// Returns, for each resource of `own`, the position of the original's like it.
llvm::Expected<std::vector<unsigned>>
findCounterparts(const Interface &own, const Interface &original);

llvm::Expected<std::unique_ptr<VulkanRunner>>
createInterpretedRunner(const Shader &shader, const Interface &original,
                        llvm::StringRef feature);

/// Makes this process, which has run nothing yet, take slower ways around what
/// lavapipe is known to crash on.
void avoidDriverFaults();

/// Loads the driver, if there is one, which is otherwise done on first use.
void loadVulkan();

/// Whether a run never finished, so that this process can run no other.
bool isVulkanLost();

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_RUNNER_H
