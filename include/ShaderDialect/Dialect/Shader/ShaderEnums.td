//===- ShaderEnums.td - Enumerations of the shader dialect ----------------===//
//
// Where SPIR-V has the same notion, a case has SPIR-V's number.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERENUMS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERENUMS_TD

include "ShaderDialect/Dialect/Shader/Builtins.td"
include "mlir/IR/EnumAttr.td"

class Case<string symbol, int value, string keyword>
    : I32EnumCase<symbol, value, keyword>;
class Bit<string symbol, int position, string keyword>
    : I32BitEnumCaseBit<symbol, position, keyword>;

class Shader_Enum<string name, string summary, list<EnumCase> cases>
    : I32Enum<name, summary, cases> {
  let cppNamespace = "::mlir::shader";
}
class Shader_Flags<string name, string summary, list<BitEnumCaseBase> cases>
    : I32BitEnum<name, summary,
                 !listconcat([I32BitEnumCaseNone<"None", "none">], cases)> {
  let cppNamespace = "::mlir::shader";
}

def Shader_Builtin
    : Shader_Enum<"Builtin", "builtin variable", !instances<BuiltinRow>()>;

def Shader_Stage : Shader_Enum<"Stage", "execution model", [
  Case<"Vertex", 0, "vertex">,
  Case<"TessControl", 1, "tess_control">,
  Case<"TessEval", 2, "tess_eval">,
  Case<"Geometry", 3, "geometry">,
  Case<"Fragment", 4, "fragment">,
  Case<"Compute", 5, "compute">,
  Case<"Kernel", 6, "kernel">,
  Case<"RayGeneration", 5313, "ray_generation">,
  Case<"Intersection", 5314, "intersection">,
  Case<"AnyHit", 5315, "any_hit">,
  Case<"ClosestHit", 5316, "closest_hit">,
  Case<"Miss", 5317, "miss">,
  Case<"Callable", 5318, "callable">,
  Case<"Task", 5364, "task">,
  Case<"Mesh", 5365, "mesh">]>;

def Shader_Mode : Shader_Enum<"Mode", "execution mode without a parameter", [
  Case<"SpacingEqual", 1, "spacing_equal">,
  Case<"SpacingFractionalEven", 2, "spacing_fractional_even">,
  Case<"SpacingFractionalOdd", 3, "spacing_fractional_odd">,
  Case<"Clockwise", 4, "clockwise">,
  Case<"CounterClockwise", 5, "counter_clockwise">,
  Case<"PixelCenterInteger", 6, "pixel_center_integer">,
  Case<"OriginLowerLeft", 8, "origin_lower_left">,
  Case<"EarlyFragmentTests", 9, "early_fragment_tests">,
  Case<"PointMode", 10, "point_mode">,
  Case<"DepthGreater", 14, "depth_greater">,
  Case<"DepthLess", 15, "depth_less">,
  Case<"DepthUnchanged", 16, "depth_unchanged">,
  Case<"InputPoints", 19, "input_points">,
  Case<"InputLines", 20, "input_lines">,
  Case<"InputLinesAdjacency", 21, "input_lines_adjacency">,
  Case<"Triangles", 22, "triangles">,
  Case<"InputTrianglesAdjacency", 23, "input_triangles_adjacency">,
  Case<"Quads", 24, "quads">,
  Case<"Isolines", 25, "isolines">,
  Case<"OutputPoints", 27, "output_points">,
  Case<"OutputLineStrip", 28, "output_line_strip">,
  Case<"OutputTriangleStrip", 29, "output_triangle_strip">,
  Case<"ContractionOff", 31, "contraction_off">,
  Case<"SubgroupUniformControlFlow", 4421, "subgroup_uniform_control_flow">,
  Case<"PostDepthCoverage", 4446, "post_depth_coverage">,
  Case<"QuadDerivatives", 5088, "quad_derivatives">,
  Case<"RequireFullQuads", 5089, "require_full_quads">,
  Case<"OutputLines", 5269, "output_lines">,
  Case<"DerivativeGroupQuads", 5289, "derivative_group_quads">,
  Case<"DerivativeGroupLinear", 5290, "derivative_group_linear">,
  Case<"OutputTriangles", 5298, "output_triangles">,
  Case<"PixelInterlockOrdered", 5366, "pixel_interlock_ordered">,
  Case<"PixelInterlockUnordered", 5367, "pixel_interlock_unordered">,
  Case<"SampleInterlockOrdered", 5368, "sample_interlock_ordered">,
  Case<"SampleInterlockUnordered", 5369, "sample_interlock_unordered">,
  Case<"MaximallyReconverges", 6023, "maximally_reconverges">]>;

