//===- CommandLine.cpp - Reads shader-cross's arguments -------------------===//

#include "CommandLine.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Option/OptTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/OptionStrCmp.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shader::driver;
using llvm::createStringError;
using llvm::Error;
namespace opt = llvm::opt;

template <std::string CommandLine::*field>
static Error setPath(CommandLine &line, OptionValues values) {
  if (values[0].empty())
    return createStringError("the path is empty");
  line.*field = values[0];
  return Error::success();
}

template <auto field, bool value = true>
static Error setFlag(CommandLine &line, OptionValues) {
  line.*field = value;
  return Error::success();
}

static Error append(std::vector<std::string> &list, StringRef value) {
  list.emplace_back(value);
  return Error::success();
}

template <Error (*parse)(Options &, StringRef)>
static Error readSettings(CommandLine &line, OptionValues values) {
  StringRef path = values[0];
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  if (Error error = parse(line.options, (*file)->getBuffer()))
    return llvm::createFileError(path, std::move(error));
  line.settingsFiles.emplace_back(path);
  return Error::success();
}

static Error readAdjacentStage(CommandLine &line, OptionValues values) {
  StringRef path = values[0];
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return llvm::createFileError(path, file.getError());
  line.options.adjacentStages.push_back(
      {path.str(), (*file)->getBuffer().str()});
  line.settingsFiles.emplace_back(path);
  return Error::success();
}

// clang-format off
static constexpr OptionRow<CommandLine> kToolOptions[] = {
  {{"reflect", "", Topic::Target, "Write the module's interface as JSON, with spirv-cross's keys, in place of a translation"},
   setFlag<&CommandLine::reflectOnly>},

  {{"output", "FILE", Topic::Files, "Write to this file; by default, and for -, to standard output"},
   setPath<&CommandLine::output>},
  {{"o", "FILE", Topic::Files, "The same as --output"},
   setPath<&CommandLine::output>},
  {{"output-dir", "DIR", Topic::Files, "Write each input's result here, under its name with the target's extension added"},
   setPath<&CommandLine::outputDir>},
  {{"reflect-output", "FILE", Topic::Files, "Also write reflection, with the names and indices of the translation"},
   setPath<&CommandLine::reflectOutput>},
  {{"reflect-beside", "", Topic::Files, "Write that reflection beside each output, with .json added to its name"},
   setFlag<&CommandLine::reflectBeside>},
  {{"depfile", "FILE", Topic::Files, "Write the files that each output depends on, for Make or Ninja"},
   setPath<&CommandLine::depfile>},
  {{"j", "N", Topic::Files, "Translate N inputs at once; by default one on each core"},
   [](CommandLine &line, OptionValues values) { return parseNumber(values[0], line.numThreads, 1024); }},

  {{"bindings", "FILE", Topic::MSLResources, "Read Metal indices from a JSON binding map"},
   readSettings<parseBindingMap>},
  {{"msl-vertex-layout", "FILE", Topic::MSLVertices, "Read the vertex bindings and attributes to pull from a JSON file"},
   readSettings<parseVertexLayout>},
  {{"msl-adjacent-stage", "FILE", Topic::MSLPatches, "Read the domain, patch size and records of a tessellation or geometry stage from the stage before or after it"},
   readAdjacentStage},

  {{"adjacent-stage", "FILE", Topic::GLSLOutput, "Read the modes that a tessellation stage leaves to the other one"},
   readAdjacentStage},

  {{"input", "FILE", Topic::Flutter, "As impellerc: an input"},
   [](CommandLine &line, OptionValues values) { return append(line.inputs, values[0]); }},
  {{"input-type", "STAGE", Topic::Flutter, "As impellerc: the same as --stage"},
   [](CommandLine &line, OptionValues values) { return parseStage(values[0], line.options.stage); }},
  {{"include", "DIR", Topic::Flutter, "As impellerc: the same as -I"},
   [](CommandLine &line, OptionValues values) { return append(line.options.glsl.includeDirs, values[0]); }},
  {{"define", "NAME[=VALUE]", Topic::Flutter, "As impellerc: the same as -D"},
   [](CommandLine &line, OptionValues values) { return append(line.options.glsl.defines, values[0]); }},
  {{"sl", "FILE", Topic::Flutter, "As impellerc: the same as --output"},
   setPath<&CommandLine::output>},
  {{"spirv=", "FILE", Topic::Flutter, "As impellerc: also write the SPIR-V that the input compiles to"},
   setPath<&CommandLine::spirvOutput>},
  {{"verbose", "", Topic::Flutter, "As impellerc: accepted; no message is ever cut short"},
   [](CommandLine &, OptionValues) -> Error { return Error::success(); }},

  {{"color", "", Topic::General, "Colour messages even where they do not go to a terminal"},
   setFlag<&CommandLine::color>},
  {{"no-color", "", Topic::General, "Never colour messages"},
   setFlag<&CommandLine::color, false>},
  {{"help", "", Topic::General, "Print this text"},
   setFlag<&CommandLine::showHelp>},
  {{"h", "", Topic::General, ""},
   setFlag<&CommandLine::showHelp>},
  {{"own-version", "", Topic::General, ""},
   setFlag<&CommandLine::showVersion>},
};
// clang-format on

