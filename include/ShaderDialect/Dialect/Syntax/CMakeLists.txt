shader_tablegen(SyntaxOps.td
  SyntaxDialect.h.inc "-gen-dialect-decls -dialect=syntax"
  SyntaxDialect.cpp.inc "-gen-dialect-defs -dialect=syntax"
  SyntaxTypes.h.inc "-gen-typedef-decls -typedefs-dialect=syntax"
  SyntaxTypes.cpp.inc "-gen-typedef-defs -typedefs-dialect=syntax"
  SyntaxOps.h.inc -gen-op-decls
  SyntaxOps.cpp.inc -gen-op-defs)
shader_tablegen(Passes.td Passes.h.inc "-gen-pass-decls -name Syntax")
