//===- VertexLayout.cpp - Vertex buffers that a host describes ------------===//
//
// shader-cross refuses a layout that is wrong, so this reader is lenient.
//
//===----------------------------------------------------------------------===//

#include "VertexLayout.h"
#include "Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <cstring>
#include <vulkan/vulkan.h>

using namespace mlir::shader::verify;
using llvm::Expected;
using llvm::StringRef;
namespace json = llvm::json;

/// Keeps the buffers small.
constexpr unsigned maxStride = 1 << 16;

// clang-format off
#define FORMAT(name) {VK_FORMAT_##name, #name}
#define SMALL(channels, suffix)                                                \
  FORMAT(channels##_UNORM##suffix), FORMAT(channels##_SNORM##suffix),          \
  FORMAT(channels##_USCALED##suffix), FORMAT(channels##_SSCALED##suffix),      \
  FORMAT(channels##_UINT##suffix), FORMAT(channels##_SINT##suffix)
#define BYTES(channels) SMALL(channels, ), FORMAT(channels##_SRGB)
#define SHORTS(channels) SMALL(channels, ), FORMAT(channels##_SFLOAT)
#define WORDS(channels)                                                        \
  FORMAT(channels##_UINT), FORMAT(channels##_SINT), FORMAT(channels##_SFLOAT)
static const std::pair<uint32_t, StringRef> formats[] = {
    FORMAT(R4G4_UNORM_PACK8), FORMAT(R4G4B4A4_UNORM_PACK16),
    FORMAT(B4G4R4A4_UNORM_PACK16), FORMAT(A4R4G4B4_UNORM_PACK16),
    FORMAT(A4B4G4R4_UNORM_PACK16), FORMAT(R5G6B5_UNORM_PACK16),
    FORMAT(B5G6R5_UNORM_PACK16), FORMAT(R5G5B5A1_UNORM_PACK16),
    FORMAT(B5G5R5A1_UNORM_PACK16), FORMAT(A1R5G5B5_UNORM_PACK16),
    BYTES(R8), BYTES(R8G8), BYTES(R8G8B8), BYTES(B8G8R8), BYTES(R8G8B8A8),
    BYTES(B8G8R8A8), SMALL(A8B8G8R8, _PACK32), FORMAT(A8B8G8R8_SRGB_PACK32),
    SMALL(A2R10G10B10, _PACK32), SMALL(A2B10G10R10, _PACK32),
    SHORTS(R16), SHORTS(R16G16), SHORTS(R16G16B16), SHORTS(R16G16B16A16),
    WORDS(R32), WORDS(R32G32), WORDS(R32G32B32), WORDS(R32G32B32A32),
    WORDS(R64), WORDS(R64G64), WORDS(R64G64B64), WORDS(R64G64B64A64),
    FORMAT(B10G11R11_UFLOAT_PACK32), FORMAT(E5B9G9R9_UFLOAT_PACK32),
    // Debian's headers are older than these two.
    {1000470000, "A1B5G5R5_UNORM_PACK16"}, {1000470001, "A8_UNORM"}};
// clang-format on

using Fields = std::map<std::string, std::string>;

static uint32_t getNumber(const Fields &fields, const char *key,
                          uint32_t fallback = 0) {
  if (auto field = fields.find(key); field != fields.end())
    StringRef(field->second).getAsInteger(10, fallback);
  return fallback;
}

static void addBuffer(VertexLayout &layout, Fields fields) {
  uint32_t binding = getNumber(fields, "binding");
  layout.buffers.push_back({binding, getNumber(fields, "stride"),
                            getNumber(fields, "divisor", 1),
                            getNumber(fields, "buffer", 30 - binding),
                            fields["rate"] == "instance"});
}

static void addAttribute(VertexLayout &layout, Fields fields) {
  VertexLayout::Attribute &attribute = layout.attributes.emplace_back();
  attribute.location = getNumber(fields, "location");
  attribute.binding = getNumber(fields, "binding");
  attribute.offset = getNumber(fields, "offset");
  StringRef given = fields["format"];
  given.consume_front_insensitive("VK_FORMAT_");
  for (auto [number, name] : formats)
    if (name.equals_insensitive(given) || given == llvm::utostr(number))
      std::tie(attribute.format, attribute.name) = std::pair(number, name);
  unsigned bits = 0;
  StringRef channels = attribute.name.split('_').first;
  for (unsigned width = 0; !channels.empty(); bits += width)
    (channels = channels.drop_front()).consumeInteger(10, width);
  attribute.size = bits / 8;
}

static Fields splitFields(StringRef text, const char *firstKey) {
  auto [first, rest] = text.split('=');
  Fields fields = {{firstKey, first.str()}};
  for (StringRef part : llvm::split(rest, ','))
    fields.emplace(part.split(':'));
  return fields;
}

static std::vector<Fields> getEntries(const json::Value &document,
                                      StringRef key) {
  std::vector<Fields> entries;
  const json::Object *sections = document.getAsObject();
  const json::Array *array = sections ? sections->getArray(key) : nullptr;
  for (const json::Value &entry : array ? *array : json::Array()) {
    Fields &fields = entries.emplace_back();
    if (const json::Object *object = entry.getAsObject())
      for (const auto &[name, value] : *object)
        fields[name.str()] =
            value.getAsString()
                ? value.getAsString()->str()
                : llvm::itostr(value.getAsInteger().value_or(0));
  }
  return entries;
}

Expected<VertexLayout> VertexLayout::read(const Options &options) {
  VertexLayout layout;
  for (StringRef text : options.getCompilerValues("--msl-vertex-binding"))
    addBuffer(layout, splitFields(text, "binding"));
  for (StringRef text : options.getCompilerValues("--msl-vertex-attribute"))
    addAttribute(layout, splitFields(text, "location"));
  for (StringRef path : options.getCompilerValues("--msl-vertex-layout")) {
    Expected<std::string> text = readFile(path);
    Expected<json::Value> document =
        text ? json::parse(*text) : Expected<json::Value>(text.takeError());
    if (!document)
      return document.takeError();
    for (const Fields &fields : getEntries(*document, "bindings"))
      addBuffer(layout, fields);
    for (const Fields &fields : getEntries(*document, "attributes"))
      addAttribute(layout, fields);
  }
  // An attribute without a buffer is one that the shader does not read.
  llvm::erase_if(layout.attributes, [&](const Attribute &attribute) {
    return llvm::none_of(layout.buffers, [&](const Buffer &buffer) {
      return buffer.binding == attribute.binding;
    });
  });
  for (const Attribute &attribute : layout.attributes)
    if (!attribute.size || attribute.offset > maxStride)
      return makeError("cannot run the attribute at location " +
                       llvm::Twine(attribute.location));
  for (const Buffer &buffer : layout.buffers)
    if (buffer.stride > maxStride)
      return makeError("cannot run a stride of " + llvm::Twine(buffer.stride));
  return layout;
}

/// Channels of 32 bits get the values that any input would, since a shader may
/// count or index with them. The others keep their random bits.
static void drawWords(const Inputs &inputs,
                      const VertexLayout::Attribute &attribute,
                      unsigned element, uint8_t *bytes) {
  if (!attribute.name.starts_with("R32"))
    return;
  Scalar scalar = {attribute.name.ends_with("FLOAT") ? Scalar::Float
                                                     : Scalar::Signed};
  SlotKey key = {.location = attribute.location};
  for (; key.component < attribute.size / 4; ++key.component) {
    uint32_t word = inputs.getAttribute(key, scalar, element);
    std::memcpy(bytes + attribute.offset + 4 * key.component, &word, 4);
  }
}

void VertexLayout::addBuffers(Inputs &inputs) const {
  inputs.firstMemory.push_back(inputs.memory.size());
  for (const Buffer &buffer : buffers) {
    // The buffer ends with the last byte that the draw reads.
    unsigned last = inputs.firstVertex + inputs.width - 1;
    if (buffer.isPerInstance)
      last = inputs.firstInstance +
             (buffer.divisor ? (inputs.height - 1) / buffer.divisor : 0);
    auto own = llvm::make_filter_range(attributes, [&](const Attribute &other) {
      return other.binding == buffer.binding;
    });
    Memory &memory = inputs.memory.emplace_back();
    memory.name = "vertex binding " + std::to_string(buffer.binding);
    memory.size = 1;
    for (const Attribute &attribute : own)
      memory.size =
          std::max<size_t>(memory.size, last * buffer.stride +
                                            attribute.offset + attribute.size);
    memory.bytes.resize(llvm::alignTo(memory.size, 16));
    for (auto [offset, byte] : llvm::enumerate(memory.bytes)) {
      byte = hashValues({inputs.seed, buffer.binding, offset});
      // These bytes make the ends of each range.
      if (inputs.seed % 2 && byte % 4)
        byte = std::array{0x00, 0x7f, 0x80, 0xff}[byte / 4 % 4];
      memory.fields.push_back({uint32_t(offset), {Scalar::Padding, 8}});
    }
    for (unsigned element = 0; element <= last; ++element)
      for (const Attribute &attribute : own)
        drawWords(inputs, attribute, element,
                  &memory.bytes[element * buffer.stride]);
  }
}
