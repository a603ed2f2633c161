//===- CheckSupport.cpp - Report what SkSL cannot express -----------------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/HostChecker.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_CHECKSUPPORTPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

constexpr unsigned kMaxStructDepth = 8;

namespace {
class Checker : public flutter::HostChecker {
public:
  Checker(const Program &program, const CheckSupportPassOptions &options)
      : HostChecker(program, "SkSL"), options(options) {}

private:
  std::string findInputProblem(InterfaceOp input) override;
  bool checkOp(Operation *op) override;
  void checkNewType(Operation *op, Type type) override;
  void checkIntrinsic(IntrinsicOp op);
  void checkLevel(Operation *op, Value value, StringRef what);
  void checkLevels(Operation *op);
  void checkExactness(Operation *op);

  CheckSupportPassOptions options;
  DenseSet<Location> derivativeLines;
};
} // namespace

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

void Checker::checkNewType(Operation *op, Type type) {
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
  Family family = op.getInfo().family;
  if (family == Family::Derivative) {
    if (options.version != 300 && derivativeLines.insert(op.getLoc()).second)
      check(emitError(op.getLoc(),
                      "derivatives need --sksl-version 300, which draws "
                      "nothing on Skia's CPU and WebGL 1 back ends"));
    return;
  }
  bool isMath = family == Family::Math && kind != Intrinsic::FusedMultiplyAdd;
  if (!isMath &&
      !llvm::is_contained({Intrinsic::Demote, Intrinsic::IsHelper,
                           Intrinsic::ImageSize, Intrinsic::ImageLevelSize},
                          kind))
    refuse(op, "SkSL has nothing like '" + op.getInfo().name + "'; remove it");
}

void Checker::checkLevel(Operation *op, Value value, StringRef what) {
  if (value && !isZero(value))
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

bool Checker::checkOp(Operation *op) {
  checkExactness(op);
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    checkIntrinsic(intrinsic);
  if (!isa<AtomicOp, BarrierOp, FenceOp, SubgroupReduceOp, ImageStoreOp,
           TexelPointerOp, ArrayLengthOp, OffsetOp, DistanceOp, ViewOp,
           SpecValueOp, SizeOfOp, MatrixLengthOp>(op))
    return true;
  refuse(op, "SkSL has nothing like '" + op->getName().stripDialect() +
                 "'; remove it");
  return false;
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

    return Checker(program, {.version = version,
                             .inputsAsUniforms = inputsAsUniforms,
                             .discardAsTransparent = discardAsTransparent,
                             .ignoreMipLevels = ignoreMipLevels,
                             .ignoreFloatControls = ignoreFloatControls})
        .run();
  }
};
} // namespace
