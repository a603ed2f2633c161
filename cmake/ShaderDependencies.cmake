# Finds MLIR and the Khronos libraries.

find_package(MLIR REQUIRED CONFIG
  HINTS /usr/lib/llvm-22 /opt/homebrew/opt/llvm@22 /usr/local/opt/llvm@22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "MLIR 22 is required, found ${LLVM_PACKAGE_VERSION}")
endif()
find_package(Threads REQUIRED)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(SPIRV-Tools REQUIRED CONFIG)
find_package(SPIRV-Tools-opt REQUIRED CONFIG)
find_package(SPIRV-Tools-link REQUIRED CONFIG)
find_package(glslang REQUIRED CONFIG)
# A package of shared libraries, as Homebrew's is, names this one differently.
set(SHADER_SPIRV_TOOLS SPIRV-Tools)
if(TARGET SPIRV-Tools-static)
  set(SHADER_SPIRV_TOOLS SPIRV-Tools-static)
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_file(SHADER_SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json REQUIRED)
find_program(SHADER_MLIR_TBLGEN mlir-tblgen
  HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(SHADER_LLVM_TBLGEN llvm-tblgen
  HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)

# Packaged MLIR archives name the shared libLLVM, whose loading alone takes
# longer than translating a hundred shaders. The parts of MLIR that we use need
# only LLVMSupport, and none of its uses of z3 or zstd.
find_library(SHADER_ZLIB NAMES libz.a z REQUIRED)
set(system_libraries ${CMAKE_DL_LIBS} m)
if(WIN32)
  set(system_libraries advapi32 ntdll ole32 psapi shell32 uuid ws2_32)
endif()
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES
  "LLVMDemangle;${SHADER_ZLIB};Threads::Threads;${system_libraries}")
foreach(library IN LISTS MLIR_EXPORTED_TARGETS)
  get_target_property(type ${library} TYPE)
  get_target_property(links ${library} INTERFACE_LINK_LIBRARIES)
  if(type STREQUAL STATIC_LIBRARY AND links)
    list(TRANSFORM links REPLACE "^LLVM$" LLVMSupport)
    set_target_properties(${library} PROPERTIES
      INTERFACE_LINK_LIBRARIES "${links}")
  endif()
endforeach()
target_link_libraries(MLIRRemarkStreamer INTERFACE LLVMRemarks)
