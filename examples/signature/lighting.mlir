// A vertex and a fragment stage as a language front end would write them: plain
// functions whose parameters and results say where they sit in the pipeline.

!Surface = !shader.struct<"Surface" {
  "normal" : vector<3xf32> io<location = 1>,
  "color" : vector<4xf32>}>
!Vertex = !shader.struct<"Vertex" {
  "position" : vector<4xf32> io<location = 0>,
  "surface" : !Surface,
  "instance" : ui32 io<builtin = instance_index>}>
!Varyings = !shader.struct<"Varyings" {
  "position" : vector<4xf32> io<builtin = position>,
  "surface" : !Surface,
  "instance" : ui32 io<location = 0>}>
!Fragment = !shader.struct<"Fragment" {
  "varyings" : !Varyings,
  "front" : i1 io<builtin = front_facing>}>

// No offsets are declared, so the block is laid out by std140.
!Matrix = !shader.matrix<4 x vector<4xf32>>
!Scene = !shader.struct<"Scene" {"transform" : !Matrix, "light" : vector<3xf32>}>
shader.resource uniform @scene : !Scene set(0) binding(0)

shader.entry_point "place" @place <vertex>
shader.func @place(%vertex: !Vertex {shader.name = "input"}) -> !Varyings {
  %scene = shader.address_of @scene : <!Scene, uniform>
  %member = shader.member %scene[0] : <!Scene, uniform>
  %transform = shader.load %member : <!Matrix, uniform>
  %position = shader.extract %vertex[0] : !Vertex
  %clip = shader.product %transform, %position
      : !Matrix, vector<4xf32> -> vector<4xf32>
  %surface = shader.extract %vertex[1] : !Vertex
  %instance = shader.extract %vertex[2] : !Vertex
  %varyings = shader.construct %clip, %surface, %instance
      : (vector<4xf32>, !Surface, ui32) -> !Varyings
  shader.return %varyings : !Varyings
}

shader.entry_point "shade" @shade <fragment>
shader.func @shade(%fragment: !Fragment {shader.name = "input"})
    -> (vector<4xf32> {shader.name = "color", shader.io = #shader.io<location = 0>}) {
  %varyings = shader.extract %fragment[0] : !Fragment
  %surface = shader.extract %varyings[1] : !Varyings
  %normal = shader.extract %surface[0] : !Surface
  %reverse = shader.neg %normal : vector<3xf32>
  %front = shader.extract %fragment[1] : !Fragment
  %facing = shader.select %front, %normal, %reverse : i1, vector<3xf32>

  %scene = shader.address_of @scene : <!Scene, uniform>
  %member = shader.member %scene[1] : <!Scene, uniform>
  %light = shader.load %member : <vector<3xf32>, uniform>
  %cosine = shader.intrinsic dot(%facing, %light)
      : (vector<3xf32>, vector<3xf32>) -> f32
  %ambient = shader.constant 0.125 : f32
  %brightness = shader.intrinsic max(%cosine, %ambient) : (f32, f32) -> f32
  %color = shader.extract %surface[1] : !Surface
  %lit = shader.product %color, %brightness
      : vector<4xf32>, f32 -> vector<4xf32>
  shader.return %lit : vector<4xf32>
}
