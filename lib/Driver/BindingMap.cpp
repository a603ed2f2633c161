//===- BindingMap.cpp - Reads the Metal indices that a host wants ---------===//
//
//   frag:0.1=texture:2,sampler:0    {"stage": "frag", "set": 0, "binding": 1,
//                                    "texture": 2, "sampler": 0}
//
// Limits and clashes depend on the module, so `--msl-bind-resources` has them.
// A vertex layout in JSON is read here too.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Driver/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
using llvm::createStringError;
using llvm::Error;
using msl::Binding;
namespace json = llvm::json;

/// Leaves room for the set numbers that stand for something else.
constexpr uint32_t kMaxNumber = INT32_MAX;

static std::optional<uint32_t> *getIndex(Binding &binding, StringRef kind) {
  return kind == "buffer"    ? &binding.buffer
         : kind == "texture" ? &binding.texture
         : kind == "sampler" ? &binding.sampler
                             : nullptr;
}

/// The binding that stands for the table `name` of a set.
static std::optional<uint32_t> getTableBinding(StringRef name) {
  if (name == "swizzle")
    return Binding::kSwizzles;
  if (name == "buffer-size")
    return Binding::kBufferSizes;
  return std::nullopt;
}

static std::string describe(const Binding &binding) {
  if (binding.set == Binding::kPushConstants)
    return "the push constants";
  if (binding.set == Binding::kArgumentBuffer)
    return "the argument buffer of set " + llvm::utostr(binding.binding);
  if (binding.binding == Binding::kSwizzles)
    return "the table of swizzles of set " + llvm::utostr(binding.set);
  if (binding.binding == Binding::kBufferSizes)
    return "the table of buffer sizes of set " + llvm::utostr(binding.set);
  return "set " + llvm::utostr(binding.set) + ", binding " +
         llvm::utostr(binding.binding);
}

Error driver::addBinding(msl::Options &options, const Binding &binding) {
  if (!binding.buffer && !binding.texture && !binding.sampler)
    return createStringError(
        "no buffer, texture or sampler index is given for " +
        describe(binding));
  if ((binding.set >= Binding::kArgumentBuffer ||
       Binding::isTable(binding.binding)) &&
      (binding.texture || binding.sampler))
    return createStringError("only a buffer index can be given for " +
                             describe(binding));
  for (const Binding &other : options.bindings)
    if (std::tie(other.stage, other.set, other.binding) ==
        std::tie(binding.stage, binding.set, binding.binding))
      return createStringError("indices are given twice for " +
                               describe(binding));
  options.bindings.push_back(binding);
  return Error::success();
}

Error driver::setDescriptorType(Binding &binding, StringRef type) {
  bool isPair = type == "sampled_image";
  if (!isPair && !getIndex(binding, type))
    return createStringError(
        "expected the type buffer, texture, sampler or sampled_image, found '" +
        type + "'");
  for (StringRef kind : {"buffer", "texture", "sampler"})
    if (isPair ? kind == "buffer" : kind != type)
      getIndex(binding, kind)->reset();
  return Error::success();
}

static Error setStage(Binding &binding, StringRef name) {
  std::optional<Stage> stage;
  if (Error error = parseStage(name, stage))
    return error;
  binding.stage = uint32_t(*stage);
  return Error::success();
}

/// The auxiliary buffer `NAME` is placed by the option `msl-NAME-buffer-index`.
static Error placeAuxiliaryBuffer(Options &options, StringRef name,
                                  uint32_t index) {
  SmallVector<StringRef> known;
  for (const OptionRow<Options> &row : getOptionTable()) {
    StringRef candidate = row.spelling.name;
    if (!candidate.consume_front("msl-") ||
        !candidate.consume_back("-buffer-index"))
      continue;
    if (candidate == name)
      return row.apply(options, StringRef(llvm::utostr(index)));
    known.push_back(candidate);
  }
  return createStringError("no auxiliary buffer is named '" + name +
                           "'; there are " + llvm::join(known, ", "));
}

