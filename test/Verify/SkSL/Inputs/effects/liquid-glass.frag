// A lens with dispersion, placed by a matrix.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform mat3 uPlacement;
uniform float uIndex;
uniform sampler2D uBackdrop;
void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  mat3 placement = mat3(1.0) + 0.1 * matrixCompMult(uPlacement, uPlacement) /
                                   (1.0 + dot(uPlacement[0], uPlacement[0]));
  vec2 p = (inverse(transpose(placement)) * vec3(uv * 2.0 - 1.0, 1.0)).xy;
  vec3 normal = normalize(vec3(p, sqrt(max(1.2 - dot(p, p), 0.1))));
  float spread[3] = {0.98, 1.0, 1.02};
  vec3 color;
  for (int c = 0; c != 3; c++) {
    vec3 bent = refract(vec3(0, 0, -1), normal, 1.0 / (1.3 + fract(uIndex) * spread[c]));
    color[c] = texture(uBackdrop, uv + bent.xy * 0.2)[c];
  }
  fragColor = vec4(color + 0.3 * pow(1.0 - normal.z, 2.0), sign(determinant(placement)));
}
