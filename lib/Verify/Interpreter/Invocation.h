//===- Invocation.h - One invocation of the original ------------*- C++ -*-===//
//
// Executes instructions until it ends or needs other invocations. Its parts lie
// in the files that the comments name.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_INTERPRETER_INVOCATION_H
#define SHADERDIALECT_LIB_VERIFY_INTERPRETER_INVOCATION_H

#include "Latitude.h"
#include "Metal/Texture.h"
#include "Races.h"

#include <map>

namespace mlir::shader::verify::interpreter {

/// What the invocations of one run have in common.
struct World {
  World(const Program &program, const Inputs &inputs, Latitude latitude)
      : program(program), inputs(inputs), latitude(latitude),
        result{Outputs::getInitial(program.interface, inputs)},
        races(program.interface.subgroupSize) {}

  const Program &program;
  const Inputs &inputs;
  Latitude latitude;
  Execution result;
  Races races;
  /// The memory of the current workgroup.
  std::vector<Word> shared;
  Bytes sharedBytes;
  /// The mesh grid of a task, or a mesh's numbers of primitives and vertices.
  std::array<uint32_t, 3> counts = {};
  /// What the interpreter has met and cannot do.
  std::string refusal;
  /// A fault has left nothing of the run defined.
  bool isStopped = false;
};

/// The upper half of an address is one of these, and the lower counts words or
/// bytes; or it is the portable address of a byte of `Inputs::memory`.
enum Region : uint32_t { OwnWords = 1, SharedWords, SharedBytes };

struct Pointer {
  uint64_t address;
  union {
    MatrixLayout matrices;
    /// Of words: the variable's, which pointer arithmetic must not leave.
    struct {
      uint32_t begin, end;
    } bounds;
  };

  bool isInWords() const { return address >> 32 <= SharedWords; }
  bool isInSharedBytes() const { return address >> 32 == SharedBytes; }
  uint64_t getMemory() const {
    return (address - Inputs::getPortableAddress(0)) >> 32;
  }
};

struct RayQuery {
  __metal::ray_request ray;
  uint32_t flags;
  /// The hits yet to be considered, the next one last.
  std::vector<__metal::ray_hit> hits;
  __metal::ray_hit candidate = {};
  std::optional<__metal::ray_hit> committed;
};

class Invocation;
/// The lanes of a subgroup that execute an instruction together, else null.
using Lanes = std::array<const Invocation *, matrixSubgroupSize>;
using Numbers = llvm::SmallVector<double, 4>;

class Invocation {
public:
  enum State { Ready, AtCollective, AtBarrier, AtEmit, Done };

  explicit Invocation(World &world)
      : world(world), program(world.program),
        subgroupSize(program.interface.subgroupSize) {}

  /// Evaluates the constants and makes the variables outside functions.
  void initializeGlobals();
  /// Gives the workgroup's variables their first values.
  void initializeShared();
  /// Starts at the entry point, with the globals of `model`.
  void start(const Invocation &model);
  /// Runs until the state is no longer `Ready`.
  void run();
  /// Executes the collective instruction at which it waits.
  void executeWith(const Lanes &lanes);
  /// Passes the instruction at which it waits.
  void proceed() {
    ++next;
    state = Ready;
  }
  const Instruction &getInstruction() const { return *next; }
  /// Orders invocations by how far they have come.
  std::strong_ordering compareProgress(const Invocation &other) const;
  void fail(Outputs::Fault fault, const char *text);

  Word *get(Id value) { return words.data() + program[value].word; }
  const Word *get(Id value) const { return words.data() + program[value].word; }
  /// Returns the word of a stage variable.
  Word &get(const Slot &slot, unsigned element = 0);

  State state = Done;
  Clock clock;
  /// A pixel, or the column and row of its record.
  unsigned x = 0, y = 0;
  /// Nothing that it writes counts.
  bool isHelper = false;
  /// It has reached the end of the entry point.
  bool isFinished = false;
  /// The semantics of its memory barriers since the last control barrier.
  uint32_t fences = 0;

private:
  /// A call, or an iteration of a loop.
  struct Construct {
    const Instruction *start;
    /// Of a call, the block that it lies in.
    uint32_t iteration;
    /// 0 for a call.
    Id merge;
  };

  // Invocation.cpp
  void execute(const Instruction &op);
  bool executeControl(const Instruction &op);
  bool executeComposite(const Instruction &op);
  void jump(Id label);
  void call(const Instruction &op);
  void leave(const Instruction &op);
  void defineConstant(const Instruction &op);
  void defineVariable(const Instruction &op);
  void fillUndefined(Word *first, Id type);
  void relax(const Instruction &op);
  void refuse(const Instruction &op);
  void copy(Id from, Word *to) const {
    std::copy_n(get(from), program[from].size, to);
  }
  /// Returns `index`, or fails and returns 0 if it is not below `count`.
  uint32_t checkIndex(Id index, uint64_t count);

