"""Prints MLIR that is extreme in one respect.

usage: extreme_text.py SHAPE SIZE
"""

import sys


def in_main(body: str) -> str:
    return ('shader.entry_point "main" @main <fragment>\n'
            f"shader.func @main() {{\n{body}\nshader.return\n}}")


def commented_aliases(size: int) -> str:
    return "!a0 = i32\n" + "".join(f"!a{i + 1} //\n = tuple<!a{i}>\n" for i in range(size))


def broken_aliases(size: int) -> str:
    return "!a0 = i32\n" + "".join(f"!a{i + 1} = ()\n -> (!a{i}, !a{i})\n" for i in range(size))


def result_index(size: int) -> str:
    return in_main(f"%sum = shader.add %u#{size}, %u : f32")


def digits(size: int) -> str:
    return in_main(f"%number = shader.constant {'1' * size} : ui32")


def nested_ifs(size: int) -> str:
    return in_main("%c = shader.constant true\n" + "shader.if %c {\n" * size
                   + "shader.yield\n}\n" * size)


def nested_types(size: int) -> str:
    arrays = "!shader.array<1 x " * size + "f32" + ">" * size
    return in_main(f"%variable = shader.var : <{arrays}, function>")


def entry_points(size: int) -> str:
    return ("".join(f'shader.entry_point "main{i}" @main <fragment>\n' for i in range(size))
            + in_main("".join(f"%c{i} = shader.constant true\n" for i in range(size))))


def nested_entry_points(size: int) -> str:
    return f"module {{ module {{\n{entry_points(size)}\n}} }}"


def spirv_entry_points(size: int) -> str:
    return ("".join(f'spirv_ext.entry_point "Fragment" "main{i}" @main []\n' for i in range(size))
            + 'spirv.func @main() "None" {\nspirv.Return\n}')


def builtins(size: int) -> str:
    body = "".join(f"%a{i} = shader.address_of @v{i} : <i1, input>\n"
                   f"%x{i} = shader.load %a{i} : <i1, input>\n"
                   f"shader.if %x{i} {{ shader.discard }}\n" for i in range(size))
    return in_main(body) + "".join(
        f"\nshader.interface input @v{i} : i1 io<builtin = front_facing>" for i in range(size))


SHAPES = [commented_aliases, broken_aliases, result_index, digits, nested_ifs, nested_types,
          entry_points, nested_entry_points, spirv_entry_points, builtins]

if __name__ == "__main__":
    print({shape.__name__: shape for shape in SHAPES}[sys.argv[1]](int(sys.argv[2])))
