//===- CooperativeMatrices.cpp - Matrices of a subgroup -------------------===//
//
// Vulkan leaves open which lane holds which element. Here a matrix is rows of 8
// by 8 tiles, each spread over the lanes as on Apple's GPUs, so that even a
// shader that depends on the order can agree with its MSL.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "Newer.h"
#include "detail/host.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;
using __metal::tile_size;

namespace {
enum Layout { RowMajor, ColumnMajor };
enum Operands {
  SignedA = 1,
  SignedB = 2,
  SignedC = 4,
  SignedResult = 8,
  Saturates = 16
};

struct Shape {
  Shape(const Program &program, Id matrix) {
    const Instruction &type = *program.getTypeOf(matrix).op;
    scope = program.module.evaluate(type[1]).value_or(0);
    rows = program.module.evaluate(type[2]).value_or(0);
    columns = program.module.evaluate(type[3]).value_or(0);
  }

  bool isTiled() const {
    return scope == spv::ScopeSubgroup && rows && columns &&
           rows % tile_size == 0 && columns % tile_size == 0;
  }
  /// Returns the row and the column of a lane's element.
  std::pair<unsigned, unsigned> locate(unsigned lane, unsigned element) const {
    unsigned tile = element / 2, across = columns / tile_size;
    return {tile / across * tile_size + __metal::tile_row(lane),
            tile % across * tile_size + __metal::tile_column(lane) +
                element % 2};
  }
  Word read(const Lanes &lanes, Id matrix, unsigned row,
            unsigned column) const {
    unsigned tile =
        row / tile_size * (columns / tile_size) + column / tile_size;
    return lanes[__metal::tile_lane(row % tile_size, column % tile_size)]->get(
        matrix)[tile * 2 + column % 2];
  }

  unsigned scope, rows, columns;
};
} // namespace

/// Moves the `scalar` at byte `offset` of an array of `stored` scalars.
void Invocation::transferBytes(Pointer array, Scalar stored, uint64_t offset,
                               Scalar scalar, Word &value,
                               Races::Access access) {
  if (!array.isInWords()) {
    if ((uint32_t(array.address) + offset) >> 32)
      return fail(Outputs::WildAccess, "memory is accessed out of bounds");
    array.address += offset;
    return transferScalar(array, scalar, value, access);
  }
  if (!access.writes)
    value = 0;
  Scalar piece = stored.bits < scalar.bits ? stored : scalar;
  for (unsigned bit = 0; bit < scalar.bits; bit += piece.bits) {
    uint64_t place = offset * 8 + bit, shift = place % stored.bits;
    uint64_t index = uint32_t(array.address) + place / stored.bits;
    if (array.address >> 32 != SharedWords || index >= array.bounds.end)
      return fail(Outputs::WildAccess, "memory is accessed out of bounds");
    Word &word = world.shared[index];
    Word old = truncate(word >> shift, piece);
    Word change = access.writes ? old ^ truncate(value >> bit, piece) : 0;
    word ^= change << shift;
    value |= access.writes ? 0 : old << bit;
    // Lanes that share a word do not race, so its first piece stands for it.
    access.changes = change != 0;
    if (!shift)
      world.races.note(array.address + place / stored.bits, SharedMemory, clock,
                       access);
  }
}

void Invocation::transferMatrix(const Instruction &op) {
  bool writes = !op.result;
  Id matrix = writes ? op[1] : op.result, strideId = op[2 + writes];
  Word layout = *get(op[1 + writes]);
  if (layout > ColumnMajor || !strideId)
    return refuse(op);
  const Entry &pointee = program[program.getPointee(op[0])];
  Scalar scalar = program[matrix].scalar;
  uint64_t stride = uint32_t(*get(strideId)) * uint64_t(pointee.size) *
                    pointee.scalar.getBytes();
  Shape shape(program, matrix);
  for (unsigned i = 0; i < program[matrix].size; ++i) {
    auto [major, minor] = shape.locate(clock.index % subgroupSize, i);
    if (layout == ColumnMajor)
      std::swap(major, minor);
    transferBytes(getPointer(op[0]), pointee.scalar,
                  major * stride + minor * scalar.getBytes(), scalar,
                  get(matrix)[i], {.writes = writes});
  }
  world.result.steps += program[matrix].size;
}

