// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s --emit-bytecode | shader-opt | FileCheck %s

!Buffer = !shader.struct<"Buffer" block {"count" : ui32 offset(0), "items" : !shader.array<? x f32, stride = 4> offset(4)}>

// CHECK-LABEL: shader.func @variables(
shader.func @variables(%x: f32) {
  // CHECK: shader.var : <f32, function>
  %0 = shader.var : <f32, function>
  // CHECK: shader.var "sum" = %{{.*}} : <f32, function>
  %sum = shader.var "sum" = %x : <f32, function>
  // CHECK: shader.load %{{.*}} : <f32, function>
  %1 = shader.load %sum : <f32, function>
  // CHECK: shader.store %{{.*}}, %{{.*}} : <f32, function>
  shader.store %0, %1 : <f32, function>
  // CHECK: shader.view %{{.*}} : <f32, input>
  %2 = shader.view %x : <f32, input>
  shader.return
}

// CHECK-LABEL: shader.func @pointers(
shader.func @pointers(%buffer: !shader.ptr<!Buffer, physical>, %i: si32) {
  // CHECK: shader.member %{{.*}}[1] : <!Buffer, physical>
  %0 = shader.member %buffer[1] : <!Buffer, physical>
  // CHECK: shader.element %{{.*}}[%{{.*}} : si32] : <!shader.array<? x f32, stride = 4>, physical>
  %1 = shader.element %0[%i : si32] : <!shader.array<? x f32, stride = 4>, physical>
  // CHECK: shader.offset %{{.*}}[%{{.*}} : si32] stride 4 : <f32, physical>
  %2 = shader.offset %1[%i : si32] stride 4 : <f32, physical>
  // CHECK: shader.distance %{{.*}}, %{{.*}} stride 4 : <f32, physical> -> si64
  %3 = shader.distance %2, %1 stride 4 : <f32, physical> -> si64
  // CHECK: shader.compare ne %{{.*}}, %{{.*}} : !shader.ptr<f32, physical>
  %4 = shader.compare ne %1, %2 : !shader.ptr<f32, physical>
  // CHECK: shader.array_length %{{.*}} : <!Buffer, physical>
  %5 = shader.array_length %buffer : <!Buffer, physical>
  // CHECK: shader.load %{{.*}} {alignment = 4 : i32, is_volatile} : <f32, physical>
  %6 = shader.load %2 {alignment = 4 : i32, is_volatile} : <f32, physical>
  shader.return
}

// CHECK-LABEL: shader.func @synchronisation(
shader.func @synchronisation(%p: !shader.ptr<ui32, storage>, %n: ui32, %i: si32) {
  // CHECK: shader.atomic load %{{.*}} device : <ui32, storage> -> ui32
  %0 = shader.atomic load %p device : <ui32, storage> -> ui32
  // CHECK: shader.atomic store %{{.*}}(%{{.*}} : ui32) workgroup semantics(release) : <ui32, storage>
  shader.atomic store %p(%n : ui32) workgroup semantics(release) : <ui32, storage>
  // CHECK: shader.atomic compare_exchange %{{.*}}(%{{.*}}, %{{.*}} : ui32, ui32) device : <ui32, storage> -> ui32
  %1 = shader.atomic compare_exchange %p(%n, %0 : ui32, ui32) device : <ui32, storage> -> ui32
  // CHECK: shader.atomic min %{{.*}}(%{{.*}} : si32) device : <ui32, storage> -> si32
  %2 = shader.atomic min %p(%i : si32) device : <ui32, storage> -> si32
  // CHECK: shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
  shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
  // CHECK: shader.fence device acquire_release|buffers
  shader.fence device acquire_release|buffers
  // CHECK: shader.subgroup_reduce add exclusive %{{.*}} : ui32
  %3 = shader.subgroup_reduce add exclusive %n : ui32
  // CHECK: shader.subgroup_reduce xor clustered %{{.*}} {cluster_size = 4 : i32} : ui32
  %4 = shader.subgroup_reduce xor clustered %n {cluster_size = 4 : i32} : ui32
  // CHECK: shader.printf "n = %{{.*}}"(%{{.*}} : ui32)
  shader.printf "n = %u"(%n : ui32)
  shader.return
}
