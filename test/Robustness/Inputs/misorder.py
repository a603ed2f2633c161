"""Runs passes out of order, then the exporters, and prints each run that crashes.

usage: misorder.py MODULES.mlir FIRST_SEED COUNT
"""

import random
import re
import subprocess
import sys
from pathlib import Path

TARGETS = ["msl", "sksl", "spirv"]
MARKER = b"// -----\n"


def get_passes(target: str) -> list[str]:
    dump = subprocess.run(["shader-opt", f"--shader-to-{target}-pipeline", "--dump-pass-pipeline"],
                          input="", capture_output=True, text=True).stderr
    return re.findall(r"\b(?:shader|msl|sksl|syntax)-[a-z-]+", dump)


def misorder(passes: list[str], everything: list[str], rng: random.Random) -> list[str]:
    """Leaves out one pass or a run of them, or puts any pass anywhere."""
    at = rng.randrange(len(passes))
    kind = rng.randrange(3)
    if kind == 2:
        return [*passes[:at], rng.choice(everything), *passes[at:]]
    return passes[:at] + passes[rng.randrange(at, len(passes)) + 1 if kind else at + 1:]


def run(command: list[str], text: bytes) -> bytes | None:
    result = subprocess.run([*command, "--split-input-file"], input=text, capture_output=True)
    if result.returncode in (0, 1):
        # A module that was refused leaves an empty part.
        return MARKER.join(part for part in result.stdout.split(MARKER) if part.strip())
    reasons = re.findall(rb".*(?:Assertion|LLVM ERROR|UNREACHABLE).*", result.stderr)
    print("crashed:", *command, *reasons, flush=True)
    return None


def main(modules: bytes, seeds: range) -> int:
    pipelines = {target: get_passes(target) for target in TARGETS}
    assert all(pipelines.values())
    everything = sorted(set(sum(pipelines.values(), [])))
    crashes = 0
    for seed in seeds:
        rng = random.Random(seed)
        target = rng.choices(TARGETS, [len(pipelines[each]) for each in TARGETS])[0]
        flags = [f"--{name}" for name in misorder(pipelines[target], everything, rng)]
        lowered = run(["shader-opt", "--mlir-disable-threading", *flags], modules)
        if lowered is None or run(["shader-translate", f"--export-{target}"], lowered) is None:
            print("with seed", seed, flush=True)
            crashes += 1
    return int(crashes > 0)


if __name__ == "__main__":
    first, count = int(sys.argv[2]), int(sys.argv[3])
    sys.exit(main(Path(sys.argv[1]).read_bytes(), range(first, first + count)))
