"""Fragment shaders, as SPIR-V assembly, that are large in one way each."""

from collections.abc import Callable

HEADER = """OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %coord %color
OpExecutionMode %main OriginUpperLeft
OpDecorate %coord BuiltIn FragCoord
OpDecorate %color Location 0
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%vec4 = OpTypeVector %float 4
%action = OpTypeFunction %void
%unary = OpTypeFunction %float %float
%input = OpTypePointer Input %vec4
%output = OpTypePointer Output %vec4
%local = OpTypePointer Function %float
%private = OpTypePointer Private %float
%half = OpConstant %float 0.5
%coord = OpVariable %input Input
%color = OpVariable %output Output
"""


def repeat(count: int, lines: str) -> str:
    """`lines`, which are separated by semicolons, for each {i}, with {j} for the next."""
    return "".join(lines.format(i=i, j=i + 1).replace("; ", "\n") + "\n" for i in range(count))


def make_shader(body: str, declarations: str = "", variables: str = "") -> str:
    """`body` reads %x and %v0, and leaves its result in the variable %sum."""
    return f"""{HEADER}{declarations}
%main = OpFunction %void None %action
%entry = OpLabel
%sum = OpVariable %local Function
{variables}
%position = OpLoad %vec4 %coord
%x = OpCompositeExtract %float %position 0
%v0 = OpCompositeExtract %float %position 1
OpStore %sum %v0
{body}
%total = OpLoad %float %sum
%result = OpCompositeConstruct %vec4 %total %x %x %half
OpStore %color %result
OpReturn
OpFunctionEnd
"""


def branches(count: int) -> str:
    return make_shader(repeat(
        count, "%a{i} = OpLoad %float %sum; %c{i} = OpFOrdLessThan %bool %a{i} %x; "
        "OpSelectionMerge %merge{i} None; OpBranchConditional %c{i} %then{i} %merge{i}; "
        "%then{i} = OpLabel; %b{i} = OpFAdd %float %a{i} %half; OpStore %sum %b{i}; "
        "OpBranch %merge{i}; %merge{i} = OpLabel"))


def instructions(count: int) -> str:
    pairs = repeat(count // 2, "%a{i} = OpFMul %float %v{i} %half; %v{j} = OpFAdd %float %a{i} %x")
    return make_shader(f"{pairs}OpStore %sum %v{count // 2}")


def functions(count: int) -> str:
    return make_shader(
        repeat(count, "%v{j} = OpFunctionCall %float %f{i} %v{i}") + f"OpStore %sum %v{count}",
        repeat(count, "%f{i} = OpFunction %float None %unary; %p{i} = OpFunctionParameter %float; "
               "%l{i} = OpLabel; %r{i} = OpFAdd %float %p{i} %half; OpReturnValue %r{i}; "
               "OpFunctionEnd"))


def fill_then_add(count: int) -> str:
    """Writes each pointer %g{i}, then adds them all up."""
    return (repeat(count, "OpStore %g{i} %x")
            + repeat(count, "%a{i} = OpLoad %float %g{i}; %v{j} = OpFAdd %float %v{i} %a{i}")
            + f"OpStore %sum %v{count}")


def private_globals(count: int) -> str:
    return make_shader(fill_then_add(count), repeat(count, "%g{i} = OpVariable %private Private"))


def struct_members(count: int) -> str:
    return make_shader(
        repeat(count, "%g{i} = OpAccessChain %local %record %n{i}") + fill_then_add(count),
        f"%struct = OpTypeStruct{' %float' * count}\n%pointer = OpTypePointer Function %struct\n"
        + repeat(count, "%n{i} = OpConstant %int {i}"),
        "%record = OpVariable %pointer Function")


def switch_cases(count: int) -> str:
    targets = " ".join(f"{i} %case{i}" for i in range(count))
    return make_shader(
        f"%n = OpConvertFToS %int %x\nOpSelectionMerge %merge None\nOpSwitch %n %merge {targets}\n"
        + repeat(count, "%case{i} = OpLabel; OpStore %sum %k{i}; OpBranch %merge")
        + "%merge = OpLabel",
        repeat(count, "%k{i} = OpConstant %float {j}"))


# Each is measured at this size and at ten times that.
INPUTS: dict[str, tuple[Callable[[int], str], int]] = {
    "sequential branches": (branches, 2000),
    "straight-line instructions": (instructions, 20000),
    "functions": (functions, 2000),
    "private globals": (private_globals, 2000),
    "struct members": (struct_members, 1000),
    "switch cases": (switch_cases, 1000),
}
