// RUN: shader-translate --export-msl %s -o %t.metal
// RUN: FileCheck %s --input-file %t.metal
// RUN: shader-verify %S/Inputs/empty.comp --check-only --source %t.metal

module attributes {msl.version = 30000 : i32} {

// CHECK-LABEL: float parentheses(float a, float b, float c)
// CHECK-NEXT: return (a + b) * c - (a - b) - a * -(-c);
shader.func @parentheses(%a: f32 {shader.name = "a"}, %b: f32 {shader.name = "b"}, %c: f32 {shader.name = "c"}) -> f32 {
  %0 = shader.add %a, %b : f32
  %1 = shader.mul %0, %c : f32
  %2 = shader.sub %a, %b : f32
  %3 = shader.sub %1, %2 : f32
  %4 = shader.neg %c : f32
  %5 = shader.neg %4 : f32
  %6 = shader.mul %a, %5 : f32
  %7 = shader.sub %3, %6 : f32
  shader.return %7 : f32
}

// CHECK-LABEL: uint bits(uint a, uint b)
// CHECK-NEXT: return (a << (a + b)) | (a & 0x00ff0000u) | b;
shader.func @bits(%a: ui32 {shader.name = "a"}, %b: ui32 {shader.name = "b"}) -> ui32 {
  %mask = shader.constant 0xff0000 : ui32
  %0 = shader.add %a, %b : ui32
  %1 = shader.shl %a, %0 : ui32, ui32
  %2 = shader.and %a, %mask : ui32
  %3 = shader.or %1, %2 : ui32
  %4 = shader.or %3, %b : ui32
  shader.return %4 : ui32
}

// CHECK-LABEL: bool logic(bool a, bool b, bool c)
// CHECK-NEXT: return (a && b) || c || (b && c);
shader.func @logic(%a: i1 {shader.name = "a"}, %b: i1 {shader.name = "b"}, %c: i1 {shader.name = "c"}) -> i1 {
  %0 = shader.and %a, %b : i1
  %1 = shader.or %0, %c : i1
  %2 = shader.and %b, %c : i1
  %3 = shader.or %1, %2 : i1
  shader.return %3 : i1
}

// CHECK-LABEL: int2 resigned(uint a, uint b)
// CHECK-NEXT: return int2(a, b);
shader.func @resigned(%a: ui32 {shader.name = "a"}, %b: ui32 {shader.name = "b"}) -> vector<2xsi32> {
  %0 = shader.construct %a, %b : (ui32, ui32) -> vector<2xui32>
  %1 = shader.bitcast %0 : vector<2xui32> to vector<2xsi32>
  shader.return %1 : vector<2xsi32>
}

// CHECK-LABEL: float4 floats()
// CHECK-NEXT: return float4(0.1f, -0.0f, 1e-45f, 3.4028235e+38f);
shader.func @floats() -> vector<4xf32> {
  %0 = shader.constant dense<[0.1, -0.0, 0x00000001, 0x7F7FFFFF]> : vector<4xf32>
  shader.return %0 : vector<4xf32>
}

// CHECK-LABEL: float3 special()
// CHECK-NEXT: return float3(-INFINITY, NAN, as_type<float>(0x7fc00001u));
shader.func @special() -> vector<3xf32> {
  %0 = shader.constant dense<[0xFF800000, 0x7FC00000, 0x7FC00001]> : vector<3xf32>
  shader.return %0 : vector<3xf32>
}

// CHECK-LABEL: half2 halves()
// CHECK-NEXT: return half2(1.5h, half(INFINITY));
shader.func @halves() -> vector<2xf16> {
  %0 = shader.constant dense<[1.5, 0x7C00]> : vector<2xf16>
  shader.return %0 : vector<2xf16>
}

// CHECK-LABEL: int least()
// CHECK-NEXT: return (-2147483647 - 1);
shader.func @least() -> si32 {
  %0 = shader.constant -2147483648 : si32
  shader.return %0 : si32
}

// C++ would compute the sum as an int, and shift its carry back in.
// CHECK-LABEL: uchar narrow(uchar x)
// CHECK-NEXT: return uchar(uchar(x + x) >> uchar(1));
shader.func @narrow(%x: ui8 {shader.name = "x"}) -> ui8 {
  %one = shader.constant 1 : ui8
  %0 = shader.add %x, %x : ui8
  %1 = shader.shr %0, %one : ui8, ui8
  shader.return %1 : ui8
}

// CHECK-LABEL: void names(float _kernel, float _abs, float x_y, float x_y_1, float _1st, float vFLT_MAX)
shader.func @names(%0: f32 {shader.name = "kernel"}, %1: f32 {shader.name = "abs"},
                   %2: f32 {shader.name = "x*/\0Ay"}, %3: f32 {shader.name = "x__y"},
                   %4: f32 {shader.name = "1st"}, %5: f32 {shader.name = "FLT_MAX"}) {
  shader.return
}

shader.func @main0() attributes {msl.qualifier = "kernel"} {
  shader.return
}
}
