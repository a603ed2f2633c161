//===- Passes.td - Target-neutral passes ----------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_TD
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

class ShaderPass<string name> : Pass<name, "::mlir::ModuleOp">;

def SignatureToGlobalsPass : ShaderPass<"shader-signature-to-globals"> {
  let summary = "Wrap each entry function that has a signature";
  let description = [{
    The wrapper calls the entry point's `shader.initializer`, builds the
    function's arguments from new input variables, calls it, and copies its
    result and its `shader.out` and `shader.inout` parameters to new output
    variables.

    *Ensures:* entry functions return nothing, and take nothing but a kernel's
    arguments.
  }];
}

def FlattenSignaturePass : ShaderPass<"shader-flatten-signature"> {
  let summary = "Give each signature the shape that Metal takes";
  let description = [{
    A function that has other users is copied first.

    *Ensures:* an entry function takes what the host binds, then one struct of
    all inputs that have locations, then one parameter for each builtin. It
    returns one struct of all outputs. Empty structs are left out.
  }];
}

def PrintLayoutPass : ShaderPass<"shader-print-layout"> {
  let summary = "Print each block's layout under std140, std430, scalar and Metal";
  let description = [{
    Prints sizes, alignments, offsets and strides in bytes beside the declared
    ones, as comments on standard output. A runtime array counts as one element,
    but as none in the declared size.
  }];
}

def SelectEntryPointPass : ShaderPass<"shader-select-entry-point"> {
  let summary = "Keep one entry point and the functions that it reaches";
  let description = [{
    *Ensures:* one entry point; callees stand before their callers; resources
    stay, used or not, and so do the interface variables that the entry point
    lists; other unused variables are gone.
  }];
  let options = [
    Option<"entry", "entry", "std::string", "",
           "Name of the entry point; by default the first">,
    Option<"stage", "stage", "std::string", "",
           "Its stage, where several have that name">];
}

def SimplifyPass : ShaderPass<"shader-simplify"> {
  let summary = "Remove dead code and the detours that producers leave";
  let description = [{
    One linear sweep that never changes a result: it drops unused values and
    variables that are never read, sees through `extract` of `construct`, chains
    of casts and swizzles, and turns the load of a whole composite for the sake
    of one part into a load of that part.
  }];
}

def HoistGlobalsPass : ShaderPass<"shader-hoist-globals"> {
  let summary = "Pass module-level variables to the functions that use them";
  let description = [{
    *Requires:* `shader-select-entry-point`.

    *Ensures:* only the entry function holds `shader.address_of`, once for each
    variable, and private and workgroup variables are its locals, declared as
    `shader-sink-variables` does. Variables marked `shader.constant_data` stay
    where they are.
  }];
}

def PromoteParametersPass : ShaderPass<"shader-promote-parameters"> {
  let summary = "Pass a parameter that is only read by value";
  let description = [{
    glslang passes every argument by pointer. A parameter is promoted if it is
    read at constant indices only and no caller can alias it.
  }];
}

def EraseUnusedCallsPass : ShaderPass<"shader-erase-unused-calls"> {
  let summary = "Erase calls that write nothing and whose result is not used";
  let description = [{
    *Requires:* `shader-select-entry-point`.

    Functions that are then never called go too.
  }];
}

def TrackDemotionPass : ShaderPass<"shader-track-demotion"> {
  let summary = "Keep a flag that says whether the invocation was demoted";
  let description = [{
    The flag skips each store, atomic and message that others could see, and
    answers `is_helper`, for GPUs that do neither after a demotion.

    *Requires:* `shader-select-entry-point`.
  }];
}

def LowerDiscardPass : ShaderPass<"shader-lower-discard"> {
  let summary = "Turn `shader.discard` into demotion and returns";
  let description = [{
    A discarded invocation sets a flag and returns, as does each caller that
    finds the flag set.

    With `keep-derivatives`, an invocation whose neighbours may still take a
    derivative runs on for their sake. It returns before the first op that could
    hang, write, leave an array or be undefined, and variables start at zero,
    since it may have missed their assignments.

    *Requires:* `shader-select-entry-point`.

    *Ensures:* no `shader.discard` or `shader.unreachable` is left.
  }];
  let options = [
    Option<"keepDerivatives", "keep-derivatives", "bool", "false",
           "Run on as far as is harmless">];
}

def SinkVariablesPass : ShaderPass<"shader-sink-variables"> {
  let summary = "Declare each variable at its first assignment";
  let description = [{
    A variable moves to the store that all its other uses follow, which becomes
    its initialiser. If it has no name and is never written again, its value
    takes its place. A variable with no such store moves to just before the
    statement that first uses it.
  }];
}

