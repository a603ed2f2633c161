//===- Excuses.h - What the original leaves open ----------------*- C++ -*-===//
//
// Interprets the original in the ways that Vulkan permits, to see whether it
// could do what the translation did. The translation is never run again.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_EXCUSES_H
#define SHADERDIALECT_LIB_VERIFY_EXCUSES_H

#include "Interpreter/Interpreter.h"
#include "Values.h"

namespace mlir::shader::verify {

/// What has become of the values on which a translation and the driver differ.
/// Those that the interpreter computes as the translation does are in no list.
struct Explanation {
  std::vector<Place> undefined, sensitive, unexplained;
  /// Unless it is empty, why nothing of the seed can be compared.
  std::string objection;
};

/// Says why no result of `execution` counts, or returns nothing.
std::string getObjection(const Execution &execution,
                         const Interface &interface);

class Excuses {
public:
  /// `plain` is the execution of `inputs` with the plain behaviour.
  Excuses(const Interpreter &interpreter, const Interface &interface,
          const Inputs &inputs, const Values &values, const Execution &plain)
      : interpreter(interpreter), interface(interface), inputs(inputs),
        values(values), plain(plain) {}

  llvm::Expected<Explanation> explain(llvm::ArrayRef<Place> mismatches,
                                      const Outputs &translated);
  /// Whether the original can have `fault`, or one that would look like it.
  llvm::Expected<bool> permits(Outputs::Fault fault);

private:
  /// A mismatch, and the range of the numbers that the original has put there.
  struct Suspect {
    Place place;
    double low, high;
    unsigned count = 0, numWidenings = 0;
    double sum = 0, sumOfSquares = 0;

    void add(double number);
    double getMargin() const;
  };

  llvm::Error observe(Behaviour behaviour, llvm::ArrayRef<uint8_t> focus,
                      const Outputs &translated);
  bool isCovered(Suspect &suspect, const Outputs &other,
                 const Outputs &translated) const;
  void blameOrder(const Execution &other);
  Bytes getFocus(llvm::ArrayRef<Suspect> wanted) const;
  llvm::Error tryRoundings(const Outputs &translated);
  bool isOpen() const { return !suspects.empty() && result.objection.empty(); }

  const Interpreter &interpreter;
  const Interface &interface;
  const Inputs &inputs;
  const Values &values;
  const Execution &plain;
  std::vector<Suspect> suspects;
  Explanation result;
  uint64_t steps = 0;
  bool isInexact = true;
};

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_EXCUSES_H
