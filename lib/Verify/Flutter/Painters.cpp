//===- Painters.cpp - Skia, Metal and Vulkan ------------------------------===//
//
// Each hands a stage to the runner of its language. Skia binds by position,
// Metal by the place in the list, and Vulkan by numbers that follow from it.
//
//===----------------------------------------------------------------------===//

#include "Flutter/Painter.h"

#include "Metal/Source.h"
#include "Vulkan/Runner.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;

Painter::~Painter() = default;

Expected<std::vector<Outputs>> Painter::paintTwice(ArrayRef<Paint> paints) {
  std::vector<Paint> doubled;
  for (const Paint &paint : paints) {
    if (paint.floats.size() != stage.getNumFloats() ||
        paint.images.size() != stage.count(Uniform::Image))
      return makeFault(formatv("the list takes {0} floats and {1} images, and "
                               "an app sets {2} and {3}",
                               stage.getNumFloats(),
                               stage.count(Uniform::Image), paint.floats.size(),
                               paint.images.size()));
    doubled.insert(doubled.end(), 2, paint);
    doubled.back().isRepaint = true;
  }
  Expected<std::vector<Outputs>> all = paint(doubled);
  if (!all)
    return all.takeError();
  std::vector<Outputs> results;
  for (size_t i = 0; i < all->size(); i += 2) {
    Outputs &first = (*all)[i],
            &second = (*all)[std::min(i + 1, all->size() - 1)];
    if (!second.hasStopped() &&
        (first.stage != second.stage || first.finished != second.finished))
      return makeFault("a second paint with the same floats draws another "
                       "picture than the first");
    results.push_back(std::move(second));
  }
  return results;
}

Expected<std::vector<Outputs>> Painter::runBound(
    ArrayRef<Paint> paints,
    llvm::function_ref<Expected<std::vector<Outputs>>(ArrayRef<const Inputs *>)>
        run) const {
  std::vector<Inputs> bound;
  for (const Paint &paint : paints)
    bound.push_back(bindPaint(host, stage.uniforms, paint));
  return run(
      llvm::to_vector_of<const Inputs *>(llvm::make_pointer_range(bound)));
}

namespace {
class SkiaPainter final : public Painter {
public:
  SkiaPainter(const Stage &stage, const Options &options)
      : Painter(stage, options) {}

  Error checkContract() override { return Error::success(); }
  Error compile() override {
    return drawInSkia(stage.code, {}, options).takeError();
  }
  Precision getPrecision() const override {
    return createSkSLTarget(options)->getPrecision();
  }

private:
  Expected<std::vector<Outputs>> paint(ArrayRef<Paint> paints) override;
};

class MetalPainter final : public Painter {
public:
  MetalPainter(const Stage &stage, const Options &options);

  Error checkContract() override;
  Error compile() override { return target->check(); }
  Precision getPrecision() const override {
    return createMetalTarget(options)->getPrecision();
  }

private:
  Error checkParameter(const metal::Source &source,
                       const metal::Declaration &parameter) const;
  Expected<std::vector<Outputs>> paint(ArrayRef<Paint> paints) override;

  /// Without the compiler's flags, none of which moves Impeller's slots.
  Options plain;
  std::unique_ptr<Target> target;
  bool isPrepared = false;
};

class VulkanPainter final : public Painter {
public:
  VulkanPainter(const Stage &stage, const Options &options)
      : Painter(stage, options) {}

  Error checkContract() override;
  Error compile() override { return Error::success(); }

private:
  Error checkResource(const Resource &resource) const;
  Expected<std::vector<Outputs>> paint(ArrayRef<Paint> paints) override;

  Shader shader;
  std::unique_ptr<VulkanRunner> runner;
};
} // namespace

//===----------------------------------------------------------------------===//
// Skia
//===----------------------------------------------------------------------===//

Expected<std::vector<Outputs>> SkiaPainter::paint(ArrayRef<Paint> paints) {
  std::vector<Drawing> drawings;
  for (const Paint &paint : paints) {
    drawings.push_back({paint.frame->width, paint.floats, paint.images,
                        paint.frame->options.origin, paint.isRepaint});
    for (const Picture &picture : paint.images)
      llvm::append_values(drawings.back().uniforms, picture.width,
                          picture.height);
  }
  return drawInSkia(stage.code, drawings, options);
}

//===----------------------------------------------------------------------===//
// Metal
//===----------------------------------------------------------------------===//

MetalPainter::MetalPainter(const Stage &stage, const Options &options)
    : Painter(stage, options) {
  plain.text = stage.code;
  plain.timeLimit = options.timeLimit;
  target = createMetalTarget(plain);
  host.interface.entryName = stage.entryName;
}

