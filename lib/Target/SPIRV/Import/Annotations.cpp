//===- Annotations.cpp - Imports names and decorations --------------------===//

#include "Importer.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::import;

using spv::Decoration;

LogicalResult Importer::annotate(uint32_t id, Annotation annotation) {
  if (annotation.decoration != Annotation::kName &&
      failed(checkDecoration(id, annotation)))
    return failure();
  if (annotation.decoration == Decoration::FPFastMathMode &&
      failed(importFastMathMode(id, annotation.arguments[0])))
    return failure();
  // Tools that strip a module can leave the names of what they removed.
  Definition *target = find(id);
  if (!target)
    return success();
  // Only a struct's list is read just once, so the others must stay short.
  if (getInstruction(*target).getOp() != spv::Op::OpTypeStruct) {
    if (annotation.member != Annotation::kWhole)
      return success();
    if (const auto *known = findAnnotation(*target, annotation.decoration)) {
      // Of several names, the last counts.
      if (annotation.decoration == Annotation::kName)
        const_cast<Annotation *>(known)->arguments = annotation.arguments;
      return success();
    }
  }
  annotation.next = target->annotations;
  target->annotations = new (allocator) Annotation(annotation);
  return success();
}

LogicalResult Importer::importGroup(const Instruction &instruction) {
  Words words = instruction.operands;
  Definition *group = get(words.consume_front());
  if (!group)
    return failure();
  bool hasMembers = instruction.getOp() == spv::Op::OpGroupMemberDecorate;
  while (words.size() > hasMembers) {
    uint32_t id = words.consume_front();
    uint32_t member = hasMembers ? words.consume_front() : Annotation::kWhole;
    for (const Annotation *each = group->annotations; each; each = each->next)
      if (failed(grow(1)) ||
          (each->decoration != Annotation::kName &&
           failed(annotate(id, {each->decoration, member, each->arguments}))))
        return failure();
  }
  return success();
}

LogicalResult Importer::importAnnotation(const Instruction &instruction) {
  spv::Op op = instruction.getOp();
  if (op == spv::Op::OpGroupDecorate || op == spv::Op::OpGroupMemberDecorate)
    return importGroup(instruction);
  if (op == spv::Op::OpCapability)
    return importCapability(instruction);
  if (op == spv::Op::OpMemoryModel)
    return checkMemoryModel(instruction);
  Words words = instruction.operands;
  uint32_t id = words.consume_front();
  uint32_t member = op == spv::Op::OpMemberName ||
                            op == spv::Op::OpMemberDecorate ||
                            op == spv::Op::OpMemberDecorateIdEXT ||
                            op == spv::Op::OpMemberDecorateString
                        ? words.consume_front()
                        : Annotation::kWhole;
  Decoration decoration = op == spv::Op::OpName || op == spv::Op::OpMemberName
                              ? Annotation::kName
                              : Decoration(words.consume_front());
  return annotate(id, {decoration, member, words});
}

const Annotation *Importer::findAnnotation(const Definition &definition,
                                           Decoration decoration) {
  for (const Annotation *each = definition.annotations; each; each = each->next)
    if (each->decoration == decoration && each->member == Annotation::kWhole)
      return each;
  return nullptr;
}

uint32_t Importer::getArgument(const Definition &definition,
                               Decoration decoration) {
  const Annotation *annotation = findAnnotation(definition, decoration);
  return annotation ? annotation->arguments[0] : 0;
}

StringRef Importer::getName(const Definition &definition) {
  const Annotation *annotation = findAnnotation(definition, Annotation::kName);
  if (!annotation)
    return {};
  Words words = annotation->arguments;
  return takeString(words);
}

Attribute Importer::getDecorationValue(const Annotation &annotation) {
  if (annotation.arguments.empty())
    return builder.getUnitAttr();
  return dialect->getNumberAttr(annotation.arguments[0]);
}

void Importer::addDecorations(const Definition &definition,
                              SmallVectorImpl<NamedAttribute> &attributes) {
  for (const Annotation *each = definition.annotations; each; each = each->next)
    if (StringRef name = spirv_ext::getDecorationName(each->decoration);
        !name.empty())
      attributes.emplace_back(getStringAttr(name), getDecorationValue(*each));
}

StringAttr Importer::createSymbol(Definition &definition) {
  StringRef name = getName(definition);
  StringAttr symbol = getStringAttr(name);
  uint32_t id = getInstruction(definition).result;
  for (unsigned attempt = 0; symbol.empty() || !symbols.insert(symbol).second;
       ++attempt) {
    // Each attempt is a name that no other definition would make up.
    uint64_t suffix = (id ? id : slots.size() + definition.instruction) +
                      uint64_t(attempt) * 100'000'000;
    symbol = getStringAttr(name + "_" + Twine(suffix));
  }
  definition.attribute = internSymbolRef(symbol);
  return symbol;
}

void Importer::identify(Operation *op, const Definition &definition) {
  SmallVector<NamedAttribute, 4> attributes;
  addDecorations(definition, attributes);
  if (uint32_t id = getInstruction(definition).result)
    attributes.emplace_back(idName, dialect->getNumberAttr(id));
  StringRef name = getName(definition);
  if (name != cast<FlatSymbolRefAttr>(definition.attribute).getValue())
    attributes.emplace_back(nameName, getStringAttr(name));
  op->setDiscardableAttrs(internDictionary(context, attributes));
}
