//===- PartNames.h - Names for the parts of a variable ----------*- C++ -*-===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PARTNAMES_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PARTNAMES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringExtras.h"

namespace mlir::shader {

/// `whole_member`, or `whole_index` for a part without a name. Both are cut
/// short, since thousands of parts may repeat them.
inline std::string getPartName(StringRef whole, StringRef member,
                               unsigned index) {
  constexpr size_t kMaxLength = 255;
  std::string own = member.empty() ? llvm::utostr(index)
                                   : member.take_front(kMaxLength).str();
  return whole.empty() ? own : (whole.take_front(kMaxLength) + "_" + own).str();
}

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PARTNAMES_H
