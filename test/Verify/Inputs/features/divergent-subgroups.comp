#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uvec4 words[]; };

void main() {
  uint id = gl_GlobalInvocationID.x;
  uint sum = 0;
  for (uint i = 0; i < 1 + id % 3; ++i)
    if ((id + i) % 2 == 0)
      sum += subgroupInclusiveAdd(words[id].x + i);
  words[id].y = sum;
  words[id].z = subgroupBallot(id % 5 == 0).x;
  words[id].w = subgroupElect() ? gl_SubgroupID : subgroupBroadcastFirst(id);
}
