"""Functions whose pointer parameters may alias one another and the globals."""

from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Callable, Iterator

from ..expressions import Type, children
from .module import BUFFER
from .places import VARIABLE_POINTER_SPACES, Place, objects_in
from .statements import Statements


@dataclass(frozen=True)
class Function:
    id: str
    parameters: list[Place]


class Functions(Statements):
    def __init__(self, random: Random, spaces: list[str]) -> None:
        super().__init__(random, spaces)
        self.functions: list[Function] = []

    @contextmanager
    def function(self, name: str, result: str, parameters: list[Place]) -> Iterator[None]:
        pointers = [self.pointer_id(parameter.type, parameter.space) for parameter in parameters]
        signature = self.declare(" ".join(["OpTypeFunction", result, *pointers]))
        self.emit(name, "= OpFunction", result, "None", signature)
        for parameter, pointer in zip(parameters, pointers):
            self.emit(parameter.id, "= OpFunctionParameter", pointer)
        globals_, self.places = self.places, self.places + parameters
        self.start_block(self.fresh("%entry"))
        start = len(self.code)
        yield
        self.emit("OpFunctionEnd")
        self.code[start:start] = self.local_variables
        self.places, self.earlier, self.local_variables = globals_, [], []

    def allow_aliasing(self, name: str) -> None:
        self.decorate(f"OpDecorate {name} Aliased")

    def passable_types(self, place: Place) -> list[Type]:
        if place.space not in VARIABLE_POINTER_SPACES:
            return [place.type]
        is_block = place.space == BUFFER and place in self.places
        return [type_ for path, type_ in objects_in(place.type) if path or not is_block]

    def parameter(self, others: list[Place]) -> Place:
        """Mostly of a type that lets it be another parameter, a global, or a part of either."""
        models = others if others and self.chance(0.7) else self.places if self.chance(0.6) else []
        space, type_ = "Function", self.any_type()
        if models:
            model = self.random.choice(models)
            space, type_ = model.space, self.random.choice(self.passable_types(model))
        return self.new_parameter(type_, space)

    def whole_and_part(self) -> list[Place]:
        space, whole = self.random.choice([
            (place.space, type_) for place in self.places if place.space in VARIABLE_POINTER_SPACES
            for type_ in self.passable_types(place) if children(type_)])
        _, part = self.random.choice(children(whole))
        return [self.new_parameter(whole, space), self.new_parameter(part, space)]

    def new_parameter(self, type_: Type, space: str) -> Place:
        name = self.fresh("%p")
        self.allow_aliasing(name)
        if self.chance(0.3):
            self.read_only.add(name)
        return Place(name, type_, space, frozenset([name]))

    def callee(self) -> None:
        function = Function(self.fresh("%f"), [])
        if self.has_variable_pointers() and self.chance(0.3):
            function.parameters.extend(self.whole_and_part())
        for _ in range(self.random.randint(1, 3) - len(function.parameters)):
            function.parameters.append(self.parameter(function.parameters))
        with self.function(function.id, self.type_id(self.scalar), function.parameters):
            self.focus = frozenset(parameter.id for parameter in function.parameters)
            self.assignment()
            self.block(0, 2)
            for parameter in function.parameters:
                place = self.within(parameter)
                self.absorb(self.convert(self.load(place), place.type, self.scalar), self.scalar)
            self.emit("OpReturnValue", self.value(self.scalar, 1))
        self.functions.append(function)

    def argument(self, parameter: Place, others: list[Place]) -> Place:
        wholes = [other for other in others if other.space == parameter.space
                  and other.space in VARIABLE_POINTER_SPACES
                  and parameter.type in (child for _, child in children(other.type))]
        if wholes and self.chance(0.8):
            return self.reach(parameter.type, parameter.space, wholes)
        bases = self.writable() if self.is_writable(parameter) else list(self.places)
        if parameter.space == "Function" and not any(
                (base.type, base.space) == (parameter.type, "Function") and base.is_root()
                for base in bases):
            bases.append(self.local(parameter.type))
        argument = self.reach(parameter.type, parameter.space, bases)
        self.focus = argument.roots
        return argument

    def call(self) -> None:
        function = self.random.choice(self.functions)
        arguments: list[Place] = []
        for parameter in function.parameters:
            arguments.append(self.argument(parameter, arguments))
        result = self.compute("OpFunctionCall", self.scalar, function.id,
                              *(argument.id for argument in arguments))
        self.earlier.append((result, self.scalar))
        if self.chance(0.5):
            self.store(target := self.target(), self.convert(result, self.scalar, target.type))

    def statement_kinds(self) -> list[Callable[[], None]]:
        return super().statement_kinds() + [self.call] * len(self.functions)
