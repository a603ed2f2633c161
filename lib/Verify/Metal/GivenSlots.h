//===- GivenSlots.h - The slots that a host asks for ------------*- C++ -*-===//
//
// Reads shader-cross's --bind and --bindings, so that a translation is bound as
// its options say.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_GIVENSLOTS_H
#define SHADERDIALECT_LIB_VERIFY_METAL_GIVENSLOTS_H

#include "ShaderDialect/Verify/Target.h"

#include <map>

namespace mlir::shader::verify::metal {

class GivenSlots {
public:
  /// Keeps what applies to the stage of `interface`. What is malformed is left
  /// for shader-cross to refuse.
  GivenSlots(const Options &options, const Interface &interface);

  /// `kind` is "buffer", "texture" or "sampler".
  std::optional<unsigned> find(const Resource &resource,
                               llvm::StringRef kind) const;
  /// The number of descriptors that an unsized array is given, or 0.
  unsigned getCount(const Resource &resource) const;
  unsigned getArgumentBuffer(unsigned set) const;
  unsigned getAuxiliaryBuffer(llvm::StringRef name, unsigned usual) const;

private:
  void add(llvm::StringRef forStage, const llvm::Twine &place,
           llvm::StringRef kind, unsigned slot);
  void readOption(llvm::StringRef text);
  void readMap(llvm::StringRef path);
  std::optional<unsigned> find(const llvm::Twine &place,
                               llvm::StringRef kind) const;

  const Options &options;
  llvm::StringRef stage;
  /// By place, as --bind spells it, and kind.
  std::map<std::pair<std::string, std::string>, unsigned> slots;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_GIVENSLOTS_H
