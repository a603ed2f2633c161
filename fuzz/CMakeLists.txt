add_shader_library(ShaderMutator Mutator.cpp
  PCH LLVM
  LINK ShaderSPIRVGrammar)
add_shader_tool(shader-damage shader-damage.cpp LINK ShaderMutator)

# scripts/fuzz builds these, with coverage and sanitizers on every file.
option(SHADER_FUZZERS "Link the fuzz targets with libFuzzer" OFF)
function(add_shader_fuzzer name source)
  # Without libFuzzer the source is still compiled, so that it stays true.
  if(SHADER_FUZZERS)
    add_shader_tool(${name} ${source} LINK ShaderDriver ShaderMutator)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_shader_library(${name} ${source} PCH Shader LINK ShaderDriver)
  endif()
endfunction()
add_shader_fuzzer(shader-fuzz-modules FuzzModules.cpp)
add_shader_fuzzer(shader-fuzz-bindings FuzzBindings.cpp)
