//===- ShaderControlOps.td - Structured control flow ----------------------===//
//
// Exits bind to the nearest eligible ancestor, however deep they are. MLIR's
// RegionBranchOpInterface cannot describe that, so these ops do without it and
// declare no effects: nothing upstream may take them for dead.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERCONTROLOPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERCONTROLOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderEnums.td"
include "ShaderDialect/Dialect/Shader/ShaderTypes.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

def Shader_IfOp : Shader_Op<"if", [NoRegionArguments]> {
  let summary = "Runs one of two regions";
  let description = [{
    ```mlir
    shader.if %done {
      shader.break
    } else {
      shader.yield
    }
    ```
  }];
  let arguments = (ins I1:$condition);
  let regions = (region SizedRegion<1>:$thenRegion, MaxSizedRegion<1>:$elseRegion);
  let assemblyFormat =
    "$condition $thenRegion (`else` $elseRegion^)? attr-dict";
}

def Shader_LoopOp : Shader_Op<"loop", [NoRegionArguments]> {
  let summary = "Repeats its body until a `shader.break`";
  let description = [{
    `continuing` runs after the body yields or continues. It may break, but not
    continue, return or discard.

    ```mlir
    shader.loop {
      shader.if %done { shader.break }
      shader.yield
    } continuing {
      shader.yield
    }
    ```
  }];
  let regions = (region SizedRegion<1>:$body, MaxSizedRegion<1>:$continuing);
  let assemblyFormat = "$body (`continuing` $continuing^)? attr-dict";
}

def Shader_CountedLoopOp : Shader_Op<"counted_loop"> {
  let summary = "A loop whose trips are known, for targets that have no other";
  let description = [{
    The index goes from `start` in steps of `step` while it compares to `limit`
    as `predicate` says. It is a value, so nothing can write to it. Only the
    passes for such targets make and understand this op.

    ```mlir
    shader.counted_loop "i" from 0 : si32 while lt 4 : si32 step 1 : si32 {
    ^body(%trip: si32):
      shader.yield
    }
    ```
  }];
  let arguments = (ins StrAttr:$index_name, TypedAttrInterface:$start,
                       EnumProp<Shader_Predicate>:$predicate,
                       TypedAttrInterface:$limit, TypedAttrInterface:$step);
  let regions = (region SizedRegion<1>:$body);
  let assemblyFormat = [{
    $index_name `from` $start `while` $predicate $limit `step` $step $body attr-dict
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    Value getIndex() { return getBody().getArgument(0); }
    /// None if it never ends.
    std::optional<double> countTrips();
  }];
}

def Shader_SwitchOp : Shader_Op<"switch", [NoRegionArguments]> {
  let summary = "Runs the region that lists the selector's value";
  let description = [{
    Region `default_index` also takes every value that is not listed. A region
    leaves the switch by yielding or breaking. Values are extended to 64 bits
    according to the selector's sign.

    ```mlir
    shader.switch %kind : si32
    case 0, 1 { shader.fallthrough }
    case 2, default { shader.yield }
    ```
  }];
  let arguments = (ins Shader_Index:$selector,
    TypedArrayAttrBase<DenseI64ArrayAttr, "values of each region">:$values,
    OptionalAttr<I32Attr>:$default_index);
  let regions = (region VariadicRegion<SizedRegion<1>>:$cases);
  let assemblyFormat = [{
    $selector attr-dict `:` type($selector)
    custom<Cases>($values, $default_index, $cases)
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    ArrayRef<int64_t> getCaseValues(unsigned index) {
      return cast<DenseI64ArrayAttr>(getValues()[index]).asArrayRef();
    }
  }];
}

class Shader_ExitOp<string mnemonic, string text> : Shader_Op<mnemonic, [Terminator]> {
  let summary = text;
  let assemblyFormat = "attr-dict";
  let hasVerifier = 1;
}
class Shader_ValueExitOp<string mnemonic, string text>
    : Shader_ExitOp<mnemonic, text> {
  let arguments = (ins Optional<AnyType>:$value);
  let assemblyFormat = "($value^ `:` type($value))? attr-dict";
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, Value()); }]>];
}

def Shader_YieldOp : Shader_ValueExitOp<"yield",
  "Ends a region; has a value only where the region computes one">;
def Shader_ReturnOp : Shader_ValueExitOp<"return", "Leaves the function">;
def Shader_BreakOp : Shader_ExitOp<"break", "Leaves the nearest loop or switch">;
def Shader_ContinueOp : Shader_ExitOp<"continue",
  "Goes to the continuing region of the nearest loop">;
def Shader_FallthroughOp : Shader_ExitOp<"fallthrough",
  "Goes on with the next region of a switch">;
def Shader_DiscardOp : Shader_ExitOp<"discard",
  "Ends a fragment invocation without output">;
def Shader_UnreachableOp : Shader_ExitOp<"unreachable", "Is never executed"> {
  let hasVerifier = 0;
}

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERCONTROLOPS_TD
