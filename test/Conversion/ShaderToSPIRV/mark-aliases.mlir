// RUN: shader-opt %s --shader-mark-aliases | FileCheck %s

// CHECK: shader.global private @g : f32 qualifiers(aliased)
// CHECK-NEXT: shader.global workgroup @never_passed : f32{{$}}
shader.global private @g : f32
shader.global workgroup @never_passed : f32

// CHECK: @same({{.*}} {shader.aliased}, {{.*}} {shader.aliased})
shader.func @same(%a: !shader.ptr<f32, function>, %b: !shader.ptr<f32, function>) { shader.return }
// CHECK: @distinct(%arg0: !shader.ptr<f32, function>, %arg1: !shader.ptr<f32, function>)
shader.func @distinct(%a: !shader.ptr<f32, function>, %b: !shader.ptr<f32, function>) { shader.return }
// CHECK: @global({{.*}} {shader.aliased})
shader.func @global(%a: !shader.ptr<f32, private>) { shader.return }

shader.func @main() {
  %x = shader.var : <f32, function>
  %y = shader.var : <f32, function>
  %g = shader.address_of @g : <f32, private>
  shader.call @same(%x, %x) : (!shader.ptr<f32, function>, !shader.ptr<f32, function>) -> ()
  shader.call @distinct(%x, %y) : (!shader.ptr<f32, function>, !shader.ptr<f32, function>) -> ()
  shader.call @global(%g) : (!shader.ptr<f32, private>) -> ()
  shader.return
}
