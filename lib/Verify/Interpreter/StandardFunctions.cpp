//===- StandardFunctions.cpp - GLSL.std.450 -------------------------------===//
//
// Each function errs as Vulkan's table of precisions allows, or as the formula
// that defines it does.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "llvm/ADT/STLExtras.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <cmath>
#include <numbers>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

/// Vulkan's bound for the inverse trigonometric functions.
constexpr double arcUlps = 4096;
/// An offset of interpolation may snap to a grid of this many pixels.
constexpr double offsetStep = 1.0 / 16;

/// Vulkan promises nothing beyond one turn; reducing the angle costs a few of
/// its last bits.
static double getSineError(double angle) {
  return 0x1p-11 + std::abs(angle) * 0x1p-22;
}

static double exponential(Floats &floats, double exact, double x) {
  return floats.approximate(exact, 3 + 2 * std::abs(x),
                            exact * floats.getPrecision().exponentialError);
}

static double logarithm(Floats &floats, double exact) {
  return floats.approximate(exact, 3, floats.getPrecision().logarithmError);
}

static std::optional<double>
computeTranscendental(Floats &floats, uint32_t function, double x, double y) {
  const Precision &precision = floats.getPrecision();
  auto arc = [&](double exact) {
    return floats.approximate(exact, arcUlps, precision.arcError);
  };
  // What the exponentials in a hyperbolic function are off by, relatively.
  double spread = (3 + 2 * std::abs(x)) * 0x1p-23 + precision.exponentialError;
  switch (function) {
  case GLSLstd450Sin:
    return floats.approximate(std::sin(x), 0, getSineError(x));
  case GLSLstd450Cos:
    return floats.approximate(std::cos(x), 0, getSineError(x));
  case GLSLstd450Tan:
    return floats.divide(floats.approximate(std::sin(x), 0, getSineError(x)),
                         floats.approximate(std::cos(x), 0, getSineError(x)));
  case GLSLstd450Asin:
    return arc(std::asin(x));
  case GLSLstd450Acos:
    return arc(std::acos(x));
  case GLSLstd450Atan:
    return arc(std::atan(x));
  case GLSLstd450Atan2:
    // A zero need not keep its sign.
    return floats.undefinedIf(
        x == 0 && y == 0,
        arc(std::atan2(x == 0 && floats.choose(y) ? -x : x, y)));
  case GLSLstd450Sinh:
    return floats.approximate(std::sinh(x), 0, spread * std::cosh(x));
  case GLSLstd450Cosh:
    return floats.approximate(std::cosh(x), 0, spread * std::cosh(x));
  case GLSLstd450Tanh:
    return floats.approximate(std::tanh(x), 0, std::min(2 * spread, 1e-3));
  case GLSLstd450Asinh:
    return logarithm(floats, std::asinh(x));
  case GLSLstd450Acosh:
    return logarithm(floats, std::acosh(x));
  case GLSLstd450Atanh:
    return logarithm(floats, std::atanh(x));
  case GLSLstd450Exp:
    return exponential(floats, std::exp(x), x);
  case GLSLstd450Exp2:
    return exponential(floats, std::exp2(x), x);
  case GLSLstd450Log:
    return logarithm(floats, std::log(x));
  case GLSLstd450Log2:
    return logarithm(floats, std::log2(x));
  case GLSLstd450Pow: {
    double exact = std::pow(x, y);
    if (x <= 0)
      return floats.undefinedIf(x < 0 || y <= 0, exact);
    return floats.approximate(exact, 3 + 5 * std::abs(y * std::log2(x)),
                              exact * (precision.exponentialError +
                                       std::abs(y) * precision.logarithmError));
  }
  case GLSLstd450Sqrt:
    return floats.squareRoot(x);
  case GLSLstd450InverseSqrt:
    return floats.approximate(1 / std::sqrt(x), 2);
  default:
    return std::nullopt;
  }
}

