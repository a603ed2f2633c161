//===- BuiltinTable.td - Builtins as a searchable C++ table ---------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_BUILTINTABLE_TD
#define SHADERDIALECT_DIALECT_SHADER_BUILTINTABLE_TD

include "ShaderDialect/Dialect/Shader/Builtins.td"
include "llvm/TableGen/SearchableTable.td"

def BuiltinTable : GenericTable {
  let FilterClass = "BuiltinRow";
  let CppTypeName = "BuiltinInfo";
  let Fields = ["Number", "Type", "Readers", "Writers", "Metal", "Capability"];
  let PrimaryKey = ["Number"];
  let PrimaryKeyName = "lookupBuiltin";
}

#endif // SHADERDIALECT_DIALECT_SHADER_BUILTINTABLE_TD
