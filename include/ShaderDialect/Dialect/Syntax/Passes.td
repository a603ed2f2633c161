//===- Passes.td - Passes that shape source text --------------------------===//

#ifndef SHADERDIALECT_DIALECT_SYNTAX_PASSES_TD
#define SHADERDIALECT_DIALECT_SYNTAX_PASSES_TD

include "mlir/Pass/PassBase.td"

class SyntaxPass<string name> : Pass<name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::shader::syntax::SyntaxDialect"];
}

def FlattenRegionsPass : SyntaxPass<"syntax-flatten-regions"> {
  let summary = "Remove the regions that only SPIR-V's structure needed";
  let description = [{
    A switch of one default case gives way to its body, if no break leaves it or
    each can be a return. A continuing region that passes values on from the body
    joins the body, if the loop has no `continue`.
  }];
}

def RecoverConditionalsPass : SyntaxPass<"syntax-recover-conditionals"> {
  let summary = "Turn an `if` that only chooses a value into `?:`, `&&` or `||`";
  let description = [{
    Applies where each arm computes one short expression without effects and
    stores it in the same unnamed scalar or vector variable. It may call
    functions that write only their own variables. If the variable holds nothing
    else, the expression may take its place, unless it has `shader.kept`.
  }];
  let options = [
    Option<"maxNesting", "max-nesting", "unsigned", "0",
           "Leave an `if` inside more statements than this, unless it is 0">];
}

def MergeComponentStoresPass : SyntaxPass<"syntax-merge-component-stores"> {
  let summary = "Turn stores of a vector's components into one swizzled store";
  let description = [{
    Only an invocation's own memory is touched, since a swizzled store may write
    the other components back.
  }];
}

def PlaceTemporariesPass : SyntaxPass<"syntax-place-temporaries"> {
  let summary = "Decide which values get a name";
  let description = [{
    A value gets a `syntax.let` if writing it out at its uses would repeat work,
    move it past a write or into other control flow, or nest too deeply.

    *Requires:* no op has several results. Calls are inlined more often if
    callees stand before their callers.

    *Ensures:* writing every other op out at its uses keeps the meaning.
  }];
  let options = [
    Option<"maxDepth", "max-depth", "unsigned", "24",
           "The most operators on one path through an expression">];
}

def RecoverLoopsPass : SyntaxPass<"syntax-recover-loops"> {
  let summary = "Turn every `shader.loop` into a `syntax.for`";
  let description = [{
    A leading test becomes the condition, and a continuing region of plain
    assignments the step. Any other continuing region goes to the end of the
    body or, if the body has a `continue`, to its start behind a flag. A body that
    ends by stepping the variable of the condition gives that up as the step.

    *Requires:* `syntax-place-temporaries`.
  }];
}

#endif // SHADERDIALECT_DIALECT_SYNTAX_PASSES_TD
