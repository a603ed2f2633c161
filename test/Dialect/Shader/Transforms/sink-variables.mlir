// RUN: shader-opt %s --shader-sink-variables | FileCheck %s

// CHECK-LABEL: @sinks_into_a_branch
// CHECK-NEXT: shader.if
// CHECK-NEXT: shader.var "x" = %arg1
shader.func @sinks_into_a_branch(%c: i1, %v: f32) -> f32 {
  %x = shader.var "x" : <f32, function>
  shader.if %c {
    shader.store %x, %v : <f32, function>
    %r = shader.load %x : <f32, function>
    shader.return %r : f32
  }
  shader.return %v : f32
}

// CHECK-LABEL: @stays_when_read_outside
// CHECK-NEXT: shader.var "x" :
shader.func @stays_when_read_outside(%c: i1, %v: f32) -> f32 {
  %x = shader.var "x" : <f32, function>
  shader.if %c {
    shader.store %x, %v : <f32, function>
    shader.yield
  }
  %r = shader.load %x : <f32, function>
  shader.return %r : f32
}

// CHECK-LABEL: @temporary_is_forwarded
// CHECK-NEXT: return %arg0
shader.func @temporary_is_forwarded(%v: f32) -> f32 {
  %x = shader.var : <f32, function>
  shader.store %x, %v : <f32, function>
  %r = shader.load %x : <f32, function>
  shader.return %r : f32
}

// CHECK-LABEL: @waits_for_its_first_use
// CHECK-NEXT: shader.add
// CHECK-NEXT: shader.var "x" :
// CHECK-NEXT: shader.loop
shader.func @waits_for_its_first_use(%c: i1, %v: f32) -> f32 {
  %x = shader.var "x" : <f32, function>
  %sum = shader.add %v, %v : f32
  shader.loop {
    shader.if %c {
      %r = shader.load %x : <f32, function>
      shader.return %r : f32
    }
    shader.store %x, %sum : <f32, function>
    shader.yield
  } continuing {
    shader.yield
  }
  shader.return %v : f32
}
