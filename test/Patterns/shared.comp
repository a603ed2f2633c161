// Under MLIR's greedy driver, the shared sets come to rest and keep the meaning.
// RUN: glslangValidator -V %s -o %t.spv
// RUN: shader-translate --import-spirv %t.spv | greedy-opt --convert-spirv-to-shader \
// RUN:   --greedily=set=polyfill --greedily=set=guards --greedily=set=wrapping -o %t.mlir
// RUN: FileCheck %s < %t.mlir --implicit-check-not='{{radians|transpose|mul_extended}}'
// RUN: shader-cross %t.mlir --msl -o %t.metal
// RUN: shader-verify %t.spv --source %t.metal

// CHECK-DAG: shader.call @highProduct
// CHECK-DAG: shader.call @mod
// CHECK-DAG: shader.intrinsic image_size
// CHECK-DAG: shader.intrinsic min
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { int n[4]; uint high[4]; float f[4]; mat2 m[4]; };
layout(binding = 1, r32f) uniform readonly image2D image;

void main() {
  uint id = gl_GlobalInvocationID.x, low;
  if (id >= 4)
    return;
  umulExtended(high[id], 0x9e3779b9u, high[id], low);
  for (int i = 0; i < 3; ++i)
    n[id] = n[id] * 3 + abs(n[id] >> 8) % (i + 2) + n[id] / (i + 1) + int(low << i);
  f[id] = radians(f[id]) + imageLoad(image, ivec2(id & 1, 0)).x;
  m[id] = transpose(m[id]);
}
