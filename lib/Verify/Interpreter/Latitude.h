//===- Latitude.h - The choices left to a driver ----------------*- C++ -*-===//
//
// Makes each choice of one behaviour: how a result errs, and what stands for an
// undefined value. A choice depends only on its arguments, so an invocation
// computes the same with or without the others.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_LATITUDE_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_LATITUDE_H

#include "Interpreter.h"
#include "Program.h"

namespace mlir::shader::verify::interpreter {

class Latitude {
public:
  Latitude(Behaviour behaviour, Precision precision)
      : behaviour(behaviour), precision(precision) {}

  /// Returns a number from -1 to 1, which is 0 unless results err.
  double getNoise(uint64_t key);
  /// Picks one of two permitted behaviours; false in the plain behaviour.
  bool choose(uint64_t key) { return getNoise(key) > 0; }
  /// Returns a value for one that is undefined, and is `natural` on most CPUs.
  Word getUndefined(Scalar scalar, Word natural, uint64_t key) const;
  bool variesUndefined() const {
    return behaviour.kind == Behaviour::Undefined ||
           (behaviour.kind == Behaviour::Rounding && behaviour.index % 3 == 2);
  }
  /// Returns the `turn`th of `count` things that have no promised order.
  unsigned permute(unsigned turn, unsigned count) const;

  const Behaviour behaviour;
  const Precision precision;
  bool hasGivenNoise = false;
};

/// The arithmetic of one instruction. Each number is exact at its width.
class Floats {
public:
  Floats(Latitude &latitude, const Program &program, Scalar scalar, Id result)
      : latitude(latitude), scalar(scalar), site(result),
        isPrecise(program[result].isPrecise),
        preservesSpecials(program.preservesSpecials),
        preservesDenormals(program.preservesDenormals) {}

  /// Rounds `exact` either way, which also stands for fusing and reordering.
  double round(double exact);
  /// Returns `exact`, off by up to `ulps` and `error` together.
  double approximate(double exact, double ulps, double error = 0);
  double undefinedIf(bool isUndefined, double natural);
  bool choose(double key);

  double add(double a, double b) { return round(a + b); }
  double subtract(double a, double b) { return round(a - b); }
  double multiply(double a, double b) { return round(a * b); }
  double divide(double a, double b);
  double squareRoot(double x);
  double dot(llvm::ArrayRef<double> a, llvm::ArrayRef<double> b);

  const Precision &getPrecision() const { return latitude.precision; }

private:
  double narrow(double value) const;
  double getUlp(double value) const;
  double finish(double value);

  Latitude &latitude;
  Scalar scalar;
  Id site;
  bool isPrecise, preservesSpecials, preservesDenormals;
};

} // namespace mlir::shader::verify::interpreter

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_LATITUDE_H
