//===- MeshOutput.h - The mesh that a mesh function fills -----------------===//

#ifndef SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_MESHOUTPUT_H
#define SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_MESHOUTPUT_H

#include "StageRecords.h"

namespace mlir::shader::msl {

/// Calls a method without a result on an argument of the entry function.
void callSetter(ShaderBuilder &b, ArgumentOp object, StringRef method,
                ValueRange values);

/// Metal's `mesh` argument, which takes whole vertices and primitives.
class MeshOutput {
public:
  struct Shape {
    uint32_t maxVertices, maxPrimitives;
    /// The vertices of one primitive: 1 to 3.
    unsigned corners;
  };
  /// Returns a pointer to what the shader has written to a field.
  using Locator = function_ref<Value(const Field &)>;

  /// Declares the argument, or refuses a shape that Metal lacks. `outputs` must
  /// outlive this object.
  MeshOutput(Lowering &lowering, ArrayRef<StageVariable> outputs, Shape shape);

  /// Null if the stage has no output for a primitive.
  StructType getPrimitiveType() const { return primitive.type; }
  Value gatherPrimitive(ShaderBuilder &b, Locator locate) const {
    return gather(b, primitive, locate);
  }

  void setVertex(ShaderBuilder &b, Value index, Locator locate) const;
  void setPrimitive(ShaderBuilder &b, Value index, Value value) const {
    callSetter(b, mesh, "set_primitive", {index, value});
  }
  /// `corners` are the vertices of the primitive `index`.
  void setIndices(ShaderBuilder &b, Value index, ValueRange corners) const;
  void setPrimitiveCount(ShaderBuilder &b, Value count) const {
    callSetter(b, mesh, "set_primitive_count", count);
  }

private:
  /// The struct of a vertex or of a primitive, and where its members come from.
  struct Element {
    struct Source {
      /// Null for the size of a point that the shader leaves at 1.
      const Field *field;
      unsigned member;
    };
    SmallVector<StructMember> members;
    SmallVector<Source> sources;
    StructType type;

    void add(const Field &field, Type type, IOAttr io);
    void addBuiltin(Builtin builtin, Type type);
    std::optional<unsigned> find(Builtin builtin) const;
  };

  void addDistance(const Field &field);
  void addClipping();
  void addField(const Field &field);
  void finish(Element &element, StringRef name);
  Type getLimit(uint32_t count, uint32_t limit, StringRef what);
  Value gather(ShaderBuilder &b, const Element &element, Locator locate) const;

  Lowering &lowering;
  SmallVector<const Field *> distances;
  Element vertex, primitive;
  ArgumentOp mesh;
};

} // namespace mlir::shader::msl

#endif // SHADERDIALECT_LIB_CONVERSION_SHADERTOMSL_STAGES_MESHOUTPUT_H