static Error parseIndices(Binding &binding, StringRef text) {
  for (StringRef part : llvm::split(text, ',')) {
    auto [kind, number] = part.split(':');
    if (kind == "count") {
      if (Error error = parseNumber(number, binding.count, kMaxNumber))
        return error;
      continue;
    }
    std::optional<uint32_t> *index = getIndex(binding, kind);
    if (!index || *index)
      return createStringError("expected buffer:N, texture:N or sampler:N, "
                               "each at most once, found '" +
                               part + "'");
    if (Error error = parseNumber(number, index->emplace(), kMaxNumber))
      return error;
  }
  return Error::success();
}

Error driver::parseBinding(Options &options, StringRef text) {
  auto [place, indices] = text.split('=');
  if (place.empty() || indices.empty())
    return createStringError(
        "expected [STAGE:]SET.BINDING=KIND:INDEX, found '" + text + "'");
  Binding binding;
  if (Error error = parseIndices(binding, indices))
    return error;
  if (place.contains(':')) {
    if (Error error = setStage(binding, place.split(':').first))
      return error;
    place = place.split(':').second;
  }

  if (place == "push") {
    binding.set = Binding::kPushConstants;
  } else if (place.consume_front("set")) {
    binding.set = Binding::kArgumentBuffer;
    if (Error error = parseNumber(place, binding.binding, kMaxNumber))
      return error;
  } else if (place.contains('.')) {
    auto [set, number] = place.split('.');
    if (Error error = parseNumber(set, binding.set, kMaxNumber))
      return error;
    if (std::optional<uint32_t> table = getTableBinding(number))
      binding.binding = *table;
    else if (Error error = parseNumber(number, binding.binding, kMaxNumber))
      return error;
  } else if (binding.stage || !binding.buffer || binding.texture ||
             binding.sampler) {
    return createStringError("expected SET.BINDING, push or setN, found '" +
                             place + "'");
  } else {
    return placeAuxiliaryBuffer(options, place, *binding.buffer);
  }
  return addBinding(options.msl, binding);
}

static Error readNumber(StringRef key, const json::Value &value,
                        uint32_t &number) {
  std::optional<int64_t> found = value.getAsInteger();
  if (!found || *found < 0 || *found > kMaxNumber)
    return createStringError("'" + key + "' must be a whole number from 0 to " +
                             Twine(kMaxNumber));
  number = *found;
  return Error::success();
}

static Error readField(Binding &binding, StringRef key,
                       const json::Value &value) {
  if (std::optional<uint32_t> *index = getIndex(binding, key))
    return readNumber(key, value, index->emplace());
  if (key == "stage")
    return setStage(binding, value.getAsString().value_or(""));
  if (key == "count")
    return readNumber(key, value, binding.count);
  if (key == "set")
    return readNumber(key, value, binding.set);
  if (key == "binding") {
    std::optional<uint32_t> table =
        getTableBinding(value.getAsString().value_or(""));
    if (!table)
      return readNumber(key, value, binding.binding);
    binding.binding = *table;
    return Error::success();
  }
  if (key == "argument_buffer") {
    binding.set = Binding::kArgumentBuffer;
    return readNumber(key, value, binding.binding);
  }
  if (key != "push_constants")
    return createStringError("unknown key '" + key + "'");
  if (value.getAsBoolean() != true)
    return createStringError("'push_constants' must be true");
  binding.set = Binding::kPushConstants;
  return Error::success();
}

static Error readBinding(Options &options, const json::Value &value) {
  const json::Object *fields = value.getAsObject();
  auto has = [&](StringRef key) { return fields->get(key) ? 1 : 0; };
  if (!fields || has("set") != has("binding") ||
      has("set") + has("push_constants") + has("argument_buffer") != 1)
    return createStringError(
        "expected an object with either 'set' and "
        "'binding', 'push_constants' or 'argument_buffer'");
  Binding binding;
  for (const auto *field : json::sortedElements(*fields))
    if (field->first != "type")
      if (Error error = readField(binding, field->first, field->second))
        return error;
  if (has("type"))
    if (Error error =
            setDescriptorType(binding, fields->getString("type").value_or("")))
      return error;
  return addBinding(options.msl, binding);
}

