add_shader_library(ShaderToSkSL
  BakeConstants.cpp
  CheckGrowth.cpp
  CheckSupport.cpp
  FitLimits.cpp
  FlattenUniforms.cpp
  HideConstants.cpp
  LoopAnalysis.cpp
  LowerArrayValues.cpp
  LowerExits.cpp
  LowerImages.cpp
  LowerIntegers.cpp
  LowerIntrinsics.cpp
  LowerLoops.cpp
  LowerMatrices.cpp
  LowerSubscripts.cpp
  LowerSwitches.cpp
  Lowering.cpp
  NameArguments.cpp
  NameShuffles.cpp
  OutlineDeepStatements.cpp
  Pipeline.cpp
  SpecializeFunctions.cpp
  WrapEntry.cpp
  WrapNestedArrays.cpp
  PCH MLIR
  LINK ShaderSkSLDialect ShaderSyntax ShaderTransforms)
