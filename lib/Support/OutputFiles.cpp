//===- OutputFiles.cpp - Files that are written whole or not at all -------===//

#include "ShaderDialect/Support/OutputFiles.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>

using namespace mlir;
using namespace mlir::shader;
using llvm::Error;
namespace fs = llvm::sys::fs;

namespace {
struct StagedFile {
  /// Empty where the file is a device or a pipe, which is written in place.
  SmallString<128> temporary;
  /// Where any links lead, so that they stay links.
  SmallString<128> destination;
};
} // namespace

static std::error_code finish(llvm::raw_fd_ostream &os, StringRef contents,
                              bool close) {
  os.SetUnbuffered();
  os << contents;
  if (close)
    os.close();
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

static std::error_code writeInPlace(const OutputFile &file) {
  std::error_code error;
  llvm::raw_fd_ostream os(file.path, error);
  return error ? error : finish(os, file.contents, file.path != "-");
}

static std::error_code stage(const OutputFile &file, StagedFile &staged) {
  if (file.path == "-")
    return {};
  staged.destination = file.path;
  fs::file_status status;
  bool exists = !fs::status(file.path, status, /*Follow=*/false);
  if (exists && fs::is_symlink_file(status)) {
    exists = !fs::status(file.path, status);
    if (!exists || fs::real_path(file.path, staged.destination))
      return {};
  }
  if (exists && fs::is_directory(status))
    return std::make_error_code(std::errc::is_a_directory);
  if (exists && !fs::is_regular_file(status))
    return {};

  // Random names would cost a system call for each letter.
  static std::atomic<unsigned> count;
  static const auto process = llvm::sys::Process::getProcessId();
  SmallString<128> folder = llvm::sys::path::parent_path(staged.destination);
  int descriptor = -1;
  std::error_code error;
  do {
    staged.temporary = folder;
    llvm::sys::path::append(staged.temporary, ".shader-cross-" +
                                                  Twine(process) + "-" +
                                                  Twine(count++));
    error =
        fs::openFileForWrite(staged.temporary, descriptor, fs::CD_CreateNew);
  } while (error == std::errc::file_exists);
  if (error) {
    staged.temporary.clear();
    return error;
  }
  llvm::raw_fd_ostream os(descriptor, /*shouldClose=*/true,
                          /*unbuffered=*/true);
  if (exists)
    (void)fs::setPermissions(descriptor, status.permissions());
  return finish(os, file.contents, /*close=*/true);
}

Error shader::writeFiles(ArrayRef<OutputFile> files) {
  SmallVector<StagedFile, 2> staged(files.size());
  llvm::scope_exit removeTemporaries([&] {
    for (const StagedFile &file : staged)
      if (!file.temporary.empty())
        (void)fs::remove(file.temporary);
  });
  auto fail = [](const OutputFile &file, std::error_code error) {
    return llvm::createStringError("cannot write '" + file.path +
                                   "': " + error.message());
  };

  for (auto [file, place] : llvm::zip(files, staged))
    if (std::error_code error = stage(file, place))
      return fail(file, error);
  for (auto [file, place] : llvm::zip(files, staged))
    if (place.temporary.empty())
      if (std::error_code error = writeInPlace(file))
        return fail(file, error);
  for (auto [file, place] : llvm::zip(files, staged)) {
    if (place.temporary.empty())
      continue;
    if (std::error_code error = fs::rename(place.temporary, place.destination))
      return fail(file, error);
    place.temporary.clear();
  }
  return Error::success();
}

static Error appendPath(std::string &rule, StringRef path) {
  if (path.find_first_of("\n\r\t") != StringRef::npos || path.ends_with("\\"))
    return llvm::createStringError("a depfile cannot name '" + path + "'");
  size_t backslashes = 0;
  for (char c : path) {
    // Backslashes are literal except before a space, where they count in pairs.
    if (c == ' ')
      rule.append(backslashes + 1, '\\');
    else if (c == '#' || c == ':')
      rule += '\\';
    else if (c == '$')
      rule += '$';
    rule += c;
    backslashes = c == '\\' ? backslashes + 1 : 0;
  }
  return Error::success();
}

llvm::Expected<std::string>
shader::makeDependencyRule(StringRef target, ArrayRef<std::string> sources) {
  std::string rule;
  if (Error error = appendPath(rule, target))
    return error;
  rule += ':';
  for (StringRef source : sources)
    if (Error error = appendPath(rule += ' ', source))
      return error;
  return rule + '\n';
}
