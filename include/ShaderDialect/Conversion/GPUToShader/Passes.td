//===- Passes.td - From the gpu dialect to the shader dialect -------------===//

#ifndef SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_TD
#define SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_TD

include "mlir/Pass/PassBase.td"

def PrepareGPUKernelsPass : Pass<"gpu-prepare-kernels", "::mlir::ModuleOp"> {
  let summary = "Give kernels what upstream's conversion to SPIR-V demands";
  let description = [{
    *Requires:* each kernel has `known_block_size` or `spirv.entry_point_abi`.

    *Ensures:* the module holds only its `gpu.module`s, and has a
    `spirv.target_env`, by default one with all of Vulkan's scalar types and
    subgroup operations. Kernels have `spirv.entry_point_abi`. Workgroup and
    private attributions are allocations, and `#gpu.address_space`s are storage
    classes. An `scf.for` with results runs only if it makes a trip.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect",
                           "::mlir::spirv::SPIRVDialect"];
}

#endif // SHADERDIALECT_CONVERSION_GPUTOSHADER_PASSES_TD
