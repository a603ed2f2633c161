//===- Values.cpp - The values of a run, one by one -----------------------===//
//
// Walks buffers by their members and images by their texels.
//
//===----------------------------------------------------------------------===//

#include "Values.h"

#include "Process.h"
#include "Stages.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

#include <zlib.h>

#include <cmath>
#include <cstring>

using namespace mlir::shader::verify;
using llvm::formatv;

uint64_t Place::read(const Outputs &outputs) const {
  if (memory == Stage)
    return outputs.stage[offset];
  if (memory == Finished)
    return outputs.finished[offset];
  uint64_t value = 0;
  std::memcpy(&value, &outputs.memory[memory][offset], scalar.getBytes());
  return value;
}

double Place::readNumber(const Outputs &outputs) const {
  Scalar stored = memory == Stage ? scalar.widen() : scalar;
  if (scalar.kind == Scalar::Signed)
    return llvm::SignExtend64(read(outputs), stored.bits);
  return scalar.isFloat() ? stored.decodeFloat(read(outputs)) : read(outputs);
}

std::vector<Place> Values::findChanges(const Outputs &a,
                                       const Outputs &b) const {
  std::vector<Place> changes;
  const std::vector<Slot> &slots = shader.interface.outputs;
  for (uint32_t record = 0; record < a.finished.size(); ++record) {
    if (a.finished[record] != b.finished[record])
      changes.push_back({Place::Finished, record, {Scalar::Bool, 32}});
    if (!a.finished[record] || !b.finished[record])
      continue;
    for (uint32_t i = 0, at = record * slots.size(); i < slots.size();
         ++i, ++at)
      if (a.stage[at] != b.stage[at] || a.missing[i] != b.missing[i])
        changes.push_back({Place::Stage, at, slots[i].scalar});
  }
  for (auto [index, memory] : llvm::enumerate(inputs.memory)) {
    if (a.memory[index] == b.memory[index])
      continue;
    const uint8_t *left = a.memory[index].data();
    const uint8_t *right = b.memory[index].data();
    auto visit = [&](uint32_t offset, Scalar scalar) {
      if (std::memcmp(left + offset, right + offset, scalar.getBytes()))
        changes.push_back({int(index), offset, scalar});
    };
    for (const Field &field : memory.fields)
      visit(field.offset, field.scalar);
    for (size_t at = 0; memory.isImage() && at < memory.bytes.size(); at += 4)
      visit(at, memory.resource->image.texel);
  }
  return changes;
}

bool Values::agree(const Place &place, const Outputs &a,
                   const Outputs &b) const {
  if (place.memory == Place::Stage &&
      a.missing[getSlot(place)] != b.missing[getSlot(place)])
    return false;
  if (place.read(a) == place.read(b))
    return true;
  if (!place.scalar.isFloat())
    return false;
  double x = place.readNumber(a), y = place.readNumber(b);
  // Metal's levels are halves, and any tessellator clamps them to far less.
  if (place.memory == Place::Stage &&
      shader.interface.outputs[getSlot(place)].key.isLevel())
    for (double *level : {&x, &y})
      *level = std::clamp(*level, -65504.0, 65504.0);
  if (!std::isfinite(x) || !std::isfinite(y))
    return std::isnan(x) && std::isnan(y);
  // Near zero the bound is absolute: a hundredth of the relative one.
  double relative = tolerance * (place.scalar.bits == 16 ? 10 : 1);
  return std::abs(x - y) <=
         relative * std::max({std::abs(x), std::abs(y), 0.01});
}

std::string Values::getBufferName(const Memory &memory, uint32_t offset) const {
  std::string name, before;
  uint32_t nearest = 0;
  forEachField(shader.module, memory.type, memory.runtimeLength,
               [&](Field field, const llvm::Twine &path) {
                 if (field.offset == offset)
                   name = memory.name + path.str();
                 if (field.offset < offset && field.offset >= nearest) {
                   nearest = field.offset;
                   before = path.str();
                 }
               });
  if (!name.empty())
    return name;
  return formatv("the padding at byte {0}, after {1}{2}", offset, memory.name,
                 before);
}

static std::string getTexelName(const Memory &memory, uint32_t offset) {
  const ImageShape &shape = memory.shape;
  size_t index = offset / 4;
  auto take = [&](unsigned count) {
    return std::exchange(index, index / count) % count;
  };
  char channel = "rgba"[take(memory.resource->image.channels)];
  unsigned level = 0;
  while (index >= shape.getLevelStart(level + 1))
    ++level;
  index -= shape.getLevelStart(level);
  take(shape.samples);
  auto [width, height, depth] = shape.getExtent(level);
  size_t x = take(width), y = take(height), z = take(depth);
  return formatv("{0}.{1} at texel ({2}, {3}, {4}), layer {5}, level {6}",
                 memory.name, channel, x, y, z, index, level);
}

