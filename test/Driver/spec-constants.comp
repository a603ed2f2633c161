#version 450
// RUN: shader-cross %s --msl --spec-constant 0=16 --spec-constant 1=-2.5 --spec-constant 2=true \
// RUN:   --spec-constant 3=5 -o %t.metal --reflect-output %t.json
// RUN: shader-verify --check-only --source %t.metal
// RUN: FileCheck %s --implicit-check-not='function_constant(' < %t.metal
// CHECK-DAG: gain = -2.5
// CHECK-DAG: enabled = true
// CHECK-DAG: function_constant(4)
// CHECK-DAG: array<texture2d<float>, 5> layers
// RUN: %json %t.json '(it["functions"][0]["workgroup_size"], it["textures"][0]["array"])' \
// RUN:   | grep -F '[[16, 1, 1], [5]]'

// RUN: for value in 0=-1 1=big 2=2 4=2147483648 3=0; do \
// RUN:   not shader-cross %s --msl --spec-constant $value || exit; done 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: is of type uint, which '-1' is not
// WRONG: ('gain') is of type float, which 'big' is not
// WRONG: is of type bool, which '2' is not
// WRONG: is of type int, which '2147483648' is not
// WRONG: 'count' is the length of an array, so it must be positive

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const float gain = 1.0;
layout(constant_id = 2) const bool enabled = false;
layout(constant_id = 3) const int count = 2;
layout(constant_id = 4) const int shift = 0;
layout(binding = 0) buffer Data { vec4 value; };
layout(binding = 1) uniform sampler2D layers[count];

void main() {
  if (enabled)
    value = gain * texelFetch(layers[count - 1], ivec2(shift), 0);
}
