//===- CheckSupport.cpp - Report what SkSL cannot express -----------------===//
//
// Each cause is reported once, where it is first used. What is declared and
// never used does no harm.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

constexpr unsigned kMaxStructDepth = 8;

namespace {
class Checker : flutter::VariableChecker {
public:
  Checker(const Program &program, const CheckSupportPassOptions &options)
      : VariableChecker("SkSL"), program(program), options(options) {}

  void check(Operation *op);
  bool hasFailed() const { return failed; }

private:
  void refuse(Operation *op, const Twine &message);
  void checkVariable(AddressOfOp address, Operation *user);
  std::string findInputProblem(InterfaceOp input) override;
  void checkIntrinsic(IntrinsicOp op);
  void checkLevel(Operation *op, Value value, StringRef what);
  void checkLevels(Operation *op);
  void checkExactness(Operation *op);
  void checkType(Operation *op, Type type);

  const Program &program;
  CheckSupportPassOptions options;
  llvm::StringSet<> reported;
  DenseSet<Operation *> checkedVariables;
  DenseSet<Type> checkedTypes;
  DenseSet<Location> derivativeLines;
  bool failed = false;
};
} // namespace

void Checker::refuse(Operation *op, const Twine &message) {
  failed = true;
  if (reported.insert(message.str()).second)
    emitError(op->getLoc(), message);
}

std::string Checker::findInputProblem(InterfaceOp input) {
  if (std::optional<Builtin> builtin = flutter::getBuiltin(input)) {
    if (builtin == Builtin::FragCoord && isFloatLike(input.getType()))
      return "";
    return ("is the builtin " + stringifyBuiltin(*builtin) +
            ", and SkSL has only FragCoord; pass the value as a uniform")
        .str();
  }
  return options.inputsAsUniforms
             ? ""
             : "is an input, and SkSL has none; compute it from "
               "FragCoord, or pass --sksl-inputs-as-uniforms";
}

void Checker::checkVariable(AddressOfOp address, Operation *user) {
  VariableOpInterface variable = program.getVariable(address);
  if (!checkedVariables.insert(variable).second)
    return;
  if (!VariableChecker::check(variable, user).succeeded())
    failed = true;
  else if (!isReadOnly(variable.getSpace()))
    checkType(user, variable.getType());
}

/// Skia's count, in which an array of arrays will be an array of structs.
static bool nestsDeeperThan(Type type, unsigned levels) {
  if (auto array = dyn_cast<ArrayType>(type)) {
    bool isWrapped = isa<ArrayType, MatrixType>(array.getElementType());
    return levels < isWrapped ||
           nestsDeeperThan(array.getElementType(), levels - isWrapped);
  }
  auto record = dyn_cast<StructType>(type);
  return record &&
         (!levels || llvm::any_of(record.getMembers(), [&](auto &member) {
           return nestsDeeperThan(member.type, levels - 1);
         }));
}

void Checker::checkType(Operation *op, Type type) {
  if (!checkedTypes.insert(type).second)
    return;
  if (isScalarOrVector(type)) {
    if (!isBoolLike(type) && getScalarBits(type) != 32)
      refuse(op, "SkSL has no " + Twine(getScalarBits(type)) + "-bit " +
                     (!isIntegerLike(type) ? "floats; use float"
                                           : "integers; use int or uint"));
  } else if (isa<PointerType, RayQueryType>(type) || isHandle(type)) {
    refuse(op, "SkSL cannot store, return or choose between pointers, images "
               "or ray queries; use each one directly");
  } else if (isa<CooperativeMatrixType>(type)) {
    refuse(op, "SkSL has no cooperative matrices");
  } else if (!getPartCount(type)) {
    refuse(op, "SkSL has no empty structs or unsized arrays");
  } else if (countScalars(type, kMaxScalars) > kMaxScalars) {
    refuse(op, "a value has more than Skia's limit of " + Twine(kMaxScalars) +
                   " scalars; keep the data in an image");
  } else if (nestsDeeperThan(type, kMaxStructDepth)) {
    refuse(op, "a type nests deeper than Skia's limit of " +
                   Twine(kMaxStructDepth) + " structs; flatten it");
  } else {
    for (unsigned i : llvm::seq(isa<StructType>(type) ? getPartCount(type) : 1))
      checkType(op, getPartType(type, i));
  }
}

void Checker::checkIntrinsic(IntrinsicOp op) {
  Intrinsic kind = op.getKind();
  if (kind >= Intrinsic::Dpdx && kind <= Intrinsic::FwidthCoarse) {
    if (options.version == 300 || !derivativeLines.insert(op.getLoc()).second)
      return;
    failed = true;
    emitError(op.getLoc(), "derivatives need --sksl-version 300, which draws "
                           "nothing on Skia's CPU and WebGL 1 back ends");
    return;
  }
  bool isMath = kind < Intrinsic::Dpdx && kind != Intrinsic::FusedMultiplyAdd;
  if (!isMath &&
      !llvm::is_contained({Intrinsic::Demote, Intrinsic::IsHelper,
                           Intrinsic::ImageSize, Intrinsic::ImageLevelSize},
                          kind))
    refuse(op, "SkSL has nothing like '" + op.getInfo().name + "'; remove it");
}

