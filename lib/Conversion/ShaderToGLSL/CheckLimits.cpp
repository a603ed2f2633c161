//===- CheckLimits.cpp - Report what is too large or too deep -------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_CHECKLIMITSPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

/// On the drivers that have the most.
constexpr unsigned kMaxPorts = 32, kMaxColors = 8, kMaxDistances = 8,
                   kMaxWorkgroup = 2048, kMaxSharedWords = 16384,
                   kMaxPatch = 32, kMaxEmitted = 1024, kMaxInvocations = 128;
/// WebGL's syntax trees have 256 levels. A nested statement takes two, a case
/// three, and the rest is for expressions.
constexpr unsigned kMaxLevels = 200, kMaxStructDepth = 4;

namespace {
class LimitChecker {
public:
  explicit LimitChecker(Lowering &lowering) : lowering(lowering) {}
  void run();

private:
  void limit(Location loc, uint64_t count, unsigned most, StringRef what);
  void checkModes();
  void checkInterface(Space space);
  /// Returns how deeply the structs of `type` nest.
  unsigned checkType(Type type, Location loc);
  void checkOp(Operation *op, unsigned levels);

  Lowering &lowering;
  DenseMap<Type, unsigned> depths;
};
} // namespace

void LimitChecker::limit(Location loc, uint64_t count, unsigned most,
                         StringRef what) {
  if (count > most)
    lowering.refuse(loc, "OpenGL has at most " + Twine(most) + " " + what);
}

void LimitChecker::checkModes() {
  ModelAttr model = lowering.getEntryPoint().getModel();
  Location loc = lowering.getEntryFunction().getLoc();
  uint64_t invocations = 1;
  if (auto size = dyn_cast_or_null<DenseI32ArrayAttr>(model.getWorkgroupSize()))
    for (uint32_t side : size.asArrayRef())
      invocations = llvm::SaturatingMultiply<uint64_t>(invocations, side);
  limit(loc, invocations, kMaxWorkgroup, "invocations in a workgroup");
  if (model.getStage() == Stage::TessControl)
    limit(loc, model.getOutputVertices(), kMaxPatch, "vertices in a patch");
  if (model.getStage() != Stage::Geometry)
    return;
  limit(loc, model.getOutputVertices(), kMaxEmitted, "emitted vertices");
  limit(loc, model.getInvocations(), kMaxInvocations, "geometry invocations");
}

void LimitChecker::checkInterface(Space space) {
  Stage stage = lowering.getStage();
  uint64_t distances = 0, named = 0;
  for (InterfaceOp variable : lowering.getModule().getOps<InterfaceOp>()) {
    IOAttr io = variable.getIoAttr();
    if (!io || variable.getSpace() != space)
      continue;
    Location loc = variable.getLoc();
    Type type = variable.getType();
    if (hasVertices(variable, stage))
      type = getPartType(type, 0);
    uint64_t end = uint64_t(io.getLocation().value_or(0)) + 1;
    if (io.getBuiltin() == Builtin::ClipDistance ||
        io.getBuiltin() == Builtin::CullDistance)
      limit(loc, distances += getPartCount(type), kMaxDistances,
            "clip and cull distances");
    else if (io.getBuiltin() == Builtin::SampleMask)
      limit(loc, getPartCount(type), 1, "word in a sample mask");
    else if (io.getBuiltin())
      continue;
    else if (variable->hasAttr(GLSLDialect::kByName))
      limit(loc, named += !io.has(IOFlags::Patch), kMaxPorts, "varyings");
    else if (stage != Stage::Fragment || space == Space::Input)
      limit(loc, end - 1 + getLocationCount(type), kMaxPorts, "locations");
    else if (io.getIndex().value_or(0))
      limit(loc, end, 1, "colour with a second source");
    else
      limit(loc, end, kMaxColors, "colours");
  }
}

unsigned LimitChecker::checkType(Type type, Location loc) {
  if (auto pointer = dyn_cast<PointerType>(type))
    type = pointer.getPointee();
  if (isNestedArray(type))
    lowering.require(Feature::NestedArrays, loc);
  auto record = dyn_cast<StructType>(stripArrays(type));
  if (!record)
    return 0;
  if (unsigned known = depths.lookup(record))
    return known;
  unsigned depth = 1;
  for (const StructMember &member : record.getMembers())
    depth = std::max(depth, 1 + checkType(member.type, loc));
  if (depth > kMaxStructDepth && lowering.version.servesWebGL())
    lowering.refuse(loc, "structs and blocks nest deeper than WebGL's " +
                             Twine(kMaxStructDepth) +
                             " levels; that needs GLSL ES 310");
  return depths[record] = depth;
}

void LimitChecker::checkOp(Operation *op, unsigned levels) {
  // The distances of all vertices are no array of arrays, but parts of `gl_in`.
  if (isa<InterfaceOp, AddressOfOp>(op))
    return;
  if (auto variable = dyn_cast<VariableOpInterface>(op))
    checkType(variable.getType(), op->getLoc());
  for (Type type : op->getResultTypes())
    checkType(type, op->getLoc());
  if (!op->getNumRegions())
    return;
  levels += isa<SwitchOp>(op) ? 3 : 2;
  if (levels > kMaxLevels && lowering.version.servesWebGL())
    return lowering.refuse(op->getLoc(), "statements nest deeper than WebGL "
                                         "allows; that needs GLSL ES 310");
  for (Region &region : op->getRegions()) {
    for (Type type : region.getArgumentTypes())
      checkType(type, op->getLoc());
    for (Operation &inner : region.getOps())
      checkOp(&inner, levels);
  }
}

void LimitChecker::run() {
  checkModes();
  checkInterface(Space::Input);
  checkInterface(Space::Output);
  uint64_t words = 0;
  for (Operation &op : *lowering.getModule().getBody()) {
    checkOp(&op, 0);
    if (auto global = dyn_cast<GlobalOp>(op);
        global && global.getSpace() == Space::Workgroup)
      limit(op.getLoc(),
            words += countScalars(global.getType(), kMaxSharedWords),
            kMaxSharedWords, "words of workgroup memory");
  }
}

namespace {
struct CheckLimits
    : LoweringPass<glsl::impl::CheckLimitsPassBase<CheckLimits>> {
  void runOn(Lowering &lowering) override { LimitChecker(lowering).run(); }
};
} // namespace
