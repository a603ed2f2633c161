//===- LowerBlocks.cpp - Buffers as blocks, structs or words --------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Describe.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Accesses.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_LOWERBLOCKSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

constexpr unsigned kRowSize = 16;
constexpr Qualifiers kMemoryQualifiers =
    Qualifiers::Coherent | Qualifiers::Volatile;

//===----------------------------------------------------------------------===//
// Standard layouts
//===----------------------------------------------------------------------===//

namespace {
/// Compares a member of a block with what a rule would make of it.
struct LayoutMatcher {
  bool matches(Type type, const StructMember &member);

  LayoutRule rule;
  /// GLSL states these once for the whole member.
  std::optional<bool> isRowMajor = {};
  Qualifiers qualifiers = Qualifiers::None;
  llvm::SmallDenseSet<Type, 4> seen = {};
};

struct StandardBlock {
  StructType type;
  /// Where each declared member has gone.
  SmallVector<unsigned> places;
};
} // namespace

bool LayoutMatcher::matches(Type type, const StructMember &member) {
  qualifiers = qualifiers | (member.qualifiers & kMemoryQualifiers);
  if (auto array = dyn_cast<ArrayType>(type))
    return array.getStride() == getArrayStride(array.getElementType(), rule,
                                               member.isRowMajor()) &&
           matches(array.getElementType(), member);
  if (auto matrix = dyn_cast<MatrixType>(type))
    return std::exchange(isRowMajor, member.isRowMajor()) !=
               !member.isRowMajor() &&
           member.matrixStride ==
               getMatrixStride(matrix, rule, member.isRowMajor());
  auto record = dyn_cast<StructType>(type);
  if (!record || !seen.insert(record).second)
    return true;
  return record.size() &&
         llvm::equal(record.getMembers(), getMemberOffsets(record, rule),
                     [&](const StructMember &inner, uint64_t offset) {
                       return inner.offset == offset &&
                              matches(inner.type, inner);
                     });
}

static void pad(SmallVectorImpl<StructMember> &members, uint64_t from,
                uint32_t to, MLIRContext *context) {
  Type real = Float32Type::get(context);
  while (from < to) {
    uint32_t rows = from % kRowSize ? 0 : (to - from) / kRowSize;
    members.push_back(
        {StringAttr::get(context, "_pad" + Twine(from)),
         rows ? ArrayType::get(VectorType::get(4, real), rows, kRowSize) : real,
         from});
    from += rows ? rows * kRowSize : sizeof(float);
  }
}

/// `block` with its members in order and padded, if `rule` then keeps them.
static std::optional<StandardBlock> fitRule(StructType block, LayoutRule rule) {
  auto order = llvm::to_vector(llvm::seq(block.size()));
  llvm::sort(order, [&](unsigned a, unsigned b) {
    return std::pair(block.getMember(a).offset, a) <
           std::pair(block.getMember(b).offset, b);
  });
  SmallVector<StructMember> members;
  SmallVector<unsigned> places(block.size());
  uint64_t end = 0;
  for (unsigned index : order) {
    StructMember member = block.getMember(index);
    Layout layout = getLayout(member.type, rule, member.isRowMajor());
    LayoutMatcher matcher{rule};
    uint32_t offset = member.offset.value_or(0);
    if (offset < end || offset % layout.alignment ||
        !matcher.matches(member.type, member))
      return std::nullopt;
    if (llvm::alignTo(end, layout.alignment) != offset)
      pad(members, end, offset, block.getContext());
    member.qualifiers =
        bitEnumSet(member.qualifiers | matcher.qualifiers, Qualifiers::RowMajor,
                   matcher.isRowMajor == true);
    places[index] = members.size();
    members.push_back(member);
    end = llvm::SaturatingAdd<uint64_t>(offset, layout.size);
  }
  if (members.empty())
    return std::nullopt;
  return StandardBlock{block.withMembers(members), std::move(places)};
}

//===----------------------------------------------------------------------===//
// The forms of a buffer
//===----------------------------------------------------------------------===//

namespace {
class BlockLowering {
public:
  BlockLowering(Lowering &lowering, ResourceOp buffer,
                ArrayRef<AddressOfOp> addresses)
      : lowering(lowering), buffer(buffer), addresses(addresses),
        block(cast<StructType>(stripArrays(buffer.getType()))) {}

  void makeFlattened();
  void makeStruct();
  void makeBlock();

private:
  using Rewrite = function_ref<void(Operation *access, Value block,
                                    ArrayRef<Operation *> path)>;
  /// Gives the buffer a new type in place of `block`, and moves each access.
  void retype(Type type, function_ref<bool(Value)> isWhole, Rewrite rewrite);
  void makeWords();
  /// Clears the qualifiers that deny what is done through `pointer`.
  void noteAccesses(Value pointer, MutableArrayRef<StructMember> members);
  unsigned countRows() const {
    return std::max<uint64_t>(
        llvm::divideCeil(getDeclaredSize(block), kRowSize), 1);
  }

