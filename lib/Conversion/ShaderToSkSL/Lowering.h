//===- Lowering.h - What the SkSL passes share ----------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H

#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "ShaderDialect/Dialect/Syntax/Helpers.h"

namespace mlir::shader::sksl {

/// The most levels of braces inside a function. Skia's parser counts three for
/// each, out of the depth that it shares with expressions.
constexpr unsigned kMaxNesting = 10;

/// The levels of braces around the statements of `region`, beyond its op's.
unsigned getLevels(Region &region);

using syntax::callHelper;
using syntax::findHelper;
using syntax::Helper;
using syntax::HelperOp;

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H
