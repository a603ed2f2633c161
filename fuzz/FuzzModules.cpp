//===- FuzzModules.cpp - Fuzzes the importer through an exporter ----------===//
//
// SHADER_FUZZ_TARGET holds the option of an exporter, such as emit-spirv.
// The last word of a module's header, which SPIR-V reserves, chooses among that
// exporter's rows of further options. With SHADER_FUZZ_BOTH_ROUTES set, each
// module also goes through the spirv dialect, which must give the same.
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"
#include "ShaderDialect/Driver/Compiler.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"

using namespace mlir;
using namespace mlir::shader;

constexpr size_t kChoiceWord = 4;

/// Each has an exporter's option first. Real modules choose its first row.
static constexpr StringLiteral kRows[] = {
    "msl",
    "msl msl-version=30200 all-entry-points emit-line-directives",
    "msl msl-version=20000 msl-ios flip-vert-y fixup-clipspace "
    "msl-framebuffer-fetch msl-pad-fragment-output msl-force-point-size "
    "msl-weak-memory-order msl-host-disables-fast-math "
    "msl-ignore-float-controls msl-texel-buffer-whole-rows",
    "msl msl-argument-buffers msl-pad-argument-buffer-resources "
    "msl-runtime-array-rich-descriptor msl-texture-buffer-native",
    "msl msl-argument-buffers-tier=0 msl-discrete-descriptor-set=1 robust "
    "msl-force-active-argument-buffer-resources msl-decoration-binding",
    "msl robust robust-allow-physical-pointers msl-multiview",
    "msl msl-relaxed-as-half msl-agx-manual-cube-grad-fixup msl-capture-output "
    "msl-domain-quads msl-patch-control-points=4 msl-domain-lower-left "
    "msl-disable-frag-depth-builtin msl-enable-frag-output-mask=2",
    "msl msl-vertex-for-tessellation msl-multi-patch-workgroup "
    "msl-raw-buffer-tese-input msl-domain-triangles msl-patch-control-points=3 "
    "msl-half-tess-levels",
    "msl msl-vertex-binding=0=stride:32 "
    "msl-vertex-attribute=0=binding:0,format:r32g32b32_sfloat "
    "msl-vertex-attribute=1=binding:0,format:r8g8b8a8_unorm,offset:12",
    "sksl sksl-inputs-as-uniforms sksl-discard-as-transparent "
    "sksl-ignore-mip-levels sksl-ignore-float-controls",
    "sksl sksl-inputs-as-uniforms sksl-version=300 "
    "sksl-discard-as-transparent",
    "sksl sksl-asset sksl-max-loop-trips=7",
    "iplr runtime-stage-vulkan runtime-stage-gles3 runtime-stage-gles",
    "iplr runtime-stage-metal flutter-version=3.41",
    "glsl",
    "glsl version=100 glsl-32-bit-integers glsl-ignore-float-controls "
    "flip-vert-y",
    "glsl version=100 flatten-ubo extension=GL_EXT_shader_texture_lod",
    "glsl version=300 glsl-emit-push-constant-as-ubo robust",
    "glsl version=320 fixup-clipspace flatten-ubo",
    "glsl version=330 glsl-emit-ubo-as-plain-uniforms",
    "glsl version=400 separate-shader-objects "
    "combined-samplers-inherit-bindings",
    "glsl version=460 robust extension=GL_KHR_shader_subgroup_basic "
    "extension=GL_KHR_shader_subgroup_ballot",
    "emit-spirv",
    "emit-spirv spirv-version=1.0",
    "emit-spirv spirv-version=1.6 entry=main",
};

static std::vector<driver::Options> parseRows() {
  const char *chosen = std::getenv("SHADER_FUZZ_TARGET");
  std::vector<driver::Options> all;
  for (StringRef row : kRows) {
    if (row.split(' ').first != (chosen ? chosen : "msl"))
      continue;
    driver::Options &options = all.emplace_back();
    options.reflect = true;
    for (StringRef option : llvm::split(row, ' ')) {
      auto [name, value] = option.split('=');
      llvm::ExitOnError()(driver::setOption(
          options, name, ArrayRef(&value, value.empty() ? 0 : 1)));
    }
  }
  if (all.empty())
    llvm::reportFatalUsageError("SHADER_FUZZ_TARGET names no exporter");
  return all;
}

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const std::vector<driver::Options> rows = parseRows();
  static driver::Compiler compiler;
  StringRef bytes(reinterpret_cast<const char *>(data), size);
  // Anything else would fuzz Khronos's parsers of text.
  if (!bytes.starts_with("\x03\x02\x23\x07") || size < 4 * (kChoiceWord + 1))
    return -1;
  const driver::Options &options =
      rows[llvm::support::endian::read32le(data + 4 * kChoiceWord) %
           rows.size()];
  driver::Result result = compiler.compile(bytes, "input.spv", options);
  if (result.succeeded ? result.output.empty() : result.messages.empty())
    llvm::report_fatal_error("there is neither output nor an error");
  if (std::getenv("SHADER_FUZZ_BOTH_ROUTES")) {
    driver::Options indirect = options;
    indirect.viaSPIRVDialect = true;
    driver::Result other = compiler.compile(bytes, "input.spv", indirect);
    if (other.succeeded != result.succeeded || other.output != result.output)
      llvm::report_fatal_error("the two routes differ");
  }
  // Changes to a refused module would nearly all be refused at the same place.
  return result.succeeded ? 0 : -1;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t capacity, unsigned seed) {
  std::vector<uint32_t> words(size / 4);
  std::copy_n(data, 4 * words.size(),
              reinterpret_cast<uint8_t *>(words.data()));
  if (seed % 16 == 0 && words.size() > kChoiceWord)
    words[kChoiceWord] = seed / 16 % 256;
  else
    damageModule(words, seed);
  size = std::min(capacity, 4 * words.size());
  std::copy_n(reinterpret_cast<uint8_t *>(words.data()), size, data);
  return size;
}

// NOLINTEND(readability-identifier-naming)
