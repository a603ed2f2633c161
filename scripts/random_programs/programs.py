"""Whole shaders: the interface around a random body."""

from random import Random

from .expressions import (Array, Matrix, Type, Variable, Vector, leaves)
from .statements import Statements

INVOCATIONS = 8


def block_layout(random: Random, rules: list[str]) -> str:
    return f"{random.choice(rules)}, {random.choice(['row_major', 'column_major'])}"


def compute_shader(seed: int) -> str:
    """Reads two blocks of random layout, and writes a third."""
    random = Random(seed)
    program = Statements(random)
    program.emit("#version 450")
    program.emit("#extension GL_EXT_scalar_block_layout : require")
    program.emit(f"layout(local_size_x = {INVOCATIONS}) in;")
    program.structs.append(program.struct(0.3))
    item = program.struct(0.5)

    rules = ["std140", "std430", "scalar"]
    for binding, storage in enumerate(["uniform", "readonly buffer"]):
        layout = block_layout(random, ["std140", "scalar"] if binding == 0 else rules)
        members = [Variable(program.fresh("u"), program.any_type(0.5), False, True)
                   for _ in range(random.randint(1, 4))]
        with program.braces(f"layout(binding = {binding}, {layout}) {storage} In{binding}", ";"):
            for member in members:
                program.emit(f"{member.type} {member.name};")
            if binding == 1:
                program.emit(f"{item} model;")
        program.scope += members
    with program.braces(f"layout(binding = 2, {block_layout(random, rules)}) buffer Out", ";"):
        for declaration in ["uint hashes", f"{item} items", "float blends"]:
            program.emit(f"{declaration}[{INVOCATIONS}];")

    program.body()
    with program.braces("void main()"):
        program.emit("uint id = gl_GlobalInvocationID.x;")
        program.emit(f"if (id >= {INVOCATIONS}u || gl_GlobalInvocationID.yz != uvec2(0)) return;")
        program.emit("hash = id * 2654435761u;")
        program.emit("run();")
        program.emit("hashes[id] = hash;")
        program.emit("blends[id] = blend;")
        if program.chance(0.5):
            program.emit("items[id] = model;")
        for _ in range(3):
            path, type_ = program.place(Variable("items[id]", item), 1, whole=0.25)
            program.emit(f"{path} = {program.value(type_, 2)};")
    return "\n".join(program.lines) + "\n"


def flutter_shader(seed: int) -> str:
    """Reads loose uniforms and an image, and returns its results as a colour."""
    random = Random(seed)
    program = Statements(random)
    program.emit("#version 460 core")
    program.emit("out vec4 color;")
    program.emit("uniform sampler2D image;")
    program.structs.append(program.struct(0.3))
    for _ in range(random.randint(1, 4)):
        vector, side = Vector("float", random.randint(1, 4)), random.randint(2, 4)
        types: list[Type] = [vector, vector, Matrix(side, side), Array(vector, 3)]
        uniform = Variable(program.fresh("u"), random.choice(types), False, True)
        program.emit(f"uniform {uniform.type} {uniform.name};")
        program.scope.append(uniform)

    program.body()
    with program.braces("void main()"):
        program.emit("ivec2 pixel = ivec2(gl_FragCoord.xy);")
        program.emit("float texel = texelFetch(image, pixel % textureSize(image, 0), 0).r;")
        program.emit("hash = uint(pixel.x + pixel.y * 64) * 2654435761u + uint(texel > 0.3);")
        program.emit("run();")
        for variable in program.scope:
            if variable.writable:
                program.absorb(*next(leaves(variable.name, variable.type)))
        program.emit("color = vec4(uvec3(hash, hash >> 11, hash >> 22) % 61u, blend);")
    return "\n".join(program.lines) + "\n"
