"""Prints each MLIR example of a page as a module, for --split-input-file."""

import re
import subprocess
import sys
from pathlib import Path

SEPARATOR = "\n// -----\n"
ALIASES = """\
!Camera = !shader.struct<"Camera" {"gain" : f32, "exposure" : f32}>
!Particles = !shader.struct<"Particles" {"all" : !shader.array<? x f32>}>
!main0_in = !shader.struct<"main0_in" {"uv" : vector<2xf32>}>
!main0_out = !shader.struct<"main0_out" {"a" : f32, "b" : vector<4xf32>}>
"""
SYMBOLS = {
    "color": "shader.interface output @color : f32 io<location = 0>",
    "main": "shader.func @main() { shader.return }",
    "twice": "shader.func @twice(%x: f32) -> f32 { shader.unreachable }",
    "uv": "shader.interface input @uv : vector<2xf32> io<location = 0>",
    "width": "shader.spec_constant @width : ui32 = 8 : ui32",
}
MODULE_LEVEL = re.compile(
    r"shader\.(entry_point|func|global|interface|resource|spec_constant)\b"
    r"|msl\.(annotate|argument)\b")


def wrap(example: str, number: int, types: dict[str, str]) -> str:
    """Values that the example takes for granted become parameters."""
    if example[0] in "!#":
        items = re.split(r"\n(?=\S)", example.strip())
        return f"{ALIASES}module attributes {{docs.all = [{', '.join(items)}]}} {{}}"
    declarations = [text for name, text in SYMBOLS.items()
                    if not re.search(rf"^shader\.(?!entry)[\w ]+@{name}\b",
                                     example, re.MULTILINE)]
    if "shader.size_of" in example:
        example = f"shader.spec_constant @size : ui32 {{\n{example}shader.yield %size : ui32\n}}"
    if not MODULE_LEVEL.match(example):
        example = re.sub(r"^syntax.for (%\w+) : (.*>)", r"\1 = shader.var : \2\n\g<0>", example)
        example = re.sub(r"%\w+(?![\w\"])", rf"\g<0>_{number}", example)
        free = set(re.findall(r"%\w+_\d+", example)) - set(
            re.findall(r"(%\w+)(?: =|: si32\):)", example))
        parameters = ", ".join(f"{name}: {types.get(name, 'none')}"
                               for name in sorted(free))
        example = (f"shader.func @example({parameters}) {{\nshader.loop {{\n"
                   f"{example}shader.yield\n}}\nshader.return\n}}")
    return ALIASES + "\n".join([*declarations, example])


def main() -> None:
    examples = re.findall(r"```mlir\n(.*?)```", Path(sys.argv[1]).read_text(),
                          re.DOTALL)
    # The parser says which type it wanted, one value of an example at a time.
    types: dict[str, str] = {}
    while True:
        text = SEPARATOR.join(wrap(example, number, types)
                              for number, example in enumerate(examples))
        errors = subprocess.run(["shader-opt", "--split-input-file"], input=text,
                                capture_output=True, text=True, check=False).stderr
        learnt = dict(re.findall(r"use of value '(%\w+)' expects different type "
                                 r"than prior uses: '(.*)' vs 'none'", errors))
        if not learnt:
            break
        types.update(learnt)
    print(text)


if __name__ == "__main__":
    main()
