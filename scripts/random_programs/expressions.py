"""Types, variables, and expressions without side effects."""

from dataclasses import dataclass
from random import Random
from typing import Callable, Iterator, Union

from .choices import Choices

SCALARS = ["int", "uint", "float"]


@dataclass(frozen=True)
class Vector:
    """A scalar is a vector of size one."""
    scalar: str
    size: int = 1

    def __str__(self) -> str:
        prefix = "" if self.scalar == "float" else self.scalar[0]
        return self.scalar if self.size == 1 else f"{prefix}vec{self.size}"


@dataclass(frozen=True)
class Matrix:
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"mat{self.columns}x{self.rows}"


@dataclass(frozen=True)
class Array:
    element: "Type"
    size: int

    def __str__(self) -> str:
        base, bracket, inner = str(self.element).partition("[")
        return f"{base}[{self.size}]{bracket}{inner}"


@dataclass(frozen=True)
class Struct:
    name: str
    members: tuple["Type", ...]

    def __str__(self) -> str:
        return self.name


Type = Union[Vector, Matrix, Array, Struct]
INT, UINT, FLOAT, BOOL = (Vector(name) for name in [*SCALARS, "bool"])


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    writable: bool = True
    # Memory that the verifier fills, whose floats can be anything.
    external: bool = False


def children(type_: Type) -> list[tuple[str, Type]]:
    """The accessor and type of each part of an aggregate."""
    if isinstance(type_, Struct):
        return [(f".m{i}", member) for i, member in enumerate(type_.members)]
    if isinstance(type_, Array):
        return [(f"[{i}]", type_.element) for i in range(type_.size)]
    if isinstance(type_, Matrix):
        return [(f"[{i}]", Vector("float", type_.rows)) for i in range(type_.columns)]
    return []


def leaves(path: str, type_: Type) -> Iterator[tuple[str, Vector]]:
    if isinstance(type_, Vector):
        yield path, type_
    for accessor, child in children(type_):
        yield from leaves(path + accessor, child)


def exact(text: str) -> str:
    """Bring an exactly computed float back onto the grid."""
    return f"(floor(clamp({text}, -64.0, 64.0) * 16.0) * 0.0625)"


# In these templates a, b and c have the result's type T, and n is its uint twin.
INTEGER_FORMS = [
    "({a} + {b})", "({a} - {b})", "({a} * {b})", "({a} & {b})", "({a} | {b})",
    "({a} ^ {b})", "(~{a})", "(-{a})", "({a} << ({n} & 31u))", "({a} >> ({n} & 31u))",
    "({a} << {shift})", "({a} >> {shift})", "({a} & {T}({mask}))",
    "({a} / (({b} & {T}(1023)) + {T}(1)))",
    "(({a} & {T}(0x7fffffff)) % (({b} & {T}(255)) + {T}(1)))",
    "min({a}, {b})", "max({a}, {b})", "clamp({a}, {T}(3), {T}(1000))",
    "{T}(bitCount({a}))", "{T}(findLSB({a}))", "{T}(findMSB({a}))",
    "bitfieldReverse({a})", "bitfieldExtract({a}, {shift} / 2, 9)",
    "bitfieldInsert({a}, {b}, {shift} / 2, 5)",
]
FORMS = {
    "int": [*INTEGER_FORMS, "abs({a} >> 1)", "sign({a})"],
    "uint": [*INTEGER_FORMS, "({a} / ({b} | 1u))", "({a} % ({b} | 1u))"],
    "float": [
        "clamp({a} + {b}, -64.0, 64.0)", "clamp({a} - {b}, -64.0, 64.0)", "(-{a})",
        exact("{a} * {b}"), exact("fma({a}, {b}, {c})"), exact("mix({a}, {b}, 0.25)"),
        "min({a}, {b})", "max({a}, {b})", "abs({a})", "sign({a})", "floor({a})",
        "ceil({a})", "trunc({a})", "roundEven({a})", "fract({a})", "step({a}, {b})",
        "mod({a}, 4.0)",
    ],
}
# Smooth on the whole grid, and of a size near one.
ROUNDING_FORMS = [
    "sin({a} * 0.05)", "cos({a} * 0.05)", "sqrt(abs({a}) * 0.02)", "tanh({a} * 0.1)",
    "exp(-abs({a}) * 0.1)", "{a} / (abs({b}) + 64.0)", "smoothstep(-64.0, 64.0, {a})",
    "inversesqrt(abs({a}) + 1.0)", "length(vec2({a}, {b})) * 0.01",
]


