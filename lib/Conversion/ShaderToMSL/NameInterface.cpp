//===- NameInterface.cpp - The names that a host sees ---------------------===//
//
// Hosts find arguments and attributes by name in Metal's reflection, so these
// are renamed as SPIRV-Cross renames them, even where Metal would not mind.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/MSL/Names.h"
#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// A variable without a name needs one only where others are derived from it.
static std::string makeUpName(VariableOpInterface variable) {
  // A block with no name of its own takes its type's, as `Camera camera`.
  if (auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
      block && isa<ResourceOp>(*variable) && !block.getSourceName().empty() &&
      llvm::isAlpha(block.getSourceName()[0])) {
    std::string name = block.getSourceName().str();
    if (llvm::none_of(name, llvm::isLower))
      return getHostName(StringRef(name).lower());
    return getHostName(llvm::isUpper(name[0])
                           ? llvm::toLower(name[0]) + name.substr(1)
                           : name + "Block");
  }
  if (auto port = dyn_cast<InterfaceOp>(*variable);
      port && port.getId() && !isScalarOrVector(port.getType()))
    return "m_" + llvm::utostr(*port.getId());
  if (auto resource = dyn_cast<ResourceOp>(*variable);
      resource && resource.getId() &&
      isa<SampledImageType>(stripArrays(resource.getType())))
    return "_" + llvm::utostr(*resource.getId());
  return "";
}

static bool isBuiltin(InterfaceOp variable) {
  IOAttr io = variable.getIoAttr();
  auto block = dyn_cast<StructType>(stripArrays(variable.getType()));
  if (block && block.size() && block.getMember(0).io)
    io = block.getMember(0).io;
  return io && io.getBuiltin();
}

void msl::nameInterface(ModuleOp module) {
  llvm::StringMap<unsigned> blocks[2];
  auto rename = [&](auto variable, llvm::StringMap<unsigned> *seen) {
    StringRef own = variable.getSourceName();
    std::string name = own.empty() ? makeUpName(variable) : getHostName(own);
    if (unsigned earlier = seen ? (*seen)[name]++ : 0; earlier && !name.empty())
      name += "_" + llvm::utostr(earlier);
    if (name != own)
      variable.setDebugNameAttr(StringAttr::get(module.getContext(), name));
  };
  for (Operation &op : *module.getBody()) {
    if (auto resource = dyn_cast<ResourceOp>(op))
      rename(resource, nullptr);
    else if (auto port = dyn_cast<InterfaceOp>(op); port && !isBuiltin(port))
      rename(port, isScalarOrVector(port.getType())
                       ? nullptr
                       : &blocks[port.getSpace() == Space::Input]);
  }
}
