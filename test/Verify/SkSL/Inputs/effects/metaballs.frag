// Blobs held in an array of structs that a function returns.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;
struct Ball { vec2 centre; float radius; vec3 tint; };
Ball[3] place(float t) {
  return Ball[3](Ball(vec2(sin(t), 0.0) * 0.5, 0.3, vec3(1, 0.2, 0.2)),
                 Ball(vec2(0.2, cos(t)) * 0.5, 0.25, vec3(0.2, 1, 0.2)),
                 Ball(vec2(-0.4, 0.3), 0.2, vec3(0.2, 0.2, 1)));
}
void main() {
  vec2 p = FlutterFragCoord() / uSize * 2.0 - 1.0;
  Ball balls[3] = place(uTime);
  vec4 sum = vec4(0);
  for (int i = balls.length(); i-- > 0;) {
    Ball ball = balls[i];
    sum += vec4(ball.tint, 1) * ball.radius / (0.2 + distance(p, ball.centre));
  }
  fragColor = vec4(sum.rgb / sum.a, 1) * smoothstep(0.2, 1.4, sum.a);
}
