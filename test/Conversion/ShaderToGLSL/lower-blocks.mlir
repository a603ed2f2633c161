// RUN: shader-opt %s --glsl-lower-blocks --mlir-print-local-scope | FileCheck %s
// RUN: shader-opt %s --glsl-lower-blocks=flatten --mlir-print-local-scope | FileCheck %s --check-prefix=FLAT

!Plain = !shader.struct<"Plain" block {"a" : f32 offset(0)}>
!Gap = !shader.struct<"Gap" block {"late" : f32 offset(24), "early" : f32 offset(0)}>
!Tight = !shader.struct<"Tight" block {"list" : !shader.array<5 x f32, stride = 4> offset(0), "x" : f32 offset(20)}>

module attributes {glsl.version = 450 : i32, shader.lowered} {
// CHECK: @plain : !shader.struct<"Plain" block {"a" : f32 offset(0)}>
shader.resource uniform @plain : !Plain set(0) binding(0)
// CHECK: @gap : {{.*}}"early" : f32 offset(0), "_pad4" {{.*}} "_pad20" : f32 offset(20), "late" : f32 offset(24)
// FLAT: shader.resource handle @gap : !shader.array<2 x vector<4xf32>> {{.*}}debug_name = "Gap"
shader.resource uniform @gap : !Gap set(0) binding(1)
// CHECK: @tight : {{.*}}"words" : !shader.array<2 x vector<4xui32>, stride = 16>
shader.resource uniform @tight : !Tight set(0) binding(2)
// CHECK: @data : !shader.struct<"Tight" block {"list" {{.*}}glsl.std430
shader.resource storage @data : !Tight set(0) binding(3)

// CHECK-LABEL: @read_gap
// CHECK:         shader.member %gap[6]
shader.func @read_gap() -> f32 {
  %block = shader.address_of @gap : <!Gap, uniform>
  %member = shader.member %block[0] : <!Gap, uniform>
  %x = shader.load %member : <f32, uniform>
  shader.return %x : f32
}
// CHECK-LABEL: @read_tight
// CHECK:         shader.constant 1 : si32
// CHECK:         shader.extract %{{.*}}[1]
// CHECK-NEXT:    shader.bitcast
shader.func @read_tight() -> f32 {
  %block = shader.address_of @tight : <!Tight, uniform>
  %member = shader.member %block[1] : <!Tight, uniform>
  %x = shader.load %member : <f32, uniform>
  shader.return %x : f32
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
