find_package(Vulkan REQUIRED)

add_shader_library(ShaderVerify
  Comparison.cpp
  Inputs.cpp
  Interface.cpp
  Module.cpp
  Process.cpp
  Target.cpp
  Values.cpp
  Verify.cpp
  Vulkan/Descriptors.cpp
  Vulkan/Device.cpp
  Vulkan/Editor.cpp
  Vulkan/Harness.cpp
  Vulkan/Runner.cpp
  Vulkan/UndefinedValues.cpp
  PCH LLVM
  LINK ShaderFrontend LLVMSupport SPIRV-Tools-static Vulkan::Vulkan)
target_include_directories(ShaderVerify PRIVATE .)
# Vulkan's structures are meant to be left zero where they are not named.
target_compile_options(ShaderVerify PRIVATE -Wno-missing-field-initializers)