/// The order and precision of the sum are free. Each tile's share is summed in
/// floats, and may err by a rounding of its largest partial sum.
static double sumProducts(Floats &floats, Scalar scalar, double sum,
                          llvm::ArrayRef<double> products) {
  double precision = scalar.bits > 16  ? 0x1p-21
                     : scalar.isBFloat ? 0x1p-7
                                       : 0x1p-10;
  for (; !products.empty(); products = products.drop_front(tile_size)) {
    double peak = std::abs(sum);
    for (double product : products.take_front(tile_size)) {
      sum = scalar.bits == 64 ? sum + product : float(sum) + float(product);
      peak = std::fmax(peak, std::abs(sum));
    }
    sum = floats.approximate(sum, 0, peak * precision);
  }
  return sum;
}

/// Only the last addition saturates.
static Word addIntegers(Scalar scalar, uint32_t operands, Word product,
                        Word addend) {
  llvm::APInt a(scalar.bits, truncate(product, scalar));
  llvm::APInt b(scalar.bits, truncate(addend, scalar));
  if (!(operands & Saturates))
    return (a + b).getZExtValue();
  return (operands & SignedResult ? a.sadd_sat(b) : a.uadd_sat(b))
      .getZExtValue();
}

void Invocation::multiplyAndAdd(const Instruction &op, const Lanes &lanes) {
  Shape left(program, op[0]), right(program, op[1]), shape(program, op.result);
  if (!left.isTiled() || !right.isTiled())
    return refuse(op);
  if (left.columns != right.rows || left.rows != shape.rows ||
      right.columns != shape.columns)
    return fail(Outputs::Trap, "the sizes in a matrix product do not match");
  auto decode = [&](unsigned operand, Word word) {
    return program[op[operand]].scalar.decodeFloat(word);
  };
  auto extend = [&](unsigned operand, Word word) -> Word {
    return op[3] & SignedA << operand
               ? llvm::SignExtend64(word, program[op[operand]].scalar.bits)
               : word;
  };
  Scalar scalar = program[op.result].scalar;
  Floats floats = getFloats(op);
  std::vector<double> products(left.columns);
  for (unsigned i = 0; i < program[op.result].size; ++i) {
    auto [row, column] = shape.locate(clock.index % subgroupSize, i);
    Word total = 0, addend = get(op[2])[i];
    for (unsigned k = 0; k < left.columns; ++k) {
      Word a = left.read(lanes, op[0], row, k);
      Word b = right.read(lanes, op[1], k, column);
      if (scalar.isFloat())
        products[k] = decode(0, a) * decode(1, b);
      else
        total += extend(0, a) * extend(1, b);
    }
    get(op.result)[i] =
        scalar.isFloat() ? scalar.encodeFloat(sumProducts(
                               floats, scalar, decode(2, addend), products))
                         : addIntegers(scalar, op[3], total, extend(2, addend));
    world.result.steps += 2 * left.columns;
  }
}

bool Invocation::executeCooperative(const Instruction &op, const Lanes &lanes) {
  if (op.opcode < newer::OpCooperativeMatrixLoadKHR ||
      op.opcode > newer::OpCooperativeMatrixMulAddKHR)
    return false;
  if (!Shape(program, op.result ? op.result : op[1]).isTiled()) {
    refuse(op);
    world.refusal = "it has a cooperative matrix that is not a subgroup's, or "
                    "whose sizes are not multiples of 8";
  } else if (llvm::is_contained(lanes, nullptr)) {
    fail(Outputs::Trap, "fewer than 32 lanes share a cooperative matrix");
  } else if (op.opcode == newer::OpCooperativeMatrixMulAddKHR) {
    multiplyAndAdd(op, lanes);
  } else if (*get(op[0]) != *lanes[0]->get(op[0])) {
    fail(Outputs::Trap, "the address of a matrix differs between lanes");
  } else {
    transferMatrix(op);
  }
  return true;
}
