//===- Lowering.h - What the SkSL passes share ----------------------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H

#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/SkSL/SkSLOps.h"
#include "ShaderDialect/Dialect/Syntax/SyntaxOps.h"

namespace mlir::shader::sksl {

/// The most levels of braces inside a function. Skia's parser counts three for
/// each, out of the depth that it shares with expressions.
constexpr unsigned kMaxNesting = 10;

/// The levels of braces around the statements of `region`, beyond its op's.
unsigned getLevels(Region &region);

/// Calls a helper. Unsigned operands and results pass as their bits.
Value callHelper(ShaderBuilder &b, StringRef name, Type result,
                 ValueRange operands);

/// Runs `body` for each index from 0 up to `count`.
ForOp repeat(ShaderBuilder &b, int64_t count, StringRef indexName,
             function_ref<void(Value)> body);

/// Builds a composite of `type` from the parts that `makePart` gives.
Value buildParts(ShaderBuilder &b, Type type,
                 function_ref<Value(unsigned)> makePart);

/// Whether `type` is or holds an array, which SkSL cannot treat as a value.
bool holdsArray(Type type);

/// Copies between places whose types differ at most in names and layout.
void copy(ShaderBuilder &b, Value target, Value source);

/// The `member` and `element` ops that lead to `pointer`, from the root on.
SmallVector<Operation *, 4> getAccessPath(Value pointer);

/// Repeats the `member` or `element` op `step` on `base`.
Value repeatAccess(ShaderBuilder &b, Operation *step, Value base);

/// Erases `pointer`'s op and those before it on its path, while they are
/// unused.
void eraseUnusedPath(Value pointer);

/// Gives `pointer`, and the pointers derived from it, the private space.
void setPrivate(Value pointer);

/// Applies `convert` to every type in the module, innermost first.
void replaceTypes(ModuleOp module, function_ref<Type(Type)> convert);

/// Replaces each op for which `lower` gives a value. All of them stay in place
/// until the end, so that `lower` may analyse its operands.
void replaceValues(Operation *root,
                   function_ref<Value(ShaderBuilder &, Operation *)> lower);

/// Does to one function what `--sksl-lower-subscripts` does to all.
void lowerSubscripts(FuncOp function);

} // namespace mlir::shader::sksl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOSKSL_LOWERING_H
