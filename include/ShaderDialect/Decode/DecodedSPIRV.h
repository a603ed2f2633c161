//===- DecodedSPIRV.h - SPIR-V as plain records ---------------------------===//
//
// The decoder checks a binary and hands these records to a `Consumer`, which
// builds either the `spirv` dialect or the `shader` dialect. The patterns that
// convert the first to the second make the same records from ops.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DECODE_DECODEDSPIRV_H
#define SHADERDIALECT_DECODE_DECODEDSPIRV_H

#include "ShaderDialect/Support/SPIRVGrammar.h"
#include "mlir/IR/Block.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace mlir::shader::decoded {

struct Decoration {
  spv::Decoration kind;
  std::optional<uint32_t> argument = {};

  /// Only the first stream is supported, and only rounding to even.
  bool hasSupportedArgument() const {
    if (kind == spv::Decoration::FPRoundingMode)
      return argument == uint32_t(spv::FPRoundingMode::RTE);
    return kind != spv::Decoration::Stream || argument == 0u;
  }
};

/// Each kind is there once at most.
struct Decorations : ArrayRef<Decoration> {
  using ArrayRef::ArrayRef;
  Decorations(ArrayRef<Decoration> list) : ArrayRef(list) {}

  const Decoration *find(spv::Decoration kind) const {
    const Decoration *found = llvm::find_if(
        *this, [&](const Decoration &each) { return each.kind == kind; });
    return found == end() ? nullptr : found;
  }
  bool has(spv::Decoration kind) const { return find(kind); }
  std::optional<uint32_t> get(spv::Decoration kind) const {
    const Decoration *found = find(kind);
    return found ? found->argument : std::nullopt;
  }
};

struct DataType;

struct Member {
  const DataType *type;
  StringRef name;
  Decorations decorations;
};

/// The operands of `OpTypeImage` after its first.
struct ImageShape {
  uint32_t dim, depth, arrayed, multisampled, sampled, format;

  bool operator==(const ImageShape &) const = default;
};

/// Types have no cycles: a struct that points to its own kind holds a pointer
/// to a word instead.
struct DataType {
  bool is(spv::Op op) const { return kind == op; }
  bool isArray() const {
    return is(spv::Op::OpTypeArray) || is(spv::Op::OpTypeRuntimeArray);
  }
  bool isUntypedPointer() const {
    return is(spv::Op::OpTypePointer) && !element;
  }

  /// The instruction that declares it. All pointers are `OpTypePointer`.
  spv::Op kind;
  /// MLIR's own type for a scalar or a vector, and else null.
  Type builtin = {};
  /// The element, column, texel, image or pointee, or a function's result. It
  /// is null for an untyped pointer and for void.
  const DataType *element = nullptr;
  /// Of a struct, or the parameters of a function.
  ArrayRef<Member> members = {};
  /// The columns, the length, the storage class, or a cooperative matrix's use.
  uint32_t number = 0;
  uint32_t stride = 0;
  /// The symbol that is an array's length, or the rows and columns of a
  /// cooperative matrix as numbers or symbols.
  Attribute extents[2] = {};
  ImageShape image = {};

  // Of a struct.
  StringRef name = {};
  uint32_t id = 0;
  /// `Block` or `BufferBlock`.
  std::optional<spv::Decoration> block = {};

  /// Whether it holds what MLIR's `spirv` dialect has only a stand-in for.
  bool isIrregular = false;
  /// What the one consumer of this record has made of it.
  mutable Type made = {};
};

/// Something at the module level.
struct Symbol {
  Location loc;
  StringAttr symbol;
  /// In the source, where it need not be unique.
  StringRef name;
  /// 0 if it had no number.
  uint32_t id = 0;
  Decorations decorations = {};
};

struct Variable : Symbol {
  /// A pointer.
  const DataType *type = nullptr;
  /// A constant, or the symbol of a specialisation constant.
  Attribute initializer = {};
  /// If it is an unsized array over a descriptor heap: the heap's builtin, and
  /// the stride as a number or a symbol.
  std::optional<uint32_t> heap = {};
  Attribute heapStride = {};
};

struct Parameter {
  Location loc;
  const DataType *type;
  StringRef name;
  bool isCoherent = false;
};

struct Function : Symbol {
  ArrayRef<Parameter> parameters = {};
  const DataType *result = nullptr;
};

struct Mode {
  Location loc;
  uint32_t number;
  SmallVector<int32_t, 3> values = {};
};

