/* Depthwise convolutions with no buffer: a pixel at a time, in fours of channels if they can. */
#include "bindings/cmsis_nn/linear/layer.h"

/*
 * The taps of a window that lie inside the image. x's steps are in bytes, and the weights' in
 * elements. short_rows.S knows this layout.
 */
typedef struct window {
    size_t rows;
    size_t columns;
    size_t x_across;
    size_t x_down;
    size_t weights_across;
    size_t weights_down;
    uint32_t offsets;
} window;

typedef struct four_sums {
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t d;
} four_sums;

/* One tap of four channels of y, which read four of x or, with a multiplier, all the same one. */
KARAT_INLINE void add_tap(four_sums *sums, const int8_t *x, const int8_t *weights, uint32_t offsets,
                          size_t bytes, bool same) {
    uint32_t words[2] = {karat_load_word(weights),
                         same ? (uint32_t)karat_m4_element(x, 0, bytes) : karat_load_word(x)};
    const uint32_t second = bytes == 2 && !same ? karat_load_word(x + 4) : 0;
    __asm__("" : "+r"(words[0]), "+r"(words[1])); /* side by side, the loads take a cycle less */
    uint32_t by = karat_even_bytes(words[0]);
    if (same) {
        const uint32_t value = words[1] + offsets;
        sums->a = karat_smlabb(value, by, sums->a);
        sums->c = karat_smlabb(value, by >> 16, sums->c);
        by = karat_odd_bytes(words[0]);
        sums->b = karat_smlabb(value, by, sums->b);
        sums->d = karat_smlabb(value, by >> 16, sums->d);
        return;
    }
    const uint32_t even =
        bytes == 1 ? karat_add_even_bytes(offsets, words[1]) : karat_low_halves(words[1], second);
    sums->a = karat_smlabb(even, by, sums->a);
    sums->c = karat_smlatt(even, by, sums->c);
    by = karat_odd_bytes(words[0]);
    const uint32_t odd =
        bytes == 1 ? karat_add_odd_bytes(offsets, words[1]) : karat_high_halves(words[1], second);
    sums->b = karat_smlabb(odd, by, sums->b);
    sums->d = karat_smlatt(odd, by, sums->d);
}

KARAT_INLINE void add_fours(const window *taps, const int8_t *x, const int8_t *weights,
                            const uint32_t *start, uint32_t *sums, size_t count, size_t bytes,
                            bool same) {
    const uint32_t offsets = bytes == 1 ? taps->offsets : 0;
    const size_t step = taps->weights_across;
    for (const uint32_t *end = sums + count; sums != end;
         sums += 4, start += 4, weights += 4, x += same ? 0 : 4 * bytes) {
        four_sums four = {start[0], start[1], start[2], start[3]};
        const int8_t *from = x;
        const int8_t *by = weights;
        for (size_t row = taps->rows; row > 0;
             row--, from += taps->x_down, by += taps->weights_down) {
            const int8_t *at = from;
            const int8_t *weight = by;
            size_t left = taps->columns;
            do {
                add_tap(&four, at, weight, offsets, bytes, same);
                at += taps->x_across;
                weight += step;
            } while (--left > 0);
        }
        sums[0] = four.a;
        sums[1] = four.b;
        sums[2] = four.c;
        sums[3] = four.d;
    }
}

/* By themselves, so that their loops have all the registers. */
#define FOURS(name, bytes, same)                                                                   \
    static KARAT_NOINLINE void name(const window *taps, const int8_t *x, const int8_t *weights,    \
                                    const uint32_t *start, uint32_t *sums, size_t count) {         \
        add_fours(taps, x, weights, start, sums, count, bytes, same);                              \
    }

FOURS(add_fours_s8, 1, false)
FOURS(add_fours_s16, 2, false)
FOURS(add_same_s8, 1, true)
FOURS(add_same_s16, 2, true)

/* The same for int8 taps that are as far apart in x as in the weights, two or three to a row. */
void karat_nn_add_short_rows(const window *taps, const int8_t *x, const int8_t *weights,
                             const uint32_t *start, uint32_t *sums, size_t count);

/* Returns the sum, in 64 bits if it `is_long`. `weight` is an element of `weights`. */
KARAT_INLINE int64_t sum_one(karat_nn_dtypes dtypes, bool is_long, const window *taps,
                             const int8_t *x, const int8_t *weights, size_t weight) {
    const size_t bytes = karat_nn_bytes(dtypes);
    const int32_t offset = bytes == 1 ? (int16_t)taps->offsets : 0;
    int64_t total = 0;
    uint32_t sum = 0;
    for (size_t row = taps->rows; row > 0; row--, x += taps->x_down, weight += taps->weights_down) {
        const int8_t *from = x;
        size_t at = weight;
        size_t left = taps->columns;
        do {
            const int32_t by =
                dtypes == KARAT_NN_S4
                    ? (int32_t)((uint32_t)weights[at / 2] << (28 ^ (at << 2 & 4))) >> 28
                    : weights[at];
            const int32_t value = karat_m4_element(from, 0, bytes) + offset;
            total += (int64_t)value * by;
            sum += (uint32_t)(value * by);
            from += taps->x_across;
            at += taps->weights_across;
        } while (--left > 0);
    }
    return is_long ? total : (int32_t)sum;
}

