//===- Rules.h - What each instruction becomes ----------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_RULES_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_RULES_H

#include "Converter.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/Opcodes.h"

namespace mlir::shader::from_spirv {

struct Rule;

/// An instruction with as many operands and literals as the grammar demands.
struct Instruction {
  Converter &converter;
  const Rule &rule;
  const decoded::Instruction &source;
  SmallVector<Value, 4> operands;
  ArrayRef<int32_t> literals;
  /// Of the result; null if there is none.
  Type type;

  spv::Op getOp() const;
  Value operator[](unsigned index) const { return operands[index]; }
  bool isUntyped(unsigned index) const {
    return source.untypedOperands >> index & 1;
  }
  /// An error that names the instruction.
  InFlightDiagnostic error() const;
};

/// Gives the result, which may differ from the instruction's in its sign, or
/// null if there is none.
using Lowering = FailureOr<Value> (*)(ShaderBuilder &b, const Instruction &in);

struct Rule {
  template <typename Number>
  constexpr Rule(Number number, Lowering lowering, const char *signature)
      : opcode(toOpcode(number)), lowering(lowering), signature(signature) {}

  grammar::Opcode opcode;
  Lowering lowering;
  /// What `lowering` may assume: one letter for the result, then one for each
  /// operand, the last of which repeats.
  ///
  ///   f floats    i integers       n either         x one integer
  ///   v vector    p pointer        m image          s sampled image
  ///   r floats or bf16             c cooperative matrix
  ///   . anything
  const char *signature;
  const OpcodeRow *row = nullptr;

private:
  static constexpr grammar::Opcode toOpcode(grammar::Opcode opcode) {
    return opcode;
  }
  template <typename Enum>
  static constexpr grammar::Opcode toOpcode(Enum number) {
    return grammar::getOpcode(number);
  }
};

ArrayRef<Rule> getArithmeticRules();
ArrayRef<Rule> getCompositeRules();
ArrayRef<Rule> getFunctionRules();
ArrayRef<Rule> getImageRules();
ArrayRef<Rule> getIntegerRules();
ArrayRef<Rule> getMatrixRules();
ArrayRef<Rule> getMemoryRules();
ArrayRef<Rule> getUntypedRules();
/// Null if the instruction is not supported.
const Rule *findRule(grammar::Opcode opcode);
/// The rule that replaces the usual one for a result that is a cooperative
/// matrix, or null.
const Rule *findElementwiseRule(grammar::Opcode opcode);

/// The memory operands of one access.
struct Access {
  /// Takes them off the front of `literals`.
  explicit Access(ArrayRef<int32_t> &literals);

  /// The Vulkan memory model states for each access what the older one states
  /// for the resource. Where there is none, a volatile access serves.
  template <typename Target>
  void applyTo(Converter &converter, Target op) const {
    Value pointer = op.getPointer();
    if (isNonPrivate && getSpace(pointer) == Space::Storage)
      converter.qualify(pointer, Qualifiers::Coherent);
    if (isVolatile || (isNonPrivate && getSpace(pointer) == Space::Physical))
      op.setIsVolatile(true);
    if (alignment)
      op.setAlignment(alignment);
  }

  bool isVolatile = false;
  bool isNonPrivate = false;
  uint32_t alignment = 0;
};

// Rules that untyped pointers share, once the first operand has its type.
FailureOr<Value> lowerAccessChain(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerPointerChain(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerArrayLength(ShaderBuilder &b, const Instruction &in);
/// Lets each untyped pointer among the operands of an older instruction point
/// to what that accesses.
LogicalResult typePointers(ShaderBuilder &b, Instruction &in);

// For the rows of Opcodes.h.
FailureOr<Value> lowerArithmetic(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerCompare(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerIntrinsic(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerAtomic(ShaderBuilder &b, const Instruction &in);
FailureOr<Value> lowerReduce(ShaderBuilder &b, const Instruction &in);

/// `value` as `type`, where the two differ only as SPIR-V or our stand-in for a
/// cyclic pointer lets them; any other value is left for the verifier.
Value coerce(ShaderBuilder &b, Value value, Type type);
/// The type in which `domain` reads a value of `type`.
Type inDomain(Type type, Domain domain);

} // namespace mlir::shader::from_spirv

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_RULES_H
