/* Kernels that scale each row by what its elements come to together. y may be x. */
#ifndef KARAT_PORTABLE_ROWS_ROWS_H
#define KARAT_PORTABLE_ROWS_ROWS_H

#include "backends/portable/softmax/fixed.h"
#include "backends/portable/through_float.h"

typedef struct karat_row_walk {
    size_t count;
    size_t length;
    size_t threads;
    uint8_t x_bytes; /* of an element, as the loop takes it */
    uint8_t y_bytes;
} karat_row_walk;

/* n is at least 1. */
typedef void karat_row_loop(const void *constants, const void *x, void *y, size_t n);

void karat_each_row(const karat_row_walk *walk, karat_row_loop *loop, const void *constants,
                    const void *x, void *y);

/* Defines a kernel from its loop, for constants of a type that has the member `rows`. */
#define KARAT_ROW_KERNEL(symbol, type, loop)                                                       \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        (void)scratch;                                                                             \
        karat_each_row(&((const type *)constants)->rows, loop, constants, inputs[0], outputs[0]);  \
    }

typedef struct karat_softmax_s16_constants {
    karat_row_walk rows;
    karat_multiplier by; /* from a gap below the maximum to 65535 steps for each 10 */
    karat_requantize rule;
    const int16_t *exp_knots; /* 513 of each; NULL for TFLite Micro's */
    const int16_t *reciprocal_knots;
} karat_softmax_s16_constants;

karat_kernel karat_softmax_s16_portable;

typedef struct karat_byte_softmax_constants {
    karat_row_walk rows;
    karat_multiplier by; /* these two as in karat_softmax_s8_params */
    int32_t widest_gap;
    const int32_t *exponentials; /* karat_softmax_s8_exp of the gaps 0 to widest_gap, or NULL */
} karat_byte_softmax_constants;

karat_kernel karat_softmax_s8_s16_portable, karat_log_softmax_s8_portable;

typedef struct karat_l2_constants {
    const karat_float_ends *ends;
    karat_row_walk rows;
    int32_t zero_point; /* these two are for int8 */
    karat_requantize rule;
} karat_l2_constants;

karat_kernel karat_l2_normalize_s8_portable;
karat_kernel karat_l2_normalize_f32_portable, karat_l2_normalize_real_portable;

#endif
