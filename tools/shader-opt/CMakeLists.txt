add_shader_tool(shader-opt shader-opt.cpp LINK MLIROptLib ShaderGPUToShader ShaderInitAll
  ShaderMLIRText)
