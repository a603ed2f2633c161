"""Prints the builtins in the documented table that a model's module does not name."""

import re
import sys
from pathlib import Path


def has_stage(cell: str, stage: str) -> bool:
    named = stage in re.findall(r"\w+", cell)
    return not named if cell.startswith("all") else named


def main() -> None:
    rows = re.findall(r"^\| `(\w+)` \| \S+ \| (.*?) \| (.*?) \|", Path(sys.argv[1]).read_text(),
                      re.MULTILINE)
    if not rows:
        sys.exit("the table has no rows")
    modules = sorted(Path(sys.argv[2]).glob("*.mlir"))
    for module in modules:
        stage, text = module.stem.replace("-", "_"), module.read_text()
        for builtin, *sides in rows:
            if text.count(f"builtin = {builtin}>") < sum(has_stage(s, stage) for s in sides):
                print(f"{stage} lacks {builtin}")
    print(f"{len(modules)} models")


if __name__ == "__main__":
    main()
