// Each row tries one operator at every shift, and shows all 32 bits of the result.
#version 460
out vec4 color;
const uint kEdges[8] = uint[](0u, 1u, 0x7fffffffu, 0x80000000u, 0xffffffffu, 0x00ffffffu, 0xff00ff80u, 0x80008000u);
void main() {
  uvec2 p = uvec2(gl_FragCoord.xy);
  uint sum = 0u;
  for (uint n = 0u; n < 32u; n++) {
    uint a = n < 8u ? kEdges[(n + p.x) % 8u] : (p.x * 32u + n) * 2654435769u;
    uint b = n < 16u ? kEdges[n % 8u] : a * 2246822519u + p.y, r;
    switch (p.y % 8u) {
    case 0u: r = a ^ b; break;
    case 1u: r = a & b; break;
    case 2u: r = a | b; break;
    case 3u: r = a ^ (b >> 16); break;
    case 4u: r = ((b & 0xffffu) & a) * 7u + (a | (b >> 17)) + (a & 0x5555u); break;
    case 5u: r = (a >> n) + (b >> n) * 3u + (a >> 31) + (a >> 1) + (b >> 0); break;
    case 6u: r = uint(int(a) >> n) + uint(int(b) >> n) * 3u + uint(int(a) >> 31); break;
    default: r = a << n;
    }
    sum = sum * 31u + r;
  }
  color = vec4(uvec4(sum, sum >> 8, sum >> 16, sum >> 24) & 255u);
}
