configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_shader_tool(api-test CAPI/Inputs/api-test.c LINK shader-dialect Threads::Threads)
