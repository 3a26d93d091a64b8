/* Math functions within 1 ULP, with the same bits on every backend and no libm. */
#ifndef KARAT_MATH_H
#define KARAT_MATH_H

#include <karat/status.h>

KARAT_BEGIN_DECLS

enum { KARAT_MAX_POLYGAMMA_ORDER = 64 };

/* Arrays of n floats. y may be an input. Given a NULL, they write nothing. */
KARAT_API void karat_exp_f32(const float *x, float *y, size_t n);
KARAT_API void karat_log_f32(const float *x, float *y, size_t n);
KARAT_API void karat_tanh_f32(const float *x, float *y, size_t n);
KARAT_API void karat_sigmoid_f32(const float *x, float *y, size_t n);
KARAT_API void karat_lgamma_f32(const float *x, float *y, size_t n);
KARAT_API void karat_digamma_f32(const float *x, float *y, size_t n);
KARAT_API void karat_pow_f32(const float *a, const float *b, float *y, size_t n);

/* KARAT_ERROR_PARAMETER for an order outside 0 to 64, and KARAT_ERROR_NULL for a missing array. */
KARAT_API karat_status karat_polygamma_f32(int32_t order, const float *x, float *y, size_t n);

/* One value, with the bits of the array calls. A bad order gives NaN. */
KARAT_API float karat_expf(float x);
KARAT_API float karat_logf(float x);
KARAT_API float karat_tanhf(float x);
KARAT_API float karat_sigmoidf(float x);
KARAT_API float karat_lgammaf(float x);
KARAT_API float karat_digammaf(float x);
KARAT_API float karat_powf(float a, float b);
KARAT_API float karat_polygammaf(int32_t order, float x);

KARAT_END_DECLS

#endif
