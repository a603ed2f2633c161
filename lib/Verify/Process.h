//===- Process.h - Files and child processes --------------------*- C++ -*-===//
//
// What the targets need of the operating system.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_PROCESS_H
#define SHADERDIALECT_LIB_VERIFY_PROCESS_H

#include "ShaderDialect/Verify/Inputs.h"

#include "llvm/ADT/SmallString.h"

namespace mlir::shader::verify {

llvm::Expected<std::string> readFile(const llvm::Twine &path);
llvm::Error writeFile(const llvm::Twine &path, llvm::StringRef contents);

/// A folder that is made on first use and removed with the object.
class ScratchFolder {
public:
  ScratchFolder() = default;
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder();

  std::string getPath(llvm::StringRef name);

private:
  llvm::SmallString<64> folder;
};

struct ProcessResult {
  /// The exit status, or -1 after a signal.
  int status;
  /// Standard output and error.
  std::string log;
};

/// Runs `command`, whose first word is a path, for at most `seconds` of
/// processor time.
llvm::Expected<ProcessResult> runProcess(llvm::ArrayRef<std::string> command,
                                         unsigned seconds = 120);

/// Returns the first line of `log` that has an error, else its first line.
llvm::StringRef getFirstError(llvm::StringRef log);

/// Send and receive blocks of bytes, each with its size, through a pipe.
bool sendBlock(int file, const void *data, size_t size);
bool receiveBlock(int file, Bytes &block);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_PROCESS_H
