"""The text of a module: its sections, types, constants and instructions."""

from random import Random

from ..choices import Choices
from ..expressions import Array, Struct, Type, Vector, children

SCALAR_TYPES = {"int": "OpTypeInt 32 1", "uint": "OpTypeInt 32 0",
                "float": "OpTypeFloat 32", "bool": "OpTypeBool"}
BUFFER = "StorageBuffer"
# In a buffer, each scalar or vector has this many bytes to itself.
SLOT = 16


def buffer_size(type_: Type) -> int:
    return sum(buffer_size(child) for _, child in children(type_)) or SLOT


class Module(Choices):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.debug_names: list[str] = []
        self.decorations: list[str] = []
        self.declarations: list[str] = []
        self.code: list[str] = []
        self.declared: dict[tuple[str, object], str] = {}
        self.label = ""

    def declare(self, text: str, identity: object = None) -> str:
        """The id of a type or constant. Equal texts differ only if their identities do."""
        if (text, identity) not in self.declared:
            self.declared[text, identity] = self.fresh("%d")
            self.declarations.append(f"{self.declared[text, identity]} = {text}")
        return self.declared[text, identity]

    def decorate(self, text: str) -> None:
        if text not in self.decorations:
            self.decorations.append(text)

    def type_id(self, type_: Type, in_buffer: bool = False) -> str:
        if isinstance(type_, Vector):
            scalar = self.declare(SCALAR_TYPES[type_.scalar])
            return self.declare(f"OpTypeVector {scalar} {type_.size}") if type_.size > 1 else scalar
        if isinstance(type_, Array):
            element = self.type_id(type_.element, in_buffer)
            array = self.declare(f"OpTypeArray {element} {self.index(type_.size)}", in_buffer)
            if in_buffer:
                self.decorate(f"OpDecorate {array} ArrayStride {buffer_size(type_.element)}")
            return array
        assert isinstance(type_, Struct)
        members = " ".join(self.type_id(member, in_buffer) for member in type_.members)
        struct = self.declare(f"OpTypeStruct {members}", (type_.name, in_buffer))
        if in_buffer:
            for number in range(len(type_.members)):
                offset = sum(map(buffer_size, type_.members[:number]))
                self.decorate(f"OpMemberDecorate {struct} {number} Offset {offset}")
        return struct

    def pointer_id(self, type_: Type, space: str) -> str:
        return self.declare(f"OpTypePointer {space} {self.type_id(type_, space == BUFFER)}")

    def constant(self, type_: Vector, number: int) -> str:
        return self.declare(f"OpConstant {self.type_id(type_)} {number}")

    def index(self, number: int) -> str:
        return self.constant(Vector("int"), number)

    def emit(self, *words: object) -> None:
        self.code.append(" ".join(map(str, words)))

    def instruction(self, opcode: str, type_id: str, *operands: object) -> str:
        result = self.fresh("%r")
        self.emit(result, "=", opcode, type_id, *operands)
        return result

    def compute(self, opcode: str, type_: Type, *operands: object) -> str:
        return self.instruction(opcode, self.type_id(type_), *operands)

    def start_block(self, label: str) -> None:
        self.label = label
        self.emit(label, "= OpLabel")

    def text(self, preamble: list[str]) -> str:
        return "\n".join([*preamble, *self.debug_names, *self.decorations, *self.declarations,
                          *self.code, ""])
