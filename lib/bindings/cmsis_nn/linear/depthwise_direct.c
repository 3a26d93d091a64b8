/* Depthwise convolutions with no buffer: a pixel at a time, and four channels where they can go so.
 */
#include "bindings/cmsis_nn/linear/layer.h"
#include "core/element.h"

/* The taps of a window that lie inside the image. x's steps are in bytes, the weights' in elements.
 */
typedef struct window {
    size_t rows;
    size_t columns;
    size_t x_across;
    size_t x_down; /* from the end of a row */
    size_t weights_across;
    size_t weights_down;
    uint32_t offsets;
} window;

/* Four channels of y, which read four of x or, with a multiplier, all the same one. */
KARAT_INLINE void add_four(const window *taps, const int8_t *x, const int8_t *weights,
                           const uint32_t *start, uint32_t *sums, size_t bytes, bool same) {
    uint32_t a = start[0];
    uint32_t b = start[1];
    uint32_t c = start[2];
    uint32_t d = start[3];
    const uint32_t offsets = taps->offsets;
    const size_t x_across = taps->x_across;
    const size_t weights_across = taps->weights_across;
    for (size_t row = taps->rows; row > 0; row--) {
        size_t left = taps->columns;
        do {
            const uint32_t four = karat_load_word(weights);
            uint32_t even = 0;
            uint32_t odd = 0;
            if (same) {
                even = (uint32_t)karat_m4_element(x, 0, bytes) + offsets;
                even = odd = karat_low_halves(even, even);
            } else if (bytes == 1) {
                even = karat_add_even_bytes(offsets, karat_load_word(x));
                odd = karat_add_odd_bytes(offsets, karat_load_word(x));
            } else {
                even = karat_low_halves(karat_load_word(x), karat_load_word(x + 4));
                odd = karat_high_halves(karat_load_word(x), karat_load_word(x + 4));
            }
            a = karat_smlabb(even, karat_even_bytes(four), a);
            c = karat_smlatt(even, karat_even_bytes(four), c);
            b = karat_smlabb(odd, karat_odd_bytes(four), b);
            d = karat_smlatt(odd, karat_odd_bytes(four), d);
            x += x_across;
            weights += weights_across;
        } while (--left > 0);
        x += taps->x_down;
        weights += taps->weights_down;
    }
    sums[0] = a;
    sums[1] = b;
    sums[2] = c;
    sums[3] = d;
}

/* Returns the sum, in 64 bits for int16. `weight` is an element of `weights`. */
KARAT_INLINE int64_t sum_one(karat_nn_dtypes dtypes, const window *taps, const int8_t *x,
                             const int8_t *weights, size_t weight) {
    const size_t bytes = karat_nn_bytes(dtypes);
    const int32_t offset = bytes == 1 ? (int16_t)taps->offsets : 0;
    int64_t total = 0;
    uint32_t sum = 0;
    for (size_t row = taps->rows; row > 0; row--) {
        size_t left = taps->columns;
        do {
            const int32_t by =
                dtypes == KARAT_NN_S4 ? karat_load_s4(weights, weight) : weights[weight];
            const int32_t value = karat_m4_element(x, 0, bytes) + offset;
            total += (int64_t)value * by;
            sum += (uint32_t)(value * by);
            x += taps->x_across;
            weight += taps->weights_across;
        } while (--left > 0);
        x += taps->x_down;
        weight += taps->weights_down;
    }
    return bytes == 1 ? (int32_t)sum : total;
}