  Lowering &lowering;
  ResourceOp buffer;
  ArrayRef<AddressOfOp> addresses;
  StructType block;
};
} // namespace

static bool pointsToNumbers(Value pointer) {
  return isScalarOrVector(getPointee(pointer));
}

void BlockLowering::retype(Type type, function_ref<bool(Value)> isWhole,
                           Rewrite rewrite) {
  SmallVector<Operation *> accesses = splitAccesses(addresses, isWhole);
  Type old = buffer.getType();
  buffer.setType(withInnermost(old, type));
  if (buffer.getType() == old)
    return;
  for (Operation *access : accesses) {
    ShaderBuilder b(access);
    SmallVector<Operation *, 4> steps = getAccessPath(access->getOperand(0));
    ArrayRef<Operation *> path = steps;
    Value pointer = b.address(buffer);
    while (getPointee(pointer) != type)
      pointer = repeatAccess(b, path.consume_front(), pointer);
    rewrite(access, pointer, path);
  }
  eraseUnusedPointers(addresses);
}

void BlockLowering::makeFlattened() {
  llvm::SmallSetVector<Type, 2> scalars;
  holds(block, [&](Type part) {
    if (auto matrix = dyn_cast<MatrixType>(part))
      part = matrix.getColumnType();
    if (isScalarOrVector(part))
      scalars.insert(getScalarType(part));
    return false;
  });
  // Integers pass through a driver unchanged, which the bits of a NaN may not.
  ShaderBuilder b(buffer);
  Type word = scalars.size() == 1 && getScalarBits(scalars[0]) == 32
                  ? scalars[0]
                  : b.getSIntType();
  if (lowering.version.isES100() && word == b.getSIntType() &&
      llvm::any_of(scalars, isFloatLike))
    return lowering.refuse(buffer.getLoc(),
                           describe(buffer) +
                               " mixes floats and integers, and flattening "
                               "that needs GLSL ES 300");
  buffer.setSpace(Space::Handle);
  if (!block.getSourceName().empty())
    buffer.setDebugNameAttr(block.getNameAttr());
  else if (block.getId())
    buffer.setDebugName("_" + llvm::utostr(block.getId()));
  mark(buffer, GLSLDialect::kFlattened);
  retype(ArrayType::get(VectorType::get(4, word), countRows()), pointsToNumbers,
         [](Operation *access, Value words, ArrayRef<Operation *> path) {
           addressWords(access, path, words);
         });
}

/// `type` with each matrix that is stored by rows transposed.
static Type transposeRows(Type type, bool isRowMajor,
                          DenseMap<Type, Type> &known) {
  Type inner = stripArrays(type);
  if (auto matrix = dyn_cast<MatrixType>(inner); matrix && isRowMajor)
    return withInnermost(type, matrix.transpose());
  auto record = dyn_cast<StructType>(inner);
  if (!record)
    return type;
  if (!known.contains(record)) {
    SmallVector<StructMember> members(record.getMembers());
    for (StructMember &member : members)
      member.type = transposeRows(member.type, member.isRowMajor(), known);
    known[record] = record.withMembers(members);
  }
  return known[record] == record ? type : withInnermost(type, known[record]);
}

static void readTransposed(Operation *load, Value pointer,
                           ArrayRef<Operation *> path) {
  ShaderBuilder b(load);
  bool isRowMajor = false;
  while (!path.empty() && !isa<MatrixType>(getPointee(pointer))) {
    if (auto member = dyn_cast<MemberOp>(path.front()))
      isRowMajor = member.getMember().isRowMajor();
    pointer = repeatAccess(b, path.consume_front(), pointer);
  }
  auto stored = dyn_cast<MatrixType>(getPointee(pointer));
  if (!stored || !isRowMajor) {
    for (Operation *step : path)
      pointer = repeatAccess(b, step, pointer);
    return load->setOperand(0, pointer);
  }
  Value rows = b.load(pointer), matrix = load->getResult(0);
  // A product with a vector takes the transpose on its other side.
  for (Operation *product : llvm::to_vector(matrix.getUsers()))
    if (unsigned side = product->getOperands().back() == matrix;
        path.empty() && isa<ProductOp>(product) &&
        isa<VectorType>(product->getOperand(!side).getType())) {
      product->setOperand(side, product->getOperand(!side));
      product->setOperand(!side, rows);
    }
  Value value = b.intrinsic(Intrinsic::Transpose, rows, stored.transpose());
  if (!path.empty()) {
    pointer = b.var(value.getType(), value);
    for (Operation *step : path)
      pointer = repeatAccess(b, step, pointer);
    value = b.load(pointer);
  }
  replaceOp(load, value);
}

