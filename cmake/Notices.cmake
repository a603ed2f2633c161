# Installs the licence notices of all that is linked into our programs and library.

set(linked
  LLVM=$<TARGET_FILE:LLVMSupport>
  MLIR=$<TARGET_FILE:MLIRIR>
  glslang=$<TARGET_FILE:glslang::glslang>
  SPIRV-Tools=$<TARGET_FILE:${SHADER_SPIRV_TOOLS}>
  SPIRV-Headers=${SHADER_SPIRV_GRAMMAR}
  FlatBuffers=${SHADER_FLATBUFFERS_INCLUDE}/flatbuffers/flatbuffers.h)
# On macOS it is a shared library of the system.
if(SHADER_ZLIB MATCHES "\\.a$")
  list(APPEND linked zlib=${SHADER_ZLIB})
endif()
if(SHADER_STATIC_TOOLS)
  foreach(library libc libstdc++)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${library}.a
      OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
    list(APPEND linked ${library}=${archive})
  endforeach()
endif()

install(CODE "
  set(python [[${Python3_EXECUTABLE}]])
  set(script [[${CMAKE_CURRENT_LIST_DIR}/gather_notices.py]])
  set(gathered [[${PROJECT_BINARY_DIR}/notices]])
  set(linked [[${linked}]])")
install(CODE [[
  file(REMOVE_RECURSE ${gathered})
  file(MAKE_DIRECTORY ${gathered})
  execute_process(COMMAND ${python} ${script} ${gathered} ${linked} RESULT_VARIABLE failed)
  # An install for one's own use can do without them.
  if(failed AND "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}" MATCHES _CPack_Packages)
    message(FATAL_ERROR "A package must carry these notices.")
  endif()]])
install(DIRECTORY ${PROJECT_BINARY_DIR}/notices TYPE DOC)
