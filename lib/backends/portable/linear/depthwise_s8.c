#include "backends/portable/linear/lean.h"
#include <karat/base.h>

/* The taps of a window that lie inside x, with their steps in elements. */
typedef struct window {
    size_t height;
    size_t width;
    size_t x_across;
    size_t x_down;
    size_t weights_across;
    size_t weights_down;
    int32_t zero_point;
} window;

/* For a constant `count` of neighbouring channels: 1 or 4. */
KARAT_INLINE void sum_window(const window *taps, const int8_t *x, const int8_t *weights,
                             size_t count, int32_t *totals) {
    const int32_t zero_point = taps->zero_point;
    int32_t sums[KARAT_LEAN_BLOCK] = {0, 0, 0, 0};
    for (size_t row = 0; row < taps->height; row++) {
        for (size_t column = 0; column < taps->width; column++) {
            const int8_t *from = x + row * taps->x_down + column * taps->x_across;
            const int8_t *by = weights + row * taps->weights_down + column * taps->weights_across;
            sums[0] += (from[0] - zero_point) * by[0];
            if (count > 1) {
                sums[1] += (from[1] - zero_point) * by[1];
                sums[2] += (from[2] - zero_point) * by[2];
                sums[3] += (from[3] - zero_point) * by[3];
            }
        }
    }
    totals[0] = sums[0];
    if (count > 1) {
        totals[1] = sums[1];
        totals[2] = sums[2];
        totals[3] = sums[3];
    }
}

static KARAT_NOINLINE void sum_block(const window *taps, const int8_t *x, const int8_t *weights,
                                     int32_t *totals) {
    sum_window(taps, x, weights, KARAT_LEAN_BLOCK, totals);
}

static KARAT_NOINLINE void sum_one(const window *taps, const int8_t *x, const int8_t *weights,
                                   int32_t *totals) {
    sum_window(taps, x, weights, 1, totals);
}

static void make_pixel(const karat_lean_layer *layer, const int8_t *image, size_t row,
                       size_t column, int8_t *y) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const karat_axis_walk *columns = &geometry->columns;
    const karat_taps down =
        karat_taps_inside(&geometry->rows, karat_tap_input(&geometry->rows, row, 0));
    const karat_taps across = karat_taps_inside(columns, karat_tap_input(columns, column, 0));
    const window taps = {
        .height = across.end == 0 ? 0 : down.end - down.first,
        .width = across.end - across.first,
        .x_across = columns->dilation * geometry->inputs,
        .x_down = geometry->rows.dilation * columns->input * geometry->inputs,
        .weights_across = geometry->outputs,
        .weights_down = columns->taps * geometry->outputs,
        .zero_point = layer->fixed.x_zero_point,
    };
    const int8_t *x = image + (down.input * columns->input + across.input) * geometry->inputs;
    const int8_t *weights = layer->fixed.weights;
    weights += (down.first * columns->taps + across.first) * geometry->outputs;
    int32_t sums[KARAT_LEAN_CHANNELS_AT_ONCE];
    size_t repeats = 0; /* of the channel of x in hand */
    for (size_t first = 0; first < geometry->outputs; first += KARAT_LEAN_CHANNELS_AT_ONCE) {
        const size_t count =
            KARAT_MIN(geometry->outputs - first, (size_t)KARAT_LEAN_CHANNELS_AT_ONCE);
        size_t i = 0;
        for (; geometry->group_outputs == 1 && i + KARAT_LEAN_BLOCK <= count;
             i += KARAT_LEAN_BLOCK) {
            sum_block(&taps, x, weights + first + i, sums + i);
            x += KARAT_LEAN_BLOCK;
        }
        for (; i < count; i++) {
            sum_one(&taps, x, weights + first + i, sums + i);
            if (++repeats == geometry->group_outputs) {
                repeats = 0;
                x++;
            }
        }
        karat_lean_finish(layer, first, count, sums, 0, y);
    }
}

void karat_depthwise_s8_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_lean_layer *layer = constants;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const int8_t *image = inputs[0];
    int8_t *y = outputs[0];
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            for (size_t column = 0; column < geometry->columns.output; column++) {
                make_pixel(layer, image, row, column, y);
                y += geometry->outputs;
            }
        }
        image += geometry->rows.input * geometry->columns.input * geometry->inputs;
    }
}
