// Every error comes in one run, at its line, and nothing is written.
// RUN: rm -f %t.sksl
// RUN: not shader-cross %s --sksl -o %t.sksl 2>&1 | grep error: | FileCheck %s
// RUN: test ! -e %t.sksl
#version 460
layout(binding = 0) buffer Particles { float ages[]; };
layout(binding = 1) uniform samplerCube sky;
layout(binding = 2) uniform sampler3D fog;
layout(binding = 3) uniform sampler2DShadow shadows;
layout(binding = 4) uniform samplerCube harmless;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 glow;
void main() {
  color = vec4(0.0);
  // CHECK: check-support.frag:[[@LINE+1]]: error: 'Particles' is a storage buffer, and SkSL has none; use a uniform or an image
  color.x = ages[0];
  // CHECK-NEXT: :[[@LINE+1]]: error: 'normal' is an input, and SkSL has none; compute it from FragCoord, or pass --sksl-inputs-as-uniforms
  color.xyz += normal;
  // CHECK-NEXT: :[[@LINE+1]]: error: 'sky' is a cube image, and SkSL reads only 2D colour images; use a sampler2D
  color += texture(sky, color.xyz);
  // CHECK-NEXT: :[[@LINE+1]]: error: 'fog' is a 3D image
  color += texture(fog, color.xyz);
  // CHECK-NEXT: :[[@LINE+1]]: error: SkSL has no depth comparison
  color.x += texture(shadows, color.xyz);
  // CHECK-NEXT: :[[@LINE+1]]: error: 'gl_FrontFacing' is the builtin front_facing, and SkSL has only FragCoord
  color.y += float(gl_FrontFacing);
  // CHECK-NEXT: :[[@LINE+1]]: error: derivatives need --sksl-version 300
  color.z += fwidth(color.x);
  // CHECK-NEXT: :[[@LINE+1]]: error: SkSL has no 64-bit floats; use float
  color.w = float(double(color.x) * double(color.y));
  // CHECK-NEXT: :[[@LINE+1]]: error: 'glow' is a second output beside 'color'
  glow = color;
  // CHECK-NEXT: :[[@LINE+1]]: error: 'gl_FragDepth' is the builtin frag_depth, and SkSL returns only a colour
  gl_FragDepth = 0.5;
  // CHECK-NOT: error:
}
