//===- Exporter.h - Spells shader ops as SPIR-V instructions --------------===//

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_EXPORTER_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_EXPORTER_H

#include "ModuleWriter.h"
#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/Opcodes.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "llvm/ADT/TypeSwitch.h"

namespace mlir::shader::spirv_export {

using spv::Capability;
using spv::Decoration;
using enum spv::Op;

/// Types, constants and variables are written when first asked for.
class Exporter : ModuleWriter {
public:
  Exporter(ModuleOp module, uint32_t version);
  LogicalResult run(raw_ostream &os);

private:
  // EntryPoints.cpp
  void requireStage(Stage stage);
  void requireBuiltin(Builtin builtin, Stage stage);
  void requireBuiltins(InterfaceOp variable, ArrayRef<AddressOfOp> uses,
                       EntryPointOp entry);
  void writeMode(EntryPointOp entry, spv::ExecutionMode mode,
                 ArrayRef<uint32_t> operands = {});
  void writeModes(EntryPointOp entry);
  void writeWorkgroupSize(EntryPointOp entry);
  void writeEntryPoint(EntryPointOp entry, const Reach &reach);

  // MemoryModel.cpp
  void chooseMemoryModel();
  void writeMemoryModel();
  Qualifiers getSharing(Space space) const;
  Words getMemoryOperands(Value pointer, bool isVolatile,
                          std::optional<uint32_t> alignment, bool isStore);
  Id getScope(Scope scope);
  Id getSemantics(Semantics semantics, Semantics orders,
                  bool isVolatile = false);

  // Types.cpp
  Id getType(Type type);
  void checkSized(Type type);
  Id writeType(Type type);
  Id writeScalarType(Type type);
  Id writeArrayType(ArrayType type);
  Id writeStructType(StructType type);
  Id writeImageType(ImageType type);
  Id getPointerType(PointerType type, uint32_t stride = 0);
  Id getConstant(Attribute value, Type type);
  Id writeConstant(Attribute value, Type type, bool isSpec);
  Id getNumber(Type type, int64_t value);
  Id getUInt(uint32_t value) { return getNumber(uintType, value); }

  // Variables.cpp
  void decorateIO(Id target, IOAttr io, std::optional<unsigned> member = {});
  void decorateQualifiers(Id target, Qualifiers qualifiers,
                          std::optional<unsigned> member = {});
  void decorateAliasing(Id target, Type held);
  void decorateResource(Id target, ResourceOp resource);
  void requireStorage(Type type, Space space);
  Id getVariable(VariableOpInterface variable);
  Id getSpecConstant(FlatSymbolRefAttr symbol);
  void writeSpecConstant(SpecConstantOp constant);

  // ControlFlow.cpp
  void writeFunction(FuncOp function);
  /// `next` and `fallthrough` are where a yield and a fall-through lead.
  void writeBlock(Block &block, Id next, Id fallthrough = 0);
  /// Writes the ops before `end`, and tells whether control can get there.
  bool writeOps(Block &block, Operation *end);
  void writeBreakTest(IfOp op, Id next);
  void writeTerminator(Operation *op, Id next, Id fallthrough);
  void writeIf(IfOp op);
  void writeLoop(LoopOp op);
  void writeSwitch(SwitchOp op);
  void beginBlock(Id label) { emitVoid(OpLabel, label); }

  // Values.cpp
  Id emit(spv::Op op, Type type, ArrayRef<uint32_t> operands);
  void emitVoid(spv::Op op, ArrayRef<uint32_t> operands = {}) {
    write(Section::Body, op, operands);
  }
  Id emitRow(const OpcodeRow &row, Type type, ArrayRef<uint32_t> operands);
  const OpcodeRow *findRow(Meaning meaning, Type type);
  Id getId(Value value);
  Words getIds(ValueRange operands);
  void writeOp(Operation *op);
  Id dispatch(Operation *op);
  bool isNonUniform(Operation *op) const;
  void decorateResult(Operation *op, Id id, Id firstNew);
  Id convert(Id value, Type from, Type to);
  Id bitcast(Id value, Type from, Type to);
  Id visitArithmetic(Operation *op);
  Id visit(ConstantOp op);
  Id visit(ProductOp op);
  Id visit(CompareOp op);
  Id visit(SelectOp op);
  Id visit(ConstructOp op);
  Id visit(SwizzleOp op);
  Id visit(CallOp op);

