// y = a * x + y, for the first `count` elements.
gpu.module @kernels {
  gpu.func @saxpy(%a: f32, %count: i32, %x: memref<?xf32>, %y: memref<?xf32>)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %i = gpu.global_id x
    %end = arith.index_cast %count : i32 to index
    %inside = arith.cmpi ult, %i, %end : index
    scf.if %inside {
      %xi = memref.load %x[%i] : memref<?xf32>
      %yi = memref.load %y[%i] : memref<?xf32>
      %sum = math.fma %a, %xi, %yi : f32
      memref.store %sum, %y[%i] : memref<?xf32>
    }
    gpu.return
  }
}
