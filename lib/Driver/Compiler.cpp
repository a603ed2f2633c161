//===- Compiler.cpp - From the bytes of a shader to its translation -------===//

#include "ShaderDialect/Driver/Compiler.h"
#include "Backend.h"
#include "FlutterAsset.h"
#include "Input.h"
#include "Parts.h"
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h"
#include "ShaderDialect/Conversion/ShaderToMSL/AdjacentStage.h"
#include "ShaderDialect/Decode/DecodedSPIRV.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "ShaderDialect/Support/Intern.h"
#include "ShaderDialect/Target/Reflection/Reflection.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::driver;

/// A context never frees its types and attributes, so it is replaced after
/// about this much input. Each translation counts for a little more than its
/// size, or failures on tiny inputs would pile up.
constexpr size_t kBytesPerContext = 4 << 20;
constexpr size_t kBytesPerTranslation = 2 << 10;

namespace {
struct TargetInfo {
  Target target;
  /// Null if this build has left the target out.
  std::unique_ptr<Backend> (*createBackend)(MLIRContext *);
  LogicalResult (*learnFromAdjacentStage)(EntryPointOp, ModuleOp) = nullptr;
  bool canBeRobust = false;
};
} // namespace

static constexpr TargetInfo heldIf(bool isHeld, TargetInfo info) {
  return isHeld ? info : TargetInfo{info.target, nullptr};
}

constexpr TargetInfo kTargets[] = {
    heldIf(kWritesMSL, {Target::MSL, createMSLBackend,
                        msl::learnFromAdjacentStage, /*canBeRobust=*/true}),
    heldIf(kWritesGLSL, {Target::GLSL, createGLSLBackend,
                         glsl::learnFromAdjacentStage, /*canBeRobust=*/true}),
    heldIf(kWritesSkSL, {Target::SkSL, createSkSLBackend}),
    heldIf(kWritesFlutter, {Target::Flutter, createFlutterBackend}),
    heldIf(kWritesSPIRV,
           {Target::SPIRV, createSPIRVBackend,
            /*learnFromAdjacentStage=*/nullptr, /*canBeRobust=*/true}),
};

/// `target` is not `None`.
static const TargetInfo &getInfo(Target target) {
  return *llvm::find_if(
      kTargets, [&](const TargetInfo &info) { return info.target == target; });
}

/// A context, and all that is built on it.
class Compiler::Session {
public:
  explicit Session(GLSLProcess *glslProcess) : glslProcess(glslProcess) {
    // The constructor's flag leaves the uniquers taking locks.
    context.disableMultithreading();
    context.printOpOnDiagnostic(false);
    context.loadDialect<ShaderDialect>();
  }

  LogicalResult run(Input &input, const Options &options, Result &result);

  size_t bytesSeen = 0;

private:
  LogicalResult translate(Input &input, const Options &options, Result &result);
  OwningOpRef<ModuleOp> load(Input &input, const Options &options,
                             Result &result);
  OwningOpRef<ModuleOp> loadInterface(const Input &input);
  LogicalResult readAdjacent(EntryPointOp entry, const AdjacentStage &stage,
                             const Options &options, Result &result);

  GLSLProcess *glslProcess;
  MLIRContext context{MLIRContext::Threading::DISABLED};
  InternCache cache;
  decoded::InstructionLocations locations{&context};
  std::map<Target, std::unique_ptr<Backend>> backends;
};

/// A verified module of the shader dialect, or null.
OwningOpRef<ModuleOp>
Compiler::Session::load(Input &input, const Options &options, Result &result) {
  OwningOpRef<ModuleOp> module =
      input.read(&context, options, result, locations);
  if (!module)
    return nullptr;
  if (kWritesFlutter && options.target == Target::Flutter && input.isGLSL())
    setPositionApart(*module);
  if (failed(kReadsMLIR && input.isMLIR() ? verify(*module)
                                          : verifyOps(*module)) ||
      (kReadsMLIR && input.isMLIR() && failed(checkFromMLIR(*module))))
    return nullptr;
  return module;
}

/// As `load`, of what reflection needs. It reports nothing.
OwningOpRef<ModuleOp> Compiler::Session::loadInterface(const Input &input) {
  ScopedDiagnosticHandler silence(&context,
                                  [](Diagnostic &) { return success(); });
  OwningOpRef<ModuleOp> module = input.readInterface(locations);
  if (!module || failed(verifyOps(*module)))
    return nullptr;
  return module;
}

