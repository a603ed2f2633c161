"""Reads the grammar of SPIR-V that the build was made with."""

import re
import runpy
from pathlib import Path
from typing import Any

from shader_files import BUILD, ROOT

SUPPORT = ROOT / "include/ShaderDialect/Support"


def read_grammar() -> dict[str, Any]:
    """The instructions and operand kinds of the machine's headers, with our supplement."""
    cache = BUILD / "CMakeCache.txt"
    found = cache.exists() and re.search(r"^SHADER_SPIRV_GRAMMAR:\w+=(.*)", cache.read_text(), re.M)
    if not found:
        raise SystemExit(f"{BUILD} names no grammar; run scripts/build")
    read_core = runpy.run_path(str(SUPPORT / "generate_grammar.py"))["read_core"]
    grammar: dict[str, Any] = read_core(Path(found[1]), SUPPORT / "newer_grammar.json")
    return grammar
