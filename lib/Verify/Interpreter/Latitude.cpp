//===- Latitude.cpp - The choices left to a driver ------------------------===//
//
// The first behaviours push every result the same way, as a biased library
// does; the later ones scatter.
//
//===----------------------------------------------------------------------===//

#include "Latitude.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

static uint64_t toKey(double value) { return llvm::bit_cast<uint64_t>(value); }

double Latitude::getNoise(uint64_t key) {
  if (behaviour.kind != Behaviour::Rounding)
    return 0;
  hasGivenNoise = true;
  if (behaviour.index < 2)
    return behaviour.index ? 1 : -1;
  return static_cast<int32_t>(hashValues({behaviour.index, key})) * 0x1p-31;
}

Word Latitude::getUndefined(Scalar scalar, Word natural, uint64_t key) const {
  static const double floats[] = {NAN, -3.3, 0.7, 1e9, -1e9, 0, 1, 0.01, 40};
  static const int64_t integers[] = {1, 2, -1, 0, INT32_MIN, 77, 3, 1, 5};
  if (!variesUndefined())
    return natural;
  // At first all are alike, so that each kind of value reaches every place.
  uint64_t choice = behaviour.kind == Behaviour::Undefined
                        ? behaviour.index
                        : hashValues({behaviour.index, key});
  choice %= std::size(floats);
  if (scalar.isFloat())
    return scalar.encodeFloat(floats[choice] * (1 + key % 4 / 16.0));
  if (scalar.kind == Scalar::Bool)
    return integers[choice] & 1;
  return truncate(integers[choice] + (choice == 1 ? key % 2 : 0), scalar);
}

unsigned Latitude::permute(unsigned turn, unsigned count) const {
  if (behaviour.kind != Behaviour::Order)
    return turn;
  if (behaviour.index > 0)
    turn = (turn + hashValues({behaviour.index, count})) % (1 << 30) % count;
  return behaviour.index % 2 ? turn : count - 1 - turn;
}

double Floats::narrow(double value) const {
  return scalar.bits == 32 ? static_cast<float>(value)
                           : scalar.decodeFloat(scalar.encodeFloat(value));
}

double Floats::getUlp(double value) const {
  constexpr uint64_t exponentMask = uint64_t(0x7ff) << 52;
  double power = llvm::bit_cast<double>(toKey(value) & exponentMask);
  return power * (scalar.bits == 32   ? 0x1p-23
                  : scalar.isBFloat   ? 0x1p-7
                  : scalar.bits == 16 ? 0x1p-10
                                      : 0x1p-52);
}

/// Vulkan lets a driver flush denormals, and assume that numbers are finite.
double Floats::finish(double value) {
  value = narrow(value);
  double least = scalar.bits == 16 && !scalar.isBFloat ? 0x1p-14 : 0x1p-126;
  if (value != 0 && std::abs(value) < least && scalar.bits != 64 &&
      !preservesDenormals && choose(0))
    return std::copysign(0, value);
  return undefinedIf(!std::isfinite(value) && !preservesSpecials, value);
}

double Floats::round(double exact) {
  // A double that a float can hold has most likely not been rounded.
  bool isExact = exact == (scalar.bits == 64 ? float(exact) : narrow(exact));
  if (isExact || isPrecise || !std::isfinite(exact))
    return finish(exact);
  return finish(exact + latitude.getNoise(toKey(exact) + site) * getUlp(exact));
}

double Floats::approximate(double exact, double ulps, double error) {
  if (!std::isfinite(exact))
    return finish(exact);
  // Most libraries are far better than they must be, and a chaotic shader goes
  // elsewhere with a small error than with a large one.
  unsigned index = latitude.behaviour.index;
  double share = index < 4 ? 1 : std::array{1.0, 0.1, 1.0, 0.003}[index % 4];
  double bound = std::max(ulps * share, 2.5) * getUlp(exact) + error * share;
  return finish(exact + latitude.getNoise(toKey(exact)) * bound);
}

double Floats::undefinedIf(bool isUndefined, double natural) {
  if (!isUndefined || !latitude.variesUndefined())
    return natural;
  return scalar.decodeFloat(latitude.getUndefined(scalar, 0, site));
}

bool Floats::choose(double key) { return latitude.choose(toKey(key) + site); }

double Floats::divide(double a, double b) {
  if (b == 0)
    return undefinedIf(!preservesSpecials, a / b);
  // Even a whole quotient may be missed, by way of the reciprocal.
  int exponent;
  return std::abs(std::frexp(b, &exponent)) == 0.5 ? round(a / b)
                                                   : approximate(a / b, 2.5);
}

double Floats::squareRoot(double x) {
  return undefinedIf(x < 0, approximate(std::sqrt(x), 4.5));
}

double Floats::dot(llvm::ArrayRef<double> a, llvm::ArrayRef<double> b) {
  double sum = multiply(a[0], b[0]);
  for (size_t i = 1; i < a.size(); ++i)
    sum = add(sum, multiply(a[i], b[i]));
  return sum;
}
