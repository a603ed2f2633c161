//===- GPUToShader.cpp - From the gpu dialect to the shader dialect -------===//

#include "ShaderDialect/Conversion/GPUToShader/Passes.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h"
#include "mlir/Conversion/ArithToSPIRV/ArithToSPIRV.h"
#include "mlir/Conversion/GPUToSPIRV/GPUToSPIRVPass.h"
#include "mlir/Conversion/MathToSPIRV/MathToSPIRVPass.h"
#include "mlir/Conversion/MemRefToSPIRV/MemRefToSPIRVPass.h"
#include "mlir/Conversion/SCFToSPIRV/SCFToSPIRVPass.h"
#include "mlir/Conversion/VectorToSPIRV/VectorToSPIRVPass.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/Dialect/SPIRV/IR/TargetAndABI.h"
#include "mlir/Dialect/SPIRV/Transforms/Passes.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Pass/PassManager.h"

namespace mlir::shader {
#define GEN_PASS_DEF_PREPAREGPUKERNELSPASS
#include "ShaderDialect/Conversion/GPUToShader/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;

/// Without these capabilities, upstream would narrow or emulate types.
static spirv::TargetEnvAttr getDefaultTarget(MLIRContext *context) {
  using enum spirv::Capability;
  auto triple = spirv::VerCapExtAttr::get(
      spirv::Version::V_1_6,
      {Shader, Float16, Float64, Int8, Int16, Int64, StorageBuffer8BitAccess,
       StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformArithmetic,
       GroupNonUniformBallot, GroupNonUniformClustered, GroupNonUniformShuffle,
       GroupNonUniformShuffleRelative, GroupNonUniformVote,
       CooperativeMatrixKHR},
      {spirv::Extension::SPV_KHR_storage_buffer_storage_class,
       spirv::Extension::SPV_KHR_8bit_storage,
       spirv::Extension::SPV_KHR_16bit_storage,
       spirv::Extension::SPV_KHR_cooperative_matrix},
      context);
  return spirv::TargetEnvAttr::get(triple,
                                   spirv::getDefaultResourceLimits(context));
}

static LogicalResult addEntryPointABI(gpu::GPUFuncOp kernel) {
  if (spirv::lookupEntryPointABI(kernel))
    return success();
  std::optional<ArrayRef<int32_t>> size = kernel.getKnownBlockSize();
  if (!size)
    return kernel.emitError("a kernel needs 'known_block_size', as a shader's "
                            "workgroup size is fixed");
  kernel->setDiscardableAttr(
      spirv::getEntryPointABIAttrName(),
      spirv::getEntryPointABIAttr(kernel.getContext(), *size));
  return success();
}

static void allocateAttributions(gpu::GPUFuncOp function) {
  auto builder = OpBuilder::atBlockBegin(&function.front());
  for (BlockArgument buffer : function.getWorkgroupAttributions())
    buffer.replaceAllUsesWith(memref::AllocOp::create(
        builder, buffer.getLoc(), cast<MemRefType>(buffer.getType())));
  for (BlockArgument buffer : function.getPrivateAttributions())
    buffer.replaceAllUsesWith(memref::AllocaOp::create(
        builder, buffer.getLoc(), cast<MemRefType>(buffer.getType())));
  unsigned count = function.getFunctionType().getNumInputs();
  function.front().eraseArguments(count,
                                  function.front().getNumArguments() - count);
  function->setAttr(gpu::GPUFuncOp::getNumWorkgroupAttributionsAttrName(),
                    builder.getI64IntegerAttr(0));
  function.removeWorkgroupAttribAttrsAttr();
  function.removePrivateAttribAttrsAttr();
}

/// Upstream sets the results of a loop only at the end of a trip.
static void guardResults(scf::ForOp loop) {
  std::optional<APInt> trips = loop.getStaticTripCount();
  if (!loop.getNumResults() || (trips && !trips->isZero()))
    return;
  ImplicitLocOpBuilder b(loop.getLoc(), loop);
  Value runs =
      arith::CmpIOp::create(b,
                            loop.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                  : arith::CmpIPredicate::slt,
                            loop.getLowerBound(), loop.getUpperBound());
  auto guard = scf::IfOp::create(b, loop.getResultTypes(), runs,
                                 /*withElseRegion=*/true);
  loop->replaceAllUsesWith(guard);
  b.setInsertionPointToEnd(guard.elseBlock());
  scf::YieldOp::create(b, loop.getInitArgs());
  b.setInsertionPointToEnd(guard.thenBlock());
  loop->moveBefore(scf::YieldOp::create(b, loop.getResults()));
}

static void mapAddressSpaces(ModuleOp module) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](gpu::AddressSpaceAttr space) -> Attribute {
    return spirv::StorageClassAttr::get(
        space.getContext(), space.getValue() == gpu::AddressSpace::Workgroup
                                ? spirv::StorageClass::Workgroup
                            : space.getValue() == gpu::AddressSpace::Private
                                ? spirv::StorageClass::Function
                                : spirv::StorageClass::StorageBuffer);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}

namespace {
struct PrepareGPUKernels
    : shader::impl::PrepareGPUKernelsPassBase<PrepareGPUKernels> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (module.getOps<gpu::GPUModuleOp>().empty()) {
      module.emitError("expected a 'gpu.module'");
      return signalPassFailure();
    }
    for (Operation &op : llvm::make_early_inc_range(*module.getBody())) {
      if (isa<gpu::GPUModuleOp>(op))
        continue;
      op.dropAllDefinedValueUses();
      op.erase();
    }
    if (!spirv::lookupTargetEnv(module))
      module->setAttr(spirv::getTargetEnvAttrName(),
                      getDefaultTarget(&getContext()));
    module.walk([&](gpu::GPUFuncOp function) {
      if (function.isKernel() && failed(addEntryPointABI(function)))
        signalPassFailure();
      allocateAttributions(function);
    });
    module.walk(guardResults);
    mapAddressSpaces(module);
  }
};
} // namespace

void shader::buildGPUToShaderPipeline(OpPassManager &manager) {
  manager.addPass(createPrepareGPUKernelsPass());
  // Math is the one dialect that the next pass leaves out.
  manager.addPass(createConvertMathToSPIRVPass());
  manager.addPass(createConvertGPUToSPIRVPass());
  manager.addNestedPass<spirv::ModuleOp>(
      spirv::createSPIRVLowerABIAttributesPass());
  manager.addPass(createConvertSPIRVToShaderPass());
}

void shader::registerGPUToShader(DialectRegistry &registry) {
  registry.insert<arith::ArithDialect, func::FuncDialect, gpu::GPUDialect,
                  math::MathDialect, memref::MemRefDialect, scf::SCFDialect,
                  vector::VectorDialect>();
  registerPass([] { return createPrepareGPUKernelsPass(); });
  registerPass([] { return createConvertArithToSPIRVPass(); });
  registerPass([] { return createConvertGPUToSPIRVPass(); });
  registerPass([] { return createConvertMathToSPIRVPass(); });
  registerPass([] { return createConvertMemRefToSPIRVPass(); });
  registerPass([] { return createConvertVectorToSPIRVPass(); });
  registerPass([] { return createMapMemRefStorageClassPass(); });
  registerPass([] { return createSCFToSPIRV(); });
  registerPass([] { return spirv::createSPIRVLowerABIAttributesPass(); });
  registerPass([] { return spirv::createSPIRVUpdateVCEPass(); });
  PassPipelineRegistration<>("gpu-to-shader-pipeline",
                             "Convert the kernels of gpu.modules to shaders",
                             buildGPUToShaderPipeline);
}
