// RUN: shader-opt %s --shader-count-loops=max-trips=500 | FileCheck %s

// CHECK-LABEL: @counted
// CHECK: shader.counted_loop "i" from 0 : si32 while lt 4 : si32 step 1 : si32
// CHECK-NEXT: ^bb0(%[[I:.*]]: si32):
// CHECK-NOT: shader.break
// CHECK: shader.store %arg0, %[[I]]
shader.func @counted(%last: !shader.ptr<si32, function>) {
  %zero = shader.constant 0 : si32
  %one = shader.constant 1 : si32
  %four = shader.constant 4 : si32
  %i = shader.var "i" = %zero : <si32, function>
  shader.loop {
    %0 = shader.load %i : <si32, function>
    %done = shader.compare ge %0, %four : si32
    shader.if %done { shader.break }
    shader.store %last, %0 : <si32, function>
    shader.yield
  } continuing {
    %0 = shader.load %i : <si32, function>
    %1 = shader.add %0, %one : si32
    shader.store %i, %1 : <si32, function>
    shader.yield
  }
  shader.return
}

// The step comes first on later trips, where a `continue` cannot skip it.
// CHECK-LABEL: @unbounded
// CHECK: shader.counted_loop "trip" from 0 : si32 while lt 500 : si32
// CHECK-NEXT: ^bb0(%[[TRIP:.*]]: si32):
// CHECK: %[[LATER:.*]] = shader.compare gt %[[TRIP]]
// CHECK-NEXT: shader.if %[[LATER]] {
// CHECK-NEXT: shader.if %arg1 {
// CHECK-NEXT: shader.break
// CHECK: shader.continue
shader.func @unbounded(%skip: i1, %done: i1) {
  shader.loop {
    shader.if %skip { shader.continue }
    shader.yield
  } continuing {
    shader.if %done { shader.break }
    shader.yield
  }
  shader.return
}
