"""Gives shader-cross a module for each instruction and enumerant of SPIR-V's grammar.

usage: walk_grammar.py FOLDER

Few of the modules are valid. It fails on a crash, and on a message that has the number of the
instruction or enumerant instead of its name.
"""

import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from shader_files import MAGIC, find_tool
from spirv_grammar import read_grammar

Instruction = list[int]
MAIN, VOID, ACTION, INT, THREE, POINTER, INPUT, LABEL, NEW, BOUND = range(1, 11)
FRAGMENT, COMPUTE = 4, 5
DEVICE_INDEX = 4438


def assemble(model: int = FRAGMENT, **extra: Instruction) -> bytes:
    """A small module, with each of `extra` in the place of that name."""
    instructions = [
        [17, 1], extra.get("capability"), extra.get("memory", [14, 0, 1]),
        [15, model, MAIN, int.from_bytes(b"main", "little"), 0, INPUT],
        [16, MAIN, 7] if model == FRAGMENT else [16, MAIN, 17, 4, 4, 1], extra.get("mode"),
        extra.get("builtin", [71, INPUT, 11, DEVICE_INDEX]),
        extra.get("decoration"),
        [19, VOID], [33, ACTION, VOID], [21, INT, 32, 1], [43, INT, THREE, 3],
        [32, POINTER, 1, INT], [59, POINTER, INPUT, 1], extra.get("declaration"),
        [54, VOID, MAIN, 0, ACTION], [248, LABEL], [61, INT, BOUND, INPUT], extra.get("body"),
        [253], [56]]
    words = [MAGIC, 0x10600, 0, BOUND + 1, 0]
    for opcode, *operands in filter(None, instructions):
        words += [(len(operands) + 1) << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)


def fill(operands: list[dict[str, Any]]) -> list[int]:
    words = {"IdResultType": INT, "IdResult": NEW}
    return [words.get(operand["kind"], THREE if operand["kind"].startswith("Id") else 0)
            for operand in operands if "quantifier" not in operand]


def list_modules() -> Iterator[tuple[str, int, bytes]]:
    grammar = read_grammar()
    for entry in grammar["instructions"]:
        words = [entry["opcode"], *fill(entry.get("operands", []))]
        yield f"{entry['opname']}-body", words[0], assemble(body=words)
        yield f"{entry['opname']}-global", words[0], assemble(declaration=words)
    for kind in grammar["operand_kinds"]:
        for entry in kind["enumerants"]:
            value, rest = entry["value"], fill(entry.get("parameters", []))
            for index, module in enumerate(place(kind["kind"], value, rest)):
                yield f"{kind['kind']}-{entry['enumerant']}-{index}", value, module


def place(kind: str, value: int, rest: list[int]) -> Iterator[bytes]:
    if kind == "ExecutionModel":
        yield assemble(value)
    elif kind == "ExecutionMode":
        for model in (FRAGMENT, COMPUTE):
            yield assemble(model, mode=[16, MAIN, value, *rest])
    elif found := {
            "AddressingModel": ("memory", [14, value, 1]),
            "BuiltIn": ("builtin", [71, INPUT, 11, value]),
            "Capability": ("capability", [17, value]),
            "Decoration": ("decoration", [71, INPUT, value, *rest]),
            "Dim": ("declaration", [25, NEW, INT, value, 0, 0, 0, 1, 0]),
            "FPEncoding": ("declaration", [22, NEW, 8, value]),
            "GroupOperation": ("body", [349, INT, NEW, THREE, value, THREE]),
            "MemoryAccess": ("body", [61, INT, NEW, INPUT, value, *rest]),
            "MemoryModel": ("memory", [14, 0, value]),
            "StorageClass": ("declaration", [32, NEW, value, INT])}.get(kind):
        yield assemble(FRAGMENT, **dict([found]))


def main() -> int:
    folder = Path(sys.argv[1])
    numbers = {}
    for name, number, module in list_modules():
        (folder / name).write_bytes(module)
        numbers[name] = number
    faults = []
    for target in ("--msl", "--sksl", "--emit-spirv"):
        result = subprocess.run(
            [find_tool("shader-cross"), *numbers, target, "--output-dir", "out", "-j", "1"],
            cwd=folder, capture_output=True, text=True, errors="replace")
        if result.returncode != 1:
            faults.append(f"status {result.returncode} for {target}:\n{result.stderr[-300:]}")
        for name, message in re.findall(r"^([\w-]+): error: (.*)", result.stderr, re.M):
            # Small numbers are also counts and sizes.
            if numbers[name] > 8 and re.search(rf"(?<![%\w]){numbers[name]}\b(?!-bit)", message):
                faults.append(f"{name}: {message}")
    print(*faults, f"{len(numbers)} modules, {len(faults)} faults", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
