//===- InterpretedRunner.cpp - The interpreter as a driver ----------------===//
//
// Runs the modules that lavapipe, or the harness around them, cannot take.
//
//===----------------------------------------------------------------------===//

#include "Interpreter/Interpreter.h"
#include "Vulkan/Runner.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir::shader::verify;
using llvm::Expected;
using llvm::StringRef;

namespace {
class InterpretedRunner final : public VulkanRunner {
public:
  InterpretedRunner(const Shader &shader, const Interface &original,
                    std::vector<unsigned> counterparts, StringRef feature)
      : interface(shader.interface), original(original),
        counterparts(std::move(counterparts)), feature(feature),
        interpreter(shader, Precision()) {}

  Expected<Outputs> run(const Inputs &inputs, unsigned poison) override;
  bool isPoisonUsed() const override { return false; }
  StringRef getInterpretedFeature() const override { return feature; }

private:
  const Interface &interface, &original;
  std::vector<unsigned> counterparts;
  StringRef feature;
  Interpreter interpreter;
};
} // namespace

Expected<Outputs> InterpretedRunner::run(const Inputs &inputs, unsigned) {
  Inputs own = inputs;
  own.firstMemory.clear();
  for (unsigned counterpart : counterparts)
    own.firstMemory.push_back(inputs.firstMemory[counterpart]);
  Expected<Execution> execution = interpreter.run(own, {});
  if (!execution)
    return makeError("the translation cannot be interpreted: " +
                     llvm::toString(execution.takeError()));

  Outputs outputs = *execution;
  if (outputs.fault == Outputs::None && !execution->race.empty()) {
    outputs.fault = Outputs::Race;
    outputs.faultText = "threads race";
  }
  size_t numSlots = original.outputs.size();
  outputs.stage.assign(outputs.finished.size() * numSlots, 0);
  outputs.missing.assign(numSlots, 0);
  for (auto [index, slot] : llvm::enumerate(original.outputs)) {
    std::optional<unsigned> like = interface.findOutput(slot.key);
    outputs.missing[index] = !like;
    for (size_t record = 0; like && record < outputs.finished.size(); ++record)
      outputs.stage[record * numSlots + index] =
          execution->stage[record * interface.outputs.size() + *like];
  }
  return outputs;
}

Expected<std::unique_ptr<VulkanRunner>>
mlir::shader::verify::createInterpretedRunner(const Shader &shader,
                                              const Interface &original,
                                              StringRef feature) {
  Expected<std::vector<unsigned>> counterparts =
      findCounterparts(shader.interface, original);
  if (!counterparts)
    return counterparts.takeError();
  return std::make_unique<InterpretedRunner>(shader, original,
                                             std::move(*counterparts), feature);
}