def LowerAggregatesPass : ShaderPass<"shader-lower-aggregates"> {
  let summary = "Turn `insert` and `relayout` into stores and constructors";
  let description = [{
    No C-like language has an expression for either.
  }];
}

def FlattenInterfacePass : ShaderPass<"shader-flatten-interface"> {
  let summary = "Give each location and builtin a variable of its own";
  let description = [{
    *Requires:* `shader-select-entry-point`, and a stage whose interface has no
    array of vertices.

    *Ensures:* each interface variable is a builtin, or a scalar or vector with a
    location. Builtins of a block that are never used are gone.
  }];
}

def GlobalsToSignaturePass : ShaderPass<"shader-globals-to-signature"> {
  let summary = "Turn interface variables into parameters and a result";
  let description = [{
    Inputs with a location become the members of one struct parameter, in the
    order of their locations. Each builtin input becomes a parameter. Outputs
    become the members of the returned struct, builtins last.

    *Requires:* `shader-flatten-interface`, then `shader-hoist-globals`.
  }];
}

def PolyfillPass : ShaderPass<"shader-polyfill"> {
  let summary = "Build the operations that a target lacks from others";
  let description = [{
    Each option names something to replace. Long formulas become functions.
    `populatePolyfillPatterns` gives the same patterns to any driver.
  }];
  let options = [
    Option<"angles", "angles", "bool", "false",
           "`radians` and `degrees`">,
    Option<"scalarGeometry", "scalar-geometry", "bool", "false",
           "`length`, `reflect` and the like on scalars">,
    Option<"integerSign", "integer-sign", "bool", "false",
           "`sign` of an integer">,
    Option<"carries", "carries", "bool", "false",
           "Sums with a carry and differences with a borrow">,
    Option<"outerProduct", "outer-product", "bool", "false",
           "The outer product of two vectors">,
    Option<"halfPacking", "half-packing", "bool", "false",
           "Packing two halves into a word, and back">,
    Option<"inverse", "inverse", "bool", "false",
           "The inverse of a matrix">,
    Option<"remainders", "remainders", "bool", "false",
           "`mod`, and `rem` of signed integers">,
  ];
}

def WrapIntegersPass : ShaderPass<"shader-wrap-integers"> {
  let summary = "Compute in unsigned where signed overflow would be undefined";
  let description = [{
    The step of a counted loop that cannot overflow stays as it is.
  }];
}

def ZeroMemoryPass : ShaderPass<"shader-zero-memory"> {
  let summary = "Start workgroup, private and local memory at zero";
  let description = [{
    The invocations of a workgroup share the work of clearing its memory and a
    task's payload, and then meet at a barrier. `shader.undef` becomes zero.

    *Requires:* `shader-select-entry-point`.
  }];
}

def BoundLoopsPass : ShaderPass<"shader-bound-loops"> {
  let summary = "End every loop after 2^64 trips";
  let description = [{
    A compiler that takes loops for finite deletes checks on the strength of
    it. A loop that counts to a limit without overflow stays as it is.
  }];
}

def GuardArithmeticPass : ShaderPass<"shader-guard-arithmetic"> {
  let summary = "Define integer arithmetic and conversions for all operands";
  let description = [{
    A divisor that is zero or overflows becomes 1, a shift is taken modulo the
    width, a bit field is cut to the width, and a float is clamped to the range
    of the integer that it becomes.
  }];
}

def GuardIndicesPass : ShaderPass<"shader-guard-indices"> {
  let summary = "Keep every index and pointer within its array";
  let description = [{
    An index into anything of a declared length is clamped. Outside a runtime
    array, and through a variable pointer that has left its array, a read gives
    zero and a write does nothing. The length of an unsized array of resources
    is a target's to tell, so on its own the pass refuses those.

    *Requires:* `shader-select-entry-point`.
  }];
  let options = [
    Option<"allowPhysicalPointers", "allow-physical-pointers", "bool", "false",
           "Leave physical pointers unguarded instead of refusing them">];
}

def GuardImagesPass : ShaderPass<"shader-guard-images"> {
  let summary = "Keep every texel, layer, level and sample within its image";
  let description = [{
    Outside an image a read or an atomic gives zero, and a write does nothing.
    The layer that is sampled and the level that is queried are clamped.
  }];
}

def RelaxedToHalfPass : ShaderPass<"shader-relaxed-to-half"> {
  let summary = "Compute in `f16` what is marked `shader.relaxed`";
  let description = [{
    Local and private variables, parameters and results follow the values that
    they hold. Buffers, images, structs and the stage's interface keep their
    types, and conversions stand where a value crosses over.

    *Requires:* `shader-select-entry-point`.
  }];
}

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PASSES_TD
