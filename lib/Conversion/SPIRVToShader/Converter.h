//===- Converter.h - The state of one conversion --------------------------===//
//
// The shader module is built beside the SPIR-V one, in a single walk. A pattern
// finds its operands already converted and creates ops at the builder; the old
// ops are erased together at the end. Functions that give a type, an attribute
// or a value give null once they have reported an error.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H

#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExt.h"
#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/Operations.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::shader::from_spirv {

class Patterns;

/// Ends an error where null is to be returned.
inline std::nullptr_t null(const InFlightDiagnostic &) { return nullptr; }

/// What the decorations of a variable or a struct member say.
struct Decorations {
  void add(spv::Decoration decoration, Attribute value);
  /// Adds those among the attributes of `op`.
  void add(Operation *op);

  Qualifiers qualifiers = Qualifiers::None;
  IOFlags flags = IOFlags::None;
  std::optional<uint32_t> builtin, location, index, attachment;
  uint32_t component = 0;
  uint32_t matrixStride = 0;
};

class Converter : public PatternRewriter {
public:
  Converter(ModuleOp module, Patterns &patterns);

  LogicalResult convertModule();
  /// An error at the builder's location.
  InFlightDiagnostic error();
  /// Counts `amount` against the limit on growth.
  LogicalResult grow(size_t amount = 1);

  Type convertType(Type type);
  /// `value`, a constant of either SPIR-V dialect, as one of the shader `type`.
  Attribute convertConstant(Attribute value, Type type);

  /// Applies the pattern for `op`.
  LogicalResult convert(Operation *op);
  /// What stands for `source` at the builder.
  Value lookup(Value source);
  /// If `isRepeatable`, converting its op again gives the same value.
  void bind(Value source, Value value, bool isRepeatable = false);
  /// Sets the phis of `target`.
  LogicalResult passArguments(Block *target, ValueRange sources);
  /// Gives `region` a block, whose values are visible while `body` fills it.
  LogicalResult fill(Region &region, function_ref<LogicalResult()> body);
  /// A variable that the whole function can see.
  Value createVariable(Type type, StringAttr name = {});
  bool isOutermost() { return b.getInsertionBlock() == entry; }
  /// The dialect's attributes for the decorations of `op`, or null for none.
  DictionaryAttr convertDecorations(Operation *op);

  /// The variable in one of `spaces` that has `location`, or null.
  GlobalOp findRayData(uint32_t location, ArrayRef<Space> spaces);
  /// The module-level variable that `pointer` points into, or null.
  Operation *findVariable(Value pointer);
  /// Gives `qualifiers` to the resource behind a pointer or an image, or else
  /// to all that it may be.
  void qualify(Value value, Qualifiers qualifiers);
  /// Whether the function `callee` declares parameter `index` coherent.
  bool isCoherentParameter(StringAttr callee, unsigned index) const {
    return coherentParameters.contains({callee, index});
  }

  bool hasUntypedPointers = false;
  /// The module may compute poison and freeze it. The shader dialect has no
  /// such value, so none may arise.
  bool needsDefinedValues = false;
  ShaderBuilder b;

private:
  // Types.cpp
  Type convertNewType(Type type);
  Type convertStruct(spirv::StructType type);
  Type convertMembers(spirv::StructType type, spirv_ext::StructInfoAttr info);
  Type convertPointer(spirv::PointerType type);
  Type convertMatrix(spirv::CooperativeMatrixType type, ArrayAttr extents);
  Type convertArray(Type element, uint32_t count, uint32_t stride,
                    FlatSymbolRefAttr symbol = {});
  FailureOr<IOAttr> getIO(const Decorations &decorations);

  // Globals.cpp
  LogicalResult convertGlobal(Operation *op);
  LogicalResult convertVariable(spirv::GlobalVariableOp source);
  SpecConstantOp createSpecConstant(Operation *source, StringAttr name,
                                    Type type, Attribute value);
  LogicalResult convertSpecConstant(spirv_ext::SpecConstantOp source);
  LogicalResult convertSpecComposite(spirv::SpecConstantCompositeOp source);
  FlatSymbolRefAttr getLengthSymbol(FlatSymbolRefAttr symbol);
  LogicalResult convertEntryPoint(StringAttr name, FlatSymbolRefAttr function,
                                  uint32_t model, ArrayAttr interface,
                                  Attribute size,
                                  ArrayRef<int32_t> newerModes = {});
  LogicalResult convertFunction(spirv::FuncOp source);

  // Values.cpp
  struct Binding {
    Value value;
    /// Holds a phi, or a value that is used outside its construct.
    Value variable;
    bool isRepeatable = false;
  };
  LogicalResult apply(Operation *op);
  /// Starts a function or the region of a specialisation constant.
  void enter(Block *block);
  /// Runs `create` with the builder after the constants and variables so far.
  LogicalResult atTop(function_ref<LogicalResult()> create);
  Value lookupUnbound(Value source);
  Value getPhiVariable(BlockArgument phi);

  ModuleOp module;
  Patterns &patterns;
  bool hasReported = false;
  bool ignoresDepth = false;
  size_t growth = 0;

  struct ConvertedType {
    /// Null while the conversion of its parts goes on.
    Type type;
    uint32_t weight = 1;
    uint32_t depth = 0;
  };
  llvm::SmallDenseMap<Type, ConvertedType, 64> types;
  /// The measures of the type whose parts are being converted.
  ConvertedType *whole = nullptr;
  unsigned typeDepth = 0;

  llvm::SmallDenseMap<StringAttr, Operation *, 32> symbols;
  DenseMap<StringAttr, FlatSymbolRefAttr> lengths;
  DenseSet<StringAttr> takenNames;
  DenseSet<std::pair<StringAttr, unsigned>> coherentParameters;
  /// What all the resources of a space have been given.
  llvm::SmallDenseMap<unsigned, Qualifiers, 2> qualifiedSpaces;
  llvm::SmallDenseMap<Attribute, SmallVector<spirv::ExecutionModeOp>> modes;
  DenseMap<std::pair<unsigned, uint64_t>, GlobalOp> rayData;
  llvm::SmallDenseMap<DictionaryAttr, DictionaryAttr> decorationCache;

  llvm::SmallDenseMap<Value, Binding, 256> bindings;
  SmallPtrSet<Block *, 16> openBlocks;
  Block *entry = nullptr;
  Operation *lastAtTop = nullptr;
  unsigned repeatDepth = 0;
};

/// Builds the body of a function, from its control-flow graph, at the builder.
LogicalResult structurize(Converter &converter, Region &graph);

/// Erases what untyped pointers have left unused in `function`, and refuses the
/// casts that remain in memory without a layout.
LogicalResult finishPointerCasts(FuncOp function);

/// Turns upstream's selection and loop regions into blocks of `graph` with
/// `spirv_ext` merge information.
void flattenRegions(Region &graph);

} // namespace mlir::shader::from_spirv

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H
