//===- Module.h - A SPIR-V module as a list ---------------------*- C++ -*-===//
//
// The verifier reads SPIR-V by itself, so that a fault in the compiler's
// importer cannot reach both sides of a comparison.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_VERIFY_MODULE_H
#define SHADERDIALECT_VERIFY_MODULE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"

#include <spirv/unified1/spirv.hpp>

#include <optional>
#include <string>
#include <vector>

namespace mlir::shader::verify {

using Id = uint32_t;

inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

struct Instruction {
  spv::Op opcode = spv::OpNop;
  Id type = 0;
  Id result = 0;
  /// The words after the result type and the result.
  llvm::SmallVector<uint32_t, 4> operands;

  /// Returns an operand, or 0 if there are fewer.
  uint32_t operator[](size_t index) const {
    return index < operands.size() ? operands[index] : 0;
  }
  llvm::ArrayRef<uint32_t> from(size_t index) const {
    return llvm::ArrayRef(operands).drop_front(
        std::min(index, operands.size()));
  }
  std::string getString(size_t index) const;
  bool isAccessChain() const {
    return opcode == spv::OpAccessChain || opcode == spv::OpInBoundsAccessChain;
  }
  void encode(std::vector<uint32_t> &words) const;
};

inline bool isAtomic(spv::Op opcode) {
  return (opcode >= spv::OpAtomicLoad && opcode <= spv::OpAtomicXor) ||
         opcode == spv::OpAtomicFAddEXT || opcode == spv::OpAtomicFMinEXT ||
         opcode == spv::OpAtomicFMaxEXT;
}

struct Scalar {
  /// An `Address` points to physical storage; `Padding` is a byte between
  /// members.
  enum Kind : uint8_t { Bool, Signed, Unsigned, Float, Address, Padding };
  Kind kind = Unsigned;
  uint8_t bits = 32;
  /// A 16-bit float with the exponent of a 32-bit one.
  bool isBFloat = false;

  unsigned getBytes() const { return bits / 8; }
  bool isFloat() const { return kind == Float; }
  /// Converts between a number and the bits of a float of this width.
  double decodeFloat(uint64_t value) const;
  uint64_t encodeFloat(double value) const;
  /// The 32-bit scalar in which a stage's input or output is recorded.
  Scalar widen() const { return {kind, 32}; }
};

/// The lanes of a subgroup: lavapipe's number, and that of the Apple GPUs that
/// have SIMD-group matrices.
constexpr unsigned driverSubgroupSize = 8, matrixSubgroupSize = 32;

class Module {
public:
  /// Splits `words` into instructions, and refuses an invalid module.
  static llvm::Expected<Module> parse(llvm::ArrayRef<uint32_t> words);

  void append(Instruction op);

  /// Returns the instruction that defines `id`, or an OpNop.
  const Instruction &get(Id id) const;
  const Instruction &getTypeOf(Id value) const { return get(get(value).type); }
  /// Returns the type that the pointer `value` points to.
  Id getPointee(Id value) const { return getTypeOf(value)[1]; }

  /// Returns the first operand of a decoration, 0 if it has none.
  std::optional<uint32_t> getDecoration(Id id, spv::Decoration decoration,
                                        int member = -1) const;
  std::string getName(Id id, int member = -1) const;
  /// Evaluates an integer constant, with specialisation at its defaults.
  std::optional<uint64_t> evaluate(Id id) const;
  /// Returns the scalar of a scalar, a vector or any matrix type.
  std::optional<Scalar> getScalar(Id type) const;
  /// Counts the direct parts of a composite type: 0 for any other type. Of a
  /// cooperative matrix, they are the elements that one lane holds.
  unsigned getNumParts(Id type) const;
  Id getPartType(Id type, unsigned index) const;
  bool hasCapability(spv::Capability capability) const;
  bool hasExtension(llvm::StringRef name) const;

  uint32_t version = 0;
  Id bound = 0;
  /// If not, it is newer than every validator at hand.
  bool isValidated = true;
  std::vector<Instruction> instructions;

private:
  using Target = std::pair<Id, int>;
  llvm::DenseMap<Id, unsigned> definitions;
  llvm::DenseMap<Target, unsigned> names;
  llvm::DenseMap<Target, llvm::SmallVector<std::pair<uint32_t, uint32_t>, 2>>
      decorations;
};

/// Assembles at the version that a header comment names, else at 1.3, or at a
/// later one if an instruction needs it.
llvm::Expected<std::vector<uint32_t>> assemble(llvm::StringRef text);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_VERIFY_MODULE_H