class Expressions(Choices):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.scope: list[Variable] = []
        self.computed_indices = 0.4 if self.chance(self.variety) else 0

    def vector_type(self) -> Vector:
        return Vector(self.random.choice(SCALARS), self.random.choice([1, 1, 1, 2, 3, 4]))

    def literal(self, type_: Vector) -> str:
        if type_.size > 1:
            parts = (self.literal(Vector(type_.scalar)) for _ in range(type_.size))
            return f"{type_}({', '.join(parts)})"
        if type_ == FLOAT:
            return f"({self.random.randint(-64, 64) / 16})"
        bits = self.random.choice([3, 3, 8, 32])
        value = self.random.getrandbits(bits)
        return f"{value}u" if type_ == UINT else f"({value - (1 << bits - 1)})"

    def subscript(self, size: int) -> str:
        return f"[{self.value(UINT, 0)} % {size}u]"

    def place(self, variable: Variable, depth: int, whole: float = 0) -> tuple[str, Type]:
        """A part of a variable: a vector, or with chance `whole` an aggregate."""
        path, type_ = variable.name, variable.type
        while parts := children(type_):
            if self.chance(whole):
                break
            accessor, child = self.random.choice(parts)
            if not isinstance(type_, Struct) and depth > 0 and self.chance(self.computed_indices):
                accessor = self.subscript(len(parts))
            path, type_ = path + accessor, child
        return path, type_

    def convert(self, text: str, source: Vector, target: Vector) -> str:
        if source.size != target.size and source.size > 1:
            lanes = self.random.choices("xyzw"[:source.size], k=target.size)
            text = f"{text}.{''.join(lanes)}"
        elif source.size != target.size:
            text = f"{Vector(source.scalar, target.size)}({text})"
        signed = Vector("int", target.size)
        if source.scalar == target.scalar:
            return text
        if source.scalar == "float":
            return f"{target}({signed}({text} * 16.0))"
        if target.scalar == "float":
            return f"({target}({signed}({text}) >> {self.random.choice([0, 8])} & 255) * 0.125)"
        return f"{target}({text})"

    def read(self, type_: Vector, depth: int) -> str:
        variable = self.random.choice(self.scope)
        path, found = self.place(variable, depth)
        assert isinstance(found, Vector)
        if found.size > 1 and depth > 0 and self.chance(self.computed_indices):
            path += self.subscript(found.size)
            found = Vector(found.scalar)
        if variable.external and found.scalar == "float":
            path = f"tame({path})"
        return self.convert(path, found, type_)

    def condition(self, depth: int) -> str:
        if depth > 1 and self.chance(0.3):
            operator = self.random.choice(["&&", "||", "!=", "&& !"])
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        type_ = self.vector_type()
        a, b = self.value(type_, depth - 1), self.value(type_, depth - 1)
        if type_.size == 1:
            return f"({a} {self.random.choice(['<', '<=', '>', '>=', '==', '!='])} {b})"
        compare = self.random.choice(["lessThan", "greaterThanEqual", "notEqual"])
        return f"{self.random.choice(['any', 'all'])}({compare}({a}, {b}))"

    def fill(self, form: str, type_: Vector, depth: int) -> str:
        makers: dict[str, Callable[[], object]] = {
            "T": lambda: type_,
            "n": lambda: self.value(Vector("uint", type_.size), depth - 1),
            "shift": lambda: self.random.randrange(32),
            "mask": lambda: self.random.choice([1, 7, 255, 0xff0, 0x5555, 0x7fffffff]),
            **{name: lambda: self.value(type_, depth - 1) for name in "abc"},
        }
        return form.format(**{name: make() for name, make in makers.items()
                              if "{" + name + "}" in form})

    def linear_algebra(self, type_: Vector, depth: int) -> str:
        other = Vector("float", self.random.randint(2, 4))
        vector = self.value(other, depth - 1)
        if type_.size == 1:
            return exact(f"dot({vector}, {self.value(other, depth - 1)})")
        wide = self.value(Matrix(other.size, type_.size), 1)
        tall = self.value(Matrix(type_.size, other.size), 1)
        return exact(self.random.choice([f"{wide} * {vector}", f"{vector} * {tall}",
                                         f"transpose({tall}) * {vector}"]))

    def aggregate(self, type_: Type, depth: int) -> str:
        same = [v.name for v in self.scope if v.type == type_ and not v.external]
        if same and self.chance(0.6):
            return self.random.choice(same)
        parts = (self.value(child, min(depth - 1, 1)) for _, child in children(type_))
        return f"{type_}({', '.join(parts)})"

    def value(self, type_: Type, depth: int) -> str:
        if not isinstance(type_, Vector):
            return self.aggregate(type_, depth)
        if depth <= 0 or self.chance(0.15):
            return self.literal(type_) if self.chance(0.2) else self.read(type_, depth)
        if self.chance(0.1):
            a, b = self.value(type_, depth - 1), self.value(type_, depth - 1)
            return f"({self.condition(depth - 1)} ? {a} : {b})"
        if type_.size == 1 and self.chance(self.computed_indices / 5):
            vector = Vector(type_.scalar, self.random.randint(2, 4))
            return self.value(vector, depth - 1) + self.subscript(vector.size)
        if type_.scalar == "float" and self.chance(0.15):
            return self.linear_algebra(type_, depth)
        return self.fill(self.favourite(type_.scalar, FORMS[type_.scalar]), type_, depth)
