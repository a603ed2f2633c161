// One whole output, and the same bytes from the separate tools.
// RUN: shader-cross %s --sksl --spirv=%t.spv -o %t.sksl
// RUN: FileCheck %s --match-full-lines < %t.sksl
// RUN: shader-translate --import-spirv %t.spv \
// RUN:   | shader-opt --convert-spirv-to-shader --shader-to-sksl-pipeline \
// RUN:   | shader-translate --export-sksl | diff - %t.sksl
// RUN: shader-translate --import-spirv %t.spv | shader-opt --convert-spirv-to-shader \
// RUN:   | not shader-translate --export-sksl 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: run --shader-to-sksl-pipeline
#version 460 core
#include <flutter/runtime_effect.glsl>
layout(location = 3) uniform vec2 _Size;
layout(location = 0) uniform sampler2D image;
layout(location = 1) uniform float unused[2];
layout(location = 4) uniform mat3 shader;
out vec4 color;
void main() {
  color = texture(image, FlutterFragCoord() / _Size);
  for (int i = 0; i < 3; i++) color.rgb += shader[i];
}

// CHECK:      uniform float unused[2];
// CHECK-NEXT: uniform float2 _Size;
// CHECK-NEXT: uniform float3x3 _shader;
// CHECK-NEXT: uniform shader image;
// CHECK-NEXT: uniform float2 image_size;
// CHECK-EMPTY:
// CHECK-NEXT: float4 flutter_FragCoord;
// CHECK-NEXT: float4 color;
// CHECK-EMPTY:
// CHECK-NEXT: float2 FlutterFragCoord() {
// CHECK-NEXT:     return flutter_FragCoord.xy;
// CHECK-NEXT: }
// CHECK-EMPTY:
// CHECK-NEXT: void fragment_main() {
// CHECK-NEXT:     color = float4(image.eval(image_size * (FlutterFragCoord() / _Size)));
// CHECK-NEXT:     for (int i = 0; i < 3; i++) {
// CHECK-NEXT:         color.xyz += _shader[i];
// CHECK-NEXT:     }
// CHECK-NEXT: }
// CHECK-EMPTY:
// CHECK-NEXT: half4 main(float2 position) {
// CHECK-NEXT:     flutter_FragCoord = float4(position, 0.0, 0.0);
// CHECK-NEXT:     fragment_main();
// CHECK-NEXT:     return color;
// CHECK-NEXT: }
