/* The inner loops of portable kernels that a vector backend replaces. */
#ifndef KARAT_VECTOR_LOOPS_H
#define KARAT_VECTOR_LOOPS_H

#include "backends/portable/layout/box.h"
#include "backends/portable/map/strip.h"
#include "backends/portable/matrix/loops.h"
#include "backends/portable/pool/window.h"
#include "backends/portable/reduce/rows.h"
#include "backends/portable/softmax/fixed.h"
#include "backends/portable/softmax/real.h"
#include "math/loops.h"

/* Each gives the bits of the portable loop that it replaces. */
typedef struct karat_vector_loops {
    karat_isa isa;
    size_t lanes;       /* of 32 bits */
    karat_isa narrower; /* for what does not fill these vectors */
    karat_decode_loop *decode;
    karat_encode_loop *encode;
    karat_reader *read_s16;
    karat_writer *write_s16;
    karat_reader *read_positive;
    karat_strip_loop *real_binary;
    karat_strip_loop *real_compare;
    karat_strip_loop *real_unary;
    karat_strip_loop *real_activation;
    karat_strip_loop *real_pair;
    karat_strip_loop *fixed_add_s8;
    karat_strip_loop *fixed_add_s16;
    karat_strip_loop *fixed_mul_s8;
    karat_strip_loop *fixed_mul_s16;
    karat_strip_loop *fixed_rescale_s8;
    karat_strip_loop *fixed_rescale_s16;
    karat_strip_loop *select;
    karat_fold_loop *add_rows;
    karat_fold_loop *max_rows;
    karat_row_sum_loop *sum_each_row;
    karat_column_sum_loop *sum_few_rows;
    karat_ending_loop *end_sums;
    karat_fixed_fold_loop *add_fixed_rows;
    karat_pool_loop *max_pool_s8;
    karat_pool_loop *max_pool_u8;
    karat_pool_loop *max_pool_s16;
    karat_pool_loop *avg_pool_s8;
    karat_pool_loop *avg_pool_u8;
    karat_pool_loop *avg_pool_s16;
    karat_softmax_loop *softmax_row;
    karat_softmax_s8_loop *softmax_s8_row; /* for rows that fill a vector */
    karat_box_loop *copy_box;
    karat_box_loop *stream_box;   /* copy_box, for a y beyond every cache */
    karat_strip_loop *binary_s32; /* the integer ops, on int32 as it is stored */
    karat_matrix_s8_loop *matrix_times_s8;
    karat_matrix_s16_loop *matrix_times_s16;
    karat_matrix_f32_loop *matrix_times_f32;
    karat_dot_s16_loop *dot_s16;
} karat_vector_loops;

extern const karat_vector_loops karat_loops_avx2, karat_loops_avx512, karat_loops_neon;
extern const karat_vector_loops *const karat_loops_of_isa[];

/* NULL where there are none, which on a microcontroller is known when compiling. */
KARAT_INLINE const karat_vector_loops *karat_vector_loops_for(karat_isa isa) {
    return KARAT_HOSTED ? karat_loops_of_isa[isa] : NULL;
}

#define KARAT_VECTOR_OR(isa, member, portable)                                                     \
    (karat_vector_loops_for(isa) != NULL ? karat_vector_loops_for(isa)->member : (portable))

#endif
