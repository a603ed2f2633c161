shader_tablegen(SkSLOps.td
  SkSLDialect.h.inc "-gen-dialect-decls -dialect=sksl"
  SkSLDialect.cpp.inc "-gen-dialect-defs -dialect=sksl"
  SkSLOps.h.inc -gen-op-decls
  SkSLOps.cpp.inc -gen-op-defs)
