// RUN: shader-opt %s --split-input-file --verify-diagnostics

spirv.func @f() "None" {
  // expected-error @below {{unknown instruction 'OpGuess'}}
  spirv_ext.instruction "OpGuess"() : () -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{has the unknown opcode 9}}
  "spirv_ext.instruction"() <{opcode = 9 : i32}> : () -> ()
  spirv.Return
}

// -----

spirv.func @f(%i: si32) "None" {
  // expected-error @below {{OpIAdd cannot take 1 values and 0 literals}}
  %0 = spirv_ext.instruction "OpIAdd"(%i) : (si32) -> si32
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{OpMemoryBarrier cannot take 0 values and 1 literals}}
  spirv_ext.instruction "OpMemoryBarrier"() [1] : () -> ()
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{OpEmitVertex has no result}}
  %0 = spirv_ext.instruction "OpEmitVertex"() : () -> f32
  spirv.Return
}

// -----

spirv.GlobalVariable @v : !spirv.ptr<f32, Input>
spirv.func @f() "None" {
  // expected-error @below {{@v is not a variable of type}}
  %0 = spirv_ext.address_of @v : !spirv.ptr<f32, Output>
  spirv.Return
}

// -----

// expected-error @below {{needs either a value or a region}}
spirv_ext.spec_constant @n : ui32

// -----

// expected-error @below {{expected the region to yield 'ui32'}}
spirv_ext.spec_constant @n : ui32 {
  %0 = spirv.Constant 1 : si32
  spirv_ext.yield %0 : si32
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{@n is not a specialisation constant}}
  %0 = spirv_ext.spec_value @n : ui32
  spirv.Return
}

// -----

// expected-error @below {{@f is not a function}}
spirv_ext.entry_point "Vertex" "main" @f []

// -----

spirv.func @f() "None" {
  spirv.Return
}
// expected-error @below {{@f is not a variable}}
spirv_ext.entry_point "Vertex" "main" @f [@f]

// -----

spirv.func @f() "None" {
  // expected-error @below {{must stand just before a branch}}
  spirv_ext.merge 1
  spirv.Return
}

// -----

spirv.func @f(%k: ui64) "None" {
  // expected-error @below {{needs a default and a target for each value}}
  spirv_ext.switch %k : ui64 [1] [^a]
^a:
  spirv.Return
}

// -----

spirv.func @f(%k: ui64) "None" {
  // expected-error @below {{arguments do not match those of the targets}}
  spirv_ext.switch %k : ui64 [] [^a]
^a(%x: f32):
  spirv.Return
}
