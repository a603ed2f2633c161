//===- Precision.cpp - Fast math against what the original forbids --------===//
//
// Fast math reorders and fuses arithmetic, and assumes that there is no NaN,
// infinity or negative zero. Which of these one optimiser happens to do proves
// nothing of another, so it is a fault that the text allows them.
//
//===----------------------------------------------------------------------===//

#include "Decorations.h"

#include "Newer.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

namespace {
/// What in the original forbids each, or nothing.
struct Demands {
  void addMask(uint32_t mask);

  StringRef exactOrder, specialValues, invariance;
};

/// What the pragmas leave allowed in some function.
struct Liberties {
  bool reorders = true, fuses = true;
};
} // namespace

void Demands::addMask(uint32_t mask) {
  auto allows = [&](uint32_t bits) {
    return (mask & spv::FPFastMathModeFastMask) || (mask & bits) == bits;
  };
  if (!allows(spv::FPFastMathModeNotNaNMask | spv::FPFastMathModeNotInfMask |
              spv::FPFastMathModeNSZMask))
    specialValues = "a fast-math mask";
  // SPV_KHR_float_controls2's AllowContract and AllowReassoc.
  if (!allows(0x30000 | spv::FPFastMathModeAllowRecipMask))
    exactOrder = "a fast-math mask";
}

/// Leaves out the common literals, which must not pass for ids.
static llvm::ArrayRef<Id> getIdOperands(const Instruction &op) {
  switch (op.opcode) {
  case spv::OpConstant:
  case spv::OpLine:
  case spv::OpVariable:
    return {};
  case spv::OpCompositeExtract:
  case spv::OpLoad:
    return op.from(0).take_front(1);
  case spv::OpCompositeInsert:
  case spv::OpStore:
  case spv::OpVectorShuffle:
    return op.from(0).take_front(2);
  case spv::OpExtInst:
    return op.from(2);
  default:
    return op.operands;
  }
}

/// Returns the instructions of live functions on which an effect may depend.
static std::vector<const Instruction *> findNeeded(const Shader &shader) {
  const Module &module = shader.module;
  std::vector<const Instruction *> needed;
  llvm::DenseSet<const Instruction *> seen;
  auto need = [&](const Instruction &op) {
    if (seen.insert(&op).second)
      needed.push_back(&op);
  };
  // A store to a variable of the thread's own is needed only if that is.
  llvm::DenseMap<Id, llvm::SmallVector<const Instruction *, 1>> stores;
  bool isLive = false;
  for (const Instruction &op : module.instructions) {
    if (op.opcode == spv::OpFunction)
      isLive = shader.interface.live.contains(op.result);
    if (!isLive)
      continue;
    const Instruction *root =
        &module.get(op.opcode == spv::OpStore ? op[0] : 0);
    while (root->isAccessChain())
      root = &module.get((*root)[0]);
    if (root->opcode == spv::OpVariable &&
        ((*root)[0] == spv::StorageClassFunction ||
         (*root)[0] == spv::StorageClassPrivate))
      stores[root->result].push_back(&op);
    else if (!op.result || op.opcode == spv::OpFunctionCall ||
             isAtomic(op.opcode))
      need(op);
  }
  for (size_t done = 0; done < needed.size();) {
    const Instruction &op = *needed[done++];
    for (const Instruction *store : stores.lookup(op.result))
      need(*store);
    for (Id operand : getIdOperands(op))
      need(module.get(operand));
  }
  return needed;
}

static Demands getDemands(const Shader &shader, const Program &program) {
  const Module &module = shader.module;
  Demands demands;
  for (const Instruction *op : findNeeded(shader)) {
    if (!module.getScalar(op->type).value_or(Scalar()).isFloat())
      continue;
    if (module.getDecoration(op->result, spv::DecorationNoContraction))
      demands.exactOrder = "NoContraction";
    if (auto mask =
            module.getDecoration(op->result, spv::DecorationFPFastMathMode))
      demands.addMask(*mask);
  }
  for (const Instruction *mode :
       findModes(shader, newer::ExecutionModeFPFastMathDefault))
    demands.addMask(module.evaluate((*mode)[3]).value_or(0));
  if (!findModes(shader, spv::ExecutionModeSignedZeroInfNanPreserve).empty())
    demands.specialValues = "SignedZeroInfNanPreserve";
  // Only a position that is drawn has an attribute for it.
  bool isDrawn = !program.capturesVertices && !shader.interface.isControl();
  for (const Slot &slot : shader.interface.outputs)
    if (!(isDrawn && slot.key.builtIn == spv::BuiltInPosition) &&
        isDecorated(module, slot, spv::DecorationInvariant))
      demands.invariance = "an invariant output";
  return demands;
}

/// A pragma holds from its line on, so only one before the first function
/// takes a liberty away, and any later one may give it back.
static Liberties getLiberties(const Source &source, const Options &options) {
  Liberties liberties;
  liberties.reorders =
      !options.hasCompilerFlag("--msl-host-disables-fast-math");
  const char *code = source[source.functions.front().token].data();
  for (StringRef line : llvm::split(source.text, '\n')) {
    std::string pragma = line.split("//").first.str();
    llvm::erase_if(pragma, llvm::isSpace);
    auto apply = [&](bool &liberty, StringRef name, StringRef strict) {
      StringRef value = pragma;
      if (value.consume_front("#pragmaMETALfp") && value.consume_front(name))
        liberty = value != strict || (liberty && line.data() > code);
    };
    apply(liberties.reorders, "math_mode", "(safe)");
    apply(liberties.fuses, "contract", "(off)");
  }
  return liberties;
}

/// Arithmetic stays exact in a function that is not optimised. One that is
/// there for `mulhi`, or does no arithmetic, protects nothing.
static bool pinsArithmetic(const Source &source) {
  for (size_t index = 0; index < source.tokens.size(); ++index) {
    if (source[index] != "optnone")
      continue;
    auto function = llvm::find_if(source.functions, [&](const Function &next) {
      return next.open > index;
    });
    if (function == source.functions.end())
      break;
    auto body = llvm::ArrayRef(source.tokens)
                    .slice(function->open, function->close - function->open);
    auto has = [&](StringRef token) { return llvm::is_contained(body, token); };
    if ((has("fma") || has("+") || has("-") || has("*")) && !has("mulhi"))
      return true;
  }
  return false;
}

Error metal::checkPrecision(const Source &source, const Program &program,
                            const Shader &original, const Options &options) {
  Demands demands = getDemands(original, program);
  Liberties liberties = getLiberties(source, options);
  if (pinsArithmetic(source))
    demands.exactOrder = "";
  auto reject = [&](StringRef demand, StringRef pragma) {
    return source.rejectLine(1, "the original has " + demand +
                                    ", which needs '#pragma METAL fp " +
                                    pragma + "'");
  };
  for (StringRef demand :
       {demands.exactOrder, demands.specialValues, demands.invariance})
    if (!demand.empty() && liberties.reorders)
      return reject(demand, "math_mode(safe)");
  if (!demands.exactOrder.empty() && liberties.fuses)
    return reject(demands.exactOrder, "contract(off)");
  return Error::success();
}
