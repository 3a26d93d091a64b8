/* The int8 softmax of one row, bit for bit TFLite Micro's. Both integer rules give the same. */
#ifndef KARAT_KERNELS_SOFTMAX_FIXED_H
#define KARAT_KERNELS_SOFTMAX_FIXED_H

#include "core/multiplier.h"

typedef struct karat_softmax_s8_params {
    karat_multiplier by;  /* from a gap below the row's maximum to Q5.26; its shift is above 0 */
    int32_t widest_gap;   /* an element further below counts as 0 */
    const int32_t *table; /* karat_softmax_s8_exp of gaps 0 to 255; NULL on Cortex-M */
} karat_softmax_s8_params;

/* n is at least 1. y may be x. */
typedef void karat_softmax_s8_kernel(const karat_softmax_s8_params *params, const int8_t *x,
                                     int8_t *y, size_t n);
karat_softmax_s8_kernel karat_softmax_s8_row;

/* In Q0.31, the exponential of an element that lies `gap` below the maximum. */
int32_t karat_softmax_s8_exp(const karat_softmax_s8_params *params, int32_t gap);

/* Sums are in Q12.19. From this one on, every probability rounds to 0. */
#define KARAT_SOFTMAX_S8_FULL_SUM ((uint32_t)1 << 28)

/* 1 / sum, as what turns an exponential into 256ths. For a sum from 1 to below the full one. */
karat_multiplier karat_softmax_s8_reciprocal(uint32_t sum);

#endif
