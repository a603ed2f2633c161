// RUN: shader-opt %s --shader-lower-switches=nested-as-ifs | FileCheck %s

// CHECK-LABEL: @in_a_loop
// CHECK-NOT: shader.switch
// CHECK: %[[IS_ZERO:.*]] = shader.compare eq %arg0
// CHECK-NEXT: shader.if %[[IS_ZERO]] {
// CHECK-NEXT: shader.continue
shader.func @in_a_loop(%n: si32) {
  shader.loop {
    shader.switch %n : si32
    case 0 { shader.continue }
    shader.break
  }
  shader.return
}

// CHECK-LABEL: @breaks_and_continues
// CHECK: shader.counted_loop "once"
// CHECK: shader.store %skip
// CHECK-NEXT: shader.break
// CHECK: %[[SKIP:.*]] = shader.load %skip
// CHECK-NEXT: shader.if %[[SKIP]] {
// CHECK-NEXT: shader.continue
shader.func @breaks_and_continues(%n: si32, %early: i1) {
  shader.loop {
    shader.switch %n : si32
    case 0 {
      shader.if %early { shader.break }
      shader.continue
    }
    shader.break
  }
  shader.return
}

// CHECK-LABEL: @called_in_a_case
// CHECK-NOT: shader.switch
shader.func @called_in_a_case(%n: si32) {
  shader.switch %n : si32
  case 0 { shader.return }
  shader.return
}

// CHECK-LABEL: @outermost
// CHECK: shader.switch
shader.func @outermost(%n: si32) {
  shader.switch %n : si32
  case 1 {
    shader.call @called_in_a_case(%n) : (si32) -> ()
    shader.yield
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
