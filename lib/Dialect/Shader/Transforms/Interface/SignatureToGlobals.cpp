//===- SignatureToGlobals.cpp - Wrap entry functions that have signatures -===//
//
//   func @f(%uv {io<0>}) -> T {io<0>}      interface input @uv io<0>
//   entry_point @f                    =>   interface output @result io<0>
//                                          func @f(%uv) -> T
//                                          func @f_entry() {
//                                            store @result, call @f(load @uv)
//                                          }
//                                          entry_point @f_entry
//
//===----------------------------------------------------------------------===//

#include "ShaderDialect/Dialect/Shader/Reach.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "Signature.h"

namespace mlir::shader {
#define GEN_PASS_DEF_SIGNATURETOGLOBALSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
/// Where one leaf lives in the globals form.
struct Place {
  InterfaceOp variable;
  bool isArrayed = false;
  /// Its number in a `gl_PerVertex` block.
  std::optional<unsigned> member = {};
};

class WrapperBuilder {
public:
  WrapperBuilder(EntryPointOp entry, FuncOp function, ModuleSymbols &symbols,
                 const Reach &reach);
  LogicalResult build();

private:
  InterfaceOp declare(Space space, StringRef name, Type type, IOAttr io);
  Place placeLeaf(const IOLeaf &leaf, Space space, unsigned vertices);
  SmallVector<Place> placeLeaves(ArrayRef<IOLeaf> leaves, Space space);
  Value getPointer(const Place &place, function_ref<Value()> getVertex);
  Value loadInvocationId();
  LogicalResult check(ArrayRef<Port> ports, ArrayRef<IOLeaf> outputs);

  EntryPointOp entry;
  FuncOp function;
  ModuleSymbols &symbols;
  ShaderBuilder builder;
  /// A stage has one variable for a builtin, however many leaves ask for it.
  DenseMap<Builtin, InterfaceOp> builtinInputs;
};
} // namespace

WrapperBuilder::WrapperBuilder(EntryPointOp entry, FuncOp function,
                               ModuleSymbols &symbols, const Reach &reach)
    : entry(entry), function(function), symbols(symbols), builder(function) {
  for (Operation *op : llvm::make_first_range(reach.getVariables()))
    if (auto variable = dyn_cast<InterfaceOp>(op))
      if (IOAttr io = variable.getIoAttr();
          io && io.getBuiltin() && variable.getSpace() == Space::Input &&
          !isa<ArrayType>(variable.getType()))
        builtinInputs[*io.getBuiltin()] = variable;
}

InterfaceOp WrapperBuilder::declare(Space space, StringRef name, Type type,
                                    IOAttr io) {
  auto variable =
      symbols.createVariable<InterfaceOp>(function, space, name, type);
  variable.setIoAttr(io);
  return variable;
}

Place WrapperBuilder::placeLeaf(const IOLeaf &leaf, Space space,
                                unsigned vertices) {
  bool isShared =
      leaf.builtin && space == Space::Input && !isa<ArrayType>(leaf.type);
  if (isShared)
    if (InterfaceOp variable = builtinInputs.lookup(*leaf.builtin))
      return {variable};
  Type type = vertices ? ArrayType::get(leaf.type, vertices) : leaf.type;
  InterfaceOp variable = declare(space, getLeafName(leaf), type, leaf.getIO());
  variable.setQualifiers(leaf.qualifiers & Qualifiers::Relaxed);
  if (isShared)
    builtinInputs[*leaf.builtin] = variable;
  return {variable, vertices != 0};
}

SmallVector<Place> WrapperBuilder::placeLeaves(ArrayRef<IOLeaf> leaves,
                                               Space space) {
  SmallVector<Place> places;
  SmallVector<StructMember> block;
  unsigned blockVertices = 0;
  for (const IOLeaf &leaf : leaves) {
    unsigned vertices = 0;
    if (isArrayed(leaf, entry.getStage(), space))
      vertices = leaf.vertices ? leaf.vertices.getCount()
                               : entry.getModel().getOutputVertices();
    if (!vertices || !leaf.builtin) {
      places.push_back(placeLeaf(leaf, space, vertices));
      continue;
    }
    auto *member = llvm::find_if(block, [&](const StructMember &member) {
      return member.io.getBuiltin() == leaf.builtin && member.type == leaf.type;
    });
    places.push_back({nullptr, /*isArrayed=*/true, member - block.begin()});
    if (member == block.end())
      block.push_back({.name = builder.getStringAttr(getLeafName(leaf)),
                       .type = leaf.type,
                       .io = leaf.getIO()});
    blockVertices = std::max(blockVertices, vertices);
  }
  if (block.empty())
    return places;

  auto type = StructType::get(builder.getContext(),
                              builder.getStringAttr("gl_PerVertex"), block,
                              /*isBlock=*/true, /*id=*/0);
  InterfaceOp variable =
      declare(space, space == Space::Input ? "gl_in" : "gl_out",
              ArrayType::get(type, blockVertices), nullptr);
  for (Place &place : places)
    if (place.member)
      place.variable = variable;
  return places;
}

Value WrapperBuilder::getPointer(const Place &place,
                                 function_ref<Value()> getVertex) {
  InterfaceOp variable = place.variable;
  Value pointer = AddressOfOp::create(builder, variable);
  if (place.isArrayed)
    pointer = builder.element(pointer, getVertex());
  return place.member ? builder.part(pointer, *place.member) : pointer;
}

