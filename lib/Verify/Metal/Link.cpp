//===- Link.cpp - Whether two stages make a pipeline ----------------------===//
//
// Vulkan links by location, and lets a fragment stage read the start of a
// longer vector. Metal links by name, and needs one type on both sides.
//
//===----------------------------------------------------------------------===//

#include "Link.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace mlir::shader::verify;
using namespace mlir::shader::verify::metal;
using llvm::Error;
using llvm::StringRef;

/// By the argument of `[[user]]`, or else by the member's own name.
using Varyings = std::map<std::string, const Declaration *>;

static bool isVarying(const Declaration &member) {
  return member.find("user") ||
         llvm::all_of(member.attributes, [](const Attribute &attribute) {
           return attribute.name == "flat" ||
                  attribute.name == "function_constant" ||
                  attribute.name.ends_with("_perspective");
         });
}

static void addVaryings(const Source &source, const Record *record,
                        Varyings &varyings) {
  if (!record)
    return;
  for (const Declaration &member : record->members) {
    const Attribute *user = member.find("user");
    if (const Record *nested = source.findRecord(member.type)) {
      // A struct can hold only those that are defined before it.
      if (nested->token < record->token)
        addVaryings(source, nested, varyings);
    } else if (isVarying(member)) {
      varyings[user ? user->argument : member.name.str()] = &member;
    }
  }
}

static Varyings getOutputs(const LinkedStage &stage) {
  Varyings outputs;
  auto add = [&](StringRef type) {
    addVaryings(stage.source, stage.source.findRecord(type), outputs);
  };
  add(stage.entry.type);
  for (const Declaration &parameter : stage.entry.parameters)
    if (simplifyType(parameter.type).starts_with("mesh<"))
      for (unsigned part : {0, 1})
        add(getTemplateArgument(parameter.type, part));
  return outputs;
}

static Varyings getInputs(const LinkedStage &stage) {
  Varyings inputs;
  for (const Declaration &parameter : stage.entry.parameters)
    if (parameter.find("stage_in"))
      addVaryings(stage.source, stage.source.findRecord(parameter.type),
                  inputs);
  return inputs;
}

/// Sees through `interpolant` and `vertex_value`.
static std::string getValueType(const Declaration &varying) {
  return StringRef(varying.type).contains('<')
             ? getTemplateArgument(varying.type, 0)
             : simplifyType(varying.type);
}

static Error checkOriginals(const Interface &producer,
                            const Interface &fragment) {
  for (const Slot &input : fragment.inputs) {
    if (input.key.isBuiltIn() &&
        input.key.builtIn != spv::BuiltInClipDistance &&
        input.key.builtIn != spv::BuiltInCullDistance)
      continue;
    std::optional<unsigned> index = producer.findOutput(input.key);
    if (!index || producer.outputs[*index].scalar.kind != input.scalar.kind ||
        producer.outputs[*index].scalar.bits != input.scalar.bits)
      return makeError("the originals do not link: no output suits " +
                       input.name);
  }
  return Error::success();
}

llvm::Expected<unsigned> metal::checkLink(const LinkedStage &producer,
                                          const LinkedStage &fragment) {
  if (Error error = checkOriginals(producer.original, fragment.original))
    return error;
  Varyings outputs = getOutputs(producer), inputs = getInputs(fragment);
  for (auto &[name, input] : inputs) {
    auto output = outputs.find(name);
    if (output == outputs.end())
      return fragment.source.reject(
          input->token, "the stage before has no output called '" + name + "'");
    std::string written = getValueType(*output->second),
                read = getValueType(*input);
    if (written != read)
      return fragment.source.reject(input->token,
                                    "'" + name + "' is written as " + written +
                                        " and read as " + read);
  }
  return inputs.size();
}
