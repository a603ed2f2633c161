"""Verifies vertex pulling of each Vulkan vertex format against the device.

Usage: vertex-formats.py FOLDER. For a format that the device lacks, the
original fetches the same bytes as integers and decodes them in GLSL.
"""

import json
import pathlib
import re
import subprocess
import sys
from typing import NamedTuple

SMALL = ["UNORM", "SNORM", "USCALED", "SSCALED", "UINT", "SINT"]
WIDE = ["UINT", "SINT", "SFLOAT"]
PER_SHADER = 14
# Every Vulkan device has more than this many.
FEWEST = 40


def list_formats() -> list[str]:
    def channels(bits: int) -> list[str]:
        return ["".join(f"{c}{bits}" for c in "RGBA"[:n]) for n in (1, 2, 3, 4)]

    names = [f"{c}_{n}" for c in channels(8) + ["B8G8R8", "B8G8R8A8"]
             for n in SMALL + ["SRGB"]]
    names += [f"A8B8G8R8_{n}_PACK32" for n in SMALL + ["SRGB"]]
    names += [f"{c}_{n}_PACK32" for c in ("A2R10G10B10", "A2B10G10R10")
              for n in SMALL]
    names += [f"{c}_{n}" for c in channels(16) for n in SMALL + ["SFLOAT"]]
    names += [f"{c}_{n}" for c in channels(32) for n in WIDE]
    names += [f"{c}_{n}" for c in channels(64) for n in WIDE[:2]]
    names += [f"{c}_UNORM_PACK16" for c in (
        "R4G4B4A4", "B4G4R4A4", "A4R4G4B4", "A4B4G4R4", "R5G6B5", "B5G6R5",
        "R5G5B5A1", "B5G5R5A1", "A1R5G5B5", "A1B5G5R5")]
    return names + ["R4G4_UNORM_PACK8", "A8_UNORM", "B10G11R11_UFLOAT_PACK32",
                    "E5B9G9R9_UFLOAT_PACK32"]


class Input(NamedTuple):
    """GLSL that reads one format: its attributes, and a vector of them."""

    # The type, format and added offset of each attribute.
    attributes: list[tuple[str, str, int]]
    # With @ for the name of the first attribute.
    value: str


def get_prefix(name: str) -> str:
    return "u" if "_UINT" in name else "i" if "_SINT" in name else ""


def fetch(name: str) -> Input:
    prefix, count = get_prefix(name), name.count("64")
    if not count:
        return Input([(f"{prefix}vec4", name, 0)], "@")
    return Input([(f"{prefix}64vec4", name, 0)], f"{prefix}vec4(@ + 3 * (@ >> 32))")


