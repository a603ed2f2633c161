//===- Untyped.cpp - Untyped pointers as typed ones -----------------------===//

#include "Untyped.h"

#include "Newer.h"
#include "ShaderDialect/Verify/Interface.h"
#include "ShaderDialect/Verify/Target.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace mlir::shader::verify;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

/// In bytes, as Metal has it.
constexpr uint32_t descriptorSize = 8, richDescriptorSize = 16;

namespace {
class Typer {
public:
  Typer(const Module &module, bool isRich)
      : module(module), isRich(isRich), bound(module.bound) {}

  Expected<Module> run();

private:
  using Section = std::vector<Instruction>;

  Id add(Section &section, spv::Op opcode, Id type,
         ArrayRef<uint32_t> operands) {
    section.push_back({opcode, type, bound++, llvm::to_vector<4>(operands)});
    return section.back().result;
  }
  void decorate(Id id, spv::Decoration decoration, uint32_t value) {
    globals.push_back({spv::OpDecorate, 0, 0, {id, decoration, value}});
  }
  Id getPointerType(Id pointer, Id pointee);
  Id cast(Id pointer, Id pointee) {
    return add(code, spv::OpBitcast, getPointerType(pointer, pointee),
               {pointer});
  }
  std::optional<uint32_t> getHeapSet(Id variable) const;
  Id getView(uint32_t set, uint32_t storage, Id descriptor);
  Id findBlock(const Instruction &bufferPointer);
  Error indexHeap(Instruction &op);
  Error rewrite(Instruction &op);

  const Module &module;
  const bool isRich;
  Id bound;
  Section globals, code;
  /// The variables of the resource heap, and of the sampler heap.
  Section heaps[2];
  std::map<std::tuple<uint32_t, uint32_t, Id>, Id> views;
  Id words = 0;
};
} // namespace

static bool isUntypedChain(const Instruction &op) {
  return op.opcode == newer::OpUntypedAccessChainKHR ||
         op.opcode == newer::OpUntypedInBoundsAccessChainKHR;
}

/// Returns a type like that of `pointer`, but for what it points to.
Id Typer::getPointerType(Id pointer, Id pointee) {
  const Instruction &old = module.getTypeOf(pointer);
  Id type = add(globals, spv::OpTypePointer, 0, {old[0], pointee});
  if (auto stride =
          module.getDecoration(old.result, spv::DecorationArrayStride))
    decorate(type, spv::DecorationArrayStride, *stride);
  return type;
}

std::optional<uint32_t> Typer::getHeapSet(Id variable) const {
  auto builtIn = module.getDecoration(variable, spv::DecorationBuiltIn);
  if (builtIn == newer::BuiltInResourceHeapEXT)
    return resourceHeapSet;
  if (builtIn == newer::BuiltInSamplerHeapEXT)
    return samplerHeapSet;
  return std::nullopt;
}

Id Typer::getView(uint32_t set, uint32_t storage, Id descriptor) {
  Id &view = views[{set, storage, descriptor}];
  if (view)
    return view;
  Id array = add(globals, spv::OpTypeRuntimeArray, 0, {descriptor});
  Id pointer = add(globals, spv::OpTypePointer, 0, {storage, array});
  view = add(heaps[set == samplerHeapSet], spv::OpVariable, pointer, {storage});
  decorate(view, spv::DecorationDescriptorSet, set);
  decorate(view, spv::DecorationBinding, 0);
  return view;
}

/// Returns the struct that a heap's buffer is first used as, or 0.
Id Typer::findBlock(const Instruction &bufferPointer) {
  Id type = module.getPointee(bufferPointer.result);
  for (const Instruction &op : module.instructions)
    if (!type && op[1] == bufferPointer.result &&
        (isUntypedChain(op) || op.opcode == newer::OpUntypedArrayLengthKHR))
      type = op[0];
  return module.get(type).opcode == spv::OpTypeStruct ? type : 0;
}

/// `op` leads to one of a heap's descriptors, or from there to a buffer.
Error Typer::indexHeap(Instruction &op) {
  bool isBuffer = op.opcode == newer::OpBufferPointerEXT;
  const Instruction chain = isBuffer ? module.get(op[0]) : op;
  const Instruction &array = module.get(chain[0]);
  Id descriptor = isBuffer ? findBlock(op) : array[0];
  std::optional<uint32_t> set = getHeapSet(chain[1]);
  if (!isUntypedChain(chain) || !set || chain.operands.size() != 3 ||
      (array.opcode != spv::OpTypeRuntimeArray &&
       array.opcode != spv::OpTypeArray) ||
      !descriptor || module.getScalar(array[0]) || module.getNumParts(array[0]))
    return makeError("a heap is run only as an array of descriptors");
  if (module.get(descriptor).opcode == newer::OpTypeBufferEXT) {
    op = {};
    return Error::success();
  }
  uint32_t storage = module.get(op.type)[0];
  op = {spv::OpAccessChain,
        add(globals, spv::OpTypePointer, 0, {storage, descriptor}),
        op.result,
        {getView(*set, storage, descriptor), chain[2]}};
  return Error::success();
}

