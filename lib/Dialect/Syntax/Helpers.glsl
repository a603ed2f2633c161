// What GLSL ES 100 and Skia's default dialect lack, written in what they share.
// Each paragraph is one function, and calls only those above it. An int wraps at
// 32 bits and divides towards zero; where a name starts with `u`, it holds the
// bits of a uint.
//
// A line that starts with `// @` sets a field of the next function's `Helper`.

// @narrow
int sd_abs(int a) { return a < 0 ? -a : a; }

// @narrow
int sd_sign(int a) { return a < 0 ? -1 : a > 0 ? 1 : 0; }

// @narrow
int sd_min(int a, int b) { return a < b ? a : b; }

// @narrow
int sd_max(int a, int b) { return a > b ? a : b; }

// @narrow
int sd_clamp(int a, int low, int high) { return sd_min(sd_max(a, low), high); }

// @narrow
// @divides
int sd_rem(int a, int b) { return a - a / b * b; }

// @narrow
// @divides
int sd_mod(int a, int b) {
    int r = a - a / b * b;
    return r != 0 && (r < 0) != (b < 0) ? r + b : r;
}

// 1 << n. The shifts below take this power of two, so a constant costs nothing.
// exp2 is inexact, but rounds to the right integer for a quarter of the exponent.
// @narrow
int sd_bit(int n) {
    vec4 parts = floor(clamp(float(n), 0.0, 31.0) * 0.25 + vec4(0.0, 0.25, 0.5, 0.75));
    ivec4 p = ivec4(exp2(parts) + 0.5);
    return p.x * p.y * p.z * p.w;
}

// @narrow
int sd_shift_down(int a, int bit) {
    int negative = int(a < 0);
    return (a + negative) / bit - negative;
}

int sd_ushift_down(int a, int bit) {
    int top = int(a < 0);
    return (a + top) / bit + top * (bit < 0 ? 1 : -2147483648 / bit * -2 - 1);
}

// @narrow
int sd_bits_below(int a, int bit) {
    a -= a / bit * bit;
    return a < 0 ? a + bit : a;
}

// The four bytes, each with a sign.
vec4 sd_bytes(int a) {
    ivec4 v = a * ivec4(16777216, 65536, 256, 1);
    ivec4 negative = ivec4(lessThan(v, ivec4(0)));
    return vec4((v + negative) / 16777216 - negative);
}

// Odd numbers multiply modulo 8 as pairs of bits combine under XOR. So
// 2 * mod((x + 0.5) * (y + 0.5), 2.0) is a half more than (x ^ y) & 3, and no step
// rounds. The last constant takes away the 42 that the halves leave in each byte.
// @long '^' of 32 bits
int sd_xor(int a, int b) {
    vec4 x = sd_bytes(a), y = sd_bytes(b);
    ivec4 v = ivec4(mat4(mod((x + 0.5) * (y + 0.5), 2.0),
                         mod((floor(x * 0.25) + 0.5) * (floor(y * 0.25) + 0.5), 2.0),
                         mod((floor(x * 0.0625) + 0.5) * (floor(y * 0.0625) + 0.5), 2.0),
                         mod((floor(x * 0.015625) + 0.5) * (floor(y * 0.015625) + 0.5), 2.0)) *
                    vec4(2.0, 8.0, 32.0, 128.0)) * ivec4(1, 256, 65536, 16777216);
    return v.x + v.y + v.z + v.w - 707406378;
}

// @long '&' of 32 bits
int sd_and(int a, int b) {
    int twice = a + b - sd_xor(a, b);
    return twice / 2 + ((twice < 0) == (a < 0 && b < 0) ? 0 : -2147483648);
}

// @long '|' of 32 bits
int sd_or(int a, int b) { return a + b - sd_and(a, b); }