Error MetalPainter::checkParameter(const metal::Source &source,
                                   const metal::Declaration &parameter) const {
  for (const metal::Attribute &slot : parameter.attributes) {
    bool isImage = slot.name == "texture" || slot.name == "sampler";
    if ((isImage || slot.name == "buffer") &&
        slot.getIndex() >=
            stage.count(isImage ? Uniform::Image : Uniform::Value))
      return source.reject(slot.token, "the list has nothing for [[" +
                                           slot.name + "(" + slot.argument +
                                           ")]]");
  }
  const metal::Record *inputs =
      parameter.find("stage_in") ? source.findRecord(parameter.type) : nullptr;
  if (!inputs)
    return Error::success();
  for (const metal::Declaration &input : inputs->members)
    if (const metal::Attribute *user = input.find("user");
        user ? user->argument != "locn0" : input.attributes.empty())
      return source.reject(input.token,
                           "the engine's only varying is [[user(locn0)]]");
  return Error::success();
}

Error MetalPainter::checkContract() {
  if (Error error = target->translate(""))
    return error;
  metal::Source source("<MSL>", stage.code,
                       metal::Language::get(stage.code, plain));
  // Some releases go by the name, and others take the first.
  auto entry = llvm::find_if(source.functions, [](const metal::Function &of) {
    return of.stage == "fragment";
  });
  if (entry == source.functions.end() || entry->name != stage.entryName)
    return makeFault("the first fragment function is not '" + stage.entryName +
                     "', which is the entry name");
  for (const metal::Declaration &parameter : entry->parameters)
    if (Error error = checkParameter(source, parameter))
      return error;
  return Error::success();
}

Expected<std::vector<Outputs>> MetalPainter::paint(ArrayRef<Paint> paints) {
  if (!std::exchange(isPrepared, true))
    if (Error error = target->prepare(host))
      return error;
  return runBound(
      paints, [&](ArrayRef<const Inputs *> runs) { return target->run(runs); });
}

//===----------------------------------------------------------------------===//
// Vulkan
//===----------------------------------------------------------------------===//

std::vector<uint32_t> flutter::getWords(const Stage &stage) {
  std::vector<uint32_t> words(stage.code.size() / 4);
  std::copy_n(stage.code.data(), 4 * words.size(),
              reinterpret_cast<char *>(words.data()));
  return words;
}

Error VulkanPainter::checkResource(const Resource &resource) const {
  std::optional<unsigned> index = host.interface.findResource(resource);
  if (!index || (resource.hasImage() && !(resource.image.dim == spv::Dim2D &&
                                          !resource.image.isArrayed &&
                                          resource.image.texel.isFloat())))
    return makeFault(
        formatv("the runtime binds no such {0} to set {1}, binding {2}",
                resource.isBuffer() ? "block" : "image", resource.set,
                resource.binding));
  if (!resource.isBuffer())
    return Error::success();
  uint64_t size = forEachField(shader.module, resource.type, 0,
                               [](Field, const llvm::Twine &) {});
  if (size_t given = 4 * stage.uniforms[*index].layout.size(); given < size)
    return makeFault(
        formatv("the block has {0} bytes, and its padding layout only {1}",
                size, given));
  return Error::success();
}

Error VulkanPainter::checkContract() {
  constexpr uint32_t newestVersion = 0x10300;
  if (Error error = Module::parse(getWords(stage)).moveInto(shader.module))
    return makeFault(llvm::toString(std::move(error)));
  if (shader.module.version > newestVersion)
    return makeFault("the SPIR-V is newer than 1.3, which Vulkan 1.1 takes");
  if (Error error =
          Interface::reflect(shader.module, "main", spv::ExecutionModelFragment)
              .moveInto(shader.interface))
    return makeFault(llvm::toString(std::move(error)));
  if (!shader.interface.uniforms.empty())
    return makeFault("the SPIR-V has a uniform outside a block");
  for (const Slot &slot : shader.interface.inputs)
    if (!slot.key.isBuiltIn() &&
        (slot.key.location || slot.key.component > 1 || !slot.scalar.isFloat()))
      return makeFault("the engine's only varying is a vec2 at location 0");
  for (const Resource &resource : shader.interface.resources)
    if (Error error = checkResource(resource))
      return error;
  return Error::success();
}

Expected<std::vector<Outputs>> VulkanPainter::paint(ArrayRef<Paint> paints) {
  if (!runner)
    if (Error error =
            VulkanRunner::create(shader, host.interface).moveInto(runner))
      return error;
  std::vector<Outputs> results;
  for (const Paint &paint : paints) {
    Inputs inputs = bindPaint(host, stage.uniforms, paint);
    // The compiler may wrap code in loops of one iteration.
    inputs.maxIterations *= 3;
    if (Error error = runner->run(inputs).moveInto(results.emplace_back()))
      return error;
    if (results.back().fault == Outputs::TimeOut)
      break;
  }
  return results;
}

Expected<std::unique_ptr<Painter>> Painter::create(const Stage &stage,
                                                   const Options &options) {
  switch (stage.renderer) {
  case Skia:
    return std::make_unique<SkiaPainter>(stage, options);
  case Metal:
    return std::make_unique<MetalPainter>(stage, options);
  case Vulkan:
    return std::make_unique<VulkanPainter>(stage, options);
  default:
#ifdef SHADER_HAS_OPENGL
    return createGLPainter(stage, options);
#else
    return makeError("the verifier was built without OpenGL");
#endif
  }
}