Error Typer::rewrite(Instruction &op) {
  auto castBase = [&](spv::Op typed) {
    op.opcode = typed;
    op.operands[1] = cast(op[1], op[0]);
    op.operands.erase(op.operands.begin());
  };
  switch (static_cast<uint32_t>(op.opcode)) {
  case newer::OpTypeUntypedPointerKHR:
    if (!words) {
      Id word = add(globals, spv::OpTypeInt, 0, {32, 0});
      words = add(globals, spv::OpTypeRuntimeArray, 0, {word});
      decorate(words, spv::DecorationArrayStride, sizeof(uint32_t));
    }
    op = {spv::OpTypePointer, 0, op.result, {op[0], words}};
    break;
  case newer::OpUntypedVariableKHR:
    if (getHeapSet(op.result)) {
      op = {};
      break;
    }
    if (!op[1])
      return makeError("an untyped variable without a data type is not run");
    op.opcode = spv::OpVariable;
    op.type = getPointerType(op.result, op[1]);
    op.operands.erase(op.operands.begin() + 1);
    break;
  case newer::OpUntypedAccessChainKHR:
  case newer::OpUntypedInBoundsAccessChainKHR:
  case newer::OpUntypedPtrAccessChainKHR:
  case newer::OpUntypedInBoundsPtrAccessChainKHR:
    if (getHeapSet(op[1]))
      return indexHeap(op);
    castBase(isUntypedChain(op) ? spv::OpAccessChain : spv::OpPtrAccessChain);
    break;
  case newer::OpBufferPointerEXT:
    return indexHeap(op);
  case newer::OpUntypedArrayLengthKHR:
    castBase(spv::OpArrayLength);
    break;
  case newer::OpUntypedImageTexelPointerEXT:
    castBase(spv::OpImageTexelPointer);
    break;
  case newer::OpUntypedPrefetchKHR:
    op = {};
    break;
  case newer::OpConstantSizeOfEXT: {
    bool hasSize = isRich && module.get(op[0]).opcode != spv::OpTypeSampler;
    op = {spv::OpConstant,
          op.type,
          op.result,
          {hasSize ? richDescriptorSize : descriptorSize}};
    break;
  }
  case spv::OpCopyMemory:
    // One of the two may be untyped.
    for (unsigned i : {0, 1})
      if (!module.getPointee(op[i]))
        op.operands[i] = cast(op[i], module.getPointee(op[1 - i]));
    break;
  case newer::OpCooperativeMatrixLoadKHR:
  case newer::OpCooperativeMatrixStoreKHR:
    // Behind an untyped pointer, the stride counts bytes.
    if (!module.getPointee(op[0]))
      op.operands[0] = cast(op[0], add(globals, spv::OpTypeInt, 0, {8, 0}));
    break;
  default:
    break;
  }
  return Error::success();
}

Expected<Module> Typer::run() {
  Section *section = &globals;
  for (Instruction op : module.instructions) {
    if (op.opcode == spv::OpFunction)
      section = &code;
    if (Error error = rewrite(op))
      return error;
    if (op.opcode != spv::OpNop)
      section->push_back(std::move(op));
  }
  Module typed;
  typed.version = module.version;
  typed.bound = bound;
  typed.isValidated = module.isValidated;
  for (Section *part : {&globals, &heaps[0], &heaps[1], &code})
    for (Instruction &op : *part)
      typed.append(std::move(op));
  return typed;
}

bool mlir::shader::verify::hasRichDescriptors(const Options &options) {
  return options.hasCompilerFlag("--msl-runtime-array-rich-descriptor") ||
         options.hasCompilerFlag("--robust") ||
         options.hasCompilerFlag("--robust-indices");
}

Expected<Module> mlir::shader::verify::giveTypes(Module module,
                                                 const Options &options) {
  if (llvm::none_of(module.instructions, [](const Instruction &op) {
        return op.opcode == newer::OpTypeUntypedPointerKHR;
      }))
    return module;
  return Typer(module, hasRichDescriptors(options)).run();
}
