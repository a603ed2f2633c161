//===- LegalizeForSPIRV.cpp - Rewrite what SPIR-V has no way to say -------===//

#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_LEGALIZEFORSPIRVPASS
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Function bodies
//===----------------------------------------------------------------------===//

/// SPIR-V leaves a continuing region only at its end, so other breaks leave a
/// switch around the region, and set a flag.
///
///   continuing { A; if %c { B; break }; C }
///   =>
///   continuing { switch { A; if %c { B; done = true; break }; C }
///                if done { break } }
static void gatherBreaks(LoopOp loop) {
  Block &block = loop.getContinuing().front();
  IfOp last = getBackEdgeTest(loop);
  SmallVector<BreakOp> breaks;
  block.walk([&](Operation *op) {
    // The back edge must be reached on every path.
    if (isa<UnreachableOp>(op)) {
      ShaderBuilder builder(op);
      YieldOp::create(builder);
      op->erase();
    } else if (auto exit = dyn_cast<BreakOp>(op);
               exit && getExitTarget(exit) == loop) {
      breaks.push_back(exit);
    }
  });
  if (breaks.size() == (last ? 1 : 0))
    return;

  ShaderBuilder builder(loop);
  builder.createBlock(&loop.getContinuing());
  Value done = builder.var(builder.getI1Type(), builder.boolean(false), "done");
  auto once =
      SwitchOp::create(builder, builder.u32(0),
                       builder.getArrayAttr({builder.getDenseI64ArrayAttr({})}),
                       builder.getI32IntegerAttr(0), /*casesCount=*/1);
  Region &body = once.getCases().front();
  block.moveBefore(&body, body.end());
  builder.ifThen(builder.load(done), [&] { BreakOp::create(builder); });
  YieldOp::create(builder);
  for (BreakOp exit : breaks) {
    builder.setInsertionPoint(exit);
    builder.store(done, builder.boolean(true));
  }
}

static void expandSelect(SelectOp select) {
  ShaderBuilder builder(select);
  Value chosen = builder.var(select.getType(), select.getFalseValue());
  builder.ifThen(select.getCondition(),
                 [&] { builder.store(chosen, select.getTrueValue()); });
  replaceOp(select, builder.load(chosen));
}

/// No constant can hold an address.
static Value buildZero(ShaderBuilder &b, Type type) {
  if (!holds(type, isPhysicalPointer))
    return b.zero(type);
  if (isPhysicalPointer(type))
    return b.bitcast(b.zero(b.getUIntType(2)), type);
  if (auto array = dyn_cast<ArrayType>(type))
    return buildElements(
        b, array, [&](Value) { return buildZero(b, array.getElementType()); });
  return buildParts(b, type, [&](unsigned index) {
    return buildZero(b, getPartType(type, index));
  });
}

/// Without recursion, a local variable has one instance at a time.
static void moveToModule(VarOp var, FuncOp function, SymbolTable &symbols) {
  ShaderBuilder builder(function);
  StringAttr name = builder.getStringAttr(var.getName().value_or(""));
  auto global =
      GlobalOp::create(builder, var.getType().getSpace(),
                       name.empty() ? builder.getStringAttr("v") : name,
                       var.getType().getPointee());
  if (symbols.insert(global) != name)
    global.setDebugNameAttr(name);
  builder.setInsertionPoint(var);
  Value address = AddressOfOp::create(builder, global);
  if (var.getInit())
    builder.store(address, var.getInit());
  replaceOp(var, address);
}

static LogicalResult legalizeBody(FuncOp function, SymbolTable &symbols,
                                  Growth &growth, uint32_t version) {
  bool fits = true;
  forEachOp(function, [&](Operation *op) {
    if (auto loop = dyn_cast<LoopOp>(op)) {
      if (!loop.getContinuing().empty())
        gatherBreaks(loop);
    } else if (auto select = dyn_cast<SelectOp>(op)) {
      if (isa<CooperativeMatrixType>(select.getType()) ||
          (version < getSPIRVVersionWord(4) &&
           isa<MatrixType, ArrayType, StructType>(select.getType())))
        expandSelect(select);
    } else if (auto var = dyn_cast<VarOp>(op)) {
      Space space = var.getType().getSpace();
      if (space == Space::Private || space == Space::Workgroup)
        moveToModule(var, function, symbols);
    } else if (auto zero = dyn_cast<ConstantOp>(op);
               zero && isa<UnitAttr>(zero.getValue()) &&
               holds(zero.getType(), isPhysicalPointer)) {
      fits &= succeeded(
          growth.addValue(op->getLoc(), zero.getType(), /*unrolled=*/1));
      if (ShaderBuilder b(op); fits)
        replaceOp(op, buildZero(b, zero.getType()));
    }
  });
  return success(fits);
}

//===----------------------------------------------------------------------===//
// Entry points
//===----------------------------------------------------------------------===//

/// SPIR-V puts modes on the function, which may not be called either.
static void addTrampoline(EntryPointOp entry, SymbolTable &symbols) {
  auto function = symbols.lookup<FuncOp>(entry.getFunctionAttr().getAttr());
  ShaderBuilder builder(function);
  auto trampoline = FuncOp::create(
      builder, builder.getStringAttr(function.getName() + "_entry"),
      function.getFunctionType());
  entry.setFunction(symbols.insert(trampoline));
  builder.setInsertionPointToStart(trampoline.getBody());
  auto call = CallOp::create(builder, function, trampoline.getArguments());
  ReturnOp::create(builder, call.getResult());
}

