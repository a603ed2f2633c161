# The stand-in Metal library travels inside the executable.
set(stand_in ${PROJECT_SOURCE_DIR}/runtime/metal)
file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${stand_in} ${stand_in}/*)
list(TRANSFORM names PREPEND ${stand_in}/ OUTPUT_VARIABLE paths)
add_custom_command(OUTPUT StandIn.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${stand_in} "-DFILES=${names}"
    -DOUTPUT=StandIn.inc -P ${PROJECT_SOURCE_DIR}/cmake/EmbedFiles.cmake
  DEPENDS ${paths}
  VERBATIM)
set_source_files_properties(Metal/Toolchain.cpp PROPERTIES
  COMPILE_DEFINITIONS SHADER_LLVM_CLANG="${LLVM_TOOLS_BINARY_DIR}/clang++")

# What checks MSL without running it.
add_shader_library(ShaderVerifyText
  StandIn.inc
  Metal/AttributeRules.cpp
  Metal/CallRules.cpp
  Metal/Instrument.cpp
  Metal/Language.cpp
  Metal/Lint.cpp
  Metal/NameRules.cpp
  Metal/Rewrite.cpp
  Metal/Sanitizer.cpp
  Metal/Source.cpp
  Metal/StorageRules.cpp
  Metal/TextTarget.cpp
  Metal/Toolchain.cpp
  Metal/VersionRules.cpp
  Process.cpp
  Target.cpp
  Validation.cpp
  PCH LLVM
  LINK ShaderFrontend ShaderSPIRVGrammar LLVMBitReader LLVMCore LLVMSupport
    ${SHADER_SPIRV_TOOLS})
target_include_directories(ShaderVerifyText
  PUBLIC . ${stand_in}
  PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# Structures, like Vulkan's, are meant to be left zero where they are not named.
target_compile_options(ShaderVerifyText PUBLIC -Wno-missing-field-initializers)

add_shader_library(ShaderVerifyCheckOnly CheckOnly.cpp
  PCH LLVM
  LINK ShaderVerifyText)
find_package(Vulkan QUIET)
if(NOT LINUX OR NOT Vulkan_FOUND)
  add_library(ShaderVerify ALIAS ShaderVerifyCheckOnly)
  return()
endif()

# The scheduler reads the frame of a hook, which a tail call would give up.
set_source_files_properties(Metal/Hooks.cpp PROPERTIES
  COMPILE_OPTIONS -fno-optimize-sibling-calls)

add_shader_library(ShaderVerify
  Comparison.cpp
  Coverage.cpp
  Excuses.cpp
  Fields.cpp
  Flutter/Asset.cpp
  Flutter/Contract.cpp
  Flutter/Flutter.cpp
  Flutter/Host.cpp
  Flutter/NativeAsset.cpp
  Flutter/Painters.cpp
  Flutter/StageTarget.cpp
  Grammar.cpp
  Inputs.cpp
  Interface.cpp
  InterpretedRunner.cpp
  Interpreter/Arithmetic.cpp
  Interpreter/CooperativeMatrices.cpp
  Interpreter/Extensions.cpp
  Interpreter/Images.cpp
  Interpreter/Interpreter.cpp
  Interpreter/Invocation.cpp
  Interpreter/Latitude.cpp
  Interpreter/Memory.cpp
  Interpreter/Program.cpp
  Interpreter/Races.cpp
  Interpreter/RayQueries.cpp
  Interpreter/StandardFunctions.cpp
  Interpreter/Subgroups.cpp
  Interpreter/Workgroup.cpp
  Metal/Conventions.cpp
  Metal/Decorations.cpp
  Metal/Encoder.cpp
  Metal/GivenSlots.cpp
  Metal/Hazards.cpp
  Metal/Hooks.cpp
  Metal/Link.cpp
  Metal/Machine.cpp
  Metal/MeshEncoders.cpp
  Metal/MetalTarget.cpp
  Metal/Ordering.cpp
  Metal/Ports.cpp
  Metal/Precision.cpp
  Metal/Program.cpp
  Metal/Rays.cpp
  Metal/RecordEncoders.cpp
  Metal/Scheduler.cpp
  Metal/Slots.cpp
  Metal/StageLayout.cpp
  Metal/Texture.cpp
  Module.cpp
  Node.cpp
  Numbers.cpp
  Robustness.cpp
  SPIRVTarget.cpp
  Scene.cpp
  SceneHits.cpp
  SkSL/Binding.cpp
  SkSL/SkSLTarget.cpp
  SkSL/Skia.cpp
  Stages.cpp
  Trial.cpp
  Untyped.cpp
  Values.cpp
  Verify.cpp
  VertexLayout.cpp
  Vulkan/Descriptors.cpp
  Vulkan/Device.cpp
  Vulkan/Editor.cpp
  Vulkan/Harness.cpp
  Vulkan/Runner.cpp
  Vulkan/StageDraw.cpp
  Vulkan/StageHarness.cpp
  Vulkan/Structures.cpp
  Vulkan/Support.cpp
  Vulkan/UndefinedValues.cpp
  Vulkan/VertexInput.cpp
  PCH LLVM
  LINK ShaderVerifyText Vulkan::Vulkan)
target_include_directories(ShaderVerify SYSTEM PRIVATE
  ${SHADER_FLATBUFFERS_INCLUDE})
# A running shader calls these functions of the executable.
target_link_options(ShaderVerify INTERFACE
  LINKER:--export-dynamic-symbol=__metal_*
  LINKER:--undefined=__metal_input
  LINKER:--undefined=__metal_trace)
set_source_files_properties(Node.cpp PROPERTIES COMPILE_DEFINITIONS
  SHADER_SKIA_DRIVER="${PROJECT_SOURCE_DIR}/tools/shader-verify/skia/main.js")

# Without EGL, the verifier has no GLSL target.
find_package(OpenGL COMPONENTS OpenGL EGL)
if(OpenGL_OpenGL_FOUND AND OpenGL_EGL_FOUND)
  target_sources(ShaderVerify PRIVATE
    Flutter/GLPainter.cpp
    GL/Conventions.cpp
    GL/Decorations.cpp
    GL/Draws.cpp
    GL/Driver.cpp
    GL/GLSLTarget.cpp
    GL/Images.cpp
    GL/Partners.cpp
    GL/Ports.cpp
    GL/Reflection.cpp
    GL/Resources.cpp
    GL/Rewrite.cpp
    GL/Runner.cpp
    GL/Text.cpp
    GL/Uniforms.cpp
    GL/WebGL.cpp)
  target_link_libraries(ShaderVerify PUBLIC OpenGL::EGL OpenGL::OpenGL)
  set_source_files_properties(Verify.cpp Flutter/Painters.cpp PROPERTIES
    COMPILE_DEFINITIONS SHADER_HAS_OPENGL)
endif()
