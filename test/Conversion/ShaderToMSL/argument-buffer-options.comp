#version 450
// RUN: shader-cross %s --msl --msl-argument-buffers --msl-dynamic-buffer 0 0 --msl-dynamic-buffer 0 3 -o %t.metal
// RUN: shader-verify --check-only --source %t.metal
// RUN: FileCheck %s --check-prefix=DYNAMIC < %t.metal
// DYNAMIC: spvDynamicOffsets {{\[\[}}buffer(23)]]
// DYNAMIC-DAG: constant char *{{.*}}spvDynamicOffsets[0]
// DYNAMIC-DAG: device char *{{.*}}spvDynamicOffsets[1u + 

// RUN: shader-cross %s --msl --msl-argument-buffers-tier 1 --msl-pad-argument-buffer-resources \
// RUN:   --bind 0.0=buffer:0 --bind 0.1=texture:1,sampler:4 --bind 0.2=buffer:7 --bind 0.3=buffer:8 \
// RUN:   --bind 0.4=sampler:10 --bind vert:0.5=buffer:11 -o %t.padded.metal
// RUN: shader-verify --check-only --source %t.padded.metal
// RUN: FileCheck %s --check-prefix=PADDED < %t.padded.metal
// PADDED: struct spvDescriptorSetBuffer0 {
// PADDED-NEXT: frame {{\[\[}}id(0)]];
// PADDED-NEXT: array<texture2d<float>, 3> unused1 {{\[\[}}id(1)]];
// PADDED-NEXT: array<sampler, 3> unused1Smplr {{\[\[}}id(4)]];
// PADDED-NEXT: *unused2 {{\[\[}}id(7)]];
// PADDED-NEXT: results{{.*}} {{\[\[}}id(8)]];
// PADDED-NEXT: sampler spare {{\[\[}}id(10)]];
// PADDED-NEXT: };
layout(binding = 0) uniform Frame { uint index; } frame;
layout(binding = 3) buffer Result { uint value; } results[2];
layout(binding = 4) uniform sampler spare;

void main() { results[frame.index].value = 1; }
