"""nest.py DEPTH [LENGTH]: a shader with nested branches, and a name of that length."""

import sys

depth = int(sys.argv[1])
print(f"""OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %input %output
OpExecutionMode %main OriginUpperLeft
OpName %output "counter{'x' * int(sys.argv[2] if sys.argv[2:] else 0)}"
OpDecorate %input Location 0
OpDecorate %output Location 0
%void = OpTypeVoid
%bool = OpTypeBool
%float = OpTypeFloat 32
%action = OpTypeFunction %void
%in = OpTypePointer Input %float
%out = OpTypePointer Output %float
%one = OpConstant %float 1
%input = OpVariable %in Input
%output = OpVariable %out Output
%main = OpFunction %void None %action
%entry = OpLabel
%x = OpLoad %float %input
%small = OpFOrdLessThan %bool %x %one""")
for i in range(depth):
    print(f"OpSelectionMerge %m{i} None\nOpBranchConditional %small %t{i} %m{i}\n%t{i} = OpLabel")
for i in reversed(range(depth)):
    print(f"OpStore %output %x\nOpBranch %m{i}\n%m{i} = OpLabel")
print("OpReturn\nOpFunctionEnd")
