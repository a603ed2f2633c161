//===- WrapLines.cpp - Keep long expressions and tables readable ----------===//

#include "ShaderDialect/Target/Source/WrapLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;

constexpr size_t kLongLine = 160, kWidth = 100;
/// However deep the indentation, a line has this much of its own.
constexpr size_t kMinPiece = 30;

/// The place of the space at which to break `line`, or its size. A break
/// follows a comma or an operator, outside any string.
static size_t findBreak(StringRef line, size_t room) {
  size_t best = line.size();
  int depth = 0, templates = 0, bestDepth = INT_MAX;
  bool inString = false;
  for (size_t at = 0; at < line.size() && (at <= room || best == line.size());
       ++at) {
    char c = line[at];
    if (inString) {
      at += c == '\\';
      inString = c != '"';
      continue;
    }
    if (llvm::isAlnum(c))
      continue;
    inString = c == '"';
    depth += llvm::is_contained({'(', '[', '{'}, c) -
             llvm::is_contained({')', ']', '}'}, c);
    // The brackets of a template stand against a name, unlike a comparison.
    if (at && line[at - 1] != ' ' && line[at - 1] != '-' &&
        (c == '<' || c == '>') &&
        (c == '<' ? line[at - 1] != '<' : templates > 0))
      templates += c == '<' ? 1 : -1;
    if (c != ' ' || templates || at < room / 3 ||
        !StringRef(",;+-*/%&|^=?:").contains(line[at - 1]))
      continue;
    // Lists and sums part before products do.
    int rank = 2 * depth + StringRef("*/%").contains(line[at - 1]);
    if (rank <= bestDepth) {
      best = at;
      bestDepth = rank;
    }
  }
  return best;
}

static void wrapLine(StringRef line, raw_ostream &os) {
  size_t indent = line.find_first_not_of(' '), hanging = indent + 4;
  for (line = line.drop_front(indent); !line.empty(); indent = hanging) {
    size_t room = std::max(kWidth, indent + kMinPiece) - indent;
    size_t end = line.size() <= room ? line.size() : findBreak(line, room);
    os.indent(indent) << line.take_front(end) << '\n';
    line = line.substr(end + 1);
  }
}

void shader::wrapLines(StringRef text, raw_ostream &os) {
  size_t written = 0;
  for (size_t start = 0, end; (end = text.find('\n', start)) != StringRef::npos;
       start = end + 1) {
    StringRef line = text.slice(start, end);
    if (line.size() <= kLongLine || line.ltrim().empty() ||
        line.ltrim().starts_with("//") || line.starts_with("#"))
      continue;
    wrapLine(line, os << text.slice(written, start));
    written = end + 1;
  }
  os << text.substr(written);
}
