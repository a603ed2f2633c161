//===- limits.h - Limits and mathematical constants -------------*- C++ -*-===//
//
// The macros that stand for numbers, but for those of bfloat.
//
//===----------------------------------------------------------------------===//

#define CHAR_BIT 8
#define SCHAR_MAX 127
#define SCHAR_MIN (-128)
#define CHAR_MAX SCHAR_MAX
#define CHAR_MIN SCHAR_MIN
#define UCHAR_MAX 255
#define SHRT_MAX 32767
#define SHRT_MIN (-32768)
#define USHRT_MAX 65535
#define INT_MAX __INT_MAX__
#define INT_MIN (-INT_MAX - 1)
#define UINT_MAX 0xffffffffu
#define LONG_MAX __LONG_MAX__
#define LONG_MIN (-LONG_MAX - 1)
#define ULONG_MAX 0xfffffffffffffffful

#define FLT_DECIMAL_DIG __FLT_DECIMAL_DIG__
#define FLT_DIG __FLT_DIG__
#define FLT_EPSILON __FLT_EPSILON__
#define FLT_MANT_DIG __FLT_MANT_DIG__
#define FLT_MAX __FLT_MAX__
#define FLT_MAX_10_EXP __FLT_MAX_10_EXP__
#define FLT_MAX_EXP __FLT_MAX_EXP__
#define FLT_MIN __FLT_MIN__
#define FLT_MIN_10_EXP __FLT_MIN_10_EXP__
#define FLT_MIN_EXP __FLT_MIN_EXP__
#define FLT_RADIX __FLT_RADIX__

#define HALF_DECIMAL_DIG 5
#define HALF_DIG 3
#define HALF_EPSILON 0x1p-10h
#define HALF_MANT_DIG 11
#define HALF_MAX 65504.0h
#define HALF_MAX_10_EXP 4
#define HALF_MAX_EXP 16
#define HALF_MIN 0x1p-14h
#define HALF_MIN_10_EXP (-4)
#define HALF_MIN_EXP (-13)
#define HALF_RADIX 2

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define MAXFLOAT FLT_MAX
#define MAXHALF HALF_MAX
#define HUGE_VALF INFINITY
#define HUGE_VALH half(INFINITY)
#define FP_ILOGB0 INT_MIN
#define FP_ILOGBNAN INT_MIN

#define M_E_F 2.71828182845905f
#define M_LOG2E_F 1.44269504088896f
#define M_LOG10E_F 0.43429448190325f
#define M_LN2_F 0.69314718055995f
#define M_LN10_F 2.30258509299405f
#define M_PI_F 3.14159265358979f
#define M_PI_2_F 1.57079632679490f
#define M_PI_4_F 0.78539816339745f
#define M_1_PI_F 0.31830988618379f
#define M_2_PI_F 0.63661977236758f
#define M_2_SQRTPI_F 1.12837916709551f
#define M_SQRT2_F 1.41421356237310f
#define M_SQRT1_2_F 0.70710678118655f

#define M_E_H half(M_E_F)
#define M_LOG2E_H half(M_LOG2E_F)
#define M_LOG10E_H half(M_LOG10E_F)
#define M_LN2_H half(M_LN2_F)
#define M_LN10_H half(M_LN10_F)
#define M_PI_H half(M_PI_F)
#define M_PI_2_H half(M_PI_2_F)
#define M_PI_4_H half(M_PI_4_F)
#define M_1_PI_H half(M_1_PI_F)
#define M_2_PI_H half(M_2_PI_F)
#define M_2_SQRTPI_H half(M_2_SQRTPI_F)
#define M_SQRT2_H half(M_SQRT2_F)
#define M_SQRT1_2_H half(M_SQRT1_2_F)
