"""Times shader-cross and its library beside SPIRV-Cross, and on ever larger inputs.

Each folder's .spv modules that both translate are measured. The two take turns for several
rounds, and each time and each ratio is the median of those.
"""

import argparse
import html
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import NamedTuple

from code_size import compare_instructions
from scaling_inputs import INPUTS
from shader_files import find_shaders, find_tool

VERSION = "30000"
TO_MSL = ["--msl", "--msl-version", VERSION]
# A sanitized build needs its options.
ENVIRONMENT = {"LC_ALL": "C", "ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "")}
Command = list[str]


class Cost(NamedTuple):
    elapsed: float
    processor: float


class Row(NamedTuple):
    title: str
    ours: float
    other: float
    ratio: float


def summarise(title: str, rounds: Iterable[Iterable[float]]) -> Row:
    """Each round has our time and the other's. The machine's speed drifts less within one."""
    pairs = [tuple(pair) for pair in rounds]
    return Row(title, median(ours for ours, _ in pairs), median(other for _, other in pairs),
               median(other / ours for ours, other in pairs))


def run_all(commands: list[Command], at_once: int = 1) -> Cost:
    """Starts processes as directly as Python can, since they take only milliseconds."""
    silence = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    waiting, running, processor = commands[::-1], 0, 0.0
    start = time.perf_counter()
    while waiting or running:
        if waiting and running < at_once:
            command = waiting.pop()
            os.posix_spawn(command[0], command, ENVIRONMENT, file_actions=silence)
            running += 1
            continue
        _, status, usage = os.wait3(0)
        if status:
            raise SystemExit(f"{commands[0][0]} failed on a module that it translated before")
        running -= 1
        processor += usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - start, processor)


def translate(tool: str, path: Path, flags: Command = TO_MSL) -> bytes:
    result = subprocess.run([tool, path, *flags], capture_output=True)
    return b"" if result.returncode else result.stdout


def find_library_as_linked() -> Path | None:
    """The folder in which the build keeps the library as it was before BOLT, if BOLT ran."""
    folder = Path(find_tool("shader-bench")).parent.parent / "lib/as-linked"
    return folder if folder.is_dir() else None


def run_bench(paths: list[str], rounds: int, version: str = VERSION, *,
              library: Path | None = None, under: Iterable[str] = ()) -> str:
    environment = dict(os.environ, LD_LIBRARY_PATH=str(library)) if library else None
    return subprocess.check_output([*under, find_tool("shader-bench"), str(rounds), version],
                                   input="\n".join(paths), text=True, env=environment)


def time_in_process(title: str, paths: list[str], rounds: int, version: str = VERSION,
                    library: Path | None = None) -> Row:
    # A round in process is so short that it takes more of them.
    lines = run_bench(paths, 5 * rounds, version, library=library).splitlines()
    return summarise(title, (map(float, line.split()) for line in lines))


def count_executed(paths: list[str], scratch: Path) -> None:
    """Prints the machine instructions of one round in process."""
    output = scratch / "callgrind"

    def count(function: str) -> int:
        run_bench(paths, 1, library=find_library_as_linked(), under=[
            find_tool("valgrind"), "--quiet", "--tool=callgrind", f"--toggle-collect={function}*",
            f"--callgrind-out-file={output}"])
        return int(output.read_text().split("\ntotals:")[1])

    ours, theirs = count("runOurs"), count("runTheirs")
    print(f"\nUnder callgrind we execute {ours:,} instructions, which is {ours / theirs:.2f} "
          f"of SPIRV-Cross's {theirs:,}.", flush=True)


def time_processes(paths: list[str], rounds: int) -> list[Row]:
    ours, theirs = ([[tool, path, *TO_MSL] for path in paths]
                    for tool in map(find_tool, ("shader-cross", "spirv-cross")))
    costs = [(run_all(ours), run_all(theirs)) for _ in range(rounds)]
    return [summarise("a process for each file", ((a.elapsed, b.elapsed) for a, b in costs)),
            summarise("the same, processor time", ((a.processor, b.processor) for a, b in costs))]


