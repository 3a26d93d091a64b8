/* The real softmax and log_softmax. */
#ifndef KARAT_PORTABLE_SOFTMAX_REAL_H
#define KARAT_PORTABLE_SOFTMAX_REAL_H

#include "backends/portable/real_ends.h"
#include "backends/portable/rows.h"
#include "math/loops.h"

typedef struct karat_softmax_constants {
    karat_codecs codecs;
    karat_row_walk rows;
    size_t thread_scratch;
    float beta;
} karat_softmax_constants;

karat_kernel karat_softmax_f32_portable, karat_softmax_real_portable,
    karat_log_softmax_real_portable;

typedef struct karat_softmax_row_params {
    float beta;
    karat_unary_f32_loop *log; /* set for log_softmax, whose beta is 1 */
} karat_softmax_row_params;

/* n is at least 1. y may be x. */
typedef void karat_softmax_loop(const karat_softmax_row_params *params, const float *x, float *y,
                                size_t n);

/* The logarithm of a sum of softmax_weight's results, less their factor. */
static inline float karat_log_of_weights(const karat_softmax_row_params *params, float total) {
    float log = total * 0x1p-64F;
    params->log(&log, &log, 1);
    return log;
}

#endif
