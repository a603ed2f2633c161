//===- Records.h - Describes ops as the decoder would ---------------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIALECT_RECORDS_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIALECT_RECORDS_H

#include "../Converter.h"
#include "ShaderDialect/Conversion/SPIRVToShader/SPIRVToShader.h"
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExt.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace mlir::shader::from_spirv {

/// Makes and keeps the records of one module, for its `Converter`.
class Records {
public:
  explicit Records(ModuleOp module);

  /// Null after an error.
  const DataType *describe(Type type);
  decoded::Decorations getDecorations(Operation *op,
                                      ArrayRef<decoded::Decoration> more = {});
  decoded::Symbol identify(Operation *op,
                           ArrayRef<decoded::Decoration> more = {});

  ModuleOp module;
  Converter converter;
  /// By the symbol of a function.
  DenseMap<Attribute, SmallVector<decoded::Mode>> modes;
  DenseMap<Attribute, SmallVector<int32_t>> coherentParameters;

private:
  LogicalResult describeNew(Type type, DataType &record);
  LogicalResult describeStruct(spirv::StructType type, DataType &record);
  LogicalResult describeMembers(spirv::StructType type,
                                spirv_ext::StructInfoAttr info,
                                DataType &record);

  struct Described {
    /// Null while its parts are being described.
    const DataType *record = nullptr;
    uint32_t weight = 1;
    uint32_t depth = 0;
  };
  llvm::BumpPtrAllocator allocator;
  DenseMap<Type, Described> types;
  /// The measures of the type whose parts are being described.
  Described *whole = nullptr;
  unsigned typeDepth = 0;
};

/// The name that the attribute `spirv_ext.name` of `op` gives, or else `other`.
StringRef getSourceName(Operation *op, StringRef other = {});
/// The discardable attribute `name`, in 32 bits though upstream parses 64.
std::optional<uint32_t> getNumber(Operation *op, StringRef name);

/// A pattern that hands a record of its op to the converter. It has no type
/// converter, so that operands come as they are: a pointer into a `BufferBlock`
/// has another type than its own converts to.
class RecordPattern : public ConversionPattern {
public:
  RecordPattern(const SPIRVToShaderTypeConverter &types, StringRef name)
      : ConversionPattern(name, /*benefit=*/1,
                          types.getRecords().module.getContext()),
        types(types), records(types.getRecords()), converter(records.converter),
        b(converter.b) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const final;

protected:
  /// Creates ops at `b`, and gives what replaces the result, if there is one.
  virtual FailureOr<Value>
  convert(Operation *op, ArrayRef<Value> operands,
          ConversionPatternRewriter &rewriter) const = 0;

  const SPIRVToShaderTypeConverter &types;
  Records &records;
  Converter &converter;
  ShaderBuilder &b;
};

template <typename Op>
struct OpRecordPattern : RecordPattern {
  explicit OpRecordPattern(const SPIRVToShaderTypeConverter &types)
      : RecordPattern(types, Op::getOperationName()) {}
};

void populateFunctionPatterns(const SPIRVToShaderTypeConverter &types,
                              RewritePatternSet &patterns);
void populateGlobalPatterns(const SPIRVToShaderTypeConverter &types,
                            RewritePatternSet &patterns);

} // namespace mlir::shader::from_spirv

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_DIALECT_RECORDS_H
