// RUN: shader-opt %s --sksl-outline-deep-statements | FileCheck %s

// CHECK-LABEL: shader.func @nested({{.*}}: i1, {{.*}}: !shader.ptr<f32, function> {shader.name = "result"}, {{.*}}: f32) -> si32
// CHECK-COUNT-4: shader.if
// CHECK-NEXT: shader.constant 1 : si32
// CHECK: shader.store
// CHECK-NEXT: shader.constant 3 : si32

// CHECK-LABEL: shader.func @deep
// CHECK-COUNT-6: shader.if
// CHECK: shader.call @nested(%arg0, %result, %arg1)
// CHECK: shader.break
// CHECK: %[[RESULT:.*]] = shader.load %result
// CHECK-NEXT: shader.return %[[RESULT]]
shader.func @deep(%c: i1, %x: f32) -> f32 {
  shader.loop {
    shader.if %c { shader.if %c { shader.if %c { shader.if %c { shader.if %c {
    shader.if %c { shader.if %c { shader.if %c { shader.if %c {
      shader.if %c { shader.break }
      shader.return %x : f32
    } shader.yield } shader.yield } shader.yield } shader.yield } shader.yield }
    shader.yield } shader.yield } shader.yield }
    shader.yield
  }
  shader.return %x : f32
}

shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
