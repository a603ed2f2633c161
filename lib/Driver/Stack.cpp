//===- Stack.cpp - A large stack for modules that may need one ------------===//
//
// MLIR's walks and our printers recurse over regions and types, and the caller
// may have as little as 512 KB. Starting a thread costs as much as translating
// a small shader, so small ones go without.
//
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "llvm/Support/Endian.h"

#include <pthread.h>
#include <spirv/unified1/spirv.hpp>

using namespace mlir;
using namespace mlir::shader;

constexpr size_t kMaxShallowBytes = 32 << 10;
constexpr unsigned kMaxShallowLevels = 96;
/// Small enough for the C library to keep it for the next thread.
constexpr size_t kStackBytes = 32 << 20;
/// glslang recurses for each operator of an expression, with no limit.
constexpr size_t kStackBytesPerCharacter = 512;
constexpr size_t kMaxStackBytes = size_t(1) << 30;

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
  size_t size = kStackBytes;
  if (!isNativeSPIRV(input)) {
    size = std::clamp(
        llvm::alignTo(input.size() * kStackBytesPerCharacter, 1 << 20),
        uint64_t(kStackBytes), uint64_t(kMaxStackBytes));
  } else if (isShallow(input)) {
    work();
    return success();
  }

  // llvm::thread ends the process if it cannot start.
  pthread_attr_t attributes;
  pthread_t thread;
  if (pthread_attr_init(&attributes))
    return failure();
  auto run = [](void *work) -> void * {
    (*static_cast<function_ref<void()> *>(work))();
    return nullptr;
  };
  bool started = !pthread_attr_setstacksize(&attributes, size) &&
                 !pthread_create(&thread, &attributes, run, &work);
  pthread_attr_destroy(&attributes);
  return success(started && !pthread_join(thread, nullptr));
}
