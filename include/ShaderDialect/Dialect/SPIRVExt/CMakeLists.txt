shader_tablegen(SPIRVExt.td
  SPIRVExtDialect.h.inc "-gen-dialect-decls -dialect=spirv_ext"
  SPIRVExtDialect.cpp.inc "-gen-dialect-defs -dialect=spirv_ext"
  SPIRVExtAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=spirv_ext"
  SPIRVExtAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=spirv_ext"
  SPIRVExtOps.h.inc -gen-op-decls
  SPIRVExtOps.cpp.inc -gen-op-defs)
