#ifndef __MATH_H
#define __MATH_H

#include <__library.h>

typedef float float_t;
typedef double double_t;

#define HUGE_VAL __builtin_huge_val()
#define HUGE_VALF __builtin_huge_valf()
#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")

#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling MATH_ERRNO

#define M_E 2.71828182845904523536
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4

unsigned char __c_fpclassify(float);
unsigned char __c_signbit(float);

#define fpclassify(x) ((int)__c_fpclassify(x))
#define isfinite(x) (__c_fpclassify(x) >= FP_ZERO)
#define isinf(x) (__c_fpclassify(x) == FP_INFINITE)
#define isnan(x) (__c_fpclassify(x) == FP_NAN)
#define isnormal(x) (__c_fpclassify(x) == FP_NORMAL)
#define signbit(x) ((int)__c_signbit(x))

double acos(double) __LIBRARY(acos);
double asin(double) __LIBRARY(asin);
double atan(double) __LIBRARY(atan);
double atan2(double, double) __LIBRARY(atan2);
double cbrt(double) __LIBRARY(cbrt);
double ceil(double) __LIBRARY(ceil);
double copysign(double, double) __LIBRARY(copysign);
double cos(double) __LIBRARY(cos);
double cosh(double) __LIBRARY(cosh);
double exp(double) __LIBRARY(exp);
double exp2(double) __LIBRARY(exp2);
double fabs(double) __LIBRARY(fabs);
double floor(double) __LIBRARY(floor);
double fmax(double, double) __LIBRARY(fmax);
double fmin(double, double) __LIBRARY(fmin);
double fmod(double, double) __LIBRARY(fmod);
double frexp(double, int *) __LIBRARY(frexp);
double hypot(double, double) __LIBRARY(hypot);
double ldexp(double, int) __LIBRARY(ldexp);
double log(double) __LIBRARY(log);
double log10(double) __LIBRARY(log10);
double log2(double) __LIBRARY(log2);
long lrint(double) __LIBRARY(lrint);
long lround(double) __LIBRARY(lround);
double modf(double, double *) __LIBRARY(modf);
double pow(double, double) __LIBRARY(pow);
double rint(double) __LIBRARY(rint);
double round(double) __LIBRARY(round);
double scalbn(double, int) __LIBRARY(scalbn);
double sin(double) __LIBRARY(sin);
double sinh(double) __LIBRARY(sinh);
double sqrt(double) __LIBRARY(sqrt);
double tan(double) __LIBRARY(tan);
double tanh(double) __LIBRARY(tanh);
double trunc(double) __LIBRARY(trunc);

float acosf(float) __LIBRARY(acosf);
float asinf(float) __LIBRARY(asinf);
float atanf(float) __LIBRARY(atanf);
float atan2f(float, float) __LIBRARY(atan2f);
float cbrtf(float) __LIBRARY(cbrtf);
float ceilf(float) __LIBRARY(ceilf);
float copysignf(float, float) __LIBRARY(copysignf);
float cosf(float) __LIBRARY(cosf);
float coshf(float) __LIBRARY(coshf);
float expf(float) __LIBRARY(expf);
float exp2f(float) __LIBRARY(exp2f);
float fabsf(float) __LIBRARY(fabsf);
float floorf(float) __LIBRARY(floorf);
float fmaxf(float, float) __LIBRARY(fmaxf);
float fminf(float, float) __LIBRARY(fminf);
float fmodf(float, float) __LIBRARY(fmodf);
float frexpf(float, int *) __LIBRARY(frexpf);
float hypotf(float, float) __LIBRARY(hypotf);
float ldexpf(float, int) __LIBRARY(ldexpf);
float logf(float) __LIBRARY(logf);
float log10f(float) __LIBRARY(log10f);
float log2f(float) __LIBRARY(log2f);
long lrintf(float) __LIBRARY(lrintf);
long lroundf(float) __LIBRARY(lroundf);
float modff(float, float *) __LIBRARY(modff);
float powf(float, float) __LIBRARY(powf);
float rintf(float) __LIBRARY(rintf);
float roundf(float) __LIBRARY(roundf);
float scalbnf(float, int) __LIBRARY(scalbnf);
float sinf(float) __LIBRARY(sinf);
float sinhf(float) __LIBRARY(sinhf);
float sqrtf(float) __LIBRARY(sqrtf);
float tanf(float) __LIBRARY(tanf);
float tanhf(float) __LIBRARY(tanhf);
float truncf(float) __LIBRARY(truncf);

#endif
