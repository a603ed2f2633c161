//===- Values.h - The values of a run, one by one ---------------*- C++ -*-===//
//
// Names, reads and compares the scalars that a run leaves behind.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VALUES_H
#define SHADERDIALECT_LIB_VERIFY_VALUES_H

#include "ShaderDialect/Verify/Target.h"

namespace mlir::shader::verify {

/// One scalar of `Outputs`.
struct Place {
  /// Values of `memory` that are no index of one.
  enum : int { Stage = -1, Finished = -2 };
  int memory;
  /// A byte offset, or an index into `Outputs::stage` or `Outputs::finished`.
  uint32_t offset;
  /// As declared. A stage output is recorded in 32 bits.
  Scalar scalar;

  uint64_t getKey() const { return uint64_t(memory + 2) << 32 | offset; }
  uint64_t read(const Outputs &outputs) const;
  double readNumber(const Outputs &outputs) const;
};

class Values {
public:
  Values(const Shader &shader, const Inputs &inputs, double tolerance)
      : shader(shader), inputs(inputs), tolerance(tolerance) {}

  /// Returns the places whose bits differ. The outputs of an invocation count
  /// only if it finished on both sides.
  std::vector<Place> findChanges(const Outputs &a, const Outputs &b) const;
  /// Whether two values are equal, or floats within the tolerance.
  bool agree(const Place &place, const Outputs &a, const Outputs &b) const;

  /// Returns the output that a stage place belongs to.
  unsigned getSlot(const Place &place) const {
    return place.offset % shader.interface.outputs.size();
  }
  /// Returns the record of a place that is not in memory.
  unsigned getRecord(const Place &place) const {
    return place.memory == Place::Stage
               ? place.offset / shader.interface.outputs.size()
               : place.offset;
  }
  /// Whether `outputs` has a value at `place`: a discarded fragment has none.
  bool isGiven(const Place &place, const Outputs &outputs) const {
    return place.memory != Place::Stage || outputs.finished[getRecord(place)];
  }
  /// Names the variable and member, and for `describe` the invocation too.
  std::string getName(const Place &place) const;
  std::string describe(const Place &place) const;
  std::string format(const Place &place, const Outputs &outputs) const;

private:
  std::string getBufferName(const Memory &memory, uint32_t offset) const;

  const Shader &shader;
  const Inputs &inputs;
  double tolerance;
};

/// The first colour of an original and of its translation, and ten times their
/// difference.
struct Panels {
  Panels() = default;
  Panels(const Interface &interface, const Inputs &inputs,
         const Outputs &original, const Outputs &translated);

  unsigned size = 0;
  /// Each is a square with a byte for red, green and blue, or is empty.
  std::array<Bytes, 3> pixels;
};

/// Writes such squares, `numColumns` in a row, as a PNG file.
llvm::Error writePicture(llvm::StringRef path, unsigned size,
                         llvm::ArrayRef<Bytes> squares, unsigned numColumns);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VALUES_H
