"""Reorders the code of a linked binary with LLVM's BOLT, from a profile of the library.

A translation runs thousands of functions a few times each, so it waits for
instruction fetches more than it computes. If a step fails, or the result
translates differently, the binary stays as it was linked.
"""

import argparse
import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Folders of shaders, each with the number of times that it counts.
TRAINING = {"benchmarks/training": 8, "examples": 2, "test/Verify/Inputs/features": 1}
LAYOUT = ["-reorder-blocks=ext-tsp", "-reorder-functions=cdsort", "-split-functions",
          "-split-all-cold", "-align-functions=8", "-inline-small-functions",
          "-inline-small-functions-bytes=40", "-icp=calls", "-peepholes=all"]


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, capture_output=True, check=True, timeout=600).stdout


def compile_training(folder: Path) -> list[Path]:
    """Each shader as SPIR-V, plain and optimised, as often as it counts."""
    modules: list[Path] = []
    for place, weight in TRAINING.items():
        for source in sorted((ROOT / place).rglob("*")):
            if source.suffix not in (".vert", ".frag", ".comp", ".hlsl"):
                continue
            plain, optimised = (folder / f"{len(modules)}{kind}.spv" for kind in ("", "-opt"))
            try:
                run("glslangValidator", "-V", "-e", "main", source, "-o", plain)
                run("spirv-opt", "-O", plain, "-o", optimised)
            except subprocess.CalledProcessError:
                continue  # Flutter's shaders are not Vulkan's.
            modules += [plain, optimised] * weight
    return modules


def translate(library: str, modules: list[str]) -> None:
    """Writes all translations to standard output. Runs in a process of its own."""
    api, handle = ctypes.CDLL(library), ctypes.c_void_p
    for create in api.sdCompilerCreate, api.sdOptionsCreate, api.sdCompile:
        create.restype = handle
    api.sdResultGetOutput.restype = ctypes.c_char_p
    compiler = handle(api.sdCompilerCreate())
    for target, paths in [("msl", modules), ("glsl", modules[::2]), ("sksl", modules[::8]),
                          ("emit-spirv", modules[::8])]:
        options = handle(api.sdOptionsCreate())
        api.sdOptionsSet(options, target.encode(), None)
        if target == "msl":
            api.sdOptionsSet(options, b"msl-version", b"30000")
        for index, path in enumerate(paths):
            # Starting up is most of what a process for one shader does.
            if index % 32 == 31:
                api.sdCompilerDestroy(compiler)
                compiler = handle(api.sdCompilerCreate())
            data = Path(path).read_bytes()
            result = handle(api.sdCompile(compiler, data, ctypes.c_size_t(len(data)), None,
                                          options))
            sys.stdout.buffer.write(api.sdResultGetOutput(result, None))
            api.sdResultDestroy(result)


def lay_out(bolt: str, binary: Path, profile: Path, is_library: bool, scratch: Path) -> None:
    modules = compile_training(scratch)

    def exercise(path: Path) -> bytes:
        if is_library:
            return run(sys.executable, __file__, "translate", path, *modules)
        return b"".join(run(path, module, "--msl") for module in sorted(set(modules))[:8])

    if is_library:
        profile.unlink(missing_ok=True)
        counting = scratch / "counting.so"
        run(bolt, binary, "-instrument", f"-instrumentation-file={profile}", "-o", counting)
        exercise(counting)
    result = scratch / binary.name
    run(bolt, binary, f"-data={profile}", *LAYOUT, *(["-plt=hot"] if is_library else []),
        "-o", result)
    if exercise(result) != exercise(binary):
        raise subprocess.SubprocessError("the result translates differently")
    # BOLT writes through a mapping, which leaves the file in small pages of the kernel's cache.
    # A copy, like an installed one, starts a fifth faster.
    os.replace(shutil.copy(result, scratch / "copy"), binary)


def main() -> None:
    if sys.argv[1] == "translate":
        return translate(sys.argv[2], sys.argv[3:])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["library", "tool"],
                        help="a library writes the profile, and a tool reads it")
    parser.add_argument("bolt")
    parser.add_argument("binary", type=Path)
    parser.add_argument("profile", type=Path)
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(dir=arguments.binary.parent) as scratch:
            lay_out(arguments.bolt, arguments.binary, arguments.profile,
                    arguments.kind == "library", Path(scratch))
    except (OSError, subprocess.SubprocessError) as error:
        print(f"warning: {arguments.binary.name} keeps the linker's slower layout: {error}"[:400])


if __name__ == "__main__":
    main()
