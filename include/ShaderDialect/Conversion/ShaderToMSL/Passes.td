//===- Passes.td - Lowering to MSL ----------------------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_TD
#define SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_TD

include "mlir/Pass/PassBase.td"

// All of these require `shader-select-entry-point`.
class MSLPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::shader::msl::MSLDialect"];
}

def PadArgumentBuffersPass : MSLPass<"msl-pad-argument-buffers"> {
  let summary = "Declare the descriptors that only the binding map knows";
  let description = [{
    Runs with `--msl-pad-argument-buffer-resources`, before `msl-bind-resources`.
  }];
}

def BindResourcesPass : MSLPass<"msl-bind-resources"> {
  let summary = "Choose the Metal indices of resources";
  let description = [{
    Indices come from the binding map, from bindings, or from a counter for each
    kind in the order of declaration, as in SPIRV-Cross.

    *Requires:* no dead code has been removed, since hosts count every resource
    that the source mentions.

    *Ensures:* each resource has `msl.slots`; unused resources and inputs are gone.
  }];
}

def CheckSupportPass : MSLPass<"msl-check-support"> {
  let summary = "Refuse stages, types and float modes that Metal lacks";
  let description = [{
    *Ensures:* `msl.version` covers the types in use, and the entry function has
    its final name.
  }];
}

def OffsetIdsPass : MSLPass<"msl-offset-ids"> {
  let summary = "Add the base of a dispatch to its ids, or take a draw's from its indices";
  let description = [{
    Acts under `dispatchBase` and `baseIndexZero`.
  }];
}

def MaskOutputsPass : MSLPass<"msl-mask-outputs"> {
  let summary = "Keep masked outputs private, and decide whether a vertex is drawn";
  let description = [{
    A control stage's are left to `msl-lower-tess-control`, since its invocations
    share them.
  }];
}

def MatchFormatsPass : MSLPass<"msl-match-formats"> {
  let summary = "Give inputs the width and sign that the options state";
  let description = [{
    *Requires:* `shader-flatten-interface`.
  }];
}

def AdaptFragmentsPass : MSLPass<"msl-adapt-fragments"> {
  let summary = "Apply the options for a fragment's outputs, samples and discards";
  let description = [{
    *Requires:* `shader-flatten-interface` and `shader-lower-discard`.
  }];
}

def SwizzleSamplesPass : MSLPass<"msl-swizzle-samples"> {
  let summary = "Apply each sampled image's swizzle from the table of swizzles";
  let description = [{
    *Requires:* `msl-bind-resources`.
  }];
}

def PinArithmeticPass : MSLPass<"msl-pin-arithmetic"> {
  let summary = "Keep Metal's compiler from fusing or reordering float sums and products";
}

def PullVerticesPass : MSLPass<"msl-pull-vertices"> {
  let summary = "Let a vertex stage load and convert its own attributes";
  let description = [{
    Acts when the options have a vertex layout.

    *Ensures:* the stage's only inputs are builtins.
  }];
}

def CaptureVerticesPass : MSLPass<"msl-capture-vertices"> {
  let summary = "Write a vertex stage's outputs to a buffer of records";
  let description = [{
    Acts under `captureOutput`, and under `vertexForTessellation`, which also
    makes the stage a kernel.
  }];
}

def LowerTessControlPass : MSLPass<"msl-lower-tess-control"> {
  let summary = "Make a tessellation control stage a kernel";
  let description = [{
    *Ensures:* the stage is a compute stage, whose control points, patch data and
    levels are in buffers.
  }];
}

def LowerTessEvalPass : MSLPass<"msl-lower-tess-eval"> {
  let summary = "Make a tessellation evaluation stage a vertex function";
  let description = [{
    *Ensures:* the stage is a vertex stage, which reads its patch from
    attributes or buffers.
  }];
}

def LowerGeometryPass : MSLPass<"msl-lower-geometry"> {
  let summary = "Make a geometry stage a mesh function";
  let description = [{
    *Ensures:* the stage is a compute stage, which reads its primitive from a
    buffer of records and hands what it emits to Metal's mesh.
  }];
}

