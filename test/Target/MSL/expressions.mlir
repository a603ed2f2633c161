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
