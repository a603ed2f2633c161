//===- VertexLayout.h - Where vertex attributes lie -----------------------===//
//
// What Vulkan's vertex input state says, for a function that pulls its
// vertices.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_VERTEXLAYOUT_H
#define SHADERDIALECT_DIALECT_MSL_VERTEXLAYOUT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <vector>

namespace mlir::shader::msl {

/// An uncompressed colour format of Vulkan's.
struct VertexFormat {
  enum Numeric {
    UNorm,
    SNorm,
    UScaled,
    SScaled,
    UInt,
    SInt,
    SRGB,
    SFloat,
    UFloat
  };
  struct Channel {
    /// One of "rgba", or 'e' for a shared exponent.
    char name;
    /// In bits, from the lowest of the first byte.
    unsigned offset, width;
  };

  /// By its `VkFormat`.
  static std::optional<VertexFormat> get(uint32_t number);
  /// By that number, or its name in any case, with or without `VK_FORMAT_`.
  static llvm::Expected<VertexFormat> parse(llvm::StringRef text);

  const Channel *find(char channel) const;
  bool isSigned() const {
    return numeric == SNorm || numeric == SScaled || numeric == SInt;
  }
  bool isInteger() const { return numeric == UInt || numeric == SInt; }

  uint32_t number = 0;
  /// As in "r8g8b8a8_unorm".
  std::string name;
  Numeric numeric = UNorm;
  llvm::SmallVector<Channel, 4> channels;
  /// In bytes.
  unsigned size = 0;
};

struct VertexBinding {
  /// Metal's last buffer index, from which the default ones count down.
  static constexpr uint32_t kLastBuffer = 30;

  uint32_t binding = 0;
  uint32_t stride = 0;
  bool isPerInstance = false;
  /// The instances that share an element; 0 means all of them.
  uint32_t divisor = 1;
  std::optional<uint32_t> buffer;

  uint32_t getBuffer() const { return buffer.value_or(kLastBuffer - binding); }
};

struct VertexAttribute {
  uint32_t location = 0;
  uint32_t binding = 0;
  /// A `VkFormat`.
  uint32_t format = 0;
  uint32_t offset = 0;
};

/// Holds only what `add` has accepted.
class VertexLayout {
public:
  llvm::Error add(const VertexBinding &binding);
  llvm::Error add(const VertexAttribute &attribute);

  /// A key and its value, as in {"stride", "16"}.
  using Field = std::pair<std::string, std::string>;
  llvm::Error addBinding(llvm::ArrayRef<Field> fields);
  llvm::Error addAttribute(llvm::ArrayRef<Field> fields);
  /// Adds what is spelt `0=stride:16,rate:instance,divisor:2,buffer:30`.
  llvm::Error parseBinding(llvm::StringRef text);
  /// Adds what is spelt `1=binding:0,format:r8g8b8a8_unorm,offset:12`.
  llvm::Error parseAttribute(llvm::StringRef text);

  bool empty() const { return bindings.empty() && attributes.empty(); }
  llvm::ArrayRef<VertexBinding> getBindings() const { return bindings; }
  llvm::ArrayRef<VertexAttribute> getAttributes() const { return attributes; }
  const VertexBinding *findBinding(uint32_t binding) const;
  const VertexAttribute *findAttribute(uint32_t location) const;

private:
  std::vector<VertexBinding> bindings;
  std::vector<VertexAttribute> attributes;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_DIALECT_MSL_VERTEXLAYOUT_H
