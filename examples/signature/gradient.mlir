// A fragment stage in signature form that suits Flutter too: it reads only its
// own position and loose uniforms.

!Pixel = !shader.struct<"Pixel" {"position" : vector<4xf32> io<builtin = frag_coord>}>
!Input = !shader.struct<"Input" {"pixel" : !Pixel}>

shader.resource handle @width : f32 location(0)
shader.resource handle @tint : vector<4xf32> location(1)

shader.entry_point "main" @gradient <fragment>
shader.func @gradient(%input: !Input {shader.name = "input"})
    -> (vector<4xf32> {shader.name = "color", shader.io = #shader.io<location = 0>}) {
  %pixel = shader.extract %input[0] : !Input
  %position = shader.extract %pixel[0] : !Pixel
  %x = shader.extract %position[0] : vector<4xf32>
  %widthPointer = shader.address_of @width : <f32, handle>
  %width = shader.load %widthPointer : <f32, handle>
  %fraction = shader.div %x, %width : f32
  %tintPointer = shader.address_of @tint : <vector<4xf32>, handle>
  %tint = shader.load %tintPointer : <vector<4xf32>, handle>
  %color = shader.product %tint, %fraction : vector<4xf32>, f32 -> vector<4xf32>
  shader.return %color : vector<4xf32>
}
