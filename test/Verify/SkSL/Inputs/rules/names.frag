// Names that are GLSL's to use and Skia's to keep.
#version 460 core
out vec4 half4;
uniform float shader, saturate, _Time, sd_mod, sk_Caps;
uniform sampler2D image;
uniform vec2 image_size;
struct float3 { float float2, blender; };
float premul(float position) {
  { float position = 2.0; half4.w = position; }
  return position + float(int(position * 8.0) % 3);
}
float premul(float3 colorFilter) { return colorFilter.float2 - colorFilter.blender; }
void main() {
  float fragment_main = premul(abs(shader)), trip = premul(float3(saturate, _Time));
  for (int k = 0; k < int(gl_FragCoord.x) % 4; k++) trip += sk_Caps;
  half4.xyz = vec3(fragment_main, trip, sd_mod) + texture(image, fract(image_size) + 0.01).xyz;
}
