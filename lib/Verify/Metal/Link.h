//===- Link.h - Whether two stages make a pipeline --------------*- C++ -*-===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_LINK_H
#define SHADERDIALECT_LIB_VERIFY_METAL_LINK_H

#include "Source.h"

namespace mlir::shader::verify::metal {

/// One translated stage.
struct LinkedStage {
  const Interface &original;
  const Source &source;
  const Function &entry;
};

/// Checks that `producer` gives `fragment` each of its inputs, by Metal's
/// rules, and returns their number. It is no fault of the translations if the
/// originals do not link either.
llvm::Expected<unsigned> checkLink(const LinkedStage &producer,
                                   const LinkedStage &fragment);

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_LINK_H
