add_shader_library(ShaderTransforms
  Evaluate.cpp
  FlattenInterface.cpp
  FlattenSignature.cpp
  GlobalsToSignature.cpp
  Growth.cpp
  HoistGlobals.cpp
  LoopBound.cpp
  LowerAggregates.cpp
  PrintLayout.cpp
  PromoteParameters.cpp
  PropagateTypes.cpp
  SelectEntryPoint.cpp
  Signature.cpp
  SignatureToGlobals.cpp
  Simplify.cpp
  SinkVariables.cpp
  Utils.cpp
  PCH MLIR
  LINK MLIRPass ShaderDialect)
