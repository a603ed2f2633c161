//===- Target.h - A translation that can be run -----------------*- C++ -*-===//
//
// The interface between the comparison and the languages that it checks.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_VERIFY_TARGET_H
#define SHADERDIALECT_VERIFY_TARGET_H

#include "ShaderDialect/Frontend/GLSL.h"
#include "ShaderDialect/Verify/Inputs.h"

#include <map>
#include <memory>

namespace mlir::shader::verify {

/// Also the tool's exit status.
enum class Verdict { Equal, Different, Inconclusive };

struct Options {
  std::string target = "msl";
  /// A translation to run instead of the compiler's: a file, or for a folder of
  /// modules a folder.
  std::string source;
  /// A translation that is at hand, and comes before both.
  std::optional<std::string> text;
  /// Where to write a picture of a fragment shader's results.
  std::string image;
  std::string entry;
  std::optional<spv::ExecutionModel> stage;
  bool checkOnly = false;
  /// With `checkOnly`, also report the size of the optimised code.
  bool countInstructions = false;
  /// With `checkOnly`, GLSL goes to a browser and not to the driver.
  bool usesWebGL = false;
  /// Runs the translation alone, on inputs that are out of range.
  bool outOfRange = false;
  /// Takes the original's values from the interpreter, not from the driver.
  bool interprets = false;
  unsigned firstSeed = 0;
  unsigned numSeeds = Inputs::numProfiles - Inputs::numFallbackProfiles;
  unsigned size = InputOptions().size;
  /// The relative difference that two 32-bit floats may have.
  double tolerance = 1e-3;
  /// Seconds of processor time for one run.
  unsigned timeLimit = 5;
  /// Values for loose uniforms, by name, in place of seeded ones.
  std::map<std::string, std::vector<double>> uniforms;
  /// The path of shader-cross, and the options that are meant for it.
  std::string compiler;
  std::vector<std::string> compilerArguments;

  bool hasCompilerFlag(llvm::StringRef flag) const;
  /// Returns the values of `--flag VALUE`, `--flag=VALUE` or `-FVALUE`.
  std::vector<std::string> getCompilerValues(llvm::StringRef flag) const;
  unsigned getCompilerNumber(llvm::StringRef flag, unsigned fallback) const;
};

/// An error that shows the translation to be wrong. Any other error makes a
/// comparison inconclusive.
class TranslationFault : public llvm::ErrorInfo<TranslationFault> {
public:
  explicit TranslationFault(const llvm::Twine &text) : text(text.str()) {}
  void log(llvm::raw_ostream &os) const override { os << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
  static inline char ID; // NOLINT(readability-identifier-naming)

private:
  std::string text;
};

/// What one run left behind.
struct Outputs {
  /// Returns what a run that does nothing leaves.
  static Outputs getInitial(const Interface &interface, const Inputs &inputs);

  bool hasStopped() const { return fault != None && fault < FloatToIntRange; }

  /// Parallel to `Inputs::memory`, with portable pointers.
  std::vector<Bytes> memory;
  /// For each record, a 32-bit word for each output of the original.
  std::vector<uint32_t> stage;
  /// For each record: the invocation ran to its end and was not discarded.
  Bytes finished;
  /// For each output of the original: the translation has none like it.
  Bytes missing;

  enum Fault : uint32_t {
    None,
    Trap,
    WildAccess,
    TimeOut,
    FloatToIntRange,
    Race,
    DivergentBarrier
  };
  /// Why the run does not count. It goes on after the last three.
  Fault fault = None;
  std::string faultText;
};

/// By how much a language's functions may err beyond Vulkan's bounds in ULPs.
struct Precision {
  /// Absolute errors, of inverse trigonometric functions and of logarithms.
  double arcError = 0, logarithmError = 0x1p-21;
  /// A relative error.
  double exponentialError = 0;
  /// In levels of detail, for a cube.
  float cubeLodError = 0.6f;
  /// `RelaxedPrecision` results may be halves.
  bool relaxesToHalf = false;
};

/// A translation after clang's optimiser.
struct OptimizedCode {
  size_t numInstructions = 0;
  /// The same for two texts that differ only in dead code.
  uint64_t digest = 0;
};

class Target {
public:
  virtual ~Target();

