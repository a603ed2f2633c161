// RUN: shader-opt %s --shader-erase-unused-calls | FileCheck %s --implicit-check-not=@reader

shader.global private @state : f32

shader.func @reader(%x: f32) -> f32 {
  %own = shader.var : <f32, function>
  shader.store %own, %x : <f32, function>
  shader.return %x : f32
}

// CHECK-LABEL: shader.func @writer
shader.func @writer(%x: f32) -> f32 {
  %state = shader.address_of @state : <f32, private>
  shader.store %state, %x : <f32, private>
  shader.return %x : f32
}

// CHECK-LABEL: shader.func @main
// CHECK-NEXT: shader.constant
// CHECK-NEXT: shader.call @writer
// CHECK-NEXT: shader.return
shader.func @main() {
  %one = shader.constant 1.0 : f32
  %written = shader.call @writer(%one) : (f32) -> f32
  %first = shader.call @reader(%written) : (f32) -> f32
  %sum = shader.add %first, %first : f32
  %second = shader.call @reader(%sum) : (f32) -> f32
  shader.return
}

shader.entry_point "main" @main <fragment>
