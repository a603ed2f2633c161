"""Prints the assembly of a compute shader that is large in one respect.

usage: extreme.py SHAPE SIZE [fragment]
"""

import sys
from collections.abc import Callable, Iterator

Lines = Iterator[str]

START = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%bool = OpTypeBool
%t0 = OpTypeInt 32 0
%c0 = OpConstant %t0 2
%ToBool = OpTypePointer Private %bool
%flag = OpVariable %ToBool Private"""
MAIN = """%main = OpFunction %void None %function
%entry = OpLabel
%c = OpLoad %bool %flag"""
END = "OpReturn\nOpFunctionEnd"


def use_constant(level: int) -> Lines:
    yield f"%pointer = OpTypePointer Private %t{level}"
    yield f"%variable = OpVariable %pointer Private %c{level}"
    yield f"{MAIN}\n%value = OpLoad %t{level} %variable\n{END}"


def nested_types(size: int) -> Lines:
    for i in range(size):
        yield f"%t{i + 1} = OpTypeStruct %t{i}"
        yield f"%c{i + 1} = OpConstantComposite %t{i + 1} %c{i}"
    yield from use_constant(size)


def doubling_types(size: int) -> Lines:
    for i in range(size):
        yield f"%t{i + 1} = OpTypeStruct %t{i} %t{i}"
    yield f"{MAIN}\n{END}"


def heavy_variables(size: int) -> Lines:
    yield from list(doubling_types(12))[:-1]
    yield "%pointer = OpTypePointer Private %t12"
    for i in range(size):
        yield f"%v{i} = OpVariable %pointer Private"
    yield f"{MAIN}\n{END}"


def doubling_constants(size: int) -> Lines:
    for i in range(size):
        yield f"%t{i + 1} = OpTypeArray %t{i} %c0"
        yield f"%c{i + 1} = OpConstantComposite %t{i + 1} %c{i} %c{i}"
    yield from use_constant(size)


def nested_ifs(size: int) -> Lines:
    yield MAIN
    for i in range(size):
        yield f"OpSelectionMerge %end{i} None"
        yield f"OpBranchConditional %c %then{i} %end{i}\n%then{i} = OpLabel"
    yield "OpStore %flag %c"
    for i in reversed(range(size)):
        yield f"OpBranch %end{i}\n%end{i} = OpLabel"
    yield END


def breaks(size: int) -> Lines:
    yield f"{MAIN}\nOpBranch %header\n%header = OpLabel"
    yield "OpLoopMerge %end %next None\nOpBranch %body\n%body = OpLabel"
    for i in range(size):
        yield f"OpBranchConditional %c %end %on{i}\n%on{i} = OpLabel"
    yield "OpBranch %next\n%next = OpLabel\nOpBranch %header"
    yield f"%end = OpLabel\n{END}"


def calls(size: int) -> Lines:
    yield f"{MAIN}\n%call = OpFunctionCall %void %f1\n{END}"
    for i in range(1, size + 1):
        yield f"%f{i} = OpFunction %void None %function\n%entry{i} = OpLabel"
        if i < size:
            yield f"%call{i} = OpFunctionCall %void %f{i + 1}"
        yield END


def pointer_steps(size: int) -> Lines:
    yield f"{MAIN}\nOpBranch %loop\n%loop = OpLabel"
    yield "%p1 = OpSelect %ToBool %c %flag %flag"
    for i in range(1, size):
        yield f"%p{i + 1} = OpSelect %ToBool %c %p{i} %flag"
    yield "OpLoopMerge %end %loop None\nOpBranchConditional %c %loop %end"
    yield f"%end = OpLabel\nOpStore %p{size} %c\n{END}"


def pointer_choices(size: int) -> Lines:
    yield "%null = OpConstantNull %ToBool"
    yield f"{MAIN}\n%p0 = OpSelect %ToBool %c %flag %null"
    for i in range(size):
        yield f"%p{i + 1} = OpSelect %ToBool %c %p{i} %flag"
    yield f"OpStore %p{size} %c\n{END}"


def shared_leaves(size: int) -> Lines:
    yield "%leaf0 = OpTypeArray %t0 %c0"
    for i in range(size):
        yield f"%leaf{i + 1} = OpTypeStruct %leaf{i} %leaf{i}"
    yield f"%pointer = OpTypePointer Workgroup %leaf{size}"
    yield "%a = OpVariable %pointer Workgroup\n%b = OpVariable %pointer Workgroup"
    yield f"{MAIN}\nOpCopyMemory %a %b\n{END}"


def constants_in_functions(size: int) -> Lines:
    yield "%float = OpTypeFloat 32\n%s0 = OpSpecConstant %float 1"
    yield "%pointer = OpTypePointer Private %float\n%sink = OpVariable %pointer Private"
    for i in range(200):
        yield f"%s{i + 1} = OpSpecConstantOp %float QuantizeToF16 %s{i}"
    for i in range(size):
        yield f"%f{i} = OpFunction %void None %function\n%l{i} = OpLabel"
        yield f"OpStore %sink %s200\n{END}"
    yield MAIN
    yield from (f"%r{i} = OpFunctionCall %void %f{i}" for i in range(size))
    yield END


def pointer_offsets(size: int) -> Lines:
    yield "%long = OpTypeInt 64 0\n%address = OpConstant %long 64"
    yield f"%pointer = OpTypePointer PhysicalStorageBuffer %t0\n{MAIN}"
    yield "%p0 = OpConvertUToPtr %pointer %address"
    for i in range(size):
        yield f"%p{i + 1} = OpPtrAccessChain %pointer %p{i} %c0"
    yield f"OpStore %p{size} %c0\n{END}"


def pointer_casts(size: int) -> Lines:
    yield "%long = OpTypeInt 64 0\n%address = OpConstant %long 64"
    yield "%to0 = OpTypePointer PhysicalStorageBuffer %t0"
    yield f"%to1 = OpTypePointer PhysicalStorageBuffer %long\n{MAIN}"
    yield "%p0 = OpConvertUToPtr %to0 %address"
    for i in range(1, size + 1):
        yield f"%p{i} = OpBitcast %to{i % 2} %p{i - 1}"
    yield f"%value = OpLoad {'%long' if size % 2 else '%t0'} %p{size}\n{END}"


def parameters(size: int) -> Lines:
    yield f"%takes = OpTypeFunction %void {'%t0 ' * size}\n%callee = OpFunction %void None %takes"
    for i in range(size):
        yield f"%a{i} = OpFunctionParameter %t0"
    yield f"%body = OpLabel\n{END}"
    yield f"{MAIN}\n%call = OpFunctionCall %void %callee {'%c0 ' * size}\n{END}"


def function(name: str, body: str) -> str:
    return f"%{name} = OpFunction %void None %function\n%{name}_entry = OpLabel\n{body}\n{END}"


def passed_variables(size: int) -> Lines:
    """Each of `size` calls leads to `size` variables."""
    for i in range(size):
        yield f"%v{i} = OpVariable %ToBool Private"
    yield function("user", "\n".join(
        f"%x{i} = OpLoad %bool %v{i}\nOpStore %flag %x{i}" for i in range(size)))
    yield MAIN
    for i in range(size):
        yield f"%call{i} = OpFunctionCall %void %user"
    yield END


def doubling_calls(size: int) -> Lines:
    """Each of `size` parameters is passed both of two uniforms."""
    yield "%pointer = OpTypePointer UniformConstant %t0"
    yield "%a = OpVariable %pointer UniformConstant\n%b = OpVariable %pointer UniformConstant"
    yield "%ToInt = OpTypePointer Private %t0\n%sum = OpVariable %ToInt Private"
    yield f"%taker = OpTypeFunction %void{' %pointer' * size}"
    for level in range(size + 1):
        own = [f"%p{level}_{i}" for i in range(size)]
        yield f"%f{level} = OpFunction %void None %taker"
        yield from (f"{name} = OpFunctionParameter %pointer" for name in own)
        yield f"%entry{level} = OpLabel"
        if not level:
            yield f"%value = OpLoad %t0 {own[0]}\nOpStore %sum %value"
        for name in "ab" if level else "":
            passed = " ".join([*own[:level - 1], f"%{name}", *own[level:]])
            yield f"%call{level}{name} = OpFunctionCall %void %f{level - 1} {passed}"
        yield END
    yield f"{MAIN}\n%call = OpFunctionCall %void %f{size}{' %a' * size}\n{END}"


def whole_blocks(size: int) -> Lines:
    """Copies a block of 1,023 members `size` times."""
    yield f"%block = OpTypeStruct{' %t0' * 1023}"
    yield "%from = OpTypePointer Uniform %block\n%source = OpVariable %from Uniform"
    yield f"%to = OpTypePointer Private %block\n%target = OpVariable %to Private\n{MAIN}"
    for i in range(size):
        yield f"%x{i} = OpLoad %block %source\nOpStore %target %x{i}"
    yield END


def huge_null(size: int) -> Lines:
    yield f"%size = OpConstant %t0 {size}\n%t1 = OpTypeArray %t0 %size"
    yield "%c1 = OpConstantNull %t1"
    yield from use_constant(1)


def entry_points(size: int) -> Lines:
    yield MAIN
    for _ in range(size):
        yield "OpStore %flag %c"
    yield END


def deep_returns(size: int) -> Lines:
    lines = list(nested_ifs(1000))
    returns = (f"OpSelectionMerge %on{i} None\nOpBranchConditional %c %out{i} %on{i}\n"
               f"%out{i} = OpLabel\nOpReturn\n%on{i} = OpLabel" for i in range(size))
    lines.insert(lines.index("OpStore %flag %c"), "\n".join(returns))
    yield from lines


def long_formats(size: int) -> Lines:
    yield '%printf = OpExtInstImport "NonSemantic.DebugPrintf"'
    yield f'%format = OpString "{"x" * 60000}"\n{MAIN}'
    for i in range(size):
        yield f"%printed{i} = OpExtInst %void %printf 1 %format"
    yield END


def long_names(size: int) -> Lines:
    yield f'OpName %array "{"x" * 60000}"'
    yield f"%size = OpConstant %t0 {size}\n%float = OpTypeFloat 32\n%record = OpTypeStruct %float"
    yield "%type = OpTypeArray %record %size\n%pointer = OpTypePointer UniformConstant %type"
    yield f"%array = OpVariable %pointer UniformConstant\n{MAIN}\n{END}"


def twin_structs(size: int) -> Lines:
    for i in range(size):
        yield f"%s{i} = OpTypeStruct %t0\n%p{i} = OpTypePointer Private %s{i}"
        yield f"%v{i} = OpVariable %p{i} Private"
    yield f"{MAIN}\n{END}"


SHAPES: list[Callable[[int], Lines]] = [
    nested_types, doubling_types, heavy_variables, doubling_constants, nested_ifs,
    breaks, calls, pointer_steps, pointer_offsets, passed_variables, doubling_calls,
    whole_blocks, huge_null, entry_points, deep_returns, long_formats, long_names, twin_structs,
    pointer_choices, shared_leaves, constants_in_functions, pointer_casts, parameters]

if __name__ == "__main__":
    shape = {shape.__name__: shape for shape in SHAPES}[sys.argv[1]]
    start = START if len(sys.argv) < 4 else START.replace("GLCompute", "Fragment").replace(
        "LocalSize 1 1 1", "OriginUpperLeft")
    size = int(sys.argv[2])
    if shape is entry_points:
        start = start.replace("OpExecutionMode", "".join(
            f'OpEntryPoint GLCompute %main "main{i}"\n' for i in range(size)) + "OpExecutionMode")
    print(start, *shape(size), sep="\n")
