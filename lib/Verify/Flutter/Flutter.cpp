//===- Flutter.cpp - Verifies Flutter's asset -----------------------------===//
//
// Each stage has a verdict of its own, and the worst is the asset's.
//
//===----------------------------------------------------------------------===//

#include "Flutter/Flutter.h"

#include "Comparison.h"
#include "Flutter/Contract.h"
#include "Flutter/StageTarget.h"
#include "Process.h"
#include "Values.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::flutter;
using llvm::Error;
using llvm::Expected;
using llvm::formatv;
using llvm::StringRef;

namespace {
struct Entry {
  StringRef getName() const { return renderers[stage.renderer].name; }

  const Stage &stage;
  /// Null if the stage breaks its contract.
  std::unique_ptr<Painter> painter;
  Report report;
  Panels panels;
};

class AssetVerifier {
public:
  AssetVerifier(const Asset &asset, StringRef path, const Options &options)
      : asset(asset), path(path), options(options) {}

  Report run();

private:
  Error load(Entry &entry) const;
  void compareStages();
  Error draw() const;
  Report conclude() const;

  const Asset &asset;
  StringRef path;
  const Options &options;
  std::vector<Entry> entries;
  /// Says what took the place of an original.
  std::string note;
};

/// Compares stages value by value, where no SPIR-V says what may differ.
class PlainComparison {
public:
  PlainComparison(const App &app, const Options &options)
      : app(app), options(options) {}

  /// The first stage that draws is the reference for the others.
  Expected<Report> run(Entry &entry);

private:
  Expected<Outputs> paint(Painter &painter, const Inputs &frame) const;

  const App &app;
  const Options &options;
  const Shader host = makeHost({});
  StringRef referenceName;
  std::vector<Outputs> reference;
};
} // namespace

Expected<Outputs> PlainComparison::paint(Painter &painter,
                                         const Inputs &frame) const {
  Expected<std::vector<Outputs>> all = painter.paintTwice(app.getPaint(frame));
  if (!all)
    return all.takeError();
  Outputs outputs = std::move(all->front());
  if (llvm::is_contained(outputs.missing, 1) && !outputs.hasStopped() &&
      llvm::is_contained(outputs.finished, 1))
    return makeFault("it has no colour of four floats at location 0");
  // Skia can show a discarded pixel only as zeros.
  for (auto [pixel, finished] : llvm::enumerate(outputs.finished))
    if (!std::exchange(finished, 1))
      std::fill_n(&outputs.stage[4 * pixel], 4, 0);
  llvm::fill(outputs.missing, 0);
  outputs.memory.clear();
  return outputs;
}

Expected<Report> PlainComparison::run(Entry &entry) {
  std::vector<Outputs> drawn;
  size_t numValues = 0, numSeeds = 0;
  for (unsigned i = 0; i < options.numSeeds; ++i) {
    Inputs frame = llvm::cantFail(
        Inputs::generate(host, app.inputOptions, options.firstSeed + i));
    if (Error error =
            paint(*entry.painter, frame).moveInto(drawn.emplace_back()))
      return error;
    const Outputs &own = drawn[i],
                  &other = reference.empty() ? own : reference[i];
    // Nothing says that the shader is defined for these floats.
    if (own.fault != Outputs::None || other.fault != Outputs::None)
      continue;
    Values values(host, frame, options.tolerance);
    std::vector<Place> changes = values.findChanges(other, own);
    llvm::erase_if(changes, [&](const Place &place) {
      return values.agree(place, other, own) ||
             !std::isfinite(place.readNumber(other) + place.readNumber(own));
    });
    if (!numSeeds++ || !changes.empty())
      entry.panels = {host.interface, frame, other, own};
    numValues += own.stage.size();
    if (!changes.empty())
      return Report{
          Verdict::Different, "values differ",
          formatv("{0} of {1} values with seed {2}\n  {3}: {4} in {5}, {6} "
                  "here\n  rounding may explain this, but only a vulkan stage "
                  "or an original could tell",
                  changes.size(), own.stage.size(), frame.seed,
                  values.describe(changes[0]), values.format(changes[0], other),
                  referenceName, values.format(changes[0], own)),
          frame.seed};
  }
  if (!numSeeds)
    return makeError("no seed is usable" + (drawn[0].faultText.empty()
                                                ? ""
                                                : ": " + drawn[0].faultText));
  std::string text = formatv("{0} values over {1} seed{2}", numValues, numSeeds,
                             numSeeds == 1 ? "" : "s");
  if (!reference.empty())
    return Report{Verdict::Equal, "", text + ", as in " + referenceName.str()};
  reference = std::move(drawn);
  referenceName = entry.getName();
  return Report{Verdict::Equal, "drawn", text};
}

