//===- SPIRVTarget.cpp - Run our SPIR-V beside the original ---------------===//
//
// Both sides run on the same Vulkan driver or interpreter, so only the compiler
// differs.
//
//===----------------------------------------------------------------------===//

#include "Untyped.h"
#include "Vulkan/Runner.h"

#include <cstring>

using namespace mlir::shader::verify;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;

namespace {
class SPIRVTarget : public Target {
public:
  explicit SPIRVTarget(const Options &options) : Target(options) {}

  StringRef getName() const override { return "re-export"; }
  Error translate(StringRef path) override;
  Error check() override { return parse().takeError(); }
  StringRef getCaveat() const override {
    return isValidated ? ""
                       : "validity was not checked: the re-export is newer "
                         "than any validator here";
  }
  Error completeShape(StringRef path, Interface &original) override;
  Error prepare(const Shader &original) override;
  Expected<std::vector<Outputs>>
  run(llvm::ArrayRef<const Inputs *> runs) override;

private:
  Expected<Module> parse();

  std::vector<uint32_t> words;
  bool isValidated = true;
  std::optional<Shader> shader;
  std::unique_ptr<VulkanRunner> runner;
};
} // namespace

Error SPIRVTarget::translate(StringRef path) {
  if (!options.source.empty())
    return loadOriginal(options.source).moveInto(words);
  Expected<std::string> bytes = getTranslation(path, "--emit-spirv");
  if (!bytes)
    return bytes.takeError();
  words.resize(bytes->size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes->data(), words.size() * sizeof(uint32_t));
  return Error::success();
}

Expected<Module> SPIRVTarget::parse() {
  Expected<Module> module = Module::parse(words);
  if (!module)
    return llvm::make_error<TranslationFault>(toString(module.takeError()));
  isValidated = module->isValidated;
  return module;
}

Error SPIRVTarget::completeShape(StringRef, Interface &original) {
  Expected<Module> module = parse();
  if (module)
    module = giveTypes(std::move(*module), options);
  if (!module)
    return module.takeError();
  Expected<Interface> interface =
      Interface::reflect(*module, options.entry, options.stage);
  if (!interface)
    return interface.takeError();
  original.subgroupSize = interface->subgroupSize =
      std::max(original.subgroupSize, interface->subgroupSize);
  shader.emplace(Shader{std::move(*module), std::move(*interface)});
  return Error::success();
}

Error SPIRVTarget::prepare(const Shader &original) {
  return VulkanRunner::create(*shader, original.interface).moveInto(runner);
}

Expected<std::vector<Outputs>>
SPIRVTarget::run(llvm::ArrayRef<const Inputs *> runs) {
  std::vector<Outputs> results;
  for (const Inputs *run : runs) {
    // The compiler may wrap code in loops of one iteration.
    Inputs inputs = *run;
    inputs.maxIterations *= 3;
    Expected<Outputs> outputs = runner->run(inputs);
    if (!outputs)
      return outputs.takeError();
    results.push_back(std::move(*outputs));
    if (results.back().fault == Outputs::TimeOut)
      break;
  }
  return results;
}

std::unique_ptr<Target>
mlir::shader::verify::createSPIRVTarget(const Options &options) {
  return std::make_unique<SPIRVTarget>(options);
}
