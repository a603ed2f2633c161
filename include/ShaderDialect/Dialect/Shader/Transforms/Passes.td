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

def DeferDemotionPass : ShaderPass<"shader-defer-demotion"> {
  let summary = "Let a demoted invocation run on, and discard it at the end";
  let description = [{
    *Requires:* `shader-track-demotion`.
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

def SplitLocationsPass : ShaderPass<"shader-split-locations"> {
  let summary = "Give each location one variable, which is accessed in place";
  let description = [{
    Unlike `shader-flatten-interface` it makes no private copies, so it serves the
    stages that emit vertices or share their outputs. An access at a computed index
    is repeated for each value of the index.

    *Requires:* `shader-specialize-functions`, `shader-lower-initializers`.

    *Ensures:* each interface variable is a builtin, or a scalar or vector with a
    location, or an array of either with an element for each vertex. Builtins of a
    block that are never used are gone.
  }];
  let options = [
    Option<"keepComponents", "keep-components", "bool", "false",
           "Leave the variables that share a location apart">,
    Option<"widenVaryings", "widen-varyings", "bool", "false",
           "Give what passes between stages four components">,
    Option<"widenColors", "widen-colors", "bool", "false",
           "Give a fragment's outputs four components">,
    Option<"arrayAttributes", "array-attributes", "bool", "false",
           "Leave a vertex's inputs whole if they are arrays, as matrices are">];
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
    Option<"mod", "mod", "bool", "false",
           "`mod` of floats and of unsigned integers">,
    Option<"fma", "fma", "bool", "false",
           "`fma`, by a product and a sum">,
    Option<"vectorLogic", "vector-logic", "bool", "false",
           "`and`, `or` and `select` on vectors of booleans">,
    Option<"extendedProducts", "extended-products", "bool", "false",
           "Products with a high word">,
    Option<"integerBits", "integer-bits", "unsigned", "32",
           "The widest integers that a formula may bring in">,
    Option<"signedRemainders", "signed-remainders", "bool", "false",
           "`rem` and `mod` of signed integers">,
    Option<"nanChoices", "nan-choices", "bool", "false",
           "`nmin`, `nmax` and `nclamp`">,
    Option<"ignoreNaN", "ignore-nan", "bool", "false",
           "Let the formulas for those three do anything with a NaN">,
    Option<"floatRem", "float-rem", "bool", "false", "`rem` of floats">,
    Option<"aggregateSelect", "aggregate-select", "bool", "false",
           "`select` on arrays and structs">,
  ];
}

def LowerMatricesPass : ShaderPass<"shader-lower-matrices"> {
  let summary = "Write out matrix functions, and non-square matrices as arrays";
}

def BakeConstantsPass : ShaderPass<"shader-bake-constants"> {
  let summary = "Replace specialisation constants by their values";
  let description = [{
    *Requires:* `shader-select-entry-point`.
  }];
}

def SpecializeFunctionsPass : ShaderPass<"shader-specialize-functions"> {
  let summary = "Copy a function for each image or global that it is passed";
  let description = [{
    It serves languages that copy arguments in and out.

    *Ensures:* no parameter is an image, a sampler or a pointer to a module-level
    variable, and no two arguments of a call point into one variable. Pointer
    parameters that are only read carry `shader.read_only`.
  }];
}

def CheckGrowthPass : ShaderPass<"shader-check-growth"> {
  let summary = "Refuse a module whose structs and arrays would expand too far";
  let description = [{
    It runs after `shader-specialize-functions`, so that it sees every copy.
  }];
}

def SpecializePointersPass : ShaderPass<"shader-specialize-pointers"> {
  let summary = "Copy a function for each place that its pointers lead to";
  let description = [{
    SPIR-V passes only whole variables of a few address spaces to a function.
    For any other pointer, and for a freshly combined image, a copy of the callee
    takes the indices or handles and makes the value itself.

    *Ensures:* no `shader.view`, no local variable in the input or output space,
    and no function that no entry point reaches.
  }];
}

def SplitSamplersPass : ShaderPass<"shader-split-samplers"> {
  let summary = "Split each combined image and sampler in two";
  let description = [{
    The sampler follows its image, with the same binding and attributes.

    *Ensures:* every sampled image is a `shader.combine` just before its use.
  }];
  let options = [
    Option<"suffix", "suffix", "std::string", [{"Smplr"}],
           "What a sampler's name adds to its image's">];
}

def EnumerateResourcesPass : ShaderPass<"shader-enumerate-resources"> {
  let summary = "Reach the elements of an array of resources by constant indices";
  let description = [{
    An op that uses an element at a computed index is repeated for each value of the
    index. That is always done for samplers, and where the index is not uniform.

    *Requires:* `shader-specialize-functions`.
  }];
  let options = [
    Option<"readOnly", "read-only", "bool", "false",
           "Also for textures and uniform buffers">,
    Option<"storage", "storage", "bool", "false",
           "Also for storage images and storage buffers">];
}

def CombineSamplersPass : ShaderPass<"shader-combine-samplers"> {
  let summary = "Declare a sampled image for each pair of an image and a sampler";
  let description = [{
    The new variable has its image's binding, and lists the two in `shader.sources`.
    An image that is read without a sampler is paired with none, unless it is a texel
    buffer or a subpass input.

    *Requires:* `shader-enumerate-resources`.

    *Ensures:* no `shader.combine` is left. A sampled image has the `depth` flag if it
    is sampled with a reference, and not if its texels are read.
  }];
  let options = [
    Option<"prefix", "prefix", "std::string", "",
           "What a pair's name starts with">,
    Option<"noSampler", "no-sampler", "std::string", "",
           "What stands for the sampler's name where there is none">];
}

def LowerInitializersPass : ShaderPass<"shader-lower-initializers"> {
  let summary = "Turn the initialisers that are no short literals into stores";
  let description = [{
    Those are the initialisers of outputs and of workgroup memory, specialisation
    constants, and long arrays of zeros, wherever they stand.

    *Requires:* `shader-select-entry-point`.
  }];
}

def ReshapeImagesPass : ShaderPass<"shader-reshape-images"> {
  let summary = "Turn 1D images and arrays of cubes into 2D images";
  let description = [{
    Cubes that have become layers are not filtered across their edges, and an
    implicit level is too coarse where a quad straddles one.
  }];
  let options = [
    Option<"rows", "rows", "bool", "false", "Make each 1D image a 2D image of one row">,
    Option<"cubeArrays", "cube-arrays", "bool", "false",
           "Make each array of cubes a 2D array, with six layers for each">];
}

def EmulateSubgroupsPass : ShaderPass<"shader-emulate-subgroups"> {
  let summary = "Make each invocation a subgroup of its own";
  let description = [{
    Quad operations stay.

    *Requires:* `shader-select-entry-point`.
  }];
}

def TileMatricesPass : ShaderPass<"shader-tile-matrices"> {
  let summary = "Split cooperative matrices into rows of square tiles";
  let description = [{
    A matrix that is no single tile becomes an array of arrays of them. An extent
    must be a multiple of `side`, and a specialisation constant must be one by
    default.

    *Requires:* `shader-select-entry-point`.

    *Ensures:* tiles are only filled, moved, multiplied, and loaded and stored
    through a pointer to their element type. Their elements are reached through
    pointers, and no constant holds one.
  }];
  let options = [Option<"side", "side", "unsigned", "8",
                        "The rows and columns of a tile">];
}

def AdjustPositionPass : ShaderPass<"shader-adjust-position"> {
  let summary = "Convert the position to another API's clip space";
  let description = [{
    A geometry stage does so for each vertex that it emits, and a tessellation
    control stage not at all.

    *Requires:* `shader-flatten-interface` or `shader-split-locations`.
  }];
  let options = [
    Option<"flipY", "flip-y", "bool", "false", "Negate y">,
    Option<"depthFromZero", "depth-from-zero", "bool", "false",
           "Map z from -w..w to 0..w">,
    Option<"depthFromMinusOne", "depth-from-minus-one", "bool", "false",
           "Map z from 0..w to -w..w">];
}

def CountLoopsPass : ShaderPass<"shader-count-loops"> {
  let summary = "Turn every loop into a `shader.counted_loop`";
  let description = [{
    A loop that has that form keeps it. Any other runs inside a counted guard,
    or two of them unless its trips have a provable bound, or would soon take
    a subscript out of its array. A variable that each trip steps by a constant,
    and that reaches a subscript, is computed from the loop's index.

    *Requires:* `shader-sink-variables`, to find counters.
  }];
  let options = [
    Option<"maxTrips", "max-trips", "unsigned", "0",
           "Where a loop with no provable bound stops; 0 for as late as can be">,
    Option<"tripLimit", "trip-limit", "unsigned", "99999",
           "The most trips that the target allows one loop">];
}

def InlineIndicesPass : ShaderPass<"shader-inline-indices"> {
  let summary = "Bring loop indices and constants into the subscripts they reach";
  let description = [{
    It inlines the calls and the variables that they pass through, so that
    `shader-lower-subscripts` need not search. Past a budget, calls stay.

    *Requires:* `shader-count-loops`, and callees before their callers.
  }];
}

def LowerArrayValuesPass : ShaderPass<"shader-lower-array-values"> {
  let summary = "Keep arrays in variables, and copy them by element";
  let description = [{
    *Requires:* `shader-lower-matrices`, `shader-specialize-functions`.

    *Ensures:* no value holds an array; no `insert`, `insert_dynamic`,
    `extract_dynamic` or `relayout` is left; a global's initialiser is a scalar or vector.

    With `as-in-c` it needs only `shader-lower-aggregates`, and ensures only that an
    array is a value nowhere but in a constant that initialises a variable.
  }];
  let options = [
    Option<"asInC", "as-in-c", "bool", "false",
           "Keep what C has: initialisers, structs as values, and any loop or pointer">,
    Option<"ifNested", "if-nested", "bool", "false",
           "Do nothing unless the module has an array of arrays">];
}

def WrapNestedArraysPass : ShaderPass<"shader-wrap-nested-arrays"> {
  let summary = "Turn arrays of arrays into arrays of structs";
  let description = [{
    *Requires:* `shader-lower-array-values`.
  }];
}

def LowerSwitchesPass : ShaderPass<"shader-lower-switches"> {
  let summary = "Put `default` last, and move `continue` out of switches";
  let options = [
    Option<"nestedAsIfs", "nested-as-ifs", "bool", "false",
           "Turn a switch that can run inside a loop or another switch into `if`s">,
    Option<"allAsIfs", "all-as-ifs", "bool", "false", "Turn every switch into `if`s">];
}

def LowerSubscriptsPass : ShaderPass<"shader-lower-subscripts"> {
  let summary = "Search for the element at a computed index";
  let description = [{
    *Requires:* `shader-lower-array-values`.

    *Ensures:* a subscript is built from constants and the indices of
    `shader.counted_loop`.
  }];
  let options = [
    Option<"exceptVertexUniforms", "except-vertex-uniforms", "bool", "false",
           "Leave the subscript of a loose uniform array in a vertex stage">];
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
  }];
  let options = [
    Option<"workgroup", "workgroup", "bool", "true",
           "Clear the memory that invocations share too">];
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
    zero and a write does nothing. An index into an unsized array of resources
    is clamped to its `shader.array_length`, which not every target can tell.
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
