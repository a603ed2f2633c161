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
/// Whether a regular file with just these contents is there already.
bool isUpToDate(const OutputFile &file);

/// Equal for two paths of one file, whether or not it exists yet. Empty for
/// devices, which any number of inputs and outputs can share.
std::string identifyOutput(StringRef path);
/// Likewise, where `-` is standard input.
std::string identifyInput(StringRef path);

/// A rule for Make or Ninja. Fails for a path that either would misread.
llvm::Expected<std::string> makeDependencyRule(StringRef target,
                                               ArrayRef<std::string> sources);

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_OUTPUTFILES_H
