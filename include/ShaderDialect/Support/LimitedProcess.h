//===- LimitedProcess.h - Runs code that may not come back ----------------===//

#ifndef SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H
#define SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H

#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <vector>

namespace mlir::shader {

namespace platform {
struct Child;
} // namespace platform

/// Answers requests in a second process, which is stopped if one of them takes
/// too much time or memory. That starts on the first request, and again after
/// one that failed. This is for tools, not for a library.
class LimitedProcess {
public:
  using Strings = std::vector<std::string>;
  /// Runs on a large stack.
  using Handler = Strings (*)(const Strings &request);
  struct Limits {
    /// Of processor time, for each request.
    unsigned seconds;
    /// Of resident memory, beyond what the process started with.
    unsigned megabytes;
  };

  LimitedProcess(Handler handler, Limits limits);
  ~LimitedProcess();

  /// The second process is the program itself, so `main` must call this before
  /// it reads its arguments. In that process it never returns.
  void serveIfChild(int argc, const char *const *argv) const;

  /// The error is a predicate, such as "took more than...".
  llvm::Expected<Strings> call(const Strings &request);
  /// Whether the last call failed because the system had no process to give.
  bool couldNotStart() const { return hasFailedToStart; }

private:
  llvm::Error failToStart(std::error_code error);

  Handler handler;
  Limits limits;
  std::unique_ptr<platform::Child> child;
  bool hasFailedToStart = false;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H
