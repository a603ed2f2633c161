//===- Inputs.cpp - Seeded inputs of one run ------------------------------===//
//
// Chooses the grid, and fills buffers by member type and images texel by texel.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Verify/Inputs.h"

#include "Numbers.h"
#include "Stages.h"
#include "VertexLayout.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/MathExtras.h"

#include <cstring>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;

constexpr uint64_t maxBufferSize = 1 << 24;
constexpr unsigned maxDescriptors = 256;
/// Lavapipe silently ends a shader's loops after 65,535 iterations of all the
/// lanes that run together.
constexpr unsigned maxIterations = 20000;
/// What all the invocations of a kernel share, to keep runs short.
constexpr unsigned kernelIterations = 1 << 20;

/// The least length of a runtime array beside matrices: 128 by 128.
constexpr unsigned matrixArrayLength = 1 << 14;

/// Moves each pointer in `buffer` from one set of addresses to another.
static void movePointers(const Inputs &inputs,
                         llvm::MutableArrayRef<uint8_t> buffer,
                         llvm::function_ref<uint64_t(unsigned)> from,
                         llvm::function_ref<uint64_t(unsigned)> to) {
  for (auto [index, pointee] : llvm::enumerate(inputs.memory)) {
    for (size_t at = 0; !pointee.resource && at + 8 <= buffer.size(); at += 4) {
      uint64_t offset =
          llvm::support::endian::read64le(&buffer[at]) - from(index);
      if (offset < pointee.bytes.size())
        llvm::support::endian::write64le(&buffer[at], to(index) + offset);
    }
  }
}

void Inputs::localizePointers(llvm::MutableArrayRef<uint8_t> buffer,
                              llvm::ArrayRef<uint64_t> addresses) const {
  movePointers(*this, buffer, getPortableAddress,
               [&](unsigned index) { return addresses[index]; });
}

void Inputs::restorePointers(llvm::MutableArrayRef<uint8_t> buffer,
                             llvm::ArrayRef<uint64_t> addresses) const {
  movePointers(
      *this, buffer, [&](unsigned index) { return addresses[index]; },
      getPortableAddress);
}

std::array<unsigned, 3> ImageShape::getExtent(unsigned level) const {
  return {std::max(width >> level, 1u), std::max(height >> level, 1u),
          std::max(depth >> level, 1u)};
}

size_t ImageShape::getLevelStart(unsigned level) const {
  size_t texels = 0;
  for (unsigned i = 0; i < level; ++i) {
    auto [x, y, z] = getExtent(i);
    texels += size_t(x) * y * z * layers * samples;
  }
  return texels;
}

namespace {
class Generator {
public:
  Generator(const Shader &shader, Inputs &inputs)
      : module(shader.module), interface(shader.interface), inputs(inputs) {}

  Error run();

private:
  void chooseGrid();
  void chooseSpecValues();
  ImageShape chooseShape(const Resource &resource, unsigned index) const;
  unsigned chooseLength(const Resource &resource) const;
  void fillImage(Memory &memory, unsigned index) const;
  Error fillBuffer(unsigned index);
  unsigned getPointee(Id type);

  const Module &module;
  const Interface &interface;
  Inputs &inputs;
  /// The invocations along each axis.
  std::array<unsigned, 3> extent = {1, 1, 1};
  llvm::DenseMap<Id, unsigned> pointees;
};
} // namespace

void Generator::chooseGrid() {
  unsigned grid = inputs.profile->grid;
  // Invocations that cannot tell each other apart would only race.
  bool areAlike =
      interface.writesMemory &&
      llvm::none_of(interface.resources,
                    [](const Resource &resource) {
                      return resource.kind == Resource::SubpassInput;
                    }) &&
      llvm::all_of(interface.inputs, [&](const Slot &slot) {
        bool isOfSubgroup =
            slot.key.builtIn >= spv::BuiltInSubgroupSize &&
            slot.key.builtIn <= spv::BuiltInSubgroupLocalInvocationId;
        return (isOfSubgroup && interface.hasMatrices()) ||
               slot.key.builtIn == spv::BuiltInLocalInvocationId ||
               slot.key.builtIn == spv::BuiltInLocalInvocationIndex;
      });
  if (areAlike)
    grid = 0;
  if (interface.isFragment()) {
    inputs.width = inputs.height = areAlike ? 1 : inputs.options.size;
  } else if (interface.isVertex()) {
    inputs.width = grid == 0 ? 1 : 3 * grid;
    if (grid == 2) {
      inputs.height = inputs.firstVertex = 2;
      inputs.firstInstance = 1;
      // Divisors show only among several instances.
      if (inputs.options.vertexLayout)
        inputs.height = 7;
    }
  } else if (!interface.hasWorkgroups()) {
    extent[0] = chooseDraw(interface, grid, inputs);
    return;
  } else {
    auto [x, y, z] = interface.workgroupSize;
    if (grid == 2 && x * y * z <= 16)
      inputs.workgroups = {4, 3, 2};
    else if (grid > 0 && x * y * z <= 256)
      inputs.workgroups = {x == 1 ? 3u : 2u, y > 1 ? 2u : 1u, 1};
    else if (grid == 2)
      inputs.workgroups = {2, 1, 1};
    for (unsigned i = 0; i < 3; ++i)
      extent[i] = inputs.workgroups[i] * interface.workgroupSize[i];
    if (!interface.isCompute()) {
      inputs.width = interface.shape.getMeshWidth();
      inputs.height = llvm::product_of(inputs.workgroups);
    }
    return;
  }
  extent = {inputs.width + inputs.firstVertex,
            inputs.height + inputs.firstInstance, 1};
}

