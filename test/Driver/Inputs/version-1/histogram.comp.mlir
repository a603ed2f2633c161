!Totals = !shader.struct<"Totals" block id(55) {"totals" : !shader.array<64 x ui32, stride = 4> offset(0)}>
module {
  shader.global workgroup @bins : !shader.array<64 x ui32> {id = 10 : i32}
  shader.interface input @gl_LocalInvocationIndex : ui32 io<builtin = local_invocation_index> {id = 12 : i32}
  shader.interface input @gl_GlobalInvocationID : vector<3xui32> io<builtin = global_invocation_id> {id = 25 : i32}
  shader.resource handle @picture : !shader.image<f32, d2, flags = storage, format = rgba8> set(0) binding(0) qualifiers(readonly) {id = 34 : i32}
  shader.resource storage @_57 : !Totals set(0) binding(1) {debug_name = "", id = 57 : i32}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 8, 8, 1>> interface [@bins, @gl_LocalInvocationIndex, @gl_GlobalInvocationID, @picture, @_57]
  shader.func @main() attributes {id = 4 : i32} {
    %gl_LocalInvocationIndex = shader.address_of @gl_LocalInvocationIndex : <ui32, input>
    %bins = shader.address_of @bins : <!shader.array<64 x ui32>, workgroup>
    %0 = shader.constant 0 : ui32
    %gl_GlobalInvocationID = shader.address_of @gl_GlobalInvocationID : <vector<3xui32>, input>
    %picture = shader.address_of @picture : <!shader.image<f32, d2, flags = storage, format = rgba8>, handle>
    %1 = shader.constant 6.300000e+01 : f32
    %2 = shader.constant 1 : ui32
    %_57 = shader.address_of @_57 : <!Totals, storage>
    %pixel = shader.var "pixel" : <vector<2xsi32>, function>
    %3 = shader.load %gl_LocalInvocationIndex : <ui32, input>
    %4 = shader.element %bins[%3 : ui32] : <!shader.array<64 x ui32>, workgroup>
    shader.store %4, %0 : <ui32, workgroup>
    shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
    %5 = shader.load %gl_GlobalInvocationID : <vector<3xui32>, input>
    %6 = shader.swizzle %5 [0, 1] : vector<3xui32> -> vector<2xui32>
    %7 = shader.bitcast %6 : vector<2xui32> to vector<2xsi32>
    shader.store %pixel, %7 : <vector<2xsi32>, function>
    %8 = shader.load %pixel : <vector<2xsi32>, function>
    %9 = shader.load %picture : <!shader.image<f32, d2, flags = storage, format = rgba8>, handle>
    %10 = shader.intrinsic image_size(%9) : (!shader.image<f32, d2, flags = storage, format = rgba8>) -> vector<2xsi32>
    %11 = shader.compare lt %8, %10 : vector<2xsi32>
    %12 = shader.intrinsic all(%11) : (vector<2xi1>) -> i1
    shader.if %12 {
      %20 = shader.load %picture : <!shader.image<f32, d2, flags = storage, format = rgba8>, handle>
      %21 = shader.load %pixel : <vector<2xsi32>, function>
      %texel = shader.image_load %20[%21] : <f32, d2, flags = storage, format = rgba8>, vector<2xsi32> -> vector<4xf32>
      %22 = shader.extract %texel[1] : vector<4xf32>
      %23 = shader.mul %22, %1 : f32
      %24 = shader.convert %23 : f32 to ui32
      %25 = shader.element %bins[%24 : ui32] : <!shader.array<64 x ui32>, workgroup>
      %26 = shader.atomic add %25(%2 : ui32) device : <ui32, workgroup> -> ui32
      shader.yield
    }
    shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
    %13 = shader.load %gl_LocalInvocationIndex : <ui32, input>
    %14 = shader.member %_57[0] : <!Totals, storage>
    %15 = shader.element %14[%13 : ui32] : <!shader.array<64 x ui32, stride = 4>, storage>
    %16 = shader.load %gl_LocalInvocationIndex : <ui32, input>
    %17 = shader.element %bins[%16 : ui32] : <!shader.array<64 x ui32>, workgroup>
    %18 = shader.load %17 : <ui32, workgroup>
    %19 = shader.atomic add %15(%18 : ui32) device : <ui32, storage> -> ui32
    shader.return
  }
}