std::vector<const OptionSpelling *> shader::driver::getAllSpellings() {
  std::vector<const OptionSpelling *> spellings;
  for (const auto &row : getOptionTable())
    spellings.push_back(&row.spelling);
  for (const auto &row : kToolOptions)
    spellings.push_back(&row.spelling);
  return spellings;
}

std::string shader::driver::getFlag(const OptionSpelling &spelling) {
  return (spelling.name.size() == 1 ? "-" : "--") + spelling.name.str();
}

using RowFilter = function_ref<bool(StringRef name)>;

namespace {
/// The rows of both tables, in the form that LLVM's option parser takes.
struct ParserRows {
  /// Has the rows that `isWanted` accepts.
  explicit ParserRows(RowFilter isWanted);
  void add(StringRef flag, opt::Option::OptionClass kind, unsigned numValues);

  static constexpr llvm::StringTable::Offset kPrefixes[] = {0, 1, 1, 1, 3};
  /// Starts with the prefixes that `kPrefixes` points to.
  char names[8192] = "\0-\0--";
  unsigned namesSize = 6;
  llvm::StringTable strings{names};
  std::vector<opt::OptTable::Info> infos;
  /// For each info, its place in `getAllSpellings`.
  std::vector<unsigned> rows;
};

class Parser : ParserRows, public opt::GenericOptTable {
public:
  explicit Parser(RowFilter isWanted)
      : ParserRows(isWanted), GenericOptTable(strings, kPrefixes, infos) {
    setDashDashParsing(true);
  }
  Error apply(const opt::Arg &argument, CommandLine &line) const;
};
} // namespace

void ParserRows::add(StringRef flag, opt::Option::OptionClass kind,
                     unsigned numValues) {
  opt::OptTable::Info info{};
  info.PrefixesOffset = flag.empty() ? 0 : flag.starts_with("--") ? 3 : 1;
  info.PrefixedNameOffset = namesSize;
  info.ID = infos.size() + 1;
  info.Kind = kind;
  info.Param = numValues;
  info.Visibility = opt::DefaultVis;
  infos.push_back(info);
  if (namesSize + flag.size() >= sizeof(names))
    llvm::reportFatalInternalError("the option names outgrew their table");
  llvm::copy(flag, names + namesSize);
  namesSize += flag.size() + 1;
}

ParserRows::ParserRows(RowFilter isWanted) {
  struct Form {
    std::string flag;
    opt::Option::OptionClass kind;
    unsigned row;
  };
  std::vector<const OptionSpelling *> spellings = getAllSpellings();
  std::vector<Form> forms;
  for (auto [row, spelling] : llvm::enumerate(spellings)) {
    if (!isWanted(spelling->name))
      continue;
    std::string flag = getFlag(*spelling);
    unsigned numValues = spelling->getNumValues();
    auto kind = !numValues                      ? opt::Option::FlagClass
                : numValues > 1                 ? opt::Option::MultiArgClass
                : spelling->name.ends_with("=") ? opt::Option::JoinedClass
                : spelling->name.size() == 1
                    ? opt::Option::JoinedOrSeparateClass
                    : opt::Option::SeparateClass;
    if (kind == opt::Option::SeparateClass)
      forms.push_back({flag + "=", opt::Option::JoinedClass, unsigned(row)});
    forms.push_back({std::move(flag), kind, unsigned(row)});
  }
  llvm::sort(forms, [](const Form &a, const Form &b) {
    return llvm::StrCmpOptionName(StringRef(a.flag).ltrim('-'),
                                  StringRef(b.flag).ltrim('-')) < 0;
  });

  add("", opt::Option::InputClass, 0);
  add("", opt::Option::UnknownClass, 0);
  rows.resize(infos.size());
  for (const Form &form : forms) {
    add(form.flag, form.kind, spellings[form.row]->getNumValues());
    rows.push_back(form.row);
  }
}

Error Parser::apply(const opt::Arg &argument, CommandLine &line) const {
  const opt::Option &option = argument.getOption();
  if (option.getKind() == opt::Option::InputClass) {
    line.inputs.emplace_back(argument.getValue());
    return Error::success();
  }
  if (option.getKind() == opt::Option::UnknownClass) {
    std::string nearest;
    bool isNear = Parser([](StringRef) {
                    return true;
                  }).findNearest(argument.getValue(), nearest) <= 2;
    return createStringError(
        "unknown option '" + Twine(argument.getValue()) + "'; " +
        (isNear ? "did you mean '" + nearest + "'?" : "see --help"));
  }

  SmallVector<StringRef, 3> values(argument.getValues().begin(),
                                   argument.getValues().end());
  unsigned row = rows[option.getID() - 1];
  ArrayRef<OptionRow<Options>> library = getOptionTable();
  if (Error error =
          row < library.size()
              ? library[row].apply(line.options, values)
              : kToolOptions[row - library.size()].apply(line, values))
    return createStringError(argument.getSpelling().rtrim('=') + ": " +
                             toString(std::move(error)));
  return Error::success();
}

