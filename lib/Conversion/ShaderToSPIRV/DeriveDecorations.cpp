//===- DeriveDecorations.cpp - Blocks, layouts, bindings, interpolation ---===//
//
// First each module-level variable gets the type and attributes that SPIR-V
// wants on it. Then those types flow through the functions: pointers follow
// their variables, values become plain, and loads and stores copy in between.
//
//===----------------------------------------------------------------------===//

#include "AggregateCopier.h"
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "TypeMapper.h"

namespace mlir::shader {
#define GEN_PASS_DEF_DERIVEDECORATIONSPASS
#include "ShaderDialect/Conversion/ShaderToSPIRV/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Inputs and outputs
//===----------------------------------------------------------------------===//

namespace {
/// Derives the attributes of one interface variable in one stage.
struct InterfaceDeriver {
  IOAttr derive(IOAttr io, Type type, std::optional<uint32_t> location) const;
  Type deriveMembers(Type type, unsigned depth);

  Stage stage;
  Space space;
  SmallVector<IOLeaf, 1> leaves;
  bool membersHaveLocations = false;
  bool hasNestedLocation = false;
};
} // namespace

/// `io` with the implied flags, without those that mean nothing here, and at
/// `location`. Null if nothing is left.
IOAttr InterfaceDeriver::derive(IOAttr io, Type type,
                                std::optional<uint32_t> location) const {
  IOLeaf leaf;
  leaf.type = type;
  leaf.vertices = leaves.empty() ? nullptr : leaves.front().vertices;
  leaf.location = location;
  if (io) {
    leaf.builtin = io.getBuiltin();
    leaf.component = io.getComponent();
    leaf.index = io.getIndex();
    leaf.flags = io.getFlags();
  }
  if (!isa<StructType>(stripArrays(type)))
    leaf.flags = leaf.flags | getImpliedFlags(leaf, stage, space);
  if (stage == (space == Space::Input ? Stage::Vertex : Stage::Fragment))
    leaf.flags = leaf.flags & IOFlags::Invariant;
  if (!leaf.builtin && !location && !leaf.component &&
      leaf.flags == IOFlags::None)
    return nullptr;
  return leaf.getIO();
}

/// SPIR-V takes a location on the variable, or on each member of its block.
Type InterfaceDeriver::deriveMembers(Type type, unsigned depth) {
  auto structType = dyn_cast<StructType>(stripArrays(type));
  if (!structType)
    return type;
  SmallVector<StructMember> members(structType.getMembers());
  bool hasLocation = false, hasBuiltin = false;
  for (const StructMember &member : members) {
    hasLocation |= member.io && member.io.getLocation();
    hasBuiltin |= member.io && member.io.getBuiltin();
  }
  bool isBlock = depth == 0 && !leaves.empty() &&
                 leaves.front().path.size() > bool(leaves.front().vertices);
  (isBlock ? membersHaveLocations : hasNestedLocation) |= hasLocation;

  ArrayRef<IOLeaf> rest = leaves;
  for (auto [index, member] : llvm::enumerate(members)) {
    std::optional<uint32_t> location;
    if (isBlock && hasLocation) {
      rest = rest.drop_while([index = index](const IOLeaf &leaf) {
        return leaf.path[bool(leaf.vertices)] < index;
      });
      location = rest.empty() ? std::nullopt : rest.front().location;
    }
    member.io = derive(member.io, member.type, location);
    member.type = deriveMembers(member.type, depth + 1);
  }
  return withInnermost(type, structType.withMembers(members).withBlock(
                                 isBlock && (hasLocation || hasBuiltin)));
}

static Type keepBlock(Type derived, Type original) {
  auto before = dyn_cast<StructType>(stripArrays(original));
  if (!before || !before.getIsBlock())
    return derived;
  auto after = cast<StructType>(stripArrays(derived));
  return withInnermost(derived, after.withBlock(true));
}

static LogicalResult deriveInterfaces(ModuleOp module, SymbolTable &symbols,
                                      TypeMapper &types) {
  llvm::MapVector<Operation *, std::pair<Type, IOAttr>> results;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    Reach reach(entry, symbols);
    for (Operation *op : llvm::make_first_range(reach.getVariables())) {
      auto variable = dyn_cast<InterfaceOp>(op);
      if (!variable)
        continue;
      InterfaceDeriver deriver{
          entry.getStage(), variable.getSpace(),
          getLeaves(getPort(variable), entry.getStage(), variable.getSpace())};
      Type type = keepBlock(
          deriver.deriveMembers(types.getInterface(variable.getType()), 0),
          variable.getType());
      if (deriver.hasNestedLocation)
        return variable.emitError("SPIR-V has no locations inside a nested "
                                  "struct or an array");
      IOAttr io = variable.getIoAttr();
      bool keepsLocation = io && !deriver.membersHaveLocations;
      std::pair result(type, deriver.derive(io, type,
                                            keepsLocation ? io.getLocation()
                                                          : std::nullopt));
      if (results.insert({op, result}).first->second != result)
        return variable.emitError("the stages that share this variable need "
                                  "different decorations on it");
    }
  }
  for (auto [op, result] : results) {
    cast<InterfaceOp>(op).setType(result.first);
    cast<InterfaceOp>(op).setIoAttr(result.second);
  }
  return success();
}

