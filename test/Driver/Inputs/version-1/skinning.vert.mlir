!Camera = !shader.struct<"Camera" block id(89) {"viewProjection" : !shader.matrix<4 x vector<4xf32>> offset(0) matrix_stride(16)}>
!Skeleton = !shader.struct<"Skeleton" block id(34) {"bones" : !shader.array<? x !shader.matrix<4 x vector<4xf32>>, stride = 64> offset(0) matrix_stride(16) readonly row_major}>
!gl_PerVertex = !shader.struct<"gl_PerVertex" block id(86) {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module {
  shader.interface input @weights : vector<4xf32> io<location = 3> {id = 28 : i32}
  shader.resource storage @_36 : !Skeleton set(0) binding(1) qualifiers(readonly) {debug_name = "", id = 36 : i32}
  shader.interface input @joints : vector<4xui32> io<location = 2> {id = 40 : i32}
  shader.interface output @worldNormal : vector<3xf32> io<location = 0> {id = 68 : i32}
  shader.interface input @normal : vector<3xf32> io<location = 1> {id = 81 : i32}
  shader.interface output @_88 : !gl_PerVertex {debug_name = "", id = 88 : i32}
  shader.resource uniform @_91 : !Camera set(0) binding(0) {debug_name = "", id = 91 : i32}
  shader.interface input @position : vector<3xf32> io<location = 0> {id = 96 : i32}
  shader.entry_point "main" @main <vertex> interface [@weights, @_36, @joints, @worldNormal, @normal, @_88, @_91, @position]
  shader.func @main() attributes {id = 4 : i32} {
    %0 = shader.constant [dense<0.000000e+00> : vector<4xf32>, dense<0.000000e+00> : vector<4xf32>, dense<0.000000e+00> : vector<4xf32>, dense<0.000000e+00> : vector<4xf32>] : !shader.matrix<4 x vector<4xf32>>
    %1 = shader.constant 0 : si32
    %2 = shader.constant 4 : si32
    %weights = shader.address_of @weights : <vector<4xf32>, input>
    %joints = shader.address_of @joints : <vector<4xui32>, input>
    %_36 = shader.address_of @_36 : <!Skeleton, storage>
    %3 = shader.constant 1 : si32
    %normal = shader.address_of @normal : <vector<3xf32>, input>
    %worldNormal = shader.address_of @worldNormal : <vector<3xf32>, output>
    %_91 = shader.address_of @_91 : <!Camera, uniform>
    %position = shader.address_of @position : <vector<3xf32>, input>
    %4 = shader.constant 1.000000e+00 : f32
    %_88 = shader.address_of @_88 : <!gl_PerVertex, output>
    %skin = shader.var "skin" : <!shader.matrix<4 x vector<4xf32>>, function>
    %i = shader.var "i" : <si32, function>
    shader.store %skin, %0 : <!shader.matrix<4 x vector<4xf32>>, function>
    shader.store %i, %1 : <si32, function>
    shader.loop {
      %28 = shader.load %i : <si32, function>
      %29 = shader.compare lt %28, %2 : si32
      %30 = shader.not %29 : i1
      shader.if %30 {
        shader.break
      }
      %31 = shader.load %i : <si32, function>
      %32 = shader.element %weights[%31 : si32] : <vector<4xf32>, input>
      %33 = shader.load %32 : <f32, input>
      %34 = shader.load %i : <si32, function>
      %35 = shader.element %joints[%34 : si32] : <vector<4xui32>, input>
      %36 = shader.load %35 : <ui32, input>
      %37 = shader.member %_36[0] : <!Skeleton, storage>
      %38 = shader.element %37[%36 : ui32] : <!shader.array<? x !shader.matrix<4 x vector<4xf32>>, stride = 64>, storage>
      %39 = shader.load %38 : <!shader.matrix<4 x vector<4xf32>>, storage>
      %40 = shader.product %39, %33 : !shader.matrix<4 x vector<4xf32>>, f32 -> !shader.matrix<4 x vector<4xf32>>
      %41 = shader.load %skin : <!shader.matrix<4 x vector<4xf32>>, function>
      %42 = shader.extract %41[0] : !shader.matrix<4 x vector<4xf32>>
      %43 = shader.extract %40[0] : !shader.matrix<4 x vector<4xf32>>
      %44 = shader.add %42, %43 : vector<4xf32>
      %45 = shader.extract %41[1] : !shader.matrix<4 x vector<4xf32>>
      %46 = shader.extract %40[1] : !shader.matrix<4 x vector<4xf32>>
      %47 = shader.add %45, %46 : vector<4xf32>
      %48 = shader.extract %41[2] : !shader.matrix<4 x vector<4xf32>>
      %49 = shader.extract %40[2] : !shader.matrix<4 x vector<4xf32>>
      %50 = shader.add %48, %49 : vector<4xf32>
      %51 = shader.extract %41[3] : !shader.matrix<4 x vector<4xf32>>
      %52 = shader.extract %40[3] : !shader.matrix<4 x vector<4xf32>>
      %53 = shader.add %51, %52 : vector<4xf32>
      %54 = shader.construct %44, %47, %50, %53 : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xf32>) -> !shader.matrix<4 x vector<4xf32>>
      shader.store %skin, %54 : <!shader.matrix<4 x vector<4xf32>>, function>
      shader.yield
    } continuing {
      %28 = shader.load %i : <si32, function>
      %29 = shader.add %28, %3 : si32
      shader.store %i, %29 : <si32, function>
      shader.yield
    }
    %5 = shader.load %skin : <!shader.matrix<4 x vector<4xf32>>, function>
    %6 = shader.extract %5[0] : !shader.matrix<4 x vector<4xf32>>
    %7 = shader.swizzle %6 [0, 1, 2] : vector<4xf32> -> vector<3xf32>
    %8 = shader.extract %5[1] : !shader.matrix<4 x vector<4xf32>>
    %9 = shader.swizzle %8 [0, 1, 2] : vector<4xf32> -> vector<3xf32>
    %10 = shader.extract %5[2] : !shader.matrix<4 x vector<4xf32>>
    %11 = shader.swizzle %10 [0, 1, 2] : vector<4xf32> -> vector<3xf32>
    %12 = shader.construct %7, %9, %11 : (vector<3xf32>, vector<3xf32>, vector<3xf32>) -> !shader.matrix<3 x vector<3xf32>>
    %13 = shader.intrinsic inverse(%12) : (!shader.matrix<3 x vector<3xf32>>) -> !shader.matrix<3 x vector<3xf32>>
    %14 = shader.intrinsic transpose(%13) : (!shader.matrix<3 x vector<3xf32>>) -> !shader.matrix<3 x vector<3xf32>>
    %15 = shader.load %normal : <vector<3xf32>, input>
    %16 = shader.product %14, %15 : !shader.matrix<3 x vector<3xf32>>, vector<3xf32> -> vector<3xf32>
    shader.store %worldNormal, %16 : <vector<3xf32>, output>
    %17 = shader.member %_91[0] : <!Camera, uniform>
    %18 = shader.load %17 : <!shader.matrix<4 x vector<4xf32>>, uniform>
    %19 = shader.load %skin : <!shader.matrix<4 x vector<4xf32>>, function>
    %20 = shader.load %position : <vector<3xf32>, input>
    %21 = shader.extract %20[0] : vector<3xf32>
    %22 = shader.extract %20[1] : vector<3xf32>
    %23 = shader.extract %20[2] : vector<3xf32>
    %24 = shader.construct %21, %22, %23, %4 : (f32, f32, f32, f32) -> vector<4xf32>
    %25 = shader.product %19, %24 : !shader.matrix<4 x vector<4xf32>>, vector<4xf32> -> vector<4xf32>
    %26 = shader.product %18, %25 : !shader.matrix<4 x vector<4xf32>>, vector<4xf32> -> vector<4xf32>
    %27 = shader.member %_88[0] : <!gl_PerVertex, output>
    shader.store %27, %26 : <vector<4xf32>, output>
    shader.return
  }
}

