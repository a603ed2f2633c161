//===- Names.cpp - The names in a GLSL text -------------------------------===//

#include "Printer.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Support/GLSLWords.h"
#include "ShaderDialect/Support/Operations.h"
#include "ShaderDialect/Support/WordSet.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// Besides those of `isGLSLWord`.
static constexpr WordSet kWords =
    "EmitStreamVertex EndStreamPrimitive VULKAN allInvocations "
    "allInvocationsEqual anyInvocation atomicAnd atomicCounterDecrement "
    "atomicCounterIncrement barrier bitfieldExtract bitfieldInsert "
    "bitfieldReverse clamp dFdxCoarse dFdxFine dFdyCoarse dFdyFine "
    "debugPrintfEXT defined demote determinant devicecoherent "
    "doubleBitsToInt64 doubleBitsToUint64 floatBitsToInt floatBitsToUint "
    "ftransform fwidthCoarse fwidthFine groupMemoryBarrier imulExtended "
    "int64BitsToDouble intBitsToFloat main matrixCompMult nonprivate "
    "queuefamilycoherent row_major sampler sampler3DRect samplerExternalOES "
    "samplerShadow shadercallcoherent subgroupcoherent texelFetchOffset "
    "textureGatherOffsets textureQueryLevels textureQueryLod uaddCarry "
    "uint64BitsToDouble uintBitsToFloat umulExtended usubBorrow "
    "workgroupcoherent";

static bool consumeAny(StringRef &name, ArrayRef<StringLiteral> prefixes) {
  return llvm::any_of(
      prefixes, [&](StringRef prefix) { return name.consume_front(prefix); });
}

/// Matches `vec2`, `dmat3x4`, `i64vec4`, `float16_t` and their like.
static bool isNumberType(StringRef name) {
  bool isScalar = name.consume_back("_t");
  if (isScalar ? !consumeAny(name, {"float", "int", "uint"})
               : !llvm::isDigit(name.back()))
    return false;
  if (!isScalar)
    consumeAny(name, {"b", "d", "f", "h", "i", "u"});
  bool isSized = consumeAny(name, {"8", "16", "32", "64"});
  if (isScalar)
    return isSized && name.empty();
  return consumeAny(name, {"vec", "mat"}) &&
         name.find_first_not_of("234x") == name.npos;
}

/// Matches `texture2DProjLodEXT`, `image1DShadow` and their like.
static bool isImageWord(StringRef name) {
  if (consumeAny(name, {"i64image", "u64image"}))
    return true;
  bool isTexture = name.consume_front("texture");
  // `shadowCube` and `shadowOffset` are free, and are likely names of uniforms.
  if (isTexture
          ? !consumeAny(name, {"1D", "2D", "3D", "Cube"}) &&
                !name.starts_with("Proj") && !name.ends_with("Offset")
          : !consumeAny(name, {"shadow1D", "shadow2D", "image1D", "image2D"}))
    return false;
  for (StringRef word : {"Array", "Rect", "Shadow", "Gather", "Proj", "Lod",
                         "Grad", "Offset", "EXT"})
    name.consume_front(word);
  return name.empty();
}

/// Matches the families of functions, such as `packHalf2x16`.
static bool isFunction(StringRef name) {
  if (name.starts_with("pack") || name.starts_with("unpack"))
    return name.ends_with("4x8") || name.ends_with("2x16") ||
           name.ends_with("2x32");
  if (name.consume_front("subgroup"))
    return !name.empty() && llvm::isUpper(name.front());
  return consumeAny(name, {"imageAtomic", "memoryBarrier", "interpolateAt"});
}

bool glsl::isReservedName(StringRef name) {
  if (name.consume_front(syntax::Helper::kPrefix))
    return syntax::findHelper(name) || name.starts_with("_") ||
           name.contains("__");
  if (name.contains('_') &&
      (name.contains("__") || name.starts_with("gl_") ||
       name.starts_with("GL_") || name.starts_with("webgl_") ||
       name.starts_with("_webgl_") || name.starts_with("SPIRV_CROSS_")))
    return true;
  return isGLSLWord(name) || kWords.contains(name) || isNumberType(name) ||
         isGLSLImageType(name) || isImageWord(name) || isFunction(name);
}

/// What spirv-cross calls something that a host looks up. `fallback` serves if
/// it has no name.
std::string Printer::getHostName(StringRef name, const Twine &fallback) const {
  constexpr StringLiteral kFixupPrefix = "_RESERVED_IDENTIFIER_FIXUP";
  constexpr size_t kMaxWebGLLength = 256;
  if (version.servesWebGL() &&
      name.size() + kFixupPrefix.size() >= kMaxWebGLLength)
    return Namer::sanitize(name);
  if (name.starts_with("gl_") || name.starts_with("spv"))
    return (kFixupPrefix + "_" + name).str();
  if (name.size() > 2 && name.starts_with("_m") &&
      llvm::all_of(name.drop_front(2), llvm::isDigit))
    return (kFixupPrefix + name).str();
  return name.empty() ? fallback.str() : name.str();
}

std::string Printer::getHostName(VariableOpInterface variable) const {
  auto id = variable->getAttrOfType<IntegerAttr>("id");
  return getHostName(variable.getSourceName(),
                     id ? "_" + llvm::utostr(id.getValue().getZExtValue())
                        : "");
}

