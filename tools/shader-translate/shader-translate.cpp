//===- shader-translate.cpp - Imports and exports MLIR --------------------===//
//
// MLIR's own main would parse its input unchecked, and delete an existing
// output on failure.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Frontend/MLIRText.h"
#include "ShaderDialect/InitAll.h"
#include "ShaderDialect/Support/Tool.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/Support/ToolUtilities.h"
#include "mlir/Tools/mlir-translate/Translation.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
namespace cl = llvm::cl;

static LogicalResult translate(const Translation &translation,
                               bool verifiesDiagnostics,
                               std::unique_ptr<llvm::MemoryBuffer> text,
                               raw_ostream &os) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.printOpOnDiagnostic(false);
  auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(text), SMLoc());
  if (!verifiesDiagnostics) {
    SourceMgrDiagnosticHandler handler(*sources, &context);
    return translation(sources, os, &context);
  }
  SourceMgrDiagnosticVerifierHandler handler(*sources, &context);
  (void)translation(sources, os, &context);
  return handler.verify();
}

int main(int argc, char **argv) {
  shader::startTool(argc, argv);
  shader::registerAllTranslations();
  cl::opt<const Translation *, false, TranslationParser> translation(
      "", cl::desc("Translation to perform"), cl::Required);
  cl::opt<std::string> input(cl::Positional, cl::desc("<input>"),
                             cl::init("-"));
  cl::opt<std::string> output("o", cl::desc("Output file"), cl::init("-"));
  cl::opt<std::string> marker(
      "split-input-file", cl::ValueOptional,
      cl::desc("Translate the parts between these markers separately"));
  cl::opt<bool> verifiesDiagnostics(
      "verify-diagnostics",
      cl::desc("Check diagnostics against expected-* lines"));
  registerAsmPrinterCLOptions();
  registerTranslationCLOptions();
  cl::ParseCommandLineOptions(argc, argv, "ShaderDialect translation driver");
  if (marker.getNumOccurrences() && marker.empty())
    marker = kDefaultSplitMarker;

  bool imports = llvm::any_of(ArrayRef(argv, argc), [](StringRef argument) {
    return argument.ltrim('-') == "import-spirv" && argument.starts_with("-");
  });
  auto translatePart = [&](std::unique_ptr<llvm::MemoryBuffer> part,
                           raw_ostream &os) {
    return translate(*translation.getValue(), verifiesDiagnostics,
                     std::move(part), os);
  };
  DialectRegistry registry;
  shader::registerAllDialects(registry);
  return failed(shader::runOnFile(
      input, output, imports ? nullptr : &registry,
      [&](std::unique_ptr<llvm::MemoryBuffer> file, raw_ostream &os) {
        return splitAndProcessBuffer(std::move(file), translatePart, os,
                                     marker);
      }));
}
