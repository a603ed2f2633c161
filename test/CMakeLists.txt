configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_shader_tool(api-test CAPI/Inputs/api-test.c LINK shader-dialect Threads::Threads)
add_shader_tool(host-test CAPI/Inputs/host-test.cpp LINK shader-dialect)
add_shader_tool(greedy-opt Patterns/Inputs/greedy-opt.cpp
  LINK MLIROptLib MLIRTransformUtils ShaderInitAll)
add_shader_tool(sdl-shader ${PROJECT_SOURCE_DIR}/examples/sdl/sdl-shader.c
  LINK shader-dialect)
# shader-verify as it is built off Linux.
add_shader_tool(check-only-verify ${PROJECT_SOURCE_DIR}/tools/shader-verify/shader-verify.cpp
  LINK ShaderVerifyCheckOnly)
