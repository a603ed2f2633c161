//===- Interpreter.h - What the original may do -----------------*- C++ -*-===//
//
// Executes the original instruction by instruction, to find its races and
// faults, and how far each result can move within what Vulkan permits. It
// shares no code with the compiler.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_INTERPRETER_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_INTERPRETER_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify {

/// One of the executions that Vulkan permits.
struct Behaviour {
  enum Kind {
    /// Rounds to nearest, and runs invocations in ascending order.
    Plain,
    /// Each `index` has other values for those that are undefined.
    Undefined,
    /// Invocations, and the hits of a ray, come in another order.
    Order,
    /// Results err by as much as they may. Undefined values vary too.
    Rounding,
  };
  Kind kind = Plain;
  unsigned index = 0;
};

struct Execution : Outputs {
  /// A race whose outcome depends on the order. Empty if there is none.
  std::string race;
  /// Each `1 << Fault` that occurred, in helper invocations too. `Race` is also
  /// there for one that decides no value while barriers are kept.
  uint32_t faults = 0;
  /// The conditional branches that were taken, from label to label.
  llvm::DenseSet<std::pair<Id, Id>> branches;
  /// Roughly the number of instructions executed.
  uint64_t steps = 0;
  /// If not, every `Rounding` gives the same outputs.
  bool isInexact = false;
};

namespace interpreter {
class Program;
} // namespace interpreter

class Interpreter {
public:
  /// `shader` outlives the interpreter.
  Interpreter(const Shader &shader, Precision precision);
  ~Interpreter();

  /// Fails if the shader does something that is not interpreted. Unless `focus`
  /// is empty, only the records that it marks need to be right.
  llvm::Expected<Execution> run(const Inputs &inputs, Behaviour behaviour,
                                llvm::ArrayRef<uint8_t> focus = {}) const;
  /// Whether the shader asks for infinities and NaNs as IEEE 754 has them.
  bool preservesSpecials() const;

private:
  std::unique_ptr<interpreter::Program> program;
  Precision precision;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_INTERPRETER_H
