"""Whole GLSL shaders: the interface around a random body."""

from random import Random

from .discards import DEMOTE, Discards
from .expressions import (Array, Matrix, Type, Variable, Vector, leaves)
from .fragment_effects import FragmentEffects
from .shared_memory import WORKGROUP_SIZE, SharedMemory
from .statements import Statements

INVOCATIONS = 8
PIXEL_HASH = "uint(pixel.x + pixel.y * 64) * 2654435761u"
# Small enough that a difference of one is beyond the verifier's tolerance.
HASH_COLOR = "vec4(hash % 61u, (hash >> 11) % 61u, (hash >> 22) % 61u, blend)"


def absorb_globals(program: Statements) -> None:
    for variable in program.scope:
        if variable.writable:
            program.absorb(*next(leaves(variable.name, variable.type)))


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

    program.globals_and_callees()
    program.root("run", 3)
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


def effect(seed: int, has_block: bool, fetches: bool = True) -> str:
    """Reads uniforms and an image, and returns its results as a colour."""
    random = Random(seed)
    program = Discards(random, random.choice([[], ["discard"], ["discard"], [DEMOTE]]))
    program.emit("#version 460 core")
    program.extensions()
    program.emit("out vec4 color;")
    program.emit("uniform sampler2D image;")
    program.structs.append(program.struct(0.3))
    declarations = []
    for _ in range(random.randint(1, 4)):
        vector, side = Vector("float", random.randint(1, 4)), random.randint(2, 4)
        types: list[Type] = [vector, vector, Matrix(side, side), Array(vector, 3)]
        uniform = Variable(program.fresh("u"), random.choice(types), False, True)
        declarations.append(f"{uniform.type} {uniform.name};")
        program.scope.append(uniform)
    program.emit(f"uniform In {{ {' '.join(declarations)} }};" if has_block else
                 " ".join(f"uniform {declaration}" for declaration in declarations))

    program.globals_and_callees()
    program.root("run", 3)
    with program.braces("void main()"):
        program.emit("ivec2 pixel = ivec2(gl_FragCoord.xy);")
        program.emit("float texel = texelFetch(image, pixel % textureSize(image, 0), 0).r;"
                     if fetches else "float texel = texture(image, gl_FragCoord.xy / 16.0).r;")
        program.emit(f"hash = {PIXEL_HASH} + uint(texel > 0.3);")
        program.emit("run();")
        absorb_globals(program)
        program.emit(f"color = {HASH_COLOR};")
    return "\n".join(program.lines) + "\n"


def flutter_shader(seed: int) -> str:
    """With loose uniforms, as Flutter has them and Metal does not."""
    return effect(seed, has_block=False)


def portable_shader(seed: int) -> str:
    """With a uniform block, which every target takes."""
    return effect(seed, has_block=True)


def es100_shader(seed: int) -> str:
    """Samples its image, since GLSL ES 100 cannot fetch a texel."""
    return effect(seed, has_block=True, fetches=False)


def fragment_shader(seed: int) -> str:
    """Discards or demotes some pixels, among derivatives and writes to a buffer."""
    random = Random(seed)
    program = FragmentEffects(random, random.choice([
        ["discard"], ["discard"], ["terminateInvocation"], [DEMOTE], [DEMOTE],
        ["discard", DEMOTE]]))
    program.emit("#version 460")
    program.extensions()
    program.emit("layout(location = 0) out vec4 color;")
    program.emit("layout(binding = 0) uniform In { uint salt; };")
    program.resources()
    program.globals_and_callees()
    program.root("run", 3)
    with program.braces("void main()"):
        program.emit("ivec2 pixel = ivec2(gl_FragCoord.xy);")
        program.emit(f"hash = {PIXEL_HASH} + salt * 40503u;")
        program.before_run()
        program.emit("run();")
        program.after_run()
        absorb_globals(program)
        program.emit(f"color = {HASH_COLOR};")
    return "\n".join(program.lines) + "\n"


def shared_memory_shader(seed: int) -> str:
    """One workgroup, whose invocations exchange values between barriers."""
    program = SharedMemory(Random(seed))
    program.emit("#version 450")
    program.emit(f"layout(local_size_x = {WORKGROUP_SIZE}) in;")
    # Not arrays of scalars, whose stride glslang 11 would give to the shared arrays too.
    program.emit("struct Result { uint hash; float blend; };")
    program.emit(f"layout(binding = 0) buffer Data {{ Result results[{WORKGROUP_SIZE}]; }};")
    program.shared_variables()
    program.globals_and_callees()
    phases = [program.phase() for _ in range(2)]
    with program.braces("void main()"):
        program.emit("if (gl_WorkGroupID != uvec3(0)) return;")
        program.emit("id = gl_LocalInvocationIndex;")
        program.emit("hash = (id + results[id].hash * 64u) * 2654435761u;")
        program.run_phases(phases)
        program.emit("results[id] = Result(hash, blend);")
    return "\n".join(program.lines) + "\n"
