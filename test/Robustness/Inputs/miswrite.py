"""Writes copies of MLIR files with slips that mostly still parse.

usage: miswrite.py FOLDER COUNT FILE...
"""

import random
import re
import sys
from pathlib import Path

# A word is replaced with another of its kind from the same file.
KINDS = [r"%[\w#]+", r"@\w+", r"![A-Za-z_]\w*(?![.\w])", r"\b(?:shader|spirv|spirv_ext)\.[\w.]+",
         r"\b(?:[su]?i|f)(?:1|8|16|32|64)\b", r"(?<=[ <\[(])\d+", r"\^\w+",
         r"\b(?:function|private|input|output|uniform|storage|handle|workgroup|physical)\b",
         r"\b(?:vertex|fragment|compute|mesh|tess_control|tess_eval)\b"]
EDGES = ["0", "1", "5", "65536", "2147483647", "4294967295", "-1"]


def replace(text: str, kind: str, rng: random.Random) -> str:
    matches = list(re.finditer(kind, text))
    if len({match[0] for match in matches}) < 2:
        return slip(text, rng)
    old = rng.choice(matches)
    words = EDGES if old[0].isdigit() else [match[0] for match in matches]
    new = rng.choice([word for word in words if word != old[0]])
    if rng.randrange(3):
        return text[:old.start()] + new + text[old.end():]
    # The same slip everywhere keeps the types in agreement.
    return re.sub(kind, lambda match: new if match[0] == old[0] else match[0], text)


def slip(text: str, rng: random.Random) -> str:
    if rng.randrange(4):
        return replace(text, rng.choice(KINDS), rng)
    lines = text.splitlines()
    line = lines.pop(rng.randrange(len(lines)))
    for _ in range(rng.randrange(3)):
        lines.insert(rng.randrange(len(lines)), line)
    return "\n".join(lines)


if __name__ == "__main__":
    texts = [re.sub(r"^ *//.*\n", "", Path(name).read_text(), flags=re.M) for name in sys.argv[3:]]
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for seed in range(int(sys.argv[2])):
        Path(sys.argv[1], f"{seed}.mlir").write_text(
            slip(texts[seed % len(texts)], random.Random(seed)))
