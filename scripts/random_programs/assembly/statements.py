"""Stores, variable pointers, branches and loops."""

from contextlib import contextmanager
from dataclasses import replace
from random import Random
from typing import Callable, Iterator

from ..expressions import BOOL, Array, Struct, Type, Vector
from .places import VARIABLE_POINTER_SPACES, Place, objects_in, parts
from .values import Values

MAX_DEPTH = 2


class Statements(Values):
    def __init__(self, random: Random, spaces: list[str]) -> None:
        """`spaces` are the storage classes in which variables may be declared."""
        super().__init__(random)
        self.spaces = spaces
        self.depth = 0
        self.vector = Vector(self.scalar.scalar, random.randint(2, 4))
        aggregates: list[Type] = [Array(self.scalar, 3), Array(self.vector, 2),
                                  Struct("Pair", (self.scalar, self.vector))]
        self.aggregate = random.choice(aggregates)
        self.hash = self.variable(self.scalar, "Private")

    def any_type(self) -> Type:
        """One of so few types that many pointers are interchangeable."""
        types: list[Type] = [self.scalar, self.vector, self.aggregate]
        return self.random.choices(types, [2, 2, 1])[0]

    @contextmanager
    def region(self, label: str) -> Iterator[None]:
        places, earlier = len(self.places), len(self.earlier)
        self.start_block(label)
        self.depth += 1
        yield
        self.depth -= 1
        del self.places[places:], self.earlier[earlier:]

    def absorb(self, value: str, type_: Type) -> None:
        """Make a value count in the output."""
        for number, part in enumerate(parts(type_)):
            self.absorb(self.compute("OpCompositeExtract", part, value, number), part)
        if not parts(type_):
            scaled = self.compute("OpIMul", type_, self.load(self.hash), self.number(31))
            self.emit("OpStore", self.hash.id, self.compute("OpIAdd", type_, scaled, value))

    def local(self, type_: Type) -> Place:
        place = self.variable(type_, "Function")
        self.store(place, self.value(type_, 1))
        self.places.append(place)
        return place

    def writable(self) -> list[Place]:
        return [place for place in self.places if self.is_writable(place)]

    def target(self) -> Place:
        return self.within(self.pick(self.writable()))

    def assign(self, place: Place) -> None:
        self.store(place, self.value(place.type, 1))

    def assignment(self) -> None:
        self.assign(self.target())

    def observation(self) -> None:
        self.absorb(self.value(self.scalar, 0), self.scalar)

    def copy(self) -> None:
        target = self.target()
        self.emit("OpCopyMemory", target.id, self.local(target.type).id)

    def component_stores(self) -> None:
        """Stores a vector a component at a time, perhaps the one that it was loaded from."""
        vectors = [place for place in self.writable() if place.type == self.vector]
        target = self.pick(vectors) if vectors else self.local(self.vector)
        value, size = self.value(self.vector, 1), self.vector.size
        for number, lane in enumerate(self.random.sample(range(size), size)):
            component = self.compute("OpCompositeExtract", self.scalar, value, number)
            self.store(self.chain(target, [self.index(lane)], self.scalar), component)

    def early_pointer(self) -> None:
        self.places.append(self.part_of(self.pick(self.places)))

    def early_value(self) -> None:
        type_ = self.any_type()
        self.earlier.append((self.value(type_, 1), type_))

    def early_condition(self) -> None:
        self.earlier.append((self.condition(), BOOL))

    def branch_on(self, condition: str, *arms: Callable[[], object]) -> list[str]:
        """Emits one or two arms, and returns the last block of each."""
        labels, merge, ends = [self.fresh("%arm") for _ in arms], self.fresh("%merge"), []
        self.emit("OpSelectionMerge", merge, "None")
        self.emit("OpBranchConditional", condition, *[*labels, merge][:2])
        for label, arm in zip(labels, arms):
            with self.region(label):
                arm()
                ends.append(self.label)
                self.emit("OpBranch", merge)
        self.start_block(merge)
        return ends

    def branch(self) -> None:
        self.branch_on(self.condition(), *[self.block] * self.random.randint(1, 2))

    def conditional_overwrite(self) -> None:
        """What `?:` becomes, except that the arms may read the place that they set."""
        condition = self.condition()
        target = self.local(self.any_type()) if self.chance(0.5) else self.target()
        self.places += [self.part_of(target) for _ in range(self.random.randrange(3))]
        self.assign(target)
        self.branch_on(condition, *[lambda: self.assign(target)] * self.random.choice([1, 1, 2]))
        self.absorb(self.load(target), target.type)

    def variable_pointer(self, first: Place) -> None:
        """Makes a pointer to either `first` or another object of its type."""
        condition, pointer_type = self.condition(), self.pointer_id(first.type, first.space)
        self.focus = frozenset()
        pair = [first, self.reach(first.type, first.space, self.places)]
        self.random.shuffle(pair)
        if self.depth >= MAX_DEPTH or self.chance(0.5):
            pointer = self.instruction("OpSelect", pointer_type, condition, *(p.id for p in pair))
        else:
            ends = self.branch_on(condition, self.assignment, lambda: None)
            pointer = self.instruction("OpPhi", pointer_type,
                                       *(f"{p.id} {end}" for p, end in zip(pair, ends)))
        self.focus = pair[0].roots | pair[1].roots
        self.places.append(replace(first, id=pointer, roots=self.focus))

    def any_choosable(self) -> Place:
        base = self.pick([p for p in self.places if p.space in VARIABLE_POINTER_SPACES])
        # A whole block cannot be chosen, but its members can.
        base = base if base.is_loadable() or not base.is_root() else self.part_of(base)
        _, type_ = self.random.choice(list(objects_in(base.type)))
        return self.reach(type_, base.space, [base])

    def chosen_pointer(self) -> None:
        self.variable_pointer(self.any_choosable())
        self.assignment()

    def swapping_pointers(self, first: Place, second: Place, entry: str, latch: str) -> None:
        """Two phis at a loop's header, which exchange their pointers on each trip."""
        names = [self.fresh("%phi"), self.fresh("%phi")]
        for name, other, start in zip(names, reversed(names), [first, second]):
            self.emit(name, "= OpPhi", self.pointer_id(first.type, first.space),
                      start.id, entry, other, latch)
            self.places.append(replace(first, id=name, roots=first.roots | second.roots))

    def loop_header(self, header: str, latch: str) -> None:
        pair = []
        if self.has_variable_pointers() and self.chance(0.3):
            first = self.any_choosable()
            pair = [first, self.reach(first.type, first.space, self.places)]
        entry = self.label
        self.emit("OpBranch", header)
        self.start_block(header)
        if pair:
            self.swapping_pointers(pair[0], pair[1], entry, latch)

    def step(self, counter: Place) -> None:
        """Steps the counter, and then perhaps sets variables that may depend on it."""
        self.store(counter, self.compute("OpIAdd", self.scalar, self.load(counter), self.number(1)))
        for _ in range(self.random.randrange(3)):
            self.focus = counter.roots
            self.assign(self.random.choice(
                [place for place in self.writable() if place.is_root() and place.is_loadable()]))

    def loop(self) -> None:
        header, body, latch, merge = map(self.fresh, ["%header", "%body", "%latch", "%merge"])
        counter = self.variable(self.scalar, self.random.choice(self.spaces))
        self.store(counter, self.number(0))
        self.read_only.add(counter.id)
        self.places.append(counter)
        if counter.space in VARIABLE_POINTER_SPACES:
            self.variable_pointer(counter)
        self.loop_header(header, latch)
        goes_on = self.compute("OpSLessThan", BOOL, self.load(counter),
                               self.number(self.random.randint(1, 3)))
        self.emit("OpLoopMerge", merge, latch, "None")
        self.emit("OpBranchConditional", goes_on, body, merge)
        steps_in_body = self.chance(0.6)
        with self.region(body):
            self.block()
            if self.chance(0.25):
                rest, exit_ = self.fresh("%rest"), merge if steps_in_body else latch
                self.emit("OpBranchConditional", self.condition(), exit_, rest)
                self.start_block(rest)
                self.assignment()
            if steps_in_body:
                self.step(counter)
            self.emit("OpBranch", latch)
        with self.region(latch):
            if not steps_in_body:
                self.step(counter)
            self.emit("OpBranch", header)
        self.start_block(merge)
        self.read_only.remove(counter.id)
        self.observation()

    def has_variable_pointers(self) -> bool:
        return any(space in VARIABLE_POINTER_SPACES for space in self.spaces)

    def statement_kinds(self) -> list[Callable[[], None]]:
        kinds = [self.assignment, self.assignment, self.observation, self.copy,
                 self.component_stores, self.early_pointer, self.early_value, self.early_condition]
        if self.has_variable_pointers():
            kinds += [self.chosen_pointer] * 2
        if self.depth < MAX_DEPTH:
            kinds += [self.branch, self.conditional_overwrite, self.loop, self.loop]
        return kinds

    def block(self, least: int = 1, most: int = 2) -> None:
        for _ in range(self.random.randint(least, most)):
            self.random.choice(self.statement_kinds())()
