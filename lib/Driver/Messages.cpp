//===- Messages.cpp - Diagnostics as data, and as text --------------------===//

#include "Input.h"
#include "ShaderDialect/Decode/Decode.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

/// Finding an instruction or a line reads the input, so only this many messages
/// get one.
constexpr size_t kMaxDetailedMessages = 200;
constexpr size_t kMaxQuotedLength = 240;
constexpr size_t kMaxPathLength = 4096;

static Severity getSeverity(const Diagnostic &diagnostic) {
  switch (diagnostic.getSeverity()) {
  case DiagnosticSeverity::Error:
    return Severity::Error;
  case DiagnosticSeverity::Warning:
    return Severity::Warning;
  default:
    return Severity::Note;
  }
}

/// The importer also numbers instructions as lines, which are no source's.
static FileLineColLoc findSource(Location loc, ArrayRef<uint32_t> words) {
  auto first = loc->findInstanceOf<FileLineColLoc>();
  ArrayRef<uint32_t> header = words.take_front(5);
  bool isInstruction =
      first && header.size() == 5 &&
      (!first.getLine() || !describeLocation(first, header).empty());
  return isInstruction ? FileLineColLoc() : first;
}

void Input::record(const Diagnostic &diagnostic, Result &result) const {
  Message message{getSeverity(diagnostic), diagnostic.str(), name.str()};
  Location loc = diagnostic.getLocation();
  if (FileLineColLoc source = findSource(loc, words)) {
    if (!source.getFilename().empty())
      message.file = source.getFilename().getValue().take_back(kMaxPathLength);
    message.line = source.getLine();
    message.column = source.getColumn();
  }
  // Whoever wrote GLSL has never seen its SPIR-V.
  if (!words.empty() && !(kind == Kind::GLSL && message.line) &&
      result.messages.size() < kMaxDetailedMessages)
    message.instruction = describeLocation(loc, words);
  result.messages.push_back(std::move(message));
  for (const Diagnostic &note : diagnostic.getNotes())
    record(note, result);
}

static StringRef getLine(StringRef text, unsigned line) {
  text.consume_front("\xef\xbb\xbf");
  while (--line && !text.empty())
    text = text.split('\n').second;
  text = text.split('\n').first.rtrim();
  return text.size() <= kMaxQuotedLength ? text : "";
}

/// A file that only the module names is never opened.
void Input::quoteSource(Result &result) const {
  for (Message &message :
       MutableArrayRef(result.messages).take_front(kMaxDetailedMessages)) {
    if (!message.line)
      continue;
    if (message.file == name && !isSPIRVBinary(bytes))
      message.sourceLine = getLine(bytes, message.line);
    else if (llvm::is_contained(result.includedFiles, message.file))
      if (auto included = llvm::MemoryBuffer::getFile(message.file))
        message.sourceLine = getLine((*included)->getBuffer(), message.line);
  }
}

/// Keeps names in the input from steering the terminal or faking a message.
static void printSafely(raw_ostream &os, StringRef text) {
  while (!text.empty()) {
    // Standard error has no buffer, so plain text goes in one piece.
    if (StringRef plain = text.take_while(llvm::isPrint); !plain.empty()) {
      os << plain;
      text = text.drop_front(plain.size());
      continue;
    }
    const llvm::UTF8 *start = text.bytes_begin();
    unsigned length = llvm::getUTF8SequenceSize(start, text.bytes_end());
    bool isControl = (*start < ' ' && *start != '\t') || *start == 0x7f ||
                     (length == 2 && *start == 0xc2 && start[1] < 0xa0);
    if (length && !isControl)
      os << text.take_front(length);
    else
      os << "\\x" << llvm::toHex(text.take_front(length = 1), true);
    text = text.drop_front(length);
  }
}

void driver::printMessage(raw_ostream &os, const Message &message) {
  constexpr std::pair<StringLiteral, raw_ostream::Colors> kLabels[] = {
      {"error: ", raw_ostream::RED},
      {"warning: ", raw_ostream::MAGENTA},
      {"note: ", raw_ostream::CYAN}};
  auto [label, color] = kLabels[unsigned(message.severity)];

  os.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  printSafely(os, message.file);
  if (message.line)
    os << ':' << message.line;
  if (message.line && message.column)
    os << ':' << message.column;
  os << ": ";
  os.changeColor(color, /*Bold=*/true) << label;
  os.resetColor();
  printSafely(os, message.text);
  os << '\n';

  if (!message.sourceLine.empty()) {
    std::string number = llvm::utostr(message.line);
    os << "  " << number << " | ";
    printSafely(os, message.sourceLine);
    os << '\n';
    if (message.column && message.column <= message.sourceLine.size()) {
      os.indent(number.size() + 2) << " | ";
      for (char c :
           StringRef(message.sourceLine).take_front(message.column - 1))
        os << (c == '\t' ? c : ' ');
      os.changeColor(raw_ostream::GREEN, /*Bold=*/true) << '^';
      os.resetColor() << '\n';
    }
  }
  if (!message.instruction.empty()) {
    os << "  at ";
    printSafely(os, message.instruction);
    os << '\n';
  }
}
