// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s --emit-bytecode | shader-opt | FileCheck %s

!Pair = !shader.struct<"Pair" {"a" : f32, "b" : si32}>
!Packed = !shader.struct<"Packed" {"a" : f32 offset(0), "b" : si32 offset(4)}>

// CHECK-LABEL: shader.func @constants(
shader.func @constants() {
  // CHECK: shader.constant 5.000000e-01 : f32
  %0 = shader.constant 5.000000e-01 : f32
  // CHECK: shader.constant dense<[1, -2]> : vector<2xsi32>
  %1 = shader.constant dense<[1, -2]> : vector<2xsi32>
  // CHECK: shader.constant true
  %2 = shader.constant true
  // CHECK: shader.constant [1.000000e+00 : f32, 2 : si32] : !Pair
  %3 = shader.constant [1.000000e+00 : f32, 2 : si32] : !Pair
  // CHECK: shader.constant zero : !shader.matrix<2 x vector<2xf32>>
  %4 = shader.constant zero : !shader.matrix<2 x vector<2xf32>>
  // CHECK: shader.undef : vector<3xf16>
  %5 = shader.undef : vector<3xf16>
  shader.return
}

// CHECK-LABEL: shader.func @arithmetic(
shader.func @arithmetic(%x: f32, %i: vector<2xsi32>, %n: vector<2xui8>, %b: i1) {
  // CHECK: shader.neg %{{.*}} : f32
  %0 = shader.neg %x : f32
  // CHECK: shader.not %{{.*}} : i1
  %1 = shader.not %b : i1
  // CHECK: shader.add %{{.*}}, %{{.*}} {shader.precise} : f32
  %2 = shader.add %x, %x {shader.precise} : f32
  // CHECK: shader.sub %{{.*}}, %{{.*}} : vector<2xsi32>
  %3 = shader.sub %i, %i : vector<2xsi32>
  // CHECK: shader.mul %{{.*}}, %{{.*}} {shader.relaxed} : f32
  %4 = shader.mul %x, %x {shader.relaxed} : f32
  // CHECK: shader.div %{{.*}}, %{{.*}} : f32
  %5 = shader.div %x, %x : f32
  // CHECK: shader.rem %{{.*}}, %{{.*}} : vector<2xsi32>
  %6 = shader.rem %i, %i : vector<2xsi32>
  // CHECK: shader.mod %{{.*}}, %{{.*}} : f32
  %7 = shader.mod %x, %x : f32
  // CHECK: shader.and %{{.*}}, %{{.*}} : i1
  %8 = shader.and %b, %b : i1
  // CHECK: shader.or %{{.*}}, %{{.*}} : vector<2xsi32>
  %9 = shader.or %i, %i : vector<2xsi32>
  // CHECK: shader.xor %{{.*}}, %{{.*}} : vector<2xsi32>
  %10 = shader.xor %i, %i : vector<2xsi32>
  // CHECK: shader.shl %{{.*}}, %{{.*}} : vector<2xsi32>, vector<2xui8>
  %11 = shader.shl %i, %n : vector<2xsi32>, vector<2xui8>
  // CHECK: shader.shr %{{.*}}, %{{.*}} : vector<2xui8>, vector<2xsi32>
  %12 = shader.shr %n, %i : vector<2xui8>, vector<2xsi32>
  // CHECK: shader.compare le %{{.*}}, %{{.*}} : vector<2xsi32>
  %13 = shader.compare le %i, %i : vector<2xsi32>
  // CHECK: shader.select %{{.*}}, %{{.*}}, %{{.*}} : vector<2xi1>, vector<2xui8>
  %14 = shader.select %13, %n, %n : vector<2xi1>, vector<2xui8>
  // CHECK: shader.select %{{.*}}, %{{.*}}, %{{.*}} : i1, vector<2xui8>
  %15 = shader.select %b, %n, %n : i1, vector<2xui8>
  shader.return
}

