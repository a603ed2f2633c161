//===- Coverage.cpp - Seeds for branches that others miss -----------------===//

#include "Coverage.h"

#include "llvm/ADT/SetOperations.h"

using namespace mlir::shader::verify;
using llvm::Expected;

constexpr unsigned maxScreened = 8 * Inputs::numProfiles, maxFound = 8;
constexpr uint64_t maxSteps = 10'000'000;

/// Returns the branches of the live functions, as `Execution` has them.
static llvm::DenseSet<std::pair<Id, Id>> listBranches(const Shader &shader) {
  llvm::DenseSet<std::pair<Id, Id>> branches;
  bool isLive = false;
  Id block = 0;
  for (const Instruction &op : shader.module.instructions) {
    if (op.opcode == spv::OpFunction)
      isLive = shader.interface.live.contains(op.result);
    if (op.opcode == spv::OpLabel)
      block = op.result;
    if (!isLive)
      continue;
    if (op.opcode == spv::OpBranchConditional) {
      branches.insert({block, op[1]});
      branches.insert({block, op[2]});
    } else if (op.opcode == spv::OpSwitch) {
      size_t stride = shader.module.getTypeOf(op[0])[0] == 64 ? 3 : 2;
      for (size_t i = 1; i < op.operands.size(); i += stride)
        branches.insert({block, op[i]});
    }
  }
  return branches;
}

std::vector<Inputs> mlir::shader::verify::findFurtherInputs(
    const Sides &sides, llvm::ArrayRef<const Inputs *> known,
    const InputOptions &options, unsigned firstSeed) {
  llvm::DenseSet<std::pair<Id, Id>> missed = listBranches(sides.shader);
  uint64_t steps = 0;
  auto goesOn = [&] { return !missed.empty() && steps < maxSteps; };
  auto reachesMore = [&](const Inputs &inputs) {
    Expected<Execution> execution = sides.interpreter.run(inputs, {});
    if (!execution) {
      llvm::consumeError(execution.takeError());
      steps = maxSteps;
      return false;
    }
    steps += execution->steps;
    if (execution->fault != Outputs::None || !execution->race.empty())
      return false;
    size_t before = missed.size();
    llvm::set_subtract(missed, execution->branches);
    return missed.size() < before;
  };
  for (const Inputs *inputs : known)
    if (goesOn())
      reachesMore(*inputs);
  std::vector<Inputs> found;
  for (unsigned i = 0; i < maxScreened && found.size() < maxFound && goesOn();
       ++i) {
    std::optional<Inputs> inputs = llvm::expectedToOptional(
        Inputs::generate(sides.shader, options, firstSeed + i));
    if (inputs && reachesMore(*inputs))
      found.push_back(std::move(*inputs));
  }
  return found;
}