  // Memory.cpp
  void requireVariablePointer(Type type);
  void requirePointerChoice(Type type);
  void requireIndexing(ElementOp op);
  Id visitAccess(Operation *op);
  Id getStrided(Value pointer, uint32_t stride);
  Id visit(VarOp op);
  Id visit(LoadOp op);
  Id visit(StoreOp op);
  Id visit(OffsetOp op);
  Id visit(DistanceOp op);
  Id visit(AtomicOp op);
  Id visit(BarrierOp op);
  Id visit(FenceOp op);

  // Heaps.cpp
  Id getUntypedPointerType(Space space, uint32_t stride = 0);
  Id getDescriptorType(Type type);
  Id getHeap(Heap heap);
  /// The view of a heap that `pointer` is the address of, or null.
  ResourceOp getHeapView(Value pointer);
  bool isHeapElement(Value pointer);
  Id visitHeapElement(ElementOp op);
  Id visit(SizeOfOp op);

  // Matrices.cpp
  Id writeMatrixType(CooperativeMatrixType type);
  void appendPlacement(Words &operands, Value pointer, Value layout,
                       Value stride);
  Id visit(MatrixLoadOp op);
  Id visit(MatrixStoreOp op);
  Id visit(MatrixMulAddOp op);
  Id visit(ElementwiseOp op);
  Id visit(MatrixLengthOp op);

  // Intrinsics.cpp
  void checkIntrinsic(IntrinsicOp op);
  Words getOperands(IntrinsicOp op, const OpcodeRow &row);
  Id getUnsigned(Value value, Type type);
  Id visit(IntrinsicOp op);
  Id visit(SubgroupReduceOp op);
  Id visit(PrintfOp op);

  // Images.cpp
  class ImageOperands;
  Id getImageOperand(Value value);
  Id emitTexel(Operation *op, ImageType image, spv::Op plain, spv::Op sparse,
               ArrayRef<uint32_t> operands);
  Id visitImageQuery(IntrinsicOp op);
  Id visit(SampleOp op);
  Id visit(GatherOp op);
  Id visit(ImageLoadOp op);
  Id visit(ImageStoreOp op);
  Id visit(TexelPointerOp op);

  ModuleOp module;
  SymbolTable symbols;
  Type uintType, addressType;
  bool isKernel = false;
  bool hasNarrowAddresses = false;
  /// Counts an array of them as two.
  unsigned storageBuffers = 0;
  bool hasVulkanModel = false;
  /// Under that model, the qualifiers of anything in each space.
  llvm::SmallDenseMap<Space, Qualifiers> sharing;
  /// The spaces in which a pointer is cast. All their pointers are untyped.
  llvm::SmallDenseSet<Space> untypedSpaces;
  llvm::SmallDenseMap<Heap, Id> heaps;
  DenseMap<std::pair<Id, Attribute>, Id> heapArrays;

  DenseMap<Type, Id> types;
  DenseMap<std::pair<Attribute, Type>, Id> constants;
  /// Of functions, variables and specialisation constants.
  DenseMap<Operation *, Id> symbolIds;
  DenseMap<Value, Id> values;
  DenseSet<Value> nonUniformValues;
  DenseSet<Id> volatileVariables;
  /// The strides that decorate logical pointer types.
  DenseMap<Id, uint32_t> pointerStrides;
  /// The parts of composite specialisation constants.
  DenseMap<Id, Words> specParts;
  /// What `entry_point`s with a workgroup size have for it, if they all agree.
  Attribute commonWorkgroupSize;
  bool hasWorkgroupSizeBuiltin = false;

  /// Whether ops compute a specialisation constant, not part of a function.
  bool isInSpecConstant = false;
  struct Exits {
    Id breakTarget = 0, continueTarget = 0;
    bool breaksLoop = false, isInContinuing = false;
  } exits;
};

/// A type for messages.
std::string quote(Type type);
/// Whether `value` is a constant, if maybe a specialisation constant.
bool isConstant(Value value);
/// The instruction that converts between two kinds or widths of number.
spv::Op getConversion(Type from, Type to);

} // namespace mlir::shader::spirv_export

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_EXPORT_EXPORTER_H
