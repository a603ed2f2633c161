//===- FuzzBindings.cpp - Fuzzes the binding map, and a shader with it ----===//

#include "ShaderDialect/Driver/Compiler.h"

using namespace mlir;
using namespace mlir::shader;

static constexpr StringLiteral kShader = R"mlir(
!Data = !shader.struct<"Data" block {"x" : vector<4xf32> offset(0)}>
!Pair = !shader.sampled_image<<f32, d2>>
shader.resource uniform @scene : !Data set(0) binding(0)
shader.resource handle @maps : !shader.array<2 x !Pair> set(0) binding(1)
shader.resource push_constant @draw : !Data
shader.interface output @color : vector<4xf32> io<location = 0>
shader.entry_point "main" @main <fragment>
shader.func @main() {
  %scene = shader.address_of @scene : <!Data, uniform>
  %draw = shader.address_of @draw : <!Data, push_constant>
  %maps = shader.address_of @maps : <!shader.array<2 x !Pair>, handle>
  %color = shader.address_of @color : <vector<4xf32>, output>
  %a = shader.member %scene[0] : <!Data, uniform>
  %b = shader.member %draw[0] : <!Data, push_constant>
  %x = shader.load %a : <vector<4xf32>, uniform>
  %y = shader.load %b : <vector<4xf32>, push_constant>
  %one = shader.constant 1 : si32
  %map = shader.element %maps[%one : si32] : <!shader.array<2 x !Pair>, handle>
  %pair = shader.load %map : <!Pair, handle>
  %uv = shader.swizzle %x [0, 1] : vector<4xf32> -> vector<2xf32>
  %texel = shader.sample %pair[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  %sum = shader.add %texel, %y : vector<4xf32>
  shader.store %color, %sum : <vector<4xf32>, output>
  shader.return
}
)mlir";

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static driver::Compiler compiler;
  driver::Options options;
  options.target = driver::Target::MSL;
  options.reflect = true;
  StringRef json(reinterpret_cast<const char *>(data), size);
  if (llvm::errorToBool(driver::parseBindingMap(options, json)))
    return 0;
  driver::Result result = compiler.compile(kShader, "input.mlir", options);
  if (result.succeeded ? result.output.empty() : result.messages.empty())
    llvm::report_fatal_error("there is neither output nor an error");
  return 0;
}
