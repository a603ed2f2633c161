//===- Bindings.h - What the names of a GLSL text stand for -----*- C++ -*-===//
//
// Ties the uniforms, blocks and stage variables of a text to the original's.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_BINDINGS_H
#define SHADERDIALECT_LIB_VERIFY_GL_BINDINGS_H

#include "GL/Ports.h"
#include "ShaderDialect/Verify/Inputs.h"

namespace mlir::shader::verify::gl {

/// The text's name for a member of one of the original's structs.
struct Member {
  std::string name;
  /// Its matrices hold the original's rows as their columns.
  bool isTransposed = false;
  /// Of a struct or an array of them, in the original's order.
  std::vector<Member> members;
};

struct Binding {
  enum Kind {
    UniformBlock,
    StorageBlock,
    /// A uniform outside a block, with the shape of the original's variable.
    Uniform,
    /// An array of vectors that holds the bytes of a block.
    Flattened,
    Texture,
    Image,
    /// Integers that stand for built-ins.
    BaseVertex,
    BaseInstance
  };
  bool isBlock() const { return kind <= StorageBlock; }

  Kind kind = Uniform;
  /// Of the block or of the uniform.
  std::string name;
  /// The original's variables. What its entry point does not use gets nothing.
  Id variable = 0, sampler = 0;
  /// Of an array of samplers, the only one that it takes.
  std::optional<unsigned> samplerElement;
  /// The first binding point or unit.
  unsigned index = 0;
  std::vector<Member> members;
};

struct Bindings {
  /// Reads what `shader-cross` says of its own `text`.
  static llvm::Expected<Bindings> fromReflection(llvm::StringRef reflection,
                                                 const Text &text,
                                                 const Shader &original);
  /// Goes by the names that `shader-cross` and `spirv-cross` derive from the
  /// original's.
  static Bindings fromConventions(const Text &text, const Shader &original);

  std::vector<Binding> resources;
  /// These come before the qualifiers in the text.
  Locations inputs, outputs;
  /// If so, it is the translation's fault to use a name that is not here.
  bool isComplete = false;
};

/// Returns the ids of the specialisation constants that, by the reflection, a
/// host cannot set.
std::vector<uint32_t> getFixedConstants(llvm::StringRef reflection);

/// Whether `resource` of the original can be behind a binding of `kind`.
bool canBind(Binding::Kind kind, const Resource &resource);

/// Names the members of `type`, which is the original's, by their positions in
/// the text's `variable`.
std::vector<Member> nameMembers(const Text &text, const Variable &variable,
                                const Module &module, Id type);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_BINDINGS_H
