"""What a discard or demote must suppress or spare: writes to a buffer, and derivatives."""

from random import Random

from .discards import DEMOTE, Discards
from .expressions import UINT
from .statements import Context, Statement

# Pixels within this square own a cell of the buffer.
SIDE = 8
DERIVATIVES = ["dFdxFine", "dFdyFine", "fwidthFine"]
# Each gives the same in any order, as long as it is alone on its counter.
COMMUTING_ATOMICS = ["atomicAdd", "atomicXor", "atomicMax"]


class FragmentEffects(Discards):
    def __init__(self, random: Random, endings: list[str]) -> None:
        super().__init__(random, endings)
        self.writes_memory = self.chance(self.variety)
        self.takes_derivatives = self.chance(0.7)

    def resources(self) -> None:
        self.emit("layout(binding = 1) uniform sampler2D image;")
        if self.writes_memory:
            with self.braces("layout(binding = 2) buffer Effects", ";"):
                self.emit(f"uint totals[{len(COMMUTING_ATOMICS)}], cells[{SIDE * SIDE}];")
        self.emit("int cell;")
        self.emit("bool isHelper;")
        # Kept out of hash until the end, since a helper's atomic returns an undefined value.
        self.emit("uint fetched = 0u;")

    def ending_statement(self, ending: str) -> str:
        return f"{{ isHelper = true; {ending}; }}"

    def cell_write(self, _: Context) -> None:
        value = self.value(UINT, 1)
        self.emit("if (cell >= 0) " + self.random.choice([
            f"cells[cell] = {value};", f"cells[cell] += {value};",
            f"fetched += atomicAdd(cells[cell], {value});",
            f"fetched += atomicExchange(cells[cell], {value});"]))

    def total_update(self, _: Context) -> None:
        index, atomic = self.random.choice(list(enumerate(COMMUTING_ATOMICS)))
        self.emit(f"{atomic}(totals[{index}], hash + {self.value(UINT, 1)});")

    def helper_query(self, _: Context) -> None:
        # Which pixels start as helpers is up to the rasteriser, so only agreement counts.
        self.emit(f"hash += helperInvocationEXT() == isHelper ? {self.literal(UINT)} : 77u;")

    def statement_kinds(self, context: Context) -> list[Statement]:
        kinds = super().statement_kinds(context)
        if self.writes_memory:
            kinds += [self.cell_write, self.cell_write, self.total_update]
        if DEMOTE in self.endings:
            kinds += [self.helper_query, self.ending]
        return kinds

    def derivative(self, operand: str) -> None:
        function = self.random.choice(DERIVATIVES)
        self.emit(f"hash = hash * 31u + uint(int({function}(float({operand}))));")

    def before_run(self) -> None:
        self.emit(f"cell = max(pixel.x, pixel.y) < {SIDE} ? pixel.x + pixel.y * {SIDE} : -1;")
        self.emit("uint start = hash >> 8 & 255u;")
        if DEMOTE in self.endings:
            self.emit("isHelper = helperInvocationEXT();")
        if self.takes_derivatives and self.chance(0.5):
            self.emit("blend += float(texture(image, vec2(0.013, 0.017)).r > 0.3);")
        elif self.takes_derivatives:
            self.derivative("start")

    def after_run(self) -> None:
        # A demoted pixel still serves its neighbours, and so shows them its helper query.
        # It must not show them hash: lavapipe leaves a loop in which only helpers remain.
        if self.takes_derivatives and not self.kills:
            self.derivative("helperInvocationEXT() == isHelper ? start : 0u")
        if self.writes_memory:
            self.emit("if (cell >= 0) cells[cell] ^= hash;")
            self.emit("hash += fetched;")
