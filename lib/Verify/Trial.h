//===- Trial.h - The two sides on one seed ----------------------*- C++ -*-===//
//
// A seed counts only if the original neither faults nor races on it. Then a
// fault or a value of the translation is a difference, unless the original
// could have had it too.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_TRIAL_H
#define SHADERDIALECT_LIB_VERIFY_TRIAL_H

#include "Excuses.h"
#include "ShaderDialect/Verify/Verify.h"
#include "Vulkan/Runner.h"

namespace mlir::shader::verify {

/// What the trials of one module share.
struct Sides {
  const Shader &shader;
  const Options &options;
  Target &target;
  VulkanRunner &vulkan;
  const Interpreter interpreter;
};

class Trial {
public:
  Trial(Sides &sides, Inputs seeded)
      : inputs(std::move(seeded)),
        values(sides.shader, inputs, sides.options.tolerance), sides(sides),
        interface(sides.shader.interface) {}

  llvm::Error runOriginal();
  /// Takes the outputs of the translation. Returns a report if they settle the
  /// verdict for the module.
  std::optional<Report> judge(Outputs outputs);
  bool isDropped() const { return !dropReason.empty(); }

  const Inputs inputs;
  const Values values;
  Outputs original, translated;
  std::string dropReason;
  /// What the original writes and defines, and what it leaves undefined.
  std::vector<Place> written, undefined;
  /// Those of `written` that only agree within the permitted error.
  size_t numSensitive = 0;

private:
  void ignoreUndefined(const Outputs &poisoned);
  void ignoreUnwritten();
  void ignoreOutput(size_t record, size_t slot);
  void ignoreUntested();
  void findWritten();
  /// Returns the plain execution, unless the original cannot be interpreted.
  const Execution *interpret();
  Excuses getExcuses() const {
    return {sides.interpreter, interface, inputs, values, *plain};
  }
  template <typename Result>
  std::optional<Result> takeResult(llvm::Expected<Result> result);
  std::optional<Report> judgeFault();
  std::vector<Place> findMismatches();
  Report reportDifference(const char *category, std::string text) const;

  Sides &sides;
  const Interface &interface;
  std::optional<Execution> plain;
  /// Why the interpreter has given up.
  std::string refusal;
  /// The keys of the places that hold nothing to compare.
  llvm::DenseSet<uint64_t> ignored;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_TRIAL_H
