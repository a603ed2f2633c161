//===- MLIRText.cpp - What to check before MLIR's parser runs -------------===//

#include "ShaderDialect/Frontend/MLIRText.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/OutputFiles.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Support/FileUtilities.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::shader;

/// The generic form opens two brackets for each region.
constexpr unsigned kMaxDepth =
    2 * (limits::kControlFlowDepth + limits::kTypeDepth) + 64;

/// The parser takes quadratic time for a number, and allocates a table up to
/// the result that `%name#index` asks for.
constexpr size_t kMaxNumberLength = 1024;
constexpr unsigned kMaxResultIndex = 255;

namespace {
/// How deep and how long some text is once its aliases are written out.
struct Extent {
  unsigned depth = 0;
  uint64_t weight = 0;
};

class Scanner {
public:
  explicit Scanner(StringRef text) : text(text), rest(text) {}

  /// Returns what is wrong at the place where it stopped, or nothing.
  StringRef scan();
  FileLineColLoc getLocation(StringAttr fileName) const {
    StringRef seen = text.drop_back(rest.size());
    return FileLineColLoc::get(fileName, seen.count('\n') + 1,
                               seen.size() - seen.rfind('\n') - 1);
  }

private:
  void skipString();
  void scanAlias(const char *start);
  void scanWord(const char *start);
  void scanToken();

  StringRef text, rest;
  /// The brackets that are open.
  SmallVector<char> open;
  /// Signs in a row, for each of which the affine parser recurses.
  unsigned signs = 0;
  llvm::StringMap<Extent> aliases;
  Extent outside;
  /// The alias being defined, until the next definition or op.
  Extent *current = &outside;
  /// Whether the last token needs another after it, as `=` and `->` do.
  bool isUnfinished = false;
  StringRef problem;
};
} // namespace

void Scanner::skipString() {
  while (!rest.empty() && rest[0] != '"' && rest[0] != '\n')
    rest = rest.substr(rest[0] == '\\' ? 2 : 1);
  rest = rest.substr(1);
}

static StringRef skipSpaceAndComments(StringRef text) {
  auto isSpace = [](char c) { return llvm::isSpace(c) || !c; };
  for (text = text.drop_while(isSpace); text.starts_with("//");)
    text = text.drop_until([](char c) { return c == '\n' || c == '\r'; })
               .drop_while(isSpace);
  return text;
}

void Scanner::scanAlias(const char *start) {
  rest = rest.drop_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); });
  StringRef name(start, rest.data() - start);
  StringRef digits = name.drop_front().take_while(llvm::isDigit);
  if (unsigned index = 0; !digits.empty() && (digits.getAsInteger(10, index) ||
                                              index > kMaxResultIndex))
    problem = "no op has that many results";
  if (open.empty() && skipSpaceAndComments(rest).starts_with("=")) {
    current = &aliases[name];
    return;
  }
  Extent used = aliases.lookup(name);
  current->depth = std::max<unsigned>(current->depth, open.size() + used.depth);
  if (current != &outside)
    current->weight += used.weight + 1;
}

void Scanner::scanWord(const char *start) {
  rest = rest.drop_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_$.").contains(c); });
  if (llvm::isDigit(*start) && size_t(rest.data() - start) > kMaxNumberLength)
    problem = "the number is too long";
}

void Scanner::scanToken() {
  const char *start = rest.data();
  char c = *start;
  rest = rest.drop_front();
  if (open.empty() && !isUnfinished &&
      (llvm::isAlpha(c) || c == '%' || c == '"'))
    current = &outside;
  isUnfinished = StringRef("=:-+@").contains(c);
  signs = c == '-' ? signs + 1 : 0;
  if (c == '"')
    skipString();
  else if (c == '!' || c == '#')
    scanAlias(start);
  else if (llvm::isAlnum(c))
    scanWord(start);
  else if (c == '-')
    rest.consume_front(">");
  else if (StringRef("([{<").contains(c))
    open.push_back(c);
  else if (size_t kind = StringRef(")]}>").find(c); kind != StringRef::npos &&
                                                    !open.empty() &&
                                                    open.back() == "([{<"[kind])
    open.pop_back();
  current->depth = std::max<unsigned>(current->depth, open.size() + signs);
}

StringRef Scanner::scan() {
  while (problem.empty() && !(rest = skipSpaceAndComments(rest)).empty()) {
    scanToken();
    if (current->depth > kMaxDepth)
      return "the text nests too deeply";
    if (current->weight > limits::kConstantWeight)
      return "the alias is too large when written out";
  }
  return problem;
}

LogicalResult shader::checkMLIRNesting(StringRef text, StringAttr fileName) {
  Scanner scanner(text);
  StringRef problem = scanner.scan();
  if (problem.empty())
    return success();
  return emitError(scanner.getLocation(fileName), problem);
}

