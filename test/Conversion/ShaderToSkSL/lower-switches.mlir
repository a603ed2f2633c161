// RUN: shader-opt %s --sksl-lower-switches | FileCheck %s

// CHECK-LABEL: @continue_inside
// CHECK: shader.store %skip
// CHECK-NEXT: shader.break
// CHECK: %[[SKIP:.*]] = shader.load %skip
// CHECK-NEXT: shader.if %[[SKIP]] {
// CHECK-NEXT: shader.continue
shader.func @continue_inside(%n: si32) {
  shader.loop {
    shader.switch %n : si32
    case 0 { shader.continue }
    shader.break
  }
  shader.return
}

// CHECK-LABEL: @default_moves_with_what_falls_into_it
// CHECK: case 2 {
// CHECK: case 1 {
// CHECK-NEXT: shader.fallthrough
// CHECK: case default {
shader.func @default_moves_with_what_falls_into_it(%n: si32) {
  shader.switch %n : si32
  case 1 { shader.fallthrough }
  case default { shader.yield }
  case 2 { shader.yield }
  shader.return
}

// CHECK-LABEL: @default_falls_through
// CHECK: case 0 {
// CHECK: case default {
// CHECK-NEXT: %[[UNLISTED:.*]] = shader.constant 1 : si32
// CHECK-NEXT: shader.store %selector, %[[UNLISTED]]
// CHECK: case 1 {
// CHECK-NEXT: shader.fallthrough
// CHECK: case 0 {
shader.func @default_falls_through(%n: si32) {
  shader.switch %n : si32
  case default { shader.fallthrough }
  case 0 { shader.yield }
  shader.return
}
