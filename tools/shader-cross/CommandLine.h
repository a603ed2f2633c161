//===- CommandLine.h - What shader-cross was asked to do ------------------===//

#ifndef SHADERDIALECT_TOOLS_SHADERCROSS_COMMANDLINE_H
#define SHADERDIALECT_TOOLS_SHADERCROSS_COMMANDLINE_H

#include "ShaderDialect/Driver/Options.h"

namespace mlir::shader::driver {

struct CommandLine {
  /// Reads the arguments after the program's name, and response files.
  llvm::Error parse(ArrayRef<const char *> arguments);

  Options options;
  /// `-` is standard input.
  std::vector<std::string> inputs;
  /// Files besides the inputs that the result depends on.
  std::vector<std::string> settingsFiles;

  std::string output;
  std::string outputDir;
  std::string reflectOutput;
  std::string depfile;
  /// Where impellerc would leave the SPIR-V of its input.
  std::string spirvOutput;
  /// Write reflection in place of a translation.
  bool reflectOnly = false;
  /// In a batch, write reflection beside each translation.
  bool reflectBeside = false;
  /// 0 for one on each core.
  uint32_t numThreads = 0;
  /// By default, whether standard error is a terminal.
  std::optional<bool> color;
  bool showHelp = false;
  bool showVersion = false;
};

/// The library's options, then the tool's own.
std::vector<const OptionSpelling *> getAllSpellings();
/// The name with its dashes: one for a letter, and else two.
std::string getFlag(const OptionSpelling &spelling);

void printHelp(raw_ostream &os);

/// Translates every input, and returns whether all succeeded. An error means
/// that the files do not go together, and that nothing was tried.
llvm::Expected<bool> runJobs(const CommandLine &commandLine);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_TOOLS_SHADERCROSS_COMMANDLINE_H
