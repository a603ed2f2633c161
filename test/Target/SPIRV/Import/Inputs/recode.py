"""Writes a SPIR-V module in the forms in which people have it.

usage: recode.py MODULE FOLDER
"""

import struct
import sys
from pathlib import Path

module = Path(sys.argv[1]).read_bytes()
words = struct.unpack(f"<{len(module) // 4}I", module)
listing = ", ".join(f"0x{word:08x}" for word in words)
forms = {
    "big-endian": struct.pack(f">{len(words)}I", *words),
    "padded": module + bytes(7),
    "cut": module[:-3] + b"\x01",
    "future": module[:4] + struct.pack("<I", 0x20000) + module[8:],
    "many-ids": module[:12] + struct.pack("<I", 1 << 30) + module[16:],
    "empty": b"",
    "lfs": b"version https://git-lfs.github.com/spec/v1\n",
    "hex": f"const uint32_t code[] = {{{listing}}};".encode(),
    "utf16": "OpCapability Shader".encode("utf-16"),
    "dxil": b"DXBC" + bytes(28),
    "metallib": b"MTLB" + bytes(28),
    "windows": b"\xef\xbb\xbf; Version: 1.0\r\n%1 = OpTypeBool\r\n%2 = OpTypeVoid",
    "misspelt": b"OpNop\n  OpGuess\n",
}
for name, contents in forms.items():
    (Path(sys.argv[2]) / name).write_bytes(contents)
