"""Writes a shader that passes seeded floats to a function, or checks its translation.

usage: floats.py write|read COUNT
"""

import random
import re
import struct
import sys
from fractions import Fraction

START = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %color
OpExecutionMode %main OriginUpperLeft
OpName %keep "keep"
OpDecorate %color Location 0
%void = OpTypeVoid
%float = OpTypeFloat 32
%action = OpTypeFunction %void
%taker = OpTypeFunction %void %float
%output = OpTypePointer Output %float
%color = OpVariable %output Output"""
FUNCTIONS = """%keep = OpFunction %void None %taker
%value = OpFunctionParameter %float
%start = OpLabel
OpStore %color %value
OpReturn
OpFunctionEnd
%main = OpFunction %void None %action
%entry = OpLabel"""


def to_float(bits: int) -> float:
    return float(struct.unpack("<f", struct.pack("<I", bits))[0])


def choose(count: int) -> list[int]:
    """Normal numbers: the ends of the range and of binades, and any others."""
    rng = random.Random(1)
    edges = [0x00800000, 0x7F7FFFFF, 0x3F800001, 0x4B7FFFFF, 0x15AE43FD]
    return edges + [
        rng.getrandbits(1) << 31 | rng.randrange(1, 255) << 23
        | rng.choice([0, 0x7FFFFF, rng.getrandbits(23), rng.getrandbits(23)])
        for _ in range(count - len(edges))]


def rounds_to(literal: str, bits: int) -> bool:
    """Whether it does at once, as in Metal, and by way of a double, as in Skia."""
    exact, own = Fraction(literal), Fraction(to_float(bits))
    others = [to_float(bits + step) for step in (-1, 1) if (bits + step) >> 23 & 255 != 255]
    errors = [abs(exact - Fraction(other)) - abs(exact - own) for other in others]
    return (all(error > 0 or (error == 0 and bits % 2 == 0) for error in errors)
            and struct.pack("<f", float(literal)) == struct.pack("<I", bits))


if __name__ == "__main__":
    chosen = choose(int(sys.argv[2]))
    if sys.argv[1] == "write":
        print(START, *(f"%c{i} = OpConstant %float !{bits}" for i, bits in enumerate(chosen)),
              FUNCTIONS, sep="\n")
        print(*(f"%r{i} = OpFunctionCall %void %keep %c{i}" for i in range(len(chosen))),
              "OpReturn\nOpFunctionEnd", sep="\n")
    else:
        literals = re.findall(r"keep\((-?\d[-+.e\d]*)", sys.stdin.read())
        for literal, bits in zip(literals, chosen, strict=True):
            assert rounds_to(literal, bits), f"{literal} is not {bits:#x}"
