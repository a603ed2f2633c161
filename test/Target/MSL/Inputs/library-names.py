"""library-names.py NAMES.def FOLDER: write modules that use each name in each role."""
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

TEXTURES_PER_MODULE = 120

# Its translation mentions much of the library, so a name that hides some shows.
HEAD = """#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 o;
layout(binding = 0) coherent buffer Data { uint count; vec3 v; float f; mat2 m; };
layout(binding = 1) uniform sampler2D image;
layout(binding = 2, r32f) coherent uniform image2D canvas;
"""
BODY = """
  o += texture(image, p.xy, 1) + textureLod(image, p.xy, 1) + textureGather(image, p.xy, 1);
  o += textureGrad(image, p.xy, p.zw, p.wz) + imageLoad(canvas, ivec2(p));
  imageStore(canvas, ivec2(0), mix(floor(p), fwidth(p), isnan(p)));
  memoryBarrier();
  o += atomicAdd(count, subgroupBallot(p.x > 0).x) + subgroupAdd(p) + subgroupQuadSwapDiagonal(p);
  o += unpackUnorm4x8(floatBitsToUint(determinant(m))) + length(cross(v, p.xyz)) + tanh(f);
"""


def each(count: int, pattern: str) -> str:
    return "".join(pattern.replace("@", f"name{i}").replace("#", str(i + 3))
                   for i in range(count))


def shader(declarations: str, before: str, after: str = "") -> str:
    return f"{HEAD}{declarations}\nvoid main() {{\n{before}{BODY}{after}}}\n"


ROLES: dict[str, Callable[[int], str]] = {
    "struct": lambda n: shader(each(n, "struct @ { float x; };\n"),
                               each(n, "{ @ a[2]; a[count].x = p.x; o += a[1].x; }\n")),
    "function": lambda n: shader(each(n, "float @(float x) { return x * x; }\n"),
                                 each(n, "o.x = @(o.y);\n")),
    "constant": lambda n: shader(each(n, "layout(constant_id = #) const int @ = 1;\n"),
                                 each(n, "count += @;\n")),
    "local": lambda n: shader("", each(n, "float @ = o.y; o.y++;\n"),
                              each(n, "o.x += @ * @;\n")),
    "parameter": lambda n: shader(
        f"void shade({each(n, 'float @, ')}int last) {{{BODY}{each(n, 'o.x += @;')}}}",
        f"shade({each(n, 'p.x, ')}0);"),
    "member": lambda n: shader(
        f"layout(binding = 3) buffer Members {{{each(n, 'float @;')} vec3 tail[2]; mat4 end; }};",
        each(n, "o.x += @;\n")),
    "resource": lambda n: shader(each(n, "layout(binding = #) uniform texture2D @;\n") +
                                 "layout(set = 1, binding = 0) uniform sampler nearest;",
                                 each(n, "o += texture(sampler2D(@, nearest), p.xy);\n")),
}


def write(path: Path, role: str, names: list[str]) -> None:
    """GLSL would refuse many of the names, so they go into its SPIR-V."""
    module = path.with_suffix(".tmp")
    subprocess.run(["glslangValidator", "--target-env", "vulkan1.1", "--quiet", "--stdin", "-S",
                    "frag", "-o", module], input=ROLES[role](len(names)), text=True, check=True)
    text = subprocess.check_output(["spirv-dis", "--raw-id", module], text=True)
    path.write_text(re.sub(r'"name(\d+)', lambda found: '"' + names[int(found[1])], text))


def main(table: Path, folder: Path) -> None:
    names = " ".join(re.findall(r'"(.*)"', table.read_text())).split()
    for role in ROLES:
        # SPIR-V allows a function 255 parameters.
        step = {"resource": TEXTURES_PER_MODULE, "parameter": 250}.get(role, len(names))
        for first in range(0, len(names), step):
            write(folder / f"{role}-{first}.spvasm", role, names[first:first + step])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