Value WrapperBuilder::loadInvocationId() {
  IOLeaf leaf;
  leaf.type = builder.getUIntType();
  leaf.builtin = Builtin::InvocationId;
  return builder.load(
      getPointer(placeLeaf(leaf, Space::Input, /*vertices=*/0), nullptr));
}

LogicalResult WrapperBuilder::check(ArrayRef<Port> ports,
                                    ArrayRef<IOLeaf> outputs) {
  Stage stage = entry.getStage();
  if (stage != Stage::Kernel &&
      ports.size() != function.getNumArguments() + function.getNumResults())
    return function.emitError(
        "an entry function takes only inputs and outputs; "
        "declare a resource with 'shader.resource'");
  if (!entry.getModel().getOutputVertices() &&
      llvm::any_of(outputs, [&](const IOLeaf &leaf) {
        return isArrayed(leaf, stage, Space::Output);
      }))
    return entry.emitOpError("needs output_vertices to give control points");
  return success();
}

LogicalResult WrapperBuilder::build() {
  SmallVector<Port> ports = getPorts(function, entry.getStage());
  SignatureSide inputs(ports, entry.getStage(), Space::Input);
  SignatureSide outputs(ports, entry.getStage(), Space::Output);
  if (failed(check(ports, outputs.getLeaves())))
    return failure();
  SmallVector<Place> sources = placeLeaves(inputs.getLeaves(), Space::Input);
  SmallVector<Place> targets = placeLeaves(outputs.getLeaves(), Space::Output);

  builder.setInsertionPointAfter(function);
  FuncOp wrapper = symbols.adopt(FuncOp::create(
      builder, builder.getStringAttr(function.getName() + "_entry"),
      builder.getFunctionType({}, {})));
  entry.setFunction(wrapper.getName());
  builder.setInsertionPointToStart(wrapper.getBody());
  callInitializer(builder, entry);

  SmallVector<Value> arguments(function.getNumArguments());
  auto read = [&](unsigned number, unsigned vertex) {
    return builder.load(
        getPointer(sources[number], [&] { return builder.u32(vertex); }));
  };
  for (auto [index, port] : llvm::enumerate(ports))
    if (port.kind != Port::Result)
      arguments[port.position] = inputs.buildArgument(builder, index, read);
  // What is left are a kernel's arguments.
  for (auto [position, argument] : llvm::enumerate(arguments))
    if (!argument) {
      (void)wrapper.insertArgument(
          wrapper.getNumArguments(), function.getArgumentTypes()[position],
          function.getArgAttrDict(position), function.getLoc());
      argument = wrapper.getArguments().back();
    }

  auto call = CallOp::create(builder, function, arguments);
  for (auto [target, value] :
       llvm::zip_equal(targets, outputs.extractLeaves(builder, arguments,
                                                      call->getResults())))
    builder.store(getPointer(target, [&] { return loadInvocationId(); }),
                  value);
  ReturnOp::create(builder);
  return success();
}

static void removePortAttributes(FuncOp function) {
  for (unsigned position : llvm::seq(function.getNumArguments()))
    for (StringRef name : {ShaderDialect::kIO, kOutParameter, kInOutParameter})
      function.removeArgAttr(position, name);
  if (function.getNumResults())
    function.removeResultAttr(
        0, StringAttr::get(function.getContext(), ShaderDialect::kIO));
}

/// Whether any entry point may need a wrapper; needs no table of symbols.
static bool mayHaveSignatures(ModuleOp module) {
  llvm::SmallDenseSet<StringAttr> entryFunctions;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    if (entry->getDiscardableAttr(kInitializer))
      return true;
    entryFunctions.insert(entry.getFunctionAttr().getAttr());
  }
  return llvm::any_of(module.getOps<FuncOp>(), [&](FuncOp function) {
    return (function.getNumArguments() || function.getNumResults()) &&
           entryFunctions.contains(function.getSymNameAttr());
  });
}

static LogicalResult signatureToGlobals(ModuleOp module) {
  if (!mayHaveSignatures(module))
    return success();
  // No entry point reaches what is added for another.
  SymbolTable original(module);
  ModuleSymbols symbols(module);
  SmallVector<FuncOp> wrapped;
  for (EntryPointOp entry : module.getOps<EntryPointOp>()) {
    auto function = symbols.lookup<FuncOp>(entry.getFunctionAttr());
    bool hasSignature =
        entry.getStage() == Stage::Kernel
            ? !getPorts(function, Stage::Kernel).empty()
            : function.getNumArguments() || function.getNumResults();
    if (!hasSignature && !entry->getDiscardableAttr(kInitializer))
      continue;
    if (failed(WrapperBuilder(entry, function, symbols, Reach(entry, original))
                   .build()))
      return failure();
    wrapped.push_back(function);
  }
  // Not before now, as entry points may share a function.
  llvm::for_each(wrapped, removePortAttributes);
  return success();
}

namespace {
struct SignatureToGlobals
    : shader::impl::SignatureToGlobalsPassBase<SignatureToGlobals> {
  void runOnOperation() override {
    if (failed(signatureToGlobals(getOperation())))
      signalPassFailure();
  }
};
} // namespace