static Error finishFlutter(CommandLine &line) {
  if (line.options.target == Target::Flutter)
    if (Error error = line.options.flutter.check())
      return error;
  line.options.keepInputSPIRV = !line.spirvOutput.empty();
  if (line.options.keepInputSPIRV && line.inputs.size() > 1)
    return createStringError("--spirv=FILE takes one input");
  return Error::success();
}

/// Checks the options against each other.
static Error finish(CommandLine &line) {
  if (line.showVersion && !line.showHelp && !line.inputs.empty())
    return createStringError(
        "--version: expected the version of GLSL to write");
  if (line.showHelp || line.showVersion)
    return Error::success();
  if (line.inputs.empty())
    return createStringError("no input; see --help");
  // A response file that does not exist is left among the arguments.
  for (StringRef input : line.inputs)
    if (input.starts_with("@") && !llvm::sys::fs::exists(input))
      return createStringError("cannot read the response file '" +
                               input.drop_front() + "'");
  bool addsReflection = !line.reflectOutput.empty() || line.reflectBeside;
  if (line.reflectOnly && addsReflection)
    return createStringError("--reflect writes no translation to reflect; use "
                             "--output for its file");
  if (line.reflectOnly)
    line.options.target = Target::None;
  else if (line.options.target == Target::None)
    return createStringError(
        "no target; give --msl, --glsl, --sksl, --emit-spirv or --reflect");
  line.options.reflect = line.reflectOnly || addsReflection;

  if (!line.output.empty() && !line.outputDir.empty())
    return createStringError("--output cannot be combined with --output-dir");
  if (line.inputs.size() > 1 && line.outputDir.empty())
    return createStringError("several inputs need an --output-dir");
  if (line.inputs.size() > 1 && !line.reflectOutput.empty())
    return createStringError("--reflect-output takes one input; for several, "
                             "use --reflect-beside");
  if (!line.outputDir.empty() && llvm::is_contained(line.inputs, "-"))
    return createStringError("standard input has no name for --output-dir");
  if (line.outputDir.empty() && (line.output.empty() || line.output == "-") &&
      (!line.depfile.empty() || line.reflectBeside))
    return createStringError(
        Twine(line.reflectBeside ? "--reflect-beside" : "--depfile") +
        " needs an output file");
  return finishFlutter(line);
}

Error CommandLine::parse(ArrayRef<const char *> given) {
  llvm::BumpPtrAllocator allocator;
  SmallVector<const char *> arguments(given);
  for (StringRef argument : given)
    if (argument.consume_front("@") && llvm::sys::fs::exists(argument))
      settingsFiles.emplace_back(argument);
  auto *split = is_style_windows(llvm::sys::path::Style::native)
                    ? llvm::cl::TokenizeWindowsCommandLine
                    : llvm::cl::TokenizeGNUCommandLine;
  if (!settingsFiles.empty())
    if (Error error = llvm::cl::ExpansionContext(allocator, split)
                          .expandResponseFiles(arguments))
      return error;

  // Without a number, `--version` asks for ours.
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (StringRef(argument) == "--version" &&
        (index + 1 == arguments.size() ||
         !llvm::isDigit(*arguments[index + 1])))
      argument = "--own-version";

  // Sorting all rows would take a tenth of a short run. LLVM's table cannot be
  // empty, so the short names are always in it.
  SmallVector<StringRef> flags;
  for (StringRef argument : arguments)
    if (argument.consume_front("--"))
      flags.push_back(argument);
  Parser parser([&](StringRef name) {
    return name.size() == 1 || llvm::any_of(flags, [&](StringRef flag) {
             return flag.starts_with(name);
           });
  });
  unsigned missingIndex = 0, missingCount = 0;
  opt::InputArgList parsed =
      parser.ParseArgs(arguments, missingIndex, missingCount);
  if (missingCount)
    return createStringError(Twine(arguments[missingIndex]) + ": expected " +
                             Twine(missingCount) +
                             (missingCount == 1 ? " value" : " values"));
  StringRef previous;
  for (const opt::Arg *argument : parsed) {
    // spirv-cross's --reflect may be followed by its one format.
    bool isFormat =
        previous == "--reflect" && argument->getSpelling() == "json";
    previous = argument->getSpelling();
    if (Error error =
            isFormat ? Error::success() : parser.apply(*argument, *this))
      return error;
  }
  return finish(*this);
}
