#include "backends/portable/linear/lean.h"
#include <karat/base.h>

typedef struct block_sums {
    int32_t a;
    int32_t b;
    int32_t c;
    int32_t d;
} block_sums;

KARAT_INLINE void add_input(block_sums *sums, int32_t x, const uint8_t *weights) {
    sums->a += x * weights[0];
    sums->b += x * weights[1];
    sums->c += x * weights[2];
    sums->d += x * weights[3];
    /* Keeps the compiler from starting on the next input, for which it has no registers. */
    __asm__("" : "+r"(sums->a), "+r"(sums->b), "+r"(sums->c), "+r"(sums->d));
}

/* By itself, so that the loop has all the registers. */
static KARAT_NOINLINE void multiply_block(const int8_t *x, size_t depth, const uint8_t *weights,
                                          int32_t *totals) {
    block_sums sums = {0, 0, 0, 0};
    const int8_t *end = x + depth;
    for (const int8_t *whole = end - depth % 4; x != whole;
         x += 4, weights += 4 * KARAT_LEAN_BLOCK) {
        add_input(&sums, x[0], weights);
        add_input(&sums, x[1], weights + KARAT_LEAN_BLOCK);
        add_input(&sums, x[2], weights + 2 * KARAT_LEAN_BLOCK);
        add_input(&sums, x[3], weights + 3 * KARAT_LEAN_BLOCK);
    }
    for (; x != end; x++, weights += KARAT_LEAN_BLOCK) {
        add_input(&sums, *x, weights);
    }
    totals[0] = sums.a;
    totals[1] = sums.b;
    totals[2] = sums.c;
    totals[3] = sums.d;
}

static void make_pixel(const karat_lean_layer *layer, const int8_t *x, int8_t *y) {
    const size_t depth = layer->fixed.geometry.depth;
    const size_t outputs = layer->fixed.geometry.outputs;
    int32_t excess = 0;
    for (size_t k = 0; k < depth; k++) {
        excess += x[k];
    }
    excess *= KARAT_LEAN_WEIGHT_OFFSET;
    int32_t sums[KARAT_LEAN_CHANNELS_AT_ONCE];
    for (size_t first = 0; first < outputs; first += KARAT_LEAN_CHANNELS_AT_ONCE) {
        const size_t count = KARAT_MIN(outputs - first, (size_t)KARAT_LEAN_CHANNELS_AT_ONCE);
        for (size_t i = 0; i < count; i += KARAT_LEAN_BLOCK) {
            multiply_block(x, depth, layer->packed + (first + i) * depth, sums + i);
        }
        karat_lean_finish(layer, first, count, sums, excess, y);
    }
}

static void gather(const karat_fixed_layer *layer, const int8_t *image, size_t row, size_t column,
                   int8_t *window) {
    const karat_axis_walk *rows = &layer->geometry.rows;
    const karat_axis_walk *columns = &layer->geometry.columns;
    const size_t channels = layer->geometry.inputs;
    const int8_t padding = (int8_t)layer->x_zero_point;
    for (size_t down = 0; down < rows->taps; down++) {
        const size_t x_row = karat_tap_input(rows, row, down);
        const size_t width = x_row < rows->input ? columns->input : 0;
        size_t x_column = karat_tap_input(columns, column, 0);
        for (size_t left = columns->taps; left > 0; left--, x_column += columns->dilation) {
            const bool inside = x_column < width;
            const int8_t *from = inside ? image + (x_row * width + x_column) * channels : &padding;
            for (const int8_t *end = window + channels; window != end; from += inside) {
                *window++ = *from;
            }
        }
    }
}

void karat_conv_packed_s8_portable(const void *constants, const void *const *inputs,
                                   void *const *outputs, void *scratch) {
    const karat_lean_layer *layer = constants;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const int8_t *image = inputs[0];
    int8_t *y = outputs[0];
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            for (size_t column = 0; column < geometry->columns.output; column++) {
                const bool dense = geometry->kind == KARAT_LINEAR_DENSE;
                if (!dense) {
                    gather(&layer->fixed, image, row, column, scratch);
                }
                make_pixel(layer, dense ? image : scratch, y);
                y += geometry->outputs;
            }
        }
        image += geometry->rows.input * geometry->columns.input * geometry->inputs;
    }
}
