"""The small changes that scripts/measure-mutations makes to MSL."""
import re
from dataclasses import dataclass
from typing import Callable, Iterator

OPERATORS = {"+": "-", "-": "+", "*": "+", "/": "*", "%": "/", "&": "|",
             "|": "&", "^": "|", "<<": ">>", ">>": "<<", "<": ">", ">": "<",
             "<=": ">", ">=": "<", "==": "!=", "!=": "==", "&&": "||",
             "||": "&&", "+=": "-=", "-=": "+=", "*=": "+=", "/=": "*="}
UPDATES = {"fetch_add": "T(uint(x) + uint(y))", "fetch_sub": "T(uint(x) - uint(y))",
           "fetch_and": "x & y", "fetch_or": "x | y", "fetch_xor": "x ^ y",
           "fetch_min": "min(x, y)", "fetch_max": "max(x, y)", "exchange": "y"}
# The threads of a SIMD-group in the verifier.
LANES = 8


@dataclass
class Site:
    """A place in the MSL of a stage whose workgroups have `threads` threads."""
    text: str
    start: int
    threads: int

    @property
    def line(self) -> str:
        first = self.text.rfind("\n", 0, self.start) + 1
        return self.text[first:self.text.find("\n", self.start)]

    def enclosing(self) -> Iterator[str]:
        """Yield the lines that open the blocks around it, innermost first."""
        depth = len(self.line) - len(self.line.lstrip())
        for line in reversed(self.text[:self.start].split("\n")[:-1]):
            if line.endswith("{") and len(line) - len(line.lstrip()) < depth:
                depth = len(line) - len(line.lstrip())
                yield line.strip()


def is_used(site: Site) -> bool:
    """Leave out members that nothing uses."""
    member = re.match(r" +[\w:<>, ]+ (\w+)(\[\d+\])*( \[\[.*\]\])?;", site.line)
    if not member or "return" in site.line:
        return True
    return bool(member[3] and re.search(rf"\.{member[1]}\b", site.text))


def moves_member(site: Site) -> bool:
    """Whether the next member of the struct is used."""
    member = re.match(r".*\n +[\w<>, ]+ (\w+)(\[\d+\])*;", site.text[site.start:])
    return bool(member and re.search(rf"\.{member[1]}\b", site.text))


def has_threads(site: Site) -> bool:
    return site.threads > 1


def shares_memory(site: Site) -> bool:
    """Tessellation control stages get barriers whether they need them or not."""
    return has_threads(site) and "spvTessLevel" not in site.text


def has_simdgroups(site: Site) -> bool:
    return shares_memory(site) and site.threads > LANES


def is_contended(site: Site) -> bool:
    """A kernel whose threads cannot tell each other apart is meant to run once."""
    return site.threads > 1 or ("threadgroup" not in site.line and (
        "\nkernel " not in site.text or "_position_in_grid" in site.text))


def leaves_loop(site: Site) -> bool:
    for line in site.enclosing():
        if line.startswith(("for ", "while ", "do ")):
            return True
        if line.startswith("switch ") and "break" in site.line:
            return False
    return False


def writes_later(site: Site) -> bool:
    """After a discard, only what a thread does to memory can show."""
    return bool(re.search(r"atomic_(fetch|store|exch)|\.write\(", site.text[site.start:]))


def next_number(token: str) -> str:
    return str(int(token) + 1)


def next_component(token: str) -> str:
    return {"x": "y", "y": "x", "z": "x", "w": "x"}[token[0]] + token[1:]


def becomes(text: str) -> Callable[[str], str]:
    return lambda token: text


@dataclass
class Rule:
    kind: str
    # The last group that matches is changed, or else the whole match.
    pattern: str
    change: Callable[[str], str] = becomes("")
    is_live: Callable[[Site], bool] = is_used


