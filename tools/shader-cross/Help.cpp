//===- Help.cpp - The text of --help --------------------------------------===//

#include "CommandLine.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::shader::driver;

static constexpr StringLiteral kIntroduction =
    R"(usage: shader-cross INPUT... TARGET [options] [@response-file]

Translates shaders. An INPUT is SPIR-V, its assembly, GLSL or MLIR; - is
standard input.

Examples:
  shader-cross blur.spv --msl --output blur.metal
  shader-cross blur.spv --msl --bind 0.1=texture:2 --reflect-output blur.json
  shader-cross blur.spv --es --version 300
  shader-cross ripple.frag --sksl
  shader-cross shaders/*.spv --msl --output-dir metal -j 8
)";

static constexpr StringLiteral kExitStatuses = R"(
Exit status:
  0  every output was written
  1  an input could not be read, translated or written; it has no new output
  2  the command line is wrong; nothing was written
)";

static constexpr std::pair<Topic, StringLiteral> kHeadings[] = {
    {Topic::Target, "Targets"},
    {Topic::Files, "Files and batches"},
    {Topic::Module, "Entry points, names and constants"},
    {Topic::GLSL, "GLSL input"},
    {Topic::Robustness, "Untrusted shaders, for Metal, GLSL and SPIR-V"},
    {Topic::MSL, "Metal"},
    {Topic::MSLResources, "Metal: resources and argument buffers"},
    {Topic::MSLTextures, "Metal: textures"},
    {Topic::MSLVertices, "Metal: vertices and the interface between stages"},
    {Topic::MSLFragments, "Metal: fragments"},
    {Topic::MSLPatches, "Metal: tessellation and geometry"},
    {Topic::MSLArithmetic, "Metal: arithmetic, memory and subgroups"},
    {Topic::MSLBuffers, "Metal: indices of auxiliary buffers"},
    {Topic::GLSLOutput, "GLSL output"},
    {Topic::SkSL, "SkSL"},
    {Topic::Flutter, "Flutter's assets, with impellerc's flags"},
    {Topic::SPIRV, "SPIR-V output"},
    {Topic::General, "General"}};

static void printOption(raw_ostream &os, const OptionSpelling &spelling) {
  constexpr size_t kHelpColumn = 30, kWidth = 80;
  std::string usage = "  " + getFlag(spelling);
  if (!spelling.values.empty())
    usage += (spelling.name.ends_with("=") ? "" : " ") + spelling.values.str();
  os << usage;
  size_t column = usage.size() + 2 > kHelpColumn ? kWidth : usage.size();
  for (StringRef word : llvm::split(spelling.help, ' ')) {
    if (column + 1 + word.size() > kWidth) {
      os << '\n';
      column = 0;
    }
    size_t start = std::max(column + 1, kHelpColumn);
    os.indent(start - column) << word;
    column = start + word.size();
  }
  os << '\n';
}

void shader::driver::printHelp(raw_ostream &os) {
  os << kIntroduction;
  std::vector<const OptionSpelling *> spellings = getAllSpellings();
  for (auto [topic, heading] : kHeadings) {
    bool isFirst = true;
    for (const OptionSpelling *spelling : spellings) {
      if (spelling->topic != topic || spelling->help.empty())
        continue;
      if (std::exchange(isFirst, false))
        os << '\n' << heading << ":\n";
      printOption(os, *spelling);
    }
  }
  os << kExitStatuses;
}