LogicalResult shader::checkIsUnlowered(Operation *module) {
  StringRef found;
  auto check = [&](StringRef dialect) {
    if (!llvm::is_contained({"glsl", "msl", "sksl", "syntax"}, dialect))
      return WalkResult::advance();
    found = dialect;
    return WalkResult::interrupt();
  };
  AttrTypeWalker walker;
  walker.addWalk(
      [&](Type type) { return check(type.getDialect().getNamespace()); });
  walker.addWalk([&](Attribute attribute) {
    if (auto names = dyn_cast<DictionaryAttr>(attribute))
      for (NamedAttribute named : names)
        if (auto [dialect, name] = named.getName().getValue().split('.');
            !name.empty() && check(dialect).wasInterrupted())
          return WalkResult::interrupt();
    return check(attribute.getDialect().getNamespace());
  });
  module->walk<WalkOrder::PreOrder>([&](Operation *op) {
    check(op->getName().getDialectNamespace());
    walker.walk(op->getAttrDictionary());
    for (Type type : op->getResultTypes())
      walker.walk(type);
    if (found.empty())
      return WalkResult::advance();
    emitError(op->getLoc())
        << "this is already lowered to the '" << found
        << "' dialect; continue with shader-opt and shader-translate";
    return WalkResult::interrupt();
  });
  return success(found.empty());
}

/// The verifier takes each part for a scalar constant without looking.
static LogicalResult checkSpecComposite(Operation *op) {
  auto parts = op->getAttrOfType<ArrayAttr>("constituents");
  for (Attribute part : parts ? parts.getValue() : ArrayRef<Attribute>()) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(part);
    Operation *constant =
        symbol ? SymbolTable::lookupNearestSymbolFrom(op->getParentOp(), symbol)
               : nullptr;
    if (!constant ||
        constant->getName().getStringRef() != "spirv.SpecConstant" ||
        !constant->getAttr("default_value"))
      return emitError(op->getLoc()) << part << " is not a spirv.SpecConstant";
  }
  return success();
}

LogicalResult shader::checkBeforeVerifying(Operation *module) {
  WalkResult result = module->walk([](Operation *op) -> WalkResult {
    if (op->getName().getStringRef() == "spirv.SpecConstantComposite")
      return checkSpecComposite(op);
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

/// MLIR's tools verify as they parse, so this has to parse `text` once before.
static LogicalResult checkBeforeParsing(StringRef text, Location file) {
  // An op's name may be spelt with escapes.
  if (!text.contains("SpecConstantComposite") && !text.contains('\\'))
    return success();
  MLIRContext *context = file.getContext();
  size_t line = 0;
  for (StringRef part : llvm::split(text, kDefaultSplitMarker)) {
    // Empty lines keep the places in a message true.
    std::string padded = std::string(line, '\n') + part.str();
    line += part.count('\n');
    OwningOpRef<ModuleOp> module = ModuleOp::create(file);
    {
      // The tool itself will report what does not parse.
      ScopedDiagnosticHandler ignore(context, [](Diagnostic &) {});
      llvm::SourceMgr sources;
      sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(padded),
                                 SMLoc());
      if (failed(parseAsmSourceFile(
              sources, module->getBody(),
              ParserConfig(context, /*verifyAfterParse=*/false))))
        continue;
    }
    if (failed(checkBeforeVerifying(*module)))
      return failure();
  }
  return success();
}

static std::unique_ptr<llvm::MemoryBuffer>
readFile(StringRef path, const DialectRegistry *dialects) {
  std::string problem;
  std::unique_ptr<llvm::MemoryBuffer> file = openInputFile(path, &problem);
  if (!file)
    llvm::errs() << "error: " << problem << '\n';
  if (!file || !dialects)
    return file;
  StringRef text = file->getBuffer(), name = file->getBufferIdentifier();
  text.consume_front("\xef\xbb\xbf");
  MLIRContext context(*dialects, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  // The line at fault may be megabytes long, so it is not quoted.
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    llvm::errs() << name;
    if (auto place = dyn_cast<FileLineColLoc>(diagnostic.getLocation()))
      llvm::errs() << ':' << place.getLine() << ':' << place.getColumn();
    llvm::errs() << ": error: " << diagnostic << '\n';
  });
  if (failed(checkMLIRNesting(text, StringAttr::get(&context, name))) ||
      failed(checkBeforeParsing(text, UnknownLoc::get(&context))))
    return nullptr;
  return llvm::MemoryBuffer::getMemBufferCopy(text, name);
}

LogicalResult shader::runOnFile(StringRef input, StringRef output,
                                const DialectRegistry *dialects,
                                FileProcessor process) {
  if (std::string id = identifyInput(input);
      !id.empty() && id == identifyOutput(output)) {
    llvm::errs() << "error: '" << output
                 << "' would be both the input and the output\n";
    return failure();
  }
  std::unique_ptr<llvm::MemoryBuffer> file = readFile(input, dialects);
  if (!file)
    return failure();
  // Passes that print must stay in order with the result.
  if (output == "-")
    return process(std::move(file), llvm::outs());
  OutputFile result{output.str(), ""};
  llvm::raw_string_ostream os(result.contents);
  if (failed(process(std::move(file), os)))
    return failure();
  llvm::Error error = writeFiles(result);
  if (!error)
    return success();
  llvm::errs() << "error: " << toString(std::move(error)) << '\n';
  return failure();
}
