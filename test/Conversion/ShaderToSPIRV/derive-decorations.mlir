// RUN: shader-opt %s --split-input-file --shader-derive-decorations --verify-diagnostics | FileCheck %s

// One struct in a uniform buffer, a storage buffer and a value.
// CHECK-DAG: ![[PLAIN:.*]] = !shader.struct<"S" {"on" : i1, "v" : !shader.array<2 x f32>}>
// CHECK-DAG: ![[STD140:.*]] = !shader.struct<"S" block {"on" : ui32 offset(0), "v" : !shader.array<2 x f32, stride = 16> offset(16)}>
// CHECK-DAG: ![[STD430:.*]] = !shader.struct<"S" block {"on" : ui32 offset(0), "v" : !shader.array<2 x f32, stride = 4> offset(4)}>
// CHECK: resource uniform @from : ![[STD140]] set(0) binding(1)
// CHECK: resource storage @to : ![[STD430]] set(0) binding(0)
// CHECK: shader.call @relayout{{.*}} : (![[STD140]]) -> ![[PLAIN]]
// CHECK: shader.call @relayout{{.*}} : (![[PLAIN]]) -> ![[STD430]]
!S = !shader.struct<"S" {"on" : i1, "v" : !shader.array<2 x f32>}>
shader.resource uniform @from : !S
shader.resource storage @to : !S binding(0)
shader.func @copy() {
  %from = shader.address_of @from : <!S, uniform>
  %to = shader.address_of @to : <!S, storage>
  %s = shader.load %from : <!S, uniform>
  shader.store %to, %s : <!S, storage>
  shader.return
}

// -----

// CHECK: "In" block {"a" : f32 io<location = 2>, "b" : si32 io<location = 7, flags = flat>, "c" : f32 io<location = 8>}
// CHECK: interface input @block : !In{{$}}
// CHECK: interface input @wide : f64 io<location = 0, flags = flat>
// CHECK: interface output @color : ui32 io<location = 0>
!In = !shader.struct<"In" {"a" : f32, "b" : si32 io<location = 7>, "c" : f32}>
shader.entry_point "main" @main <fragment> interface [@block, @wide, @color]
shader.interface input @block : !In io<location = 2>
shader.interface input @wide : f64 io<location = 0>
shader.interface output @color : ui32 io<location = 0, flags = flat>
shader.func @main() { shader.return }

// -----

shader.entry_point "a" @main <fragment> interface [@size]
shader.entry_point "b" @main <vertex> interface [@size]
// expected-error @below {{the stages that share this variable need different decorations}}
shader.interface input @size : ui32 io<builtin = subgroup_size>
shader.func @main() { shader.return }

// -----

shader.entry_point "main" @main <vertex> interface [@v]
// expected-error @below {{SPIR-V has no locations inside a nested struct}}
shader.interface output @v
    : !shader.struct<"" {"a" : !shader.struct<"" {"b" : f32 io<location = 1>}>}>
shader.func @main() { shader.return }

// -----

// CHECK: shader.resource storage @padding
shader.resource storage @padding : !shader.struct<"" {
  "a" : !shader.matrix<2 x vector<3xf32>> offset(0) matrix_stride(16),
  "b" : f32 offset(28)}>
