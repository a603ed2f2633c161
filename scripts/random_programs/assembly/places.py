"""Variables and pointers, and what each pointer may reach."""

from dataclasses import dataclass, replace
from random import Random
from typing import Iterator

from ..expressions import Type, Vector, children
from .module import BUFFER, Module

# Only pointers into these may be chosen at run time, or be passed as parts of a variable.
VARIABLE_POINTER_SPACES = ["Workgroup", BUFFER]


@dataclass(frozen=True)
class Place:
    id: str
    type: Type
    space: str
    # The variables and parameters that it may point into.
    roots: frozenset[str]

    def is_root(self) -> bool:
        return self.id in self.roots

    def is_loadable(self) -> bool:
        """An aggregate in a buffer has a layout, and so another type than values have."""
        return self.space != BUFFER or isinstance(self.type, Vector)


def parts(type_: Type) -> list[Type]:
    if isinstance(type_, Vector) and type_.size > 1:
        return [Vector(type_.scalar)] * type_.size
    return [child for _, child in children(type_)]


def objects_in(type_: Type) -> Iterator[tuple[list[int], Type]]:
    """The indices and type of `type_` itself, and of its members and elements at any depth."""
    yield [], type_
    for number, (_, child) in enumerate(children(type_)):
        for path, found in objects_in(child):
            yield [number, *path], found


class Places(Module):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.places: list[Place] = []
        self.local_variables: list[str] = []
        # Running loop counters and read-only parameters.
        self.read_only: set[str] = set()
        # Accesses cluster on these roots, since a pass errs on neighbours that alias.
        self.focus: frozenset[str] = frozenset()

    def variable(self, type_: Type, space: str) -> Place:
        name = self.fresh("%v")
        text = f"{name} = OpVariable {self.pointer_id(type_, space)} {space}"
        (self.local_variables if space == "Function" else self.declarations).append(text)
        if self.chance(0.3):
            self.debug_names.append(f'OpName {name} "{name[1:]}"')
        return Place(name, type_, space, frozenset([name]))

    def is_writable(self, place: Place) -> bool:
        return not place.roots & self.read_only

    def pick(self, places: list[Place]) -> Place:
        near = [place for place in places if place.roots & self.focus]
        return self.random.choice(near if near and self.chance(0.7) else places)

    def chain(self, base: Place, indices: list[str], type_: Type) -> Place:
        if not indices:
            return base
        pointer = self.instruction("OpAccessChain", self.pointer_id(type_, base.space),
                                   base.id, *indices)
        return replace(base, id=pointer, type=type_)

    def reach(self, type_: Type, space: str, bases: list[Place]) -> Place:
        """A pointer to a `type_` in one of `bases`, which may be passed or chosen."""
        def paths(base: Place) -> list[list[int]]:
            return [path for path, found in objects_in(base.type) if found == type_
                    and (space in VARIABLE_POINTER_SPACES or base.is_root() and not path)]

        base = self.pick([base for base in bases if base.space == space and paths(base)])
        return self.chain(base, [self.index(n) for n in self.random.choice(paths(base))], type_)

    def load(self, place: Place) -> str:
        return self.compute("OpLoad", place.type, place.id)

    def store(self, place: Place, value: str) -> None:
        self.emit("OpStore", place.id, value)
        self.focus = place.roots
