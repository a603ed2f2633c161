"""Statements and functions: loops, switches, early exits and calls."""

from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from random import Random
from typing import Callable, Iterator, Optional

from .expressions import (FLOAT, INT, ROUNDING_FORMS, SCALARS, UINT, Array, Expressions,
                          Matrix, Struct, Type, Variable, Vector, leaves)

MAX_TRIPS = 4


@dataclass
class Function:
    name: str
    result: Optional[Type]
    max_depth: int
    parameters: list[tuple[str, Type]] = field(default_factory=list)
    is_called: bool = False


@dataclass(frozen=True)
class Context:
    function: Function
    depth: int = 0
    loops: int = 0
    can_break: bool = False

    def nested(self) -> "Context":
        return replace(self, depth=self.depth + 1)

    def can_nest(self) -> bool:
        return self.depth < self.function.max_depth

    def in_loop(self) -> "Context":
        return replace(self.nested(), loops=self.loops + 1, can_break=True)


Statement = Callable[[Context], None]


class Statements(Expressions):
    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.lines: list[str] = []
        self.functions: list[Function] = []
        self.structs: list[Struct] = []
        self.indent = 0

    def emit(self, line: str) -> None:
        self.lines.append("  " * self.indent + line)

    @contextmanager
    def braces(self, header: str, footer: str = "") -> Iterator[None]:
        self.emit(header + " {")
        visible = len(self.scope)
        self.indent += 1
        yield
        self.indent -= 1
        del self.scope[visible:]
        self.emit("}" + footer)

    def any_type(self, aggregates: float, depth: int = 2) -> Type:
        if depth == 0 or not self.chance(aggregates):
            return self.vector_type()
        if self.structs and self.chance(0.3):
            return self.random.choice(self.structs)
        if self.chance(0.4):
            return Matrix(self.random.randint(2, 4), self.random.randint(2, 4))
        return Array(self.any_type(aggregates / 2, depth - 1), self.random.randint(1, 3))

    def struct(self, aggregates: float) -> Struct:
        members = tuple(self.any_type(aggregates) for _ in range(self.random.randint(1, 4)))
        struct = Struct(self.fresh("S"), members)
        with self.braces(f"struct {struct}", ";"):
            for index, member in enumerate(members):
                self.emit(f"{member} m{index};")
        return struct

    def declare(self, type_: Type, value: str) -> str:
        name = self.fresh("v")
        self.emit(f"{type_} {name} = {value};")
        self.scope.append(Variable(name, type_))
        return name

    def absorb(self, path: str, type_: Type) -> None:
        """Make a value count in the output."""
        found = list(leaves(path, type_))
        for leaf, vector in self.random.sample(found, min(len(found), 3)):
            self.emit(f"hash = hash * 31u + {self.convert(leaf, vector, UINT)};")

    def hash_bits(self, count: int) -> str:
        """A small number that differs between invocations."""
        return f"(hash >> {self.random.randrange(24)} & {(1 << count) - 1}u)"

    def declaration(self, _: Context) -> None:
        type_ = self.any_type(0.25)
        self.declare(type_, self.value(type_, 2))

    def assignment(self, _: Context) -> None:
        variable = self.random.choice([v for v in self.scope if v.writable])
        path, type_ = self.place(variable, 1, whole=0.2)
        operator = "="
        if isinstance(type_, Vector):
            if type_.size > 1 and self.chance(self.computed_indices):
                path, type_ = path + self.subscript(type_.size), Vector(type_.scalar)
            elif type_.size > 1 and self.chance(0.4):
                lanes = self.random.sample("xyzw"[:type_.size], self.random.randint(1, 2))
                path, type_ = f"{path}.{''.join(lanes)}", Vector(type_.scalar, len(lanes))
            if type_.scalar != "float":
                operator = self.random.choice(["=", "+=", "-=", "*=", "^="])
        self.emit(f"{path} {operator} {self.value(type_, 2)};")
        self.absorb(variable.name, variable.type)

    def rounding(self, _: Context) -> None:
        term = self.fill(self.random.choice(ROUNDING_FORMS), FLOAT, 2)
        self.emit(f"blend = blend * 0.5 + 1.0 + 0.5 * {term};")

    def call(self, context: Context) -> None:
        if not self.functions or context.loops > 1:
            return self.assignment(context)
        self.call_to(self.random.choice(self.functions))

    def call_to(self, function: Function) -> None:
        function.is_called = True
        arguments, written = [], []
        for qualifier, type_ in function.parameters:
            argument = self.value(type_, 1)
            if qualifier != "in":
                argument = self.declare(type_, argument)
                written.append((argument, type_))
            arguments.append(argument)
        text = f"{function.name}({', '.join(arguments)})"
        if function.result is None:
            self.emit(text + ";")
        else:
            written.append((self.declare(function.result, text), function.result))
        for name, type_ in written:
            self.absorb(name, type_)

    def return_statement(self, function: Function) -> str:
        return f"return {self.value(function.result, 2)};" if function.result else "return;"

    def early_exit(self, context: Context) -> None:
        exits = [self.return_statement(context.function)]
        exits += ["break;"] * 3 * context.can_break + ["continue;"] * 3 * context.loops
        with self.braces(f"if ({self.condition(1)} && hash % 3u != 0u)"):
            self.emit(f"hash += {self.literal(UINT)};")
            self.emit(self.random.choice(exits))

    def branch(self, context: Context) -> None:
        headers = [f"if ({self.condition(2)})"]
        if self.chance(0.25):
            headers.append(f"else if ({self.condition(2)})")
        if self.chance(0.5):
            headers.append("else")
        for header in headers:
            with self.braces(header):
                self.block(context.nested())

    def counter(self) -> tuple[str, str]:
        """A new loop counter, and what stands before the `=` that starts it."""
        name = self.fresh("i")
        return name, f"int {name}"

    def step_effect(self) -> str:
        """An expression with a side effect, for a loop's step."""
        by_value = [function for function in self.functions
                    if all(qualifier == "in" for qualifier, _ in function.parameters)]
        if not by_value:
            return "hash++"
        function = self.random.choice(by_value)
        arguments = (self.value(type_, 0) for _, type_ in function.parameters)
        return f"{function.name}({', '.join(arguments)})"

    @contextmanager
    def any_loop(self, context: Context) -> Iterator[Context]:
        (i, start), trips = self.counter(), self.random.randint(1, MAX_TRIPS)
        bound = f"int({self.value(UINT, 1)} % {MAX_TRIPS + 1}u)"
        more = f"{i} < {trips} && {self.condition(1)}"
        before, header, first, footer = self.favourite("loop", [
            ("", f"for ({start} = 0; {i} < {trips}; ++{i})", "", ""),
            ("", f"for ({start} = {2 * trips}; {i} > 0; {i} -= 2)", "", ""),
            ("", f"for ({start} = {bound}; {i} >= 0; {i}--)", "", ""),
            ("", f"for ({start} = 0; {i} < {bound}; {i}++, hash++)", "", ""),
            ("", f"for ({start} = 0; {i} < {trips}; {i}++, {self.step_effect()})", "", ""),
            (f"{start} = 0;", f"for (; {more}; {i}++)", "", ""),
            (f"{start} = 0;", f"while ({i}++ < {trips})", "", ""),
            (f"{start} = 0;", "while (true)", f"if (++{i} > {trips}) break;", ""),
            (f"{start} = 0;", "do", f"{i}++;", f" while ({more});"),
        ])
        counter = Variable(i, INT, writable=False)
        if before:
            self.emit(before)
            self.scope.append(counter)
        with self.braces(header, footer):
            self.scope.append(counter)
            if first:
                self.emit(first)
            yield context.in_loop()

    def loop(self, context: Context) -> None:
        with self.any_loop(context) as inner:
            self.block(inner)

    def continuing_loop(self, context: Context) -> None:
        """Only some invocations go on to a switch, or to a callee that may have one."""
        with self.any_loop(context) as inner:
            self.emit(f"hash = hash * 33u + {self.literal(UINT)};")
            self.emit(f"if ({self.hash_bits(2)} == 0u) continue;")
            self.random.choice([self.switch, self.switch, self.call])(inner)
            self.emit(f"hash += {self.literal(UINT)};")

    def switch(self, context: Context) -> None:
        labels = [f"case {n}:" for n in self.random.sample(range(5), self.random.randint(1, 3))]
        if self.chance(0.7):
            labels.insert(self.random.randint(0, len(labels)), "default:")
        with self.braces(f"switch (int({self.value(UINT, 1)} % 5u))"):
            for label in labels:
                with self.braces(label):
                    self.emit(f"hash = hash * 5u + {self.literal(UINT)};")
                    self.block(replace(context.nested(), can_break=True), least=0, most=1)
                    self.emit(self.random.choice(["", "break;", "break;"]
                                                 + ["continue;"] * context.loops))

    def statement_kinds(self, context: Context) -> list[Statement]:
        kinds: list[Statement] = [self.declaration, self.assignment, self.assignment,
                                  self.rounding, self.call]
        if context.depth > 0:
            kinds.append(self.early_exit)
        if context.can_nest():
            kinds += [self.branch, self.switch, self.loop, self.continuing_loop]
        return kinds

    def block(self, context: Context, least: int = 1, most: int = 2) -> None:
        for _ in range(self.random.randint(least, most)):
            self.random.choice(self.statement_kinds(context))(context)

    def callee(self) -> None:
        function = Function(self.fresh("f"), self.any_type(0.3) if self.chance(0.7) else None, 1)
        function.parameters = [
            (self.random.choice(["in", "in", "inout", "out"]), self.any_type(0.25))
            for _ in range(self.random.randint(0, 3))]
        names = [self.fresh("p") for _ in function.parameters]
        signature = ", ".join(f"{qualifier} {type_} {name}" for name, (qualifier, type_)
                              in zip(names, function.parameters))
        with self.braces(f"{function.result or 'void'} {function.name}({signature})"):
            for parameter, (qualifier, type_) in zip(names, function.parameters):
                if qualifier == "out":
                    self.emit(f"{parameter} = {self.value(type_, 1)};")
                self.scope.append(Variable(parameter, type_))
            self.block(Context(function))
            if function.result:
                self.emit(self.return_statement(function))
        self.functions.append(function)

    def root(self, name: str, statements: int) -> None:
        """A function for `main` to call, which leaves its result in hash and blend."""
        with self.braces(f"void {name}()"):
            self.block(Context(Function(name, None, 2)), statements, statements)
            for function in reversed(self.functions):
                if not function.is_called:
                    self.call_to(function)

    def globals_and_callees(self) -> None:
        for size in range(1, 5):
            real, whole = Vector("float", size), Vector("int", size)
            inside = "abs(x) < 8.0" if size == 1 else f"lessThan(abs(x), {real}(8.0))"
            self.emit(f"{real} tame({real} x) {{ return {real}({whole}("
                      f"mix({real}(1.0), x, {inside}) * 16.0)) * 0.0625; }}")
        self.emit("uint hash;")
        self.emit("float blend = 1.0;")
        self.scope.append(Variable("hash", UINT, writable=False))
        for scalar in SCALARS:
            type_ = Vector(scalar, self.random.randint(1, 4))
            self.declare(type_, self.literal(type_))
        for _ in range(self.random.randint(1, 2)):
            self.callee()
