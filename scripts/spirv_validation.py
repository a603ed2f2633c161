"""Validates SPIR-V that was written from another module, as strictly as that one allows."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from shader_files import find_tool

# Each with the last minor version of SPIR-V that it takes.
VULKAN = [("vulkan1.0", 0), ("vulkan1.1", 3), ("vulkan1.1spv1.4", 4), ("vulkan1.2", 5),
          ("vulkan1.3", 6)]
VULKAN_FLAGS: list[list[str]] = [
    [], ["--uniform-buffer-standard-layout"], ["--scalar-block-layout"],
    ["--scalar-block-layout", "--allow-localsizeid"]]
OTHER_FLAGS: list[list[str]] = [[], ["--relax-logical-pointer"], ["--before-hlsl-legalization"]]


def get_minor_version(module: Path) -> int:
    header = module.read_bytes()[:8].ljust(8, b"\0")
    return min(header[6] if header[0] == 0x07 else header[5], 6)


def get_settings(minor: int) -> Iterator[list[str]]:
    """Options of spirv-val for a module of version 1.minor, strictest first."""
    for flags in VULKAN_FLAGS:
        for environment, last_minor in VULKAN:
            if minor <= last_minor:
                yield ["--target-env", environment, *flags]
    for flags in OTHER_FLAGS:
        yield ["--target-env", f"spv1.{minor}", *flags]


def find_fault(module: Path, setting: list[str]) -> str | None:
    result = subprocess.run([find_tool("spirv-val"), *setting, module], capture_output=True,
                            text=True, errors="replace")
    return result.stderr if result.returncode else None


def validate_like(original: Path, result: Path) -> str | None:
    """Why `result` fails under the strictest setting that `original` passes, if it does."""
    for setting in get_settings(max(get_minor_version(original), get_minor_version(result))):
        fault = find_fault(result, setting)
        if fault is None or find_fault(original, setting) is None:
            break
    return fault
