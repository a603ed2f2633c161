//===- ModuleWriter.cpp - Assembles the words of a SPIR-V module ----------===//

#include "ModuleWriter.h"
#include "ShaderDialect/Target/SPIRV/Export.h"
#include "mlir/IR/Diagnostics.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;
using grammar::Kind;

// SPIR-V's universal limits.
static constexpr size_t kMaxInstructionWords = 0xffff;
static constexpr size_t kMaxStringBytes = 0xffff;
static constexpr Id kMaxBound = 0x3fffff;

void spirv_export::appendString(Words &words, StringRef text) {
  text = text.take_front(kMaxStringBytes).split('\0').first;
  size_t first = words.size();
  words.resize(first + text.size() / 4 + 1);
  for (auto [index, byte] : llvm::enumerate(text.bytes()))
    words[first + index / 4] |= uint32_t(byte) << index % 4 * 8;
}

Id ModuleWriter::fail(const Twine &message) {
  if (!std::exchange(failed, true))
    emitError(loc, message);
  return createId();
}

//===----------------------------------------------------------------------===//
// Instructions
//===----------------------------------------------------------------------===//

void ModuleWriter::append(Section section, spv::Op op, ArrayRef<uint32_t> head,
                          ArrayRef<uint32_t> tail) {
  if (seenOps.insert(word(op)).second) {
    const grammar::Instruction *info = grammar::findInstruction(word(op));
    require(info->requirements, info->name);
  }
  size_t count = 1 + head.size() + tail.size();
  if (count > kMaxInstructionWords)
    fail(grammar::getInstructionName(word(op)) + " would have more than " +
         Twine(kMaxInstructionWords) + " words");
  std::vector<uint32_t> &words = get(section);
  words.push_back(count << 16 | word(op));
  llvm::append_range(words, head);
  llvm::append_range(words, tail);
}

void ModuleWriter::write(Section section, spv::Op op,
                         ArrayRef<uint32_t> operands) {
  append(section, op, {}, operands);
}

Id ModuleWriter::define(Section section, spv::Op op, Id type,
                        ArrayRef<uint32_t> operands) {
  uint32_t head[] = {type, createId()};
  append(section, op, ArrayRef(head).drop_front(!type), operands);
  return head[1];
}

Id ModuleWriter::intern(spv::Op op, Id type, ArrayRef<uint32_t> operands,
                        uint32_t variant) {
  Words key = {word(op), type, variant};
  llvm::append_range(key, operands);
  if (Id known = interned.lookup(key))
    return known;
  Id id = define(Section::Globals, op, type, operands);
  return interned[ArrayRef(key).copy(keys)] = id;
}

Id ModuleWriter::importSet(grammar::InstructionSet set) {
  Id &id = sets[word(set)];
  if (!id) {
    Words operands;
    appendString(operands, grammar::getSetName(set));
    id = define(Section::Imports, spv::Op::OpExtInstImport, 0, operands);
  }
  return id;
}

void ModuleWriter::flushFunction() {
  for (Section part : {Section::Locals, Section::Body}) {
    llvm::append_range(get(Section::Functions), get(part));
    get(part).clear();
  }
}

void ModuleWriter::name(Id target, StringRef name,
                        std::optional<unsigned> member) {
  if (name.empty())
    return;
  Words operands = {target};
  if (member)
    operands.push_back(*member);
  appendString(operands, name);
  write(Section::Names, member ? spv::Op::OpMemberName : spv::Op::OpName,
        operands);
}

void ModuleWriter::decorate(Id target, spv::Decoration decoration,
                            ArrayRef<uint32_t> operands,
                            std::optional<unsigned> member) {
  requireEnumerant(Kind::Decoration, word(decoration));
  if (member)
    append(Section::Annotations, spv::Op::OpMemberDecorate,
           {target, *member, word(decoration)}, operands);
  else
    append(Section::Annotations, spv::Op::OpDecorate,
           {target, word(decoration)}, operands);
}

//===----------------------------------------------------------------------===//
// Requirements
//===----------------------------------------------------------------------===//

void ModuleWriter::makeAvailable(spv::Capability capability) {
  if (!available.insert(word(capability)).second)
    return;
  const grammar::Enumerant *info =
      grammar::findEnumerant(Kind::Capability, word(capability));
  if (!info)
    return;
  const grammar::Requirements &needs = info->requirements;
  if (!needs.extensions.empty())
    requireExtension(needs.extensions.front(), needs.version);
  else if (needs.version != grammar::kNeverCore)
    requireVersion(needs.version, "the " + info->name + " capability");
  for (spv::Capability implied : needs.capabilities)
    makeAvailable(implied);
}

