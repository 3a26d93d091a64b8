/* Worked values of the ops that move elements. */
#include "unit/stream_call.h"
#include <criterion/criterion.h>

#define MATRIX(rows, columns, ...)                                                                 \
    stream_shaped(VALUES(KARAT_INT8, int8_t, __VA_ARGS__), (karat_shape){2, {rows, columns}})
#define ONE_TO_SIX MATRIX(2, 3, 1, 2, 3, 4, 5, 6)

Test(stream_layout, channel_shuffle_deals_the_groups_out_in_turn) {
    stream_expect((stream_call){.op = STREAM_SHUFFLE,
                                .params.shuffle = {0, 2, -1},
                                .x = {MATRIX(1, 6, 1, 2, 3, 4, 5, 6)}},
                  MATRIX(1, 6, 1, 4, 2, 5, 3, 6));
}

Test(stream_layout, transpose_and_reshape) {
    stream_expect((stream_call){.op = STREAM_TRANSPOSE,
                                .params.transpose = {0, 2, {-1, 0}},
                                .x = {ONE_TO_SIX}},
                  MATRIX(3, 2, 1, 4, 2, 5, 3, 6));
    stream_expect(
        (stream_call){.op = STREAM_RESHAPE, .params.reshape = {0, 2, {-1, 2}}, .x = {ONE_TO_SIX}},
        MATRIX(3, 2, 1, 2, 3, 4, 5, 6));
}

Test(stream_layout, slices_as_python_does) {
    enum { OPEN = KARAT_SLICE_OPEN };
    stream_call call = {.op = STREAM_SLICE, .x = {ONE_TO_SIX}};
    call.params.slice = (karat_slice_params){0, 2, {OPEN, 9}, {OPEN, -9}, {-1, -2}};
    stream_expect(call, MATRIX(2, 2, 6, 4, 3, 1));
    call.params.slice = (karat_slice_params){0, 2, {-1, -9}, {OPEN, -1}, {INT32_MAX, 1}};
    stream_expect(call, MATRIX(1, 2, 4, 5));
}

Test(stream_layout, pads_with_the_encoded_value) {
    stream_call call = {
        .op = STREAM_PAD,
        .params.pad = {.rank = 2, .paddings = {{1, 0}, {0, 1}}, .value = 1, .integer_value = 999},
        .x = {MATRIX(1, 2, 1, 2)}};
    stream_expect(call, MATRIX(2, 3, 127, 127, 127, 1, 2, 127));
    call.x[0] = stream_quantized(call.x[0], 0.5F, 7);
    stream_expect(call, stream_quantized(MATRIX(2, 3, 9, 9, 9, 1, 2, 9), 0.5F, 7));
    call.x[0].shape.sizes[0] = 0;
    stream_expect(call, stream_quantized(MATRIX(1, 3, 9, 9, 9), 0.5F, 7));
}

Test(stream_layout, concat_takes_empty_inputs) {
    const karat_tensor empty = {.dtype = KARAT_INT8, .shape = {2, {2, 0}}};
    stream_expect((stream_call){.op = STREAM_CONCAT,
                                .params.concat.axis = 1,
                                .x = {MATRIX(2, 1, 8, 9), empty, ONE_TO_SIX}},
                  MATRIX(2, 4, 8, 1, 2, 3, 9, 4, 5, 6));
}
