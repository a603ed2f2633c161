//===- VertexLayout.cpp - Where vertex attributes lie ---------------------===//

#include "ShaderDialect/Dialect/MSL/VertexLayout.h"
#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace mlir::shader::msl;
using llvm::ArrayRef;
using llvm::createStringError;
using llvm::Error;
using llvm::StringRef;
using llvm::Twine;

/// Far more than devices allow, and small enough that no sum overflows.
constexpr uint32_t kMaxBytes = 1 << 24;

const VertexBinding *VertexLayout::findBinding(uint32_t binding) const {
  auto found = llvm::find_if(
      bindings, [&](const auto &other) { return other.binding == binding; });
  return found == bindings.end() ? nullptr : &*found;
}

const VertexAttribute *VertexLayout::findAttribute(uint32_t location) const {
  auto found = llvm::find_if(attributes, [&](const auto &other) {
    return other.location == location;
  });
  return found == attributes.end() ? nullptr : &*found;
}

Error VertexLayout::add(const VertexBinding &binding) {
  auto fail = [&](const Twine &problem) {
    return createStringError("vertex binding " + Twine(binding.binding) + " " +
                             problem);
  };
  if (findBinding(binding.binding))
    return fail("is given twice");
  if (binding.stride > kMaxBytes)
    return fail("has a stride over " + Twine(kMaxBytes));
  if (binding.divisor != 1 && !binding.isPerInstance)
    return fail("has a divisor, which needs the rate 'instance'");
  if (binding.getBuffer() > VertexBinding::kLastBuffer)
    return fail("needs a buffer index from 0 to " +
                Twine(VertexBinding::kLastBuffer));
  bindings.push_back(binding);
  return Error::success();
}

Error VertexLayout::add(const VertexAttribute &attribute) {
  auto fail = [&](const Twine &problem) {
    return createStringError("the attribute at location " +
                             Twine(attribute.location) + " " + problem);
  };
  if (findAttribute(attribute.location))
    return fail("is given twice");
  if (!VertexFormat::get(attribute.format))
    return fail("has format " + Twine(attribute.format) +
                ", which is no vertex format");
  if (attribute.offset > kMaxBytes)
    return fail("has an offset over " + Twine(kMaxBytes));
  attributes.push_back(attribute);
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

namespace {
/// Hands out fields by key, and keeps the first thing that is wrong with them.
class FieldReader {
public:
  explicit FieldReader(ArrayRef<VertexLayout::Field> given) {
    for (const auto &field : given)
      if (!fields.insert(field).second)
        note("'" + field.first + "' is given twice");
  }

  std::optional<std::string> take(StringRef key, bool isRequired = false) {
    keys.push_back(key);
    if (auto field = fields.extract(key.str()))
      return field.mapped();
    if (isRequired)
      note("'" + key + "' is missing");
    return std::nullopt;
  }

  std::optional<uint32_t> takeNumber(StringRef key, bool isRequired = false) {
    std::optional<std::string> text = take(key, isRequired);
    uint32_t number = 0;
    if (text && StringRef(*text).getAsInteger(10, number))
      note("expected a number for '" + key + "', found '" + *text + "'");
    return text ? std::optional(number) : std::nullopt;
  }

  void note(const Twine &text) {
    if (problem.empty())
      problem = text.str();
  }

  Error finish() const {
    if (!fields.empty())
      return createStringError("unknown key '" + fields.begin()->first +
                               "'; there are " + llvm::join(keys, ", "));
    return problem.empty() ? Error::success() : createStringError(problem);
  }

private:
  std::map<std::string, std::string> fields;
  llvm::SmallVector<StringRef> keys;
  std::string problem;
};
} // namespace

Error VertexLayout::addBinding(ArrayRef<Field> fields) {
  FieldReader reader(fields);
  VertexBinding binding;
  binding.binding =
      reader.takeNumber("binding", /*isRequired=*/true).value_or(0);
  binding.stride = reader.takeNumber("stride", /*isRequired=*/true).value_or(0);
  std::string rate = reader.take("rate").value_or("vertex");
  binding.isPerInstance = rate == "instance";
  if (!binding.isPerInstance && rate != "vertex")
    reader.note("expected the rate 'vertex' or 'instance', found '" + rate +
                "'");
  binding.divisor = reader.takeNumber("divisor").value_or(1);
  binding.buffer = reader.takeNumber("buffer");
  if (Error error = reader.finish())
    return error;
  return add(binding);
}

Error VertexLayout::addAttribute(ArrayRef<Field> fields) {
  FieldReader reader(fields);
  VertexAttribute attribute;
  attribute.location =
      reader.takeNumber("location", /*isRequired=*/true).value_or(0);
  attribute.binding = reader.takeNumber("binding").value_or(0);
  attribute.offset = reader.takeNumber("offset").value_or(0);
  std::string name = reader.take("format", /*isRequired=*/true).value_or("");
  if (Error error = reader.finish())
    return error;
  llvm::Expected<VertexFormat> format = VertexFormat::parse(name);
  if (!format)
    return format.takeError();
  attribute.format = format->number;
  return add(attribute);
}

/// Splits `N=KEY:VALUE,...`, where N is the value of `firstKey`.
static std::vector<VertexLayout::Field> splitFields(StringRef text,
                                                    StringRef firstKey) {
  auto [first, rest] = text.split('=');
  std::vector<VertexLayout::Field> fields = {{firstKey.str(), first.str()}};
  for (StringRef part : llvm::split(rest, ','))
    if (!part.empty())
      fields.emplace_back(part.split(':'));
  return fields;
}

Error VertexLayout::parseBinding(StringRef text) {
  return addBinding(splitFields(text, "binding"));
}

Error VertexLayout::parseAttribute(StringRef text) {
  return addAttribute(splitFields(text, "location"));
}
