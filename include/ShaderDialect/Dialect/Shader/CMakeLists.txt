shader_tablegen(ShaderBase.td
  ShaderDialect.h.inc -gen-dialect-decls
  ShaderDialect.cpp.inc -gen-dialect-defs)
shader_tablegen(ShaderEnums.td
  ShaderEnums.h.inc -gen-enum-decls
  ShaderEnums.cpp.inc -gen-enum-defs)
shader_tablegen(BuiltinTable.td BuiltinTable.inc -gen-searchable-tables)
shader_tablegen(ShaderAttributes.td
  ShaderAttributes.h.inc -gen-attrdef-decls
  ShaderAttributes.cpp.inc -gen-attrdef-defs)
shader_tablegen(ShaderInterfaces.td
  ShaderTypeInterfaces.h.inc -gen-type-interface-decls
  ShaderTypeInterfaces.cpp.inc -gen-type-interface-defs
  ShaderOpInterfaces.h.inc -gen-op-interface-decls
  ShaderOpInterfaces.cpp.inc -gen-op-interface-defs)
shader_tablegen(ShaderTypes.td
  ShaderTypes.h.inc -gen-typedef-decls
  ShaderTypes.cpp.inc -gen-typedef-defs)
shader_tablegen(ShaderOps.td
  ShaderOps.h.inc -gen-op-decls
  ShaderOps.cpp.inc -gen-op-defs)
