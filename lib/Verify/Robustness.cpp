//===- Robustness.cpp - Check what --robust promises ----------------------===//
//
// Out of range the original means nothing, so it is not run. Buffers and images
// are cut short, and the numbers in them grow wilder from seed to seed.
//
//===----------------------------------------------------------------------===//

#include "Robustness.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;

/// Seeds cycle through these. The first seldom make a loop run long.
enum Wildness {
  Tiny,
  Small,
  Medium,
  Negative,
  FewEdges,
  ManyEdges,
  Edges,
  AllBits
};

static uint64_t drawEdge(Scalar scalar, uint64_t random) {
  uint64_t sign = uint64_t(1) << (scalar.bits - 1);
  const uint64_t integers[] = {0,        ~uint64_t(0), sign,         sign - 1,
                               sign / 2, scalar.bits,  sign / 8 + 1, 1 << 16};
  const double floats[] = {NAN,    INFINITY, -INFINITY, 0x1p31,
                           0x1p32, -1e30,    -1,        0};
  return scalar.isFloat() ? scalar.encodeFloat(floats[random % 8])
                          : integers[random % 8];
}

uint64_t mlir::shader::verify::drawOutOfRange(unsigned seed, Scalar scalar,
                                              uint64_t random) {
  auto wildness = static_cast<Wildness>(seed % (AllBits + 1));
  if (wildness == AllBits)
    return random;
  if (wildness >= FewEdges &&
      (random >> 32) % (1 << 2 * (Edges - wildness)) == 0)
    return drawEdge(scalar, random);
  int64_t number = random % (wildness == Medium ? 300 : wildness ? 12 : 6);
  if (wildness == Negative && scalar.kind != Scalar::Unsigned)
    number -= 8;
  return scalar.isFloat() ? scalar.encodeFloat(number * 1.1) : number;
}

/// A buffer keeps its fixed part, and ends at a page that may not be touched.
static void shortenBuffer(const Shader &shader, Memory &memory,
                          uint64_t random) {
  uint64_t fixed = 0;
  for (const Resource &alias : shader.interface.resources)
    if (&shader.interface.resources[alias.owner] == memory.resource)
      fixed = std::max(fixed, forEachField(shader.module, alias.type, 0,
                                           [](Field, const llvm::Twine &) {}));
  size_t size = llvm::alignTo(fixed, 16) + 16 * (random % 4 * (random % 5));
  memory.size = std::min(size, memory.bytes.size());
  memory.bytes.resize(memory.size);
}

static void shortenImage(Memory &memory) {
  if (memory.resource->kind != Resource::StorageImage)
    return;
  memory.shape.width = std::min(memory.shape.width, 4u);
  memory.shape.height = std::min(memory.shape.height, 4u);
  memory.bytes.resize(memory.shape.getLevelStart(memory.shape.levels) *
                      memory.resource->image.channels * 4);
}

static void shorten(const Shader &shader, Inputs &inputs) {
  bool pullsVertices = inputs.options.vertexLayout;
  for (auto [index, memory] : llvm::enumerate(inputs.memory)) {
    if (memory.isImage())
      shortenImage(memory);
    else if (memory.resource
                 ? memory.isBuffer()
                 : pullsVertices && index >= inputs.firstMemory.back())
      shortenBuffer(shader, memory, hashValues({inputs.seed, index}));
  }
  for (auto &[id, bits] : inputs.specValues)
    for (const SpecConstant &constant : shader.interface.specConstants)
      if (constant.id == id && constant.scalar.kind != Scalar::Bool)
        bits = drawOutOfRange(inputs.seed, constant.scalar,
                              hashValues({inputs.seed, id}));
}

Expected<Report> mlir::shader::verify::runOutOfRange(const Shader &original,
                                                     Target &target,
                                                     const Options &options) {
  if (Error error = target.prepare(original))
    return error;
  InputOptions inputOptions = {.size = options.size, .outOfRange = true};
  target.restrictInputs(inputOptions);
  unsigned numClean = 0;
  std::string stopped;
  for (unsigned i = 0; i < options.numSeeds; ++i) {
    unsigned seed = options.firstSeed + i;
    Expected<Inputs> inputs = Inputs::generate(original, inputOptions, seed);
    if (!inputs)
      return inputs.takeError();
    shorten(original, *inputs);
    Expected<std::vector<Outputs>> runs = target.run(&*inputs);
    if (!runs)
      return runs.takeError();
    const Outputs &outputs = runs->front();
    if (outputs.fault == Outputs::TimeOut) {
      // A wilder seed would most likely use up the time limit too.
      stopped = llvm::formatv("seed {0} exceeds the time limit", seed);
      break;
    }
    if (outputs.fault != Outputs::None &&
        outputs.fault != Outputs::DivergentBarrier)
      return Report{Verdict::Different, "faults", outputs.faultText, seed};
    ++numClean;
  }
  if (!numClean)
    return Report{Verdict::Inconclusive, "no usable seed", stopped,
                  std::nullopt};
  return Report{Verdict::Equal, "",
                llvm::formatv("{0} seed{1}{2}{3}", numClean,
                              numClean == 1 ? "" : "s",
                              stopped.empty() ? "" : "; ", stopped),
                std::nullopt};
}

static bool isPlainData(const Module &module, Id id) {
  const Instruction &type = module.get(id);
  if (type.opcode == spv::OpTypeArray)
    return isPlainData(module, type[0]);
  if (type.opcode != spv::OpTypeStruct)
    return module.getScalar(id) && type.opcode != spv::OpTypePointer;
  return llvm::all_of(type.operands,
                      [&](Id member) { return isPlainData(module, member); });
}

Expected<Module> mlir::shader::verify::zeroVariables(const Module &module) {
  std::vector<uint32_t> words = {spv::MagicNumber, module.version, 0, 0, 0};
  std::vector<uint32_t> functions;
  Id bound = module.bound;
  for (Instruction op : module.instructions) {
    if (op.opcode == spv::OpVariable && op.operands.size() == 1 &&
        llvm::is_contained({spv::StorageClassFunction, spv::StorageClassPrivate,
                            spv::StorageClassWorkgroup},
                           op[0]) &&
        isPlainData(module, module.getPointee(op.result))) {
      Instruction{spv::OpConstantNull, module.getPointee(op.result), bound}
          .encode(words);
      op.operands.push_back(bound++);
    }
    op.encode(op.opcode == spv::OpFunction || !functions.empty() ? functions
                                                                 : words);
  }
  words[3] = bound;
  llvm::append_range(words, functions);
  return Module::parse(words);
}
