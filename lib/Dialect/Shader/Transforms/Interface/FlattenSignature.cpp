//===- FlattenSignature.cpp - Give a signature Metal's shape --------------===//
//
//   func @f(%v: {a io<0>, {id io<vertex_index>, b io<1>}}) -> T
//   =>
//   func @f(%in: "f_in" {a io<0>, b io<1>}, %id io<vertex_index>) -> "f_out"
//
// The body first rebuilds the old parameters, and each return fills the new
// struct.
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "Signature.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shader {
#define GEN_PASS_DEF_FLATTENSIGNATUREPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

/// The type of `leaf` once it is out of its structs.
static Type getFlatType(const IOLeaf &leaf) {
  return leaf.vertices ? leaf.vertices.withElement(leaf.type) : leaf.type;
}

namespace {
/// Collects leaves as the members of one struct, under distinct names.
class FlatStruct {
public:
  unsigned add(const IOLeaf &leaf) {
    std::string wanted = getLeafName(leaf), name = wanted;
    while (!names.insert(name).second)
      name = wanted + "_" + std::to_string(++suffix);
    members.push_back({.name = StringAttr::get(leaf.type.getContext(), name),
                       .type = getFlatType(leaf),
                       .qualifiers = leaf.qualifiers & Qualifiers::Relaxed,
                       .io = leaf.getIO()});
    return members.size() - 1;
  }
  /// Null if there are no members.
  StructType getType(const Twine &name) const {
    if (members.empty())
      return nullptr;
    return StructType::get(members.front().type.getContext(), name, members);
  }

private:
  SmallVector<StructMember> members;
  llvm::StringSet<> names;
  unsigned suffix = 0;
};
} // namespace

static Value addParameter(FuncOp function, StringRef name, Type type,
                          IOAttr io = {}) {
  Builder builder(function);
  SmallVector<NamedAttribute, 2> attributes = {
      {ShaderDialect::kName, builder.getStringAttr(name)}};
  if (io)
    attributes.emplace_back(ShaderDialect::kIO, io);
  return appendParameter(function, type, attributes);
}

/// Appends the flat parameters, and gives the value of each leaf.
static SmallVector<Value> addInputs(ShaderBuilder &builder, FuncOp function,
                                    StringRef name, ArrayRef<IOLeaf> leaves) {
  FlatStruct located;
  for (const IOLeaf &leaf : leaves)
    if (!leaf.builtin)
      located.add(leaf);
  Value stageIn;
  if (StructType type = located.getType(name + "_in"))
    stageIn = addParameter(function, "in", type);

  SmallVector<Value> values;
  unsigned member = 0;
  DenseMap<std::pair<Builtin, Type>, Value> builtins;
  for (const IOLeaf &leaf : leaves) {
    if (!leaf.builtin) {
      values.push_back(builder.extract(stageIn, member++));
      continue;
    }
    Type type = getFlatType(leaf);
    Value &parameter = builtins[{
        *leaf.builtin, isIntegerLike(type) ? withSign(type, false) : type}];
    if (!parameter)
      parameter = addParameter(function, getLeafName(leaf), type, leaf.getIO());
    values.push_back(parameter);
  }
  return values;
}

static void replaceOutputs(FuncOp function, StringRef name,
                           const SignatureSide &outputs,
                           ArrayRef<Value> arguments) {
  FlatStruct members;
  for (const IOLeaf &leaf : outputs.getLeaves())
    members.add(leaf);
  Type type = members.getType(name + "_out");
  for (ReturnOp exit : collectOps<ReturnOp>(function)) {
    ShaderBuilder builder(exit);
    SmallVector<Value, 1> result;
    if (type)
      result.push_back(
          builder.construct(type, outputs.extractLeaves(builder, arguments,
                                                        exit->getOperands())));
    exit->setOperands(result);
  }
  function.removeResAttrsAttr();
  function.setFunctionType(
      FunctionType::get(function.getContext(), function.getArgumentTypes(),
                        type ? ArrayRef(type) : ArrayRef<Type>()));
}

static void flatten(EntryPointOp entry, FuncOp function) {
  SmallVector<Port> ports = getPorts(function, entry.getStage());
  SignatureSide inputs(ports, entry.getStage(), Space::Input);
  SignatureSide outputs(ports, entry.getStage(), Space::Output);
  ShaderBuilder builder(&function.getBody()->front());
  callInitializer(builder, entry);

  SmallVector<Value> arguments(function.getNumArguments());
  SmallVector<Value> values =
      addInputs(builder, function, entry.getName(), inputs.getLeaves());
  auto read = [&](unsigned number, unsigned vertex) {
    return inputs.getLeaves()[number].vertices
               ? builder.extract(values[number], vertex)
               : values[number];
  };
  BitVector replaced(function.getNumArguments());
  for (auto [index, port] : llvm::enumerate(ports)) {
    if (port.kind == Port::Result)
      continue;
    arguments[port.position] = inputs.buildArgument(builder, index, read);
    function.getArgument(port.position)
        .replaceAllUsesWith(arguments[port.position]);
    replaced.set(port.position);
  }
  (void)function.eraseArguments(replaced);
  replaceOutputs(function, entry.getName(), outputs, arguments);
}

namespace {
struct FlattenSignature
    : shader::impl::FlattenSignaturePassBase<FlattenSignature> {
  void runOnOperation() override {
    ModuleOp module = getOperation();
    SymbolTable symbols(module);
    DenseMap<StringAttr, unsigned> users;
    for (const auto &[callee, calls] : collectCalls(module))
      users[callee] = calls.size();
    for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
      ++users[entry.getFunctionAttr().getAttr()];
      if (auto initializer =
              entry->getAttrOfType<FlatSymbolRefAttr>(kInitializer))
        ++users[initializer.getAttr()];
    }

    for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
      StringAttr name = entry.getFunctionAttr().getAttr();
      auto function = symbols.lookup<FuncOp>(name);
      if (getPorts(function, entry.getStage()).empty() &&
          !entry->getDiscardableAttr(kInitializer))
        continue;
      // Whoever else names the function keeps its old signature.
      if (--users[name]) {
        FuncOp copy = function.clone();
        copy.setDebugName(function.getSourceName());
        copy.removeIdAttr();
        entry.setFunction(symbols.insert(copy, ++Block::iterator(function)));
        function = copy;
      }
      flatten(entry, function);
    }
  }
};
} // namespace
