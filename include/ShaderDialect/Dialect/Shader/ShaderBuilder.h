//===- ShaderBuilder.h - Builds shader ops as expressions -----------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERBUILDER_H
#define SHADERDIALECT_DIALECT_SHADER_SHADERBUILDER_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Support/Operations.h"

namespace mlir::shader {

/// Lets a lowering read like the formula that it builds. Arithmetic widens a
/// scalar operand to the other's vector, and casts to the type that a value
/// already has create nothing.
class ShaderBuilder : public ImplicitLocOpBuilder {
public:
  using ImplicitLocOpBuilder::ImplicitLocOpBuilder;
  /// Inserts before `op`, at its location.
  explicit ShaderBuilder(Operation *op)
      : ImplicitLocOpBuilder(op->getLoc(), op) {}

  // As `Builder`'s own, through the `InternCache`.
  StringAttr getStringAttr(const Twine &text) {
    return internString(context, text);
  }
  NamedAttribute getNamedAttr(StringRef name, Attribute value) {
    return {getStringAttr(name), value};
  }
  DictionaryAttr getDictionaryAttr(ArrayRef<NamedAttribute> entries) {
    return internDictionary(context, entries);
  }
  ArrayAttr getArrayAttr(ArrayRef<Attribute> elements) {
    return internArray(context, elements);
  }

  Type getUIntType(unsigned width = 1);
  Type getSIntType(unsigned width = 1);

  /// A scalar of `type`, or a vector with it in each component.
  Value integer(Type type, int64_t value);
  Value real(Type type, double value);
  Value u32(uint32_t value) { return integer(getUIntType(), value); }
  Value boolean(bool value) { return integer(getI1Type(), value); }
  Value constant(Type type, Attribute value);
  Value zero(Type type) { return constant(type, shader::getZeroAttr(type)); }

  template <typename Op>
  Value binary(Value lhs, Value rhs) {
    matchWidths(lhs, rhs);
    return make<Op>(lhs.getType(), {lhs, rhs});
  }
  Value add(Value lhs, Value rhs) { return binary<AddOp>(lhs, rhs); }
  Value sub(Value lhs, Value rhs) { return binary<SubOp>(lhs, rhs); }
  Value mul(Value lhs, Value rhs) { return binary<MulOp>(lhs, rhs); }
  Value div(Value lhs, Value rhs) { return binary<DivOp>(lhs, rhs); }
  Value rem(Value lhs, Value rhs) { return binary<RemOp>(lhs, rhs); }
  Value bitAnd(Value lhs, Value rhs) { return binary<AndOp>(lhs, rhs); }
  Value bitOr(Value lhs, Value rhs) { return binary<OrOp>(lhs, rhs); }
  Value bitXor(Value lhs, Value rhs) { return binary<XorOp>(lhs, rhs); }
  Value shl(Value lhs, Value rhs) { return binary<ShlOp>(lhs, rhs); }
  Value shr(Value lhs, Value rhs) { return binary<ShrOp>(lhs, rhs); }
  Value neg(Value value);
  Value bitNot(Value value);
  Value compare(Predicate predicate, Value lhs, Value rhs);
  Value select(Value condition, Value trueValue, Value falseValue);
  Value combine(Combiner combiner, Value x, Value y);
  /// What `combiner` leaves any other value of `type` unchanged with.
  Value identity(Combiner combiner, Type type);
  /// An intrinsic with one result, by default of its first operand's type.
  Value intrinsic(Intrinsic kind, ValueRange operands, Type result = {});

  Value convert(Value value, Type type);
  /// These convert a scalar or vector to numbers of 32 bits.
  Value toSInt(Value x) {
    return convert(x, getSIntType(getWidth(x.getType())));
  }
  Value toUInt(Value x) {
    return convert(x, getUIntType(getWidth(x.getType())));
  }
  Value toFloat(Value x) {
    return convert(x, withScalar(x.getType(), getF32Type()));
  }
  Value bitcast(Value value, Type type);
  /// The same bits as a signed or unsigned integer.
  Value withSign(Value value, bool isSigned);

  Value construct(Type type, ValueRange parts);
  Value splat(Value scalar, unsigned width);
  Value extract(Value composite, unsigned index);
  /// Chosen components of a vector or scalar; one component gives a scalar.
  Value swizzle(Value vector, ArrayRef<int32_t> components);
  /// `count` components from `first` on.
  Value slice(Value vector, unsigned first, unsigned count);

  Value var(Type type, Value init = {}, StringRef name = {});
  Value address(VariableOpInterface variable);
  Value load(Value pointer);
  void store(Value pointer, Value value);
  Value element(Value base, Value index);
  /// A pointer to member, element, column or component `index`.
  Value part(Value base, unsigned index);

  /// Waits for the workgroup, and orders its accesses to `memory`.
  void barrier(Semantics memory = Semantics::WorkgroupMemory);

  /// The callbacks fill the regions, which yield unless they end otherwise.
  IfOp ifThen(Value condition, function_ref<void()> thenBody,
              function_ref<void()> elseBody = nullptr);
  /// Runs `body` for each index from 0 up to the integer `count`.
  void forEach(Value count, function_ref<void(Value)> body);
  /// As `forEach`, in a `shader.counted_loop`.
  void repeat(int64_t count, StringRef indexName,
              function_ref<void(Value)> body);
  /// Gives `region` a block and fills it as `ifThen` does.
  void fill(Region &region, function_ref<void()> body);
  /// The length of an array that is not a runtime array, as a `ui32`.
  Value length(ArrayType type);

  /// A null `result` means none. `fill` sets the op's properties before any
  /// listener hears of it. `Op::create` would look the op's name up each time.
  template <typename Op, typename Fill = llvm::identity>
  Op make(Type result, ArrayRef<Value> operands = {}, Fill fill = {}) {
    auto op = cast<Op>(makeDetached(TypeID::get<Op>(), result, operands));
    fill(op);
    insert(op);
    return op;
  }

  /// Tells the listener of a new op that was built elsewhere.
  void announce(Operation *op) {
    if (listener)
      listener->notifyOperationInserted(op, /*previous=*/{});
  }

private:
  Operation *makeDetached(TypeID kind, Type result, ArrayRef<Value> operands);
  void matchWidths(Value &lhs, Value &rhs);
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERBUILDER_H
