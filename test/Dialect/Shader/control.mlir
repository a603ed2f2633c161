// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s --emit-bytecode | shader-opt | FileCheck %s

// CHECK-LABEL: shader.func @control(
shader.func @control(%b: i1, %kind: si32) {
  // CHECK: shader.loop {
  shader.loop {
    // CHECK: shader.if %{{.*}} {
    shader.if %b {
      // CHECK: shader.continue
      shader.continue
    // CHECK: } else {
    } else {
      // CHECK: shader.yield
      shader.yield
    }
    // CHECK: shader.switch %{{.*}} : si32
    shader.switch %kind : si32
    // CHECK: case -1, 1 {
    case -1, 1 {
      // CHECK: shader.fallthrough
      shader.fallthrough
    }
    // CHECK: case 2, default {
    case 2, default {
      // CHECK: shader.break
      shader.break
    }
    // CHECK: case 3 {
    case 3 {
      // CHECK: shader.discard
      shader.discard
    }
    // CHECK: shader.yield
    shader.yield
  // CHECK: } continuing {
  } continuing {
    // CHECK: shader.if %{{.*}} {
    shader.if %b {
      // CHECK: shader.break
      shader.break
    }
    // CHECK: shader.yield
    shader.yield
  }
  // CHECK: shader.unreachable
  shader.unreachable
}
