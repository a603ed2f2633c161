shader_tablegen(GLSLDialect.td
  GLSLDialect.h.inc "-gen-dialect-decls -dialect=glsl"
  GLSLDialect.cpp.inc "-gen-dialect-defs -dialect=glsl")
