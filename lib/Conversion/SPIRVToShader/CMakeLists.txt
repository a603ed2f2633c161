add_shader_library(ShaderSPIRVRules
  ArithmeticRules.cpp
  CompositeRules.cpp
  Converter.cpp
  Direct.cpp
  FunctionRules.cpp
  Globals.cpp
  ImageRules.cpp
  IntegerRules.cpp
  MatrixRules.cpp
  MemoryRules.cpp
  Rules.cpp
  Scopes.cpp
  Structurizer.cpp
  Types.cpp
  UntypedRules.cpp
  PCH Shader
  LINK MLIRPass ShaderSPIRVDecode ShaderSPIRVTables ShaderTransforms)

add_subdirectory(Dialect)
