//===- MSLOptions.h - Reads the values of Metal's options -----------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_MSLOPTIONS_H
#define SHADERDIALECT_LIB_DRIVER_MSLOPTIONS_H

#include "ShaderDialect/Driver/Options.h"

namespace mlir::shader::driver {

/// These set `setting`, which is one of `settings`, unless `text` does not
/// suit.
llvm::Error setChecked(msl::Settings &settings, uint32_t &setting,
                       StringRef text);
llvm::Error setChecked(msl::Settings &settings, float &setting, StringRef text);
llvm::Error setChecked(msl::Settings &settings, std::string &setting,
                       StringRef text);

// Each of these takes the values of its rows in the table of options.
llvm::Error addSet(uint32_t &sets, StringRef text);
llvm::Error enableArgumentBuffers(msl::Options &options, StringRef tier);
llvm::Error addDynamicBuffer(msl::Options &options, OptionValues values);
llvm::Error addInlineBlock(msl::Options &options, OptionValues values);
llvm::Error addConstantSampler(msl::Options &options, OptionValues values);
llvm::Error addFormat(msl::Options &options, bool isOutput,
                      OptionValues values);
llvm::Error maskOutput(msl::Options &options, OptionValues values);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_MSLOPTIONS_H
