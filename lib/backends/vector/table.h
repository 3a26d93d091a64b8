/* All the loops of loops.h, for the one file per instruction set that builds them. */
#ifndef KARAT_VECTOR_TABLE_H
#define KARAT_VECTOR_TABLE_H

#include "backends/portable/map/lanes.h"
#include "backends/vector/codec.h"
#include "backends/vector/few_rows.h"
#include "backends/vector/fixed_s8.h"
#include "backends/vector/integer.h"
#include "backends/vector/loops.h"
#include "backends/vector/matrix.h"
#include "backends/vector/pool.h"
#include "backends/vector/real.h"
#include "backends/vector/rows.h"
#include "backends/vector/select.h"
#include "backends/vector/softmax.h"
#include "backends/vector/softmax_s8.h"
#include "backends/vector/stream_box.h"

#define VECTOR_LOOPS(its_isa, its_narrower)                                                        \
    {                                                                                              \
        .isa = (its_isa), .lanes = LANES, .narrower = (its_narrower), .decode = decode,            \
        .encode = encode, .read_s16 = read_s16, .write_s16 = write_s16,                            \
        .read_positive = read_positive, .real_binary = real_binary, .real_compare = real_compare,  \
        .real_unary = real_unary, .real_activation = real_activation, .real_pair = real_pair,      \
        .fixed_add_s8 = fixed_add_s8, .fixed_add_s16 = fixed_add_s16,                              \
        .fixed_mul_s8 = fixed_mul_s8, .fixed_mul_s16 = fixed_mul_s16,                              \
        .fixed_rescale_s8 = fixed_rescale_s8, .fixed_rescale_s16 = fixed_rescale_s16,              \
        .select = select_elements, .add_rows = add_rows, .max_rows = max_rows,                     \
        .sum_each_row = sum_each_row, .sum_few_rows = sum_few_rows, .end_sums = end_sums,          \
        .add_fixed_rows = add_fixed_rows, .max_pool_s8 = max_pool_s8, .max_pool_u8 = max_pool_u8,  \
        .max_pool_s16 = max_pool_s16, .avg_pool_s8 = avg_pool_s8, .avg_pool_u8 = avg_pool_u8,      \
        .avg_pool_s16 = avg_pool_s16, .softmax_row = softmax_row, .copy_box = copy_box,            \
        .matrix_times_s8 = matrix_times_s8, .matrix_times_s16 = matrix_times_s16,                  \
        .matrix_times_f32 = matrix_times_f32, .dot_s16 = dot_s16, .stream_box = stream_box,        \
        .binary_s32 = binary_s32, .softmax_s8_row = softmax_s8_row,                                \
    }

#endif
