//===- Support.h - What a device can run ------------------------*- C++ -*-===//
//
// Keeps a module from a driver that lacks what it needs.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_VULKAN_SUPPORT_H
#define SHADERDIALECT_LIB_VERIFY_VULKAN_SUPPORT_H

#include "Device.h"
#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify {

/// Refuses what the device would run wrongly, or crash on.
llvm::Error checkSupport(const Device &device, const Shader &shader);

/// Names what `shader` has that only the interpreter runs, or nothing.
llvm::StringRef findInterpretedFeature(const Device &device,
                                       const Shader &shader);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_VULKAN_SUPPORT_H