// As above, by nibbles, for a `b` from 0 to 65535.
// @long '^' of 16 bits
int sd_xor16(int a, int b) {
    vec4 x = vec4(a * ivec4(268435456, 16777216, 1048576, 65536));
    x = mod(floor(x / 268435456.0), 16.0);
    vec4 y = vec4(b / ivec4(1, 16, 256, 4096));
    vec4 change = mod((x + 0.5) * (y + 0.5), 2.0) * 2.0 - x +
                  mod((floor(x * 0.25) + 0.5) * (floor(y * 0.25) + 0.5), 2.0) * 8.0;
    return a + int(dot(change, vec4(1.0, 16.0, 256.0, 4096.0)) - 10922.5);
}

// @long '&' of 16 bits
int sd_and16(int a, int b) { return (a + b - sd_xor16(a, b)) / 2; }

// @long '|' of 16 bits
int sd_or16(int a, int b) { return a + b - sd_and16(a, b); }

bool sd_uless(int a, int b) { return (a < 0) == (b < 0) ? a < b : b < 0; }

// @narrow
int sd_umin(int a, int b) { return sd_uless(a, b) ? a : b; }

// @narrow
int sd_umax(int a, int b) { return sd_uless(a, b) ? b : a; }

// @narrow
int sd_uclamp(int a, int low, int high) { return sd_umin(sd_umax(a, low), high); }

// @divides
// @long unsigned '/'
int sd_udiv(int a, int b) {
    int q = b < 0 ? 0 : sd_ushift_down(a, 2) / b * 2;
    return sd_uless(a - q * b, b) ? q : q + 1;
}

// @divides
// @long unsigned '%'
int sd_urem(int a, int b) { return a - sd_udiv(a, b) * b; }

// Only the last sum rounds.
float sd_uint_to_float(int a) {
    int high = a / 256 * 256;
    return float(high) + float(a < 0) * 4294967296.0 + float(a - high);
}

int sd_float_to_uint(float x) { return int(x < 2147483648.0 ? x : x - 4294967296.0); }

// @long an extended product
int sd_umul_high(int a, int b) {
    int a1 = sd_ushift_down(a, 65536), a0 = a - a1 * 65536;
    int b1 = sd_ushift_down(b, 65536), b0 = b - b1 * 65536;
    int first = a1 * b0 + sd_ushift_down(a0 * b0, 65536);
    int second = a0 * b1 + sd_bits_below(first, 65536);
    return a1 * b1 + sd_ushift_down(first, 65536) + sd_ushift_down(second, 65536);
}

// @long an extended product
int sd_mul_high(int a, int b) {
    return sd_umul_high(a, b) - (a < 0 ? b : 0) - (b < 0 ? a : 0);
}

// @loops
int sd_bit_count(int a) {
    int r = 0;
    for (int i = 0; i < 32; ++i) {
        if (a < 0) ++r;
        a += a;
    }
    return r;
}

// @loops
int sd_bit_reverse(int a) {
    int r = 0, bit = 1;
    for (int i = 0; i < 32; ++i) {
        if (a < 0) r += bit;
        a += a;
        bit += bit;
    }
    return r;
}

// @loops
int sd_find_lsb(int a) {
    int r = -1;
    for (int i = 31; i >= 0; --i) {
        if (a < 0) r = i;
        a += a;
    }
    return r;
}

// @loops
int sd_ufind_msb(int a) {
    for (int i = 31; i >= 0; --i) {
        if (a < 0) return i;
        a += a;
    }
    return -1;
}

int sd_find_msb(int a) { return sd_ufind_msb(a < 0 ? -1 - a : a); }

// @long bitfieldExtract
int sd_extract(int a, int offset, int count) {
    return count == 0 ? 0 : sd_shift_down(a * sd_bit(32 - offset - count), sd_bit(32 - count));
}

// @long bitfieldExtract
int sd_uextract(int a, int offset, int count) {
    return count == 0 ? 0 : sd_ushift_down(a * sd_bit(32 - offset - count), sd_bit(32 - count));
}