def time_batches(paths: list[str], rounds: int, scratch: Path) -> list[Row]:
    # A batch needs inputs with different names.
    inputs = [str(shutil.copy(path, scratch / f"{i}.spv")) for i, path in enumerate(paths)]
    output = scratch / "output"

    def time_writing(commands: list[Command], at_once: int = 1) -> float:
        output.mkdir()
        elapsed = run_all(commands, at_once).elapsed
        shutil.rmtree(output)
        return elapsed

    batch = [find_tool("shader-cross"), *inputs, *TO_MSL, "--output-dir", str(output), "-j"]
    peer = find_tool("spirv-cross")
    singles = [[peer, path, *TO_MSL, "--output", f"{output}/{i}.metal"]
               for i, path in enumerate(inputs)]
    times = [(time_writing([batch + ["1"]]), time_writing([batch + ["2"]]),
              time_writing(singles, 2)) for _ in range(rounds)]
    return [summarise("one batch with -j 2, against two processes at a time",
                      ((two, theirs) for _, two, theirs in times)),
            summarise("-j 2, against our own -j 1", ((two, one) for one, two, _ in times))]


def translate_folder(folder: Path) -> dict[str, tuple[bytes, bytes]]:
    """Our MSL and SPIRV-Cross's, for each module that both translate."""
    ours, theirs = find_tool("shader-cross"), find_tool("spirv-cross")
    found = find_shaders([folder], {".spv"})
    texts = {str(path): (translate(ours, path), translate(theirs, path)) for path in found}
    pairs = {path: pair for path, pair in texts.items() if all(pair)}
    own, other = (sum(len(pair[i]) for pair in pairs.values()) for i in (0, 1))
    print(f"\n{folder}: both translate {len(pairs)} of {len(found)} modules. "
          f"Our MSL has {own:,} bytes, and SPIRV-Cross's {other:,}.", flush=True)
    return pairs


def time_folder(name: str, paths: list[str], rounds: int, scratch: Path) -> list[Row]:
    inside = [time_in_process("in process, processor time", paths, rounds)]
    if library := find_library_as_linked():
        inside.append(time_in_process("in process, without BOLT", paths, rounds, library=library))
    processes, batches = time_processes(paths, rounds), time_batches(paths, rounds, scratch)
    print("\n| Milliseconds for each module | Ours | Other | Times as fast |")
    print("|---|---:|---:|---:|")
    for row in inside + processes + batches:
        print(f"| {row.title} | {1000 * row.ours / len(paths):.3f} "
              f"| {1000 * row.other / len(paths):.3f} | {row.ratio:.2f} |", flush=True)
    return [row._replace(title=f"{name}: {row.title}")
            for row in (*inside, processes[0], batches[0])]


def time_glsl(folder: Path, rounds: int) -> None:
    print("\n| GLSL in process | Modules | Ours, ms | Other, ms | Times as fast |")
    print("|---|---:|---:|---:|---:|")
    tools = [find_tool("shader-cross"), find_tool("spirv-cross")]
    for version, profile in ("450", "--no-es"), ("300", "--es"), ("100", "--es"):
        paths = [str(path) for path in find_shaders([folder], {".spv"})
                 if all(translate(tool, path, [profile, "--version", version]) for tool in tools)]
        if paths:
            row = time_in_process(version, paths, rounds, version)
            print(f"| {version} | {len(paths)} | {1000 * row.ours / len(paths):.3f} "
                  f"| {1000 * row.other / len(paths):.3f} | {row.ratio:.2f} |")