static std::optional<double> computeCommon(Floats &floats, uint32_t function,
                                           double x, double y, double z) {
  auto clamp = [](double value, double low, double high) {
    return std::fmin(std::fmax(value, low), high);
  };
  switch (function) {
    // clang-format off
  case GLSLstd450RoundEven: return std::nearbyint(x);
  case GLSLstd450Trunc: return std::trunc(x);
  case GLSLstd450FAbs: return std::abs(x);
  case GLSLstd450Floor: return std::floor(x);
  case GLSLstd450Ceil: return std::ceil(x);
  case GLSLstd450Fract: return floats.subtract(x, std::floor(x));
  case GLSLstd450Radians: return floats.multiply(x, std::numbers::pi / 180);
  case GLSLstd450Degrees: return floats.multiply(x, 180 / std::numbers::pi);
  case GLSLstd450NMin: return std::fmin(x, y);
  case GLSLstd450NMax: return std::fmax(x, y);
  case GLSLstd450NClamp: return floats.undefinedIf(y > z, clamp(x, y, z));
  case GLSLstd450Step: return floats.undefinedIf(std::isunordered(x, y), y >= x);
  case GLSLstd450FSign: return floats.undefinedIf(std::isnan(x), (x > 0) - (x < 0));
    // clang-format on
  case GLSLstd450Round:
    // A half may go either way.
    return std::abs(x - std::trunc(x)) == 0.5 && floats.choose(x)
               ? 2 * x - std::nearbyint(x)
               : std::nearbyint(x);
  case GLSLstd450FMin:
    return floats.undefinedIf(std::isunordered(x, y), std::fmin(x, y));
  case GLSLstd450FMax:
    return floats.undefinedIf(std::isunordered(x, y), std::fmax(x, y));
  case GLSLstd450FClamp:
    return floats.undefinedIf(std::isnan(x) || !(y <= z), clamp(x, y, z));
  case GLSLstd450Fma:
    return floats.choose(0) ? floats.add(floats.multiply(x, y), z)
                            : floats.round(std::fma(x, y, z));
  case GLSLstd450FMix:
    return floats.choose(0)
               ? floats.add(floats.multiply(x, floats.subtract(1, z)),
                            floats.multiply(y, z))
               : floats.add(x, floats.multiply(floats.subtract(y, x), z));
  case GLSLstd450SmoothStep: {
    // Reversed edges are undefined too, but shaders rely on the formula.
    double t = clamp(
        floats.divide(floats.subtract(z, x), floats.subtract(y, x)), 0, 1);
    return floats.undefinedIf(
        x == y || std::isnan(z),
        floats.multiply(floats.multiply(t, t), floats.subtract(3, 2 * t)));
  }
  default:
    return computeTranscendental(floats, function, x, y);
  }
}

std::optional<Word> Invocation::computeStandardInteger(const Instruction &op,
                                                       unsigned lane) {
  Id second = op[std::min<size_t>(3, op.operands.size() - 1)];
  Id third = op.operands.back();
  Word a = getLane(op[2], lane), b = getLane(second, lane);
  Word c = getLane(third, lane);
  int64_t x = getSigned(op[2], lane), y = getSigned(second, lane);
  int64_t z = getSigned(third, lane);
  switch (op[1]) {
    // clang-format off
  case GLSLstd450SAbs: return x < 0 ? -a : a;
  case GLSLstd450SSign: return (x > 0) - (x < 0);
  case GLSLstd450UMin: return std::min(a, b);
  case GLSLstd450SMin: return std::min(x, y);
  case GLSLstd450UMax: return std::max(a, b);
  case GLSLstd450SMax: return std::max(x, y);
  case GLSLstd450FindILsb: return a ? llvm::countr_zero(a) : -1;
  case GLSLstd450FindUMsb: return llvm::bit_width(a) - 1;
  case GLSLstd450FindSMsb: return llvm::bit_width(Word(x < 0 ? ~x : x)) - 1;
    // clang-format on
  case GLSLstd450UClamp:
    return undefinedIf(b > c, op, std::min(std::max(a, b), c));
  case GLSLstd450SClamp:
    return undefinedIf(y > z, op, std::min(std::max(x, y), z));
  default:
    return std::nullopt;
  }
}

/// Returns the square `matrix` without one column and one row.
static Numbers getMinor(const Numbers &matrix, size_t order, size_t column,
                        size_t row) {
  Numbers minor;
  for (size_t i = 0; i < matrix.size(); ++i)
    if (i / order != column && i % order != row)
      minor.push_back(matrix[i]);
  return minor;
}

static double getDeterminant(Floats &floats, const Numbers &matrix,
                             size_t order) {
  double sum = order == 0;
  for (size_t row = 0; row < order; ++row) {
    double minor =
        getDeterminant(floats, getMinor(matrix, order, 0, row), order - 1);
    sum =
        floats.add(sum, floats.multiply(row % 2 ? -minor : minor, matrix[row]));
  }
  return sum;
}

