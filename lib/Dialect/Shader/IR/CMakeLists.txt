add_shader_library(ShaderDialect
  Assembly.cpp
  ControlOps.cpp
  ImageOps.cpp
  Intrinsics.cpp
  Layout.cpp
  MemoryOps.cpp
  ShaderAttributes.cpp
  ShaderBuilder.cpp
  ShaderDialect.cpp
  ShaderTypes.cpp
  StructureOps.cpp
  ValueOps.cpp
  VerifyEntryPoint.cpp
  PCH MLIR
  LINK MLIRFunctionInterfaces MLIRInferTypeOpInterface MLIRIR
    MLIRSideEffectInterfaces)
