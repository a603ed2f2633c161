//===- Reflection.h - A module's interface as JSON ------------------------===//

#ifndef SHADERDIALECT_TARGET_REFLECTION_REFLECTION_H
#define SHADERDIALECT_TARGET_REFLECTION_REFLECTION_H

#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "llvm/Support/JSON.h"

namespace mlir::shader {

/// Raised when a key of the reflection goes or changes its meaning.
constexpr int kReflectionVersion = 1;

/// Describes a module that is not lowered yet, with the keys and shapes of
/// `spirv-cross --reflect`. Inputs and outputs are those of `entry`. `words`
/// are the SPIR-V that the module was imported from, if it was.
llvm::json::Object reflectModule(ModuleOp module, EntryPointOp entry,
                                 ArrayRef<uint32_t> words = {});

/// The name, stage and workgroup size of `entry`.
llvm::json::Object reflectEntryPoint(EntryPointOp entry);
/// The name, id, type and default of a constant that has a `spec_id`.
llvm::json::Object reflectSpecConstant(SpecConstantOp constant);

/// Adds the modes of `entry`, its inputs and outputs, and the builtins that it
/// uses.
void addUsage(llvm::json::Object &function, EntryPointOp entry,
              const Reach &reach);
/// The members of a buffer, each with whether an entry point uses it.
llvm::json::Array reflectMembers(ResourceOp buffer, const Reach &reach);
/// A type by its kind, numbers and array lengths.
llvm::json::Object reflectTypeFields(Type type);

/// The key of the list that holds `resource` in `reflectModule`, such as
/// `ubos`; empty for OpenGL's loose uniforms.
StringRef getResourceKind(ResourceOp resource);
/// GLSL's name for a type without its arrays, or `_<id>` for a struct.
std::string getReflectedType(Type type);

/// On a module, the number that its `OpSource` gave the source language.
constexpr StringLiteral kSourceLanguage = "reflection.source_language";

/// What `reflectModule` calls variables. A block goes by the name of its type,
/// but in HLSL, where buffers share types, a storage buffer goes by its own.
class ReflectedNames {
public:
  explicit ReflectedNames(ModuleOp module);
  std::string get(VariableOpInterface variable) const;

private:
  bool buffersShareTypes = false;
};

/// Sets each key whose number is present.
void addNumbers(
    llvm::json::Object &object,
    ArrayRef<std::pair<StringLiteral, std::optional<uint32_t>>> numbers);
/// `text` as a JSON string, with invalid UTF-8 replaced.
llvm::json::Value toJSONString(StringRef text);

/// The file extension that stands for `stage`, such as `frag`.
StringRef getStageExtension(Stage stage);
std::optional<Stage> getStageByExtension(StringRef extension);

} // namespace mlir::shader

#endif // SHADERDIALECT_TARGET_REFLECTION_REFLECTION_H
