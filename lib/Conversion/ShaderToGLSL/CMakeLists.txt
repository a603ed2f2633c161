add_shader_library(ShaderToGLSL
  AdjacentStage.cpp
  AvoidRefusals.cpp
  BindResources.cpp
  CheckLimits.cpp
  CheckSupport.cpp
  CopyColors.cpp
  FitTessControl.cpp
  Functions.cpp
  KeepPrecision.cpp
  LowerBlocks.cpp
  LowerConstants.cpp
  LowerFunctions.cpp
  LowerImages.cpp
  LowerInterface.cpp
  LowerOperators.cpp
  Lowering.cpp
  Pipeline.cpp
  PCH Shader
  LINK ShaderGLSLDialect ShaderSyntax ShaderTransforms)