//===----------------------------------------------------------------------===//
// Resources
//===----------------------------------------------------------------------===//

static bool isLooseUniform(ResourceOp resource) {
  return resource.getSpace() == Space::Handle &&
         !isHandle(stripArrays(resource.getType()));
}

static void deriveBindings(ModuleOp module) {
  DenseSet<std::pair<uint64_t, uint64_t>> taken;
  SmallVector<ResourceOp> unbound;
  // Only OpenGL has loose uniforms, and only it finds images by location.
  bool isForOpenGL = llvm::any_of(module.getOps<ResourceOp>(), isLooseUniform);
  for (ResourceOp resource : module.getOps<ResourceOp>()) {
    Space space = resource.getSpace();
    if (!isForOpenGL)
      resource.removeLocationAttr();
    if (space == Space::PushConstant || space == Space::ShaderRecord) {
      resource.removeSetAttr();
      resource.removeBindingAttr();
      continue;
    }
    if (isLooseUniform(resource) || resource.getHeap())
      continue;
    if (!resource.getSet())
      resource.setSet(0);
    if (resource.getBinding())
      taken.insert({*resource.getSet(), *resource.getBinding()});
    else
      unbound.push_back(resource);
  }
  DenseMap<uint64_t, uint32_t> nextBinding;
  for (ResourceOp resource : unbound) {
    uint32_t set = *resource.getSet(), &next = nextBinding[set];
    while (taken.contains({set, next}))
      ++next;
    resource.setBinding(next++);
  }
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

namespace {
class Retyper {
public:
  Retyper(SymbolTable &symbols, TypeMapper &types, bool hasCopyLogical)
      : symbols(symbols), types(types), copier(symbols, hasCopyLogical) {}

  /// `root` is a function or a specialisation constant.
  LogicalResult retype(Operation *root);

private:
  void visit(Operation *op);
  void setPointee(Value pointer, Type pointee);
  void visitLoad(LoadOp load);

  SymbolTable &symbols;
  TypeMapper &types;
  AggregateCopier copier;
  bool hasFailed = false;
};
} // namespace

/// Whether the user looks through the pointer, and does not keep it as a value.
static bool accesses(OpOperand &use) {
  Operation *user = use.getOwner();
  return isa<MemberOp, ElementOp, OffsetOp, LoadOp, AtomicOp, ArrayLengthOp,
             TexelPointerOp, IntrinsicOp, BitcastOp, MatrixLoadOp,
             MatrixStoreOp>(user) ||
         (isa<StoreOp>(user) && use.getOperandNumber() == 0);
}

void Retyper::setPointee(Value pointer, Type pointee) {
  auto type = PointerType::get(pointee, getSpace(pointer));
  Type old = pointer.getType();
  pointer.setType(type);
  if (llvm::all_of(pointer.getUses(), accesses))
    return;
  // As a value, a pointer has a type that does not depend on where it leads.
  Type plain = types.getPlain(old);
  if (plain == type)
    return;
  if (type.getSpace() != Space::Physical) {
    hasFailed = true;
    emitError(pointer.getLoc())
        << "SPIR-V cannot keep a pointer to this part of the "
        << stringifySpace(type.getSpace()) << " space as a value";
    return;
  }
  ShaderBuilder builder(pointer.getDefiningOp());
  builder.setInsertionPointAfterValue(pointer);
  pointer.replaceUsesWithIf(builder.bitcast(pointer, plain),
                            [](OpOperand &use) { return !accesses(use); });
}

void Retyper::visitLoad(LoadOp load) {
  Value result = load.getResult();
  Type plain = types.getPlain(result.getType());
  result.setType(getPointee(load.getPointer()));
  if (result.getType() == plain)
    return;
  ShaderBuilder builder(load);
  builder.setInsertionPointAfter(load);
  Value copy = copier.copy(builder, result, plain);
  result.replaceAllUsesExcept(copy, copy.getDefiningOp());
}

void Retyper::visit(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](AddressOfOp address) {
        setPointee(address, symbols
                                .lookup<VariableOpInterface>(
                                    address.getVariableAttr().getAttr())
                                .getType());
      })
      .Case(
          [&](MemberOp member) { setPointee(member, member.getMember().type); })
      .Case([&](ElementOp element) {
        setPointee(element, getPartType(getPointee(element.getBase()), 0));
      })
      .Case([&](OffsetOp offset) {
        setPointee(offset, getPointee(offset.getBase()));
      })
      .Case([&](BitcastOp cast) {
        Value result = cast.getResult();
        if (isWorkgroupCast(cast))
          setPointee(result,
                     types.getLaidOut(getPointee(result), Space::Workgroup,
                                      /*isBlock=*/false));
        else
          result.setType(types.getPlain(result.getType()));
      })
      .Case([&](LoadOp load) { visitLoad(load); })
      .Case([&](StoreOp store) {
        ShaderBuilder builder(store);
        store.getValueMutable().set(copier.copy(
            builder, store.getValue(), getPointee(store.getPointer())));
      })
      .Case([&](RelayoutOp relayout) {
        ShaderBuilder builder(relayout);
        replaceOp(relayout, copier.copy(builder, relayout.getOperand(),
                                        types.getPlain(relayout.getType())));
      })
      .Default([&](Operation *) {
        for (Value result : op->getResults())
          result.setType(types.getPlain(result.getType()));
      });
}