/// Every seed of a cycle that specialises uses the same values, because each
/// set costs the driver a compilation.
void Generator::chooseSpecValues() {
  if (!inputs.profile->specializes || inputs.options.defaultSpecConstants)
    return;
  for (const SpecConstant &constant : interface.specConstants) {
    auto isFixed = [&](const SpecConstant &other) {
      return other.id == constant.id &&
             (other.isStructural || &other < &constant);
    };
    if (llvm::any_of(interface.specConstants, isFixed))
      continue;
    uint64_t random =
        hashValues({inputs.seed / Inputs::numProfiles, Constants, constant.id});
    uint64_t value = 1 + random % 3;
    if (constant.scalar.kind == Scalar::Bool)
      value = !constant.defaultValue;
    else if (constant.scalar.isFloat())
      value = constant.scalar.encodeFloat(0.25 + toUnit(random));
    else if (value == constant.defaultValue)
      value = value % 3 + 1;
    inputs.specValues.push_back({constant.id, value});
  }
}

/// Sizes differ from one image to the next, but are all powers of two or none,
/// since the driver compiles code for each such class.
ImageShape Generator::chooseShape(const Resource &resource,
                                  unsigned index) const {
  const ImageType &image = resource.image;
  ImageShape shape;
  shape.width = index % 2 ? 8 : 16;
  shape.height = index % 2 ? 16 : 8;
  if (resource.kind == Resource::StorageImage ||
      resource.kind == Resource::SubpassInput) {
    shape.width = std::max<unsigned>(shape.width, llvm::bit_ceil(extent[0]));
    shape.height = std::max<unsigned>(shape.height, llvm::bit_ceil(extent[1]));
  } else if (!image.isMultisampled && !inputs.options.plainImages &&
             image.dim != spv::Dim1D && image.dim != spv::DimBuffer) {
    shape.levels = 3;
  }
  if (image.dim == spv::DimBuffer)
    shape.width = std::min(4096u, 64 + 4 * index + extent[0] * extent[1]);
  if (image.dim == spv::Dim1D || image.dim == spv::DimBuffer)
    shape.height = 1;
  if (image.dim == spv::Dim3D)
    shape.depth = 4;
  if (image.isArrayed)
    shape.layers = image.dim == spv::DimCube ? 2 : 4;
  if (image.dim == spv::DimCube) {
    shape.width = shape.height = 8;
    shape.layers *= 6;
  }
  if (image.isMultisampled)
    shape.samples = 4;
  return shape;
}

unsigned Generator::chooseLength(const Resource &resource) const {
  constexpr unsigned shortLength = 8;
  auto measures = [&](const Instruction &op) {
    return op.opcode == spv::OpArrayLength && op[0] == resource.variable;
  };
  if (inputs.profile->shortensMeasured &&
      llvm::any_of(module.instructions, measures))
    return shortLength;
  return std::max((inputs.numInvocations + 16) * inputs.profile->elements,
                  interface.hasMatrices() ? matrixArrayLength : 0);
}

void Generator::fillImage(Memory &memory, unsigned index) const {
  const ImageType &image = memory.resource->image;
  memory.shape = chooseShape(*memory.resource, index);
  size_t count =
      memory.shape.getLevelStart(memory.shape.levels) * image.channels;
  memory.bytes.resize(count * 4);
  uint8_t *out = memory.bytes.data();
  uint64_t stream = hashValues({inputs.seed, Contents, index});
  // Integer texels are distinct, except where they must serve as indices.
  bool isTame = inputs.profile->highInteger <= 2;
  bool isFloat = image.texel.isFloat();
  for (size_t i = 0; i < count; ++i) {
    uint64_t random = mix(stream + i);
    float unit = static_cast<float>(random >> 40) * 0x1p-24f;
    uint32_t word = i + 1 + index * 1000;
    if (isFloat)
      std::memcpy(&word, &unit, 4);
    else if (isTame || inputs.profile->integers != Profile::Range)
      word = drawInteger(inputs, image.texel, random);
    std::memcpy(out + i * 4, &word, 4);
  }
}

unsigned Generator::getPointee(Id type) {
  auto [entry, isNew] = pointees.try_emplace(type, inputs.memory.size());
  if (isNew) {
    Memory &memory = inputs.memory.emplace_back();
    std::string name = module.getName(type);
    memory.name = "*" + (name.empty() ? "%" + std::to_string(type) : name);
    memory.type = type;
    memory.runtimeLength =
        interface.hasMatrices() ? matrixArrayLength : pointeeArrayLength;
  }
  return entry->second;
}

