//===- FlutterAsset.h - From a source to a Flutter asset ------------------===//

#ifndef SHADERDIALECT_LIB_DRIVER_FLUTTERASSET_H
#define SHADERDIALECT_LIB_DRIVER_FLUTTERASSET_H

#include "ShaderDialect/Driver/Compiler.h"

namespace mlir::shader::driver {

/// Has `compileStage` translate the input once for each renderer, and puts the
/// stages together. It is given options that name one renderer.
Result buildFlutterAsset(StringRef name, const Options &options,
                         function_ref<Result(const Options &)> compileStage);

} // namespace mlir::shader::driver

#endif // SHADERDIALECT_LIB_DRIVER_FLUTTERASSET_H
