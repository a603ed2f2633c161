// Bit casts and packed formats.
#version 460 core
out vec4 color;
uniform vec4 seed;
vec4 bytes(uint x) { return vec4(uvec4(x, x >> 8, x >> 16, x >> 24) & 255u); }
void main() {
  int row = int(gl_FragCoord.y);
  vec4 x = (floor(fract(seed) * 64.0) - float(row * 9)) / 47.0;
  float wide = ldexp(x.x + 4.0, row * 35 - 126);
  uint bits = uint(row + int(x.y * 47.5)) * 2654435761u;
  switch (int(gl_FragCoord.x) % 8) {
  case 0: color = bytes(floatBitsToUint(row % 2 == 0 ? wide : -wide) >> 2); break;
  case 1: color = vec4(intBitsToFloat(int(bits & 0xbfffffffu | 0x20000000u))) * 1e9; break;
  case 2: color = bytes(packHalf2x16(floor(x.xy * 300.0) * vec2(0.125, 1.0 / 1048576.0))); break;
  case 3: color = bytes(packUnorm4x8(x) + packSnorm4x8(x)); break;
  case 4: color = bytes(packUnorm2x16(floor(x.xy * 3.0) / 3.0) + packSnorm2x16(floor(x.zw * 7.0) / 7.0)); break;
  case 5: color = unpackUnorm4x8(bits) + 3.0 * unpackSnorm4x8(bits); break;
  case 6: color = vec4(unpackUnorm2x16(bits), unpackSnorm2x16(bits)); break;
  default: color = unpackHalf2x16(bits & 0xbfffbfffu).xyxy * 1000.0;
  }
}
