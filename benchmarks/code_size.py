"""Counts the LLVM instructions of our MSL and of SPIRV-Cross's, after `clang -O2`."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from shader_files import find_tool

# A module above this ratio is listed.
NOTABLE = 1.25


def count_instructions(texts: set[bytes], scratch: Path) -> dict[bytes, int]:
    """Leaves out the texts that do not compile."""
    def count(job: tuple[int, bytes]) -> int | None:
        source = scratch / f"{job[0]}.metal"
        source.write_bytes(job[1])
        result = subprocess.run([find_tool("shader-verify"), "--count-instructions", "--source",
                                 source], capture_output=True, text=True)
        source.unlink()
        found = re.search(r"valid: (\d+) LLVM instructions", result.stdout)
        return int(found[1]) if found and not result.returncode else None

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = list(pool.map(count, enumerate(texts)))
    return {text: number for text, number in zip(texts, counts) if number is not None}


def compare_instructions(pairs: dict[str, tuple[bytes, bytes]], scratch: Path) -> None:
    """`pairs` has our text and SPIRV-Cross's for each module."""
    counts = count_instructions({text for pair in pairs.values() for text in pair}, scratch)
    rows = [(path, counts[ours], counts[theirs]) for path, (ours, theirs) in pairs.items()
            if ours in counts and theirs in counts]
    larger = [row for row in rows if row[1] > NOTABLE * row[2]]
    print(f"After clang -O2, the {len(rows)} modules that compile from both have "
          f"{sum(row[1] for row in rows):,} LLVM instructions from us and "
          f"{sum(row[2] for row in rows):,} from SPIRV-Cross. "
          f"{len(larger)} of ours have over {NOTABLE}× as many.")
    for path, ours, theirs in sorted(larger, key=lambda row: row[2] / row[1]):
        print(f"  {path}: {ours} against {theirs}", flush=True)
