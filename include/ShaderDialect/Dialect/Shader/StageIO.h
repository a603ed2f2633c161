//===- StageIO.h - What a stage takes in and gives out --------------------===//
//
// Both forms of an entry point are read the same way: interface variables,
// parameters and results are ports, and a port is a tree of structs whose
// leaves each have a builtin or a location.
//
//===----------------------------------------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_STAGEIO_H
#define SHADERDIALECT_DIALECT_SHADER_STAGEIO_H

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

namespace mlir::shader {

/// Marks a module whose ray flags may skip all triangles or all boxes.
constexpr StringLiteral kSkipsPrimitives = "shader.skips_primitives";

/// Mark a `function` pointer parameter of an entry function as an output, or as
/// both an input and an output. Without either it is an input.
constexpr StringLiteral kOutParameter = "shader.out";
constexpr StringLiteral kInOutParameter = "shader.inout";
/// On an entry point, names a function that runs before the entry function.
constexpr StringLiteral kInitializer = "shader.initializer";

/// The most leaves of one port, and the first location that is out of range.
constexpr unsigned kMaxLocations = 4096;

struct Port {
  enum Kind { Variable, Argument, Pointer, Result };

  Kind kind;
  /// The type of the value, also where a pointer to it is passed.
  Type type;
  IOAttr io;
  StringRef name;
  bool isInput;
  bool isOutput;
  /// The number of an `Argument` or `Pointer` among the parameters.
  unsigned position = 0;
};

Port getPort(InterfaceOp variable);
/// The ports of an entry function: parameters, then the result. Parameters that
/// the host binds, such as buffers and a kernel's arguments, are not ports.
SmallVector<Port> getPorts(FuncOp function, Stage stage);

struct IOLeaf {
  /// The step of a path that enters `vertices`.
  static constexpr unsigned kEachVertex = ~0u;

  /// Member numbers from the port down to the leaf.
  SmallVector<unsigned, 4> path;
  StringRef name;
  Type type;
  /// The array over vertices or primitives that holds the leaf, if any.
  ArrayType vertices;
  Qualifiers qualifiers = Qualifiers::None;

  // The parts of an `IOAttr`, with what follows from the enclosing structs.
  std::optional<Builtin> builtin;
  std::optional<uint32_t> location;
  uint32_t component = 0;
  std::optional<uint32_t> index;
  IOFlags flags = IOFlags::None;

  IOAttr getIO() const;
};

/// The leaves of `port` as an input or output of `stage`, in order. Stops after
/// the first leaf past `kMaxLocations`.
SmallVector<IOLeaf, 1> getLeaves(const Port &port, Stage stage, Space space);

/// Whether `stage` has `builtin` in the input or output `space`.
bool hasBuiltin(Stage stage, Space space, Builtin builtin);
/// Whether `builtin` is a member of GLSL's `gl_PerVertex`.
bool isVertexBuiltin(Builtin builtin);

/// Whether `builtin` holds the indices of a mesh's primitives.
bool isIndexBuiltin(Builtin builtin);

/// What a member has from its `own` attribute, which may be null, and from the
/// `whole`. A location that it states goes to `nextLocation`.
IOAttr getMemberIO(IOAttr whole, IOAttr own, uint32_t &nextLocation);
/// Whether a stage has one `leaf` for each vertex or primitive.
bool isArrayed(const IOLeaf &leaf, Stage stage, Space space);
/// Whether `variable` is an array with an element for each vertex or primitive.
bool hasVertices(InterfaceOp variable, Stage stage);
/// The flags that `leaf` has by being what and where it is, stated or not.
IOFlags getImpliedFlags(const IOLeaf &leaf, Stage stage, Space space);

/// The locations that `type` takes, or `kMaxLocations` if those are too few.
unsigned getLocationCount(Type type);

/// The control points of a patch, which two sources state. 0 states nothing,
/// and different numbers are an error.
FailureOr<uint32_t> joinControlPoints(Location loc, uint32_t a, uint32_t b);

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_STAGEIO_H
