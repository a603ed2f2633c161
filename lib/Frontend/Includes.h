//===- Includes.h - Finds the files that GLSL includes ----------*- C++ -*-===//

#ifndef SHADERDIALECT_LIB_FRONTEND_INCLUDES_H
#define SHADERDIALECT_LIB_FRONTEND_INCLUDES_H

#include "ShaderDialect/Frontend/GLSL.h"
#include "llvm/ADT/StringMap.h"

namespace mlir::shader::glsl {

struct SourceFile {
  std::string path;
  /// As `prepareText` gives it.
  std::string text;
  /// Why it has no text, if it could not be read.
  std::string error = {};
};

/// Reads each file once, so that all who ask see the same text.
class IncludeFinder {
public:
  IncludeFinder(const GLSLOptions &options, llvm::StringRef mainPath);

  /// These give null if there is no such file. A quoted name is given to the
  /// first, and then to the second.
  const SourceFile *findBeside(llvm::StringRef includer, llvm::StringRef name);
  const SourceFile *findOnPath(llvm::StringRef includer, llvm::StringRef name);
  /// `header` is `"name"` or `<name>`, from prepared text.
  const SourceFile *find(llvm::StringRef includer, llvm::StringRef header);

  /// The files that were found on disk, in order of first use.
  const std::vector<std::string> &getPaths() const { return paths; }

private:
  const SourceFile *open(llvm::StringRef folder, llvm::StringRef name);

  const GLSLOptions &options;
  llvm::StringRef mainPath;
  SourceFile runtimeEffect;
  llvm::StringMap<SourceFile> files;
  std::vector<std::string> paths;
};

} // namespace mlir::shader::glsl

#endif // SHADERDIALECT_LIB_FRONTEND_INCLUDES_H
