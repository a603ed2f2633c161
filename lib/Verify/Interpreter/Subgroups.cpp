//===- Subgroups.cpp - Derivatives and subgroup operations ----------------===//
//
// What reads a lane that does not take part is undefined.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "Newer.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;

std::optional<Numbers> Invocation::getSlope(Id value, unsigned axis,
                                            bool isFine,
                                            const Lanes &lanes) const {
  unsigned lane = clock.index % subgroupSize, quad = lane & ~3u;
  const Invocation *from = lanes[(isFine ? lane : quad) & ~(1 << axis)];
  const Invocation *to = lanes[(isFine ? lane : quad) | 1 << axis];
  bool isWhole =
      !llvm::is_contained(llvm::ArrayRef(lanes).slice(quad, 4), nullptr);
  if (!from || !to || (!isWhole && world.latitude.variesUndefined()))
    return std::nullopt;
  Numbers slope = to->getNumbers(value);
  for (auto [i, number] : llvm::enumerate(slope))
    number -= from->getNumber(value, i);
  return slope;
}

void Invocation::differentiate(const Instruction &op, const Lanes &lanes) {
  // The opcodes are x, y and width; then the same fine, then coarse.
  unsigned kind = (op.opcode - spv::OpDPdx) % 3;
  bool isFine = op.opcode < spv::OpDPdxFine ? !world.latitude.choose(0)
                                            : op.opcode < spv::OpDPdxCoarse;
  Floats floats = getFloats(op);
  Numbers result(program[op.result].size);
  for (unsigned axis = 0; axis < 2; ++axis) {
    if (kind != axis && kind != 2)
      continue;
    std::optional<Numbers> slope = getSlope(op[0], axis, isFine, lanes);
    if (!slope)
      return fillUndefined(get(op.result), op.type);
    for (auto [sum, number] : llvm::zip(result, *slope))
      sum = floats.add(sum, kind == 2 ? std::abs(number) : number);
  }
  setNumbers(op.result, result);
}

/// Returns what the reduction `opcode` makes of no value.
static Word getIdentity(spv::Op opcode, Scalar scalar) {
  switch (opcode) {
    // clang-format off
  case spv::OpGroupNonUniformIMul: case spv::OpGroupNonUniformLogicalAnd: return 1;
  case spv::OpGroupNonUniformUMin: case spv::OpGroupNonUniformBitwiseAnd: return ~Word(0);
  case spv::OpGroupNonUniformSMin: return llvm::maxIntN(scalar.bits);
  case spv::OpGroupNonUniformSMax: return llvm::minIntN(scalar.bits);
  case spv::OpGroupNonUniformFMul: return scalar.encodeFloat(1);
  case spv::OpGroupNonUniformFMin: return scalar.encodeFloat(INFINITY);
  case spv::OpGroupNonUniformFMax: return scalar.encodeFloat(-INFINITY);
  default: return 0;
    // clang-format on
  }
}

static Word combine(spv::Op opcode, Scalar scalar, Floats &floats, Word a,
                    Word b) {
  if (scalar.isFloat()) {
    double x = scalar.decodeFloat(a), y = scalar.decodeFloat(b);
    return scalar.encodeFloat(
        opcode == spv::OpGroupNonUniformFAdd   ? floats.add(x, y)
        : opcode == spv::OpGroupNonUniformFMul ? floats.multiply(x, y)
        : opcode == spv::OpGroupNonUniformFMin ? std::fmin(x, y)
                                               : std::fmax(x, y));
  }
  bool isLess =
      llvm::SignExtend64(a, scalar.bits) < llvm::SignExtend64(b, scalar.bits);
  switch (opcode) {
    // clang-format off
  case spv::OpGroupNonUniformIAdd: return a + b;
  case spv::OpGroupNonUniformIMul: return a * b;
  case spv::OpGroupNonUniformSMin: return isLess ? a : b;
  case spv::OpGroupNonUniformSMax: return isLess ? b : a;
  case spv::OpGroupNonUniformUMin: return std::min(a, b);
  case spv::OpGroupNonUniformUMax: return std::max(a, b);
  case spv::OpGroupNonUniformBitwiseAnd: case spv::OpGroupNonUniformLogicalAnd: return a & b;
  case spv::OpGroupNonUniformBitwiseOr: case spv::OpGroupNonUniformLogicalOr: return a | b;
  default: return a ^ b;
    // clang-format on
  }
}

/// Returns the mask of the lanes that the group operation of `op` covers.
static unsigned getScope(const Instruction &op, unsigned lane, Word cluster) {
  switch (op[1]) {
  case spv::GroupOperationInclusiveScan:
    return (2u << lane) - 1;
  case spv::GroupOperationExclusiveScan:
    return (1u << lane) - 1;
  default:
    cluster = std::clamp<Word>(cluster, 1, matrixSubgroupSize);
    return llvm::maskTrailingOnes<unsigned>(cluster)
           << lane / cluster * cluster;
  }
}

void Invocation::reduce(const Instruction &op, const Lanes &lanes) {
  const Entry &value = program[op.result];
  unsigned scope = getScope(op, clock.index % subgroupSize,
                            op[3] ? *get(op[3]) : subgroupSize);
  Floats floats = getFloats(op);
  for (unsigned i = 0; i < value.size; ++i) {
    Word total = getIdentity(op.opcode, value.scalar);
    for (auto [index, lane] : llvm::enumerate(lanes))
      if (lane && scope >> index & 1)
        total = combine(op.opcode, value.scalar, floats, total,
                        lane->get(op[2])[i]);
    get(op.result)[i] = truncate(total, value.scalar);
  }
}

