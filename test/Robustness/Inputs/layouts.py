"""Writes compute shaders that copy a random struct from one layout to another.

usage: layouts.py FOLDER COUNT
"""

import random
import sys
from pathlib import Path

LEAVES = ["float", "uint", "vec2", "vec3", "ivec3", "vec4",
          *(f"mat{columns}x{rows}" for columns in (2, 3, 4) for rows in (2, 3, 4))]
RULES = ["std140", "std430", "scalar"]


def make_shader(seed: int) -> str:
    rng = random.Random(seed)
    lines = ["#version 450", "#extension GL_EXT_scalar_block_layout : require"]
    # For each type, the ways from a value of it to a leaf.
    paths = {leaf: [""] for leaf in LEAVES}
    for name in ("Inner", "Middle", "Outer"):
        members, own = [], []
        for index in range(rng.randint(2, 5)):
            part = rng.choice(list(paths) if index else list(paths)[-1:])
            lengths = [rng.choice([1, 2, 5]) for _ in range(rng.choice([0, 0, 1, 1, 2]))]
            members.append(f"{part} m{index}{''.join(f'[{n}]' for n in lengths)};")
            element = "".join(f"[{rng.randrange(n)}]" for n in lengths)
            own += [f".m{index}{element}{path}" for path in paths[part]]
        lines.append(f"struct {name} {{ {' '.join(members)} }};")
        paths[name] = own
    rules = {"source": RULES[seed % 3], "whole": rng.choice(RULES), "parts": RULES[seed % 3]}
    for binding, (name, rule) in enumerate(rules.items()):
        order = rng.choice(["row_major", "column_major"])
        lines.append(f"layout(binding = {binding}, {rule}, {order}) "
                     f"buffer B{binding} {{ float first; Outer value; }} {name};")
    lines += ["void main() {", "  whole.value = source.value;"]
    lines += [f"  parts.value{path} = source.value{path};" for path in paths["Outer"]]
    return "\n".join([*lines, "}\n"])


if __name__ == "__main__":
    for seed in range(int(sys.argv[2])):
        Path(sys.argv[1], f"{seed}.comp").write_text(make_shader(seed))
