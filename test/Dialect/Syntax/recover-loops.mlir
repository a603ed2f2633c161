// RUN: shader-opt %s --syntax-recover-loops | FileCheck %s

// CHECK-LABEL: @counted
// CHECK: syntax.for %i : !shader.ptr<si32, function> while {
// CHECK: shader.compare lt
// CHECK-NEXT: shader.yield
// CHECK-NEXT: } step {
// CHECK: } do {
// CHECK-NEXT: shader.yield
shader.func @counted(%start: si32, %end: si32) {
  %i = shader.var "i" = %start : <si32, function>
  shader.loop {
    %x = shader.load %i : <si32, function>
    %less = shader.compare lt %x, %end : si32
    %done = shader.not %less : i1
    shader.if %done { shader.break }
    shader.yield
  } continuing {
    shader.store %i, %end : <si32, function>
    shader.yield
  }
  shader.return
}

// CHECK-LABEL: @do_while
// CHECK: syntax.for do {
// CHECK-NEXT: shader.store
// CHECK-NEXT: shader.if
shader.func @do_while(%c: i1, %p: !shader.ptr<i1, function>) {
  shader.loop {
    shader.store %p, %c : <i1, function>
    shader.yield
  } continuing {
    shader.if %c { shader.break }
    shader.yield
  }
  shader.return
}

// CHECK-LABEL: @do_while_with_continue
// CHECK: %resumed = shader.var
// CHECK: syntax.for %resumed
// CHECK: } do {
// CHECK-NEXT: %[[R:.*]] = shader.load %resumed
// CHECK-NEXT: shader.if %[[R]]
// CHECK-NEXT: shader.if %arg1
shader.func @do_while_with_continue(%skip: i1, %done: i1) {
  shader.loop {
    shader.if %skip { shader.continue }
    shader.yield
  } continuing {
    shader.if %done { shader.break }
    shader.yield
  }
  shader.return
}

// CHECK-LABEL: @steps_in_body
// CHECK: syntax.for %i : !shader.ptr<si32, function> while {
// CHECK: shader.compare lt
// CHECK: } step {
// CHECK: shader.add
// CHECK-NEXT: shader.store %i
// CHECK: } do {
// CHECK-NEXT: shader.store %other
// CHECK-NEXT: shader.yield
shader.func @steps_in_body(%end: si32) {
  %one = shader.constant 1 : si32
  %i = shader.var "i" = %one : <si32, function>
  %other = shader.var "other" : <si32, function>
  shader.loop {
    %x = shader.load %i : <si32, function>
    %done = shader.compare ge %x, %end : si32
    shader.if %done { shader.break }
    %y = shader.load %i : <si32, function>
    %next = shader.add %y, %one : si32
    shader.store %i, %next : <si32, function>
    shader.store %other, %end : <si32, function>
    shader.yield
  }
  shader.return
}

// CHECK-LABEL: @read_after_its_step
// CHECK-NOT: step {
// CHECK: shader.return
shader.func @read_after_its_step(%end: si32) {
  %one = shader.constant 1 : si32
  %i = shader.var "i" = %one : <si32, function>
  %other = shader.var "other" : <si32, function>
  shader.loop {
    %x = shader.load %i : <si32, function>
    %done = shader.compare ge %x, %end : si32
    shader.if %done { shader.break }
    %y = shader.load %i : <si32, function>
    %next = shader.add %y, %one : si32
    shader.store %i, %next : <si32, function>
    %z = shader.load %i : <si32, function>
    shader.store %other, %z : <si32, function>
    shader.yield
  }
  shader.return
}
