// Each workgroup adds up 64 values, halving them in its own memory.
!Partial = memref<64xf32, #gpu.address_space<workgroup>>

gpu.module @kernels {
  gpu.func @reduce(%values: memref<?xf32>, %sums: memref<?xf32>)
      workgroup(%partial: !Partial)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c32 = arith.constant 32 : index
    %thread = gpu.thread_id x
    %i = gpu.global_id x
    %value = memref.load %values[%i] : memref<?xf32>
    memref.store %value, %partial[%thread] : !Partial
    gpu.barrier

    scf.for %round = %c0 to %c6 step %c1 {
      %half = arith.shrui %c32, %round : index
      %active = arith.cmpi ult, %thread, %half : index
      scf.if %active {
        %other = arith.addi %thread, %half : index
        %left = memref.load %partial[%thread] : !Partial
        %right = memref.load %partial[%other] : !Partial
        %sum = arith.addf %left, %right : f32
        memref.store %sum, %partial[%thread] : !Partial
      }
      gpu.barrier
    }

    %first = arith.cmpi eq, %thread, %c0 : index
    scf.if %first {
      %group = gpu.block_id x
      %total = memref.load %partial[%c0] : !Partial
      memref.store %total, %sums[%group] : memref<?xf32>
    }
    gpu.return
  }
}
