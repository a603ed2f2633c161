// c = a * b for 16 x 16 matrices. Each workgroup computes a 4 x 4 tile of c, from
// tiles of a and b that it first copies to its own memory.
!Matrix = memref<16x16xf32>
!Tile = memref<4x4xf32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @matmul(%a: !Matrix, %b: !Matrix, %c: !Matrix)
      workgroup(%left: !Tile, %right: !Tile)
      kernel attributes {known_block_size = array<i32: 4, 4, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c16 = arith.constant 16 : index
    %zero = arith.constant 0.0 : f32
    %x = gpu.thread_id x
    %y = gpu.thread_id y
    %column = gpu.global_id x
    %row = gpu.global_id y

    %total = scf.for %start = %c0 to %c16 step %c4 iter_args(%outer = %zero) -> f32 {
      %fromColumn = arith.addi %start, %x : index
      %fromRow = arith.addi %start, %y : index
      %ofA = memref.load %a[%row, %fromColumn] : !Matrix
      %ofB = memref.load %b[%fromRow, %column] : !Matrix
      memref.store %ofA, %left[%y, %x] : !Tile
      memref.store %ofB, %right[%y, %x] : !Tile
      gpu.barrier
      %sum = scf.for %k = %c0 to %c4 step %c1 iter_args(%inner = %outer) -> f32 {
        %l = memref.load %left[%y, %k] : !Tile
        %r = memref.load %right[%k, %x] : !Tile
        %next = math.fma %l, %r, %inner : f32
        scf.yield %next : f32
      }
      gpu.barrier
      scf.yield %sum : f32
    }
    memref.store %total, %c[%row, %column] : !Matrix
    gpu.return
  }
}