  /// The language, as reports name it.
  virtual llvm::StringRef getName() const = 0;
  /// Translates the module at `path`, or reads `Options::source`.
  virtual llvm::Error translate(llvm::StringRef path) = 0;
  /// Checks that the translation is valid, without running it.
  virtual llvm::Error check() = 0;
  /// Checks the translation, and counts the LLVM instructions that it optimises
  /// to.
  virtual llvm::Expected<OptimizedCode> countInstructions() {
    return llvm::createStringError("only MSL is compiled with clang");
  }
  /// Checks the translation and readies it to stand in for `original`, which
  /// outlives the runs.
  virtual llvm::Error prepare(const Shader &original) = 0;
  /// Returns the outputs of each run. It may stop after one with a fault.
  virtual llvm::Expected<std::vector<Outputs>>
  run(llvm::ArrayRef<const Inputs *> runs) = 0;

  virtual Precision getPrecision() const {
    return {.relaxesToHalf = options.hasCompilerFlag("--msl-relaxed-as-half")};
  }
  /// What a verdict leaves open about this translation, if anything.
  virtual llvm::StringRef getCaveat() const { return ""; }
  /// Whether the language shows a discarded fragment as outputs of zero.
  virtual bool discardsAsZero() const { return false; }
  /// Restricts the inputs to those that the language can be given.
  virtual void restrictInputs(InputOptions &) const {}
  /// Adds what the translation assumes of the stages around it and of the
  /// subgroup size, where the original does not say.
  virtual llvm::Error completeShape(llvm::StringRef /*path*/, Interface &) {
    return llvm::Error::success();
  }
  /// Reads the original. By default GLSL has Vulkan's semantics.
  virtual llvm::Expected<std::vector<uint32_t>>
  loadOriginal(llvm::StringRef path) const;

protected:
  explicit Target(const Options &options) : options(options) {}

  /// Returns `Options::source`, or else what shader-cross writes for `path`
  /// when given `flag`.
  llvm::Expected<std::string>
  getTranslation(llvm::StringRef path, llvm::StringRef flag,
                 std::string *warnings = nullptr) const;
  /// Returns the reflection that shader-cross writes with that.
  llvm::Expected<std::string> getReflection(llvm::StringRef path,
                                            llvm::StringRef flag) const;
  /// Reads SPIR-V, its assembly or GLSL.
  llvm::Expected<std::vector<uint32_t>> loadModule(llvm::StringRef path,
                                                   GLSLSemantics semantics,
                                                   GLSLOptions glsl = {}) const;

  const Options &options;
};

/// Returns the file that shader-cross writes for the last of `flags`.
llvm::Expected<std::string> runCompiler(const Options &options,
                                        llvm::StringRef path,
                                        std::vector<std::string> flags,
                                        std::string *warnings = nullptr);

struct TargetInfo {
  /// The value of `--target`.
  llvm::StringRef name;
  /// What a translation's name adds to its module's in a `--source` folder.
  llvm::StringRef extension;
  /// Makes a target, which serves one module. Null for Flutter's asset, which
  /// has a target for each of its stages.
  std::unique_ptr<Target> (*create)(const Options &);
};

llvm::ArrayRef<TargetInfo> getTargets();
const TargetInfo *findTarget(llvm::StringRef name);

std::unique_ptr<Target> createMetalTarget(const Options &options);
std::unique_ptr<Target> createSPIRVTarget(const Options &options);
std::unique_ptr<Target> createSkSLTarget(const Options &options);
std::unique_ptr<Target> createGLSLTarget(const Options &options);

} // namespace mlir::shader::verify

#endif // SHADERDIALECT_VERIFY_TARGET_H