struct EntryPoint {
  Location loc;
  uint32_t model;
  StringAttr name;
  FlatSymbolRefAttr function;
  ArrayAttr interface;
  /// A vector, or the symbol of one. It overrides `LocalSize`.
  Attribute workgroupSize;
  ArrayRef<Mode> modes;
  /// Only the interface is wanted, so modes that are not supported do no harm.
  bool isLenient = false;
};

/// A value that a function takes from the module level.
struct Leaf {
  enum Kind : uint8_t { Constant, Undefined, SpecConstant, Variable };

  Kind kind;
  Location loc;
  const DataType &type;
  /// The constant's value, with `unit` for null; or a symbol.
  Attribute value;
};

/// Any instruction in a block but a phi, a merge or a branch. An operand that
/// is a type is an undefined value of that type.
struct Instruction {
  Location loc;
  const grammar::Instruction &info;
  /// Null if it has no result.
  const DataType *type;
  ArrayRef<Value> operands;
  /// As `spirv_ext.instruction` has them. A call has the numbers of the
  /// parameters that are coherent.
  ArrayRef<int32_t> literals = {};
  /// The callee, or the format of `DebugPrintf`.
  Attribute text = {};
  /// A bit for each of the first operands that is an untyped pointer.
  uint32_t untypedOperands = 0;
  Decorations decorations = {};
  StringRef name = {};
};

struct Edge {
  Block *target;
  /// For its phis, which are its arguments.
  SmallVector<Value, 2> arguments = {};
};

/// How a block of a function ends, unless it leaves the function, and what it
/// is to the constructs.
struct Node {
  Block *block;
  /// The numbers by which headers name it.
  SmallVector<uint32_t, 1> labels = {};

  /// Of the branch.
  LocationAttr loc = {};
  /// The condition or the selector, if there is a choice.
  Value selector = {};
  /// That for true comes first, and so does a switch's default.
  SmallVector<Edge, 2> edges = {};
  bool isSwitch = false;
  /// For each edge after the default, extended by the selector's sign.
  SmallVector<int64_t, 0> values = {};

  /// Null unless the block is a header.
  LocationAttr mergeLoc = {};
  /// Labels. Only a loop has a continue target, and a label that no block has
  /// is of one that nothing reaches.
  uint32_t merge = 0, continuing = 0;
};

/// The reachable blocks of a function, from its entry on.
using Graph = SmallVector<Node, 4>;

/// Builds IR from a module as it is decoded. Functions that give a value give
/// null once they have reported an error.
class Consumer {
public:
  virtual ~Consumer();

  /// The module's rays may skip all triangles or all boxes.
  virtual void allowSkippedPrimitives() = 0;
  /// One that comes within a function belongs before it.
  virtual LogicalResult addVariable(const Variable &variable) = 0;
  /// It has a `value`, or else `compute` adds its instructions.
  virtual LogicalResult addSpecConstant(const Symbol &symbol,
                                        const DataType &type, Attribute value,
                                        function_ref<Value()> compute) = 0;
  virtual LogicalResult addEntryPoint(const EntryPoint &entry) = 0;

  /// Fills `graph`, which starts with an empty entry block. Further blocks go
  /// to that one's region.
  using FillBody =
      function_ref<LogicalResult(ValueRange parameters, Graph &graph)>;
  virtual LogicalResult addFunction(const Function &function,
                                    FillBody fill) = 0;
  virtual Value addPhi(Block *block, const DataType &type, Location loc) = 0;
  /// Instructions go to the end of `block` from now on.
  virtual void enterBlock(Block *block) = 0;
  /// The value serves the whole function or constant.
  virtual Value addLeaf(const Leaf &leaf) = 0;
  /// Gives the result, or null if there is none.
  virtual FailureOr<Value> addInstruction(const Instruction &instruction) = 0;
};

/// Whether its first operand is `Instruction::text`. It then may have no
/// result.
bool startsWithText(const grammar::Instruction &instruction);

/// Whether the grammar lets `instruction` have so many values and literals.
bool acceptsOperands(const grammar::Instruction &instruction, size_t values,
                     size_t literals);

/// Makes the locations of a binary's instructions. Interning one costs as much
/// as creating an op, so they are kept for the next module.
class InstructionLocations {
public:
  explicit InstructionLocations(MLIRContext *context);

  /// Instructions count from 1, and 0 is the header.
  Location get(uint32_t number) {
    return number < known.size() && known[number] ? Location(known[number])
                                                  : create(number);
  }
  /// The inverse of `get`, through fused locations.
  static std::optional<uint32_t> getNumber(Location loc);

private:
  Location create(uint32_t number);

  StringAttr binaryName;
  std::vector<LocationAttr> known;
};

} // namespace mlir::shader::decoded

#endif // SHADERDIALECT_DECODE_DECODEDSPIRV_H
