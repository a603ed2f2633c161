//===- MSLLibrary.h - Joins lowered modules into one ----------------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_MSLLIBRARY_H
#define SHADERDIALECT_LIB_DRIVER_MSLLIBRARY_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace mlir::shader::driver {

/// The entry functions of one module, each lowered to MSL on its own.
class MSLLibrary {
public:
  explicit MSLLibrary(Location loc);

  /// Takes from `part` what the library does not have yet.
  LogicalResult add(ModuleOp part);
  ModuleOp getModule() const { return *module; }

private:
  void addAttributes(ModuleOp part);
  StringAttr rename(Operation *op, StringAttr symbol);

  OwningOpRef<ModuleOp> module;
  DenseMap<StringAttr, Operation *> symbols;
  DenseMap<Type, ArrayAttr> annotations;
  unsigned suffix = 0;
};

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_MSLLIBRARY_H
