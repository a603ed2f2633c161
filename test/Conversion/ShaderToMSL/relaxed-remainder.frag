#version 450
// RUN: shader-cross %s --msl --msl-relaxed-as-half | FileCheck %s
// CHECK: static inline float mod(float x, float y)
layout(location = 0) in mediump vec2 pair;
layout(location = 0) out mediump float rest;

void main() { rest = mod(pair.x, pair.y); }
