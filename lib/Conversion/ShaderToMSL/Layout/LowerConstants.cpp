//===- LowerConstants.cpp - Macros and tables -----------------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERCONSTANTSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// Moves arrays that never change to program scope, once for each value.
class Tables {
public:
  explicit Tables(Lowering &lowering) : lowering(lowering) {}

  void hoist(VarOp variable) {
    Type type = getPointee(variable);
    Attribute constant =
        isa<ArrayType>(type) ? getOnlyConstant(variable) : nullptr;
    if (!constant)
      return;
    GlobalOp &table = tables[{constant, type}];
    if (!table) {
      table = lowering.createVariable<GlobalOp>(
          variable->getParentOfType<FuncOp>(), Space::Private,
          getTableName(variable), type);
      table.setInitializerAttr(constant);
      mark(table);
    }
    // A variable that is a copy of this one then holds a constant too.
    for (Operation *user : llvm::to_vector(variable->getUsers()))
      if (isa<StoreOp>(user))
        user->erase();
      else if (isa<LoadOp>(user) &&
               llvm::all_of(user->getUsers(), llvm::IsaPred<StoreOp, VarOp>))
        replaceOp(user, ShaderBuilder(user).constant(type, constant));
    ShaderBuilder b(variable);
    replaceOp(variable, Value(b.address(table)));
  }

  static void mark(GlobalOp table) {
    table->setAttr(ShaderDialect::kConstantData,
                   UnitAttr::get(table.getContext()));
  }
  bool empty() const { return tables.empty(); }

private:
  Lowering &lowering;
  DenseMap<std::pair<Attribute, Type>, GlobalOp> tables;
};
} // namespace

static void hoistTables(Lowering &lowering) {
  ModuleOp module = lowering.getModule();
  AddressMap addresses;
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    if (global.getSpace() != Space::Private ||
        !isa<ArrayType>(global.getType()) ||
        !isa_and_nonnull<ArrayAttr>(global.getInitializerAttr()))
      continue;
    if (addresses.empty())
      addresses = collectAddresses(module);
    if (llvm::none_of(
            addresses.lookup(global.getSymNameAttr()),
            [](AddressOfOp address) { return mayBeWritten(address); }))
      Tables::mark(global);
  }
  Tables tables(lowering);
  for (VarOp variable : collectOps<VarOp>(module))
    tables.hoist(variable);
  if (!tables.empty())
    lowering.check(propagateTypes(lowering));

  addresses.clear();
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    if (!global->hasAttr(ShaderDialect::kConstantData) ||
        !holdsMatrix(global.getType()))
      continue;
    if (addresses.empty())
      addresses = collectAddresses(module);
    storeColumns(global, addresses.lookup(global.getSymNameAttr()));
  }
}

namespace {
struct LowerConstants
    : LoweringPass<msl::impl::LowerConstantsPassBase<LowerConstants>> {
  void runOn(Lowering &lowering) override {
    lowerSpecConstants(lowering);
    hoistTables(lowering);
  }
};
} // namespace