KARAT_INLINE void make_pixel(karat_nn_dtypes dtypes, const karat_nn_layer *layer,
                             const window *taps, const int8_t *x, size_t weight, int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const size_t outputs = fixed->geometry.outputs;
    const size_t multiplier = fixed->geometry.group_outputs;
    const size_t bytes = karat_nn_bytes(dtypes);
    const bool wide = dtypes == KARAT_NN_S16_WIDE;
    const bool in_fours =
        dtypes != KARAT_NN_S4 && (!wide || fixed->geometry.depth <= KARAT_M4_SAFE_DEPTH);
    const int8_t *weights = fixed->weights;
    size_t shares = multiplier; /* outputs left for the channel of x in hand */
    for (size_t first = 0; first < outputs; first += KARAT_NN_AT_ONCE) {
        const size_t count = KARAT_MIN(outputs - first, (size_t)KARAT_NN_AT_ONCE);
        const uint32_t *start = wide ? karat_nn_zeros : karat_nn_start(&layer->channels, first);
        uint32_t sums[KARAT_NN_AT_ONCE];
        int64_t totals[KARAT_NN_AT_ONCE];
        size_t i = 0;
        for (; in_fours && multiplier == 1 && i + 4 <= count; i += 4, x += 4 * bytes) {
            add_four(taps, x, weights + weight + first + i, start + i, sums + i, bytes, false);
        }
        for (size_t j = 0; wide && j < i; j++) {
            totals[j] = (int32_t)sums[j];
        }
        while (i < count) {
            size_t done = 1;
            if (in_fours && shares >= 4 && i + 4 <= count) {
                add_four(taps, x, weights + weight + first + i, start + i, sums + i, bytes, true);
                done = 4;
                for (size_t j = i; wide && j < i + 4; j++) {
                    totals[j] = (int32_t)sums[j];
                }
            } else if (wide) {
                totals[i] = sum_one(dtypes, taps, x, weights, weight + first + i);
            } else {
                sums[i] =
                    start[i] + (uint32_t)sum_one(dtypes, taps, x, weights, weight + first + i);
            }
            i += done;
            shares -= done;
            if (shares == 0) {
                shares = multiplier;
                x += bytes;
            }
        }
        if (wide) {
            karat_nn_finish_wide(&layer->channels, first, count, totals,
                                 karat_at(y, first * bytes));
        } else {
            karat_nn_finish_s8(&layer->channels, first, count, sums, y + first);
        }
    }
}

KARAT_INLINE void run(karat_nn_dtypes dtypes, const karat_nn_layer *layer, const int8_t *x,
                      int8_t *y) {
    const karat_geometry *geometry = &layer->constants.layer.fixed.geometry;
    const size_t bytes = karat_nn_bytes(dtypes);
    const size_t pixel_bytes = geometry->inputs * bytes;
    const size_t line_bytes = geometry->columns.input * pixel_bytes;
    window taps;
    taps.x_across = geometry->columns.dilation * pixel_bytes;
    taps.weights_across = geometry->outputs;
    taps.offsets = karat_both_halves(-layer->constants.layer.fixed.x_zero_point);
    for (size_t batch = 0; batch < geometry->batches;
         batch++, x += geometry->rows.input * line_bytes) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            const karat_taps down = karat_nn_taps(&geometry->rows, row);
            for (size_t column = 0; column < geometry->columns.output; column++) {
                const karat_taps across = karat_nn_taps(&geometry->columns, column);
                taps.columns = across.end - across.first;
                taps.rows = taps.columns == 0 ? 0 : down.end - down.first;
                taps.x_down = geometry->rows.dilation * line_bytes - taps.columns * taps.x_across;
                taps.weights_down = (geometry->columns.taps - taps.columns) * geometry->outputs;
                make_pixel(
                    dtypes, layer, &taps, x + down.input * line_bytes + across.input * pixel_bytes,
                    (down.first * geometry->columns.taps + across.first) * geometry->outputs, y);
                y += geometry->outputs * bytes;
            }
        }
    }
}

void karat_nn_depthwise_direct_s8(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S8, layer, x, y);
}

void karat_nn_depthwise_direct_s4(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S4, layer, x, y);
}

void karat_nn_depthwise_direct_wide(const karat_nn_layer *layer, const int8_t *x, int8_t *y) {
    run(KARAT_NN_S16_WIDE, layer, x, y);
}
