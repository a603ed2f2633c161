#version 450
// RUN: glslangValidator -V %s -o %t.spv
// RUN: shader-cross %t.spv --reflect json --output %t.plain.json
// RUN: shader-cross %t.spv --msl -o %t.metal --reflect-output %t.json
// RUN: shader-cross %t.spv --msl --msl-argument-buffers -o %t.metal --reflect-output %t.sets.json
// RUN: shader-cross %t.spv --emit-spirv -o %t.out --reflect-output %t.spirv.json
// RUN: shader-cross %root/examples/flutter/julia.frag --sksl -o %t.out --reflect-output %t.sksl.json
// RUN: shader-cross %s --glsl -o %t.out --reflect-output %t.glsl.json
// RUN: shader-cross %root/examples/shaders/lighting.frag --version 100 -o %t.out --reflect-output %t.es.json
// RUN: %check-reflection %t.glsl.json %t.es.json
// RUN: %check-reflection %t.plain.json %t.json %t.sets.json %t.spirv.json %t.sksl.json
// RUN: sed 's/"used"/"usde"/' %t.json > %t.wrong.json && not %check-reflection %t.wrong.json

// RUN: %json %t.plain.json 'it["types"][it["ubos"][0]["type"]]' 'it["ssbos"]' | FileCheck %s --check-prefix=PLAIN
// PLAIN: {"matrix_stride": 16, "name": "view", "offset": 0, "row_major": true, "type": "mat4"}
// PLAIN-SAME: {"array": [3, 2], "array_size_is_literal": [true, true], "array_stride": 48, "name": "weights", "offset": 64, "type": "float"}
// PLAIN: {"binding": 2, "block_size": 0, "name": "Offsets", "readonly": true, "set": 1,

// RUN: %json %t.json 'it["msl_version"]' '*it["functions"][0].items()' | FileCheck %s
// CHECK: 20300
// CHECK: ["auxiliary_buffers", {"spvBufferSizeConstants": 25}]
// CHECK: ["function_constants", [{"default_value": 0.5, "id": 6, "name": "scale", "type": "float",
// CHECK: ["name", "main0"]
// CHECK: {"binding": 0, "buffer": 0, "instance_name": "", "kind": "ubos", {{.*}} "name": "Camera", "set": 0, "type_fields": {"kind": "struct", "name": "Camera"}, "used": true}
// CHECK-SAME: {"binding": 2, "buffer": 1, "instance_name": "", "kind": "ssbos", {{.*}} "name": "Offsets", "set": 1, "type_fields": {"kind": "struct", "name": "Offsets"}, "used": true}
// CHECK-SAME: {"binding": 1, "compares": false, "kind": "textures", "name": "spare", "set": 0, {{.*}} "used": false}
// CHECK: ["stage", "vert"]
// CHECK: ["vertex_attributes", [{"attribute": 3, "name": "position", "type": "vec4", "type_fields"

// RUN: %json %t.sets.json 'it["functions"][0]["argument_buffers"]' | FileCheck %s --check-prefix=SETS
// SETS: [{"buffer": 0, "set": 0}, {"buffer": 1, "buffer_sizes_id": 1, "set": 1}]

layout(constant_id = 6) const float scale = 0.5;
layout(set = 0, binding = 0) uniform Camera {
  layout(row_major) mat4 view;
  float weights[2][3];
};
layout(set = 0, binding = 1) uniform sampler2D spare;
layout(set = 1, binding = 2) readonly buffer Offsets { vec4 offsets[]; };
layout(location = 3) in vec4 position;
layout(location = 4) in vec4 ignored;

void main() {
  gl_Position = view * position * scale + offsets[offsets.length() - 1];
}
