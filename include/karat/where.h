/* Selection by a mask, which is true where its real value is above 0: NaN is false. */
#ifndef KARAT_WHERE_H
#define KARAT_WHERE_H

#include <karat/plan.h>

KARAT_BEGIN_DECLS

/* y = mask ? a : b, broadcast. a, b and y share their dtype and quantization. */
KARAT_API karat_status karat_where_prepare(const karat_tensor *mask, const karat_tensor *a,
                                           const karat_tensor *b, const karat_tensor *y,
                                           karat_setup *setup);

/* The same with b = real 0, which is the zero point. */
KARAT_API karat_status karat_where_zeros_prepare(const karat_tensor *mask, const karat_tensor *x,
                                                 const karat_tensor *y, karat_setup *setup);

/* The calls below take no plan. Given a NULL, they write nothing. */

/* y[i] = mask[i] != 0 ? a[i] : b[i]. y may be a or b. */
KARAT_API void karat_where_f32(const uint8_t *mask, const float *a, const float *b, float *y,
                               size_t n);

/* y[i] = predicate[i] > 0 ? a[i] : b[i]. y may be any of the inputs. */
KARAT_API void karat_where_positive_f32(const float *predicate, const float *a, const float *b,
                                        float *y, size_t n);

/* Sets x[i] to real 0 wherever mask[i] is 0. */
KARAT_API void karat_where_zeros_f32(const uint8_t *mask, float *x, size_t n);
KARAT_API void karat_where_zeros_s8(const uint8_t *mask, int8_t *x, int8_t zero_point, size_t n);

/* The same wherever bit i % 8 of mask[i / 8] is clear. Reads (n + 7) / 8 mask bytes. */
KARAT_API void karat_where_zeros_bits_f32(const uint8_t *mask, float *x, size_t n);
KARAT_API void karat_where_zeros_bits_s8(const uint8_t *mask, int8_t *x, int8_t zero_point,
                                         size_t n);

KARAT_END_DECLS

#endif
