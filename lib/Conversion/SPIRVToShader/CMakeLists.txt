add_shader_library(ShaderSPIRVToShader
  ArithmeticPatterns.cpp
  CompositePatterns.cpp
  FlattenRegions.cpp
  Globals.cpp
  ImagePatterns.cpp
  IntegerPatterns.cpp
  MatrixPatterns.cpp
  MemoryPatterns.cpp
  Patterns.cpp
  SPIRVToShader.cpp
  Structurizer.cpp
  Types.cpp
  UntypedPatterns.cpp
  Values.cpp
  PCH SPIRV
  LINK MLIRPass ShaderSPIRVExtDialect ShaderSPIRVTables ShaderTransforms)
