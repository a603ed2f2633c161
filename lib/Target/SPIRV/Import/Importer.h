//===- Importer.h - The state of one import -------------------------------===//
//
// A first pass cuts the words into instructions and finds every definition. A
// second builds the IR. Functions that give a type, a value or a pointer give
// null once they have reported an error.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_TARGET_SPIRV_IMPORT_IMPORTER_H
#define SHADERDIALECT_TARGET_SPIRV_IMPORT_IMPORTER_H

#include "ControlFlowGraph.h"
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExt.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/Operations.h"
#include "ShaderDialect/Target/SPIRV/Import.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::shader::import {

using Words = ArrayRef<uint32_t>;

/// Ends an error where null is to be returned.
inline std::nullptr_t null(const InFlightDiagnostic &) { return nullptr; }

/// Takes a string off the front of `words`.
StringRef takeString(Words &words);

bool isPhysicalPointer(Type type);
/// Whether `type` points to a physical pointer or to an array of them.
bool holdsPhysicalPointers(Type type);

struct Instruction {
  const grammar::Instruction *info;
  /// Those after the result: at least one for each that the grammar demands.
  Words operands;
  uint32_t type = 0;
  uint32_t result = 0;

  spv::Op getOp() const { return static_cast<spv::Op>(info->opcode); }
};

/// A name or a decoration, in a list of all that one id has.
struct Annotation {
  static constexpr uint32_t kWhole = ~0u;
  static constexpr spv::Decoration kName = spv::Decoration(0x7fffffff);

  spv::Decoration decoration;
  uint32_t member;
  Words arguments;
  const Annotation *next = nullptr;
};

/// What an id stands for.
struct Definition {
  enum Kind : uint8_t {
    Unread,
    Reading,
    DataType,
    OtherType,
    Constant,
    Undefined,
    SpecConstant,
    Variable,
    Function,
    Label,
    Local,
    Heap,
  };

  uint32_t instruction;
  Kind kind = Unread;
  /// Of a type: that it holds a stand-in whose parts `spirv` ops would mistake.
  bool isIrregular = false;
  /// Of a type or constant; see Limits.h.
  uint16_t depth = 0;
  uint32_t weight = 1;
  /// The function or region that `value`, or a label, is in.
  uint32_t scope = 0;
  uint32_t block = 0;
  const Annotation *annotations = nullptr;
  /// The type that it is, or has.
  Type type = {};
  /// The value of a constant, or a reference to a symbol.
  Attribute attribute = {};
  Value value = {};
};

/// An instruction's operands, sorted as `spirv_ext.instruction` holds them.
struct Operands {
  SmallVector<Value, 6> values;
  SmallVector<int32_t, 4> literals;
};

class Importer {
public:
  Importer(MLIRContext *context, ImportLocations locations);

  OwningOpRef<ModuleOp> run(Words words);
  /// As `importSPIRVInterface`.
  OwningOpRef<ModuleOp> runOnInterface(Words words);

private:
  //===--------------------------------------------------------------------===//
  // Module.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult scan(Words words);
  LogicalResult scanInstruction(Words words);
  /// Imports all that comes before the first function.
  LogicalResult importPreamble();
  /// Whether the interface is whole without `instruction`.
  bool isBesideInterface(const Instruction &instruction);
  LogicalResult importModuleLevel(const Instruction &instruction);
  LogicalResult importEntryPoint(const Instruction &instruction);
  LogicalResult importExecutionMode(const Instruction &instruction);
  /// Whether `instruction` has no meaning, and may stand anywhere.
  bool isIgnored(const Instruction &instruction);
  /// The name of the extended instruction set `id`; empty if it is none.
  StringRef getSetName(uint32_t id);
  FailureOr<StringRef> getString(uint32_t id);

  StringAttr getStringAttr(const Twine &text) {
    return internString(context, text);
  }
  /// Of the op for the present instruction.
  Location getLoc();
  Location getExactLoc();
  InFlightDiagnostic error();
  /// Counts `amount` against the limit on growth.
  LogicalResult grow(size_t amount);

  Definition *find(uint32_t id) {
    return id < slots.size() && slots[id] ? &definitions[slots[id] - 1]
                                          : nullptr;
  }
  /// As `find`, with an error if there is nothing.
  Definition *get(uint32_t id);
  const Instruction &getInstruction(const Definition &definition) {
    return instructions[definition.instruction];
  }

  //===--------------------------------------------------------------------===//
  // Annotations.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult importAnnotation(const Instruction &instruction);
  LogicalResult importGroup(const Instruction &instruction);
  LogicalResult annotate(uint32_t id, Annotation annotation);
  static const Annotation *findAnnotation(const Definition &definition,
                                          spv::Decoration decoration);
  /// The argument of a decoration that has one, or else 0.
  static uint32_t getArgument(const Definition &definition,
                              spv::Decoration decoration);
  static StringRef getName(const Definition &definition);
  Attribute getDecorationValue(const Annotation &annotation);
  void addDecorations(const Definition &definition,
                      SmallVectorImpl<NamedAttribute> &attributes);
  /// Gives `definition` a symbol: its name, if that is still free.
  StringAttr createSymbol(Definition &definition);
  /// Puts the decorations, id and name of `definition` on its symbol's op.
  void identify(Operation *op, const Definition &definition);

