//===- CheckSupport.cpp - Report what Impeller does not give --------------===//
//
// Each cause is reported once, where it is first used. What a language lacks is
// left to its own target.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader::flutter {
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#include "ShaderDialect/Conversion/ShaderToFlutter/Passes.h.inc"
} // namespace mlir::shader::flutter

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::flutter;

namespace {
class Checker : VariableChecker {
public:
  Checker(const Program &program, bool forVulkan)
      : VariableChecker("Impeller"), program(program), forVulkan(forVulkan) {}

  void checkOp(Operation *op);
  bool hasFailed = false;

private:
  std::string findInputProblem(InterfaceOp input) override;
  void refuse(Operation *op, StringLiteral message);
  void checkType(Operation *op, Type type);

  const Program &program;
  bool forVulkan;
  DenseSet<Operation *> checkedVariables;
  DenseSet<Type> checkedTypes;
  DenseSet<StringRef> reported;
};
} // namespace

constexpr StringLiteral kNoPointers =
    "Impeller's shaders cannot store, return, compare or choose between "
    "pointers or images; use each one directly";

void Checker::refuse(Operation *op, StringLiteral message) {
  hasFailed = true;
  if (reported.insert(message).second)
    emitError(op->getLoc(), message);
}

std::string Checker::findInputProblem(InterfaceOp input) {
  if (std::optional<Builtin> builtin = getBuiltin(input)) {
    if (llvm::is_contained({Builtin::FragCoord, Builtin::FrontFacing,
                            Builtin::HelperInvocation},
                           *builtin))
      return "";
    return ("is the builtin " + stringifyBuiltin(*builtin) +
            ", which Impeller does not give; pass the value as a uniform")
        .str();
  }
  // GL links the position by its name, and the others by its location.
  IOAttr io = input.getIoAttr();
  Type pair = VectorType::get(2, Float32Type::get(input.getContext()));
  if (io && input.getType() == pair && io.getFlags() == IOFlags::None &&
      !io.getComponent() &&
      (input.getSourceName() == kPosition || io.getLocation() == 0u))
    return "";
  return "is an input, and Impeller gives only the position, a plain vec2; "
         "compute it from FlutterFragCoord()";
}

void Checker::checkType(Operation *op, Type type) {
  if (!checkedTypes.insert(type).second)
    return;
  if (holds(type, [](Type part) {
        return isa<PointerType, RayQueryType>(part) || isHandle(part);
      }))
    refuse(op, kNoPointers);
  if (forVulkan && holds(type, [](Type part) {
        if (auto matrix = dyn_cast<MatrixType>(part))
          part = matrix.getColumnType();
        return isNumericLike(part) && getScalarBits(part) != 32;
      }))
    refuse(op, "Impeller promises only numbers of 32 bits on Vulkan; use "
               "float, int or uint");
}

/// Whether `op` needs a feature or an extension of Vulkan.
static bool isOptional(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getKind() > Intrinsic::FwidthCoarse &&
           !llvm::is_contained({Intrinsic::Demote, Intrinsic::ImageSize,
                                Intrinsic::ImageLevelSize,
                                Intrinsic::ImageLevels, Intrinsic::ImageLod},
                               intrinsic.getKind());
  if (auto gather = dyn_cast<GatherOp>(op))
    return gather.getOffset() &&
           !gather.getOffset().getDefiningOp<ConstantOp>();
  auto sample = dyn_cast<SampleOp>(op);
  return sample ? bool(sample.getMinLod())
                : isa<SubgroupReduceOp, PrintfOp>(op);
}

void Checker::checkOp(Operation *op) {
  if (forVulkan && isOptional(op))
    refuse(op, "this needs a feature of Vulkan that Impeller does not promise; "
               "remove it");
  // These stand at the top of their function, and have no line of their own.
  for (Value operand : op->getOperands()) {
    if (auto address = operand.getDefiningOp<AddressOfOp>()) {
      VariableOpInterface variable = program.getVariable(address);
      if (!checkedVariables.insert(variable).second)
        continue;
      hasFailed |= failed(check(variable, op));
      if (!isReadOnly(variable.getSpace()))
        checkType(op, variable.getType());
    } else if (isa_and_nonnull<ConstantOp, UndefOp>(operand.getDefiningOp())) {
      checkType(op, operand.getType());
    }
  }
  TypeSwitch<Operation *>(op)
      .Case<SampleOp, GatherOp>([&](auto read) {
        if (read.getReference())
          refuse(op, "Impeller binds no sampler that compares depth; sample a "
                     "sampler2D and compare the result");
      })
      .Case<CompareOp, DistanceOp>([&](auto) {
        if (isa<PointerType>(op->getOperand(0).getType()))
          refuse(op, kNoPointers);
      });
  if (isa<SampleOp, GatherOp, ImageLoadOp>(op) && op->getNumResults() > 1)
    refuse(op, "Impeller has no sparse images; sample without a residency "
               "code");

  if (auto variable = dyn_cast<VarOp>(op))
    return checkType(op, getPointee(variable));
  if (isa<AddressOfOp, ConstantOp, UndefOp, MemberOp, ElementOp, CombineOp,
          ImageOfOp>(op))
    return;
  for (Type type : op->getResultTypes())
    if (!isa<LoadOp>(op) || !isHandle(type))
      checkType(op, type);
}

namespace {
struct CheckSupport
    : ProgramPass<flutter::impl::CheckSupportPassBase<CheckSupport>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    EntryPointOp entry = program.getEntryPoint();
    Location loc = program.getEntryFunction().getLoc();
    if (entry.getStage() != Stage::Fragment)
      return emitError(loc) << "'" << entry.getName() << "' is a "
                            << stringifyStage(entry.getStage())
                            << " shader, and Flutter loads only fragment "
                               "shaders; use another target";
    if (entry.getModel().has(Mode::PixelCenterInteger))
      return emitError(loc, "Impeller has no pixel_center_integer; subtract "
                            "0.5 from the position");
    Checker checker(program, forVulkan);
    forEachOp(program.getModule(), [&](Operation *op) { checker.checkOp(op); });
    return failure(checker.hasFailed);
  }
};
} // namespace
