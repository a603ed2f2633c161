//===- OutputFiles.h - Files that are written whole or not at all ---------===//

#ifndef SHADERDIALECT_SUPPORT_OUTPUTFILES_H
#define SHADERDIALECT_SUPPORT_OUTPUTFILES_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::shader {

struct OutputFile {
  /// `-` is standard output.
  std::string path;
  std::string contents;
};

/// Writes each file under a temporary name, and only then renames them all.
llvm::Error writeFiles(ArrayRef<OutputFile> files);

/// A rule for Make or Ninja. Fails for a path that neither could read back.
llvm::Expected<std::string> makeDependencyRule(StringRef target,
                                               ArrayRef<std::string> sources);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_OUTPUTFILES_H
