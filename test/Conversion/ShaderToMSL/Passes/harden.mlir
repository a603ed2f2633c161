// RUN: shader-opt %s --msl-harden | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-harden | diff %t -

// A divisor of 0 becomes 1.
// CHECK: %[[IS_ZERO:.*]] = shader.compare eq
// CHECK: %[[DIVISOR:.*]] = shader.select %[[IS_ZERO]]
// CHECK-NEXT: shader.div %{{.*}}, %[[DIVISOR]]
!B = !shader.struct<"B" block {"n" : ui32 offset(0)}>
module attributes {msl.options = {robustArithmetic = 1 : i64}, msl.version = 20300 : i32} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.constant 1 : ui32
    %1 = shader.member %buffer[0] : <!B, storage>
    %2 = shader.load %1 : <ui32, storage>
    %3 = shader.div %0, %2 : ui32
    %4 = shader.member %buffer[0] : <!B, storage>
    shader.store %4, %3 : <ui32, storage>
    shader.return
  }
}