  // Memory.cpp
  bool executeMemory(const Instruction &op);
  Pointer getPointer(Id value) const;
  void setPointer(Id value, Pointer pointer);
  void step(Pointer &pointer, Id &type, uint32_t index) const;
  uint64_t getStride(Id pointer) const;
  uint32_t getLength(Pointer pointer, const Entry &array) const;
  void followChain(const Instruction &op);
  void transfer(Pointer pointer, Id type, Word *value, Races::Access access);
  void transferScalar(Pointer pointer, Scalar scalar, Word &value,
                      Races::Access access);
  void load(const Instruction &op);
  void copyBytes(const Instruction &op);
  void executeAtomic(const Instruction &op);

  // Arithmetic.cpp
  bool executeArithmetic(const Instruction &op);
  std::optional<Word> computeInteger(const Instruction &op, unsigned lane);
  std::optional<Word> computeFloat(const Instruction &op, unsigned lane);
  Word convertToInteger(const Instruction &op, unsigned lane);
  Word computeBitField(const Instruction &op, unsigned lane);
  void multiplyMatrices(const Instruction &op);
  void computeWithCarry(const Instruction &op);
  void computeIntegerDot(const Instruction &op);
  void castBits(const Instruction &op);
  /// A scalar has its value in every lane.
  Word getLane(Id value, unsigned lane) const {
    return get(value)[program[value].size > 1 ? lane : 0];
  }
  int64_t getSigned(Id value, unsigned lane = 0) const;
  double getNumber(Id value, unsigned lane = 0) const {
    return program[value].scalar.decodeFloat(getLane(value, lane));
  }
  Numbers getNumbers(Id value) const;
  void setNumbers(Id value, llvm::ArrayRef<double> numbers);
  Floats getFloats(const Instruction &op) const {
    return {world.latitude, program, program[op.result].scalar, op.result};
  }
  Word undefinedIf(bool isUndefined, const Instruction &op, Word natural) const;

  // StandardFunctions.cpp
  bool executeStandard(const Instruction &op);
  std::optional<Word> computeStandardInteger(const Instruction &op,
                                             unsigned lane);
  bool executeGeometric(const Instruction &op);
  bool executePacking(const Instruction &op);
  void split(const Instruction &op);
  void interpolate(const Instruction &op);

  // Extensions.cpp
  bool executeExtension(const Instruction &op);
  void chooseOfThree(const Instruction &op);

  // CooperativeMatrices.cpp
  bool executeCooperative(const Instruction &op, const Lanes &lanes);
  void transferMatrix(const Instruction &op);
  void transferBytes(Pointer array, Scalar stored, uint64_t offset,
                     Scalar scalar, Word &value, Races::Access access);
  void multiplyAndAdd(const Instruction &op, const Lanes &lanes);

  // Subgroups.cpp
  void differentiate(const Instruction &op, const Lanes &lanes);
  /// How `value` changes along `axis` of the quad, if that is defined.
  std::optional<Numbers> getSlope(Id value, unsigned axis, bool isFine,
                                  const Lanes &lanes) const;
  void executeSubgroup(const Instruction &op, Lanes lanes);
  bool executeBallot(const Instruction &op, const Lanes &lanes);
  void reduce(const Instruction &op, const Lanes &lanes);

  // Images.cpp
  bool executeImage(const Instruction &op, const Lanes *lanes);
  metal::Texture getTexture(Word memory) const;
  void sample(const Instruction &op, const Lanes *lanes);
  std::optional<float> getLod(const Instruction &op,
                              const __metal::sample_request &request,
                              const Lanes *lanes);
  std::optional<Pointer> findTexel(Word memory, Id coordinate, Id level,
                                   Id sample, Id offset) const;
  void accessTexel(const Instruction &op);
  void setTexel(const Instruction &op, std::array<uint32_t, 4> texel,
                bool isDefined);
  void queryImage(const Instruction &op);

  // RayQueries.cpp
  bool executeRayQuery(const Instruction &op);
  void startRay(const Instruction &op, RayQuery &query);
  void describeHit(const Instruction &op, const RayQuery &query);

  World &world;
  const Program &program;
  unsigned subgroupSize;
  std::vector<Word> words;
  const Instruction *next = nullptr;
  Id block = 0;
  llvm::SmallVector<Construct> constructs;
  unsigned iterations = 0;
  /// By the address of the variable.
  std::map<uint64_t, RayQuery> queries;
};

} // namespace mlir::shader::verify::interpreter

#endif // SHADERDIALECT_LIB_VERIFY_INTERPRETER_INVOCATION_H