def LowerMeshPass : MSLPass<"msl-lower-mesh"> {
  let summary = "Make task and mesh stages object and mesh functions";
  let description = [{
    A mesh stage's outputs collect in workgroup memory, and its invocations share
    the work of handing them to Metal at the end.
  }];
}

def LowerMultiviewPass : MSLPass<"msl-lower-multiview"> {
  let summary = "Draw views as instances, each to its layer";
  let description = [{
    Runs with `--msl-multiview`. Subpass inputs become arrays of 2D images, as they
    do with `--msl-arrayed-subpass-input`.

    *Requires:* `shader-flatten-interface`.
  }];
}

def ProjectCubeGradientsPass : MSLPass<"msl-project-cube-gradients"> {
  let summary = "Project explicit gradients onto the face of a cube image";
  let description = [{
    The pipeline has it with `--msl-ios` or `--msl-agx-manual-cube-grad-fixup`, before
    `msl-lower-images`.
  }];
}

def LowerDerivativesPass : MSLPass<"msl-lower-derivatives"> {
  let summary = "Take derivatives outside fragment functions from quad shuffles";
  let description = [{
    Sampling at an implicit level gets gradients. Under `derivative_group_quads`
    the invocations are numbered anew, so that each of Metal's quads is a square.
  }];
}

def OverlayBlocksPass : MSLPass<"msl-overlay-blocks"> {
  let summary = "Lay all blocks of workgroup memory over the same bytes";
  let description = [{
    *Ensures:* each is a cast of one array, and is accessed as volatile.
  }];
}

def EmulateImageAtomicsPass : MSLPass<"msl-emulate-image-atomics"> {
  let summary = "Reach an image with atomics through the buffer over its texels";
  let description = [{
    Its reads and writes go the same way, since the texture would not see the
    atomics.

    *Requires:* `msl-bind-resources`.
  }];
}

def OrderMemoryPass : MSLPass<"msl-order-memory"> {
  let summary = "Turn barriers, memory order and coherence into Metal's forms";
  let description = [{
    Accesses become volatile where the memory is, where it is coherent in a stage
    that synchronises, and where two types may view the same bytes. An ordered
    atomic gets fences, and fences and barriers become calls.

    *Requires:* `msl-emulate-image-atomics`.
  }];
}

def LowerArrayLengthPass : MSLPass<"msl-lower-array-length"> {
  let summary = "Compute lengths of runtime arrays from the table of buffer sizes";
  let description = [{
    *Requires:* `msl-bind-resources`.
  }];
}

def LowerAtomicsPass : MSLPass<"msl-lower-atomics"> {
  let summary = "Turn atomics into calls";
  let description = [{
    Operations that Metal lacks become compare-exchange loops.

    *Requires:* `msl-order-memory` and `msl-type-images`.
  }];
}

def TypeImagesPass : MSLPass<"msl-type-images"> {
  let summary = "Give each image the depth and access that its uses need";
  let description = [{
    *Requires:* `shader-split-samplers` and `msl-emulate-image-atomics`.
  }];
}

def LowerImagesPass : MSLPass<"msl-lower-images"> {
  let summary = "Turn image ops into methods";
  let description = [{
    Texel buffers that are 2D textures, and fetched colours, then take their new
    types.

    *Requires:* `msl-type-images`.
  }];
}

def LowerSubgroupsPass : MSLPass<"msl-lower-subgroups"> {
  let summary = "Turn subgroup and quad operations into SIMD-group functions";
  let description = [{
    Scans that Metal lacks, and clusters, become a loop over the lanes.
  }];
}

def LowerRayQueriesPass : MSLPass<"msl-lower-ray-queries"> {
  let summary = "Turn ray queries into methods of `intersection_query`";
  let description = [{
    *Requires:* `msl-check-support`, which notes that there are any.
  }];
}

def FitMatricesPass : MSLPass<"msl-fit-matrices"> {
  let summary = "Split cooperative matrices into Metal's, which are 8 by 8";
  let description = [{
    As `shader-tile-matrices`, with two elements of a tile for each invocation.

    *Requires:* `msl-check-support`, which notes that there are any.
  }];
}

