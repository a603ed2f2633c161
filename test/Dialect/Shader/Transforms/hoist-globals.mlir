// RUN: shader-opt %s --shader-hoist-globals | FileCheck %s --implicit-check-not=shader.global

shader.entry_point "main" @main <fragment>
shader.interface output @color : f32 io<location = 0>
shader.global private @seed : f32 = 2.0 : f32

// CHECK-LABEL: func @inner(
// CHECK-SAME: %arg0: !shader.ptr<f32, private> {shader.name = "seed"}, %arg1: !shader.ptr<f32, output> {shader.name = "color"})
// CHECK-NEXT: shader.load %arg0
shader.func @inner() {
  %seed = shader.address_of @seed : <f32, private>
  %color = shader.address_of @color : <f32, output>
  %x = shader.load %seed : <f32, private>
  shader.store %color, %x : <f32, output>
  shader.return
}

// A function that only calls passes them on.
// CHECK-LABEL: func @outer(
// CHECK-NEXT: call @inner(%arg0, %arg1)
shader.func @outer() {
  shader.call @inner() : () -> ()
  shader.return
}

// CHECK-LABEL: func @main()
// CHECK: %seed = shader.var "seed" = %{{.*}} : <f32, private>
// CHECK: %color = shader.address_of @color
// CHECK: call @outer(%seed, %color)
shader.func @main() {
  shader.call @outer() : () -> ()
  shader.return
}
