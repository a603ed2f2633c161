// RUN: shader-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @wraps
// CHECK-NEXT: %[[RESULT:.*]] = shader.constant -1073741824 : si32
// CHECK-NEXT: shader.return %[[RESULT]]
shader.func @wraps() -> si32 {
  %most = shader.constant 2147483647 : si32
  %one = shader.constant 1 : si32
  %least = shader.add %most, %one : si32
  %half = shader.shr %least, %one : si32, si32
  shader.return %half : si32
}

// CHECK-LABEL: @signs_of_remainders
// CHECK-NEXT: shader.constant -2 : si32
shader.func @signs_of_remainders() -> si32 {
  %x = shader.constant -7 : si32
  %y = shader.constant 3 : si32
  %rem = shader.rem %x, %y : si32
  %mod = shader.mod %x, %y : si32
  %both = shader.mul %rem, %mod : si32
  shader.return %both : si32
}

// CHECK-LABEL: @no_quotient
// CHECK: shader.div
shader.func @no_quotient() -> si32 {
  %zero = shader.constant 0 : si32
  %0 = shader.div %zero, %zero : si32
  shader.return %0 : si32
}

// CHECK-LABEL: @inserts
// CHECK-NEXT: %[[PAIR:.*]] = shader.swizzle %arg0 [2, 0]
// CHECK-NEXT: shader.construct %[[PAIR]], %arg1
shader.func @inserts(%v: vector<3xf32>, %w: f32) -> vector<3xf32> {
  %z = shader.extract %v[2] : vector<3xf32>
  %x = shader.extract %v[0] : vector<3xf32>
  %0 = shader.insert %z, %v[0] : vector<3xf32>
  %1 = shader.insert %x, %0[1] : vector<3xf32>
  %2 = shader.insert %w, %1[2] : vector<3xf32>
  shader.return %2 : vector<3xf32>
}

// An `if` that only leaves is not dead.
// CHECK-LABEL: @exits
// CHECK-NEXT: shader.loop
// CHECK-NEXT:   shader.if %arg0
// CHECK-NEXT:     shader.break
// CHECK:        shader.if %arg1
// CHECK-NEXT:     shader.return
shader.func @exits(%a: i1, %b: i1) {
  shader.loop {
    shader.if %a { shader.break }
    shader.if %b { shader.return }
    shader.yield
  }
  shader.return
}

// Fewer invocations take part after an exit, or inside a branch.
// CHECK-LABEL: @convergent
// CHECK-COUNT-3: shader.intrinsic subgroup_any
shader.func @convergent(%c: i1) -> i1 {
  %before = shader.intrinsic subgroup_any(%c) : (i1) -> i1
  shader.if %c {
    %inside = shader.intrinsic subgroup_any(%c) : (i1) -> i1
    shader.return %inside : i1
  }
  %after = shader.intrinsic subgroup_any(%c) : (i1) -> i1
  %both = shader.and %before, %after : i1
  shader.return %both : i1
}

// CHECK-LABEL: @memory
// CHECK-COUNT-2: shader.var
// CHECK-NEXT: %[[FIRST:.*]] = shader.load
// CHECK-NEXT: shader.add %[[FIRST]], %[[FIRST]]
// CHECK:      shader.store
// CHECK:      shader.load
shader.func @memory(%c: i1) -> f32 {
  %a = shader.var : <f32, function>
  %b = shader.var : <f32, function>
  %0 = shader.load %a : <f32, function>
  %1 = shader.load %a : <f32, function>
  %sum = shader.add %0, %1 : f32
  shader.if %c {
    shader.store %a, %sum : <f32, function>
    shader.yield
  }
  %2 = shader.load %a : <f32, function>
  shader.store %b, %2 : <f32, function>
  shader.return %2 : f32
}
