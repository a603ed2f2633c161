"""What the scripts that work on a folder of shaders share."""

import os
import shutil
import struct
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("SHADER_BUILD_DIR") or ROOT / "build")
STAGES = {0: "vert", 1: "tesc", 2: "tese", 3: "geom", 4: "frag", 5: "comp", 6: "kernel",
          5267: "task", 5268: "mesh", 5313: "rgen", 5314: "rint", 5315: "rahit", 5316: "rchit",
          5317: "rmiss", 5318: "rcall", 5364: "task", 5365: "mesh"}
MAGIC = 0x07230203
OP_ENTRY_POINT = 15


def find_tool(name: str) -> str:
    """Our own build of a tool, else the newer SPIRV-Tools of install-deps, else PATH's."""
    folders = [str(BUILD / "bin"), "/opt/shader-dialect/conda/bin", os.environ["PATH"]]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if not path:
        raise SystemExit(f"cannot find {name}; run scripts/install-deps and scripts/build")
    return path


def find_shaders(places: list[Path], suffixes: set[str]) -> list[Path]:
    """The files among `places`, and those in its folders that end in one of `suffixes`."""
    found = []
    for place in places:
        if not place.exists():
            raise SystemExit(f"{place} does not exist")
        found += [place] if place.is_file() else sorted(
            path for path in place.rglob("*") if path.suffix.lower() in suffixes and path.is_file())
    if not found:
        raise SystemExit("found no " + ", ".join(sorted(suffixes)) + " file")
    return found


def read_stage(module: bytes) -> str | None:
    """The stage of a binary module's first entry point."""
    order = "<" if module[:4] == struct.pack("<I", MAGIC) else ">"
    at = 20
    while at + 8 <= len(module):
        word, model = struct.unpack_from(order + "II", module, at)
        if word & 0xFFFF == OP_ENTRY_POINT:
            return STAGES.get(model)
        at += 4 * max(word >> 16, 1)
    return None
