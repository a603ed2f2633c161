//===- GLSLProcess.cpp - Compile GLSL in a process of its own -------------===//

#include "ShaderDialect/Frontend/GLSLProcess.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"

#include <cstring>

using namespace mlir::shader;
using llvm::StringRef;
using Strings = LimitedProcess::Strings;

namespace {
struct Request {
  std::string source, path;
  GLSLOptions options;
};

/// `Writer` and `Reader` take the same fields, so each message is listed once.
struct Writer {
  void add(const std::string &text) { strings.push_back(text); }
  template <typename Number>
  void add(const Number &number) {
    add(std::string(reinterpret_cast<const char *>(&number), sizeof number));
  }
  void add(const std::vector<uint32_t> &words) {
    add(std::string(reinterpret_cast<const char *>(words.data()),
                    words.size() * sizeof(uint32_t)));
  }
  template <typename List>
  List &addSize(List &list) {
    add(list.size());
    return list;
  }

  Strings strings;
};

struct Reader {
  void add(std::string &text) { text = *next++; }
  template <typename Number>
  void add(Number &number) {
    std::memcpy(&number, next++->data(), sizeof number);
  }
  void add(std::vector<uint32_t> &words) {
    words.resize(next->size() / sizeof(uint32_t));
    llvm::copy(*next++, reinterpret_cast<char *>(words.data()));
  }
  template <typename List>
  List &addSize(List &list) {
    size_t size = 0;
    add(size);
    list.resize(size);
    return list;
  }

  Strings::const_iterator next;
};
} // namespace

template <typename Stream>
static Stream transfer(Stream stream, Request &request) {
  stream.add(request.source);
  stream.add(request.path);
  stream.add(request.options.semantics);
  stream.add(request.options.stage);
  stream.add(request.options.forImpeller);
  stream.add(request.options.versionMacro);
  for (std::string &folder : stream.addSize(request.options.includeDirs))
    stream.add(folder);
  for (std::string &define : stream.addSize(request.options.defines))
    stream.add(define);
  return stream;
}

template <typename Stream>
static Stream transfer(Stream stream, GLSLResult &result) {
  stream.add(result.spirv);
  stream.add(result.isOverLimit);
  for (std::string &file : stream.addSize(result.includedFiles))
    stream.add(file);
  for (GLSLDiagnostic &diagnostic : stream.addSize(result.diagnostics)) {
    stream.add(diagnostic.isError);
    stream.add(diagnostic.file);
    stream.add(diagnostic.line);
    stream.add(diagnostic.message);
  }
  return stream;
}

static Strings answer(const Strings &strings) {
  Request request;
  transfer(Reader{strings.begin()}, request);
  GLSLResult result =
      compileGLSL(request.source, request.path, request.options);
  return transfer(Writer(), result).strings;
}

GLSLProcess::GLSLProcess()
    : process(answer, {limits::kGLSLSeconds, limits::kGLSLMegabytes}) {}

GLSLResult GLSLProcess::compile(StringRef source, StringRef path,
                                const GLSLOptions &options) {
  Request request{source.str(), path.str(), options};
  llvm::Expected<Strings> strings =
      process.call(transfer(Writer(), request).strings);
  GLSLResult result;
  if (strings) {
    transfer(Reader{strings->begin()}, result);
    return result;
  }
  result.isOverLimit = true;
  result.diagnostics.push_back(
      {true, path.str(), 0, "glslang " + toString(strings.takeError())});
  return result;
}
