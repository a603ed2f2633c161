"""What a finished build knows of its sources, for tools that check each of them."""

import functools
import hashlib
import json
import os
import subprocess
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shader-dialect"


class Source(NamedTuple):
    path: Path
    command: str
    # All that the compiler read for it, itself included. Empty if that is not known.
    reads: list[Path]


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def read_sources(build: Path) -> list[Source]:
    """The sources that are not generated, each once."""
    log = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    reads = {}
    for record in log.split("\n\n"):
        paths = [build / line.strip() for line in record.splitlines()[1:]]
        for path in paths:
            if path.suffix in (".c", ".cpp"):
                reads[path.resolve()] = [other for other in paths if other.suffix != ".pch"]
    commands = {Path(entry["file"]).resolve(): entry["command"]
                for entry in json.loads((build / "compile_commands.json").read_text())}
    return [Source(path, command, reads.get(path, [])) for path, command in commands.items()
            if not path.is_relative_to(build)]


def check_each(name: str, settings: str, sources: Iterable[Source],
               get_command: Callable[[Source], list[str | Path]], jobs: int | None) -> bool:
    """Runs a command for each source, unless it has passed with the same files and `settings`."""
    passed = CACHE / name
    passed.mkdir(parents=True, exist_ok=True)

    def check(source: Source) -> bool:
        key = [settings, source.command.replace(str(ROOT), ""), *map(digest, source.reads)]
        stamp = passed / hashlib.sha256("\n".join(key).encode()).hexdigest()
        if stamp.exists():
            return True
        run = subprocess.run(get_command(source), capture_output=True, text=True)
        if run.returncode:
            print(run.stdout or run.stderr, end="", flush=True)
        elif source.reads:
            stamp.touch()
        return run.returncode == 0

    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(check, sources))
    print(f"{name}: {sum(results)} of {len(results)} files are clean", flush=True)
    return bool(results) and all(results)