def measure_memory(command: Command) -> tuple[float, float] | None:
    """Processor seconds and peak megabytes of one run, or nothing if it fails."""
    # A child of this process would count Python's memory as its own.
    result = subprocess.run([find_tool("time"), "-f", "%U %S %M", *command], text=True,
                            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    if result.returncode:
        return None
    user, system, kilobytes = map(float, result.stderr.split()[-3:])
    return user + system, kilobytes / 1024


def describe_growth(modules: list[Path], command: Command, rounds: int) -> str:
    commands = [[*command, str(path)] for path in modules]
    small, large = map(measure_memory, commands)
    if not small or not large:
        return "refused" if not small else "refused at 10×"
    row = summarise("", ([run_all([each]).processor for each in commands] for _ in range(rounds)))
    return f"{row.ratio:.1f}× ({row.other:.2f} s), {large[1] / small[1]:.1f}× ({large[1]:.0f} MB)"


def assemble(text: str, path: Path) -> None:
    subprocess.run([find_tool("spirv-as"), "--target-env", "spv1.3", "-", "-o", path],
                   input=text, text=True, check=True)


def measure_scaling(rounds: int, scratch: Path) -> None:
    targets = {"MSL": "--msl", "GLSL": "--glsl", "SkSL": "--sksl", "SPIR-V": "--emit-spirv"}
    columns = {name: [find_tool("shader-cross"), flag] for name, flag in targets.items()}
    print("\nProcessor time and peak memory for ten times the input\n")
    print(f"| From | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, (generate, size) in INPUTS.items():
        modules = [scratch / "small.spv", scratch / "large.spv"]
        for path, count in zip(modules, (size, 10 * size)):
            assemble(generate(count), path)
        cells = [describe_growth(modules, command, rounds) for command in columns.values()]
        print(f"| {size:,} {name} | {' | '.join(cells)} |", flush=True)

    generate, size = INPUTS["sequential branches"]
    assemble(generate(10 * size), scratch / "large.spv")
    # It recurses at each branch, and would overflow the usual stack.
    peer = measure_memory(["sh", "-c", 'ulimit -s "$(ulimit -H -s)" && exec "$@"', "sh",
                           find_tool("spirv-cross"), *TO_MSL, str(scratch / "large.spv")])
    cost = f"takes {peer[0]:.0f} s and {peer[1]:.0f} MB for" if peer else "fails on"
    print(f"\nSPIRV-Cross {cost} {10 * size:,} sequential branches.")


def draw_chart(rows: list[Row]) -> str:
    """A bar for each ratio, with a line where both are equally fast."""
    left, bottom = 440, 30 + 24 * len(rows)
    scale = 300 / max(1, *(row.ratio for row in rows))
    parts = ['<rect width="100%" height="100%" fill="white"/>',
             f'<text x="{left}" y="18" font-weight="bold">Times as fast as SPIRV-Cross</text>']
    for i, row in enumerate(rows):
        ratio, top = row.ratio, 30 + 24 * i
        parts += [f'<text x="{left - 8}" y="{top + 13}" text-anchor="end">'
                  f'{html.escape(row.title)}</text>',
                  f'<rect x="{left}" y="{top}" width="{ratio * scale:.0f}" height="18" '
                  'fill="#3b78b5"/>',
                  f'<text x="{left + max(ratio, 1) * scale + 6:.0f}" y="{top + 13}">'
                  f'{ratio:.2f}×</text>']
    parts += [f'<path d="M{left + scale:.0f} 26V{bottom}" stroke="black" stroke-dasharray="3"/>',
              f'<text x="{left + scale:.0f}" y="{bottom + 14}" text-anchor="middle">1×</text>']
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="800" height="{bottom + 24}" '
            'font-family="sans-serif" font-size="12">\n' + "\n".join(parts) + "\n</svg>\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="*", metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-timing", action="store_true", help="do not time the folders")
    parser.add_argument("--no-scaling", action="store_true", help="leave out the large inputs")
    parser.add_argument("--no-instructions", action="store_true",
                        help="do not compile the MSL, which takes most of the time")
    parser.add_argument("--no-callgrind", action="store_true", help="do not count what is executed")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw the ratios")
    arguments = parser.parse_args()

    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        for folder in arguments.folders:
            pairs = translate_folder(folder)
            if pairs and not arguments.no_instructions:
                compare_instructions(pairs, Path(scratch))
            if pairs and not arguments.no_timing:
                rows += time_folder(folder.name, list(pairs), arguments.rounds, Path(scratch))
                time_glsl(folder, arguments.rounds)
            if pairs and not arguments.no_callgrind:
                count_executed(list(pairs), Path(scratch))
        if not arguments.no_scaling:
            measure_scaling(arguments.rounds, Path(scratch))
    if arguments.chart and rows:
        arguments.chart.write_text(draw_chart(rows), encoding="utf-8")


if __name__ == "__main__":
    main()
