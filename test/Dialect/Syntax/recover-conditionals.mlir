// RUN: shader-opt %s --syntax-recover-conditionals | FileCheck %s

// CHECK-LABEL: @short_circuit
// CHECK-NEXT: %[[R:.*]] = syntax.conditional %arg0 -> i1 {
// CHECK-NEXT: shader.load
// CHECK: } else {
// CHECK-NEXT: shader.constant false
// CHECK: return %[[R]]
shader.func @short_circuit(%a: i1, %p: !shader.ptr<i1, function>) -> i1 {
  %t = shader.var = %a : <i1, function>
  shader.if %a {
    %b = shader.load %p : <i1, function>
    shader.store %t, %b : <i1, function>
    shader.yield
  }
  %r = shader.load %t : <i1, function>
  shader.return %r : i1
}

// CHECK-LABEL: @arm_with_an_effect
// CHECK-NOT: syntax.conditional
shader.func @arm_with_an_effect(%c: i1, %x: ui32, %p: !shader.ptr<ui32, storage>) -> ui32 {
  %t = shader.var : <ui32, function>
  shader.if %c {
    %old = shader.atomic add %p(%x : ui32) device : <ui32, storage> -> ui32
    shader.store %t, %old : <ui32, function>
    shader.yield
  } else {
    shader.store %t, %x : <ui32, function>
    shader.yield
  }
  %r = shader.load %t : <ui32, function>
  shader.return %r : ui32
}

shader.func @reader(%p: !shader.ptr<i1, function>) -> i1 {
  %own = shader.var "own" : <i1, function>
  %b = shader.load %p : <i1, function>
  shader.store %own, %b : <i1, function>
  shader.return %b : i1
}

shader.func @writer(%p: !shader.ptr<i1, function>) -> i1 {
  %b = shader.constant true
  shader.store %p, %b : <i1, function>
  shader.return %b : i1
}

shader.func @calls_writer(%p: !shader.ptr<i1, function>) -> i1 {
  %b = shader.call @writer(%p) : (!shader.ptr<i1, function>) -> i1
  shader.return %b : i1
}

// CHECK-LABEL: @call_that_reads
// CHECK-NEXT: syntax.conditional
// CHECK-NEXT: shader.call @reader
shader.func @call_that_reads(%a: i1, %p: !shader.ptr<i1, function>) -> i1 {
  %t = shader.var = %a : <i1, function>
  shader.if %a {
    %b = shader.call @reader(%p) : (!shader.ptr<i1, function>) -> i1
    shader.store %t, %b : <i1, function>
    shader.yield
  }
  %r = shader.load %t : <i1, function>
  shader.return %r : i1
}

// CHECK-LABEL: @call_that_writes
// CHECK-NOT: syntax.conditional
shader.func @call_that_writes(%a: i1, %p: !shader.ptr<i1, function>) -> i1 {
  %t = shader.var = %a : <i1, function>
  shader.if %a {
    %b = shader.call @calls_writer(%p) : (!shader.ptr<i1, function>) -> i1
    shader.store %t, %b : <i1, function>
    shader.yield
  }
  %r = shader.load %t : <i1, function>
  shader.return %r : i1
}
