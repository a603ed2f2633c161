//===- Images.cpp - Image instructions ------------------------------------===//
//
// A driver may place a sample, and choose its level, a little differently.
// Outside an image, a read is undefined and a write does nothing.
//
//===----------------------------------------------------------------------===//

#include "Invocation.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::interpreter;
using Texel = std::array<uint32_t, 4>;

/// How far a driver's level of detail, and its coordinates in texels, may err.
constexpr float lodError = 0.1f, texelError = 1.0f / 256;

namespace {
/// The optional operands of an image instruction, each 0 if it is absent.
struct ImageOperands {
  ImageOperands(const Instruction &op, size_t maskIndex) {
    uint32_t mask = op[maskIndex];
    auto take = [&](spv::ImageOperandsMask kind) {
      return mask & kind ? op[++maskIndex] : 0;
    };
    bias = take(spv::ImageOperandsBiasMask);
    level = take(spv::ImageOperandsLodMask);
    for (Id &gradient : gradients)
      gradient = take(spv::ImageOperandsGradMask);
    offset = take(spv::ImageOperandsConstOffsetMask);
    offset += take(spv::ImageOperandsOffsetMask);
    offsets = take(spv::ImageOperandsConstOffsetsMask);
    sample = take(spv::ImageOperandsSampleMask);
    minLod = take(spv::ImageOperandsMinLodMask);
  }
  Id bias, level, gradients[2], offset, offsets, sample, minLod;
};

/// What the opcode of a sampling instruction says.
struct Sampling {
  explicit Sampling(spv::Op opcode) {
    if (opcode >= spv::OpImageSparseSampleImplicitLod)
      opcode =
          static_cast<spv::Op>(opcode - spv::OpImageSparseSampleImplicitLod +
                               spv::OpImageSampleImplicitLod);
    gathers = opcode == spv::OpImageGather || opcode == spv::OpImageDrefGather;
    // The eight others count through explicit, comparing and projecting.
    unsigned bits = opcode - spv::OpImageSampleImplicitLod;
    compares = opcode == spv::OpImageDrefGather || (bits < 8 && bits & 2);
    projects = bits < 8 && bits & 4;
  }
  size_t getMaskIndex() const { return compares || gathers ? 3 : 2; }

  bool gathers, compares, projects;
};
} // namespace

/// Counts the coordinates before the layer.
static unsigned getNumAxes(spv::Dim dim) {
  return dim == spv::Dim1D || dim == spv::DimBuffer ? 1
         : dim == spv::Dim3D || dim == spv::DimCube ? 3
                                                    : 2;
}

metal::Texture Invocation::getTexture(Word memory) const {
  return {world.inputs.memory[memory], world.result.memory[memory].data(), 0};
}

void Invocation::setTexel(const Instruction &op, Texel texel, bool isDefined) {
  Word *result = get(op.result);
  Id type = op.type;
  // A sparse read begins with its residency.
  if (program[type].op->opcode == spv::OpTypeStruct) {
    *result = 0;
    result += program.descend(type, 1);
  }
  if (!isDefined && world.latitude.variesUndefined())
    return fillUndefined(result, type);
  Scalar scalar = program[type].scalar;
  for (unsigned i = 0; i < program[type].size; ++i)
    result[i] = scalar.isFloat()
                    ? scalar.encodeFloat(llvm::bit_cast<float>(texel[i]))
                    : truncate(texel[i], scalar);
}

