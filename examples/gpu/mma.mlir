// c += a * b for 32 x 32 matrices of halves. Each workgroup is one subgroup, and
// computes a 16 x 16 tile of c with the GPU's matrix instructions.
!Matrix = memref<32x32xf16>
!A = !gpu.mma_matrix<16x16xf16, "AOp">
!B = !gpu.mma_matrix<16x16xf16, "BOp">
!C = !gpu.mma_matrix<16x16xf16, "COp">

gpu.module @kernels {
  gpu.func @mma(%a: !Matrix, %b: !Matrix, %c: !Matrix)
      kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c16 = arith.constant 16 : index
    %c32 = arith.constant 32 : index
    %x = gpu.block_id x
    %y = gpu.block_id y
    %column = arith.muli %x, %c16 : index
    %row = arith.muli %y, %c16 : index

    %start = gpu.subgroup_mma_load_matrix %c[%row, %column] {leadDimension = 32 : index} : !Matrix -> !C
    %total = scf.for %k = %c0 to %c32 step %c16 iter_args(%sum = %start) -> !C {
      %left = gpu.subgroup_mma_load_matrix %a[%row, %k] {leadDimension = 32 : index} : !Matrix -> !A
      %right = gpu.subgroup_mma_load_matrix %b[%k, %column] {leadDimension = 32 : index} : !Matrix -> !B
      %next = gpu.subgroup_mma_compute %left, %right, %sum : !A, !B -> !C
      scf.yield %next : !C
    }
    gpu.subgroup_mma_store_matrix %total, %c[%row, %column] {leadDimension = 32 : index} : !C, !Matrix
    gpu.return
  }
}
