"""Shared variables without races.

Between two barriers, either every invocation keeps to its own part of a variable,
or all of them only read it.
"""

from dataclasses import dataclass
from random import Random

from .expressions import SCALARS, UINT, Array, Variable, Vector
from .statements import Context, Statement, Statements

WORKGROUP_SIZE = 8


@dataclass(frozen=True)
class Shared:
    whole: Variable
    own_part: Variable


class SharedMemory(Statements):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.shared: list[Shared] = []
        self.first_declaration = 0

    def share_elements(self) -> Shared:
        name, element = self.fresh("s"), self.any_type(0.3, depth=1)
        return Shared(Variable(name, Array(element, WORKGROUP_SIZE), writable=False),
                      Variable(f"{name}[id]", element))

    def share_components(self) -> Shared:
        name, scalar = self.fresh("s"), self.random.choice(SCALARS)
        size = self.random.choice([2, 4])
        vectors = Array(Vector(scalar, size), WORKGROUP_SIZE // size)
        return Shared(Variable(name, vectors, writable=False),
                      Variable(f"{name}[id / {size}u][id % {size}u]", Vector(scalar)))

    def shared_variables(self) -> None:
        self.shared = [self.share_elements(), self.share_components()]
        self.emit("uint id;")
        self.first_declaration = len(self.lines)
        for shared in self.shared:
            self.emit(f"shared {shared.whole.type} {shared.whole.name};")
        self.emit("shared uint total, rounds;")
        self.emit("shared uvec4 lanes;")

    def counter(self) -> tuple[str, str]:
        if self.chance(0.4):
            return super().counter()
        name = self.fresh("counters")
        self.lines.insert(self.first_declaration, f"shared int {name}[{WORKGROUP_SIZE}];")
        return f"{name}[id]", f"{name}[id]"

    def total_update(self, _: Context) -> None:
        self.emit(f"atomicAdd(total, {self.value(UINT, 1)});")

    def lane_store(self, _: Context) -> None:
        owner, lanes = self.random.choice(list(enumerate(["x", "y", "zw"])))
        value = self.value(Vector("uint", len(lanes)), 1)
        self.emit(f"if (id == {owner}u) lanes.{lanes} {self.random.choice(['=', '+='])} {value};")

    def statement_kinds(self, context: Context) -> list[Statement]:
        return [*super().statement_kinds(context), self.total_update, *[self.lane_store] * 2]

    def phase(self) -> str:
        """Emits a function to run between two barriers, and returns its name."""
        name, private = self.fresh("phase"), list(self.scope)
        for shared in self.shared:
            # Twice, so that it is chosen more often than the private variables.
            self.scope += [self.random.choice([shared.whole, shared.own_part])] * 2
        self.root(name, 2)
        self.scope = private
        return name

    def barrier(self) -> None:
        self.emit(self.random.choice(["barrier();", "memoryBarrierShared(); barrier();"]))

    def rounds(self, phase: str) -> None:
        """Repeats a phase under one counter for the whole workgroup."""
        self.emit("if (id == 0u) rounds = 0u;")
        self.barrier()
        with self.braces("while (rounds < 2u)"):
            self.emit(f"{phase}();")
            self.barrier()
            self.emit(f"if (id == {self.random.randrange(WORKGROUP_SIZE)}u) rounds++;")
            self.barrier()

    def run_phases(self, phases: list[str]) -> None:
        for shared in self.shared:
            self.emit(f"{shared.own_part.name} = {self.value(shared.own_part.type, 1)};")
        self.emit("if (id == 0u) total = 0u;")
        self.emit("if (id < 4u) lanes[id] = hash;")
        self.barrier()
        for phase in phases:
            if self.chance(0.3):
                self.rounds(phase)
            else:
                self.emit(f"{phase}();")
            self.barrier()
        self.emit("hash = hash * 31u + total + lanes[id % 4u];")
        self.emit(f"id = (id + 1u) % {WORKGROUP_SIZE}u;")
        for shared in self.shared:
            self.absorb(shared.own_part.name, shared.own_part.type)
        self.emit("id = gl_LocalInvocationIndex;")