bool Invocation::executeBallot(const Instruction &op, const Lanes &lanes) {
  unsigned own = clock.index % subgroupSize;
  auto collect = [&](auto holds) {
    unsigned mask = 0;
    for (auto [index, lane] : llvm::enumerate(lanes))
      mask |= unsigned(lane && holds(*lane)) << index;
    return mask;
  };
  auto isTrue = [&](const Invocation &lane) { return *lane.get(op[1]) != 0; };
  auto differs = [&](const Invocation &lane) {
    return program[op[1]].scalar.isFloat()
               ? getNumbers(op[1]) != lane.getNumbers(op[1])
               : !std::equal(get(op[1]), get(op[1]) + program[op[1]].size,
                             lane.get(op[1]));
  };
  auto getMask = [&](Id ballot) {
    return *get(ballot) & llvm::maskTrailingOnes<unsigned>(subgroupSize);
  };
  unsigned active = collect([](const Invocation &) { return true; });
  Word *result = get(op.result);
  switch (static_cast<uint32_t>(op.opcode)) {
  case newer::OpGroupNonUniformQuadAllKHR:
  case newer::OpGroupNonUniformQuadAnyKHR: {
    unsigned quad = active & 0xfu << (own & ~3u);
    unsigned votes = quad & collect([&](const Invocation &lane) {
                       return *lane.get(op[0]) != 0;
                     });
    *result = op.opcode == newer::OpGroupNonUniformQuadAllKHR ? votes == quad
                                                              : votes != 0;
    break;
  }
  case spv::OpGroupNonUniformElect:
    *result = unsigned(llvm::countr_zero(active)) == own;
    break;
  case spv::OpGroupNonUniformAll:
    *result = collect(isTrue) == active;
    break;
  case spv::OpGroupNonUniformAny:
    *result = collect(isTrue) != 0;
    break;
  case spv::OpGroupNonUniformAllEqual:
    *result = collect(differs) == 0;
    break;
  case spv::OpGroupNonUniformBallot:
    std::fill_n(result, 4, 0);
    *result = collect(isTrue);
    break;
  case spv::OpGroupNonUniformInverseBallot:
    *result = getMask(op[1]) >> own & 1;
    break;
  case spv::OpGroupNonUniformBallotBitExtract:
    *result = undefinedIf(*get(op[2]) >= subgroupSize, op,
                          getMask(op[1]) >> *get(op[2]) % subgroupSize & 1);
    break;
  case spv::OpGroupNonUniformBallotBitCount:
    *result = llvm::popcount(getMask(op[2]) & getScope(op, own, subgroupSize));
    break;
  case spv::OpGroupNonUniformBallotFindLSB:
    *result =
        undefinedIf(!getMask(op[1]), op, llvm::countr_zero(getMask(op[1])));
    break;
  case spv::OpGroupNonUniformBallotFindMSB:
    *result = undefinedIf(!getMask(op[1]), op,
                          uint32_t(llvm::bit_width(getMask(op[1])) - 1));
    break;
  default:
    return false;
  }
  return true;
}

void Invocation::executeSubgroup(const Instruction &op, Lanes lanes) {
  // Helpers need not take part, except in quad operations.
  if ((op.opcode < spv::OpGroupNonUniformQuadBroadcast ||
       op.opcode == spv::OpGroupNonUniformRotateKHR) &&
      world.latitude.variesUndefined() && world.latitude.behaviour.index % 2)
    for (const Invocation *&lane : lanes)
      if (lane && lane != this && lane->isHelper)
        lane = nullptr;
  if (executeBallot(op, lanes))
    return;
  if (op.opcode >= spv::OpGroupNonUniformIAdd &&
      op.opcode <= spv::OpGroupNonUniformLogicalXor)
    return reduce(op, lanes);
  Word own = clock.index % subgroupSize, source = op[2] ? *get(op[2]) : 0;
  switch (op.opcode) {
  case spv::OpGroupNonUniformBroadcastFirst:
    while (!lanes[source])
      ++source;
    break;
  case spv::OpGroupNonUniformShuffleXor:
    source ^= own;
    break;
  case spv::OpGroupNonUniformShuffleUp:
    source = own - source;
    break;
  case spv::OpGroupNonUniformShuffleDown:
    source += own;
    break;
  case spv::OpGroupNonUniformRotateKHR: {
    Word within = (op[3] ? *get(op[3]) : subgroupSize) - 1;
    source = (own & ~within) + ((own + source) & within);
    break;
  }
  case spv::OpGroupNonUniformQuadBroadcast:
    source = source < 4 ? (own & ~3u) + source : subgroupSize;
    break;
  case spv::OpGroupNonUniformQuadSwap:
    source = own ^ (source + 1);
    break;
  default:
    break;
  }
  if (source < subgroupSize && lanes[source])
    lanes[source]->copy(op[1], get(op.result));
  else
    fillUndefined(get(op.result), op.type);
}

void Invocation::executeWith(const Lanes &lanes) {
  const Instruction &op = *next;
  if (op.opcode >= spv::OpDPdx && op.opcode <= spv::OpFwidthCoarse)
    differentiate(op, lanes);
  else if (!executeCooperative(op, lanes) && !executeImage(op, &lanes))
    executeSubgroup(op, lanes);
}
