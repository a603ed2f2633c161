#!/usr/bin/env python3
"""Writes newer_grammar.json: what a current SPIR-V grammar adds to an old one.

usage: update_grammar.py OLD/spirv.core.grammar.json NEW/spirv.core.grammar.json

OLD is the grammar of the oldest SPIRV-Headers that we build with, Debian 12's.
"""

import json
import sys
from pathlib import Path

from generate_grammar import Entry, merge_aliases

FACTS = ("opname", "opcode", "enumerant", "value", "aliases", "operands",
         "parameters", "kind", "quantifier", "version", "capabilities",
         "extensions")


def get_facts(entry: Entry) -> Entry:
    """`entry` without what the generator does not read, or would assume."""
    facts = {key: entry[key] for key in FACTS if entry.get(key) not in (None, [])}
    for key in ("operands", "parameters"):
        if key in facts:
            facts[key] = [get_facts(operand) for operand in facts[key]]
    if facts.get("version") == ("None" if "extensions" in facts else "1.0"):
        del facts["version"]
    return facts


def list_changes(old: list[Entry], new: list[Entry], name: str,
                 number: str) -> str:
    known = [get_facts(entry) for entry in merge_aliases(old, name, number)]
    return ",\n".join(
        json.dumps(facts, separators=(",", ":"))
        for facts in map(get_facts, merge_aliases(new, name, number))
        if facts not in known)


def main() -> None:
    old, new = (json.loads(Path(path).read_text(encoding="utf-8"))
                for path in sys.argv[1:])
    old_kinds = {kind["kind"]: kind for kind in old["operand_kinds"]}
    kinds = []
    for kind in new["operand_kinds"]:
        name = kind["kind"]
        changes = list_changes(old_kinds.get(name, {}).get("enumerants", []),
                               kind.get("enumerants", []), "enumerant", "value")
        if changes or name not in old_kinds:
            kinds.append(f'{{"kind":"{name}","category":"{kind["category"]}",'
                         f'"enumerants":[\n{changes}]}}')
    instructions = list_changes(old["instructions"], new["instructions"],
                                "opname", "opcode")
    Path(__file__).with_name("newer_grammar.json").write_text(
        f'{{"instructions":[\n{instructions}],\n"operand_kinds":[\n'
        + ",\n".join(kinds) + "]}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