Printer::Struct Printer::nameStruct(StructType type) {
  Struct names;
  Namer members(isReservedName);
  for (auto [index, member] : llvm::enumerate(type.getMembers()))
    names.members.emplace_back(
        members.claimVerbatim(getHostName(member.name, "_m" + Twine(index))));
  return names;
}

/// Uniforms link only if their structs have the same names in each stage.
void Printer::nameStructs(Type type) {
  auto record = dyn_cast<StructType>(stripArrays(type));
  if (!record || !getStruct(record).name.empty())
    return;
  getStruct(record).name = namer.claimVerbatim(
      getHostName(record.getSourceName(), "_" + Twine(record.getId())));
  for (const StructMember &member : record.getMembers())
    nameStructs(member.type);
}

void Printer::nameResource(ResourceOp resource) {
  std::string name = getHostName(resource);
  if (resource.getSpace() != Space::Handle) {
    auto block = cast<StructType>(stripArrays(resource.getType()));
    std::string fallback = resource.getSourceName().empty()
                               ? "_" + llvm::utostr(block.getId()) + name
                               : name;
    std::string own = getHostName(block.getSourceName(), fallback);
    // Buffers of HLSL share their types.
    bool isTaken = namer.isTaken(Namer::sanitize(own));
    blockNames[resource] = namer.claimVerbatim(isTaken ? fallback : own);
  } else {
    symbols[resource.getSymNameAttr()] = namer.claimVerbatim(name);
  }
}

std::string Printer::spellBuiltin(Builtin builtin, Space space) const {
  const BuiltinSpelling *spelling = findBuiltinSpelling(builtin);
  if (!spelling)
    return "";
  bool isSecond = space == Space::Input &&
                  (builtin == Builtin::SampleMask ||
                   (builtin == Builtin::PrimitiveId &&
                    EntryPointOp(entry).getStage() == Stage::Geometry));
  bool isDraw = builtin >= Builtin::BaseVertex && builtin <= Builtin::DrawIndex;
  return (spelling->name + (isSecond                                     ? "In"
                            : isDraw && !version.has(Feature::DrawIndex) ? "ARB"
                            : (builtin == Builtin::FragDepth ||
                               builtin == Builtin::InstanceIndex) &&
                                    version.isES100()
                                ? "EXT"
                                : ""))
      .str();
}

/// What others look up chooses first.
void Printer::nameSymbols() {
  Stage stage = entry.getStage();
  for (InterfaceOp variable : module.getOps<InterfaceOp>()) {
    IOAttr io = variable.getIoAttr();
    StringAttr symbol = variable.getSymNameAttr();
    bool isInput = variable.getSpace() == Space::Input;
    auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
    if (!io || (io.getBuiltin() ? !findBuiltinSpelling(*io.getBuiltin())
                                : block && block.size() != 1))
      return reportUnlowered(variable.getLoc(), "this input or output");
    if (io.getBuiltin()) {
      symbols[symbol] =
          saver.save(spellBuiltin(*io.getBuiltin(), variable.getSpace()));
      if (hasVertices(variable, stage))
        vertexMembers[symbol] =
            std::exchange(symbols[symbol], isInput ? "gl_in" : "gl_out");
    } else if (version.isES100() && stage == Stage::Fragment && !isInput) {
      symbols[symbol] = saver.save(Twine(io.getIndex().value_or(0)
                                             ? "gl_SecondaryFragDataEXT["
                                             : "gl_FragData[") +
                                   Twine(io.getLocation().value_or(0)) + "]");
    } else if (block) {
      blockNames[variable] = saver.save(Namer::sanitize(block.getSourceName()));
      if (!namer.isTaken(blockNames[variable]))
        namer.claimVerbatim(blockNames[variable]);
    } else if (variable->hasAttr(GLSLDialect::kByName)) {
      symbols[symbol] = namer.claimVerbatim(getHostName(variable));
    }
  }
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    if (resource.getSpace() == Space::Handle)
      nameStructs(resource.getType());
    else
      for (const StructMember &member :
           cast<StructType>(stripArrays(resource.getType())).getMembers())
        nameStructs(member.type);
  }
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (!isHalfOfPair(resource))
      nameResource(resource);
  auto nameRest = [&](VariableOpInterface variable) {
    if (StringRef &name = symbols[variable.getSymNameAttr()]; name.empty())
      name = namer.claimVerbatim(getHostName(variable));
  };
  for (InterfaceOp variable : module.getOps<InterfaceOp>())
    if (variable.getSpace() == Space::Input)
      nameRest(variable);
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (blockNames.contains(resource))
      nameRest(resource);
  for (Operation &op : *module.getBody())
    llvm::TypeSwitch<Operation *>(&op)
        .Case([&](InterfaceOp variable) { nameRest(variable); })
        .Case<GlobalOp, SpecConstantOp, FuncOp>([&](auto symbol) {
          symbols[symbol.getSymNameAttr()] =
              symbol.getSymName() == entry.getFunction()
                  ? "main"
                  : namer.claim(symbol.getSourceName(), /*global=*/true);
        });
  // Mesa's parser takes a variable of a loop's body to hide a struct of its
  // name even after the loop, so structs choose before any local does.
  forEachOp(module, [&](Operation *op) {
    if (op->getNumResults() == 1)
      nameStructs(isa<VarOp>(op) ? getPointee(op->getResult(0))
                                 : op->getResult(0).getType());
  });
}
