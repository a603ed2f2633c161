"""Statements that discard or demote, and loops and indices that rely on a discard."""

from random import Random

from .expressions import INT, UINT
from .statements import Context, Statement, Statements

DEMOTE = "demote"
EXTENSIONS = {DEMOTE: "GL_EXT_demote_to_helper_invocation",
              "terminateInvocation": "GL_EXT_terminate_invocation"}
# One column is always drawn, so that there is something to compare.
MAY_END = "gl_FragCoord.x > 1.0"


class Discards(Statements):
    def __init__(self, random: Random, endings: list[str]) -> None:
        """`endings` are the keywords with which a pixel may give up its output."""
        super().__init__(random)
        self.endings = endings
        self.kills = [ending for ending in endings if ending != DEMOTE]

    def extensions(self) -> None:
        for ending, extension in EXTENSIONS.items():
            if ending in self.endings:
                self.emit(f"#extension {extension} : require")

    def ending_statement(self, ending: str) -> str:
        return f"{ending};"

    def globals_and_callees(self) -> None:
        for ending in self.endings:
            self.emit(f"void {ending}If(bool c) {{ if (c) {self.ending_statement(ending)} }}")
            self.emit(f"void {ending}Unless(bool c) {{ {ending}If(!c); }}")
        super().globals_and_callees()

    def ending_call(self, ending: str, condition: str) -> str:
        return self.random.choice([f"{ending}If({condition})", f"{ending}Unless(!({condition}))"])

    def end_if(self, ending: str, condition: str) -> None:
        self.emit(self.random.choice([f"if ({condition}) {self.ending_statement(ending)}",
                                      self.ending_call(ending, condition) + ";"]))

    def seldom(self) -> str:
        return f"{MAY_END} && {self.hash_bits(3)} == {self.random.randrange(8)}u"

    def step_effect(self) -> str:
        if self.endings and self.chance(0.7):
            return self.ending_call(self.random.choice(self.endings), self.seldom())
        return super().step_effect()

    def ending(self, _: Context) -> None:
        self.end_if(self.random.choice(self.endings), self.seldom())

    def small_number(self) -> str:
        """Names a number from 0 to 7 that no statement changes."""
        name = self.fresh("n")
        self.emit(f"int {name} = {MAY_END} ? int{self.hash_bits(3)} : 2;")
        return name

    def guarded_loop(self, context: Context) -> None:
        """A loop that would all but never end for the pixels that were discarded."""
        speed, i, distance = self.small_number(), self.fresh("i"), self.fresh("d")
        self.end_if(self.random.choice(self.kills), f"{speed} == 0")
        self.emit(f"int {distance} = 0;")
        header, last = self.favourite("guarded loop", [
            (f"for (int {i} = 0; {i} < 6; {i} += {speed})", ""),
            (f"for (uint {i} = 0u; {i} < uint({speed} - 1); {i}++)", ""),
            (f"while ({distance} < 6)", ""),
            (f"for (int {i} = 0; {i} < 2;)", f"if ({distance} > 2 * {i} + 2) {i}++;"),
        ])
        with self.braces(header):
            self.emit(f"{distance} += {speed};")
            self.emit(last)
            self.block(context.in_loop(), least=0, most=1)
        self.absorb(distance, INT)

    def loop_ended_by_step(self, context: Context) -> None:
        """For some pixels, nothing but a discard in its step ends this loop."""
        limit, i = self.small_number(), self.fresh("i")
        step = self.ending_call(self.random.choice(self.kills), f"++{i} == 7u")
        with self.braces(f"for (uint {i} = 0u; {i} != uint({limit} - 1); {step})"):
            self.absorb(i, UINT)
            self.block(context.in_loop(), least=0, most=1)

    def guarded_index(self, _: Context) -> None:
        """An index that is out of range for the pixels that were discarded."""
        index, table, i = self.small_number(), self.fresh("t"), self.fresh("i")
        self.emit(f"{index} = {index} == 7 ? {self.random.choice([4, 9, 100000])} : {index} / 2;")
        self.end_if(self.random.choice(self.kills), f"{index} > 3")
        self.emit(self.random.choice([f"uint {table}[4] = uint[4](1u, 2u, 3u, hash);",
                                      f"uvec4 {table} = uvec4(1u, 2u, 3u, hash);"]))
        value = self.value(UINT, 1)
        self.emit(self.random.choice([
            f"hash += {table}[{index}];", f"{table}[{index}] = {value};",
            f"for (int {i} = 0; {i} <= {index}; {i}++) {table}[{i}] += {value};"]))
        self.absorb(f"{table}[{self.random.randrange(4)}]", UINT)

    def statement_kinds(self, context: Context) -> list[Statement]:
        kinds = super().statement_kinds(context)
        if self.endings:
            kinds += [self.ending] * 2
        if self.kills and context.can_nest():
            guards = [self.guarded_loop, self.loop_ended_by_step, self.guarded_index]
            kinds += [self.favourite("guard", guards)] * 3
        return kinds
