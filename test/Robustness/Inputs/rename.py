"""Writes copies of a module in which every name and string is an awkward one.

usage: rename.py MODULE FOLDER COUNT
"""

import random
import struct
import sys
from pathlib import Path

TEXT = [b'"', b"\\", b"*/ INJECTED /*", b'\n#include "INJECTED"\n', b"a; }", b"\xff\xfe\xc3",
        "größe".encode(), b"", b" ", b"_", b"__", b"1st", b"a" * 300, b"a" * 301, b"??/", b"%s"]
WORDS = (b"main main0 main0_in main0_out in out kernel float4 half int return true metal array "
         b"texture2d depth2d sampler level bias max dot select abs _abs NAN M_PI_F _Bool "
         b"__LINE__ spvDescriptorSet0 spvBufferSizeConstants gl_FragCoord sk_Caps shader eval "
         b"sd_mod fragment_main position x x_1 xSmplr x_size x_tmp _0 _m0 i trip "
         b"M INT quad atomic gl sk").split()
# The operand at which the text of OpName, OpMemberName, OpString and OpEntryPoint starts.
STARTS = {5: 2, 6: 3, 7: 2, 15: 3}


def rename(module: bytes, rng: random.Random) -> bytes:
    # A small choice makes many names equal.
    names = rng.sample(TEXT + WORDS, rng.choice([2, 8, 40]))
    result, rest = module[:20], module[20:]
    while rest:
        opcode, count = struct.unpack_from("<HH", rest)
        instruction, rest = rest[:4 * count], rest[4 * count:]
        if start := 4 * STARTS.get(opcode, 0):
            end = instruction.index(0, start) // 4 * 4 + 4
            name = rng.choice(TEXT if opcode == 7 else names)
            body = instruction[4:start] + name + bytes(4 - len(name) % 4) + instruction[end:]
            instruction = struct.pack("<HH", opcode, len(body) // 4 + 1) + body
        result += instruction
    return result


if __name__ == "__main__":
    for seed in range(int(sys.argv[3])):
        Path(sys.argv[2], f"{seed}.spv").write_bytes(
            rename(Path(sys.argv[1]).read_bytes(), random.Random(seed)))
