#version 450
// RUN: shader-cross %s --msl --msl-agx-manual-cube-grad-fixup -o %t.metal
// RUN: shader-verify --check-only --source %t.metal
// RUN: FileCheck %s < %t.metal
// CHECK: float3 projectCubeGradient(float3 direction, float3 gradient)
// CHECK: ? {{.*}}.xxy : {{.*}}.xyx;
// CHECK: gradientcube(projectCubeGradient({{.*}}),
// CHECK-NEXT: projectCubeGradient(
// CHECK-NOT: projectCubeGradient
// CHECK: gradient2d(
// RUN: shader-cross %s --msl | not grep projectCubeGradient
layout(binding = 0) uniform samplerCubeArray sky;
layout(binding = 1) uniform sampler2D ground;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
  color = textureGrad(sky, p, p.yzx, p.zxy);
  color += textureGrad(ground, p.xy, p.yz, p.zw);
}
