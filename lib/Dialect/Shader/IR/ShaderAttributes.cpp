//===- ShaderAttributes.cpp - Attributes, enums and builtins --------------===//

#include "ShaderDialect/Dialect/Shader/ShaderTypes.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shader;

static ParseResult parseModes(AsmParser &parser, SmallVector<Mode> &modes) {
  return parser.parseCommaSeparatedList(
      AsmParser::Delimiter::Square, [&]() -> ParseResult {
        FailureOr<Mode> mode = FieldParser<Mode>::parse(parser);
        if (failed(mode))
          return failure();
        modes.push_back(*mode);
        return success();
      });
}

static void printModes(AsmPrinter &printer, ArrayRef<Mode> modes) {
  printer << '[';
  llvm::interleaveComma(modes, printer);
  printer << ']';
}

#include "ShaderDialect/Dialect/Shader/ShaderEnums.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "ShaderDialect/Dialect/Shader/ShaderAttributes.cpp.inc"

namespace {
#define GET_BuiltinTable_IMPL
#include "ShaderDialect/Dialect/Shader/BuiltinTable.inc"
} // namespace

void ShaderDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "ShaderDialect/Dialect/Shader/ShaderAttributes.cpp.inc"
      >();
}

const BuiltinInfo &shader::getBuiltinInfo(Builtin builtin) {
  return *lookupBuiltin(static_cast<uint32_t>(builtin));
}

ArrayRef<BuiltinInfo> shader::getAllBuiltins() { return BuiltinTable; }

bool shader::hasDeclaredLayout(Space space) {
  return llvm::is_contained({Space::Uniform, Space::Storage, Space::Physical,
                             Space::PushConstant, Space::ShaderRecord},
                            space);
}

bool shader::isReadOnly(Space space) {
  return llvm::is_contained({Space::Input, Space::Uniform, Space::Handle,
                             Space::PushConstant, Space::ShaderRecord},
                            space);
}

LogicalResult IOAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                             std::optional<Builtin> builtin,
                             std::optional<uint32_t> location,
                             uint32_t component, std::optional<uint32_t> index,
                             IOFlags, std::optional<Builtin> carries,
                             uint32_t) {
  if ((builtin || carries) && location)
    return emitError() << "a builtin has no location";
  if (component > 3)
    return emitError() << "expected a component from 0 to 3, found "
                       << component;
  if (index > 1u)
    return emitError() << "expected a blend index of 0 or 1, found " << *index;
  return success();
}

LogicalResult ModelAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                Stage stage, ArrayRef<Mode>, Attribute size,
                                uint32_t, uint32_t, uint32_t, uint32_t,
                                DenseI32ArrayAttr floatControls) {
  if (floatControls && floatControls.size() % 2)
    return emitError() << "float controls come in pairs of mode and width";
  if (!size)
    return success();
  if (!(getStageBit(stage) & kWorkgroupStages))
    return emitError() << "a " << stringifyStage(stage)
                       << " stage has no workgroup size";
  if (isa<FlatSymbolRefAttr>(size))
    return success();
  auto sizes = dyn_cast<DenseI32ArrayAttr>(size);
  if (!sizes || sizes.empty() || sizes.size() > 3 ||
      *llvm::min_element(sizes.asArrayRef()) < 1)
    return emitError() << "expected a workgroup size of one to three positive "
                          "numbers or a symbol, found "
                       << size;
  return success();
}

bool ModelAttr::hasInterlock() const {
  return llvm::any_of(getModes(), [](Mode mode) {
    return mode >= Mode::PixelInterlockOrdered &&
           mode <= Mode::SampleInterlockUnordered;
  });
}

SmallVector<std::pair<FloatControl, unsigned>>
ModelAttr::listFloatControls() const {
  SmallVector<std::pair<FloatControl, unsigned>> controls;
  DenseI32ArrayAttr numbers = getFloatControls();
  for (int64_t index = 0; numbers && index < numbers.size(); index += 2)
    controls.emplace_back(FloatControl(numbers[index]), numbers[index + 1]);
  return controls;
}
