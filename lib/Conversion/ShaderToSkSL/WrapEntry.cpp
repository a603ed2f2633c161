//===- WrapEntry.cpp - Call the entry from Skia's main --------------------===//
//
//   half4 main(float2 position) {
//       fragCoord = float4(position, 0.0, 0.0);
//       fragment_main();
//       return color;
//   }
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Conversion/ShaderToFlutter/Contract.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_WRAPENTRYPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Replaces `variable` by a private one, and returns its address in `main`.
static Value makePrivate(ShaderBuilder &b, Program &program,
                         InterfaceOp variable, StringRef name,
                         ArrayRef<AddressOfOp> addresses) {
  GlobalOp global = program.makePrivate(variable);
  global.setDebugName(name);
  global->moveBefore(program.getEntryPoint());
  for (AddressOfOp address : addresses)
    setSpace(address, Space::Private);
  return AddressOfOp::create(b, global);
}

static FuncOp createMain(Program &program, Type position, Type color) {
  FuncOp entry = program.getEntryFunction();
  if (entry.getSourceName() == "main")
    entry.setDebugName("fragment_main");
  FuncOp main = program.createFunction(entry, "sksl_main", position, color);
  main->moveAfter(entry);
  main.setDebugName("main");
  Builder b(main);
  auto io = IOAttr::get(b.getContext(), std::nullopt, 0, 0, std::nullopt,
                        IOFlags::None);
  main.setArgAttr(0, ShaderDialect::kName, b.getStringAttr("position"));
  main.setArgAttr(0, ShaderDialect::kIO, io);
  main.setResultAttr(0, ShaderDialect::kIO, io);
  program.getEntryPoint().setFunction(main.getSymName());
  return main;
}

namespace {
struct WrapEntry : ProgramPass<sksl::impl::WrapEntryPassBase<WrapEntry>> {
  LogicalResult run(Program &program) override {
    ModuleOp module = program.getModule();
    FuncOp entry = program.getEntryFunction();
    ShaderBuilder b(entry);
    Type real = b.getF32Type(), color = VectorType::get(4, real);
    FuncOp main = createMain(program, VectorType::get(2, real), color);
    b.setInsertionPointToStart(main.getBody());
    Value position = main.getArgument(0);
    if (program.getEntryPoint().getModel().has(Mode::PixelCenterInteger))
      position = b.sub(position, b.real(real, 0.5));

    AddressMap addresses = collectAddresses(module);
    Value output;
    for (InterfaceOp variable : llvm::to_vector(module.getOps<InterfaceOp>())) {
      auto uses = addresses.lookup(variable.getSymNameAttr());
      IOAttr io = variable.getIoAttr();
      if (uses.empty()) {
        program.erase(variable);
      } else if (variable.getSpace() == Space::Output && !output) {
        StringRef name = variable.getSourceName();
        output = makePrivate(b, program, variable,
                             name.empty() ? "color" : name, uses);
      } else if (io && io.getBuiltin() == Builtin::FragCoord) {
        Value zero = b.real(real, 0);
        Value fragCoord = b.construct(color, {position, zero, zero});
        b.store(makePrivate(b, program, variable, "flutter_FragCoord", uses),
                fragCoord);
      } else {
        return emitError(variable.getLoc(),
                         "expected FragCoord and one output; "
                         "run --sksl-check-support");
      }
    }
    CallOp::create(b, entry);
    ReturnOp::create(b, output ? flutter::readColor(b, output) : b.zero(color));
    return success();
  }
};
} // namespace
