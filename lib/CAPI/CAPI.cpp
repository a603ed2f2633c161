//===- CAPI.cpp - The C API, as a thin layer over the driver --------------===//

#include "ShaderDialect/Driver/Compiler.h"
#include "ShaderDialect/Support/HostSettings.h"
#include "ShaderDialect/shader_dialect.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;
namespace json = llvm::json;

static_assert(SD_PUSH_CONSTANTS == msl::Binding::kPushConstants &&
              SD_ARGUMENT_BUFFER == msl::Binding::kArgumentBuffer);
static_assert(SD_ERROR == int(Severity::Error) &&
              SD_WARNING == int(Severity::Warning) &&
              SD_NOTE == int(Severity::Note));

struct SdOptions {
  Options options;
  std::string error;

  bool check(llvm::Error problem) {
    error = toString(std::move(problem));
    return error.empty();
  }
};

struct SdCompiler {
  Compiler compiler;
};

struct SdResult {
  explicit SdResult(Result translated);

  Result result;
  std::vector<std::string> formatted;
  std::vector<SdMessage> messages;
  std::string reflectionText;
  json::Value reflection = nullptr;
};

SdResult::SdResult(Result translated)
    : result(std::move(translated)), formatted(result.messages.size()) {
  for (auto [message, text] : llvm::zip(result.messages, formatted)) {
    llvm::raw_string_ostream os(text);
    printMessage(os, message);
    messages.push_back({SdSeverity(message.severity), message.text.c_str(),
                        message.file.c_str(), message.line, message.column,
                        message.instruction.c_str(), text.c_str()});
  }
  if (result.reflection.empty())
    return;
  reflectionText =
      llvm::formatv("{0:2}\n", json::Value(std::move(result.reflection)));
  // Parsing it back gives each string its closing zero.
  reflection = llvm::cantFail(json::parse(reflectionText));
}

static const SdValue *wrap(const json::Value *value) {
  return value && value->kind() != json::Value::Null
             ? reinterpret_cast<const SdValue *>(value)
             : nullptr;
}

static const json::Value &unwrap(const SdValue *value) {
  static const json::Value null = nullptr;
  return value ? *reinterpret_cast<const json::Value *>(value) : null;
}

const char *sdGetVersion() { return getVersion(); }

SdOptions *sdOptionsCreate() { return new SdOptions; }
void sdOptionsDestroy(SdOptions *options) { delete options; }

const char *sdOptionsGetError(const SdOptions *options) {
  return options ? options->error.c_str() : "the options are NULL";
}

bool sdOptionsSet(SdOptions *options, const char *name, const char *value) {
  return sdOptionsSetValues(options, name, &value, value ? 1 : 0);
}

bool sdOptionsSetValues(SdOptions *options, const char *name,
                        const char *const *values, size_t count) {
  DefaultSettings settings;
  SmallVector<StringRef, 3> texts(values, values + (values ? count : 0));
  return options && options->check(setOption(options->options, name, texts));
}

void sdOptionsSetReflection(SdOptions *options, bool enabled) {
  if (options)
    options->options.reflect = enabled;
}

static std::optional<uint32_t> given(uint32_t number) {
  return number == SD_AUTOMATIC ? std::nullopt : std::optional(number);
}

bool sdOptionsBind(SdOptions *options, const char *stage, uint32_t set,
                   uint32_t binding, uint32_t buffer, uint32_t texture,
                   uint32_t sampler) {
  return sdOptionsBindDescriptors(options, stage, set, binding, nullptr, 0,
                                  buffer, texture, sampler);
}

bool sdOptionsBindDescriptors(SdOptions *options, const char *stage,
                              uint32_t set, uint32_t binding, const char *type,
                              uint32_t count, uint32_t buffer, uint32_t texture,
                              uint32_t sampler) {
  std::optional<Stage> model;
  if (!options || (stage && !options->check(parseStage(stage, model))))
    return false;
  msl::Binding added{given(model ? uint32_t(*model) : SD_AUTOMATIC),
                     set,
                     set == SD_PUSH_CONSTANTS ? 0 : binding,
                     given(buffer),
                     given(texture),
                     given(sampler),
                     count};
  return (!type || options->check(setDescriptorType(added, type))) &&
         options->check(addBinding(options->options.msl, added));
}

bool sdOptionsAddAdjacentStage(SdOptions *options, const void *input,
                               size_t size, const char *name) {
  if (options)
    options->options.adjacentStages.push_back(
        {name ? name : "<adjacent stage>",
         StringRef(static_cast<const char *>(input), input ? size : 0).str()});
  return options != nullptr;
}

