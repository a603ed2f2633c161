//===- Signature.cpp - Taking signatures apart ----------------------------===//

#include "Signature.h"

using namespace mlir;
using namespace mlir::shader;

SignatureSide::SignatureSide(ArrayRef<Port> ports, Stage stage, Space space)
    : ports(ports) {
  for (const Port &port : ports) {
    if (space == Space::Input ? port.isInput : port.isOutput)
      for (IOLeaf &leaf : shader::getLeaves(port, stage, space))
        if (!leaf.builtin || hasBuiltin(stage, space, *leaf.builtin))
          leaves.push_back(std::move(leaf));
    starts.push_back(leaves.size());
  }
}

/// Builds the part of a port that holds `leaves`, `depth` steps down its tree.
static Value assemble(ShaderBuilder &builder, Type type,
                      ArrayRef<IOLeaf> leaves, unsigned depth, unsigned vertex,
                      function_ref<Value(const IOLeaf &, unsigned)> read) {
  if (leaves.empty())
    return builder.zero(type);
  if (leaves.front().path.size() == depth)
    return read(leaves.front(), vertex);
  SmallVector<Value> parts;
  for (unsigned index : llvm::seq(getPartCount(type))) {
    Type part = getPartType(type, index);
    if (isa<ArrayType>(type)) {
      parts.push_back(assemble(builder, part, leaves, depth + 1, index, read));
      continue;
    }
    ArrayRef<IOLeaf> held = leaves.take_while(
        [&](const IOLeaf &leaf) { return leaf.path[depth] == index; });
    leaves = leaves.drop_front(held.size());
    parts.push_back(assemble(builder, part, held, depth + 1, vertex, read));
  }
  return builder.construct(type, parts);
}

Value SignatureSide::buildArgument(ShaderBuilder &builder, unsigned index,
                                   Reader read) const {
  const Port &port = ports[index];
  Value value =
      assemble(builder, port.type, getLeaves(index), /*depth=*/0,
               /*vertex=*/0, [&](const IOLeaf &leaf, unsigned vertex) {
                 Value found = read(&leaf - leaves.data(), vertex);
                 // Ports may take one builtin with either sign.
                 return builder.bitcast(found, leaf.type);
               });
  return port.kind == Port::Pointer ? builder.var(port.type, value, port.name)
                                    : value;
}

SmallVector<Value> SignatureSide::extractLeaves(ShaderBuilder &builder,
                                                ArrayRef<Value> arguments,
                                                ValueRange results) const {
  SmallVector<Value> values;
  for (auto [index, port] : llvm::enumerate(ports)) {
    for (const IOLeaf &leaf : getLeaves(index)) {
      bool isResult = port.kind == Port::Result;
      Value part = isResult ? results.front() : arguments[port.position];
      for (unsigned step : leaf.path)
        part =
            isResult ? builder.extract(part, step) : builder.part(part, step);
      values.push_back(isResult ? part : builder.load(part));
    }
  }
  return values;
}

std::string shader::getLeafName(const IOLeaf &leaf) {
  if (!leaf.name.empty())
    return leaf.name.str();
  if (leaf.builtin)
    return stringifyBuiltin(*leaf.builtin).str();
  return "location" + std::to_string(leaf.location.value_or(0));
}

void shader::callInitializer(ShaderBuilder &builder, EntryPointOp entry) {
  if (Attribute initializer = entry->removeDiscardableAttr(kInitializer))
    CallOp::create(builder, Type(), cast<FlatSymbolRefAttr>(initializer),
                   ValueRange());
}