LogicalResult Compiler::Session::readAdjacent(EntryPointOp entry,
                                              const AdjacentStage &stage,
                                              const Options &options,
                                              Result &result) {
  // The choice of entry point and stage is about the main input.
  Options own;
  own.glsl = options.glsl;
  Input input(stage.bytes, stage.name, own, glslProcess);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    input.record(diagnostic, result);
    return success();
  });
  bytesSeen += stage.bytes.size();
  LogicalResult learnt = failure();
  if (failed(runWithStackFor(stage.bytes, [&] {
        if (OwningOpRef<ModuleOp> module = load(input, own, result))
          learnt =
              getInfo(options.target).learnFromAdjacentStage(entry, *module);
      })))
    return entry.emitError("cannot start a thread with a large stack");
  return learnt;
}

LogicalResult Compiler::Session::run(Input &input, const Options &options,
                                     Result &result) {
  InternCache::Use use(cache);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    input.record(diagnostic, result);
    return success();
  });
  return translate(input, options, result);
}

LogicalResult Compiler::Session::translate(Input &input, const Options &options,
                                           Result &result) {
  OwningOpRef<ModuleOp> module = load(input, options, result);
  if (!module && options.target == Target::None && options.reflect &&
      !options.validate && !options.removeUnusedVariables &&
      (module = loadInterface(input)))
    result.messages.clear();
  if (!module || failed(setSpecConstants(*module, options)))
    return failure();
  FailureOr<EntryPointOp> entry = chooseEntryPoint(*module, options);
  if (failed(entry))
    return failure();
  renameVariables(*module, options);
  if (options.removeUnusedVariables)
    removeUnusedVariables(*module);
  if (options.reflect)
    result.reflection = reflectModule(*module, *entry, input.getWords());
  if (options.target == Target::None)
    return success();

  if (options.reflect)
    result.reflection["format_version"] = kReflectionVersion;
  if (!options.entry.empty() || options.stage)
    keepEntryPoint(*entry);
  const TargetInfo &target = getInfo(options.target);
  if (target.learnFromAdjacentStage)
    for (const AdjacentStage &stage : options.adjacentStages)
      if (failed(readAdjacent(*entry, stage, options, result)))
        return failure();
  std::unique_ptr<Backend> &backend = backends[options.target];
  if (!backend)
    backend = target.createBackend(&context);
  return backend->translate(*module, options, result);
}

Compiler::Compiler(GLSLProcess *glslProcess) : glslProcess(glslProcess) {}
Compiler::~Compiler() = default;

Result Compiler::compileOnce(StringRef bytes, StringRef name,
                             const Options &options) {
  Result result;
  result.inputName = name;
  if (options.allEntryPoints && (!options.entry.empty() || options.stage)) {
    result.messages.push_back(
        {Severity::Error,
         "--all-entry-points cannot be combined with --entry or --stage",
         name.str()});
    return result;
  }
  if (options.target != Target::None &&
      !getInfo(options.target).createBackend) {
    result.messages.push_back(
        {Severity::Error,
         "this build leaves that target out; see SHADER_TARGETS", name.str()});
    return result;
  }
  if (options.target != Target::None && !getInfo(options.target).canBeRobust &&
      options.robustness.guardsAny()) {
    result.messages.push_back(
        {Severity::Error,
         "--robust and its switches need --msl, --glsl or --emit-spirv",
         name.str()});
    return result;
  }
  if (!session || session->bytesSeen > kBytesPerContext) {
    session.reset();
    session = std::make_unique<Session>(glslProcess);
  }
  session->bytesSeen += bytes.size() + kBytesPerTranslation;

  Input input(bytes, name, options, glslProcess);
  if (failed(runWithStackFor(bytes, [&] {
        result.succeeded = succeeded(session->run(input, options, result));
      })))
    result.messages.push_back({Severity::Error,
                               "cannot start a thread with a large stack",
                               name.str()});

  input.quoteSource(result);
  result.succeeded &=
      llvm::none_of(result.messages, [](const Message &message) {
        return message.severity == Severity::Error;
      });
  return result;
}

Result Compiler::compile(StringRef bytes, StringRef name,
                         const Options &options) {
  auto once = [&](const Options &own) { return compileOnce(bytes, name, own); };
  Result result = kWritesFlutter && options.target == Target::Flutter
                      ? buildFlutterAsset(name, options, once)
                      : once(options);
  for (Message &message : result.messages) {
    if (message.severity == Severity::Warning && options.warningsAsErrors)
      message.severity = Severity::Error;
    result.succeeded &= message.severity != Severity::Error;
  }
  if (!result.succeeded) {
    result.output.clear();
    result.reflection.clear();
  }
  return result;
}