bool sdOptionsBindJSON(SdOptions *options, const char *json, size_t size) {
  DefaultSettings settings;
  return options && options->check(parseBindingMap(
                        options->options, StringRef(json, json ? size : 0)));
}

bool sdOptionsAddVertexBinding(SdOptions *options, uint32_t binding,
                               uint32_t stride, bool perInstance,
                               uint32_t divisor, uint32_t buffer) {
  msl::VertexBinding added{binding, stride, perInstance, divisor,
                           given(buffer)};
  return options &&
         options->check(options->options.msl.vertexLayout.add(added));
}

bool sdOptionsAddVertexAttribute(SdOptions *options, uint32_t location,
                                 uint32_t binding, uint32_t format,
                                 uint32_t offset) {
  msl::VertexAttribute added{location, binding, format, offset};
  return options &&
         options->check(options->options.msl.vertexLayout.add(added));
}

bool sdOptionsAddVertexLayoutJSON(SdOptions *options, const char *json,
                                  size_t size) {
  DefaultSettings settings;
  return options && options->check(parseVertexLayout(
                        options->options, StringRef(json, json ? size : 0)));
}

SdCompiler *sdCompilerCreate() { return new SdCompiler; }
void sdCompilerDestroy(SdCompiler *compiler) { delete compiler; }

SdResult *sdCompile(SdCompiler *compiler, const void *input, size_t size,
                    const char *name, const SdOptions *options) {
  DefaultSettings settings;
  if (!name)
    name = "<input>";
  if (!compiler || !options) {
    Result result;
    result.messages.push_back(
        {Severity::Error, "sdCompile needs a compiler and options", name});
    return new SdResult(std::move(result));
  }
  StringRef bytes(static_cast<const char *>(input), input ? size : 0);
  return new SdResult(
      compiler->compiler.compile(bytes, name, options->options));
}

void sdResultDestroy(SdResult *result) { delete result; }

bool sdResultSucceeded(const SdResult *result) {
  return result && result->result.succeeded;
}

const char *sdResultGetOutput(const SdResult *result, size_t *size) {
  if (size)
    *size = result ? result->result.output.size() : 0;
  return result ? result->result.output.c_str() : "";
}

const SdMessage *sdResultGetMessage(const SdResult *result, size_t index) {
  return result && index < result->messages.size() ? &result->messages[index]
                                                   : nullptr;
}

const char *sdResultGetIncludedFile(const SdResult *result, size_t index) {
  return result && index < result->result.includedFiles.size()
             ? result->result.includedFiles[index].c_str()
             : nullptr;
}

const SdValue *sdResultGetReflection(const SdResult *result) {
  return result ? wrap(&result->reflection) : nullptr;
}

const char *sdResultGetReflectionJSON(const SdResult *result) {
  return sdResultGetReflection(result) ? result->reflectionText.c_str()
                                       : nullptr;
}

const SdValue *sdValueGetField(const SdValue *object, const char *key) {
  const json::Object *fields = unwrap(object).getAsObject();
  return fields && key ? wrap(fields->get(key)) : nullptr;
}

const char *sdValueGetKey(const SdValue *object, size_t index) {
  const json::Object *fields = unwrap(object).getAsObject();
  if (!fields || index >= fields->size())
    return nullptr;
  // The parser has given each key a string of its own.
  return StringRef(json::sortedElements(*fields)[index]->first).begin();
}

const SdValue *sdValueGetElement(const SdValue *array, size_t index) {
  return index < sdValueGetCount(array)
             ? wrap(&(*unwrap(array).getAsArray())[index])
             : nullptr;
}

size_t sdValueGetCount(const SdValue *array) {
  const json::Array *elements = unwrap(array).getAsArray();
  return elements ? elements->size() : 0;
}

const char *sdValueGetString(const SdValue *value) {
  return unwrap(value).getAsString().value_or(StringRef()).data();
}

int64_t sdValueGetInteger(const SdValue *value, int64_t otherwise) {
  DefaultSettings settings;
  return unwrap(value).getAsInteger().value_or(otherwise);
}

double sdValueGetNumber(const SdValue *value, double otherwise) {
  DefaultSettings settings;
  return unwrap(value).getAsNumber().value_or(otherwise);
}

bool sdValueIsTrue(const SdValue *value) {
  return unwrap(value).getAsBoolean().value_or(false);
}
