/* One row of x times rows of int8 weights, both where they lie. */
#ifndef KARAT_ARMV7EM_GEMV_H
#define KARAT_ARMV7EM_GEMV_H

#include "backends/armv7em/linear/layer.h"
#include "backends/portable/matrix/loops.h"

/* The assembly knows this layout. */
typedef struct karat_m4_gemv_call {
    const int8_t *weights;
    size_t weight_stride;
    size_t groups;    /* of four elements; at least 1 */
    uint32_t offsets; /* added to an int8 x, in both halves */
    const void *x;
    void *out;
    const void *out_end;
    /* Those of a quick layer. Without them `out` is sums, which start from the words that lie
       `zero_point` bytes further on. */
    const karat_m4_channel *channels;
    int32_t zero_point;
    uint32_t single_rounding;
} karat_m4_gemv_call;

/* Four, or two, rows of weights at a time. */
typedef void karat_m4_gemv(const karat_m4_gemv_call *call);
karat_m4_gemv karat_m4_gemv4_s8, karat_m4_gemv2_s8, karat_m4_gemv4_s16, karat_m4_gemv2_s16;

/* In these, `start` may be `sums`. */
karat_matrix_s8_loop karat_m4_matrix_times_s8;
karat_matrix_s16_loop karat_m4_matrix_times_s16;

/* The same for int4 weights, where the first row starts at element `first`. */
void karat_m4_matrix_times_s4(const karat_matrix *matrix, size_t first, const int8_t *x,
                              int32_t x_offset, const uint32_t *start, uint32_t *sums);

/* Int4 elements `first` to `first + count - 1`, as int8. */
void karat_m4_unpack_s4(int8_t *to, const int8_t *weights, size_t first, size_t count);

#endif
