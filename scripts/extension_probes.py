"""Reads and builds the shaders of extension-probes.txt."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from shader_files import find_tool

PROBES = Path(__file__).with_name("extension-probes.txt")


@dataclass(frozen=True)
class Probe:
    extension: str
    # A GLSL stage, `spvasm`, or `txt` for a reason in place of a shader.
    kind: str
    version: str
    msl_flags: list[str]
    part: str
    source: str

    @property
    def name(self) -> str:
        return "-".join([self.extension, *self.part.split()])

    def build(self, folder: Path) -> Path:
        module = folder / f"{self.name}.spv"
        build_module(self.source, self.kind, self.version, [], module)
        if self.extension.encode() + b"\0" not in module.read_bytes():
            raise SystemExit(f"the probe {self.name} does not use its extension")
        return module


def split_file(text: str) -> list[tuple[str, str]]:
    """The heading and the text of each part, as LLVM's split-file marks them."""
    pieces = re.split(r"^(?:#|//)--- (.*)\n", text, flags=re.M)
    return list(zip(pieces[1::2], pieces[2::2]))


def build_module(source: str, kind: str, version: str, flags: list[str], module: Path) -> None:
    if kind == "spvasm":
        command = [find_tool("spirv-as"), "--target-env", f"spv{version}", "-"]
    else:
        command = [find_tool("glslang"), "-V", "--target-env", f"spirv{version}",
                   "--stdin", "-S", kind]
    result = subprocess.run([*command, *flags, "-o", module], input=source, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode:
        raise SystemExit(f"cannot build {module.stem}:\n{result.stdout}")


def complete(extension: str, kind: str, text: str, frame: str) -> str:
    if kind == "txt":
        return text.strip()
    if kind == "spvasm":
        first, *rest = re.split(r"^--\n", text, flags=re.M)
        # The extension stands between the capabilities and the imports.
        before, after = re.split(r"(?=^%)|\Z", first, maxsplit=1, flags=re.M)
        return frame.format(f'{before}OpExtension "{extension}"\n{after}', *rest)
    used = " ".join(re.findall(r"^use (.*)", text, re.M)).split()
    return "".join(["#version 460\n", *(f"#extension GL_{name} : require\n" for name in used),
                    frame, re.sub(r"^use .*\n", "", text, flags=re.M)])


def read_probes(path: Path = PROBES) -> list[Probe]:
    frames: dict[str, str] = {}
    probes = []
    for heading, text in split_file(path.read_text()):
        match = re.fullmatch(r"(\w+)\.(\w+)(?: (1\.\d))?((?: [^ (]+)*)(?: \((.*)\))?", heading)
        if not match:
            raise SystemExit(f"{path}: cannot read the heading '{heading}'")
        extension, kind, version, flags, part = match.groups("")
        if extension == "frame":
            frames[kind] = text
        else:
            probes.append(Probe(extension, kind, version or "1.0", flags.split(), part,
                                complete(extension, kind, text, frames.get(kind, ""))))
    return probes
