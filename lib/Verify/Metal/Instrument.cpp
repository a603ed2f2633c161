//===- Instrument.cpp - Make compiled MSL report its accesses -------------===//

#include "Instrument.h"

#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace {
class Instrumenter {
public:
  explicit Instrumenter(Module &module);
  void visit(Instruction &op);

private:
  void setLine(Instruction &op);
  void report(Instruction &op, Value *pointer, Value *size, bool isStore);
  Value *getSize(Type *type) {
    return builder.getInt64(module.getDataLayout().getTypeStoreSize(type));
  }
  Constant *getPath(const MDNode *tag);

  Module &module;
  IRBuilder<> builder;
  FunctionCallee hook;
  DenseMap<const MDNode *, Constant *> paths;
};
} // namespace

Instrumenter::Instrumenter(Module &module)
    : module(module), builder(module.getContext()),
      hook(module.getOrInsertFunction(
          "__metal_access", builder.getVoidTy(), builder.getInt64Ty(),
          builder.getInt64Ty(), builder.getInt32Ty(), builder.getInt32Ty(),
          builder.getPtrTy())) {}

static bool mayBeShared(const Value *pointer) {
  while (const auto *part = dyn_cast<Operator>(pointer)) {
    if (!isa<GEPOperator, AddrSpaceCastOperator>(part))
      break;
    pointer = part->getOperand(0);
  }
  return pointer->getType()->isPointerTy() &&
         !isa<AllocaInst, Constant>(pointer);
}

static uint64_t getNumber(const MDNode *node, unsigned operand) {
  return mdconst::extract<ConstantInt>(node->getOperand(operand))
      ->getZExtValue();
}

/// A type's node holds its name, and then the type and offset of each member.
static std::string getName(const MDNode *type) {
  std::string name = demangle(cast<MDString>(type->getOperand(0))->getString());
  StringRef plain = name;
  plain.consume_front("typeinfo name for ");
  plain.consume_front("__id_");
  return plain.str();
}

/// A tag holds the outermost struct, the scalar, and the offset of the one in
/// the other.
static std::optional<std::string> spellPath(const MDNode *tag) {
  const auto *type = cast<MDNode>(tag->getOperand(0));
  const auto *scalar = cast<MDNode>(tag->getOperand(1));
  if (getName(scalar) == "omnipotent char")
    return std::nullopt;
  std::string path;
  for (uint64_t offset = getNumber(tag, 2); type != scalar;) {
    if (type->getNumOperands() < 3)
      return std::nullopt;
    path += formatv("{0}+{1}/", getName(type), offset);
    unsigned member = 1;
    while (member + 3 < type->getNumOperands() &&
           getNumber(type, member + 3) <= offset)
      member += 2;
    offset -= getNumber(type, member + 1);
    type = cast<MDNode>(type->getOperand(member));
  }
  return path + getName(scalar);
}

Constant *Instrumenter::getPath(const MDNode *tag) {
  Constant *&constant = paths[tag];
  if (constant)
    return constant;
  if (std::optional<std::string> path = tag ? spellPath(tag) : std::nullopt)
    return constant = builder.CreateGlobalString(*path);
  return constant = ConstantPointerNull::get(builder.getPtrTy());
}

void Instrumenter::setLine(Instruction &op) {
  const DILocation *location = op.getDebugLoc();
  if (!location || !location->getLine() ||
      !location->getFilename().ends_with(".metal"))
    return;
  builder.SetInsertPoint(&op);
  builder.CreateStore(
      builder.getInt32(location->getLine()),
      module.getOrInsertGlobal("__metal_line", builder.getInt32Ty()));
}

void Instrumenter::report(Instruction &op, Value *pointer, Value *size,
                          bool isStore) {
  if (!mayBeShared(pointer))
    return;
  setLine(op);
  // The detector looks at what a store has left.
  builder.SetInsertPoint(isStore ? op.getNextNode() : &op);
  builder.CreateCall(
      hook, {builder.CreatePtrToInt(pointer, builder.getInt64Ty()),
             builder.CreateZExt(size, builder.getInt64Ty()),
             builder.getInt32(isStore), builder.getInt32(op.isVolatile()),
             getPath(op.getMetadata(LLVMContext::MD_tbaa))});
}

void Instrumenter::visit(Instruction &op) {
  if (isa<LoadInst, StoreInst>(op))
    return report(op, getLoadStorePointerOperand(&op),
                  getSize(getLoadStoreType(&op)), isa<StoreInst>(op));
  if (auto *copy = dyn_cast<MemTransferInst>(&op))
    report(op, copy->getRawSource(), copy->getLength(), /*isStore=*/false);
  if (auto *write = dyn_cast<MemIntrinsic>(&op))
    return report(op, write->getRawDest(), write->getLength(),
                  /*isStore=*/true);
  auto *call = dyn_cast<CallInst>(&op);
  if (!call)
    return;
  // What the library does counts as done by the line that calls it.
  setLine(op);
  for (unsigned i = 0; i < call->arg_size(); ++i)
    if (Type *copied = call->getParamByValType(i))
      report(op, call->getArgOperand(i), getSize(copied), /*isStore=*/false);
}

Expected<std::string>
mlir::shader::verify::metal::instrument(StringRef bitcode) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module =
      parseBitcodeFile(MemoryBufferRef(bitcode, "MSL"), context);
  if (!module)
    return module.takeError();
  std::vector<Instruction *> ops;
  for (Function &function : **module)
    append_range(ops, make_pointer_range(instructions(function)));
  Instrumenter instrumenter(**module);
  for (Instruction *op : ops)
    instrumenter.visit(*op);
  StripDebugInfo(**module);
  std::string text;
  raw_string_ostream(text) << **module;
  return text;
}
