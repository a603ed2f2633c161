//===- Decoder.h - The state of one decoding ------------------------------===//
//
// A first pass cuts the words into instructions and finds every definition. A
// second hands records to the consumer. Functions that give a type, a value or
// a pointer give null once they have reported an error.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DECODE_DECODER_H
#define SHADERDIALECT_DECODE_DECODER_H

#include "ControlFlowGraph.h"
#include "ShaderDialect/Decode/Decode.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/Intern.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace mlir::shader::decoding {

using Words = ArrayRef<uint32_t>;
using decoded::DataType;

constexpr unsigned kHeaderWords = 5;

/// Ends an error where null is to be returned.
inline std::nullptr_t null(const InFlightDiagnostic &) { return nullptr; }

/// Takes a string off the front of `words`.
StringRef takeString(Words &words);

/// Whether the two mean the same, though SPIR-V may declare a type twice.
bool isSameType(const DataType *a, const DataType *b);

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

  decoded::Decoration decode() const {
    return {decoration,
            arguments.empty() ? std::nullopt : std::optional(arguments[0])};
  }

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
    ValueType,
    OtherType,
    // In the order of `decoded::Leaf::Kind`.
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

  /// Of a type or constant; see Limits.h.
  uint16_t depth = 0;
  uint32_t weight = 1;
  /// The function or region that `value`, or a label, is in.
  uint32_t scope = 0;
  uint32_t block = 0;
  const Annotation *annotations = nullptr;
  /// The type that it is, or has.
  const DataType *type = nullptr;
  /// The value of a constant, or a reference to a symbol.
  Attribute attribute = {};
  Value value = {};
};

/// An instruction's operands, sorted as `spirv_ext.instruction` holds them.
struct Operands {
  SmallVector<Value, 6> values;
  SmallVector<int32_t, 4> literals;
  uint32_t untyped = 0;
};

class Decoder {
public:
  Decoder(decoded::Consumer &consumer, decoded::InstructionLocations &locations,
          DecodedParts parts);

  LogicalResult run(Words words);

private:
  //===--------------------------------------------------------------------===//
  // Module.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult scan(Words words);
  LogicalResult scanInstruction(Words words);
  /// Imports all that comes before the first function.
  LogicalResult readPreamble();
  /// Whether the interface is whole without `instruction`.
  bool isBesideInterface(const Instruction &instruction);
  LogicalResult readModuleLevel(const Instruction &instruction);
  LogicalResult readEntryPoint(const Instruction &instruction);
  LogicalResult readExecutionMode(const Instruction &instruction);
  /// Whether `instruction` has no meaning, and may stand anywhere.
  bool isIgnored(const Instruction &instruction);
  /// The name of the extended instruction set `id`; empty if it is none.
  StringRef getSetName(uint32_t id);
  FailureOr<StringRef> getString(uint32_t id);

  StringAttr getStringAttr(const Twine &text) {
    return internString(context, text);
  }
  /// Of the present instruction.
  Location getLoc();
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

  LogicalResult readAnnotation(const Instruction &instruction);
  LogicalResult readGroup(const Instruction &instruction);
  LogicalResult annotate(uint32_t id, Annotation annotation);
  static const Annotation *findAnnotation(const Definition &definition,
                                          spv::Decoration decoration);
  /// The argument of a decoration that has one, or else 0.
  static uint32_t getArgument(const Definition &definition,
                              spv::Decoration decoration);
  static bool isCoherent(const Definition &parameter) {
    return findAnnotation(parameter, spv::Decoration::Coherent) ||
           findAnnotation(parameter, spv::Decoration::Volatile);
  }
  static StringRef getName(const Definition &definition);
  /// Those that have an effect, of the whole of `definition`.
  decoded::Decorations getDecorations(const Definition &definition,
                                      ArrayRef<spv::Decoration> further = {});
  /// Gives `definition` a symbol: its name, if that is still free.
  void createSymbol(Definition &definition);
  /// Of a definition that has a symbol.
  decoded::Symbol identify(const Definition &definition);

  //===--------------------------------------------------------------------===//
  // Coverage.cpp
  //===--------------------------------------------------------------------===//

  /// Whether a consumer may have to act on `decoration`.
  static bool isPassedOn(spv::Decoration decoration);
  LogicalResult readCapability(const Instruction &instruction);
  LogicalResult checkMemoryModel(const Instruction &instruction);
  LogicalResult checkDecoration(uint32_t id, const Annotation &annotation);
  /// Checks the decorations whose meaning depends on what they stand on.
  LogicalResult checkDecorated(const Instruction &instruction,
                               const Definition &definition);

