add_shader_library(ShaderMSL
  MSLOps.cpp
  Names.cpp
  Options.cpp
  SamplerState.cpp
  VertexFormat.cpp
  VertexLayout.cpp
  PCH Shader
  LINK ShaderSupport ShaderSyntax)
