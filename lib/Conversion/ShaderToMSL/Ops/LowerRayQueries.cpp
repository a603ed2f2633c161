//===- LowerRayQueries.cpp - Ray queries as intersection queries ----------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERRAYQUERIESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// `{}` in a method stands for "candidate" or "committed".
struct Method {
  Intrinsic intrinsic;
  StringLiteral name;
};

/// The call that one of SPIR-V's ray flags stands for.
struct RayFlag {
  uint32_t bit;
  StringLiteral method, argument;
};
} // namespace

constexpr Method kMethods[] = {
    {Intrinsic::RayQueryTerminate, "abort"},
    {Intrinsic::RayQueryGenerate, "commit_bounding_box_intersection"},
    {Intrinsic::RayQueryConfirm, "commit_triangle_intersection"},
    {Intrinsic::RayQueryProceed, "next"},
    {Intrinsic::RayQueryTMin, "get_ray_min_distance"},
    {Intrinsic::RayQueryCandidateOpaque,
     "is_candidate_non_opaque_bounding_box"},
    {Intrinsic::RayQueryWorldDirection, "get_world_space_ray_direction"},
    {Intrinsic::RayQueryWorldOrigin, "get_world_space_ray_origin"},
    {Intrinsic::RayQueryType, "get_{}_intersection_type"},
    {Intrinsic::RayQueryT, "get_{}_distance"},
    {Intrinsic::RayQueryCustomIndex, "get_{}_user_instance_id"},
    {Intrinsic::RayQueryInstanceId, "get_{}_instance_id"},
    {Intrinsic::RayQueryRecordOffset, "get_{}_instance_id"},
    {Intrinsic::RayQueryGeometryIndex, "get_{}_geometry_id"},
    {Intrinsic::RayQueryPrimitiveIndex, "get_{}_primitive_id"},
    {Intrinsic::RayQueryBarycentrics, "get_{}_triangle_barycentric_coord"},
    {Intrinsic::RayQueryFrontFace, "is_{}_triangle_front_facing"},
    {Intrinsic::RayQueryObjectDirection, "get_{}_ray_direction"},
    {Intrinsic::RayQueryObjectOrigin, "get_{}_ray_origin"},
    {Intrinsic::RayQueryObjectToWorld, "get_{}_object_to_world_transform"},
    {Intrinsic::RayQueryWorldToObject, "get_{}_world_to_object_transform"}};

constexpr RayFlag kRayFlags[] = {
    {0x1, "force_opacity", "raytracing::forced_opacity::opaque"},
    {0x2, "force_opacity", "raytracing::forced_opacity::non_opaque"},
    {0x4, "accept_any_intersection", "true"},
    {0x10, "set_triangle_cull_mode", "raytracing::triangle_cull_mode::back"},
    {0x20, "set_triangle_cull_mode", "raytracing::triangle_cull_mode::front"},
    {0x40, "set_opacity_cull_mode", "raytracing::opacity_cull_mode::opaque"},
    {0x80, "set_opacity_cull_mode",
     "raytracing::opacity_cull_mode::non_opaque"},
    {0x100, "set_geometry_cull_mode",
     "raytracing::geometry_cull_mode::triangle"},
    {0x200, "set_geometry_cull_mode",
     "raytracing::geometry_cull_mode::bounding_box"}};

static Rewritten initializeQuery(ShaderBuilder &b, IntrinsicOp op) {
  OperandRange operands = op.getArguments();
  Value flags = b.convert(operands[2], b.getUIntType());
  std::optional<int64_t> known = getConstantInt(flags);
  Value params =
      b.var(getNamedType(b, "raytracing::intersection_params"), {}, "params");
  for (const RayFlag &flag : kRayFlags) {
    auto apply = [&] {
      syntax::callMethod(b, flag.method, nullptr,
                         {params, getWord(b, flag.argument)}, Effect::Write);
    };
    if (!known)
      b.ifThen(
          b.compare(Predicate::NE, b.bitAnd(flags, b.u32(flag.bit)), b.u32(0)),
          apply);
    else if (*known & flag.bit)
      apply();
  }
  Value ray = construct(b, "raytracing::ray",
                        {operands[4], operands[6], operands[5], operands[7]});
  Value mask = b.bitAnd(b.convert(operands[3], b.getUIntType()), b.u32(0xff));
  syntax::callMethod(b, "reset", nullptr,
                     {operands[0], ray, operands[1], mask, params},
                     Effect::Write);
  return Rewritten::erased();
}