// @long bitfieldInsert
int sd_insert(int a, int field, int offset, int count) {
    return a + (sd_uextract(field, 0, count) - sd_uextract(a, offset, count)) * sd_bit(offset);
}

// Skia refuses a divisor of zero that is constant, or that only an initialiser
// sets; a first assignment counts as one on WebGL. It also folds `x != x`.
float sd_infinity() {
    float zero = 1.0;
    zero = 0.0;
    return 1.0 / zero;
}

float sd_nan() {
    float zero = 1.0;
    zero = 0.0;
    return zero / zero;
}

bool sd_is_nan(float x) { return !(x < 0.0 || x >= 0.0); }

bool sd_is_inf(float x) { return abs(x) > 3.4028235e38; }

bool sd_sign_bit(float x) { return x < 0.0 || (x == 0.0 && 1.0 / x < 0.0); }

float sd_nmin(float x, float y) { return sd_is_nan(x) || y < x ? y : x; }

float sd_nmax(float x, float y) { return sd_is_nan(x) || y > x ? y : x; }

float sd_nclamp(float x, float low, float high) { return sd_nmin(sd_nmax(x, low), high); }

float sd_trunc(float x) { return x < 0.0 ? ceil(x) : floor(x); }

float sd_round_even(float x) {
    float below = floor(x), rest = x - below;
    return rest > 0.5 || (rest == 0.5 && fract(below * 0.5) != 0.0) ? below + 1.0 : below;
}

// @divides
float sd_frem(float x, float y) { return x - y * sd_trunc(x / y); }

float sd_sinh(float x) { return 0.5 * (exp(x) - exp(-x)); }

float sd_cosh(float x) { return 0.5 * (exp(x) + exp(-x)); }

// Unclamped, the quotient would be infinity over infinity.
float sd_tanh(float x) {
    float e = exp(2.0 * clamp(x, -15.0, 15.0));
    return (e - 1.0) / (e + 1.0);
}

// Where the square might overflow, the 1 is lost in it anyway.
float sd_asinh(float x) {
    float a = abs(x);
    return sign(x) * (a > 4096.0 ? log(a) + 0.6931472 : log(a + sqrt(a * a + 1.0)));
}

float sd_acosh(float x) {
    return x > 4096.0 ? log(x) + 0.6931472 : log(x + sqrt(x * x - 1.0));
}

float sd_atanh(float x) { return 0.5 * log((1.0 + x) / (1.0 - x)); }

// Exact from -126 to 127, which Skia's exp2 is not.
// @loops
float sd_exp2(int n) {
    float r = 1.0, factor = n < 0 ? 0.5 : 2.0;
    for (int i = 0; i < 7; ++i) {
        if (n != n / 2 * 2) r *= factor;
        factor *= factor;
        n /= 2;
    }
    return r;
}

// @narrow
float sd_ldexp(float x, int n) {
    n = sd_clamp(n, -252, 252);
    return x * sd_exp2(n / 2) * sd_exp2(n - n / 2);
}

// The exponent that frexp gives.
// @narrow
int sd_exponent(float x) {
    if (x == 0.0) return 0;
    int guess = int(clamp(floor(log2(abs(x))), -126.0, 127.0));
    float scaled = sd_ldexp(abs(x), -guess);
    return scaled < 1.0 ? guess : scaled < 2.0 ? guess + 1 : guess + 2;
}

int sd_float_to_bits(float x) {
    if (sd_is_nan(x)) return 2143289344;
    int e = x == 0.0 ? -125 : sd_max(sd_exponent(x), -125);
    int bits = sd_is_inf(x) ? 2139095040 : (e + 125) * 8388608 + int(sd_ldexp(abs(x), 24 - e));
    return sd_sign_bit(x) ? bits + -2147483648 : bits;
}

