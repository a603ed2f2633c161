"""Writes GLSL that is extreme in one way, to standard output.

usage: extreme_glsl.py KIND SIZE
"""

import sys
from collections.abc import Callable

KINDS: dict[str, Callable[[int], str]] = {}


def kind(make: Callable[[int], str]) -> Callable[[int], str]:
    KINDS[make.__name__] = make
    return make


def main_with(body: str) -> str:
    return f"void main() {{ float x = gl_FragCoord.x; {body} }}\n"


def double(size: int, first: str, step: str) -> str:
    return f"#define A0 {first}\n" + "".join(
        f"#define A{i + 1} {step.replace('@', f'A{i}')}\n" for i in range(size))


@kind
def sum_of(size: int) -> str:
    return main_with(f"color = vec4(x{' + x' * size});")


@kind
def commas(size: int) -> str:
    return main_with(f"color = vec4((x{', x' * size}));")


@kind
def table(size: int) -> str:
    return (f"const float table[] = float[](0.5{', -1.5' * size});\n"
            + main_with("color = vec4(table[int(x)]);"))


@kind
def doubled_sum(size: int) -> str:
    return double(size, "gl_FragCoord.x", "@ + @") + main_with(f"color = vec4(A{size});")


@kind
def doubled_nothing(size: int) -> str:
    return double(size, "", "@ @") + main_with(f"A{size}")


@kind
def doubled_condition(size: int) -> str:
    return double(size, "!", "@ @") + f"#if A{size} 1\n#endif\n" + main_with("")


@kind
def doubled_arguments(size: int) -> str:
    return "#define TWICE(a) a a\n" + main_with("TWICE(" * size + "x++;" + ")" * size)


@kind
def pasted_name(size: int) -> str:
    return (double(size, "x++;", "@ @") + "#define JOIN(a, b) a ## b\n"
            + main_with(f"JOIN(A, {size})"))


@kind
def inactive(size: int) -> str:
    return (double(size, "x++;", "@ @")
            + main_with(f"\n#if defined(GL_ES) || __VERSION__ < 450 || !VULKAN\nA{size}\n#endif\n"))


@kind
def active(size: int) -> str:
    return inactive(size).replace("#if ", "#ifndef GL_core_profile\n#elif !")


@kind
def nested_macros(size: int) -> str:
    return "#define SAME(a) a\n" + main_with("SAME(" * size + "x++;" + ")" * size)


@kind
def branches(size: int) -> str:
    return "#if 0\n" + "#elif 0\n" * size + "#endif\n" + main_with("")


@kind
def doubled_structs(size: int) -> str:
    return "struct S0 { float a, b; };\n" + "".join(
        f"struct S{i + 1} {{ S{i} a, b; }};\n" for i in range(size)) + main_with(f"S{size} s;")


@kind
def doubled_constants(size: int) -> str:
    return "const float a0[] = {1.0, 2.0};\n" + "".join(
        f"const float a{i + 1}{'[]' * (i + 2)} = {{a{i}, a{i}}};\n"
        for i in range(size)) + main_with("")


@kind
def derived_constants(size: int) -> str:
    return "layout(constant_id = 0) const int k0 = 1;\n" + "".join(
        f"const int k{i + 1} = k{i} + 1;\n"
        for i in range(size)) + main_with(f"color = vec4(k{size});")


@kind
def references(size: int) -> str:
    block = "layout(buffer_reference) buffer R"
    return (f"#extension GL_EXT_buffer_reference : require\n{block}0 {{ float x; }};\n"
            + "".join(f"{block}{i + 1} {{ R{i} next; float x; }};\n" for i in range(size))
            + f"layout(push_constant) uniform Start {{ R{size} first; }};\n"
            + main_with("color = vec4(first.x);"))


@kind
def comparison(size: int) -> str:
    return (f"const int size = {size} / 2;\nstruct S {{ float[2] a[size]; }};\n"
            + main_with("S s, t; s.a[int(x)][0] = x; t = s; color = vec4(s.a == (t.a));"))


@kind
def block_copy(size: int) -> str:
    return (f"layout(binding = 0) buffer Data {{ float data[{size}]; }};\n"
            + main_with(f"float copy[{size}] = data; color = vec4(copy[int(x)]);"))


@kind
def block_element(size: int) -> str:
    return (f"layout(binding = 0) buffer Data {{ float data[{size}]; }};\n"
            "bool same(float a, float data) { return a == data; }\n"
            + main_with("color = vec4(data.length(), same(x, 1.0), x == data[1], 0);"))


@kind
def samplers(size: int) -> str:
    return (f"layout(binding = 0) uniform sampler2D images[{size}];\n"
            + main_with("color = texture(images[1], vec2(x));"))


@kind
def hidden_samplers(size: int) -> str:
    """Only glslang works this length out."""
    return samplers(size).replace(str(size), f"max({size}, 1)")


@kind
def numbered_functions(size: int) -> str:
    return "".join(
        f"float v_{i + 1}(float v) {{ {{ float v = v * v; return v + v; }} }}\n"
        for i in range(size)) + main_with(
            "".join(f"x = v_{i + 1}(x);" for i in range(size)) + "color = vec4(x);")


if __name__ == "__main__":
    print("#version 450\nlayout(location = 0) out vec4 color;")
    print(KINDS[sys.argv[1]](int(sys.argv[2])), end="")
