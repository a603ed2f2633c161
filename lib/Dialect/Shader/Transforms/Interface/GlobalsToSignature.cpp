//===- GlobalsToSignature.cpp - The interface as a signature --------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_GLOBALSTOSIGNATUREPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
class SignatureBuilder {
public:
  explicit SignatureBuilder(Program &program)
      : program(program), function(program.getEntryFunction()),
        b(&function.getBody()->front()) {}
  LogicalResult run();

private:
  StructType makeStruct(MutableArrayRef<InterfaceOp> variables,
                        StringRef suffix);
  ArrayRef<AddressOfOp> getAddresses(InterfaceOp variable) {
    return addresses[variable.getSymNameAttr()];
  }
  void replace(InterfaceOp variable, Value pointer);
  void view(InterfaceOp variable, Value value);
  void addInputs(MutableArrayRef<InterfaceOp> inputs);
  Type addOutputs(MutableArrayRef<InterfaceOp> outputs);

  Program &program;
  FuncOp function;
  /// Inserts ahead of the original body.
  ShaderBuilder b;
  AddressMap addresses;
};
} // namespace

/// By location, with builtins last in the order of their declarations.
static bool comesBefore(InterfaceOp a, InterfaceOp b) {
  auto getOrder = [](IOAttr io) {
    return std::tuple(io.getBuiltin().has_value(), io.getPlace(),
                      io.getComponent(), io.getIndex());
  };
  auto first = getOrder(a.getIoAttr()), second = getOrder(b.getIoAttr());
  return first == second ? a != b && a->isBeforeInBlock(b) : first < second;
}

static StringRef getName(InterfaceOp variable) {
  std::optional<Builtin> builtin = variable.getIoAttr().getBuiltin();
  StringRef name = variable.getSourceName();
  return name.empty() && builtin ? stringifyBuiltin(*builtin) : name;
}

StructType SignatureBuilder::makeStruct(MutableArrayRef<InterfaceOp> variables,
                                        StringRef suffix) {
  SmallVector<StructMember, 16> members;
  for (InterfaceOp variable : variables)
    members.push_back({.name = b.getStringAttr(getName(variable)),
                       .type = variable.getType(),
                       .io = variable.getIoAttr()});
  return StructType::get(b.getContext(),
                         b.getStringAttr(function.getSourceName() + suffix),
                         members, /*isBlock=*/false, /*id=*/0);
}

void SignatureBuilder::replace(InterfaceOp variable, Value pointer) {
  for (AddressOfOp address : getAddresses(variable))
    address.replaceAllUsesWith(pointer);
}

void SignatureBuilder::view(InterfaceOp variable, Value value) {
  replace(variable,
          ViewOp::create(b, PointerType::get(value.getType(), Space::Input),
                         value));
}

void SignatureBuilder::addInputs(MutableArrayRef<InterfaceOp> inputs) {
  auto *builtins = llvm::partition_point(inputs, [](InterfaceOp input) {
    return !input.getIoAttr().getBuiltin();
  });
  MutableArrayRef<InterfaceOp> located(inputs.begin(), builtins);
  SmallVector<Attribute> attributes;
  auto addParameter = [&](Type type, StringRef name, IOAttr io) {
    SmallVector<NamedAttribute, 2> list;
    if (io)
      list.push_back(b.getNamedAttr(ShaderDialect::kIO, io));
    list.push_back(b.getNamedAttr(ShaderDialect::kName, b.getStringAttr(name)));
    attributes.push_back(b.getDictionaryAttr(list));
    return function.getBody()->addArgument(type, function.getLoc());
  };
  if (!located.empty()) {
    Value in = addParameter(makeStruct(located, "_in"), "in", nullptr);
    for (auto [index, input] : llvm::enumerate(located))
      view(input, b.extract(in, index));
  }
  for (InterfaceOp input : llvm::make_range(builtins, inputs.end()))
    view(input,
         addParameter(input.getType(), getName(input), input.getIoAttr()));
  function.setParameterAttrs(attributes);
}

Type SignatureBuilder::addOutputs(MutableArrayRef<InterfaceOp> outputs) {
  StructType type = makeStruct(outputs, "_out");
  auto out = VarOp::create(b, type, b.getStringAttr("out"), b.zero(type),
                           Space::Output);
  for (auto [index, output] : llvm::enumerate(outputs)) {
    Value member = b.part(out, index);
    replace(output, member);
    if (Value initial = getInitialValue(b, output))
      b.store(member, initial);
  }
  for (ReturnOp exit : collectOps<ReturnOp>(function))
    exit.getValueMutable().assign(ShaderBuilder(exit).load(out));
  return type;
}

LogicalResult SignatureBuilder::run() {
  if (function.getNumArguments() || function.getNumResults())
    return success();
  SmallVector<InterfaceOp, 16> inputs, outputs;
  for (InterfaceOp variable : program.getModule().getOps<InterfaceOp>()) {
    IOAttr io = variable.getIoAttr();
    if (!io || (!io.getBuiltin() &&
                isa<StructType, ArrayType, MatrixType>(variable.getType())))
      return variable.emitError()
             << "'" << variable.getSourceName()
             << "' is not flat; run --shader-flatten-interface";
    (variable.getSpace() == Space::Input ? inputs : outputs)
        .push_back(variable);
  }
  llvm::sort(inputs, comesBefore);
  llvm::sort(outputs, comesBefore);
  addresses = collectAddresses(program.getModule());
  auto variables = llvm::concat<InterfaceOp>(inputs, outputs);
  for (InterfaceOp variable : variables)
    for (AddressOfOp address : getAddresses(variable))
      if (!function->isAncestor(address))
        return address.emitError(
            "only the entry function can name an interface "
            "variable; run --shader-hoist-globals");
  addInputs(inputs);
  SmallVector<Type, 1> results;
  if (!outputs.empty())
    results.push_back(addOutputs(outputs));
  function.setFunctionTypeAttr(internTypeAttr(internFunction(
      b.getContext(), llvm::to_vector(function.getBody()->getArgumentTypes()),
      results)));
  for (InterfaceOp variable : variables) {
    for (AddressOfOp address : getAddresses(variable))
      address.erase();
    program.erase(variable);
  }
  return success();
}

namespace {
struct GlobalsToSignature
    : ProgramPass<
          shader::impl::GlobalsToSignaturePassBase<GlobalsToSignature>> {
  LogicalResult run(Program &program) override {
    return SignatureBuilder(program).run();
  }
};
} // namespace
