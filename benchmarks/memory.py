#!/usr/bin/env python3
"""Translates modules at random with one compiler object, and prints the process's peak memory."""

import argparse
import ctypes
import random
import resource
from pathlib import Path

TARGETS = [b"msl", b"glsl", b"sksl", b"emit-spirv"]
STEPS = 10


def load(path: Path) -> ctypes.CDLL:
    library = ctypes.CDLL(str(path.resolve()))
    handle, text = ctypes.c_void_p, ctypes.c_char_p
    for function in library.sdCompilerCreate, library.sdOptionsCreate, library.sdCompile:
        function.restype = handle
    library.sdOptionsSet.argtypes = [handle, text, text]
    library.sdOptionsSet.restype = library.sdResultSucceeded.restype = ctypes.c_bool
    library.sdCompile.argtypes = [handle, text, ctypes.c_size_t, text, handle]
    library.sdResultSucceeded.argtypes = library.sdResultDestroy.argtypes = [handle]
    return library


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libshader-dialect.so")
    parser.add_argument("folder", type=Path, help="where to look for .spv files")
    parser.add_argument("--count", type=int, default=100_000, help="translations in all")
    arguments = parser.parse_args()
    modules = [path.read_bytes() for path in sorted(arguments.folder.rglob("*.spv"))]
    if not modules:
        parser.error(f"{arguments.folder} holds no .spv file")
    library = load(arguments.library)
    options = [library.sdOptionsCreate() for _ in TARGETS]
    for each, target in zip(options, TARGETS):
        if not library.sdOptionsSet(each, target, None):
            parser.error(f"the library has no target {target.decode()}")

    compiler, draw, translated = library.sdCompilerCreate(), random.Random(0), 0
    for done in range(1, arguments.count + 1):
        module = draw.choice(modules)
        result = library.sdCompile(compiler, module, len(module), b"a.spv", draw.choice(options))
        translated += library.sdResultSucceeded(result)
        library.sdResultDestroy(result)
        if done % max(arguments.count // STEPS, 1) == 0:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{done:,} tried, {translated:,} translated: {peak:.1f} MB", flush=True)


if __name__ == "__main__":
    main()
