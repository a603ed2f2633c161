// RUN: shader-opt %s --msl-pull-vertices | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-pull-vertices | diff %t -

// CHECK: shader.global private @x : f32
// CHECK: msl.argument storage @spvVertexBuffer0 {{.*}} #msl.slot<buffer, 30, role = vertices, of = 0>
// CHECK: %[[X:.*]] = shader.bitcast %{{.*}} : ui32 to f32
// CHECK: shader.store %{{.*}}, %[[X]] : <f32, private>
!gl_PerVertex = !shader.struct<"gl_PerVertex" block {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module attributes {msl.options = {vertexLayout = [#msl.vertex_binding<binding = 0, stride = 8>, #msl.vertex_attribute<location = 0, binding = 0, format = 100, offset = 0>]}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @vertex : !gl_PerVertex {debug_name = ""}
  shader.interface input @x : f32 io<location = 0>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %x = shader.address_of @x : <f32, input>
    %vertex = shader.address_of @vertex : <!gl_PerVertex, output>
    %0 = shader.load %x : <f32, input>
    %1 = shader.member %vertex[1] : <!gl_PerVertex, output>
    shader.store %1, %0 : <f32, output>
    shader.return
  }
}