float sd_bits_to_float(int bits) {
    int magnitude = bits < 0 ? bits - -2147483648 : bits;
    int e = sd_max(magnitude / 8388608, 1);
    float x = sd_ldexp(float(magnitude - (e - 1) * 8388608), e - 150);
    return magnitude > 2139095040 ? sd_nan() : bits < 0 ? -x : x;
}

int sd_float_to_half(float x) {
    if (sd_is_nan(x)) return 32256;
    float size = min(abs(x), 65536.0);
    int e = sd_exponent(max(size, 6.103515625e-5));
    int bits = (e + 13) * 1024 + int(sd_round_even(sd_ldexp(size, 11 - e)));
    return sd_sign_bit(x) ? bits + 32768 : bits;
}

float sd_half_to_float(int bits) {
    int magnitude = bits >= 32768 ? bits - 32768 : bits;
    int e = sd_max(magnitude / 1024, 1);
    float x = e == 31 ? sd_infinity() : sd_ldexp(float(magnitude - (e - 1) * 1024), e - 25);
    return magnitude > 31744 ? sd_nan() : bits >= 32768 ? -x : x;
}

float sd_quantize_to_f16(float x) {
    return abs(x) < 6.103515625e-5 ? 0.0 : sd_half_to_float(sd_float_to_half(x));
}

int sd_pack_half2x16(vec2 v) { return sd_float_to_half(v.x) + sd_float_to_half(v.y) * 65536; }

vec2 sd_unpack_half2x16(int a) {
    return vec2(sd_half_to_float(sd_bits_below(a, 65536)),
                    sd_half_to_float(sd_ushift_down(a, 65536)));
}

int sd_to_unorm(float x, float top) { return int(sd_round_even(clamp(x, 0.0, 1.0) * top)); }

int sd_to_snorm(float x, float top) {
    float r = sd_round_even(clamp(x, -1.0, 1.0) * top);
    return int(r < 0.0 ? r + 2.0 * top + 2.0 : r);
}

int sd_pack_unorm2x16(vec2 v) {
    return sd_to_unorm(v.x, 65535.0) + sd_to_unorm(v.y, 65535.0) * 65536;
}

int sd_pack_snorm2x16(vec2 v) {
    return sd_to_snorm(v.x, 32767.0) + sd_to_snorm(v.y, 32767.0) * 65536;
}

int sd_pack_unorm4x8(vec4 v) {
    return sd_to_unorm(v.x, 255.0) + sd_to_unorm(v.y, 255.0) * 256 +
             sd_to_unorm(v.z, 255.0) * 65536 + sd_to_unorm(v.w, 255.0) * 16777216;
}

int sd_pack_snorm4x8(vec4 v) {
    return sd_to_snorm(v.x, 127.0) + sd_to_snorm(v.y, 127.0) * 256 +
             sd_to_snorm(v.z, 127.0) * 65536 + sd_to_snorm(v.w, 127.0) * 16777216;
}

vec2 sd_unpack_unorm2x16(int a) {
    return vec2(sd_bits_below(a, 65536), sd_ushift_down(a, 65536)) / 65535.0;
}

vec2 sd_unpack_snorm2x16(int a) {
    return max(vec2(sd_shift_down(a * 65536, 65536), sd_shift_down(a, 65536)) / 32767.0, -1.0);
}

vec4 sd_unpack_unorm4x8(int a) {
    return vec4(sd_ushift_down(a * 16777216, 16777216), sd_ushift_down(a * 65536, 16777216),
                    sd_ushift_down(a * 256, 16777216), sd_ushift_down(a, 16777216)) / 255.0;
}

vec4 sd_unpack_snorm4x8(int a) {
    vec4 v = vec4(sd_shift_down(a * 16777216, 16777216), sd_shift_down(a * 65536, 16777216),
                        sd_shift_down(a * 256, 16777216), sd_shift_down(a, 16777216));
    return max(v / 127.0, -1.0);
}
