//===- Contract.h - What Flutter asks of an asset ---------------*- C++ -*-===//
//
// The rules for the file and its lists. A painter has those for a shader.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_CONTRACT_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_CONTRACT_H

#include "Flutter/Asset.h"

namespace mlir::shader::verify::flutter {

/// Returns the major and the minor number of `--flutter-version`, or those of
/// the compiler's default.
std::pair<unsigned, unsigned> getRelease(const Options &options);

/// Whether the options ask for the web's asset.
bool asksForWeb(const Options &options);

/// The asset has the form, the format and the stages that `options` ask for.
llvm::Error checkAsset(const Asset &asset, const Options &options);

/// The runtime can bind the list of `stage`. Unless `path` is empty, the
/// compiler has just named the stage after that file.
llvm::Error checkStage(const Asset &asset, const Stage &stage,
                       llvm::StringRef path, const Options &options);

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_CONTRACT_H