def decode(name: str) -> Input:
    """Follows the Vulkan specification's chapter on formats."""
    prefix, count = get_prefix(name), name.count("64")
    if count:
        pairs = [("uvec2", "R32G32_UINT", 8 * i) for i in range(count)]
        sums = [f"@{'x' * i}.x + 3 * @{'x' * i}.y" for i in range(count)]
        values = sums + ["0", "0", "0", "1"][count:]
        return Input(pairs, f"{prefix}vec4({', '.join(values)})")
    channels = re.findall(r"([RGBAE])(\d+)", name.split("_")[0])
    bits = sum(int(width) for _, width in channels)
    packed = "PACK" in name
    signed = bool(re.search("_S(NORM|SCALED|INT)", name))
    fields, at = {}, 0
    for channel, text in channels[::-1] if packed else channels:
        word = "@" if packed else f"@[{at // 8}]"
        fields[channel] = (f"bitfieldExtract({'int' if signed else 'uint'}"
                           f"({word}), {at if packed else 0}, {text})", int(text))
        at += int(text)
    values = []
    for channel in "RGBA":
        if channel not in fields:
            values.append("1" if channel == "A" else "0")
            continue
        value, width = fields[channel]
        if "NORM" in name or "SRGB" in name:
            value = f"max({value} / {2**(width - signed) - 1}.0, -1.0)"
        if "E" in fields:
            value = f"{value} * exp2({fields['E'][0]} - 24.0)"
        if "SRGB" in name and channel != "A":
            value = (f"{value} <= 0.04045 ? {value} / 12.92 "
                     f": pow(({value} + 0.055) / 1.055, 2.4)")
        values.append(value)
    raw = ("uint", f"R{bits}_UINT", 0) if packed else (
        "uvec4", "".join(f"{c}8" for c in "RGBA"[:bits // 8]) + "_UINT", 0)
    return Input([raw], f"{prefix}vec4({', '.join(values)})")


def write(path: pathlib.Path, inputs: dict[str, Input]) -> list[str]:
    """Writes a shader and its layout, and returns them as arguments."""
    text = "#version 460\n#extension GL_ARB_gpu_shader_int64 : require\n"
    body, bindings, attributes, location = "", [], [], 0
    for index, (name, (parts, value)) in enumerate(inputs.items()):
        # Each is as little aligned as its channels allow, in its own buffer.
        size = re.search(r"PACK(\d+)", name) or re.match(r".(\d+)", name)
        assert size
        unit = int(size[1]) // 8
        bindings.append({"binding": index, "buffer": index,
                         "stride": unit * (8 + index % 3)})
        for part, (kind, layout, offset) in enumerate(parts):
            text += (f"layout(location = {location}) in {kind} "
                     f"a{index}{'x' * part};\n")
            attributes.append({"location": location, "binding": index,
                               "format": layout,
                               "offset": unit * (index % 4) + offset})
            location += 2 if "64" in kind else 1
        text += (f"layout(location = {index}) out {get_prefix(name)}vec4 "
                 f"{name};\n")
        body += f"  {name} = {value.replace('@', f'a{index}')};\n"
    path.with_suffix(".vert").write_text(f"{text}void main() {{\n{body}}}\n")
    path.with_suffix(".json").write_text(
        json.dumps({"bindings": bindings, "attributes": attributes}))
    return [f"{path}.vert", "--msl-vertex-layout", f"{path}.json"]


def verify(*arguments: str) -> list[str]:
    """Returns the formats that the device lacks, and stops at a difference."""
    result = subprocess.run(
        ["shader-verify", "--tolerance", "0.00001", "--seeds", "4", *arguments],
        stdout=subprocess.PIPE, text=True, check=False)
    lacking = re.search(r"has no vertex format (.*)", result.stdout)
    if result.returncode and not lacking:
        sys.exit(result.stdout)
    return lacking[1].split(", ") if lacking else []


def main() -> None:
    folder = pathlib.Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    fetched, decoded = folder / "fetched", folder / "decoded"
    # The verifier cannot give the device a 64-bit input.
    lacking = [name for name in list_formats() if "64" in name]
    pending = [name for name in list_formats() if name not in lacking]
    equal = 0
    while pending:
        batch = pending[:PER_SHADER]
        refused = verify(*write(fetched, {name: fetch(name) for name in batch}))
        lacking += refused
        equal += 0 if refused else len(batch)
        pending = [name for name in pending if name not in (refused or batch)]
    for first in range(0, len(lacking), PER_SHADER):
        batch = lacking[first:first + PER_SHADER]
        subprocess.run(
            ["shader-cross", "--msl", "--output", f"{fetched}.metal",
             *write(fetched, {name: fetch(name) for name in batch})], check=True)
        if verify("--source", f"{fetched}.metal",
                  *write(decoded, {name: decode(name) for name in batch})):
            sys.exit("the device lacks a format of plain integers")
    if equal < FEWEST:
        sys.exit(f"only {equal} formats were compared")
    print(f"{equal} formats equal the device's, and {len(lacking)} their "
          f"definition: {', '.join(lacking)}")


main()