void BlockLowering::makeStruct() {
  buffer.setSpace(Space::Handle);
  for (AddressOfOp address : addresses)
    setSpace(address, Space::Handle);
  // OpenGL ES 2 cannot transpose as it uploads, so hosts pass the rows.
  bool hasRows =
      lowering.version.isES100() && holds(block, [](Type part) {
        auto record = dyn_cast<StructType>(part);
        return record && llvm::any_of(record.getMembers(),
                                      std::mem_fn(&StructMember::isRowMajor));
      });
  if (!hasRows)
    return;
  DenseMap<Type, Type> known;
  auto rows = cast<StructType>(transposeRows(block, false, known));
  // Square matrices keep their type, but their accesses must still change.
  retype(
      rows.withBlock(false),
      [](Value pointer) {
        return !isa<ArrayType, StructType>(getPointee(pointer));
      },
      readTransposed);
}

void BlockLowering::makeWords() {
  ShaderBuilder b(buffer);
  Qualifiers qualifiers = buffer.getQualifiers();
  holds(block, [&](Type part) {
    if (auto record = dyn_cast<StructType>(part))
      for (const StructMember &member : record.getMembers())
        qualifiers = qualifiers | (member.qualifiers & kMemoryQualifiers);
    return false;
  });
  buffer.setQualifiers(qualifiers);
  Type words = ArrayType::get(b.getUIntType(4), countRows(), kRowSize);
  if (buffer.getSpace() == Space::Storage) {
    words = ArrayType::get(b.getUIntType(), 0, sizeof(uint32_t));
    mark(buffer, GLSLDialect::kStd430);
  }
  retype(block.withMembers(StructMember{b.getStringAttr("words"), words, 0}),
         pointsToNumbers,
         [](Operation *access, Value pointer, ArrayRef<Operation *> path) {
           addressWords(access, path, ShaderBuilder(access).part(pointer, 0));
         });
}

void BlockLowering::noteAccesses(Value pointer,
                                 MutableArrayRef<StructMember> members) {
  for (Operation *user : pointer.getUsers()) {
    if (auto step = dyn_cast<MemberOp>(user);
        step && getPointee(pointer) == block) {
      noteAccesses(step, members.slice(step.getIndex(), 1));
    } else if (isa<MemberOp, ElementOp>(user)) {
      noteAccesses(user->getResult(0), members);
    } else if (isa<LoadOp, StoreOp, AtomicOp>(user)) {
      // Even an atomic load is written as an update.
      Qualifiers denied =
          (isa<LoadOp>(user) ? Qualifiers::None : Qualifiers::ReadOnly) |
          (isa<StoreOp>(user) ? Qualifiers::None : Qualifiers::WriteOnly);
      for (StructMember &member : members)
        member.qualifiers = bitEnumClear(member.qualifiers, denied);
      if (bitEnumContainsAny(buffer.getQualifiers(), denied))
        buffer.setQualifiers(bitEnumClear(buffer.getQualifiers(), denied));
      if (isVolatile(user))
        buffer.setQualifiers(buffer.getQualifiers() | kMemoryQualifiers);
    }
  }
}

void BlockLowering::makeBlock() {
  SmallVector<StructMember> members(block.getMembers());
  bool isBuffer = buffer.getSpace() == Space::Storage;
  if (isBuffer)
    for (AddressOfOp address : addresses)
      noteAccesses(address, members);
  StructType declared = block.withMembers(members);
  std::optional<StandardBlock> standard;
  if (isBuffer && (standard = fitRule(declared, LayoutRule::Std430)))
    mark(buffer, GLSLDialect::kStd430);
  else if (!(standard = fitRule(declared, LayoutRule::Std140)))
    return makeWords();
  retype(
      standard->type,
      [&](Value pointer) { return stripArrays(getPointee(pointer)) != block; },
      [&](Operation *access, Value pointer, ArrayRef<Operation *> path) {
        ShaderBuilder b(access);
        if (!path.empty())
          pointer = b.part(
              pointer,
              standard
                  ->places[cast<MemberOp>(path.consume_front()).getIndex()]);
        for (Operation *step : path)
          pointer = repeatAccess(b, step, pointer);
        access->setOperand(0, pointer);
      });
}

namespace {
struct LowerBlocks
    : LoweringPass<glsl::impl::LowerBlocksPassBase<LowerBlocks>> {
  using Base::Base;

  void runOn(Lowering &lowering) override {
    AddressMap addresses = collectAddresses(lowering.getModule());
    for (ResourceOp buffer : lowering.getModule().getOps<ResourceOp>()) {
      Space space = buffer.getSpace();
      if (space == Space::Handle)
        continue;
      if (space == Space::PushConstant)
        mark(buffer, GLSLDialect::kPushConstant);
      BlockLowering block(lowering, buffer, addresses[buffer.getSymNameAttr()]);
      bool isStruct = lowering.version.isES100() || plain ||
                      (space == Space::PushConstant && !pushConstantBlock);
      if (space != Space::Storage && flatten &&
          !isa<ArrayType>(buffer.getType()))
        block.makeFlattened();
      else if (space != Space::Storage && isStruct)
        block.makeStruct();
      else
        block.makeBlock();
    }
  }
};
} // namespace
