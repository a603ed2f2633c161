#version 450
// RUN: shader-cross %s --msl --msl-pad-fragment-output --msl-enable-frag-output-mask 0x5 \
// RUN:   --msl-disable-frag-depth-builtin --msl-disable-frag-stencil-ref-builtin -o %t.metal
// RUN: shader-verify --check-only --source %t.metal
// RUN: FileCheck %s < %t.metal
// CHECK: struct main0_out {
// CHECK-NEXT: float4 motion {{\[\[}}color(0)]];
// CHECK-NEXT: uint4 object {{\[\[}}color(2)]];
// CHECK-NEXT: };
// CHECK: out.motion = float4(
#extension GL_ARB_shader_stencil_export : require
layout(location = 0) out vec2 motion;
layout(location = 1) out vec4 masked;
layout(location = 2) out uint object;

void main() {
  motion = gl_FragCoord.xy;
  masked = vec4(1);
  if (motion.x > 4.0)
    return;
  object = 7;
  gl_FragDepth = 0.5;
  gl_FragStencilRefARB = 1;
}