bool Invocation::executeGeometric(const Instruction &op) {
  if (op[1] != GLSLstd450Determinant && op[1] != GLSLstd450MatrixInverse &&
      (op[1] < GLSLstd450Length || op[1] > GLSLstd450Refract))
    return false;
  Floats floats = getFloats(op);
  Numbers x = getNumbers(op[2]), y = op[3] ? getNumbers(op[3]) : Numbers();
  auto setEach = [&](auto compute) {
    Numbers result;
    for (size_t i = 0; i < program[op.result].size; ++i)
      result.push_back(compute(i));
    setNumbers(op.result, result);
  };
  auto getLength = [&] {
    return x.size() == 1 ? std::abs(x[0]) : floats.squareRoot(floats.dot(x, x));
  };
  size_t order = program[op[2]].count;
  switch (op[1]) {
  case GLSLstd450Distance:
    for (auto [a, b] : llvm::zip(x, y))
      a = floats.subtract(a, b);
    [[fallthrough]];
  case GLSLstd450Length:
    setNumbers(op.result, getLength());
    break;
  case GLSLstd450Normalize:
    setEach([&, length = getLength()](size_t i) {
      return floats.divide(x[i], length);
    });
    break;
  case GLSLstd450Cross:
    setEach([&](size_t i) {
      size_t j = (i + 1) % 3, k = (i + 2) % 3;
      return floats.dot({x[j], -x[k]}, {y[k], y[j]});
    });
    break;
  case GLSLstd450FaceForward:
    setEach([&, side = floats.dot(y, getNumbers(op[4]))](size_t i) {
      return side < 0 ? x[i] : -x[i];
    });
    break;
  case GLSLstd450Reflect:
    setEach([&, cosine = floats.dot(x, y)](size_t i) {
      return floats.subtract(x[i], floats.multiply(2 * cosine, y[i]));
    });
    break;
  case GLSLstd450Refract: {
    double cosine = floats.dot(x, y), eta = getNumber(op[4]);
    double k = floats.subtract(
        1, floats.multiply(floats.multiply(eta, eta),
                           floats.dot({1, cosine}, {1, -cosine})));
    double along =
        floats.add(floats.multiply(eta, cosine), floats.squareRoot(k));
    setEach([&](size_t i) {
      return k < 0 ? 0 : floats.dot({eta, -along}, {x[i], y[i]});
    });
    break;
  }
  case GLSLstd450Determinant:
    setNumbers(op.result, getDeterminant(floats, x, order));
    break;
  default:
    setEach([&, determinant = getDeterminant(floats, x, order)](size_t i) {
      size_t column = i / order, row = i % order;
      double minor =
          getDeterminant(floats, getMinor(x, order, row, column), order - 1);
      return floats.divide((row + column) % 2 ? -minor : minor, determinant);
    });
  }
  return true;
}

bool Invocation::executePacking(const Instruction &op) {
  if (op[1] < GLSLstd450PackSnorm4x8 || op[1] > GLSLstd450UnpackDouble2x32)
    return false;
  if (op[1] == GLSLstd450PackDouble2x32 ||
      op[1] == GLSLstd450UnpackDouble2x32) {
    castBits({spv::OpBitcast, op.type, op.result, {op[2]}});
    return true;
  }
  bool packs = op[1] < GLSLstd450PackDouble2x32;
  bool isHalf =
      op[1] == GLSLstd450PackHalf2x16 || op[1] == GLSLstd450UnpackHalf2x16;
  bool isSigned =
      llvm::is_contained({GLSLstd450PackSnorm4x8, GLSLstd450PackSnorm2x16,
                          GLSLstd450UnpackSnorm4x8, GLSLstd450UnpackSnorm2x16},
                         static_cast<GLSLstd450>(op[1]));
  unsigned count = program[packs ? op[2] : op.result].size;
  Scalar field = {Scalar::Float, uint8_t(32 / count)};
  Floats floats(world.latitude, program,
                isHalf ? field : Scalar{Scalar::Float, 32}, op.result);
  double scale = llvm::maxUIntN(field.bits - isSigned);
  Word *result = get(op.result);
  *result = 0;
  for (unsigned i = 0; i < count && packs; ++i) {
    double x = getNumber(op[2], i);
    double scaled =
        floats.multiply(std::fmin(std::fmax(x, -double(isSigned)), 1), scale);
    Word bits = isHalf ? field.encodeFloat(floats.round(x))
                       : std::llround(*computeCommon(floats, GLSLstd450Round,
                                                     scaled, 0, 0));
    *result |= truncate(bits, field) << i * field.bits;
  }
  for (unsigned i = 0; i < count && !packs; ++i) {
    Word bits = truncate(*get(op[2]) >> i * field.bits, field);
    double whole =
        isSigned ? llvm::SignExtend64(bits, field.bits) : double(bits);
    result[i] = program[op.result].scalar.encodeFloat(
        isHalf ? floats.round(field.decodeFloat(bits))
               : std::max(floats.divide(whole, scale), -1.0));
  }
  return true;
}