  //===--------------------------------------------------------------------===//
  // DebugInfo.cpp
  //===--------------------------------------------------------------------===//

  /// Follows the source line through an instruction that `isIgnored`.
  LogicalResult readLine(const Instruction &instruction);
  /// Gives the names of debug information to what has none of its own.
  LogicalResult readDebugNames();
  /// The operands of `id` if it is debug instruction `number` and has `count`.
  Words getDebugOperands(uint32_t id, uint32_t number, size_t count);

  //===--------------------------------------------------------------------===//
  // Heaps.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult readHeap(Definition &heap);
  /// Whether `instruction` computes a place in a heap. That has no type until
  /// it is used, so it has no op either.
  bool leadsIntoHeap(const Instruction &instruction);
  /// A pointer to the `element` at the place `id` in a heap.
  Value getHeapElement(uint32_t id, const DataType *element, uint32_t storage);
  Attribute getHeapStride(uint32_t arrayId);
  /// Prepares the last instruction of an access, and gives its opcode.
  FailureOr<spv::Op> readHeapAccess(const Instruction &instruction,
                                    const DataType *type, Operands &operands);

  //===--------------------------------------------------------------------===//
  // FastMath.cpp
  //===--------------------------------------------------------------------===//

  LogicalResult readFastMathMode(uint32_t id, uint32_t mask);
  LogicalResult readFastMathDefault(Words operands);
  void applyFastMathDefaults();
  void preserveSpecialValues(uint32_t typeId);
  void findStrictWidths();

  //===--------------------------------------------------------------------===//
  // Types.cpp
  //===--------------------------------------------------------------------===//

  const DataType *keep(const DataType &type) {
    return new (allocator) DataType(type);
  }
  const DataType *getWordType();
  const DataType *getPointer(const DataType *pointee, uint32_t storage);
  const DataType *readType(const Instruction &instruction,
                           Definition &definition);
  const DataType *readNumberType(const Instruction &instruction);
  const DataType *readVectorOrMatrixType(const Instruction &instruction);
  const DataType *readImageType(const Instruction &instruction);
  bool confusesDepth();
  const DataType *readCooperativeMatrixType(const Instruction &instruction);
  const DataType *readArrayType(const Instruction &instruction,
                                Definition &array);
  const DataType *readStructType(const Instruction &instruction,
                                 Definition &definition);
  const DataType *readPointerType(const Instruction &instruction,
                                  Definition &pointer);
  const DataType *readFunctionType(const Instruction &instruction);
  bool isVoid(uint32_t id);
  const DataType *getDataType(uint32_t id);
  /// The type `id` as a part of `whole`, whose measures it adds to.
  const DataType *getPartType(uint32_t id, Definition &whole);

  //===--------------------------------------------------------------------===//
  // Globals.cpp
  //===--------------------------------------------------------------------===//

