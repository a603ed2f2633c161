// Each column of pixels tries some of GLSL's float functions.
#version 460 core
out vec4 color;
uniform vec4 seed;
vec4 pick(int column, vec4 x, vec4 y) {
  mat4 m = mat4(4.0) + outerProduct(x, y) * 0.1;
  mat2x3 tall = outerProduct(x.xyz, y.xy);
  vec4 whole;
  ivec4 exponent;
  switch (column) {
  case 0: return trunc(x) + 10.0 * roundEven(x) + 100.0 * round(x + 0.1);
  case 1: return modf(x, whole) + 10.0 * whole;
  case 2: return frexp(x, exponent) + 10.0 * vec4(exponent);
  case 3: return ldexp(x, ivec4(y * 30.0));
  case 4: return sinh(x) + cosh(y) + tanh(x * 40.0) + 8.0;
  case 5: return asinh(x) + acosh(abs(y) + 1.5) + atanh(x * 0.3) + 4.0;
  case 6: return sin(x) + cos(y) + tan(x * 0.3) + asin(x * 0.3) + acos(y * 0.2) + atan(x, y + 9.0) + 8.0;
  case 7: return exp(x) + exp2(y) + log(y + 9.0) + log2(x + 9.0) + pow(x + 4.0, y) + inversesqrt(x + 4.0);
  case 8: return vec4(determinant(m), determinant(mat3(m)), determinant(mat2(m)), inverse(m)[1][1]);
  case 9: return vec4(transpose(tall) * y.xyz, (tall * transpose(tall))[2].x, (x.zyx * (tall * 2.0)).y);
  case 10: return faceforward(x, y, x.wzyx) + reflect(x, y) + refract(normalize(x), normalize(y), 0.6);
  case 11: return fma(x, y, x) + mod(x, 0.75) + radians(x) + degrees(y) + sign(x) + step(x, y);
  case 12: return mix(x, y, not(equal(lessThan(x, y), greaterThanEqual(y, vec4(0.5)))));
  case 13: return vec4(isinf(x.xy), isnan(x.z), x.w != x.w) + 1.0;
  case 14: return vec4(cross(x.xyz, y.xyz), distance(x, y)) + smoothstep(-3.0, 3.0, x);
  default: return vec4(ceil(x.xy), fract(x.zw)) + matrixCompMult(m, m)[0];
  }
}
void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 x = (floor(fract(seed) * 4.0) + vec4(-10, -3, -7, -1) + float(pixel.y)) * 0.25;
  color = pick(pixel.x + 8 * (pixel.y & 1), x, x.wzxy * 0.75 + 0.3);
}