/// Executes `modf` and `frexp`, in both their forms.
void Invocation::split(const Instruction &op) {
  const Entry &operand = program[op[2]];
  llvm::SmallVector<Word, 4> others;
  for (unsigned i = 0; i < operand.size; ++i) {
    double x = getNumber(op[2], i), whole = 0;
    int exponent = 0;
    bool isModf = op[1] == GLSLstd450Modf || op[1] == GLSLstd450ModfStruct;
    get(op.result)[i] = operand.scalar.encodeFloat(
        isModf ? std::modf(x, &whole) : std::frexp(x, &exponent));
    others.push_back(isModf ? operand.scalar.encodeFloat(whole)
                            : uint32_t(exponent));
  }
  if (op[3])
    transfer(getPointer(op[3]), program.getPointee(op[3]), others.data(),
             {.writes = true});
  else
    llvm::copy(others, get(op.result) + operand.size);
}

/// With one sample, in the middle of the pixel, only an offset moves the point.
void Invocation::interpolate(const Instruction &op) {
  Pointer pointer = getPointer(op[2]);
  transfer(pointer, op.type, get(op.result), {});
  if (op[1] != GLSLstd450InterpolateAtOffset)
    return;
  Numbers numbers = getNumbers(op.result);
  for (const Slot &slot : program.interface.inputs) {
    uint32_t lane = program.locate(slot, 0) - uint32_t(pointer.address);
    if (lane >= numbers.size())
      continue;
    Plane plane =
        world.inputs.getVarying(slot.key, slot.scalar, slot.interpolation);
    auto getOffset = [&](unsigned axis) {
      return getNumber(op[3], axis) +
             offsetStep * world.latitude.getNoise(axis);
    };
    numbers[lane] += plane.dx * getOffset(0) + plane.dy * getOffset(1);
  }
  setNumbers(op.result, numbers);
}

bool Invocation::executeStandard(const Instruction &op) {
  switch (op[1]) {
  case GLSLstd450Modf:
  case GLSLstd450ModfStruct:
  case GLSLstd450Frexp:
  case GLSLstd450FrexpStruct:
    split(op);
    return true;
  case GLSLstd450InterpolateAtCentroid:
  case GLSLstd450InterpolateAtSample:
  case GLSLstd450InterpolateAtOffset:
    interpolate(op);
    return true;
  default:
    if (executeGeometric(op) || executePacking(op))
      return true;
  }
  const Entry &value = program[op.result];
  Floats floats = getFloats(op);
  for (unsigned lane = 0; lane < value.size; ++lane) {
    auto getArgument = [&](size_t i) {
      return op[i] ? getNumber(op[i], lane) : 0;
    };
    std::optional<Word> word;
    if (!value.scalar.isFloat()) {
      word = computeStandardInteger(op, lane);
    } else if (op[1] == GLSLstd450Ldexp) {
      int64_t exponent =
          std::clamp<int64_t>(getSigned(op[3], lane), -4096, 4096);
      word = value.scalar.encodeFloat(floats.undefinedIf(
          std::abs(exponent) > (value.scalar.bits == 16 ? 14 : 126),
          floats.round(std::ldexp(getArgument(2), exponent))));
    } else if (auto number = computeCommon(floats, op[1], getArgument(2),
                                           getArgument(3), getArgument(4))) {
      word = value.scalar.encodeFloat(*number);
    }
    if (!word)
      return false;
    get(op.result)[lane] = truncate(*word, value.scalar);
  }
  return true;
}
