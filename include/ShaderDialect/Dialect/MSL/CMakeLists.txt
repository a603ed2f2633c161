shader_tablegen(MSLEnums.td
  MSLEnums.h.inc -gen-enum-decls
  MSLEnums.cpp.inc -gen-enum-defs)
shader_tablegen(MSLOps.td
  MSLDialect.h.inc "-gen-dialect-decls -dialect=msl"
  MSLDialect.cpp.inc "-gen-dialect-defs -dialect=msl"
  MSLAttributes.h.inc "-gen-attrdef-decls -attrdefs-dialect=msl"
  MSLAttributes.cpp.inc "-gen-attrdef-defs -attrdefs-dialect=msl"
  MSLTypes.h.inc "-gen-typedef-decls -typedefs-dialect=msl"
  MSLTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=msl"
  MSLOps.h.inc -gen-op-decls
  MSLOps.cpp.inc -gen-op-defs)
