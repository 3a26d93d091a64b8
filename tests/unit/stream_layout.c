/* Worked values of the ops that move elements. */
#include "unit/stream_call.h"
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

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

/* Shuffles `channels` of `cell` bytes in three groups, over more images than any cache holds. */
static void expect_huge_shuffle(size_t channels, size_t cell) {
    const size_t images = (25U << 20) / (channels * cell) + 1;
    const size_t bytes = images * channels * cell;
    uint8_t *const x = malloc(bytes);
    uint8_t *const y = malloc(bytes);
    for (size_t i = 0; i < bytes; i++) {
        x[i] = (uint8_t)(i * 2654435761U >> 13);
    }
    stream_call call = {.op = STREAM_SHUFFLE,
                        .params.shuffle = {0, 3, 1},
                        .x = {{KARAT_UINT8, {3, {images, channels, cell}}, .data = x}},
                        .y.dtype = KARAT_UINT8};
    cr_assert_eq(stream_infer(&call), KARAT_OK);
    cr_assert_eq(stream_run(&call, (karat_setup){.threads = 2}, -1, y), KARAT_OK);
    size_t wrong = 0;
    for (size_t to = 0; to < images * channels; to++) {
        const size_t channel = to % channels;
        const size_t from = to - channel + channel % 3 * (channels / 3) + channel / 3;
        wrong += memcmp(y + to * cell, x + from * cell, cell) != 0;
    }
    cr_expect_eq(wrong, 0, "with cells of %zu bytes", cell);
    free(x);
    free(y);
}

Test(stream_layout, shuffles_beyond_every_cache) {
    expect_huge_shuffle(33, 4);
    expect_huge_shuffle(6, 301);
    expect_huge_shuffle(90, 50);
}