  //===--------------------------------------------------------------------===//
  // Coverage.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult importCapability(const Instruction &instruction);
  LogicalResult checkMemoryModel(const Instruction &instruction);
  LogicalResult checkDecoration(uint32_t id, const Annotation &annotation);
  /// Checks the decorations whose meaning depends on what they stand on.
  LogicalResult checkDecorated(const Instruction &instruction,
                               const Definition &definition);

  //===--------------------------------------------------------------------===//
  // DebugInfo.cpp
  //===--------------------------------------------------------------------===//

  /// Follows the source line through an instruction that `isIgnored`.
  LogicalResult importLine(const Instruction &instruction);
  /// Gives the names of debug information to what has none of its own.
  LogicalResult importDebugNames();
  /// The operands of `id` if it is debug instruction `number` and has `count`.
  Words getDebugOperands(uint32_t id, uint32_t number, size_t count);

  //===--------------------------------------------------------------------===//
  // Heaps.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult importHeap(Definition &heap);
  /// Whether `instruction` computes a place in a heap. That has no type until
  /// it is used, so it has no op either.
  bool leadsIntoHeap(const Instruction &instruction);
  /// A pointer to the `element` at the place `id` in a heap.
  Value getHeapElement(uint32_t id, Type element, spirv::StorageClass storage);
  Attribute getHeapStride(uint32_t arrayId);
  Operation *importHeapAccess(const Instruction &instruction, Type type);

  //===--------------------------------------------------------------------===//
  // FastMath.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult importFastMathMode(uint32_t id, uint32_t mask);
  LogicalResult importFastMathDefault(Words operands);
  void applyFastMathDefaults();
  void preserveSpecialValues(Type type);
  void addFastMathModes();

  //===--------------------------------------------------------------------===//
  // Types.cpp
  //===--------------------------------------------------------------------===//

  Type importType(const Instruction &instruction, Definition &definition);
  Type importNumberType(const Instruction &instruction);
  Type importVectorOrMatrixType(const Instruction &instruction);
  Type importImageType(const Instruction &instruction);
  Type importCooperativeMatrixType(const Instruction &instruction,
                                   Definition &matrix);
  Type importArrayType(const Instruction &instruction, Definition &array);
  Type
  createStruct(ArrayRef<Type> members, ArrayRef<uint32_t> offsets,
               ArrayRef<spirv::StructType::MemberDecorationInfo> decorations,
               SmallVector<spirv::StructType::StructDecorationInfo> own);
  Type importStructType(const Instruction &instruction, Definition &definition);
  Type importPointerType(const Instruction &instruction, Definition &pointer);
  Type importFunctionType(const Instruction &instruction);
  bool isVoid(uint32_t id);
  Type getDataType(uint32_t id);
  /// A data type, or `NoneType` for void.
  Type getResultType(uint32_t id);
  /// The type `id` as a part of `whole`, whose measures it adds to.
  Type getPartType(uint32_t id, Definition &whole);

  //===--------------------------------------------------------------------===//
  // Globals.cpp
  //===--------------------------------------------------------------------===//

  /// The module-level definition of `id`, imported now if it has not been.
  Definition *resolve(uint32_t id);
  LogicalResult importGlobal(const Instruction &instruction,
                             Definition &definition);
  Attribute importScalar(const Instruction &instruction, Type type);
  FailureOr<SmallVector<uint32_t>> getReplicas(const Instruction &instruction);
  LogicalResult importComposite(const Instruction &instruction, Words ids,
                                Definition &composite);
  LogicalResult importData(Words words, Definition &constant);
  LogicalResult importConstant(const Instruction &instruction,
                               Definition &constant);
  LogicalResult importVariable(const Instruction &instruction,
                               Definition &variable);
  /// Creates a specialisation constant that one instruction computes.
  LogicalResult computeSpecConstant(Definition &definition, spv::Op op,
                                    Words operands);
  LogicalResult importLocalSize(Words ids, Definition &size);
  FailureOr<uint64_t> getConstantInt(uint32_t id);

  //===--------------------------------------------------------------------===//
  // Functions.cpp
  //===--------------------------------------------------------------------===//

  /// One value that a block passes to a phi of `target`.
  struct Incoming {
    uint32_t source;
    uint32_t target;
    uint32_t phi;
    uint32_t value;

    auto operator<=>(const Incoming &) const = default;
  };
  struct BlockInfo {
    /// Places in `instructions`.
    uint32_t label;
    /// After the phis.
    uint32_t start = 0;
    uint32_t merge = 0;
    uint32_t terminator = 0;
    bool needsLabel = false;
    Block *block = nullptr;
  };

