"""Prints a module with one entry point for each intrinsic in the documented table."""

import re
import sys
from pathlib import Path

INT = sys.argv[2]
VECTOR = "vector<3xf32>"
MATRIX = f"!shader.matrix<4 x {VECTOR}>"
TYPES = {
    "Primitive": INT, "Number": INT, "Integer": INT, "Index": INT, "Signed": "si32",
    "Float": VECTOR, "FloatVector": VECTOR, "Float3": VECTOR, "Column": VECTOR, "F32x3": VECTOR,
    "Bools": "vector<3xi1>", "BoolShape": "vector<3xi1>", "IntShape": f"vector<3x{INT}>",
    "Matrix": MATRIX, "Square": f"!shader.matrix<3 x {VECTOR}>", "Row": "vector<4xf32>",
    "Transposed": "!shader.matrix<3 x vector<4xf32>>", "Component": "f32", "FloatScalar": "f32",
    "Image": "!shader.image<f32, d3>", "SampledImage": "!shader.sampled_image<<f32, d3>>",
    "ImageExtent": f"vector<3x{INT}>", "Direction": VECTOR, "Bool": "i1", "U32": "ui32",
    "U32x4": "vector<4xui32>", "F32": "f32", "F32x2": "vector<2xf32>", "F32x4": "vector<4xf32>",
    "Address": "ui64", "Scene": "!shader.acceleration_structure"}
# The kind of declaration, space and pointee of each operand that is a pointer.
POINTERS = {
    "Interpolant": ("interface", "input", VECTOR),
    "Query": ("global", "private", "!shader.ray_query"),
    "trace_ray": ("global", "ray_payload", "f32"),
    "execute_callable": ("global", "callable_data", "f32"),
    "emit_mesh_tasks_with_payload": ("global", "task_payload", "f32")}
ONE = "workgroup_size = array<i32: 1>"
MODELS = {
    "All": "vertex", "Derivative": "fragment", "Tracing": "ray_generation",
    "Fragment": "fragment, modes = [pixel_interlock_ordered]", "Task": f"task, {ONE}",
    "Geometry": "geometry, modes = [input_points, output_points], output_vertices = 1",
    "Mesh": f"mesh, modes = [output_points], {ONE}, output_vertices = 1, output_primitives = 1",
    "Intersection": "intersection", "AnyHit": "any_hit"}

for key, (kind, space, pointee) in POINTERS.items():
    print(f"shader.{kind} {space} @{key}_data : {pointee}", "io<location = 0>" * (space == "input"))

table = Path(sys.argv[1]).read_text().partition("## Intrinsics")[2]
rows = re.findall(r"\| `(\w+)` \|(.*)\|(.*)\|.*\| (\w+).*\|", table)
for name, operands, results, stages in rows:
    print(f'shader.entry_point "{name}" @{name} <{MODELS[stages]}>\nshader.func @{name}() {{')
    types = []
    for number, slot in enumerate(re.findall(r"\w+", operands)):
        if slot in TYPES:
            types.append(TYPES[slot])
            maker = "undef" if slot in ("Image", "SampledImage", "Scene") else "constant zero"
            if name == "subgroup_clustered_rotate" and number == 2:
                maker = "constant 1"
        else:
            key = slot if slot in POINTERS else name
            types.append(f"!shader.ptr<{POINTERS[key][2]}, {POINTERS[key][1]}>")
            maker = f"address_of @{key}_data"
        print(f"%{number} = shader.{maker} : {types[-1]}")
    arguments = ", ".join(f"%{number}" for number in range(len(types)))
    outputs = ", ".join(TYPES[slot] for slot in re.findall(r"\w+", results))
    print(f"shader.intrinsic {name}({arguments}) : ({', '.join(types)}) -> ({outputs})")
    print("shader.return\n}")