// CHECK-LABEL: shader.func @products(
shader.func @products(%m: !shader.matrix<2 x vector<3xf32>>, %n: !shader.matrix<4 x vector<2xf32>>, %u: vector<2xf32>, %v: vector<3xf32>, %x: f32) {
  // CHECK: shader.product %{{.*}}, %{{.*}} : !shader.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
  %0 = shader.product %m, %u : !shader.matrix<2 x vector<3xf32>>, vector<2xf32> -> vector<3xf32>
  // CHECK: shader.product %{{.*}}, %{{.*}} : vector<3xf32>, !shader.matrix<2 x vector<3xf32>> -> vector<2xf32>
  %1 = shader.product %v, %m : vector<3xf32>, !shader.matrix<2 x vector<3xf32>> -> vector<2xf32>
  // CHECK: shader.product %{{.*}}, %{{.*}} : !shader.matrix<2 x vector<3xf32>>, !shader.matrix<4 x vector<2xf32>> -> !shader.matrix<4 x vector<3xf32>>
  %2 = shader.product %m, %n : !shader.matrix<2 x vector<3xf32>>, !shader.matrix<4 x vector<2xf32>> -> !shader.matrix<4 x vector<3xf32>>
  // CHECK: shader.product %{{.*}}, %{{.*}} : !shader.matrix<2 x vector<3xf32>>, f32 -> !shader.matrix<2 x vector<3xf32>>
  %3 = shader.product %m, %x : !shader.matrix<2 x vector<3xf32>>, f32 -> !shader.matrix<2 x vector<3xf32>>
  // CHECK: shader.product %{{.*}}, %{{.*}} : vector<3xf32>, f32 -> vector<3xf32>
  %4 = shader.product %v, %x : vector<3xf32>, f32 -> vector<3xf32>
  shader.return
}

// CHECK-LABEL: shader.func @casts(
shader.func @casts(%x: f32, %address: vector<2xui32>, %pair: !Pair) {
  // CHECK: shader.convert %{{.*}} : f32 to si16
  %0 = shader.convert %x : f32 to si16
  // CHECK: shader.bitcast %{{.*}} : f32 to vector<2xf16>
  %1 = shader.bitcast %x : f32 to vector<2xf16>
  // CHECK: shader.bitcast %{{.*}} : vector<2xui32> to !shader.ptr<f32, physical>
  %2 = shader.bitcast %address : vector<2xui32> to !shader.ptr<f32, physical>
  // CHECK: shader.relayout %{{.*}} : !Pair to !Packed
  %3 = shader.relayout %pair : !Pair to !Packed
  shader.return
}

// CHECK-LABEL: shader.func @composites(
shader.func @composites(%x: f32, %i: si32, %v: vector<3xf32>) {
  // CHECK: shader.construct %{{.*}}, %{{.*}} : (vector<3xf32>, f32) -> vector<4xf32>
  %0 = shader.construct %v, %x : (vector<3xf32>, f32) -> vector<4xf32>
  // CHECK: shader.construct %{{.*}} : (f32) -> vector<2xf32>
  %1 = shader.construct %x : (f32) -> vector<2xf32>
  // CHECK: shader.construct %{{.*}}, %{{.*}} : (f32, si32) -> !Pair
  %2 = shader.construct %x, %i : (f32, si32) -> !Pair
  // CHECK: shader.extract %{{.*}}[1] : !Pair
  %3 = shader.extract %2[1] : !Pair
  // CHECK: shader.insert %{{.*}}, %{{.*}}[2] : vector<3xf32>
  %4 = shader.insert %x, %v[2] : vector<3xf32>
  // CHECK: shader.extract_dynamic %{{.*}}[%{{.*}} : si32] : vector<3xf32>
  %5 = shader.extract_dynamic %v[%i : si32] : vector<3xf32>
  // CHECK: shader.insert_dynamic %{{.*}}, %{{.*}}[%{{.*}} : si32] : vector<3xf32>
  %6 = shader.insert_dynamic %x, %v[%i : si32] : vector<3xf32>
  // CHECK: shader.swizzle %{{.*}} [2, 0] : vector<3xf32> -> vector<2xf32>
  %7 = shader.swizzle %v [2, 0] : vector<3xf32> -> vector<2xf32>
  shader.return
}

// CHECK-LABEL: shader.func @intrinsics(
shader.func @intrinsics(%x: f32, %v: vector<3xf32>) {
  // CHECK: shader.intrinsic smoothstep(%{{.*}}, %{{.*}}, %{{.*}}) : (f32, f32, f32) -> f32
  %0 = shader.intrinsic smoothstep(%x, %x, %x) : (f32, f32, f32) -> f32
  // CHECK: shader.intrinsic frexp(%{{.*}}) : (vector<3xf32>) -> (vector<3xf32>, vector<3xsi32>)
  %1:2 = shader.intrinsic frexp(%v) : (vector<3xf32>) -> (vector<3xf32>, vector<3xsi32>)
  // CHECK: shader.intrinsic demote() : () -> ()
  shader.intrinsic demote() : () -> ()
  shader.return
}
