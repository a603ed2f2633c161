// RUN: shader-opt %s --msl-relax-precision | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-relax-precision | diff %t -

// CHECK: shader.convert %{{.*}} : f32 to f16
// CHECK: shader.mul {{.*}} : f16
// CHECK-NEXT: shader.convert %{{.*}} : f16 to f32
module attributes {msl.options = {relaxedAsHalf = 1 : i64}, msl.version = 20300 : i32} {
  shader.interface output @o : f32 io<location = 0> qualifiers(relaxed)
  shader.interface input @x : f32 io<location = 0> qualifiers(relaxed)
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %x = shader.address_of @x : <f32, input>
    %o = shader.address_of @o : <f32, output>
    %0 = shader.load %x {shader.relaxed} : <f32, input>
    %1 = shader.load %x {shader.relaxed} : <f32, input>
    %2 = shader.mul %0, %1 {shader.relaxed} : f32
    shader.store %o, %2 : <f32, output>
    shader.return
  }
}
