add_shader_library(ShaderTransforms
  FlattenSignature.cpp
  HoistGlobals.cpp
  PromoteParameters.cpp
  PrintLayout.cpp
  SelectEntryPoint.cpp
  Signature.cpp
  SignatureToGlobals.cpp
  Simplify.cpp
  SinkVariables.cpp
  Utils.cpp
  PCH MLIR
  LINK MLIRPass ShaderDialect)
