//===- Ports.h - The inputs and outputs of a GLSL text ----------*- C++ -*-===//
//
// Flattens a text's stage variables into scalars and vectors.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GL_PORTS_H
#define SHADERDIALECT_LIB_VERIFY_GL_PORTS_H

#include "GL/Text.h"
#include "ShaderDialect/Verify/Interface.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::shader::verify::gl {

/// Starts every name that the verifier adds. `verifier_Layer` is a varying that
/// stands for `gl_Layer`, and so on.
constexpr llvm::StringLiteral ownPrefix = "verifier_";

/// Where variables, and members such as `Block.member`, start in the original.
using Locations = llvm::StringMap<SlotKey>;

/// What a variable has at one location, or one element of a built-in.
struct Port {
  /// `vertex` is the subscript, if the variable has one for each vertex.
  std::string spell(llvm::StringRef vertex = "") const;
  /// An expression for the bits of a component, as a `uint`.
  std::string spellWord(unsigned component, llvm::StringRef vertex = "") const;
  SlotKey getKey(unsigned component) const;

  /// The expression before and after that subscript.
  std::string head, tail;
  /// OpenGL's name for it, or for the matrix of which it is a column.
  std::string hostName;
  unsigned column = 0, numColumns = 1;
  std::string type;
  Scalar::Kind kind = Scalar::Float;
  unsigned size = 1;
  /// Of its first component. The location may be unknown.
  SlotKey key = {.location = unknownLocation};
  Interpolation interpolation = Interpolation::Perspective;
  bool isPerVertex = false;

  static constexpr uint32_t unknownLocation = 1 << 24;
};

enum class Direction { In, Out };

/// Whether `variable` is an input or an output that the text makes up.
bool isStageVariable(const Variable &variable, Direction direction);
/// Whether its first subscript chooses a vertex.
bool isPerVertex(const Text &text, const Variable &variable);

/// Lists the declared variables, and the built-ins that a neighbouring stage or
/// an attachment exchanges with the text.
std::vector<Port> findPorts(const Text &text, Direction direction,
                            const Locations &locations = {});

/// Returns the elements that the text gives to or takes of a built-in array.
unsigned getBuiltInLength(const Text &text, llvm::StringRef name,
                          Direction direction);

} // namespace mlir::shader::verify::gl

#endif // SHADERDIALECT_LIB_VERIFY_GL_PORTS_H
