"""Instructions without side effects."""

from random import Random

from ..expressions import BOOL, Struct, Type, Vector
from .places import Place, Places, parts

ARITHMETIC = ["OpIAdd", "OpIAdd", "OpISub", "OpIMul"]
COMPARISONS = ["OpIEqual", "OpINotEqual", "OpSLessThan", "OpUGreaterThan"]


class Values(Places):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.scalar = Vector(random.choice(["int", "uint"]))
        # Results that were put by for later, and dominate the present block.
        self.earlier: list[tuple[str, Type]] = []

    def number(self, value: int) -> str:
        return self.constant(self.scalar, value)

    def literal(self, type_: Type) -> str:
        if not parts(type_):
            return self.number(self.random.randrange(self.random.choice([4, 16, 1000])))
        members = " ".join(self.literal(part) for part in parts(type_))
        return self.declare(f"OpConstantComposite {self.type_id(type_)} {members}")

    def masked(self, mask: int) -> str:
        return self.compute("OpBitwiseAnd", self.scalar, self.value(self.scalar, 0),
                            self.number(mask))

    def computed_index(self, size: int) -> str:
        return self.masked(size - 1)

    def part_of(self, base: Place) -> Place:
        """A pointer one level into `base`, unless that is a scalar."""
        members = parts(base.type)
        if not members:
            return base
        number = self.random.randrange(len(members))
        is_computed = not isinstance(base.type, Struct) and self.chance(0.3)
        index = self.computed_index(len(members)) if is_computed else self.index(number)
        return self.chain(base, [index], members[number])

    def within(self, place: Place) -> Place:
        """`place` or a part of it that can be loaded and stored."""
        while not place.is_loadable() or parts(place.type) and self.chance(0.3):
            place = self.part_of(place)
        return place

    def convert(self, value: str, source: Type, target: Type) -> str:
        if source == target:
            return value
        if members := parts(source):
            if isinstance(source, Vector) and self.chance(0.2):
                part = self.compute("OpVectorExtractDynamic", self.scalar, value,
                                    self.computed_index(source.size))
                return self.convert(part, self.scalar, target)
            number = self.random.randrange(len(members))
            part = self.compute("OpCompositeExtract", members[number], value, number)
            return self.convert(part, members[number], target)
        members = parts(target)
        chosen = self.random.randrange(len(members))
        return self.compute("OpCompositeConstruct", target, *(
            self.convert(value, source, member) if number == chosen else self.literal(member)
            for number, member in enumerate(members)))

    def read(self, type_: Type) -> str:
        place = self.within(self.pick(self.places))
        return self.convert(self.load(place), place.type, type_)

    def condition(self) -> str:
        known = [value for value, type_ in self.earlier if type_ == BOOL]
        if known and self.chance(0.3):
            return self.random.choice(known)
        result = self.compute(self.random.choice(COMPARISONS), BOOL,
                              self.masked(3), self.number(self.random.randint(1, 2)))
        return self.compute("OpLogicalNot", BOOL, result) if self.chance(0.15) else result

    def rearranged(self, type_: Vector, depth: int) -> str:
        vector = self.value(type_, depth)
        if self.chance(0.5):
            lanes = self.random.choices(range(2 * type_.size), k=type_.size)
            return self.compute("OpVectorShuffle", type_, vector, self.value(type_, 0), *lanes)
        component = self.value(self.scalar, 0)
        if self.chance(0.5):
            return self.compute("OpVectorInsertDynamic", type_, vector, component,
                                self.computed_index(type_.size))
        return self.compute("OpCompositeInsert", type_, component, vector,
                            self.random.randrange(type_.size))

    def value(self, type_: Type, depth: int) -> str:
        if depth == 0 or not isinstance(type_, Vector) or self.chance(0.4):
            numbers = [known for known in self.earlier if known[1] != BOOL]
            if numbers and self.chance(0.25):
                return self.convert(*self.random.choice(numbers), type_)
            return self.read(type_)
        if type_.size > 1 and self.chance(0.4):
            return self.rearranged(type_, depth - 1)
        first = self.value(type_, depth - 1)
        second = self.literal(type_) if self.chance(0.5) else self.value(type_, depth - 1)
        if type_.size == 1 and self.chance(0.15):
            return self.compute("OpSelect", type_, self.condition(), first, second)
        return self.compute(self.random.choice(ARITHMETIC), type_, first, second)
