// RUN: shader-opt %s --shader-select-entry-point | FileCheck %s --check-prefix=FIRST --implicit-check-not=@
// RUN: shader-opt %s --shader-select-entry-point="entry=main stage=compute" | FileCheck %s --check-prefix=NAMED --implicit-check-not=@
// RUN: not shader-opt %s --shader-select-entry-point=entry=other 2>&1 | FileCheck %s --check-prefix=MISSING

// FIRST: entry_point "main" @shade <fragment>
// FIRST: output @color
// FIRST: handle @unused
// FIRST: private @seed
// FIRST: func @callee
// FIRST: address_of @seed
// FIRST: func @shade
// FIRST: call @callee

// NAMED: entry_point "main" @count
// NAMED: handle @unused
// NAMED: func @count

// MISSING: no entry point named 'other'; the module has 'main' (fragment), 'main' (compute)

shader.entry_point "main" @shade <fragment> interface [@color]
shader.entry_point "main" @count <compute, workgroup_size = array<i32: 1>>
shader.interface output @color : f32 io<location = 0>
shader.resource handle @unused : !shader.sampler set(0) binding(0)
shader.global private @seed : f32
shader.func @shade() {
  shader.call @callee() : () -> ()
  shader.return
}
shader.func @callee() {
  %seed = shader.address_of @seed : <f32, private>
  shader.return
}
shader.func @count() {
  shader.return
}
