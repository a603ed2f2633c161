//===- Importer.h - Builds the spirv dialects from records ----------------===//

#ifndef SHADERDIALECT_LIB_TARGET_SPIRV_IMPORT_IMPORTER_H
#define SHADERDIALECT_LIB_TARGET_SPIRV_IMPORT_IMPORTER_H

#include "ShaderDialect/Decode/DecodedSPIRV.h"
#include "ShaderDialect/Dialect/SPIRVExt/SPIRVExt.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

namespace mlir::shader::import {

using decoded::DataType;

bool isPhysicalPointer(Type type);
/// Whether `type` points to a physical pointer or to an array of them.
bool holdsPhysicalPointers(Type type);

class Importer final : public decoded::Consumer {
public:
  explicit Importer(ModuleOp module)
      : context(module.getContext()), module(module),
        builder(OpBuilder::atBlockEnd(module.getBody())) {}

  // Import.cpp
  void allowSkippedPrimitives() override;
  LogicalResult addVariable(const decoded::Variable &variable) override;
  LogicalResult addSpecConstant(const decoded::Symbol &symbol,
                                const DataType &type, Attribute value,
                                function_ref<Value()> compute) override;
  LogicalResult addEntryPoint(const decoded::EntryPoint &entry) override;
  LogicalResult addFunction(const decoded::Function &function,
                            FillBody fill) override;
  Value addPhi(Block *block, const DataType &type, Location loc) override;
  void enterBlock(Block *block) override {
    builder.setInsertionPointToEnd(block);
  }
  Value addLeaf(const decoded::Leaf &leaf) override;

  // Instructions.cpp
  FailureOr<Value>
  addInstruction(const decoded::Instruction &instruction) override;

private:
  // Import.cpp
  Attribute getArgumentAttr(decoded::Decoration decoration);
  void decorate(Operation *op, decoded::Decorations decorations);
  void identify(Operation *op, const decoded::Symbol &symbol);
  void addBranch(const decoded::Node &node);

  // Instructions.cpp
  Operation *createUpstream(const decoded::Instruction &instruction, Type type);
  Operation *createUniform(const decoded::Instruction &instruction, Type type);

  // Types.cpp
  /// Null after an error at `loc`.
  Type getType(const DataType &type, Location loc);
  Type makeType(const DataType &type, Type element, Location loc);
  Type makeStruct(const DataType &type, Location loc);
  Type
  createStruct(ArrayRef<Type> members, ArrayRef<uint32_t> offsets,
               ArrayRef<spirv::StructType::MemberDecorationInfo> decorations,
               SmallVector<spirv::StructType::StructDecorationInfo> own);

  MLIRContext *context;
  ModuleOp module;
  OpBuilder builder;
  /// Of the function or constant being built, which starts with its leaves.
  Block *entry = nullptr;
  Operation *lastLeaf = nullptr;
  uint32_t numStructs = 0;
  /// The types that hold a stand-in whose parts `spirv` ops would mistake.
  DenseSet<Type> irregular;
  DenseSet<Attribute> functionsWithModes;
  DenseMap<uint32_t, std::optional<RegisteredOperationName>> upstreamOps;
};

} // namespace mlir::shader::import

#endif // SHADERDIALECT_LIB_TARGET_SPIRV_IMPORT_IMPORTER_H