/// Sorts `fields`, drops those that overlap, and fills the gaps with padding.
static std::vector<Field> coverBytes(std::vector<Field> fields, size_t size) {
  auto byOffset = [](const Field &a, const Field &b) {
    return std::tie(a.offset, a.type) < std::tie(b.offset, b.type);
  };
  if (!llvm::is_sorted(fields, byOffset))
    llvm::sort(fields, byOffset);
  std::vector<Field> cover;
  uint32_t end = 0;
  auto padTo = [&](size_t offset) {
    while (end < offset) {
      uint8_t bytes = end % 4 == 0 && end + 4 <= offset ? 4 : 1;
      cover.push_back({end, {Scalar::Padding, uint8_t(bytes * 8)}});
      end += bytes;
    }
  };
  for (const Field &field : fields) {
    if (field.offset < end)
      continue;
    padTo(field.offset);
    cover.push_back(field);
    end += field.scalar.getBytes();
  }
  padTo(size);
  return cover;
}

Error Generator::fillBuffer(unsigned index) {
  // Pointees are appended meanwhile, which moves the elements.
  Memory memory = std::move(inputs.memory[index]);
  std::vector<Field> fields;
  auto addType = [&](Id type) {
    uint64_t size = forEachField(
        module, type, memory.runtimeLength,
        [&](Field field, const llvm::Twine &) { fields.push_back(field); },
        interface.castPointee);
    memory.size = std::max<size_t>({memory.size, size, 4});
  };
  addType(memory.type);
  for (const Resource &alias : interface.resources)
    if (&alias != memory.resource &&
        &interface.resources[alias.owner] == memory.resource)
      addType(alias.type);
  if (memory.size > maxBufferSize)
    return makeError("buffer '" + memory.name + "' is too large to run");

  // A pointer may be stepped past its pointee.
  size_t slack = memory.resource ? 0 : 1024;
  memory.bytes.resize(llvm::alignTo(memory.size + slack, 16));
  memory.fields = coverBytes(std::move(fields), memory.bytes.size());
  uint64_t stream = hashValues({inputs.seed, Contents, index});
  for (const Field &field : memory.fields) {
    uint64_t value = mix(stream + field.offset);
    if (field.scalar.kind == Scalar::Address) {
      const Instruction &type = module.get(field.type);
      value = Inputs::getPortableAddress(getPointee(
          type.opcode == spv::OpTypePointer ? type[1] : interface.castPointee));
    } else if (field.scalar.kind != Scalar::Padding) {
      value = draw(inputs, field.scalar, value);
    }
    std::memcpy(&memory.bytes[field.offset], &value, field.scalar.getBytes());
  }
  inputs.memory[index] = std::move(memory);
  return Error::success();
}

Error Generator::run() {
  chooseGrid();
  chooseSpecValues();
  inputs.numInvocations = extent[0] * extent[1] * extent[2];
  unsigned sharers = interface.hasWorkgroups() ? inputs.numInvocations : 1;
  inputs.maxIterations = std::min(kernelIterations / sharers, maxIterations);
  unsigned numSamplers = 0;
  for (auto [index, resource] : llvm::enumerate(interface.resources)) {
    if (resource.owner != index) {
      inputs.firstMemory.push_back(inputs.firstMemory[resource.owner]);
      continue;
    }
    if (resource.count == 0 || resource.count > maxDescriptors)
      return makeError("cannot bind the array '" + resource.name + "'");
    inputs.firstMemory.push_back(inputs.memory.size());
    for (unsigned i = 0; i < resource.count; ++i) {
      Memory &memory = inputs.memory.emplace_back();
      memory.resource = &resource;
      memory.name = resource.name;
      if (resource.count > 1)
        memory.name += "[" + std::to_string(i) + "]";
      memory.type = resource.type;
      memory.runtimeLength = chooseLength(resource) + inputs.memory.size();
      if (resource.hasSampler())
        memory.addressMode = inputs.options.plainImages
                                 ? AddressMode::ClampToEdge
                                 : static_cast<AddressMode>(numSamplers++ % 3);
    }
  }
  for (unsigned index = 0; index < inputs.memory.size(); ++index) {
    if (inputs.memory[index].isImage())
      fillImage(inputs.memory[index], index);
    else if (inputs.memory[index].isBuffer())
      if (Error error = fillBuffer(index))
        return error;
  }
  return Error::success();
}

Expected<Inputs> Inputs::generate(const Shader &shader,
                                  const InputOptions &options, unsigned seed) {
  Inputs inputs;
  inputs.options = options;
  inputs.seed = seed;
  inputs.profile = &getProfile(seed);
  if (Error error = Generator(shader, inputs).run())
    return error;
  if (options.vertexLayout)
    options.vertexLayout->addBuffers(inputs);
  if (options.amend)
    options.amend(inputs);
  return inputs;
}
