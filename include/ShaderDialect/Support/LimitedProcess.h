//===- LimitedProcess.h - Runs code that may not come back ----------------===//

#ifndef SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H
#define SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace mlir::shader {

/// Answers requests in a copy of this process, which is stopped if one of them
/// takes too much time or memory. The copy is made on the first request, and
/// again after one that failed. This is for tools: a library must not fork.
class LimitedProcess {
public:
  using Strings = std::vector<std::string>;
  /// Runs on a large stack. It must take no lock that the parent's threads do.
  using Handler = Strings (*)(const Strings &request);
  struct Limits {
    /// Of processor time, for each request.
    unsigned seconds;
    /// Of resident memory, beyond what the parent had.
    unsigned megabytes;
  };

  LimitedProcess(Handler handler, Limits limits)
      : handler(handler), limits(limits) {}
  LimitedProcess(const LimitedProcess &) = delete;
  ~LimitedProcess() { stop(); }

  /// The error is a predicate, such as "took more than...".
  llvm::Expected<Strings> call(const Strings &request);

private:
  std::error_code start();
  /// Returns the status that the process ended with.
  int stop();

  Handler handler;
  Limits limits;
  int process = 0;
  int socket = -1;
};

} // namespace mlir::shader

#endif // SHADERDIALECT_SUPPORT_LIMITEDPROCESS_H
