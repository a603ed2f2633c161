//===- Host.h - Binds as Impeller does --------------------------*- C++ -*-===//
//
// The runners bind a translation as they would its original. Impeller has only
// a stage's list, so this makes an interface of that list to stand in for one.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_HOST_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_HOST_H

#include "Flutter/Asset.h"
#include "SkSL/Skia.h"

namespace mlir::shader::verify::flutter {

/// The engine's name for the position, which is at location 0.
constexpr llvm::StringLiteral positionName = "_fragCoord";

/// What an app sets for one picture.
struct Paint {
  std::vector<float> floats;
  std::vector<Picture> images;
  /// Has the size and the position; its memory does not count.
  const Inputs *frame = nullptr;
  /// It follows a paint with the same array.
  bool isRepaint = false;
};

/// Has the position as its input, one colour as its output, and a resource for
/// each entry of the list, in its order and at Vulkan's binding.
Shader makeHost(llvm::ArrayRef<Uniform> list);

/// Fills the resources of `host`, which is made from `list`. `paint` has just
/// the floats and images that the list takes.
Inputs bindPaint(const Shader &host, llvm::ArrayRef<Uniform> list,
                 const Paint &paint);

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_HOST_H
