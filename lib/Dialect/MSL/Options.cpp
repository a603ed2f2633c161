//===- Options.cpp - The options of the MSL target ------------------------===//

#include "ShaderDialect/Dialect/MSL/Options.h"
#include "ShaderDialect/Dialect/MSL/MSLOps.h"
#include "ShaderDialect/Support/Operations.h"

using namespace mlir;
using namespace mlir::shader::msl;

constexpr std::pair<StringLiteral, uint32_t Settings::*> kRoles[] = {
    {"spvBufferSizeConstants", &Settings::bufferSizeBuffer},
    {"spvDynamicOffsets", &Settings::dynamicOffsetsBuffer},
    {"spvViewMask", &Settings::viewMaskBuffer},
    {"spvDrawIndex", &Settings::drawIndexBuffer},
    {"spvIndirectParams", &Settings::indirectParamsBuffer},
    {"spvIndices", &Settings::indexBuffer},
    {"spvIn", &Settings::inputBuffer},
    {"spvPatchIn", &Settings::patchInputBuffer},
    {"spvOut", &Settings::outputBuffer},
    {"spvPatchOut", &Settings::patchOutputBuffer},
    {"spvTessLevel", &Settings::tessFactorBuffer},
    {"spvVertexBuffer", nullptr},
    {"spvDescriptorSet", nullptr}};

static_assert(std::size(kRoles) == getMaxEnumValForRole() + 1);

std::string shader::msl::getBufferName(Role role, std::optional<uint32_t> of) {
  return kRoles[unsigned(role)].first.str() + (of ? llvm::utostr(*of) : "");
}

uint32_t Settings::getBufferIndex(Role role) const {
  assert(kRoles[unsigned(role)].second && "there are several of this role");
  return this->*kRoles[unsigned(role)].second;
}

/// Calls `visit` with the name and the member pointer of each setting.
static void forEachSetting(auto visit) {
#define MSL_FLAG(field, ...) visit(StringLiteral(#field), &Settings::field);
#define MSL_NUMBER MSL_FLAG
#define MSL_SETS MSL_FLAG
  MSL_FLAG(guardsIndices)
#include "ShaderDialect/Dialect/MSL/Options.def"
}

constexpr StringLiteral kBindings = "bindings",
                        kDynamicBuffers = "dynamicBuffers",
                        kVertexLayout = "vertexLayout";

static llvm::Error readEntry(Options &options, StringRef list,
                             Attribute entry) {
  auto b = dyn_cast<BindingAttr>(entry);
  auto buffer = dyn_cast<VertexBindingAttr>(entry);
  auto input = dyn_cast<VertexAttributeAttr>(entry);
  if (buffer && list == kVertexLayout)
    return options.vertexLayout.add(
        VertexBinding{buffer.getBinding(), buffer.getStride(),
                      buffer.getDivisor().has_value(),
                      buffer.getDivisor().value_or(1), buffer.getBuffer()});
  if (input && list == kVertexLayout)
    return options.vertexLayout.add(
        VertexAttribute{input.getLocation(), input.getBinding(),
                        input.getFormat(), input.getOffset()});
  if (b && list == kBindings)
    options.bindings.push_back(
        {b.getStage() ? std::optional(uint32_t(*b.getStage())) : std::nullopt,
         b.getSet(), b.getBinding(), b.getBuffer(), b.getTexture(),
         b.getSampler()});
  else if (b && list == kDynamicBuffers)
    options.dynamicBuffers.emplace_back(b.getSet(), b.getBinding());
  else
    return llvm::createStringError("no MSL option '" + list +
                                   "' is a list of such entries");
  return llvm::Error::success();
}

llvm::Error Options::read(DictionaryAttr stored) {
  for (NamedAttribute option : stored) {
    StringRef name = option.getName();
    if (auto list = dyn_cast<ArrayAttr>(option.getValue())) {
      for (Attribute entry : list)
        if (llvm::Error error = readEntry(*this, name, entry))
          return error;
      continue;
    }
    auto number = dyn_cast<IntegerAttr>(option.getValue());
    bool isKnown = false;
    forEachSetting([&](StringRef own, auto field) {
      if (name != own || !(number || isa<UnitAttr>(option.getValue())))
        return;
      this->*field = number ? number.getValue().getLimitedValue() : 1;
      isKnown = true;
    });
    if (!isKnown)
      return llvm::createStringError("no MSL option '" + name +
                                     "' is a flag or a number");
  }
  return llvm::Error::success();
}

Options Options::get(ModuleOp module) {
  Options options;
  // The verifier has reported what is wrong with them.
  if (auto stored = module->getAttrOfType<DictionaryAttr>(MSLDialect::kOptions))
    llvm::consumeError(options.read(stored));
  return options;
}

void Options::attach(ModuleOp module) const {
  MLIRContext *context = module.getContext();
  SmallVector<NamedAttribute> entries;
  const Settings defaults;
  forEachSetting([&](StringRef name, auto field) {
    if (this->*field != defaults.*field)
      entries.emplace_back(
          shader::internString(context, name),
          shader::internNumber(Builder(context).getI64Type(), this->*field));
  });

  SmallVector<Attribute> list;
  auto addList = [&](StringRef name) {
    if (!list.empty())
      entries.emplace_back(name,
                           ArrayAttr::get(context, std::exchange(list, {})));
  };
  for (const Binding &b : bindings)
    list.push_back(BindingAttr::get(
        context, b.stage ? shader::symbolizeStage(*b.stage) : std::nullopt,
        b.set, b.binding, b.buffer, b.texture, b.sampler));
  addList(kBindings);
  for (auto [set, binding] : dynamicBuffers)
    list.push_back(BindingAttr::get(context, {}, set, binding, {}, {}, {}));
  addList(kDynamicBuffers);
  for (const VertexBinding &b : vertexLayout.getBindings())
    list.push_back(VertexBindingAttr::get(
        context, b.binding, b.stride,
        b.isPerInstance ? std::optional(b.divisor) : std::nullopt, b.buffer));
  for (const VertexAttribute &a : vertexLayout.getAttributes())
    list.push_back(VertexAttributeAttr::get(context, a.location, a.binding,
                                            a.format, a.offset));
  addList(kVertexLayout);
  if (entries.empty())
    module->removeDiscardableAttr(MSLDialect::kOptions);
  else
    shader::setAttr(module, MSLDialect::kOptions,
                    shader::internDictionary(context, entries));
}
