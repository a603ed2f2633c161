#version 450
layout(binding = 0) uniform sampler1D line;
layout(binding = 1) uniform sampler2D plane;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCubeArray skies;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform usampler2DArray numbers;
layout(binding = 6) uniform sampler2DMS samples;
layout(binding = 7) uniform isamplerBuffer texels;
layout(binding = 8) uniform samplerCube sky;
layout(binding = 9, input_attachment_index = 1) uniform subpassInput previous;
layout(location = 0) in vec4 at;
layout(location = 0) out vec4 color[7];
layout(location = 7) out ivec4 whole;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  color[0] = texture(line, at.x) + textureProj(plane, vec3(at.xy, 2), 1.0);
  color[1] = textureGradOffset(plane, at.xy, at.zw, at.wz / 4, ivec2(1, -2));
  color[2] = texture(volume, at.xyz) + textureLod(skies, abs(at), 1);
  color[3] = textureGather(plane, at.xy, 2) + textureGather(shadow, at.xy, at.z);
  color[4] = texelFetch(samples, pixel, pixel.x & 3) + subpassLoad(previous);
  color[5] = textureGather(sky, at.xyz, 1);
  color[6] = vec4(texture(shadow, at.xyz), textureSize(skies, 1));
  whole = ivec4(texelFetch(numbers, ivec3(pixel / 2, 2), 1)) + texelFetch(texels, pixel.x);
}
