"""Whole modules: the interface around random functions."""

from random import Random

from ..expressions import BOOL, FLOAT, UINT, Array, Struct, Vector
from .functions import Functions
from .module import BUFFER
from .places import Place

MEMORY_MODEL = "OpMemoryModel Logical GLSL450"


def builtin(program: Functions, name: str, type_: Vector) -> Place:
    place = program.variable(type_, "Input")
    program.decorate(f"OpDecorate {place.id} BuiltIn {name}")
    return place


def declare_globals(program: Functions, spaces: list[str]) -> list[Place]:
    """A scalar, and something else, in each of `spaces`."""
    variables = [program.variable(type_, space)
                 for space in spaces for type_ in [program.scalar, program.any_type()]]
    for variable in variables:
        program.allow_aliasing(variable.id)
    program.places += variables
    return variables


def declare_buffer(program: Functions, binding: int) -> Place:
    block = Struct(program.fresh("Block"),
                   (program.scalar, program.vector, Array(program.scalar, 2), program.aggregate))
    buffer = program.variable(block, BUFFER)
    program.decorate(f"OpDecorate {program.type_id(block, in_buffer=True)} Block")
    program.decorate(f"OpDecorate {buffer.id} DescriptorSet 0")
    program.decorate(f"OpDecorate {buffer.id} Binding {binding}")
    program.allow_aliasing(buffer.id)
    program.places.append(buffer)
    return buffer


def run(program: Functions, variables: list[Place], salt: str) -> str:
    """Emits the work of `main`, and returns the hash of all that it computed."""
    program.emit("OpStore", program.hash.id, salt)
    for variable in variables:
        number = program.compute("OpIAdd", program.scalar, salt, program.literal(program.scalar))
        program.store(variable, program.convert(number, program.scalar, variable.type))
    program.earlier.append((salt, program.scalar))
    program.local(program.vector)
    program.block(2, 3)
    program.call()
    program.block(1, 2)
    for place in program.places:
        if place.is_root() and place.is_loadable():
            program.absorb(program.load(place), place.type)
    return program.load(program.hash)


def compute_module(seed: int) -> str:
    """One invocation, with variable pointers into buffers and workgroup memory."""
    program = Functions(Random(seed), ["Function", "Private", "Workgroup", "Workgroup"])
    group = builtin(program, "WorkgroupId", Vector("uint", 3))
    buffers = [declare_buffer(program, binding) for binding in range(program.random.randint(1, 2))]
    variables = declare_globals(program, ["Private", "Workgroup"])
    program.callee()

    def work() -> None:
        cell = program.chain(buffers[0], [program.index(0)], program.scalar)
        result = run(program, variables, program.load(cell))
        program.store(cell, program.compute("OpIAdd", program.scalar, program.load(cell), result))

    with program.function("%main", program.declare("OpTypeVoid"), []):
        origin = program.declare(f"OpConstantNull {program.type_id(group.type)}")
        at_origin = program.compute("OpIEqual", Vector("bool", 3), program.load(group), origin)
        # The one branch of the interface does not count against the depth of the work.
        program.depth = -1
        program.branch_on(program.compute("OpAll", BOOL, at_origin), work)
        program.emit("OpReturn")
    return program.text(["OpCapability Shader", "OpCapability VariablePointers", MEMORY_MODEL,
                         f'OpEntryPoint GLCompute %main "main" {group.id}',
                         "OpExecutionMode %main LocalSize 1 1 1"])


def portable_module(seed: int) -> str:
    """A fragment shader that needs nothing but its position, so that SkSL can take it."""
    program = Functions(Random(seed), ["Function", "Private"])
    scalar = program.scalar
    position = builtin(program, "FragCoord", Vector("float", 4))
    color = program.variable(Vector("float", 4), "Output")
    program.decorate(f"OpDecorate {color.id} Location 0")
    variables = declare_globals(program, ["Private"])
    for _ in range(program.random.randint(1, 2)):
        program.callee()

    def coordinate(axis: int) -> str:
        real = program.compute("OpCompositeExtract", FLOAT, program.load(position), axis)
        return program.compute("OpConvertFToS", scalar, real)

    def channel(result: str, byte: int) -> str:
        shifted = program.compute("OpShiftRightLogical", scalar, result,
                                  program.constant(UINT, 8 * byte))
        bits = program.compute("OpBitwiseAnd", scalar, shifted, program.number(255))
        return program.compute("OpConvertSToF", FLOAT, bits)

    with program.function("%main", program.declare("OpTypeVoid"), []):
        row = program.compute("OpIMul", scalar, coordinate(1), program.number(9))
        result = run(program, variables, program.compute("OpIAdd", scalar, coordinate(0), row))
        channels = [channel(result, byte) for byte in range(4)]
        program.store(color, program.compute("OpCompositeConstruct", color.type, *channels))
        program.emit("OpReturn")
    return program.text(["OpCapability Shader", MEMORY_MODEL,
                         f'OpEntryPoint Fragment %main "main" {position.id} {color.id}',
                         "OpExecutionMode %main OriginUpperLeft"])
