//===- Includes.cpp - Finds the files that GLSL includes ------------------===//

#include "Includes.h"
#include "Escapes.h"
#include "ShaderDialect/Frontend/GLSLLimits.h"
#include "ShaderDialect/Limits.h"
#include "Tokens.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace mlir::shader;
using namespace mlir::shader::glsl;
using llvm::StringRef;
namespace path = llvm::sys::path;

constexpr char kRuntimeEffectText[] = R"(#ifndef RUNTIME_EFFECT_GLSL_
#define RUNTIME_EFFECT_GLSL_
#ifdef IMPELLER_GRAPHICS_BACKEND
in vec2 _fragCoord;
vec2 FlutterFragCoord() { return _fragCoord; }
#else
vec2 FlutterFragCoord() { return gl_FragCoord.xy; }
#endif
#endif
)";

IncludeFinder::IncludeFinder(const GLSLOptions &options, StringRef mainPath)
    : options(options), mainPath(mainPath),
      runtimeEffect{"flutter/runtime_effect.glsl", kRuntimeEffectText} {}

const SourceFile *IncludeFinder::open(StringRef folder, StringRef name) {
  llvm::SmallString<128> place(path::is_absolute(name) ? "" : folder);
  path::append(place, name);
  path::remove_dots(place);
  if (auto known = files.find(place); known != files.end())
    return &known->second;
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(place, status) || !is_regular_file(status))
    return nullptr;

  SourceFile &file = files[place];
  file.path = paths.emplace_back(place);
  if (status.getSize() > limits::kFileBytes)
    file.error = "the file is larger than the limit of " +
                 llvm::utostr(limits::kFileBytes >> 20) + " MB";
  else if (auto buffer = llvm::MemoryBuffer::getFile(place))
    file.text = prepareText((*buffer)->getBuffer());
  else
    file.error = "cannot read the file";
  return &file;
}

const SourceFile *IncludeFinder::findBeside(StringRef includer,
                                            StringRef name) {
  // Flutter treats both kinds of quotes alike.
  return options.isForFlutter() ? nullptr
                                : open(path::parent_path(includer), name);
}

const SourceFile *IncludeFinder::findOnPath(StringRef includer,
                                            StringRef name) {
  if (const SourceFile *found =
          options.isForFlutter() ? open("", name) : nullptr)
    return found;
  for (StringRef folder : options.includeDirs)
    if (const SourceFile *found = open(folder, name))
      return found;
  if (name == runtimeEffect.path)
    return &runtimeEffect;
  // The `flutter` command always puts the shader's own folder on the path.
  if (options.isForFlutter())
    for (StringRef neighbour : {includer, mainPath})
      if (const SourceFile *found = open(path::parent_path(neighbour), name))
        return found;
  return nullptr;
}

const SourceFile *IncludeFinder::find(StringRef includer, StringRef header) {
  if (header.size() <= 2)
    return nullptr;
  std::string name = unescape(header.drop_front().drop_back());
  const SourceFile *beside =
      header[0] == '"' ? findBeside(includer, name) : nullptr;
  return beside ? beside : findOnPath(includer, name);
}

std::vector<std::string>
mlir::shader::findGLSLIncludes(StringRef source, StringRef path,
                               const GLSLOptions &options) {
  IncludeFinder finder(options, path);
  SourceFile main{path.str(), prepareText(source)};
  llvm::SetVector<const SourceFile *> files;
  files.insert(&main);
  uint64_t numBytes = 0;
  for (size_t i = 0; i < files.size(); ++i) {
    llvm::BumpPtrAllocator allocator;
    llvm::StringSaver saver(allocator);
    Lexer lexer(files[i]->text, saver);
    while (Token token = lexer.next()) {
      if (token != "#" || lexer.nextInLine() != "include")
        continue;
      const SourceFile *file =
          finder.find(files[i]->path, lexer.readHeaderName());
      if (file && files.insert(file))
        numBytes += file->text.size();
      // Paths through `..` can name one file in ever more ways.
      if (files.size() > limits::kIncludes || numBytes > limits::kIncludedBytes)
        return finder.getPaths();
    }
  }
  return finder.getPaths();
}
