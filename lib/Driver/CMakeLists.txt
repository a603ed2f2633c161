add_shader_library(ShaderDriver
  BindingMap.cpp
  CheckMLIR.cpp
  Compiler.cpp
  EntryPoints.cpp
  FlutterAsset.cpp
  FlutterBackend.cpp
  GLSLBackend.cpp
  Input.cpp
  MSLBackend.cpp
  MSLOptions.cpp
  Messages.cpp
  Options.cpp
  SPIRVBackend.cpp
  SkSLBackend.cpp
  SpecConstants.cpp
  Stack.cpp
  Validate.cpp
  Variables.cpp
  PCH MLIR
  LINK
    MLIRAsmParser
    ShaderExportGLSL
    ShaderExportSkSL
    ShaderFrontend
    ShaderMLIRText
    ShaderToFlutter
    ShaderToGLSL
    ShaderToSkSL
    ShaderSPIRVExport
    ShaderSPIRVImport
    ShaderSPIRVToShader
    ShaderToSPIRV
    ShaderTargetFlutter
    ShaderTargetMSL
    ShaderToMSL
    ShaderTargetReflection)

configure_file(Version.cpp.in Version.cpp @ONLY)
target_sources(ShaderDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/Version.cpp)
