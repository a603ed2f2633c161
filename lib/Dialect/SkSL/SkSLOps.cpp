//===- SkSLOps.cpp - The sksl dialect, and Skia's limits ------------------===//

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "mlir/IR/DialectImplementation.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

#include "ShaderDialect/Dialect/SkSL/SkSLDialect.cpp.inc"

#define GET_OP_CLASSES
#include "ShaderDialect/Dialect/SkSL/SkSLOps.cpp.inc"

void SkSLDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "ShaderDialect/Dialect/SkSL/SkSLOps.cpp.inc"
      >();
}

bool sksl::isVersion300(Operation *op) {
  while (!isa<ModuleOp>(op))
    op = op->getParentOp();
  auto version = op->getAttrOfType<IntegerAttr>(SkSLDialect::kVersion);
  return version && version.getValue() == 300;
}

bool sksl::isImagePointer(Type type) {
  auto pointer = dyn_cast<PointerType>(type);
  return pointer && isImage(pointer.getPointee());
}

uint64_t sksl::countScalars(Type type) {
  if (auto record = dyn_cast<StructType>(type)) {
    // Stopping at the limit bounds the work on types that share their parts.
    uint64_t sum = 0;
    for (const StructMember &member : record.getMembers())
      if ((sum = llvm::SaturatingAdd(sum, countScalars(member.type))) >
          kMaxScalars)
        break;
    return std::max<uint64_t>(sum, 1);
  }
  if (isa<ArrayType, MatrixType>(type))
    return llvm::SaturatingMultiply<uint64_t>(
        std::max(getPartCount(type), 1u), countScalars(getPartType(type, 0)));
  return isImage(type) ? 2 : getWidth(type);
}

double sksl::getNumber(Attribute scalar) {
  if (auto real = dyn_cast<FloatAttr>(scalar))
    return real.getValueAsDouble();
  auto integer = cast<IntegerAttr>(scalar);
  return integer.getValue().roundToDouble(integer.getType().isSignedInteger());
}

std::optional<double> sksl::countTrips(double start, Predicate predicate,
                                       double limit, double step) {
  double steps = (limit - start) / step;
  if (!std::isfinite(steps) || predicate == Predicate::EQ)
    return std::nullopt;
  if (predicate == Predicate::NE)
    return steps >= 0 && steps == std::floor(steps) ? std::optional(steps)
                                                    : std::nullopt;
  bool rises = predicate == Predicate::LT || predicate == Predicate::LE;
  if (rises != (step > 0))
    return std::nullopt;
  bool inclusive = predicate == Predicate::LE || predicate == Predicate::GE;
  return std::max(0.0, inclusive ? std::floor(steps) + 1 : std::ceil(steps));
}

std::string sksl::spellType(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return llvm::formatv("float{0}x{1}", matrix.getColumns(), matrix.getRows());
  std::string name = isFloatLike(type)    ? "float"
                     : isBoolLike(type)   ? "bool"
                     : isSignedLike(type) ? "int"
                                          : "uint";
  if (unsigned width = getWidth(type); width > 1)
    name += '0' + width;
  return name;
}

LogicalResult ForOp::verify() {
  Type type = getStart().getType();
  auto isIndexNumber = [&](TypedAttr value) {
    return isa<IntegerAttr, FloatAttr>(value) && value.getType() == type;
  };
  if (!(type.isF32() || type.isSignedInteger(32)) ||
      !llvm::all_of(ArrayRef({getStart(), getLimit(), getStep()}),
                    isIndexNumber))
    return emitOpError("start, limit and step must all be si32 or all be f32");
  if (getBody().getNumArguments() != 1 || getIndex().getType() != type)
    return emitOpError() << "expected one index of type " << type;
  std::optional<double> trips =
      countTrips(getNumber(getStart()), getPredicate(), getNumber(getLimit()),
                 getNumber(getStep()));
  if (!trips || *trips > kMaxTrips)
    return emitOpError() << "must end within " << kMaxTrips << " trips";
  return success();
}

LogicalResult HelperOp::verify() {
  const Helper *helper = findHelper(getHelper());
  if (!helper)
    return emitOpError() << "there is no helper '" << getHelper() << "'";
  unsigned width = getWidth(getType());
  bool byComponent = helper->resultType != spellType(getType());
  auto fits = [&](Type type, StringRef declared) {
    if (byComponent && getWidth(type) == width)
      type = getScalarType(type);
    return spellType(type) == declared;
  };
  if (!fits(getType(), helper->resultType) ||
      !llvm::equal(getArguments().getTypes(), helper->parameterTypes, fits))
    return emitOpError() << "does not match the types of '" << getHelper()
                         << "'";
  return success();
}