/// Returns the level of detail before it is clamped, if it is defined.
std::optional<float> Invocation::getLod(const Instruction &op,
                                        const __metal::sample_request &request,
                                        const Lanes *lanes) {
  Sampling sampling(op.opcode);
  ImageOperands operands(op, sampling.getMaskIndex());
  double noise = world.latitude.getNoise(hashValues({op.result, x, y}));
  if (!lanes && !operands.gradients[0])
    return (operands.level ? getNumber(operands.level) : 0) +
           noise * texelError;
  Word memory = *get(op[0]);
  unsigned numAxes =
      getNumAxes(world.inputs.memory[memory].resource->image.dim);
  metal::Gradients gradients = {};
  for (auto [axis, gradient] : llvm::enumerate(gradients)) {
    // Vulkan allows one level for the quad, or one for each pixel.
    std::optional<Numbers> slope =
        lanes ? getSlope(op[1], axis, world.latitude.choose(op.result), *lanes)
              : getNumbers(operands.gradients[axis]);
    if (!slope)
      return std::nullopt;
    for (unsigned i = 0; i < numAxes; ++i)
      gradient[i] = lanes && sampling.projects
                        ? ((*slope)[i] - request.coord[i] * (*slope)[numAxes]) /
                              getNumber(op[1], numAxes)
                        : (*slope)[i];
  }
  metal::Texture texture = getTexture(memory);
  return texture.getLod(request.coord, gradients) +
         (operands.bias ? getNumber(operands.bias) : 0) +
         noise * (texture.isCube() ? world.latitude.precision.cubeLodError
                                   : lodError);
}

void Invocation::sample(const Instruction &op, const Lanes *lanes) {
  const Memory &memory = world.inputs.memory[*get(op[0])];
  const ImageType &image = memory.resource->image;
  Sampling sampling(op.opcode);
  ImageOperands operands(op, sampling.getMaskIndex());
  unsigned numAxes = getNumAxes(image.dim);
  Numbers coordinate = getNumbers(op[1]);
  double divisor = sampling.projects ? coordinate[numAxes] : 1;
  __metal::sample_request request = {};
  std::array<float, 3> nudge = {};
  bool isDefined = true;
  for (unsigned i = 0; i < numAxes; ++i) {
    request.coord[i] = coordinate[i] / divisor;
    request.offset[i] = operands.offset ? getSigned(operands.offset, i) : 0;
    nudge[i] = texelError * world.latitude.getNoise(
                                hashValues({getLane(op[1], i), i, x, y}));
    // A driver holds a texel's number in 32 bits, with a fraction.
    isDefined &= image.dim == spv::DimCube ? std::isfinite(request.coord[i])
                                           : std::abs(request.coord[i]) < 1e6;
  }
  if (image.isArrayed && coordinate.size() > numAxes) {
    double layer = coordinate[numAxes] + nudge[0];
    request.layer = std::nearbyint(std::fmin(std::fmax(layer, 0), 1e6));
  }
  request.compares = sampling.compares;
  request.reference = sampling.compares ? getNumber(op[2]) / divisor : 0;
  request.gathered = !sampling.gathers   ? -1
                     : sampling.compares ? 0
                                         : int(*get(op[2]) % 4);
  std::optional<float> lod = getLod(op, request, lanes);
  if (op.opcode == spv::OpImageQueryLod) {
    // Where nothing changes, any very low level is right.
    if (!lod || (*lod < -64 && world.latitude.variesUndefined()))
      return fillUndefined(get(op.result), op.type);
    double level = std::fmin(std::fmax(*lod, 0), memory.shape.levels - 1);
    return setNumbers(op.result, {std::ceil(level - 0.5), *lod});
  }
  isDefined &= lod || memory.shape.levels == 1;
  // Lavapipe does not always apply a minimum level.
  if (lod && operands.minLod && !world.latitude.choose(operands.minLod))
    lod = std::fmax(*lod, getNumber(operands.minLod));
  auto fetch = [&] {
    return getTexture(*get(op[0]))
        .sample(request, world.inputs.memory[get(op[0])[1]].addressMode,
                lod.value_or(0), nudge);
  };
  Texel texel = fetch();
  for (unsigned i = 0; operands.offsets && i < texel.size(); ++i) {
    for (unsigned axis = 0; axis < 2; ++axis)
      request.offset[axis] = get(operands.offsets)[2 * i + axis];
    texel[i] = fetch().back();
  }
  setTexel(op, texel, isDefined);
}

