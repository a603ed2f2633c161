// A callee discards, in a loop that only the discard would end.
#version 460 core
out vec4 color;
float check(float x) {
  if (x > 6.0) discard;
  return x + 2.0;
}
void main() {
  color = vec4(1.0);
  for (float x = gl_FragCoord.x; x != 4.5; x = check(x)) color.x += 1.0;
}
