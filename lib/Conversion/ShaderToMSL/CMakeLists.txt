add_shader_library(ShaderToMSL
  BindResources.cpp
  BuildEntry.cpp
  CheckSupport.cpp
  LowerArrayLength.cpp
  LowerAtomics.cpp
  LowerBarriers.cpp
  LowerBuiltins.cpp
  LowerConstants.cpp
  LowerDiscard.cpp
  LowerImages.cpp
  LowerInterface.cpp
  LowerMath.cpp
  LowerRayQueries.cpp
  LowerResources.cpp
  LowerSubgroups.cpp
  Lowering.cpp
  MatchLayout.cpp
  Pipeline.cpp
  Placement.cpp
  SplitSamplers.cpp
  TypeImages.cpp
  WrapIntegers.cpp
  PCH MLIR
  LINK ShaderMSL)