std::optional<Pointer> Invocation::findTexel(Word memory, Id coordinate,
                                             Id level, Id sample,
                                             Id offset) const {
  const ImageType &image = world.inputs.memory[memory].resource->image;
  bool isCube = image.dim == spv::DimCube;
  unsigned numAxes = isCube ? 2 : getNumAxes(image.dim);
  __metal::texel_address address = {};
  for (unsigned i = 0; i < numAxes; ++i)
    address.coord[i] =
        getSigned(coordinate, i) + (offset ? getSigned(offset, i) : 0);
  if (image.dim == spv::DimSubpassData) {
    address.coord[0] += x;
    address.coord[1] += y;
  } else if (image.isArrayed || isCube) {
    address.layer = getLane(coordinate, numAxes);
  }
  address.level = level ? *get(level) : 0;
  address.sample = sample ? *get(sample) : 0;
  llvm::MutableArrayRef<uint32_t> texel = getTexture(memory).find(address);
  if (texel.empty())
    return std::nullopt;
  return Pointer{Inputs::getPortableAddress(memory) +
                     (reinterpret_cast<uint8_t *>(texel.data()) -
                      world.result.memory[memory].data()),
                 {}};
}

void Invocation::accessTexel(const Instruction &op) {
  bool writes = op.opcode == spv::OpImageWrite;
  ImageOperands operands(op, writes ? 3 : 2);
  Word memory = *get(op[0]);
  std::optional<Pointer> pointer = findTexel(memory, op[1], operands.level,
                                             operands.sample, operands.offset);
  unsigned numChannels = world.inputs.memory[memory].resource->image.channels;
  llvm::SmallVector<uint32_t, 4> channels;
  for (unsigned i = 0; pointer && i < numChannels; ++i, pointer->address += 4) {
    Word word = 0;
    if (writes && i < program[op[2]].size)
      word = program[op[2]].scalar.isFloat()
                 ? llvm::bit_cast<uint32_t>(float(getNumber(op[2], i)))
                 : getLane(op[2], i);
    transferScalar(*pointer, Scalar(), word, {.writes = writes});
    channels.push_back(word);
  }
  if (!writes)
    setTexel(op, getTexture(memory).expand(channels), pointer.has_value());
}

void Invocation::queryImage(const Instruction &op) {
  const Memory &memory = world.inputs.memory[*get(op[0])];
  const ImageType &image = memory.resource->image;
  Word *result = get(op.result);
  Word level = op.opcode == spv::OpImageQuerySizeLod ? *get(op[1]) : 0;
  if (op.opcode == spv::OpImageQueryLevels) {
    *result = memory.shape.levels;
  } else if (op.opcode == spv::OpImageQuerySamples) {
    *result = memory.shape.samples;
  } else if (level >= memory.shape.levels) {
    fillUndefined(result, op.type);
  } else {
    unsigned size = program[op.result].size;
    std::copy_n(memory.shape.getExtent(level).begin(), size, result);
    if (image.isArrayed)
      result[size - 1] =
          memory.shape.layers / (image.dim == spv::DimCube ? 6 : 1);
  }
}

bool Invocation::executeImage(const Instruction &op, const Lanes *lanes) {
  switch (op.opcode) {
  case spv::OpImageFetch:
  case spv::OpImageRead:
  case spv::OpImageWrite:
  case spv::OpImageSparseFetch:
  case spv::OpImageSparseRead:
    accessTexel(op);
    break;
  case spv::OpImageTexelPointer: {
    Word memory = 0;
    transfer(getPointer(op[0]), program.getPointee(op[0]), &memory, {});
    setPointer(op.result,
               findTexel(memory, op[1], 0, op[2], 0).value_or(Pointer{}));
    break;
  }
  case spv::OpImageQuerySize:
  case spv::OpImageQuerySizeLod:
  case spv::OpImageQueryLevels:
  case spv::OpImageQuerySamples:
    queryImage(op);
    break;
  case spv::OpImageSparseTexelsResident:
    *get(op.result) = 1;
    break;
  default:
    if (op.opcode != spv::OpImageQueryLod &&
        (op.opcode < spv::OpImageSampleImplicitLod ||
         op.opcode > spv::OpImageDrefGather) &&
        (op.opcode < spv::OpImageSparseSampleImplicitLod ||
         op.opcode > spv::OpImageSparseDrefGather))
      return false;
    sample(op, lanes);
  }
  return true;
}
