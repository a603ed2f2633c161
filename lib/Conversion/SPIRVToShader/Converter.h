//===- Converter.h - The state of one conversion --------------------------===//
//
// Both routes from SPIR-V hand their records to a `Converter`, which creates
// ops at its builder. Functions that give a type, an attribute, a value or an
// op give null once they have reported an error.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H

#include "ShaderDialect/Decode/DecodedSPIRV.h"
#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/Operations.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::shader::from_spirv {

using decoded::DataType;

/// Ends an error where null is to be returned.
inline std::nullptr_t null(const InFlightDiagnostic &) { return nullptr; }

/// What the decorations of a variable or a struct member say.
struct Decorations {
  explicit Decorations(decoded::Decorations list);

  Qualifiers qualifiers = Qualifiers::None;
  IOFlags flags = IOFlags::None;
  std::optional<uint32_t> builtin, location, index, attachment, offset;
  uint32_t component = 0;
  uint32_t matrixStride = 0;
};

/// Gives signless integers, other than booleans, their sign.
Type convertPrimitive(Type type);

class Converter {
public:
  explicit Converter(ModuleOp module)
      : b(module.getLoc(), module.getContext()), module(module) {}

  // Converter.cpp
  /// An error at the builder's location.
  InFlightDiagnostic error();
  /// Counts `amount` against the limit on growth.
  LogicalResult grow(size_t amount = 1);
  /// To be called once all functions are structured.
  LogicalResult finish();

  // Types.cpp
  Type convertType(const DataType &type) {
    return type.made ? type.made : type.made = convertNewType(type);
  }
  /// `value`, a constant as either route spells it, as one of the shader
  /// `type`.
  Attribute convertConstant(Attribute value, Type type);

  // Globals.cpp
  LogicalResult convertVariable(const decoded::Variable &variable);
  /// Without a `value`, the caller fills its region.
  SpecConstantOp convertSpecConstant(const decoded::Symbol &symbol,
                                     const DataType &type, Attribute value);
  LogicalResult convertEntryPoint(const decoded::EntryPoint &entry);
  /// Its body is empty.
  FuncOp convertFunction(const decoded::Function &function);
  Operation *findSymbol(StringAttr name) const { return symbols.lookup(name); }
  /// The variable in one of `spaces` that has `location`, or null.
  GlobalOp findRayData(uint32_t location, ArrayRef<Space> spaces);
  /// The module-level variable that `pointer` points into, or null.
  Operation *findVariable(Value pointer);
  /// Gives `qualifiers` to the resource behind a pointer or an image, or else
  /// to all that it may be.
  void qualify(Value value, Qualifiers qualifiers);

  // Rules.cpp
  Value convertLeaf(const decoded::Leaf &leaf);
  /// Gives the result, or null if there is none.
  FailureOr<Value> convertInstruction(const decoded::Instruction &instruction);

  bool hasReported = false;
  /// The module may compute poison and freeze it. The shader dialect has no
  /// such value, so none may arise.
  bool needsDefinedValues = false;
  ShaderBuilder b;

private:
  Type convertNewType(const DataType &type);
  Type convertStruct(const DataType &type);
  Type convertPointer(const DataType &type);
  Type convertCooperativeMatrix(const DataType &type, Type element);
  FailureOr<IOAttr> getIO(const Decorations &decorations);
  FlatSymbolRefAttr getLengthSymbol(FlatSymbolRefAttr symbol);
  /// The dialect's attributes for the decorations of a result, or null for
  /// none.
  DictionaryAttr convertDecorations(decoded::Decorations decorations);

  ModuleOp module;
  bool hasUntypedPointers = false;
  size_t growth = 0;

  llvm::SmallDenseMap<StringAttr, Operation *, 32> symbols;
  DenseMap<StringAttr, FlatSymbolRefAttr> lengths;
  DenseSet<StringAttr> takenNames;
  /// What all the resources of a space have been given.
  llvm::SmallDenseMap<unsigned, Qualifiers, 2> qualifiedSpaces;
  DenseMap<std::pair<unsigned, uint64_t>, GlobalOp> rayData;
  /// By a bit for each decoration that a result keeps.
  std::array<DictionaryAttr, 16> decorationSets;
};

/// Moves the ops of `graph` to the end of `body`, into regions. `body` holds
/// the leaves so far. The blocks of `graph` are left for the caller to erase.
LogicalResult structurize(Converter &converter, Block &body,
                          const decoded::Graph &graph);

/// Erases the unused ones among the leaves at the start of `block`. They were
/// member numbers, or stood for types.
void eraseUnusedLeaves(Block &block);

/// Erases what untyped pointers have left unused in `module`, and refuses the
/// casts that remain in memory without a layout.
LogicalResult finishPointerCasts(ModuleOp module);

} // namespace mlir::shader::from_spirv

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_CONVERTER_H