  Definition *declareFunction(uint32_t id);
  LogicalResult importFunction();
  LogicalResult importParameters(spirv::FuncOp function);
  LogicalResult findBlocks();
  LogicalResult findEdges(const BlockInfo &block);
  LogicalResult findMerge(BlockInfo &block);
  LogicalResult importBody(Region &body);
  LogicalResult importPhis(uint32_t block);
  LogicalResult importBlock(uint32_t block);
  LogicalResult importTerminator(const Instruction &instruction);
  LogicalResult getBranchArguments(uint32_t target,
                                   SmallVectorImpl<Value> &values);
  LogicalResult importBranch(const Instruction &instruction);
  LogicalResult importSwitch(const Instruction &instruction,
                             ArrayRef<Block *> targets,
                             ArrayRef<ValueRange> arguments);
  FailureOr<uint32_t> getBlockNumber(uint32_t id);
  /// The words of each case's value.
  FailureOr<unsigned> getCaseWords(const Instruction &instruction);

  //===--------------------------------------------------------------------===//
  // Instructions.cpp
  //===--------------------------------------------------------------------===//

  Value getValue(uint32_t id);
  Value materialize(Definition &definition);
  void define(uint32_t id, Value value);
  LogicalResult decode(ArrayRef<grammar::Operand> shape, Words &words,
                       Operands &operands);
  LogicalResult decodeOne(grammar::Kind kind, Words &words, Operands &operands);
  LogicalResult decodeAll(const grammar::Instruction &info, Words words,
                          Operands &operands);
  LogicalResult importInstruction(const Instruction &instruction);
  Operation *importOperation(const Instruction &instruction, Type type);
  const grammar::Instruction *findExtended(Words &words);
  Operation *importCall(const Instruction &instruction, Type type);
  Operation *importLocalVariable(const Instruction &instruction, Type type);
  Operation *createUpstream(const Instruction &instruction,
                            const grammar::Instruction &info,
                            const Operands &operands, Type type);
  Operation *createUniform(const grammar::Instruction &info,
                           const Operands &operands, Type type);
  Operation *createExt(const grammar::Instruction &info,
                       const Operands &operands, Type type,
                       StringAttr text = {});
  /// The numbers as an attribute; most lists are one small number.
  ArrayAttr getIndices(ArrayRef<int32_t> indices);
  /// The definition of the type of `id`, which is known to be a value.
  const Definition &getTypeOf(uint32_t id);

  MLIRContext *context;
  ImportLocations locations;
  spirv_ext::SPIRVExtDialect *dialect;
  OpBuilder builder;
  OwningOpRef<ModuleOp> module;

  llvm::BumpPtrAllocator allocator;

  std::vector<Instruction> instructions;
  std::vector<Definition> definitions;
  /// For each id, 1 + its place in `definitions`, or 0.
  std::vector<uint32_t> slots;
  llvm::SmallDenseSet<StringAttr, 32> symbols;
  StringAttr idName, nameName;
  std::array<ArrayAttr, 4> singleIndices;

  /// The place in `instructions` of the one being read.
  uint32_t current = 0;
  /// The last `OpLine`, while that holds.
  struct Line {
    StringRef file;
    uint32_t number, column;
  };
  std::optional<Line> line;
  size_t growth = 0;
  uint32_t numStructs = 0;
  unsigned resolveDepth = 0;
  /// Behind a physical pointer, a cycle sets `foundCycle` and is no error.
  bool allowsCycle = false;
  bool foundCycle = false;
  /// Of the `WorkgroupSize` builtin, and of each function's `LocalSizeId`.
  Attribute builtinSize;
  DenseMap<uint32_t, Attribute> localSizes;
  /// For each function, the modes that upstream's dialect lacks.
  DenseMap<uint32_t, SmallVector<int32_t, 2>> newerModes;
  /// By the heap's variable, the pointer type, and the other attributes.
  DenseMap<std::tuple<Definition *, Type, Attribute>, Definition> heapViews;
  bool hasHeaps = false;
  /// The bytes of the smallest number that the capabilities let a buffer hold.
  uint32_t narrowestAccess = 4;
  /// The id of the set NonSemantic.Shader.DebugInfo.100, or 0.
  uint32_t debugSet = 0;
  bool wantsInterfaceOnly = false;

  bool isKernel = false;
  bool hasUntypedPointers = false;
  /// What every entry point that has a default mask for a type allows.
  llvm::SmallDenseMap<Type, uint32_t> fastMathDefaults;
  /// No float arithmetic may be contracted or reordered.
  bool isPreciseByDefault = false;
  /// The instructions that must keep NaNs, infinities and negative zeros.
  SmallVector<uint32_t, 0> strictInstructions;
  /// The widths of the floats that must.
  llvm::SmallSetVector<int32_t, 2> strictWidths;

  /// The function or region being built, which starts with the constants and
  /// addresses that it uses.
  struct Scope {
    uint32_t number = 0;
    Block *entry = nullptr;
    Operation *lastConstant = nullptr;
    uint32_t block = 0;
  } scope;
  uint32_t scopeCount = 0;
  bool isInBody = false;
  SmallVector<BlockInfo> blocks;
  ControlFlowGraph graph;
  SmallVector<Incoming> incoming;
};

} // namespace mlir::shader::import

#endif // SHADERDIALECT_TARGET_SPIRV_IMPORT_IMPORTER_H
