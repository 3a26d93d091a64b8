/* Convolutions with no buffer: each run of a window that lies together in x is one row of a
 * product. */
#include "bindings/cmsis_nn/linear/layer.h"

/* The part of a window that lies inside the image, in elements. */
typedef struct window {
    size_t x;
    size_t weight;
    size_t rows;
    size_t runs; /* in each row */
    size_t length;
} window;

KARAT_INLINE void make_outputs(karat_nn_dtypes dtypes, const karat_nn_layer *layer,
                               const window *at, const int8_t *image, size_t first, size_t count,
                               int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const karat_geometry *geometry = &fixed->geometry;
    const int8_t *weights = fixed->weights;
    union {
        uint32_t sums[KARAT_NN_AT_ONCE];
        int64_t totals[KARAT_NN_AT_ONCE];
    } acc;
    const uint32_t *start = karat_nn_start(&layer->channels, first);
    if (dtypes == KARAT_NN_S16_WIDE) {
        karat_nn_clear_totals(acc.totals, count);
    }
    for (size_t row = 0; row < at->rows; row++) {
        for (size_t run = 0; run < at->runs; run++, start = acc.sums) {
            const size_t pixel = row * geometry->rows.dilation * geometry->columns.input +
                                 run * geometry->columns.dilation;
            const void *x = image + (at->x + pixel * geometry->inputs) * karat_nn_bytes(dtypes);
            const size_t weight = first * geometry->depth + at->weight +
                                  (row * geometry->columns.taps + run) * geometry->group_inputs;
            karat_m4_matrix matrix = {dtypes == KARAT_NN_S4 ? weights : weights + weight,
                                      geometry->depth, at->length, count};
            if (dtypes == KARAT_NN_S8) {
                karat_m4_add_rows_s8(&matrix, x, -fixed->x_zero_point, start, acc.sums);
            } else if (dtypes == KARAT_NN_S4) {
                karat_m4_add_rows_s4(&matrix, weight, x, -fixed->x_zero_point, start, acc.sums);
            } else if (dtypes == KARAT_NN_S16) {
                karat_m4_add_rows_s16(&matrix, x, start, acc.sums);
            } else {
                karat_nn_add_rows_wide(&matrix, x, acc.totals);
            }
        }
    }
    if (dtypes == KARAT_NN_S16_WIDE) {
        karat_nn_finish_wide(&layer->channels, first, count, acc.totals, (void *)y);
    } else if (dtypes == KARAT_NN_S16) {
        karat_nn_finish_s16(&layer->channels, first, count, start, (void *)y);
    } else {
        karat_nn_finish_s8(&layer->channels, first, count, start, y);
    }
}

KARAT_INLINE window window_of(const karat_geometry *geometry, karat_taps rows, karat_taps columns) {
    const size_t width = columns.end - columns.first;
    const bool adjoin = geometry->groups == 1 && geometry->columns.dilation == 1;
    window at = {
        .x = (rows.input * geometry->columns.input + columns.input) * geometry->inputs,
        .weight = (rows.first * geometry->columns.taps + columns.first) * geometry->group_inputs,
        .rows = width == 0 ? 0 : rows.end - rows.first,
        .runs = adjoin ? 1 : width,
        .length = (adjoin ? width : 1) * geometry->group_inputs,
    };
    /* Rows that are as wide as the window and as the image make one run. */
    if (adjoin && at.rows > 1 && width == geometry->columns.taps &&
        width == geometry->columns.input && geometry->rows.dilation == 1) {
        at.length *= at.rows;
        at.rows = 1;
    }
    return at;
}

KARAT_INLINE void run(karat_nn_dtypes dtypes, const karat_nn_layer *layer, const int8_t *x,
                      int8_t *y) {
    const karat_geometry *geometry = &layer->constants.layer.fixed.geometry;
    const size_t bytes = karat_nn_bytes(dtypes);
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            const karat_taps rows = karat_nn_taps(&geometry->rows, row);
            for (size_t column = 0; column < geometry->columns.output; column++) {
                window at = window_of(geometry, rows, karat_nn_taps(&geometry->columns, column));
                size_t left = geometry->group_outputs;
                for (size_t first = 0, count = 0; first < geometry->outputs; first += count) {
                    count = KARAT_MIN(left, (size_t)KARAT_NN_AT_ONCE);
                    make_outputs(dtypes, layer, &at, x, first, count, y);
                    y += count * bytes;
                    left -= count;
                    if (left == 0) {
                        left = geometry->group_outputs;
                        at.x += geometry->group_inputs;
                    }
                }
            }
        }
        x += geometry->rows.input * geometry->columns.input * geometry->inputs * bytes;
    }
}

void karat_nn_conv_direct_s8(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S8, layer, x, y);
}

void karat_nn_conv_direct_s4(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S4, layer, x, y);
}

void karat_nn_conv_direct_s16(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S16, layer, x, y);
}

void karat_nn_conv_direct_wide(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S16_WIDE, layer, x, y);
}