def Shader_FloatControl
    : Shader_Enum<"FloatControl", "promise about float arithmetic", [
  Case<"DenormPreserve", 4459, "DenormPreserve">,
  Case<"DenormFlushToZero", 4460, "DenormFlushToZero">,
  Case<"SignedZeroInfNanPreserve", 4461, "SignedZeroInfNanPreserve">,
  Case<"RoundingModeRTE", 4462, "RoundingModeRTE">,
  Case<"RoundingModeRTZ", 4463, "RoundingModeRTZ">]>;

def Shader_Space : Shader_Enum<"Space", "address space", [
  Case<"Handle", 0, "handle">,
  Case<"Input", 1, "input">,
  Case<"Uniform", 2, "uniform">,
  Case<"Output", 3, "output">,
  Case<"Workgroup", 4, "workgroup">,
  Case<"CrossWorkgroup", 5, "cross_workgroup">,
  Case<"Private", 6, "private">,
  Case<"Function", 7, "function">,
  Case<"PushConstant", 9, "push_constant">,
  Case<"Image", 11, "image">,
  Case<"Storage", 12, "storage">,
  Case<"CallableData", 5328, "callable_data">,
  Case<"IncomingCallableData", 5329, "incoming_callable_data">,
  Case<"RayPayload", 5338, "ray_payload">,
  Case<"HitAttribute", 5339, "hit_attribute">,
  Case<"IncomingRayPayload", 5342, "incoming_ray_payload">,
  Case<"ShaderRecord", 5343, "shader_record">,
  Case<"Physical", 5349, "physical">,
  Case<"TaskPayload", 5402, "task_payload">]>;

def Shader_Qualifiers
    : Shader_Flags<"Qualifiers", "qualifiers of a variable or member", [
  Bit<"ReadOnly", 0, "readonly">,
  Bit<"WriteOnly", 1, "writeonly">,
  Bit<"Coherent", 2, "coherent">,
  Bit<"Volatile", 3, "volatile">,
  Bit<"Restrict", 4, "restrict">,
  Bit<"Aliased", 5, "aliased">,
  Bit<"Relaxed", 6, "relaxed">,
  Bit<"RowMajor", 7, "row_major">]>;

def Shader_IOFlags
    : Shader_Flags<"IOFlags", "interpolation and rate of a stage variable", [
  Bit<"Flat", 0, "flat">,
  Bit<"NoPerspective", 1, "no_perspective">,
  Bit<"Centroid", 2, "centroid">,
  Bit<"Sample", 3, "sample">,
  Bit<"Patch", 4, "patch">,
  Bit<"Invariant", 5, "invariant">,
  Bit<"PerPrimitive", 6, "per_primitive">,
  Bit<"PerVertex", 7, "per_vertex">]>;

def Shader_Dim : Shader_Enum<"Dim", "image dimension", [
  Case<"D1", 0, "d1">,
  Case<"D2", 1, "d2">,
  Case<"D3", 2, "d3">,
  Case<"Cube", 3, "cube">,
  Case<"Rect", 4, "rect">,
  Case<"Buffer", 5, "buffer">,
  Case<"Subpass", 6, "subpass">]>;

def Shader_ImageFlags : Shader_Flags<"ImageFlags", "kind of image", [
  Bit<"Arrayed", 0, "arrayed">,
  Bit<"Multisampled", 1, "multisampled">,
  Bit<"Depth", 2, "depth">,
  Bit<"Storage", 3, "storage">,
  Bit<"ReadOnly", 4, "readonly">,
  Bit<"WriteOnly", 5, "writeonly">,
  Bit<"Coherent", 6, "coherent">]>;

defvar imageFormats = [
  "unknown", "rgba32f", "rgba16f", "r32f", "rgba8", "rgba8_snorm", "rg32f",
  "rg16f", "r11f_g11f_b10f", "r16f", "rgba16", "rgb10_a2", "rg16", "rg8", "r16",
  "r8", "rgba16_snorm", "rg16_snorm", "rg8_snorm", "r16_snorm", "r8_snorm",
  "rgba32i", "rgba16i", "rgba8i", "r32i", "rg32i", "rg16i", "rg8i", "r16i",
  "r8i", "rgba32ui", "rgba16ui", "rgba8ui", "r32ui", "rgb10_a2ui", "rg32ui",
  "rg16ui", "rg8ui", "r16ui", "r8ui", "r64ui", "r64i"];
