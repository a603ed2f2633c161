//===- Painter.h - One of Flutter's back ends -------------------*- C++ -*-===//
//
// Draws a stage of an asset with nothing but its list and an app's values.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_FLUTTER_PAINTER_H
#define SHADERDIALECT_LIB_VERIFY_FLUTTER_PAINTER_H

#include "Flutter/Host.h"

namespace mlir::shader::verify::flutter {

class Painter {
public:
  /// `stage` has a list that the runtime can bind. Both arguments outlive the
  /// painter.
  static llvm::Expected<std::unique_ptr<Painter>>
  create(const Stage &stage, const Options &options);
  virtual ~Painter();

  /// Checks that the shader keeps its contract, as far as its declarations
  /// show.
  virtual llvm::Error checkContract() = 0;
  /// After that, checks that it compiles. Painting does so too.
  virtual llvm::Error compile() = 0;
  /// Paints each twice, as an app's next frame would, and returns the outputs
  /// of `host`. It may stop after one with a fault.
  llvm::Expected<std::vector<Outputs>> paintTwice(llvm::ArrayRef<Paint> paints);

  virtual Precision getPrecision() const { return {}; }
  virtual llvm::StringRef getCaveat() const { return ""; }

  const Stage &stage;
  Shader host;

protected:
  Painter(const Stage &stage, const Options &options)
      : stage(stage), host(makeHost(stage.uniforms)), options(options) {}

  virtual llvm::Expected<std::vector<Outputs>>
  paint(llvm::ArrayRef<Paint> paints) = 0;
  /// Binds each of `paints` to `host`, and hands them to `run`.
  llvm::Expected<std::vector<Outputs>>
  runBound(llvm::ArrayRef<Paint> paints,
           llvm::function_ref<llvm::Expected<std::vector<Outputs>>(
               llvm::ArrayRef<const Inputs *>)>
               run) const;

  const Options &options;
};

std::unique_ptr<Painter> createGLPainter(const Stage &stage,
                                         const Options &options);

/// Returns the words of the shader of a Vulkan stage.
std::vector<uint32_t> getWords(const Stage &stage);

} // namespace mlir::shader::verify::flutter

#endif // SHADERDIALECT_LIB_VERIFY_FLUTTER_PAINTER_H
