//===- Stack.cpp - A large stack for modules that may need one ------------===//
//
// MLIR's walks and our printers recurse over regions and types, and the caller
// may have as little as 512 KB. Starting a thread costs as much as translating
// a small shader, so small ones go without.
//
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "ShaderDialect/Support/Threads.h"
#include "llvm/Support/Endian.h"

#include <spirv/unified1/spirv.hpp>

using namespace mlir;
using namespace mlir::shader;

constexpr size_t kMaxShallowBytes = 32 << 10;
constexpr unsigned kMaxShallowLevels = 96;

static bool isNativeSPIRV(StringRef input) {
  return input.size() >= 4 &&
         llvm::support::endian::read32(
             input.data(), llvm::endianness::native) == spv::MagicNumber;
}

/// Whether so few instructions add a level to anything that all are shallow.
static bool isShallow(StringRef module) {
  if (module.size() > kMaxShallowBytes)
    return false;
  unsigned typeLevels = 0, controlLevels = 0;
  for (size_t at = 20; at + 4 <= module.size();) {
    uint32_t word = llvm::support::endian::read32(module.data() + at,
                                                  llvm::endianness::native);
    auto opcode = spv::Op(word & spv::OpCodeMask);
    typeLevels += opcode >= spv::OpTypeArray && opcode <= spv::OpTypePointer;
    typeLevels += opcode == spv::OpPtrAccessChain ||
                  opcode == spv::OpInBoundsPtrAccessChain;
    controlLevels += opcode == spv::OpBranchConditional ||
                     opcode == spv::OpSwitch || opcode == spv::OpLoopMerge ||
                     opcode == spv::OpFunction;
    at += 4 * std::max(word >> spv::WordCountShift, 1u);
  }
  return std::max(typeLevels, controlLevels) <= kMaxShallowLevels;
}

LogicalResult driver::runWithStackFor(StringRef input,
                                      function_ref<void()> work) {
  if (!isNativeSPIRV(input) || !isShallow(input))
    return runOnLargeStack(work);
  work();
  return success();
}
