//===- OutlineDeepStatements.cpp - Shallower functions --------------------===//
//
// Skia's parser gives up at about 15 levels of braces, and starts afresh in
// each function. A statement that reaches too deep moves to a new function,
// which takes the variables that it uses and returns how it left:
//
//   int exit = nested(x, result);
//   if (exit == 1) break;
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "mlir/IR/IRMapping.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_OUTLINEDEEPSTATEMENTSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// The level at which a statement is cut out, leaving room for the tests.
constexpr unsigned kCutLevel = kMaxNesting - 3;

static bool exceeds(Operation &op, unsigned levels) {
  return llvm::any_of(op.getRegions(), [&](Region &region) {
    return getLevels(region) > levels ||
           llvm::any_of(region.getOps(), [&](Operation &nested) {
             return exceeds(nested, levels - getLevels(region));
           });
  });
}

static void findDeep(Block &block, unsigned level,
                     SmallVectorImpl<Operation *> &found) {
  for (Operation &op : block) {
    if (level >= kCutLevel) {
      if (exceeds(op, kMaxNesting - level))
        found.push_back(&op);
      continue;
    }
    for (Region &region : op.getRegions())
      for (Block &nested : region)
        findDeep(nested, level + getLevels(region), found);
  }
}

namespace {
enum Exit { None, Break, Continue, Return };

class Outliner {
public:
  Outliner(Program &program, FuncOp parent, Operation *statement)
      : program(program), parent(parent), statement(statement), b(statement) {}
  FuncOp run();

private:
  void findExits(Operation *op, bool inLoop, bool inSwitch);
  Value capture(Value value);
  void replaceExit(Operation *exit, Exit kind);
  void repeatExits(Value code);

  Program &program;
  FuncOp parent, function;
  Operation *statement;
  ShaderBuilder b;
  SmallVector<std::pair<Operation *, Exit>> exits;
  /// Where a `return` in the statement leaves its value.
  Value result;
  /// The regions of `function` that have been met so far.
  DenseSet<Region *> inside;
  SmallVector<DictionaryAttr> parameterNames;
  IRMapping captures;
  SmallVector<Value> arguments;
};
} // namespace

void Outliner::findExits(Operation *op, bool inLoop, bool inSwitch) {
  if (isa<ReturnOp>(op))
    exits.emplace_back(op, Return);
  else if (isa<BreakOp>(op) && !inLoop && !inSwitch)
    exits.emplace_back(op, Break);
  else if (isa<ContinueOp>(op) && !inLoop)
    exits.emplace_back(op, Continue);
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      findExits(&nested, inLoop || isa<LoopOp, CountedLoopOp>(op),
                inSwitch || isa<SwitchOp>(op));
}

void Outliner::replaceExit(Operation *exit, Exit kind) {
  ShaderBuilder inner(exit);
  if (exit->getNumOperands()) {
    if (!result)
      result = b.var(exit->getOperand(0).getType(), {}, "result");
    inner.store(result, exit->getOperand(0));
  }
  ReturnOp::create(inner, inner.integer(b.getSIntType(), kind));
  exit->erase();
}

/// Whole variables are passed, so that no two parameters overlap.
Value Outliner::capture(Value value) {
  if (inside.contains(value.getParentRegion()))
    return value;
  if (Value known = captures.lookupOrNull(value))
    return known;
  Operation *op = value.getDefiningOp();
  if (isa_and_nonnull<ConstantOp, AddressOfOp, MemberOp, ElementOp>(op)) {
    for (Value operand : op->getOperands())
      capture(operand);
    return OpBuilder(statement).clone(*op, captures)->getResult(0);
  }
  SmallVector<NamedAttribute, 1> attributes;
  if (auto variable = dyn_cast_or_null<VarOp>(op);
      variable && variable.getName())
    attributes.emplace_back(ShaderDialect::kName, variable.getNameAttr());
  arguments.push_back(value);
  parameterNames.push_back(b.getDictionaryAttr(attributes));
  captures.map(value,
               function.getBody()->addArgument(value.getType(), b.getLoc()));
  return captures.lookup(value);
}

void Outliner::repeatExits(Value code) {
  for (Exit kind : {Break, Continue, Return}) {
    if (!llvm::is_contained(llvm::make_second_range(exits), kind))
      continue;
    b.ifThen(b.compare(Predicate::EQ, code, b.integer(code.getType(), kind)),
             [&] {
               if (kind == Break)
                 BreakOp::create(b);
               else if (kind == Continue)
                 ContinueOp::create(b);
               else
                 ReturnOp::create(b, result ? b.load(result) : Value());
             });
  }
}

FuncOp Outliner::run() {
  findExits(statement, false, false);
  for (auto [exit, kind] : exits)
    replaceExit(exit, kind);
  Type code = exits.empty() ? Type() : b.getSIntType();
  function = program.createFunction(
      parent, "nested", {}, code ? TypeRange(ArrayRef(code)) : TypeRange());
  b.setInsertionPointAfter(statement);
  statement->moveBefore(function.getBody(), function.getBody()->end());
  auto end =
      ShaderBuilder(b.getLoc(), function.getBody(), function.getBody()->end());
  ReturnOp::create(end, code ? end.integer(code, None) : Value());
  forEachOp(function, [&](Operation *op) {
    inside.insert(op->getParentRegion());
    for (OpOperand &operand : op->getOpOperands())
      operand.set(capture(operand.get()));
  });
  function.syncArgumentTypes();
  function.setAllArgAttrs(parameterNames);

  auto call = CallOp::create(
      b, code, FlatSymbolRefAttr::get(function.getSymNameAttr()), arguments);
  if (code)
    repeatExits(call.getResult());
  return function;
}

namespace {
struct OutlineDeepStatements
    : ProgramPass<
          sksl::impl::OutlineDeepStatementsPassBase<OutlineDeepStatements>> {
  LogicalResult run(Program &program) override {
    auto pending = llvm::to_vector(program.getModule().getOps<FuncOp>());
    // The deepest ops move once for every few levels.
    Growth growth("moving deep statements to new functions",
                  2 * limits::kExpansion);
    while (!pending.empty()) {
      FuncOp function = pending.pop_back_val();
      SmallVector<Operation *> deep;
      findDeep(*function.getBody(), 0, deep);
      for (Operation *statement : deep) {
        if (failed(growth.addCopy(statement->getLoc(), statement)))
          return failure();
        FuncOp nested = Outliner(program, function, statement).run();
        // A loop index that became a parameter is no subscript any more.
        if (!isVersion300(nested))
          lowerSubscripts(nested);
        pending.push_back(nested);
      }
      if (!deep.empty())
        simplify(function);
    }
    return success();
  }
};
} // namespace
