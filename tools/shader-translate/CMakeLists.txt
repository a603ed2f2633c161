add_shader_tool(shader-translate shader-translate.cpp LINK ShaderInitAll
  ShaderMLIRText)
