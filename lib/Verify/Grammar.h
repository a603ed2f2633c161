//===- Grammar.h - What the current grammar knows ---------------*- C++ -*-===//
//
// The grammar's own header has another namespace `spv`, which would hide
// Khronos's, so it stays behind these functions.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_GRAMMAR_H
#define SHADERDIALECT_LIB_VERIFY_GRAMMAR_H

#include <cstdint>
#include <string>

namespace mlir::shader::verify {

struct Signature {
  bool hasType = false, hasResult = false;
};

Signature getSignature(uint32_t opcode);
std::string getOpcodeName(uint32_t opcode);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_GRAMMAR_H
