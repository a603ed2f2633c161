//===- Numbers.h - The numbers that a seed draws ----------------*- C++ -*-===//
//
// Each seed has a profile, which turns random bits into numbers of a type.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_NUMBERS_H
#define SHADERDIALECT_LIB_VERIFY_NUMBERS_H

#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify {

struct Profile {
  /// With `GridSize` each integer is the number of invocations, as a count of
  /// elements often must be.
  enum Style { Range, Edges, AllBits, GridSize };
  float lowFloat, highFloat;
  int lowInteger, highInteger;
  Style floats, integers;
  bool specializes;
  /// How many invocations run, from 0 (fewest) to 2.
  unsigned grid;
  /// Runtime arrays have this many elements for each invocation.
  unsigned elements;
  /// An array whose length the shader asks for is short, as it may loop over
  /// all of it in every invocation.
  bool shortensMeasured = false;
};

const Profile &getProfile(unsigned seed);

/// Independent sequences of numbers.
enum Stream { Attributes, Varyings, Uniforms, Constants, Contents };

inline uint64_t mix(uint64_t state) {
  state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
  state = (state ^ state >> 27) * 0x94d049bb133111eb;
  return state ^ state >> 31;
}

/// Maps random bits to [0, 1).
inline double toUnit(uint64_t random) { return (random >> 11) * 0x1p-53; }

/// Returns the bits of a `scalar`. `drawInteger` ignores the input options.
uint64_t draw(const Inputs &inputs, Scalar scalar, uint64_t random);
uint64_t drawInteger(const Inputs &inputs, Scalar scalar, uint64_t random);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_NUMBERS_H