/* For int16 windows so large that their sums could pass 32 bits. */
static KARAT_NOINLINE void make_long_pixel(const karat_nn_layer *layer, const window *taps,
                                           const int8_t *x, size_t weight, int16_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    for (size_t o = 0; o < fixed->geometry.outputs; o++) {
        const int8_t *from = x + o / fixed->geometry.group_outputs * sizeof *y;
        const int64_t total =
            sum_one(KARAT_NN_S16_WIDE, true, taps, from, fixed->weights, weight + o);
        karat_nn_finish_totals(&layer->channels, o, 1, &total, y + o);
    }
}

/* Sums for `count` channels from `first`. `weight` is the element of their first tap. */
KARAT_INLINE void sum_channels(karat_nn_dtypes dtypes, const karat_fixed_layer *fixed,
                               const window *taps, const int8_t *x, size_t weight, size_t first,
                               size_t count, const uint32_t *start, uint32_t *sums) {
    const size_t multiplier = fixed->geometry.group_outputs;
    const size_t bytes = karat_nn_bytes(dtypes);
    const int8_t *weights = fixed->weights;
    size_t i = dtypes != KARAT_NN_S4 && multiplier == 1 ? count / 4 * 4 : 0;
    if (i > 0) {
        const bool short_rows = bytes == 1 && taps->x_across == taps->weights_across &&
                                taps->rows > 0 && (taps->columns == 2 || taps->columns == 3);
        (short_rows ? karat_nn_add_short_rows : (bytes == 1 ? add_fours_s8 : add_fours_s16))(
            taps, x + first * bytes, weights + weight, start, sums, i);
    }
    while (i < count) {
        const size_t input = multiplier == 1 ? first + i : (first + i) / multiplier;
        const size_t fours = KARAT_MIN((input + 1) * multiplier - first - i, count - i) / 4 * 4;
        if (dtypes != KARAT_NN_S4 && fours > 0) {
            (bytes == 1 ? add_same_s8 : add_same_s16)(taps, x + input * bytes, weights + weight + i,
                                                      start + i, sums + i, fours);
            i += fours;
        } else {
            sums[i] = start[i] + (uint32_t)sum_one(dtypes, false, taps, x + input * bytes, weights,
                                                   weight + i);
            i++;
        }
    }
}

KARAT_INLINE void make_pixel(karat_nn_dtypes dtypes, const karat_nn_layer *layer,
                             const window *taps, const int8_t *x, size_t weight, int8_t *y) {
    const karat_fixed_layer *fixed = &layer->constants.layer.fixed;
    const bool wide = dtypes == KARAT_NN_S16_WIDE;
    if (wide && fixed->geometry.depth > KARAT_M4_SAFE_DEPTH) {
        make_long_pixel(layer, taps, x, weight, (void *)y);
        return;
    }
    for (size_t first = 0; first < fixed->geometry.outputs; first += KARAT_NN_AT_ONCE) {
        const size_t count = KARAT_MIN(fixed->geometry.outputs - first, (size_t)KARAT_NN_AT_ONCE);
        const uint32_t *start = wide ? karat_nn_zeros : karat_nn_start(&layer->channels, first);
        uint32_t sums[KARAT_NN_AT_ONCE];
        sum_channels(dtypes, fixed, taps, x, weight + first, first, count, start, sums);
        if (wide) {
            karat_nn_finish_wide(&layer->channels, first, count, sums,
                                 karat_at(y, first * sizeof(int16_t)));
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
    taps.x_down = geometry->rows.dilation * line_bytes;
    taps.weights_across = geometry->outputs;
    taps.weights_down = geometry->columns.taps * geometry->outputs;
    taps.offsets = karat_both_halves(-layer->constants.layer.fixed.x_zero_point);
    for (size_t batch = 0; batch < geometry->batches;
         batch++, x += geometry->rows.input * line_bytes) {
        for (size_t row = 0; row < geometry->rows.output; row++) {
            const karat_taps down = karat_nn_taps(&geometry->rows, row);
            for (size_t column = 0; column < geometry->columns.output; column++) {
                const karat_taps across = karat_nn_taps(&geometry->columns, column);
                taps.columns = across.end - across.first;
                taps.rows = taps.columns == 0 ? 0 : down.end - down.first;
                make_pixel(dtypes, layer, &taps,
                           x + down.input * line_bytes + across.input * pixel_bytes,
                           down.first * taps.weights_down + across.first * taps.weights_across, y);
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
