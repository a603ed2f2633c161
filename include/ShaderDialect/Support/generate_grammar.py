#!/usr/bin/env python3
"""Turns SPIRV-Headers' JSON grammars into the tables behind SPIRVGrammar.h.

usage: generate_grammar.py spirv.core.grammar.json SUPPLEMENT OUTPUT

The supplement has what the oldest headers that we build with lack.
"""

import json
import sys
from pathlib import Path
from typing import Any

Entry = dict[str, Any]

# In the order of `InstructionSet`, after the core.
EXTENDED_SETS = [("glsl.std.450", "GL."), ("opencl.std.100", "CL."),
                 ("nonsemantic.debugprintf", ""),
                 ("spv-amd-shader-trinary-minmax", ""), ("spv-amd-gcn-shader", ""),
                 ("spv-amd-shader-ballot", ""),
                 ("spv-amd-shader-explicit-vertex-parameter", "")]
QUANTIFIERS = {"": "One", "?": "Optional", "*": "Any"}
RESULT_KINDS = ("IdResultType", "IdResult")
# Those whose enumerants C++ code names.
NAMED_KINDS = ("AddressingModel", "BuiltIn", "Capability",
               "CooperativeMatrixOperands", "CooperativeMatrixUse", "Decoration",
               "Dim", "FPEncoding", "ExecutionMode", "FPRoundingMode",
               "FunctionParameterAttribute", "ImageFormat", "ImageOperands",
               "LinkageType", "MemoryAccess", "MemoryModel", "Scope", "StorageClass")


def rank(name: str) -> int:
    """Orders the names of one number: core, KHR, EXT, then vendors'."""
    if name.endswith("KHR"):
        return 1
    if name.endswith("EXT"):
        return 2
    return 3 if name[-2:].isupper() else 0


def get_names(entry: Entry, name: str) -> list[str]:
    return [entry[name], *entry.get("aliases", [])]


def merge_aliases(entries: list[Entry], name: str, number: str) -> list[Entry]:
    """One entry for each number, in ascending order."""
    merged: dict[int, Entry] = {}
    for entry in sorted(entries, key=lambda entry: rank(entry[name])):
        value = int(str(entry[number]), 0)
        first = merged.setdefault(value, {**entry, number: value})
        first["extensions"] = list(dict.fromkeys(
            first.get("extensions", []) + entry.get("extensions", [])))
        first["aliases"] = [
            alias for alias in dict.fromkeys(
                first.get("aliases", []) + get_names(entry, name))
            if alias != first[name]]
    return [merged[value] for value in sorted(merged)]


def supplement(own: list[Entry], newer: list[Entry], name: str,
               number: str) -> list[Entry]:
    """`own` with the entries of `newer`, which replace those of their number."""
    merged = {entry[number]: entry for entry in merge_aliases(own, name, number)}
    merged.update({entry[number]: entry for entry in newer})
    return [merged[value] for value in sorted(merged)]


def read_core(path: Path, supplement_path: Path) -> Entry:
    core = json.loads(path.read_text(encoding="utf-8"))
    newer = json.loads(supplement_path.read_text(encoding="utf-8"))
    kinds = {kind["kind"]: kind for kind in core["operand_kinds"]}
    additions = {kind["kind"]: kind for kind in newer["operand_kinds"]}
    return {
        "instructions": supplement(core["instructions"], newer["instructions"],
                                   "opname", "opcode"),
        "operand_kinds": [
            {**kind, "enumerants": supplement(
                kinds.get(name, {}).get("enumerants", []),
                additions.get(name, {}).get("enumerants", []),
                "enumerant", "value")}
            for name, kind in {**kinds, **additions}.items()]}


def declare_enum(name: str, entries: list[Entry], key: str, number: str) -> str:
    # `Dim` has names such as `2D`.
    members = "".join(
        f"  {name * alias[0].isdigit()}{alias} = {entry[number]}u,\n"
        for entry in entries for alias in get_names(entry, key))
    return f"enum class {name} : uint32_t {{\n{members}}};"


def declare_enums(core: Entry) -> list[str]:
    return [declare_enum("Op", core["instructions"], "opname", "opcode"), *(
        declare_enum(kind["kind"] + "Mask" * (kind["category"] == "BitEnum"),
                     kind["enumerants"], "enumerant", "value")
        for kind in core["operand_kinds"] if kind["kind"] in NAMED_KINDS)]