Error AssetVerifier::load(Entry &entry) const {
  if (Error error = checkStage(asset, entry.stage,
                               options.source.empty() ? path : "", options))
    return error;
  const Stage &first = asset.stages[0];
  if (path.empty() &&
      (entry.stage.getNumFloats() != first.getNumFloats() ||
       entry.stage.count(Uniform::Image) != first.count(Uniform::Image)))
    return makeFault(formatv(
        "the list takes {0} floats and {1} images, and that of {2} {3} and {4}",
        entry.stage.getNumFloats(), entry.stage.count(Uniform::Image),
        renderers[first.renderer].name, first.getNumFloats(),
        first.count(Uniform::Image)));
  Expected<std::unique_ptr<Painter>> painter =
      Painter::create(entry.stage, options);
  if (!painter)
    return painter.takeError();
  if (Error error = (*painter)->checkContract())
    return error;
  entry.painter = std::move(*painter);
  return Error::success();
}

/// The interpreter can excuse a difference from SPIR-V, so that is the best
/// reference.
void AssetVerifier::compareStages() {
  App app(asset, options);
  const Entry &last = entries.back();
  bool hasVulkan = last.stage.renderer == Vulkan && last.painter;
  PlainComparison plain(app, options);
  if (hasVulkan && entries.size() > 1)
    note = "the vulkan stage stands in for the original";
  for (Entry &entry : entries) {
    if (!entry.painter)
      continue;
    if (hasVulkan && &entry != &last)
      entry.report = verifyTarget(
          path, *createStageTarget(*entry.painter, *last.painter, app, options),
          options, entry.panels);
    else if (Error error = plain.run(entry).moveInto(entry.report))
      entry.report = makeReport(std::move(error), "could not run");
  }
}

/// A column for each stage.
Error AssetVerifier::draw() const {
  std::vector<Bytes> squares;
  for (unsigned row = 0; row < 3; ++row)
    for (const Entry &entry : entries)
      squares.push_back(entry.panels.pixels[row]);
  return writePicture(options.image, options.size, squares, entries.size());
}

Report AssetVerifier::conclude() const {
  static const StringRef words[][3] = {{"equal", "different", "inconclusive"},
                                       {"valid", "invalid", "not checked"}};
  Report result = {Verdict::Equal};
  result.message =
      asset.isForWeb
          ? "the web's asset"
          : formatv("{0} stage{1}, {2}", entries.size(),
                    entries.size() > 1 ? "s" : "",
                    asset.format ? "format " + std::to_string(asset.format)
                                 : "no format version")
                .str();
  for (const Entry &entry : entries) {
    const Report &report = entry.report;
    bool isDrawn = report.verdict == Verdict::Equal && !report.category.empty();
    result.message += formatv(
        "\n  {0}: {1}{2}{3}", entry.getName(),
        isDrawn ? StringRef(report.category)
                : words[options.checkOnly][static_cast<int>(report.verdict)],
        report.message.empty() ? "" : ": ",
        llvm::join(llvm::split(report.message, '\n'), "\n  "));
    if (report.verdict == Verdict::Equal || report.verdict == result.verdict ||
        result.verdict == Verdict::Different)
      continue;
    result.verdict = report.verdict;
    result.category = report.category;
    result.seed = report.seed;
  }
  if (!note.empty())
    result.message += "\n  " + note;
  return result;
}

static bool namesStages(const Options &options) {
  return asksForWeb(options) ||
         llvm::any_of(renderers, [&](const RendererInfo &info) {
           return options.hasCompilerFlag(info.flag);
         });
}

Report AssetVerifier::run() {
  for (const Stage &stage : asset.stages) {
    if (!asset.isForWeb && namesStages(options) &&
        !options.hasCompilerFlag(renderers[stage.renderer].flag))
      continue;
    Entry &entry = entries.emplace_back(Entry{stage});
    if (Error error = load(entry))
      entry.report = makeReport(std::move(error), "could not run");
    else if (!path.empty() || options.checkOnly)
      entry.report =
          verifyTarget(path, *createStageTarget(*entry.painter, options),
                       options, entry.panels);
  }
  if (path.empty() && !options.checkOnly)
    compareStages();
  if (!options.image.empty() && !options.checkOnly)
    if (Error error = draw())
      return makeReport(std::move(error), "could not run");
  return conclude();
}

Report flutter::verifyAsset(StringRef path, const Options &given) {
  Options options = given;
  std::vector<std::string> &flags = options.compilerArguments;
  if (options.source.empty() && !namesStages(options))
    for (const RendererInfo &info : renderers)
      flags.push_back(info.flag.str());
  if (!options.hasCompilerFlag("--iplr") &&
      !options.hasCompilerFlag("--sksl-asset"))
    flags.push_back("--iplr");
  Expected<std::string> bytes = options.source.empty()
                                    ? runCompiler(options, path, {"--output"})
                                    : readFile(options.source);
  if (!bytes)
    return makeReport(bytes.takeError(), "not translated");
  Asset asset;
  if (Error error = Asset::read(*bytes).moveInto(asset))
    return makeReport(std::move(error), "could not run");
  if (Error error = checkAsset(asset, options))
    return makeReport(std::move(error), "could not run");
  return AssetVerifier(asset, path, options).run();
}