def Shader_ImageFormat : Shader_Enum<"ImageFormat", "texel format",
  !foreach(i, !range(imageFormats),
           Case<!if(i, !toupper(imageFormats[i]), "Unknown"), i,
                imageFormats[i]>)>;

def Shader_Predicate : Shader_Enum<"Predicate", "comparison", [
  Case<"EQ", 0, "eq">,
  Case<"NE", 1, "ne">,
  Case<"LT", 2, "lt">,
  Case<"LE", 3, "le">,
  Case<"GT", 4, "gt">,
  Case<"GE", 5, "ge">]>;

def Shader_Scope : Shader_Enum<"Scope", "set of invocations", [
  Case<"CrossDevice", 0, "cross_device">,
  Case<"Device", 1, "device">,
  Case<"Workgroup", 2, "workgroup">,
  Case<"Subgroup", 3, "subgroup">,
  Case<"Invocation", 4, "invocation">,
  Case<"QueueFamily", 5, "queue_family">,
  Case<"ShaderCall", 6, "shader_call">]>;

def Shader_Semantics
    : Shader_Flags<"Semantics", "memory order and the memory it covers", [
  Bit<"Acquire", 1, "acquire">,
  Bit<"Release", 2, "release">,
  Bit<"AcquireRelease", 3, "acquire_release">,
  Bit<"Sequential", 4, "sequential">,
  Bit<"Buffers", 6, "buffers">,
  Bit<"SubgroupMemory", 7, "subgroup_memory">,
  Bit<"WorkgroupMemory", 8, "workgroup_memory">,
  Bit<"CrossWorkgroupMemory", 9, "cross_workgroup_memory">,
  Bit<"Counters", 10, "counters">,
  Bit<"Images", 11, "images">,
  Bit<"Outputs", 12, "outputs">,
  Bit<"MakeAvailable", 13, "make_available">,
  Bit<"MakeVisible", 14, "make_visible">,
  Bit<"Volatile", 15, "volatile">]>;

def Shader_AtomicKind : Shader_Enum<"AtomicKind", "atomic operation", [
  Case<"Load", 0, "load">,
  Case<"Store", 1, "store">,
  Case<"Exchange", 2, "exchange">,
  Case<"CompareExchange", 3, "compare_exchange">,
  Case<"Add", 4, "add">,
  Case<"Sub", 5, "sub">,
  Case<"Min", 6, "min">,
  Case<"Max", 7, "max">,
  Case<"And", 8, "and">,
  Case<"Or", 9, "or">,
  Case<"Xor", 10, "xor">]>;

def Shader_Combiner : Shader_Enum<"Combiner", "associative operation", [
  Case<"Add", 0, "add">,
  Case<"Mul", 1, "mul">,
  Case<"Min", 2, "min">,
  Case<"Max", 3, "max">,
  Case<"And", 4, "and">,
  Case<"Or", 5, "or">,
  Case<"Xor", 6, "xor">]>;

def Shader_Scan : Shader_Enum<"Scan", "which invocations are combined", [
  Case<"Reduce", 0, "reduce">,
  Case<"Inclusive", 1, "inclusive">,
  Case<"Exclusive", 2, "exclusive">,
  Case<"Clustered", 3, "clustered">]>;

def Shader_Heap : Shader_Enum<"Heap", "heap of descriptors", [
  Case<"Samplers", 5122, "samplers">,
  Case<"Resources", 5123, "resources">]>;

def Shader_MatrixUse
    : Shader_Enum<"MatrixUse", "place of a cooperative matrix in a product", [
  Case<"A", 0, "a">,
  Case<"B", 1, "b">,
  Case<"Accumulator", 2, "accumulator">]>;

def Shader_Elementwise
    : Shader_Enum<"Elementwise", "operation on each element of a matrix", [
  Case<"Neg", 0, "neg">,
  Case<"Convert", 1, "convert">,
  Case<"Bitcast", 2, "bitcast">,
  Case<"Add", 3, "add">,
  Case<"Sub", 4, "sub">,
  Case<"Mul", 5, "mul">,
  Case<"Div", 6, "div">]>;

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERENUMS_TD