  /// The module-level definition of `id`, imported now if it has not been.
  Definition *resolve(uint32_t id);
  LogicalResult readGlobal(const Instruction &instruction,
                           Definition &definition);
  Attribute readScalar(const Instruction &instruction, const DataType &type);
  FailureOr<SmallVector<uint32_t>> getReplicas(const Instruction &instruction);
  LogicalResult readComposite(const Instruction &instruction, Words ids,
                              Definition &composite);
  LogicalResult readData(Words words, Definition &constant);
  LogicalResult readConstant(const Instruction &instruction,
                             Definition &constant);
  LogicalResult readVariable(const Instruction &instruction,
                             Definition &variable);
  /// Creates a specialisation constant that one instruction computes.
  LogicalResult computeSpecConstant(Definition &definition, spv::Op op,
                                    Words operands);
  LogicalResult readLocalSize(Words ids, Definition &size);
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
    /// Its place in the graph, if it is reachable.
    uint32_t node = 0;
    SmallVector<const DataType *, 0> phis = {};
  };

  Definition *declareFunction(uint32_t id);
  LogicalResult readFunction();
  LogicalResult readParameters(const DataType &type,
                               SmallVectorImpl<decoded::Parameter> &parameters,
                               SmallVectorImpl<uint32_t> &ids);
  LogicalResult findBlocks();
  LogicalResult findEdges(const BlockInfo &block);
  LogicalResult findMerge(BlockInfo &block);
  LogicalResult readBody(decoded::Graph &body);
  LogicalResult readPhis(uint32_t block, Block *target);
  LogicalResult readBlock(uint32_t block, decoded::Graph &body);
  LogicalResult readExit(const Instruction &instruction);
  LogicalResult getBranchArguments(uint32_t target,
                                   SmallVectorImpl<Value> &values);
  LogicalResult readBranch(const Instruction &instruction,
                           decoded::Graph &body);
  FailureOr<uint32_t> getBlockNumber(uint32_t id);
  /// The words of each case's value.
  FailureOr<unsigned> getCaseWords(const Instruction &instruction);

  //===--------------------------------------------------------------------===//
  // Instructions.cpp
  //===--------------------------------------------------------------------===//

  Value getValue(uint32_t id);
  Value materialize(Definition &definition);
  void define(uint32_t id, Value value, const DataType *type);
  LogicalResult addValue(uint32_t id, Operands &operands);
  LogicalResult decode(ArrayRef<grammar::Operand> shape, Words &words,
                       Operands &operands);
  LogicalResult decodeOne(grammar::Kind kind, Words &words, Operands &operands);
  LogicalResult decodeAll(const grammar::Instruction &info, Words words,
                          Operands &operands);
  LogicalResult readInstruction(const Instruction &instruction);
  const grammar::Instruction *readOperation(const Instruction &instruction,
                                            const DataType *&type,
                                            Operands &operands,
                                            Attribute &text);
  const grammar::Instruction *findExtended(Words &words);
  LogicalResult readCall(const Instruction &instruction, Operands &operands,
                         Attribute &callee);
  LogicalResult readLocalVariable(const Instruction &instruction,
                                  const DataType *type, Operands &operands,
                                  Value &stored);
  /// Adds an instruction that the module does not spell out.
  FailureOr<Value> add(spv::Op op, const DataType *type,
                       const Operands &operands = {});
  /// The definition of the type of `id`, which is known to be a value.
  const Definition &getTypeOf(uint32_t id);

  decoded::Consumer &consumer;
  decoded::InstructionLocations &locations;
  MLIRContext *context;
  Builder builder;

  llvm::BumpPtrAllocator allocator;

  std::vector<Instruction> instructions;
  std::vector<Definition> definitions;
  /// For each id, 1 + its place in `definitions`, or 0.
  std::vector<uint32_t> slots;
  llvm::SmallDenseSet<StringAttr, 32> symbols;

  /// The place in `instructions` of the one being read.
  uint32_t current = 0;
  /// The last `OpLine`, while that holds.
  struct Line {
    StringRef file;
    uint32_t number, column;
  };
  std::optional<Line> line;
  size_t growth = 0;
  std::optional<bool> ignoresDepth;
  unsigned resolveDepth = 0;
  /// Behind a physical pointer, a cycle sets `foundCycle` and is no error.
  bool allowsCycle = false;
  bool foundCycle = false;
  /// Of the `WorkgroupSize` builtin, and of each function's `LocalSizeId`.
  Attribute builtinSize;
  DenseMap<uint32_t, Attribute> localSizes;
  llvm::SmallDenseMap<uint32_t, SmallVector<decoded::Mode, 2>, 2> modes;
  /// By the heap's variable, the element, the storage class, the stride and a
  /// mask of decorations.
  DenseMap<
      std::tuple<Definition *, const DataType *, uint32_t, Attribute, unsigned>,
      Definition>
      heapViews;
  const DataType *wordType = nullptr, *anyBlock = nullptr;
  bool hasHeaps = false;
  /// The bytes of the smallest number that the capabilities let a buffer hold.
  uint32_t narrowestAccess = 4;
  /// The id of the set NonSemantic.Shader.DebugInfo.100, or 0.
  uint32_t debugSet = 0;
  bool wantsInterfaceOnly;

  bool isKernel = false;
  /// The capability, and any type of an untyped pointer.
  bool hasUntypedPointers = false, hasUntypedTypes = false;
  bool hasCoherentParameters = false;
  /// What every entry point that has a default mask for a type allows.
  llvm::SmallDenseMap<const DataType *, uint32_t> fastMathDefaults;
  /// No float arithmetic may be contracted or reordered.
  bool isPreciseByDefault = false;
  /// The instructions that must keep NaNs, infinities and negative zeros.
  SmallVector<uint32_t, 0> strictInstructions;
  /// The widths of the floats that must.
  llvm::SmallSetVector<int32_t, 2> strictWidths;

  /// The function or specialisation constant being read.
  struct Scope {
    uint32_t number = 0;
    uint32_t block = 0;
  } scope;
  uint32_t scopeCount = 0;
  SmallVector<BlockInfo> blocks;
  ControlFlowGraph graph;
  SmallVector<Incoming> incoming;
};

} // namespace mlir::shader::decoding

#endif // SHADERDIALECT_DECODE_DECODER_H
