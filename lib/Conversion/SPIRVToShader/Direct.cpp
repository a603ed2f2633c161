//===- Direct.cpp - Converts SPIR-V as it is decoded ----------------------===//

#include "ShaderDialect/Conversion/SPIRVToShader/Direct.h"
#include "Converter.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

namespace {
class DirectRoute final : public decoded::Consumer {
public:
  explicit DirectRoute(ModuleOp module)
      : converter(module), module(module), b(converter.b) {
    b.setInsertionPointToEnd(module.getBody());
  }

  void allowSkippedPrimitives() override {
    module->setDiscardableAttr(kSkipsPrimitives, b.getUnitAttr());
  }

  LogicalResult addVariable(const decoded::Variable &variable) override {
    OpBuilder::InsertionGuard guard(b);
    if (firstFunction)
      b.setInsertionPoint(firstFunction);
    return converter.convertVariable(variable);
  }

  LogicalResult addSpecConstant(const decoded::Symbol &symbol,
                                const DataType &type, Attribute value,
                                function_ref<Value()> compute) override {
    SpecConstantOp constant =
        converter.convertSpecConstant(symbol, type, value);
    if (!constant || value)
      return success(constant != nullptr);
    OpBuilder::InsertionGuard guard(b);
    llvm::SaveAndRestore inside(leaves, b.createBlock(&constant.getBody()));
    Value result = compute();
    if (!result)
      return failure();
    YieldOp::create(b, symbol.loc, result);
    eraseUnusedLeaves(*leaves);
    return success();
  }

  LogicalResult addEntryPoint(const decoded::EntryPoint &entry) override {
    return converter.convertEntryPoint(entry);
  }

  LogicalResult addFunction(const decoded::Function &source,
                            FillBody fill) override {
    FuncOp function = converter.convertFunction(source);
    if (!function)
      return failure();
    if (!firstFunction)
      firstFunction = function;
    OpBuilder::InsertionGuard guard(b);
    llvm::SaveAndRestore inside(leaves, function.getBody());
    Region &region = *leaves->getParent();
    decoded::Graph graph{{&region.emplaceBlock()}};
    if (failed(fill(leaves->getArguments(), graph)) ||
        failed(structurize(converter, *leaves, graph)))
      return failure();
    region.getBlocks().erase(std::next(region.begin()), region.end());
    return success();
  }

  Value addPhi(Block *block, const DataType &declared, Location loc) override {
    b.setLoc(loc);
    Type type = converter.convertType(declared);
    return type ? block->addArgument(type, loc) : nullptr;
  }

  void enterBlock(Block *block) override { b.setInsertionPointToEnd(block); }

  Value addLeaf(const decoded::Leaf &leaf) override {
    OpBuilder::InsertionGuard guard(b);
    b.setInsertionPointToEnd(leaves);
    return converter.convertLeaf(leaf);
  }

  FailureOr<Value>
  addInstruction(const decoded::Instruction &instruction) override {
    return converter.convertInstruction(instruction);
  }

  Converter converter;

private:
  ModuleOp module;
  ShaderBuilder &b;
  Operation *firstFunction = nullptr;
  /// The body of the function or constant being built.
  Block *leaves = nullptr;
};
} // namespace

OwningOpRef<ModuleOp>
shader::translateSPIRVToShader(ArrayRef<uint32_t> words,
                               decoded::InstructionLocations &locations,
                               DecodedParts parts) {
  locations.get(0).getContext()->loadDialect<ShaderDialect>();
  OwningOpRef<ModuleOp> module = ModuleOp::create(locations.get(0));
  DirectRoute route(*module);
  if (failed(decodeSPIRV(words, route, locations, parts)) ||
      failed(route.converter.finish()))
    return nullptr;
  return module;
}