LogicalResult Retyper::retype(Operation *root) {
  if (auto function = dyn_cast<FuncOp>(root)) {
    for (Value parameter : function.getArguments())
      parameter.setType(types.getPlain(parameter.getType()));
    SmallVector<Type, 1> results;
    for (Type result : function.getResultTypes())
      results.push_back(types.getPlain(result));
    function.setFunctionType(FunctionType::get(
        root->getContext(), function.getBody()->getArgumentTypes(), results));
  } else {
    auto constant = cast<SpecConstantOp>(root);
    constant.setType(types.getPlain(constant.getType()));
  }
  forEachOp(root, [&](Operation *op) {
    if (!hasFailed)
      visit(op);
  });
  return failure(hasFailed);
}

/// Fails on ops and types of other dialects, whose rules are not known here.
static LogicalResult checkDialect(ModuleOp module) {
  Operation *foreign = nullptr;
  forEachOp(module, [&](Operation *op) {
    if (!foreign && !isa_and_nonnull<ShaderDialect>(op->getDialect()))
      foreign = op;
  });
  if (!foreign)
    return success();
  return emitError(foreign->getLoc())
         << "'" << foreign->getName()
         << "' is not an op of the shader dialect; from the spirv dialects, "
            "run --convert-spirv-to-shader first";
}

static LogicalResult deriveDecorations(ModuleOp module) {
  FailureOr<uint32_t> version = getSPIRVVersion(module);
  SymbolTable symbols(module);
  TypeMapper types;
  if (failed(version) || failed(checkDialect(module)) ||
      failed(deriveInterfaces(module, symbols, types)))
    return failure();
  deriveBindings(module);

  auto isBlock = [](VariableOpInterface variable) {
    return isWorkgroupBlock(variable.getSpace(), variable.getType());
  };
  bool blocksOverlap = showsWorkgroupLayout(module);

  // Listed first, as the functions that copy aggregates need no retyping.
  SmallVector<Operation *> bodies;
  for (Operation &op : *module.getBody()) {
    if (isa<FuncOp, SpecConstantOp>(op))
      bodies.push_back(&op);
    if (!isa<ResourceOp, GlobalOp>(op))
      continue;
    auto variable = cast<VariableOpInterface>(op);
    Space space = variable.getSpace();
    // Of other variables, only the data of rays have a location.
    if (space == Space::Private || space == Space::Workgroup)
      cast<GlobalOp>(op).removeLocationAttr();
    if (blocksOverlap && isBlock(variable)) {
      if (!bitEnumContainsAny(variable.getQualifiers(), Qualifiers::Restrict))
        cast<GlobalOp>(op).setQualifiers(variable.getQualifiers() |
                                         Qualifiers::Aliased);
    } else if (!hasDeclaredLayout(space)) {
      variable.setType(types.getPlain(variable.getType()));
      continue;
    }
    variable.setType(types.getBuffer(variable.getType(), space));
  }
  Retyper retyper(symbols, types, *version >= getSPIRVVersionWord(4));
  for (Operation *body : bodies)
    if (failed(retyper.retype(body)))
      return failure();
  module->setAttr(kDecorated, UnitAttr::get(module.getContext()));
  return success();
}

namespace {
struct DeriveDecorations
    : shader::impl::DeriveDecorationsPassBase<DeriveDecorations> {
  void runOnOperation() override {
    if (!getOperation()->hasAttr(kDecorated) &&
        failed(deriveDecorations(getOperation())))
      signalPassFailure();
  }
};
} // namespace
