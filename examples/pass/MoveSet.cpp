//===- MoveSet.cpp - A pass of your own on the shader dialect -------------===//
//
// shader-opt with one more pass, which moves resources to another descriptor
// set:
//
//   shader-translate --import-spirv a.spv |
//     move-set-opt --convert-spirv-to-shader --move-set='from=1 to=3' |
//     shader-cross - --msl --msl-argument-buffers
//
// It also has the passes of ConvertEngine.cpp and ExpandMath.cpp.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/InitAll.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

using namespace mlir;

namespace {
struct MoveSet : PassWrapper<MoveSet, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MoveSet)

  MoveSet() = default;
  MoveSet(const MoveSet &other) : PassWrapper(other) {}

  StringRef getArgument() const override { return "move-set"; }

  void runOnOperation() override {
    for (auto resource : getOperation().getOps<shader::ResourceOp>())
      if (resource.getSet() == from.getValue())
        resource.setSet(to.getValue());
  }

  Option<uint32_t> from{*this, "from", llvm::cl::desc("The set to empty")};
  Option<uint32_t> to{*this, "to", llvm::cl::desc("The set to fill")};
};
} // namespace

void registerEngine(DialectRegistry &registry);
void registerExpandMath();

int main(int argc, char **argv) {
  DialectRegistry registry;
  shader::registerAllDialects(registry);
  shader::registerAllPasses();
  PassRegistration<MoveSet>();
  registerEngine(registry);
  registerExpandMath();
  return asMainReturnCode(MlirOptMain(argc, argv, "move-set-opt", registry));
}
