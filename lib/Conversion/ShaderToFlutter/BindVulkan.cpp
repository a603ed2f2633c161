//===- BindVulkan.cpp - One block of values, and the images ---------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_BINDVULKANPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

/// Those below are the engine's own.
constexpr unsigned kFirstBinding = 64;
/// The range of a uniform buffer that every device has.
constexpr uint64_t kMaxBlockBytes = 16384;

static StructType getBlockType(ArrayRef<ResourceOp> values) {
  MLIRContext *context = values.front()->getContext();
  SmallVector<StructMember> members;
  for (ResourceOp value : values)
    members.push_back(
        {StringAttr::get(context, value.getSourceName()), value.getType()});
  return StructType::get(context, StringAttr::get(context, "Uniforms"), members,
                         /*isBlock=*/true, /*id=*/0);
}

static LogicalResult checkSize(StructType type, ArrayRef<ResourceOp> values) {
  for (auto [offset, index] :
       llvm::zip(getMemberOffsets(type, LayoutRule::Std140),
                 llvm::seq(type.size()))) {
    ResourceOp value = values[index];
    if (offset + getLayout(value.getType(), LayoutRule::Std140).size >
        kMaxBlockBytes)
      return emitError(value.getLoc())
             << "with '" << value.getSourceName() << "' the uniforms pass the "
             << kMaxBlockBytes
             << " bytes that Vulkan promises; each element of an array takes "
                "at least 16, so use vec4s, or keep the data in an image";
  }
  return success();
}

static LogicalResult gather(Program &program, ArrayRef<ResourceOp> values) {
  StructType type = getBlockType(values);
  if (failed(checkSize(type, values)))
    return failure();
  AddressMap addresses = collectAddresses(program.getModule());
  auto block = program.createVariable<ResourceOp>(
      program.getEntryPoint(), Space::Uniform, "uniforms", type);
  block.setSet(0);
  block.setBinding(kFirstBinding);
  MLIRContext *context = block.getContext();
  block->setAttr(kWords, DenseBoolArrayAttr::get(
                             context, markWords(type, LayoutRule::Std140)));
  // The name that impellerc's assets have.
  block->setAttr(
      kListedName,
      StringAttr::get(context,
                      "_RESERVED_IDENTIFIER_FIXUP_gl_DefaultUniformBlock"));
  for (unsigned index : llvm::seq(type.size())) {
    ResourceOp value = values[index];
    for (AddressOfOp address : addresses.lookup(value.getSymNameAttr())) {
      ShaderBuilder b(address);
      setSpace(address, Space::Uniform);
      replaceOp(address, b.part(b.address(block), index));
    }
    program.erase(value);
  }
  return success();
}

namespace {
struct BindVulkan : ProgramPass<flutter::impl::BindVulkanPassBase<BindVulkan>> {
  LogicalResult run(Program &program) override {
    SmallVector<ResourceOp> values, images;
    for (ResourceOp resource : program.getModule().getOps<ResourceOp>())
      (isImage(resource.getType()) ? images : values).push_back(resource);
    unsigned binding = kFirstBinding + !values.empty();
    for (ResourceOp image : images) {
      image.removeLocationAttr();
      image.setSet(0);
      image.setBinding(binding++);
      image->moveBefore(program.getEntryPoint());
    }
    program.getEntryPoint().setName("main");
    return values.empty() ? success() : gather(program, values);
  }
};
} // namespace
