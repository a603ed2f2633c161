//===- Verify.h - Compare by running ----------------------------*- C++ -*-===//
//
// Runs modules and their translations on the same inputs, and reports.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_VERIFY_VERIFY_H
#define SHADERDIALECT_VERIFY_VERIFY_H

#include "ShaderDialect/Verify/Target.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlir::shader::verify {

struct Report {
  Verdict verdict = Verdict::Inconclusive;
  /// A few words by which a folder's totals are grouped.
  std::string category;
  /// One line, and for a difference further ones.
  std::string message;
  /// The seed that shows a difference.
  std::optional<unsigned> seed;
};

/// `category` is for an error that is no fault of the translation.
Report makeReport(llvm::Error error, const char *category);

/// Translates one module, and checks the result without running it.
Report checkTranslation(llvm::StringRef path, Target &target,
                        const Options &options);

/// Verifies one module in this process, which a driver may crash.
Report verifyModule(llvm::StringRef path, const Options &options);

struct Job {
  std::string path;
  Options options;
};

/// Verifies `jobs` in `numWorkers` child processes, and hands over the reports
/// in order.
void verifyModules(
    llvm::ArrayRef<Job> jobs, unsigned numWorkers,
    llvm::function_ref<void(const Job &, const Report &)> onReport);

/// Checks that the MSL of `producer` feeds that of `fragment` by Metal's rules.
Report verifyLink(const Job &producer, const Job &fragment);

/// Readies the process for `Options::outOfRange`, by running `program` in its
/// place if it lacks AddressSanitizer.
llvm::Error startSanitizer(const std::string &program, const char **arguments);

/// Whether the extension of `path` is one of SPIR-V or GLSL.
bool isShaderFile(llvm::StringRef path);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_VERIFY_VERIFY_H