RULES = [
    Rule("operator", r"(?<=[\w)\]]) (<<|>>|&&|\|\||[-+*/<>=!]=|[-+*/%&|^<>]) ",
         OPERATORS.__getitem__),
    Rule("swizzle", r"(?<=[A-Za-z_)\]\d])\.([xyzw]{1,4})\b", next_component),
    Rule("index", r"(?<!\[)\[(\d+)u?\](?!;)", next_number),
    Rule("offset", r"^ +array<char, (\d+)> \w+;", lambda size: str(int(size) + 16), moves_member),
    Rule("offset", r"^ +(packed_)(?=\w+3 \w+;)", is_live=moves_member),
    Rule("slot", r"(?:buffer|texture|sampler|attribute|color|user|id)\((?:locn)?(\d+)",
         next_number),
    Rule("barrier", r"threadgroup_barrier\(.*;", is_live=shares_memory),
    Rule("barrier", r"threadgroup_barrier\((.*)\);", becomes("mem_flags::mem_none"), shares_memory),
    Rule("barrier", r"(threadgroup)_barrier", becomes("simdgroup"), has_simdgroups),
    Rule("barrier", r"()threadgroup_barrier", becomes("if (simd_is_first()) "), has_threads),
    Rule("atomic", r"^ +(atomic_(?:fetch|store|exchange).*;)"),
    Rule("atomic", rf"\b(atomic)_(?:{'|'.join(UPDATES)})_explicit", becomes("plain"), is_contended),
    Rule("attribute", r", (?:flat|\w+_no_perspective|(?:centroid|sample)_perspective)(?=\]\])"),
    Rule("attribute", r", (?:invariant|post_depth_coverage|index\(1\))"),
    Rule("attribute", r"(centroid|sample)_\w*perspective", becomes("center")),
    Rule("attribute", r"\[\[user\(locn\w+\)()\]\]", becomes(", centroid_perspective"),
         lambda site: is_used(site) and "\nfragment " in site.text
         and "float" in site.line and "<" not in site.line),
    Rule("attribute", r"\[\[early_fragment_tests\]\] "),
    Rule("attribute", r"\[\[depth\((any|greater)\)", becomes("less")),
    Rule("attribute", r"^#pragma METAL fp math_mode.*"),
    Rule("loop exit", r"\b(?:break|continue|return[^;]*);", is_live=leaves_loop),
    Rule("loop exit", r"^ +(?:for \([^;]*;|while \()[^;<>]* ([<>]) ", lambda less: less + "=",
         lambda site: "(float " not in site.line),
    Rule("discard", r"discard_fragment\(\);"),
    Rule("discard", r"discard_fragment\(\);\s+(return[^;]*;)", is_live=writes_later),
]
KINDS = list(dict.fromkeys(rule.kind for rule in RULES))


@dataclass
class Mutation:
    kind: str
    text: str
    description: str


def define_plain_updates(text: str) -> str:
    """Add what stands in for the atomics that `text` has lost, on a line that it has."""
    definitions = "".join(
        f" {scalar} plain_{name}_explicit({space} atomic_{scalar} *p, {scalar} y, memory_order)"
        f" {{ using T = {scalar}; T x = *({space} T *)p; *({space} T *)p = {value}; return x; }}"
        for name, value in UPDATES.items() if f"plain_{name}_explicit" in text
        for space in ("device", "threadgroup") for scalar in ("int", "uint"))
    return text.replace("using namespace metal;", "using namespace metal;" + definitions, 1)


def find_mutations(text: str, threads: int, kind: str) -> Iterator[Mutation]:
    for rule in (rule for rule in RULES if rule.kind == kind):
        for match in re.finditer(rule.pattern, text, re.MULTILINE):
            start, end = match.span(match.lastindex or 0)
            site = Site(text, start, threads)
            if site.line.lstrip().startswith(("//", "#include", "#if", "#define")):
                continue
            old, new = text[start:end], rule.change(text[start:end])
            if old == new or not rule.is_live(site):
                continue
            before = text[max(start - 60, 0):start].split("\n")[-1].lstrip()
            after = text[end:end + 40].split("\n")[0]
            number = text.count("\n", 0, start) + 1
            yield Mutation(kind, define_plain_updates(text[:start] + new + text[end:]),
                           f"line {number}: {before}<{old} => {new}>{after}")
