//===- SkSLOps.cpp - The sksl dialect, and Skia's limits ------------------===//

#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "mlir/IR/DialectImplementation.h"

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