static void separateEntryFunctions(ModuleOp module, SymbolTable &symbols) {
  CallMap calls = collectCalls(module);
  DenseMap<StringAttr, unsigned> entries;
  for (EntryPointOp entry : module.getOps<EntryPointOp>())
    ++entries[entry.getFunctionAttr().getAttr()];
  for (EntryPointOp entry : module.getOps<EntryPointOp>())
    if (StringAttr function = entry.getFunctionAttr().getAttr();
        calls.contains(function) || entries[function] > 1)
      addTrampoline(entry, symbols);
}

/// Lets each entry point store the zeros that no initialiser can be.
static LogicalResult storeZeroAddresses(ModuleOp module,
                                        const SymbolTable &symbols,
                                        Growth &growth) {
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    if (global.getSpace() != Space::Private ||
        !isa_and_nonnull<UnitAttr>(global.getInitializerAttr()) ||
        !holds(global.getType(), isPhysicalPointer))
      continue;
    global.removeInitializerAttr();
    for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
      if (failed(growth.add(global.getLoc(), 1)))
        return failure();
      auto function = symbols.lookup<FuncOp>(entry.getFunctionAttr().getAttr());
      ShaderBuilder b(&function.getBody()->front());
      Value address = b.address(global);
      b.store(address, b.zero(global.getType()));
    }
  }
  return success();
}

/// Whether to take a variable off an entry point's list, so that only a use
/// brings it in. Listing the depth would promise to write it.
static bool isBetterUnlisted(InterfaceOp variable, Stage stage) {
  Space space = variable.getSpace();
  return llvm::any_of(
      getLeaves(getPort(variable), stage, space), [&](const IOLeaf &leaf) {
        return leaf.builtin && (!hasBuiltin(stage, space, *leaf.builtin) ||
                                leaf.builtin == Builtin::WorkgroupSize ||
                                (leaf.builtin == Builtin::FragDepth &&
                                 !variable.getInitializerAttr()));
      });
}

static void pruneInterface(EntryPointOp entry, const SymbolTable &symbols) {
  if (!entry.getInterfaceAttr())
    return;
  SmallVector<Attribute> kept;
  for (auto symbol : entry.getInterfaceAttr().getAsRange<FlatSymbolRefAttr>()) {
    auto variable = symbols.lookup<InterfaceOp>(symbol.getAttr());
    if (!variable || !isBetterUnlisted(variable, entry.getStage()))
      kept.push_back(symbol);
  }
  entry.setInterfaceAttr(ArrayAttr::get(entry.getContext(), kept));
}

static void replaceWorkgroupSize(AddressOfOp address, Attribute size,
                                 const SymbolTable &symbols) {
  ShaderBuilder builder(address);
  Value value;
  if (auto symbol = dyn_cast<FlatSymbolRefAttr>(size)) {
    value = SpecValueOp::create(
        builder, symbols.lookup<SpecConstantOp>(symbol.getAttr()).getType(),
        symbol);
  } else {
    SmallVector<int32_t, 3> sizes(cast<DenseI32ArrayAttr>(size).asArrayRef());
    sizes.resize(3, 1);
    auto type = cast<VectorType>(builder.getSIntType(3));
    value =
        builder.constant(type, DenseElementsAttr::get(type, ArrayRef(sizes)));
  }
  value = builder.convert(value, address.getType().getPointee());
  replaceOp(address,
            ViewOp::create(builder, address.getType(), value)->getResults());
}

/// Under Vulkan the size of a workgroup is a constant, not an input.
static LogicalResult foldWorkgroupSizes(ModuleOp module,
                                        const SymbolTable &symbols) {
  auto isSize = [](Operation *op) {
    auto variable = dyn_cast<InterfaceOp>(op);
    return variable && variable.getIoAttr() &&
           variable.getIoAttr().getBuiltin() == Builtin::WorkgroupSize;
  };
  if (llvm::none_of(llvm::make_pointer_range(*module.getBody()), isSize))
    return success();
  llvm::MapVector<Operation *, Attribute> sizes;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    Attribute size = entry.getModel().getWorkgroupSize();
    if (!size || entry.getStage() == Stage::Kernel)
      continue;
    Reach reach(entry, symbols);
    for (const auto &[variable, uses] : reach.getVariables())
      for (AddressOfOp use : uses)
        if (isSize(variable) && sizes.insert({use, size}).first->second != size)
          return use.emitError("entry points with different workgroup sizes "
                               "share this use of the size; pass it as an "
                               "argument");
  }
  for (auto [use, size] : sizes)
    replaceWorkgroupSize(cast<AddressOfOp>(use), size, symbols);
  return success();
}

namespace {
struct LegalizeForSPIRV
    : shader::impl::LegalizeForSPIRVPassBase<LegalizeForSPIRV> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (!version.empty())
      module->setAttr(kSPIRVVersion, StringAttr::get(&getContext(), version));
    if (isLowered(module)) {
      emitError(module.getLoc(), "cannot write SPIR-V for a module that is "
                                 "lowered for another target");
      return signalPassFailure();
    }
    FailureOr<uint32_t> versionWord = getSPIRVVersion(module);
    SymbolTable symbols(module);
    if (failed(versionWord) || failed(foldWorkgroupSizes(module, symbols)))
      return signalPassFailure();
    for (EntryPointOp entry : module.getOps<EntryPointOp>())
      pruneInterface(entry, symbols);
    separateEntryFunctions(module, symbols);
    Growth growth("building zeros that hold addresses");
    if (failed(storeZeroAddresses(module, symbols, growth)))
      return signalPassFailure();
    for (FuncOp function : module.getOps<FuncOp>())
      if (failed(legalizeBody(function, symbols, growth, *versionWord)))
        return signalPassFailure();
  }
};
} // namespace
