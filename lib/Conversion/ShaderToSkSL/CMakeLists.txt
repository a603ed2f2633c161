add_shader_library(ShaderToSkSL
  CheckSupport.cpp
  FitLimits.cpp
  HideConstants.cpp
  LowerExits.cpp
  LowerImages.cpp
  LowerIntegers.cpp
  LowerIntrinsics.cpp
  LowerLiterals.cpp
  Lowering.cpp
  NameArguments.cpp
  NameShuffles.cpp
  OutlineDeepStatements.cpp
  Pipeline.cpp
  ReportCosts.cpp
  WrapEntry.cpp
  PCH Shader
  LINK ShaderSkSLDialect ShaderSyntax ShaderToFlutter ShaderTransforms)