void Checker::checkLevel(Operation *op, Value value, StringRef what) {
  auto constant = value ? value.getDefiningOp<ConstantOp>() : nullptr;
  if (value &&
      !(constant && constant.getValue() == getZeroAttr(value.getType())))
    refuse(op, "SkSL reads only an image's first level; remove " + what +
                   ", or pass --sksl-ignore-mip-levels");
}

void Checker::checkLevels(Operation *op) {
  TypeSwitch<Operation *>(op)
      .Case([&](SampleOp sample) {
        checkLevel(op, sample.getLod(), "the mip level");
        checkLevel(op, sample.getBias(), "the mip bias");
        checkLevel(op, sample.getDx(), "the gradients");
        checkLevel(op, sample.getDy(), "the gradients");
        checkLevel(op, sample.getMinLod(), "the lowest mip level");
      })
      .Case([&](ImageLoadOp load) {
        checkLevel(op, load.getLod(), "the mip level");
      })
      .Case([&](IntrinsicOp size) {
        if (size.getKind() == Intrinsic::ImageLevelSize)
          checkLevel(op, size.getOperand(1), "the mip level");
      });
}

/// Refuses what SkSL can only approximate, unless an option asks for that.
void Checker::checkExactness(Operation *op) {
  auto intrinsic = dyn_cast<IntrinsicOp>(op);
  if (!options.discardAsTransparent &&
      (isa<DiscardOp>(op) ||
       (intrinsic && intrinsic.getKind() == Intrinsic::Demote)))
    refuse(op, "SkSL has no discard; pass --sksl-discard-as-transparent for "
               "transparent black, which only source-over blending ignores");
  if (!options.ignoreMipLevels)
    checkLevels(op);
  if (options.ignoreFloatControls)
    return;
  auto refuseControl = [&](StringRef what) {
    refuse(op, "Skia does not promise " + what +
                   "; pass --sksl-ignore-float-controls to take what it does");
  };
  auto entry = dyn_cast<EntryPointOp>(op);
  if (isPrecise(op) || (entry && entry.getModel().has(Mode::ContractionOff)))
    refuseControl("precise arithmetic");
  if (entry)
    for (auto [control, width] : entry.getModel().listFloatControls())
      if (computesWithFloats(program.getModule(), width))
        refuseControl(stringifyFloatControl(control));
}

void Checker::check(Operation *op) {
  checkExactness(op);
  // These stand at the top of their function, and have no line of their own.
  for (Value operand : op->getOperands()) {
    if (auto address = operand.getDefiningOp<AddressOfOp>())
      checkVariable(address, op);
    else if (isa_and_nonnull<ConstantOp, UndefOp>(operand.getDefiningOp()))
      checkType(op, operand.getType());
  }
  TypeSwitch<Operation *>(op)
      .Case([&](IntrinsicOp intrinsic) { checkIntrinsic(intrinsic); })
      .Case<SampleOp, GatherOp>([&](auto read) {
        if (read.getReference())
          refuse(op, "SkSL has no depth comparison; sample a sampler2D and "
                     "compare the result");
      })
      .Case(
          [&](CompareOp compare) { checkType(op, compare.getLhs().getType()); })
      .Case<AtomicOp, BarrierOp, FenceOp, SubgroupReduceOp, ImageStoreOp,
            TexelPointerOp, ArrayLengthOp, OffsetOp, DistanceOp, ViewOp,
            SpecValueOp, SizeOfOp, MatrixLengthOp>([&](auto) {
        refuse(op, "SkSL has nothing like '" + op->getName().stripDialect() +
                       "'; remove it");
      });
  if (isa<SampleOp, GatherOp, ImageLoadOp>(op) && op->getNumResults() > 1)
    refuse(op, "SkSL has no sparse images; sample without a residency code");

  if (auto variable = dyn_cast<VarOp>(op))
    return checkType(op, getPointee(variable));
  if (isa<AddressOfOp, ConstantOp, UndefOp, MemberOp, ElementOp, CombineOp,
          ImageOfOp, OffsetOp, TexelPointerOp, ViewOp>(op))
    return;
  for (Type type : op->getResultTypes())
    if (!isa<LoadOp>(op) || !isHandle(type))
      checkType(op, type);
}

namespace {
struct CheckSupport
    : ProgramPass<sksl::impl::CheckSupportPassBase<CheckSupport>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    if (version != 100 && version != 300)
      return emitError(module.getLoc(), "the SkSL version must be 100 or 300");
    FuncOp entry = program.getEntryFunction();
    if (program.getStage() != Stage::Fragment)
      return emitError(entry.getLoc())
             << "'" << program.getEntryPoint().getName() << "' is a "
             << stringifyStage(program.getStage())
             << " shader, and SkSL has only fragment shaders; use another "
                "target";
    if (entry.getNumArguments() || entry.getNumResults())
      return emitError(entry.getLoc(),
                       "expected an entry point that uses interface variables");
    module->setAttr(ShaderDialect::kLowered, UnitAttr::get(&getContext()));
    module->setAttr(SkSLDialect::kVersion,
                    Builder(module).getI32IntegerAttr(version));

    Checker checker(program, {version, inputsAsUniforms, discardAsTransparent,
                              ignoreMipLevels, ignoreFloatControls});
    forEachOp(module, [&](Operation *op) { checker.check(op); });
    return failure(checker.hasFailed());
  }
};
} // namespace
