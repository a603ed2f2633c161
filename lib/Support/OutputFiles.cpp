//===- OutputFiles.cpp - Files that are written whole or not at all -------===//

#include "ShaderDialect/Support/OutputFiles.h"
#include "Platform/Platform.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/raw_ostream.h"
#include <atomic>
#include <filesystem>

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

// On Windows, a path takes plain characters to be in the user's code page.
static std::filesystem::path toPath(StringRef text) {
  return std::u8string(text.begin(), text.end());
}
static std::string toText(const std::filesystem::path &path) {
  std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// Where the links at `path` lead, even if nothing is there yet.
static std::filesystem::path followLinks(StringRef path) {
  constexpr unsigned kMaxLinks = 40;
  std::filesystem::path place = toPath(path);
  for (unsigned i = 0; i < kMaxLinks; ++i) {
    std::error_code error;
    std::filesystem::path target = std::filesystem::read_symlink(place, error);
    if (error)
      break;
    place = place.parent_path() / target;
  }
  return place;
}

static std::string spell(const fs::file_status &status) {
  fs::UniqueID id = status.getUniqueID();
  return llvm::utostr(id.getDevice()) + ":" + llvm::utostr(id.getFile());
}

/// Equal for two spellings of a file that does not exist yet.
static std::string foldCase(StringRef name) {
  if (!platform::kIgnoresCase)
    return name.str();
  std::wstring letters;
  if (!llvm::ConvertUTF8toWide(name, letters))
    return name.lower();
  for (wchar_t &letter : letters)
    letter = wchar_t(llvm::sys::unicode::foldCharSimple(letter));
  std::string folded;
  llvm::convertWideToUTF8(letters, folded);
  return folded;
}

/// Fails if the folder of `path` does not exist.
static std::optional<std::string> identifyInFolder(StringRef path) {
  fs::file_status status;
  if (!fs::status(path, status))
    return fs::is_regular_file(status) ? spell(status) : "";
  std::string target = toText(followLinks(path));
  StringRef folder = llvm::sys::path::parent_path(target);
  if (fs::status(folder.empty() ? "." : folder, status))
    return std::nullopt;
  return spell(status) + "/" + foldCase(llvm::sys::path::filename(target));
}

std::string shader::identifyOutput(StringRef path) {
  if (path == "-")
    return "-";
  if (std::optional<std::string> id = identifyInFolder(path))
    return *id;
  // A folder that is yet to be made can still be left by `..`.
  std::error_code error;
  std::string plain = toText(std::filesystem::weakly_canonical(
      std::filesystem::absolute(followLinks(path), error), error));
  return error ? path.str() : identifyInFolder(plain).value_or(foldCase(plain));
}

std::string shader::identifyInput(StringRef path) {
  if (path != "-")
    return identifyOutput(path);
  fs::file_status status;
  bool isFile =
      !fs::status(fs::getStdinHandle(), status) && fs::is_regular_file(status);
  return isFile ? spell(status) : "";
}

/// Whether `path` is a name for a file that the process already has open.
static bool isDescriptor(StringRef path) {
  return path == "-" || path.starts_with("/dev/std") ||
         path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/");
}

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
  llvm::raw_fd_ostream os(file.path, error, fs::OF_Append);
  return error ? error : finish(os, file.contents, file.path != "-");
}

static std::error_code stage(const OutputFile &file, StagedFile &staged) {
  if (isDescriptor(file.path))
    return {};
  staged.destination = file.path;
  fs::file_status status;
  bool exists = !fs::status(file.path, status, /*Follow=*/false);
  if (exists && fs::is_symlink_file(status)) {
    std::error_code error = fs::status(file.path, status);
    if (error && error != std::errc::no_such_file_or_directory)
      return error;
    exists = !error;
    staged.destination = toText(followLinks(file.path));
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

bool shader::isUpToDate(const OutputFile &file) {
  fs::file_status status;
  if (isDescriptor(file.path) || fs::status(file.path, status) ||
      !fs::is_regular_file(status) || status.getSize() != file.contents.size())
    return false;
  auto old = llvm::MemoryBuffer::getFile(file.path, /*IsText=*/false,
                                         /*RequiresNullTerminator=*/false,
                                         /*IsVolatile=*/true);
  return old && (*old)->getBuffer() == file.contents;
}

static Error appendPath(std::string &rule, StringRef given) {
  // Flutter would take the backslashes of Windows for escapes.
  std::string slashed = llvm::sys::path::convert_to_slash(given);
  StringRef path = slashed;
  // To Make, these start a recipe, a variable, a weaker dependency and a
  // comment, or end the member of an archive. Ninja knows no escape for them.
  if (path.find_first_of("\n\r\t;=|") != StringRef::npos ||
      path.contains("\\#") || path.ends_with(")") || path.ends_with("\\"))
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