std::string Values::getName(const Place &place) const {
  if (place.memory == Place::Finished)
    return "the invocation";
  if (place.memory == Place::Stage)
    return shader.interface.outputs[getSlot(place)].name;
  const Memory &memory = inputs.memory[place.memory];
  return memory.isImage() ? getTexelName(memory, place.offset)
                          : getBufferName(memory, place.offset);
}

std::string Values::describe(const Place &place) const {
  if (place.memory >= 0)
    return getName(place);
  unsigned record = getRecord(place);
  unsigned x = record % inputs.width, y = record / inputs.width;
  if (shader.interface.isFragment())
    return formatv("{0} at pixel ({1}, {2})", getName(place), x, y);
  if (!shader.interface.isPlain()) {
    const Slot *slot = place.memory == Place::Stage
                           ? &shader.interface.outputs[getSlot(place)]
                           : nullptr;
    return (slot ? slot->name + " of " : "") +
           describeRecord(shader.interface, slot, x, y);
  }
  return formatv("{0} of vertex {1}, instance {2}", getName(place),
                 inputs.firstVertex + x, inputs.firstInstance + y);
}

std::string Values::format(const Place &place, const Outputs &outputs) const {
  uint64_t value = place.read(outputs);
  if (place.memory == Place::Finished && shader.interface.isGeometry())
    return value ? "emitted" : "absent";
  if (place.memory == Place::Finished)
    return value ? "kept" : "discarded";
  if (place.memory == Place::Stage && outputs.missing[getSlot(place)])
    return "no such output";
  switch (place.scalar.kind) {
  case Scalar::Float: {
    char text[32];
    snprintf(text, sizeof text, "%.7g", place.readNumber(outputs));
    return text;
  }
  case Scalar::Signed:
    return std::to_string(llvm::SignExtend64(value, place.scalar.bits));
  case Scalar::Unsigned:
    return std::to_string(value);
  default:
    return formatv("{0:x}", value);
  }
}

static void appendChunk(std::string &file, llvm::StringRef type,
                        llvm::StringRef data) {
  auto appendWord = [&](uint32_t value) {
    char bytes[4];
    llvm::support::endian::write32be(bytes, value);
    file.append(bytes, 4);
  };
  std::string body = (type + data).str();
  appendWord(data.size());
  file += body;
  appendWord(crc32(0, reinterpret_cast<Bytef *>(body.data()), body.size()));
}

static std::string encodePNG(unsigned width, unsigned height,
                             const Bytes &rows) {
  std::string packed(compressBound(rows.size()), 0);
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef *>(packed.data()), &size, rows.data(),
           rows.size());
  // Eight bits for each of red, green and blue.
  char header[13] = {0, 0, 0, 0, 0, 0, 0, 0, 8, 2};
  llvm::support::endian::write32be(header, width);
  llvm::support::endian::write32be(header + 4, height);
  std::string file = "\x89PNG\r\n\x1a\n";
  appendChunk(file, "IHDR", {header, sizeof header});
  appendChunk(file, "IDAT", {packed.data(), size});
  appendChunk(file, "IEND", "");
  return file;
}

Panels::Panels(const Interface &interface, const Inputs &inputs,
               const Outputs &original, const Outputs &translated)
    : size(inputs.width) {
  SlotKey key = {.location = ~0u};
  for (const Slot &slot : interface.outputs)
    if (!slot.key.isBuiltIn())
      key.location = std::min(key.location, slot.key.location);
  auto getChannel = [&](const Outputs &outputs, unsigned pixel) {
    std::optional<unsigned> slot = interface.findOutput(key);
    if (!slot || !outputs.finished[pixel])
      return 0.0;
    Place place = {Place::Stage,
                   uint32_t(pixel * interface.outputs.size() + *slot),
                   interface.outputs[*slot].scalar};
    return place.scalar.isFloat() ? place.readNumber(outputs)
                                  : place.read(outputs) % 256 / 255.0;
  };
  for (unsigned pixel = 0; pixel < inputs.getNumRecords(); ++pixel) {
    for (key.component = 0; key.component < 3; ++key.component) {
      double a = getChannel(original, pixel);
      double b = getChannel(translated, pixel);
      for (auto [square, value] :
           llvm::zip(pixels, std::array{a, b, 10 * std::abs(a - b)}))
        square.push_back(std::lround(std::fmin(std::fmax(value, 0), 1) * 255));
    }
  }
}

llvm::Error mlir::shader::verify::writePicture(llvm::StringRef path,
                                               unsigned size,
                                               llvm::ArrayRef<Bytes> squares,
                                               unsigned numColumns) {
  unsigned height = squares.size() / numColumns * size;
  Bytes rows;
  for (unsigned y = 0; y < height; ++y) {
    rows.push_back(0); // No filter.
    for (const Bytes &square : squares.slice(y / size * numColumns, numColumns))
      for (size_t i = 0, at = size_t(y % size) * size * 3; i < size * 3; ++i)
        rows.push_back(at + i < square.size() ? square[at + i] : 0);
  }
  return writeFile(path, encodePNG(numColumns * size, height, rows));
}
