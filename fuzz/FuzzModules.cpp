//===- FuzzModules.cpp - Fuzzes the importer through an exporter ----------===//
//
// SHADER_FUZZ_TARGET holds the option of the exporter: msl, sksl or emit-spirv.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "ShaderDialect/Driver/Compiler.h"

using namespace mlir;
using namespace mlir::shader;

static driver::Options getOptions() {
  const char *target = std::getenv("SHADER_FUZZ_TARGET");
  driver::Options options;
  llvm::ExitOnError("SHADER_FUZZ_TARGET: ")(
      driver::setOption(options, target ? target : "msl", {}));
  options.reflect = true;
  return options;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const driver::Options options = getOptions();
  static driver::Compiler compiler;
  StringRef bytes(reinterpret_cast<const char *>(data), size);
  // Anything else would fuzz Khronos's parsers of text.
  if (!bytes.starts_with("\x03\x02\x23\x07"))
    return -1;
  driver::Result result = compiler.compile(bytes, "input.spv", options);
  if (result.succeeded ? result.output.empty() : result.messages.empty())
    llvm::report_fatal_error("there is neither output nor an error");
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t capacity, unsigned seed) {
  std::vector<uint32_t> words(size / 4);
  std::copy_n(data, 4 * words.size(),
              reinterpret_cast<uint8_t *>(words.data()));
  damageModule(words, seed);
  size = std::min(capacity, 4 * words.size());
  std::copy_n(reinterpret_cast<uint8_t *>(words.data()), size, data);
  return size;
}

// NOLINTEND(readability-identifier-naming)
