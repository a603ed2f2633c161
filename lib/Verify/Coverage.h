//===- Coverage.h - Seeds for branches that others miss ---------*- C++ -*-===//
//
// Interpreting the original on a seed is far cheaper than a trial, so many
// seeds are screened, and only those that reach something new are tried.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_COVERAGE_H
#define SHADERDIALECT_LIB_VERIFY_COVERAGE_H

#include "Trial.h"

namespace mlir::shader::verify {

/// Returns inputs, with seeds from `firstSeed` on, on which the original takes
/// branches that it takes on none of `known`. The search has a fixed budget of
/// steps, so it always gives the same result.
std::vector<Inputs> findFurtherInputs(const Sides &sides,
                                      llvm::ArrayRef<const Inputs *> known,
                                      const InputOptions &options,
                                      unsigned firstSeed);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_LIB_VERIFY_COVERAGE_H
