//===- HoistGlobals.cpp - Pass variables as parameters --------------------===//
//
//   shader.func @f() { %x = shader.address_of @x ... }
//   shader.func @main() { shader.call @f() }
// becomes
//   shader.func @f(%x) { ... }
//   shader.func @main() { %x = shader.address_of @x  shader.call @f(%x) }
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Growth.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_HOISTGLOBALSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
class Hoister {
public:
  explicit Hoister(Program &program) : program(program) {}
  LogicalResult hoist(FuncOp function);

private:
  Value materialize(FuncOp function, VariableOpInterface variable);

  Program &program;
  /// The variables that each function done so far takes after its own
  /// parameters.
  DenseMap<FuncOp, SmallVector<VariableOpInterface>> taken;
  /// In the entry function, the op before which the next variable goes.
  Operation *firstStatement = nullptr;
  Growth growth{"passing variables to functions", 2 * limits::kExpansion};
};
} // namespace

static bool becomesLocal(Operation *variable) {
  auto global = dyn_cast<GlobalOp>(variable);
  return global && (global.getSpace() == Space::Private ||
                    global.getSpace() == Space::Workgroup);
}

Value Hoister::materialize(FuncOp function, VariableOpInterface variable) {
  if (function != program.getEntryFunction())
    return function.getBody()->addArgument(
        PointerType::get(variable.getType(), variable.getSpace()),
        variable.getLoc());
  ShaderBuilder b(variable.getLoc(), firstStatement);
  if (!becomesLocal(variable))
    return b.address(variable);
  return VarOp::create(b, variable.getType(),
                       b.getStringAttr(variable.getSourceName()),
                       getInitialValue(b, variable), variable.getSpace());
}

LogicalResult Hoister::hoist(FuncOp function) {
  firstStatement = &function.getBody()->front();
  bool isEntry = function == program.getEntryFunction();
  llvm::SmallMapVector<VariableOpInterface, Value, 8> pointers;
  auto getPointer = [&](VariableOpInterface variable) {
    Value &pointer = pointers[variable];
    return pointer ? pointer : pointer = materialize(function, variable);
  };

  SmallVector<Operation *> replaced;
  bool ordered = true, fits = true;
  forEachOpOf<AddressOfOp, CallOp>(function, [&](Operation *op) {
    if (auto address = dyn_cast<AddressOfOp>(op)) {
      VariableOpInterface variable = program.getVariable(address);
      if ((isEntry && !becomesLocal(variable)) ||
          variable->getDiscardableAttr(ShaderDialect::kConstantData))
        return;
      address.replaceAllUsesWith(getPointer(variable));
      replaced.push_back(op);
    } else if (auto call = dyn_cast<CallOp>(op)) {
      auto callee = taken.find(program.getCallee(call));
      ordered &= callee != taken.end();
      if (ordered &&
          (fits = succeeded(growth.add(op->getLoc(), callee->second.size()))))
        call.getArgumentsMutable().append(
            llvm::map_to_vector(callee->second, getPointer));
    }
  });
  for (Operation *op : replaced)
    op->erase();
  if (!fits)
    return failure();
  if (!ordered)
    return function.emitError("callees must come first; run "
                              "--shader-select-entry-point");
  if (isEntry)
    return success();

  SmallVector<VariableOpInterface> &variables = taken[function];
  if (pointers.empty())
    return success();
  ShaderBuilder b(function);
  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  for (VariableOpInterface variable : llvm::make_first_range(pointers)) {
    variables.push_back(variable);
    attributes.push_back(b.getDictionaryAttr(b.getNamedAttr(
        ShaderDialect::kName, b.getStringAttr(variable.getSourceName()))));
  }
  function.syncArgumentTypes();
  function.setAllArgAttrs(attributes);
  return success();
}

namespace {
struct HoistGlobals
    : ProgramPass<shader::impl::HoistGlobalsPassBase<HoistGlobals>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    Hoister hoister(program);
    for (FuncOp function : module.getOps<FuncOp>())
      if (failed(hoister.hoist(function)))
        return failure();
    bool hasNewLocals = false;
    for (GlobalOp global :
         llvm::make_early_inc_range(module.getOps<GlobalOp>())) {
      if (!becomesLocal(global) ||
          global->getDiscardableAttr(ShaderDialect::kConstantData))
        continue;
      hasNewLocals |= global.getSpace() == Space::Private;
      program.erase(global);
    }
    if (hasNewLocals)
      sinkVariables(module);
    return success();
  }
};
} // namespace
