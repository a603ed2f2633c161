// RUN: shader-opt %s --syntax-flatten-regions | FileCheck %s

// CHECK-LABEL: @breaks_become_returns
// CHECK-NOT: shader.switch
// CHECK: shader.if
// CHECK-NEXT: %[[EARLY:.*]] = shader.load %arg1
// CHECK-NEXT: shader.return %[[EARLY]]
// CHECK: shader.store
// CHECK: shader.return
shader.func @breaks_become_returns(%c: i1, %p: !shader.ptr<f32, function>, %x: f32) -> f32 {
  %zero = shader.constant 0 : ui32
  shader.switch %zero : ui32
  case default {
    shader.if %c { shader.break }
    shader.store %p, %x : <f32, function>
    shader.yield
  }
  %result = shader.load %p : <f32, function>
  shader.return %result : f32
}

// CHECK-LABEL: @work_follows
// CHECK: shader.switch
// CHECK: shader.break
shader.func @work_follows(%c: i1, %p: !shader.ptr<f32, function>, %x: f32, %y: f32) {
  %zero = shader.constant 0 : ui32
  shader.switch %zero : ui32
  case default {
    shader.if %c { shader.break }
    shader.store %p, %x : <f32, function>
    shader.yield
  }
  shader.store %p, %y : <f32, function>
  shader.return
}

// CHECK-LABEL: @passes_on
// CHECK-NOT: shader.var
// CHECK: %[[SUM:.*]] = shader.add
// CHECK-NEXT: shader.store %arg1, %[[SUM]]
// CHECK-NOT: continuing
shader.func @passes_on(%c: i1, %p: !shader.ptr<f32, function>) {
  %carried = shader.var : <f32, function>
  shader.loop {
    shader.if %c { shader.break }
    %x = shader.load %p : <f32, function>
    %sum = shader.add %x, %x : f32
    shader.store %carried, %sum : <f32, function>
    shader.yield
  } continuing {
    %next = shader.load %carried : <f32, function>
    shader.store %p, %next : <f32, function>
    shader.yield
  }
  shader.return
}

// CHECK-LABEL: @continues
// CHECK: } continuing {
shader.func @continues(%c: i1, %p: !shader.ptr<f32, function>, %x: f32) {
  %carried = shader.var : <f32, function>
  shader.loop {
    shader.store %carried, %x : <f32, function>
    shader.if %c { shader.continue }
    shader.break
  } continuing {
    %next = shader.load %carried : <f32, function>
    shader.store %p, %next : <f32, function>
    shader.yield
  }
  shader.return
}
