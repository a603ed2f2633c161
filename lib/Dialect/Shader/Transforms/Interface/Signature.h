//===- Signature.h - Taking signatures apart ------------------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_INTERFACE_SIGNATURE_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_INTERFACE_SIGNATURE_H

#include "ShaderDialect/Dialect/Shader/ShaderBuilder.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader {

/// The inputs, or the outputs, of an entry function in signature form. Builtins
/// that the stage lacks, which a shared struct may hold, are left out.
class SignatureSide {
public:
  SignatureSide(ArrayRef<Port> ports, Stage stage, Space space);

  /// The leaves of all ports, in order.
  ArrayRef<IOLeaf> getLeaves() const { return leaves; }

  /// Gives leaf `number`, of `vertex` if the leaf is in an array of vertices.
  using Reader = function_ref<Value(unsigned number, unsigned vertex)>;
  /// Builds the argument for port `index`. Parts that are not leaves of this
  /// side are zero, and a pointer is one to a new variable.
  Value buildArgument(ShaderBuilder &builder, unsigned index,
                      Reader read) const;

  /// Gives the value of each leaf, from the results of the function and the
  /// arguments that were built for its ports.
  SmallVector<Value> extractLeaves(ShaderBuilder &builder,
                                   ArrayRef<Value> arguments,
                                   ValueRange results) const;

private:
  ArrayRef<IOLeaf> getLeaves(unsigned index) const {
    return getLeaves().slice(starts[index], starts[index + 1] - starts[index]);
  }

  ArrayRef<Port> ports;
  SmallVector<IOLeaf> leaves;
  /// Where the leaves of each port start, and where the last port's end.
  SmallVector<unsigned> starts = {0};
};

/// The name of `leaf` in the source, else that of its builtin or its location.
std::string getLeafName(const IOLeaf &leaf);

/// Calls the initialiser of `entry`, if any, and takes it off `entry`.
void callInitializer(ShaderBuilder &builder, EntryPointOp entry);

} // namespace mlir::shader

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_TRANSFORMS_INTERFACE_SIGNATURE_H
