//===- Annotations.cpp - Decodes names and decorations --------------------===//

#include "Decoder.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::decoding;

using spv::Decoration;

LogicalResult Decoder::annotate(uint32_t id, Annotation annotation) {
  if (annotation.decoration != Annotation::kName &&
      failed(checkDecoration(id, annotation)))
    return failure();
  if (annotation.decoration == Decoration::FPFastMathMode &&
      failed(readFastMathMode(id, annotation.arguments[0])))
    return failure();
  // Tools that strip a module can leave the names of what they removed.
  Definition *target = find(id);
  if (!target)
    return success();
  hasCoherentParameters |=
      (annotation.decoration == Decoration::Coherent ||
       annotation.decoration == Decoration::Volatile) &&
      getInstruction(*target).getOp() == spv::Op::OpFunctionParameter;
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

LogicalResult Decoder::readGroup(const Instruction &instruction) {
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

LogicalResult Decoder::readAnnotation(const Instruction &instruction) {
  spv::Op op = instruction.getOp();
  if (op == spv::Op::OpGroupDecorate || op == spv::Op::OpGroupMemberDecorate)
    return readGroup(instruction);
  if (op == spv::Op::OpCapability)
    return readCapability(instruction);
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

const Annotation *Decoder::findAnnotation(const Definition &definition,
                                          Decoration decoration) {
  for (const Annotation *each = definition.annotations; each; each = each->next)
    if (each->decoration == decoration && each->member == Annotation::kWhole)
      return each;
  return nullptr;
}

uint32_t Decoder::getArgument(const Definition &definition,
                              Decoration decoration) {
  const Annotation *annotation = findAnnotation(definition, decoration);
  return annotation ? annotation->arguments[0] : 0;
}

StringRef Decoder::getName(const Definition &definition) {
  const Annotation *annotation = findAnnotation(definition, Annotation::kName);
  if (!annotation)
    return {};
  Words words = annotation->arguments;
  return takeString(words);
}

decoded::Decorations Decoder::getDecorations(const Definition &definition,
                                             ArrayRef<Decoration> further) {
  SmallVector<decoded::Decoration, 8> list;
  for (const Annotation *each = definition.annotations; each; each = each->next)
    if (isPassedOn(each->decoration))
      list.push_back(each->decode());
  for (Decoration kind : further)
    if (!findAnnotation(definition, kind))
      list.push_back({kind});
  return list.empty() ? decoded::Decorations()
                      : decoded::Decorations(ArrayRef(list).copy(allocator));
}

void Decoder::createSymbol(Definition &definition) {
  StringRef name = getName(definition);
  StringAttr symbol = getStringAttr(name);
  uint32_t id = getInstruction(definition).result;
  // The conversion names the length of an array like this.
  for (unsigned attempt = 0;
       symbol.empty() || symbol.getValue().ends_with("_length") ||
       !symbols.insert(symbol).second;
       ++attempt) {
    // Each attempt is a name that no other definition would make up.
    uint64_t suffix = (id ? id : slots.size() + definition.instruction) +
                      uint64_t(attempt) * 100'000'000;
    symbol = getStringAttr(name + "_" + Twine(suffix));
  }
  definition.attribute = internSymbolRef(symbol);
}

decoded::Symbol Decoder::identify(const Definition &definition) {
  return {getLoc(), cast<FlatSymbolRefAttr>(definition.attribute).getAttr(),
          getName(definition), getInstruction(definition).result,
          getDecorations(definition)};
}
