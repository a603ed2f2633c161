#version 460
// RUN: shader-cross %s --msl --robust --msl-vertex-binding 1=stride:16 \
// RUN:   --msl-vertex-attribute 0=binding:1,format:r32_uint -o %t.metal --reflect-output %t.json
// RUN: %check-reflection %t.json
// RUN: FileCheck %s < %t.json
// CHECK: "rich_descriptors": true
// CHECK: "vertex_buffers": [
// CHECK: "buffer": 29
#extension GL_EXT_nonuniform_qualifier : require
layout(location = 0) in uint which;
layout(binding = 0) readonly buffer Mesh { vec4 positions[]; } meshes[];

void main() { gl_Position = meshes[nonuniformEXT(which)].positions[gl_VertexIndex]; }
