/* The real softmax and log_softmax of one row. */
#ifndef KARAT_KERNELS_SOFTMAX_REAL_H
#define KARAT_KERNELS_SOFTMAX_REAL_H

#include "math/kernels.h"

typedef struct karat_softmax_row_params {
    float beta;
    karat_unary_f32_kernel *log; /* set for log_softmax, whose beta is 1 */
} karat_softmax_row_params;

/* n is at least 1. y may be x. */
typedef void karat_softmax_kernel(const karat_softmax_row_params *params, const float *x, float *y,
                                  size_t n);
karat_softmax_kernel karat_softmax_row;

/* The logarithm of a sum of softmax_weight's results, less their factor. */
static inline float karat_log_of_weights(const karat_softmax_row_params *params, float total) {
    float log = total * 0x1p-64F;
    params->log(&log, &log, 1);
    return log;
}

#endif