def LowerMatricesPass : MSLPass<"msl-lower-matrices"> {
  let summary = "Turn the ops on tiles into calls for `simdgroup_matrix`";
  let description = [{
    *Requires:* `msl-fit-matrices`, and `msl-order-memory`, which checks their
    loads and stores.
  }];
}

def LowerConstantsPass : MSLPass<"msl-lower-constants"> {
  let summary = "Choose the form of specialisation constants and constant tables";
  let description = [{
    A specialisation constant that feeds an array length becomes a macro, and is
    computed from scalars alone. One that needs a matrix or a call becomes a
    function. A variable that only ever holds one constant array moves to program
    scope, with columns in place of matrices.
  }];
}

def LowerWorkgroupMemoryPass : MSLPass<"msl-lower-workgroup-memory"> {
  let summary = "Give workgroup variables the types that Metal allows there";
  let description = [{
    One invocation stores their initialisers.
  }];
}

def LowerInterfacePass : MSLPass<"msl-lower-interface"> {
  let summary = "Fit stage inputs and outputs to what Metal offers";
  let description = [{
    Computes the builtins that Metal lacks, gives the others Metal's types,
    merges components that share an attribute or colour, and makes interpolants.

    *Requires:* `shader-flatten-interface`.
  }];
}

def FitAttachmentsPass : MSLPass<"msl-fit-attachments"> {
  let summary = "Pad colours, fit the point size and reverse depth, as options say";
  let description = [{
    A vertex function with outputs also gets a position if it has none.

    *Requires:* `msl-lower-interface`.
  }];
}

def MatchLayoutPass : MSLPass<"msl-match-layout"> {
  let summary = "Make Metal's layout of each buffer equal the declared one";
  let description = [{
    Packs vectors, pads structs and array elements, transposes row-major
    matrices, and reaches whatever still does not fit by its byte offset. Values
    keep their types and are converted as they are loaded and stored.

    *Ensures:* no store touches padding.
  }];
}

def LowerMathPass : MSLPass<"msl-lower-math"> {
  let summary = "Rewrite the arithmetic that Metal lacks or defines otherwise";
  let description = [{
    *Ensures:* every remaining intrinsic is a row of `Functions.def`, and no pointer
    to a component of a vector is taken.
  }];
}

def SelectInterpolantsPass : MSLPass<"msl-select-interpolants"> {
  let summary = "Interpolate every element that an index may choose";
  let description = [{
    *Ensures:* an input that is interpolated explicitly is read one vector at a
    time, at literal indices, so `shader-flatten-interface` makes no copy of it.
  }];
}

def LowerVertexValuesPass : MSLPass<"msl-lower-vertex-values"> {
  let summary = "Read per-vertex inputs through `vertex_value`";
  let description = [{
    Each becomes a private array, which the prologue fills from an input with a
    `vertex_value` in place of each scalar or vector.
  }];
}

def LowerResourcesPass : MSLPass<"msl-lower-resources"> {
  let summary = "Turn resources into `msl.argument`s";
  let description = [{
    Builds argument buffers, tables of pointers for arrays of buffers, and casts
    for buffers that share a binding.

    *Requires:* `shader-split-samplers` and `msl-match-layout`.
  }];
}

def BuildEntryPass : MSLPass<"msl-build-entry"> {
  let summary = "Give the entry function its parameters and attributes";
  let description = [{
    *Requires:* `msl-lower-resources`, `shader-hoist-globals` and
    `shader-globals-to-signature`.

    *Ensures:* no `shader.entry_point` or `msl.argument` is left.
  }];
}

def LinkLibraryPass : MSLPass<"msl-link-library"> {
  let summary = "Join the nested modules, each a lowered entry point, into one";
  let description = [{
    *Requires:* the nested modules began as copies of one.

    *Ensures:* what they have alike stands once, and `msl.version` is the highest.
  }];
}

#endif // SHADERDIALECT_CONVERSION_SHADERTOMSL_PASSES_TD
