// Every integer operation, on every pair of some awkward numbers.
#version 460 core
out vec4 color;
uniform float salt;
uint hash = 0u;
void add(uint x) { hash = hash * 31u + x; }
void add(int x) { add(uint(x)); }
void main() {
  uint numbers[8] = {0u, 1u, 0x7fffffffu, 0x80000000u, 0xffffffffu, 0x80000001u, 65536u,
                     uint(abs(salt) * 1000.0) * 2654435761u};
  uint a = numbers[int(gl_FragCoord.x) % 8], b = numbers[int(gl_FragCoord.y) % 8], high, low;
  int x = int(a), y = int(b), count = y & 31, shigh, slow;
  add(a & b); add(a | b); add(a ^ b); add(~a); add(-a);
  add(a << count); add(a >> count); add(x >> count); add(a >> 31); add(x >> 31); add(a << 31);
  add(a & 0x80000000u); add(a & 0x7fffffffu); add(x & -8); add(a | 0xff00f0u); add(x ^ 0x70);
  add(a << 7 | a >> 25);
  add(a / max(b, 1u)); add(a % max(b, 1u)); add(x / ((y & 0xffff) + 1)); add((x >> 1) / -3);
  add(min(a, b)); add(min(x, y)); add(max(x, y)); add(clamp(a, 5u, 0x90000000u));
  add(abs(x >> 1)); add(sign(x));
  add(uint(a < b) + 2u * uint(a >= 7u) + 4u * uint(all(lessThanEqual(uvec2(a, 3), uvec2(b)))));
  add(uint(float(a & 0xffffff00u))); add(int(float(a) / 4096.0));
  add(bitCount(a)); add(findLSB(a)); add(findMSB(a)); add(findMSB(x)); add(bitfieldReverse(a));
  add(bitfieldExtract(a, count / 2, count / 2)); add(bitfieldExtract(x, count, 32 - count));
  add(bitfieldInsert(a, b, count / 2, 9));
  add(uaddCarry(a, b, high)); add(high); add(usubBorrow(a, b, high)); add(high);
  umulExtended(a, b, high, low); add(high); add(low);
  imulExtended(x, y, shigh, slow); add(shigh); add(slow);
  switch (a) { case 0xffffffffu: add(5); case 0x80000000u: add(9); }
  color = vec4(uvec4(hash, hash >> 8, hash >> 16, hash >> 24) & 255u);
}
