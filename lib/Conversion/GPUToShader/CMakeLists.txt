add_shader_library(ShaderGPUToShader GPUToShader.cpp
  PCH SPIRV
  LINK MLIRGPUToSPIRV MLIRMathToSPIRV MLIRMemRefToSPIRV MLIRSPIRVTransforms
    ShaderSPIRVToShader)
