add_shader_library(ShaderDriver
  BindingMap.cpp
  Compiler.cpp
  EntryPoints.cpp
  Input.cpp
  Messages.cpp
  Options.cpp
  SPIRVBackend.cpp
  Stack.cpp
  PCH MLIR
  LINK
    MLIRAsmParser
    ShaderFrontend
    ShaderMLIRText
    ShaderSPIRVImport
    ShaderSPIRVToShader
    ShaderToSPIRV
    ShaderTargetReflection)

configure_file(Version.cpp.in Version.cpp @ONLY)
target_sources(ShaderDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Version.cpp)
