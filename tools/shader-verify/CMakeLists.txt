add_shader_tool(shader-verify shader-verify.cpp LINK ShaderVerify)
