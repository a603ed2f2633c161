//===- Options.cpp - The options of the MSL target ------------------------===//

#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader::msl;

// Bindings are stored as one list of numbers, six for each, with -1 for none.
constexpr StringLiteral kBindings = "bindings";
constexpr size_t kBindingSize = 6;
constexpr StringLiteral kDynamicBuffers = "dynamicBuffers";
constexpr StringLiteral kVertexLayout = "vertexLayout";

static void readBindings(ArrayRef<int64_t> numbers,
                         std::vector<Binding> &bindings) {
  for (; numbers.size() >= kBindingSize;
       numbers = numbers.drop_front(kBindingSize)) {
    auto optional = [&](size_t i) {
      return numbers[i] < 0 ? std::nullopt
                            : std::optional<uint32_t>(numbers[i]);
    };
    bindings.push_back({optional(0), uint32_t(numbers[1]), uint32_t(numbers[2]),
                        optional(3), optional(4), optional(5)});
  }
}

Options Options::get(ModuleOp module) {
  Options options;
  auto stored = module->getAttrOfType<DictionaryAttr>(MSLDialect::kOptions);
  if (!stored)
    return options;
  for (NamedAttribute entry : stored) {
    StringRef name = entry.getName();
    if (auto list = dyn_cast<DenseI64ArrayAttr>(entry.getValue());
        list && name == kBindings)
      readBindings(list, options.bindings);
    else if (list && name == kVertexLayout)
      options.vertexLayout = VertexLayout::decode(list);
    if (auto list = dyn_cast<DenseI32ArrayAttr>(entry.getValue());
        list && name == kDynamicBuffers)
      for (int64_t i = 1; i < list.size(); i += 2)
        options.dynamicBuffers.emplace_back(list[i - 1], list[i]);
    auto number = dyn_cast<IntegerAttr>(entry.getValue());
    uint32_t value = number ? number.getValue().getLimitedValue() : 1;
#define MSL_FLAG(field, ...)                                                   \
  if (name == #field)                                                          \
    options.field = value;
#define MSL_NUMBER MSL_FLAG
#define MSL_SETS MSL_FLAG
#include "ShaderDialect/Dialect/MSL/Options.def"
  }
  return options;
}

void Options::attach(ModuleOp module) const {
  Builder builder(module);
  SmallVector<NamedAttribute> entries;
  const Options defaults;
#define MSL_FLAG(field, ...)                                                   \
  if (field != defaults.field)                                                 \
    entries.emplace_back(internString(module.getContext(), #field),            \
                         internNumber(builder.getI64Type(), field));
#define MSL_NUMBER MSL_FLAG
#define MSL_SETS MSL_FLAG
#include "ShaderDialect/Dialect/MSL/Options.def"

  SmallVector<int64_t> numbers;
  for (const Binding &b : bindings)
    for (std::optional<uint32_t> number :
         {b.stage, {b.set}, {b.binding}, b.buffer, b.texture, b.sampler})
      numbers.push_back(number ? int64_t(*number) : -1);
  if (!numbers.empty())
    entries.emplace_back(kBindings, builder.getDenseI64ArrayAttr(numbers));
  SmallVector<int32_t> pairs;
  for (auto [set, binding] : dynamicBuffers)
    pairs.append({int32_t(set), int32_t(binding)});
  if (!pairs.empty())
    entries.emplace_back(kDynamicBuffers, builder.getDenseI32ArrayAttr(pairs));
  if (!vertexLayout.empty())
    entries.emplace_back(kVertexLayout,
                         builder.getDenseI64ArrayAttr(vertexLayout.encode()));
  if (!entries.empty())
    setAttr(module, MSLDialect::kOptions,
            internDictionary(module.getContext(), entries));
}
