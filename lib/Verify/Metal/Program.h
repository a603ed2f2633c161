//===- Program.h - An entry point and its bindings --------------*- C++ -*-===//
//
// Connects the parameters of an MSL entry point to the original's interface.
// Attributes are read from the text and resolved by the conventions that a host
// relies on, so a wrong attribute gives a wrong result.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H
#define SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H

#include "Source.h"

#include <map>

namespace mlir::shader::verify::metal {

/// The function that runs one thread.
constexpr const char *glueName = "__metal_main";

/// A value that passes between the verifier and a thread.
struct Port {
  enum Kind {
    /// An input that `attribute` names.
    BuiltIn,
    /// Inputs that `key` names.
    Attribute,
    Varying,
    /// The colour attachment `index`, as a subpass input.
    Attachment,
    /// Handles of consecutive slots of `table`, from `index`.
    Handles,
    Threadgroup,
    Output,
  };
  Kind kind = BuiltIn;
  llvm::StringRef attribute;
  /// Of the value, of an array's element, or of what an interpolant gives.
  NumberType type;
  bool isInterpolant = false;
  SlotKey key;
  Interpolation interpolation = Interpolation::Perspective;
  int table = 0;
  unsigned index = 0;
};

/// What a slot holds.
struct Binding {
  enum Kind {
    /// The bytes of a buffer, or of an image whose atomics are emulated.
    Contents,
    Texture,
    Sampler,
    /// The address of the handles of all elements of an unsized array.
    Descriptors,
    /// The address of the sizes of the buffers in the same table.
    Sizes,
    /// The address of the first view and the number of views.
    ViewMask,
    /// The address of zeros, which leave swizzles, offsets and indices alone.
    Zeros,
  };
  Kind kind;
  unsigned resource = 0, element = 0;
  /// What the elements of `Descriptors` are.
  Kind elementKind = Contents;
};

struct Program {
  static llvm::Expected<Program> bind(const Source &source,
                                      const Interface &interface,
                                      const Options &options);

  /// Tables from 0 are the argument buffers of those sets.
  enum Table : int { Buffers = -1, Textures = -2, Samplers = -3 };

  std::vector<Port> ports;
  std::map<std::pair<int, unsigned>, Binding> bindings;
  /// Defines `glueName`.
  std::string glue;
  /// What the translation was asked to do to the position.
  bool flipsY = false, remapsDepth = false;
  /// In an unsized array of buffers, each address is followed by a size.
  bool hasSizedDescriptors = false;
  /// It calls SIMD-group or quad functions.
  bool usesGroups = false;
  /// The width of the 2D texture that stands for a texel buffer.
  unsigned texelBufferWidth = 0;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_PROGRAM_H