class Tables:
    def __init__(self, core: Entry) -> None:
        self.kinds: list[Entry] = core["operand_kinds"]
        self.lists: dict[tuple[str, str], str] = {}
        self.capabilities = {
            name: entry["value"]
            for kind in self.kinds if kind["kind"] == "Capability"
            for entry in kind["enumerants"]
            for name in get_names(entry, "enumerant")}

    def share(self, element: str, items: list[str]) -> str:
        """Names an array of `items`; equal arrays share one name."""
        if not items:
            return "{}"
        return self.lists.setdefault((element, ",\n  ".join(items)),
                                     f"kList{len(self.lists)}")

    def operands(self, operands: list[Entry]) -> str:
        return self.share("Operand", [
            f"{{Kind::{operand['kind']}, "
            f"Quantifier::{QUANTIFIERS[operand.get('quantifier', '')]}}}"
            for operand in operands if operand["kind"] not in RESULT_KINDS])

    def requirements(self, entry: Entry) -> str:
        extensions = entry.get("extensions", [])
        version = entry.get("version", "None" if extensions else "1.0")
        word = "kNeverCore" if version == "None" else \
            "0x{:02x}{:02x}00".format(*map(int, version.split(".")))
        capabilities = self.share("spv::Capability", [
            f"spv::Capability({self.capabilities[name]})"
            for name in entry.get("capabilities", [])])
        names = self.share("StringLiteral", [
            f'"{name}"' for name in sorted(extensions, key=lambda name: (
                "_KHR_" not in name, "_EXT_" not in name))])
        return f"{{{word}, {capabilities}, {names}}}"

    def instruction(self, entry: Entry, index: int, prefix: str) -> str:
        operands = entry.get("operands", [])
        kinds = [operand["kind"] for operand in operands]
        flags = ", ".join(str(index > 0 or kind in kinds).lower()
                          for kind in RESULT_KINDS)
        return (f'{{"{prefix}{entry["opname"]}", '
                f'{index << 16 | entry["opcode"]}, {flags}, '
                f"{self.operands(operands)}, {self.requirements(entry)}}}")

    def kind(self, kind: Entry) -> str:
        enumerants = self.share("Enumerant", [
            f'{{"{entry["enumerant"]}", {entry["value"]}u, '
            f'{self.operands(entry.get("parameters", []))}, '
            f"{self.requirements(entry)}}}"
            for entry in kind["enumerants"]])
        return (f'{{"{kind["kind"]}", Category::{kind["category"]}, '
                f"{enumerants}}}")


def generate(path: Path, supplement_path: Path) -> str:
    core = read_core(path, supplement_path)
    sets = [(core, "")]
    for name, prefix in EXTENDED_SETS:
        file = path.with_name(f"extinst.{name}.grammar.json")
        sets.append((json.loads(file.read_text(encoding="utf-8")), prefix))

    tables = Tables(core)
    instructions = [
        tables.instruction(entry, index, prefix)
        for index, (grammar, prefix) in enumerate(sets)
        for entry in merge_aliases(grammar["instructions"], "opname", "opcode")]
    kinds = [tables.kind(kind) for kind in tables.kinds]
    arrays = {**tables.lists,
              ("Instruction", ",\n  ".join(instructions)): "kInstructions",
              ("KindInfo", ",\n  ".join(kinds)): "kKinds"}
    return "\n".join([
        "#ifdef GET_GRAMMAR_ENUMS",
        *declare_enums(core),
        "#undef GET_GRAMMAR_ENUMS",
        "#elif defined(GET_GRAMMAR_KINDS)",
        *(f"{kind['kind']}," for kind in tables.kinds),
        "#undef GET_GRAMMAR_KINDS",
        "#else",
        *(f"constexpr {element} {name}[] = {{\n  {items}}};"
          for (element, items), name in arrays.items()),
        "#endif\n"])


if __name__ == "__main__":
    grammar_file, supplement_file, output_file = map(Path, sys.argv[1:])
    output_file.write_text(generate(grammar_file, supplement_file),
                           encoding="utf-8")