void ModuleWriter::require(spv::Capability capability) {
  if (has(capability))
    return;
  makeAvailable(capability);
  write(Section::Capabilities, spv::Op::OpCapability, word(capability));
  if (has(spv::Capability::Kernel) && has(spv::Capability::Shader))
    fail("SPIR-V keeps OpenCL kernels apart from what needs the " +
         grammar::getEnumerantName(Kind::Capability, word(capability)) +
         " capability");
}

/// The last of `choices` that is no single vendor's, or else the last.
static spv::Capability choose(ArrayRef<spv::Capability> choices) {
  for (spv::Capability choice : llvm::reverse(choices)) {
    StringRef name =
        grammar::findEnumerant(Kind::Capability, word(choice))->name;
    if (name.ends_with("KHR") || name.ends_with("EXT") ||
        !llvm::isUpper(name.back()))
      return choice;
  }
  return choices.back();
}

void ModuleWriter::require(const grammar::Requirements &requirements,
                           StringRef what) {
  ArrayRef<spv::Capability> choices = requirements.capabilities;
  if (!choices.empty() &&
      llvm::none_of(choices, [&](spv::Capability c) { return has(c); }))
    require(choose(choices));
  // Most capabilities have brought their own extension, but not `Shader`.
  auto bringsExtension = [](spv::Capability capability) {
    const auto *info =
        grammar::findEnumerant(Kind::Capability, word(capability));
    return !info || !info->requirements.extensions.empty();
  };
  if (!requirements.extensions.empty() &&
      (choices.empty() || (requirements.version == grammar::kNeverCore &&
                           llvm::none_of(choices, bringsExtension))))
    requireExtension(requirements.extensions.front(), requirements.version);
  else if (requirements.version != grammar::kNeverCore &&
           requirements.extensions.empty() && choices.empty())
    requireVersion(requirements.version, what);
}

void ModuleWriter::requireEnumerant(Kind kind, uint32_t value) {
  if (const grammar::Enumerant *info = grammar::findEnumerant(kind, value))
    require(info->requirements, info->name);
}

void ModuleWriter::requireExtension(StringRef extension, uint32_t coreSince) {
  // The grammar does not say which version an extension builds on.
  static constexpr std::pair<StringLiteral, unsigned> kBases[] = {
      {"SPV_EXT_descriptor_heap", 4},
      {"SPV_EXT_mesh_shader", 4},
      {"SPV_KHR_quad_control", 3},
      {"SPV_KHR_vulkan_memory_model", 3},
      {"SPV_KHR_ray_tracing", 4},
      {"SPV_KHR_subgroup_uniform_control_flow", 3}};
  // Validators from before 2024 know these capabilities only by the older name.
  if (extension == "SPV_KHR_compute_shader_derivatives")
    extension = "SPV_NV_compute_shader_derivatives";
  if (!extensions.insert({extension, coreSince}))
    return;
  for (auto [name, minor] : kBases)
    if (name == extension)
      requireVersion(getSPIRVVersionWord(minor), extension);
}

void ModuleWriter::requireVersion(uint32_t needed, const Twine &what) {
  if (needed <= version)
    return;
  if (isVersionFixed)
    fail(what + " needs SPIR-V 1." + Twine(needed >> 8 & 0xff) + ", not 1." +
         Twine(version >> 8 & 0xff));
  version = needed;
}

LogicalResult ModuleWriter::finish(raw_ostream &os) {
  llvm::SmallDenseSet<StringRef> written;
  for (auto [extension, coreSince] : extensions) {
    if (version >= coreSince || !written.insert(extension).second)
      continue;
    Words operands;
    appendString(operands, extension);
    write(Section::Extensions, spv::Op::OpExtension, operands);
  }
  if (bound > kMaxBound)
    fail("the module would have more than " + Twine(kMaxBound) + " ids");
  if (failed)
    return failure();
  auto print = [&](ArrayRef<uint32_t> words) {
    os << StringRef(reinterpret_cast<const char *>(words.data()),
                    words.size() * sizeof(uint32_t));
  };
  constexpr uint32_t kUnregisteredGenerator = 0, kSchema = 0;
  print({spv::MagicNumber, version, kUnregisteredGenerator, bound, kSchema});
  llvm::for_each(sections, print);
  return success();
}