static Rewritten callMethod(Lowering &lowering, ShaderBuilder &b,
                            IntrinsicOp op, StringRef pattern) {
  SmallVector<Value, 2> arguments(op.getArguments());
  std::string name = pattern.str();
  bool isCandidate = false;
  if (size_t hole = pattern.find("{}"); hole != StringRef::npos) {
    std::optional<int64_t> which = getConstantInt(arguments.pop_back_val());
    if (!which)
      lowering.refuse(op.getLoc())
          << "expected a literal choice of intersection";
    isCandidate = which == 0;
    name.replace(hole, 2,
                 !isCandidate                           ? "committed"
                 : op.getKind() == Intrinsic::RayQueryT ? "candidate_triangle"
                                                        : "candidate");
  }
  Type type = op.getNumResults() ? op.getResult(0).getType() : Type();
  bool isIndex = type && isIntegerLike(type);
  Value result = syntax::callMethod(b, name, isIndex ? b.getUIntType() : type,
                                    arguments, op.getInfo().effect)
                     .getResult();
  if (op.getKind() == Intrinsic::RayQueryRecordOffset)
    result =
        b.load(b.element(lowering.getTable(b, Role::RecordOffsets), result));
  if (op.getKind() == Intrinsic::RayQueryCandidateOpaque)
    result = b.bitNot(result);
  if (op.getKind() == Intrinsic::RayQueryType) {
    // Metal's kinds start with "none", which a candidate never is.
    result = callPure(b, "uint", b.getUIntType(), result);
    if (isCandidate)
      result = b.sub(result, b.u32(1));
  }
  return result ? b.convert(result, type) : Rewritten::erased();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  for (const Method &method : kMethods)
    if (method.intrinsic == op.getKind())
      return callMethod(lowering, b, op, method.name);
  return op.getKind() == Intrinsic::RayQueryInitialize ? initializeQuery(b, op)
                                                       : Rewritten();
}

void msl::populateRayQueryPatterns(RewritePatternSet &patterns,
                                   ModuleState<Lowering> lowering) {
  addRule<IntrinsicOp>(patterns, [=](ShaderBuilder &b, auto op) {
    return lower(*lowering, b, op);
  });
}

namespace {
/// A query does not tell its flags, so a `uint` goes wherever it goes.
class KeptFlags {
public:
  explicit KeptFlags(Lowering &lowering)
      : lowering(lowering), calls(collectCalls(lowering.getModule())) {}

  /// Points to the flags of the query, or the array of them, at `query`.
  Value get(Value query) {
    if (Value known = places.lookup(query))
      return known;
    Value place = create(query);
    return places[query] = place;
  }

private:
  Value create(Value query);

  Lowering &lowering;
  CallMap calls;
  DenseMap<Value, Value> places;
  DenseMap<Operation *, GlobalOp> globals;
};
} // namespace

Value KeptFlags::create(Value query) {
  Operation *op = query.getDefiningOp();
  ShaderBuilder b(op ? op : query.getParentBlock()->getParentOp());
  Type type = withInnermost(getPointee(query), b.getUIntType());
  if (!op) {
    auto function = cast<FuncOp>(query.getParentBlock()->getParentOp());
    unsigned index = cast<BlockArgument>(query).getArgNumber();
    for (CallOp call : calls.lookup(function.getSymNameAttr())) {
      Value flags = get(call.getOperand(index));
      call.getArgumentsMutable().append(flags);
    }
    return appendParameter(
        function, PointerType::get(type, getSpace(query)),
        b.getNamedAttr(ShaderDialect::kName, b.getStringAttr("rayFlags")));
  }
  if (auto element = dyn_cast<ElementOp>(op))
    return b.element(get(element.getBase()), element.getIndex());
  if (auto address = dyn_cast<AddressOfOp>(op)) {
    Operation *variable = lowering.getVariable(address);
    GlobalOp &flags = globals[variable];
    if (!flags)
      flags = lowering.createVariable<GlobalOp>(variable, Space::Private,
                                                "rayFlags", type);
    return b.address(flags);
  }
  if (!isa<VarOp>(op))
    lowering.refuse(op->getLoc())
        << "cannot follow the flags of this ray query";
  return b.var(type, {}, "rayFlags");
}

static void keepFlags(Lowering &lowering, ArrayRef<IntrinsicOp> ops) {
  KeptFlags flags(lowering);
  for (IntrinsicOp op : ops) {
    ShaderBuilder b(op);
    if (op.getKind() == Intrinsic::RayQueryInitialize)
      b.store(flags.get(op.getOperand(0)), b.toUInt(op.getOperand(2)));
    else if (op.getKind() == Intrinsic::RayQueryFlags)
      replaceOp(op,
                b.convert(b.load(flags.get(op.getOperand(0))), op.getType(0)));
  }
  lowering.check(propagateTypes(lowering));
}

/// The host's table of record offsets is for the instances of one scene.
static bool hasOneScene(ModuleOp module) {
  unsigned scenes = 0;
  for (ResourceOp resource : module.getOps<ResourceOp>())
    if (isa<AccelerationStructureType>(stripArrays(resource.getType())))
      scenes += isa<ArrayType>(resource.getType()) ? 2 : 1;
  return scenes == 1;
}

namespace {
struct LowerRayQueries
    : LoweringPatternPass<msl::impl::LowerRayQueriesPassBase<LowerRayQueries>,
                          populateRayQueryPatterns> {
  void runOn(Lowering &lowering) override {
    ModuleOp module = lowering.getModule();
    if (!module->hasAttr(MSLDialect::kRayTracing))
      return;
    auto ops = collectOps<IntrinsicOp>(module);
    auto find = [&](Intrinsic kind) {
      auto *found = llvm::find_if(
          ops, [&](IntrinsicOp op) { return op.getKind() == kind; });
      return found == ops.end() ? nullptr : *found;
    };
    if (IntrinsicOp offset = find(Intrinsic::RayQueryRecordOffset);
        offset && !hasOneScene(module))
      lowering.refuse(offset.getLoc())
          << "Metal has no record offsets, and the table that stands for them "
             "serves one acceleration structure";
    if (find(Intrinsic::RayQueryFlags))
      keepFlags(lowering, ops);
    LoweringPatternPass::runOn(lowering);
  }
};
} // namespace