static Error readSection(Options &options, StringRef key,
                         const json::Value &value) {
  if (key == "bindings" && value.getAsArray()) {
    for (auto [index, item] : llvm::enumerate(*value.getAsArray()))
      if (Error error = readBinding(options, item))
        return createStringError("bindings[" + Twine(index) +
                                 "]: " + toString(std::move(error)));
    return Error::success();
  }
  if (key != "auxiliary_buffers" || !value.getAsObject())
    return createStringError("expected the array 'bindings' or the object "
                             "'auxiliary_buffers', found '" +
                             key + "'");
  for (const auto *field : json::sortedElements(*value.getAsObject())) {
    uint32_t index = 0;
    if (Error error = readNumber(field->first, field->second, index))
      return error;
    if (Error error = placeAuxiliaryBuffer(options, field->first, index))
      return error;
  }
  return Error::success();
}

/// LLVM's JSON parser recurses without a limit, and a map has three levels.
static bool nestsTooDeeply(StringRef text) {
  int depth = 0;
  bool inString = false;
  for (size_t at = 0; at < text.size() && depth <= 16; ++at) {
    char c = text[at];
    if (inString && c == '\\')
      ++at;
    else if (c == '"')
      inString = !inString;
    else if (!inString)
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth > 16;
}

using SectionReader = Error (*)(Options &, StringRef, const json::Value &);

/// Applies `read` to each key of a JSON object; to none unless all succeed.
static Error readDocument(Options &options, StringRef text,
                          SectionReader read) {
  text.consume_front("\xef\xbb\xbf");
  if (text.take_front(4).contains('\0'))
    return createStringError("expected UTF-8, but the text seems to be UTF-16");
  if (text.trim().empty())
    return createStringError("expected JSON, but the text is empty");
  if (nestsTooDeeply(text))
    return createStringError("the JSON nests too deeply");
  llvm::Expected<json::Value> document = json::parse(text);
  if (!document)
    return document.takeError();
  if (!document->getAsObject())
    return createStringError("expected a JSON object");

  Options changed = options;
  for (const auto *section : json::sortedElements(*document->getAsObject()))
    if (Error error = read(changed, section->first, section->second))
      return error;
  options = std::move(changed);
  return Error::success();
}

Error driver::parseBindingMap(Options &options, StringRef text) {
  return readDocument(options, text, readSection);
}

static Error readVertexEntry(msl::VertexLayout &layout, bool isBinding,
                             const json::Value &entry) {
  if (!entry.getAsObject())
    return createStringError("expected an object");
  std::vector<msl::VertexLayout::Field> fields;
  for (const auto *field : json::sortedElements(*entry.getAsObject())) {
    std::optional<StringRef> text = field->second.getAsString();
    fields.emplace_back(field->first.str(),
                        text ? text->str()
                             : llvm::formatv("{0}", field->second).str());
  }
  return isBinding ? layout.addBinding(fields) : layout.addAttribute(fields);
}

static Error readVertexSection(Options &options, StringRef key,
                               const json::Value &value) {
  if ((key != "bindings" && key != "attributes") || !value.getAsArray())
    return createStringError(
        "expected the array 'bindings' or 'attributes', found '" + key + "'");
  for (auto [index, entry] : llvm::enumerate(*value.getAsArray()))
    if (Error error =
            readVertexEntry(options.msl.vertexLayout, key == "bindings", entry))
      return createStringError(key + "[" + Twine(index) +
                               "]: " + toString(std::move(error)));
  return Error::success();
}

Error driver::parseVertexLayout(Options &options, StringRef text) {
  return readDocument(options, text, readVertexSection);
}
