// RUN: shader-opt %s --msl-emulate-image-atomics | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-emulate-image-atomics | diff %t -

// CHECK: shader.resource storage @t_atomic
// CHECK: "get_width"
// CHECK: shader.atomic add {{.*}} : <ui32, storage>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource handle @t : !shader.image<ui32, d2, flags = storage, format = r32ui> set(0) binding(0) {msl.slots = #msl.slots<buffer = 0, texture = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %t = shader.address_of @t : <!shader.image<ui32, d2, flags = storage, format = r32ui>, handle>
    %0 = shader.constant dense<0> : vector<2xsi32>
    %1 = shader.constant 1 : ui32
    %2 = shader.texel_pointer %t[%0] : <!shader.image<ui32, d2, flags = storage, format = r32ui>, handle>, vector<2xsi32> -> <ui32, image>
    %3 = shader.atomic add %2(%1 : ui32) device : <ui32, image> -> ui32
    shader.return
  }
}
