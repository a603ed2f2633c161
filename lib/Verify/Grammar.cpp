//===- Grammar.cpp - What the current grammar knows -----------------------===//

#include "Grammar.h"

#include "ShaderDialect/Support/SPIRVGrammar.h"

using namespace mlir::shader;

verify::Signature verify::getSignature(uint32_t opcode) {
  const grammar::Instruction *known = grammar::findInstruction(opcode);
  return known ? Signature{known->hasType, known->hasResult} : Signature();
}

std::string verify::getOpcodeName(uint32_t opcode) {
  return grammar::getInstructionName(opcode);
}
