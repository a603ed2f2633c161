//===- StageTarget.h - One stage of an asset as a target --------*- C++ -*-===//
//
// Lets the usual comparison judge a stage. The original gives only the floats
// and images that an app would set; the stage's list says where they go.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_STAGETARGET_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_STAGETARGET_H

#include "Flutter/Painter.h"

namespace mlir::shader::verify::flutter {

/// The app of an asset that has no original.
class App {
public:
  /// The lists of `asset` give the number of floats and images, and the names
  /// for `Options::uniforms`.
  App(const Asset &asset, const Options &options);

  /// Returns what the seed of `frame` sets.
  Paint getPaint(const Inputs &frame) const;

  InputOptions inputOptions;

private:
  uint64_t numFloats;
  size_t numImages;
};

/// Compares with the shader that the path names, as that stage's macros make
/// it. The arguments outlive the target.
std::unique_ptr<Target> createStageTarget(Painter &painter,
                                          const Options &options);

/// Compares with `vulkan`, which is another stage and keeps its contract.
std::unique_ptr<Target> createStageTarget(Painter &painter,
                                          const Painter &vulkan, const App &app,
                                          const Options &options);

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_STAGETARGET_H
