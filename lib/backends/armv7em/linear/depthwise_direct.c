/*
 * The depthwise convolutions that do not go by tiles: a few output pixels, windows too large for
 * scratch, and int16 with a zero point or a 64-bit sum.
 */
#include "backends/armv7em/linear/accumulators.h"

/* So many products of an int16 and an int8, each less its zero point, fit 32 bits. */
enum { SAFE_TAPS = 128 };

/* Taps along one row of a window, all inside the image. Steps are in bytes. */
typedef struct taps {
    const int8_t *x;
    const int8_t *weights;
    size_t x_step;
    size_t weight_step;
    size_t count;
} taps;

/* Adds them to the accumulators. The pointers are at channel 0. */
typedef void add_taps(const karat_m4_layer *layer, karat_m4_accumulators *acc, const taps *row);

/* Four channels, for a multiplier of 1. */
KARAT_INLINE void add_block(uint32_t *sums, taps row, uint32_t offsets, size_t bytes) {
    uint32_t a = sums[0];
    uint32_t b = sums[1];
    uint32_t c = sums[2];
    uint32_t d = sums[3];
    do {
        const uint32_t word = karat_load_word(row.x);
        const uint32_t other = bytes == 1 ? word : karat_load_word(row.x + 4);
        const uint32_t four = karat_load_word(row.weights);
        const uint32_t even =
            bytes == 1 ? karat_add_even_bytes(offsets, word) : karat_low_halves(word, other);
        a = karat_smlabb(even, karat_even_bytes(four), a);
        c = karat_smlatt(even, karat_even_bytes(four), c);
        const uint32_t odd =
            bytes == 1 ? karat_add_odd_bytes(offsets, word) : karat_high_halves(word, other);
        b = karat_smlabb(odd, karat_odd_bytes(four), b);
        d = karat_smlatt(odd, karat_odd_bytes(four), d);
        row.x += row.x_step;
        row.weights += row.weight_step;
    } while (--row.count > 0);
    sums[0] = a;
    sums[1] = b;
    sums[2] = c;
    sums[3] = d;
}

KARAT_INLINE void add_single(uint32_t *total, taps row, int32_t x_zero_point,
                             int32_t weight_zero_point, size_t bytes) {
    uint32_t sum = *total;
    do {
        sum += (uint32_t)((karat_m4_element(row.x, 0, bytes) - x_zero_point) *
                          (*row.weights - weight_zero_point));
        row.x += row.x_step;
        row.weights += row.weight_step;
    } while (--row.count > 0);
    *total = sum;
}

KARAT_INLINE void add(const karat_m4_layer *layer, karat_m4_accumulators *acc, const taps *row,
                      size_t bytes) {
    const size_t first = (size_t)(acc->channels - layer->channels);
    const size_t multiplier = layer->fixed.geometry.group_outputs;
    const int32_t zero_point = layer->fixed.x_zero_point;
    taps own = *row;
    size_t i = 0;
    if (multiplier == 1 && !layer->has_weight_zero_points && (bytes == 1 || zero_point == 0)) {
        for (; i + 4 <= acc->count; i += 4) {
            own.x = row->x + (first + i) * bytes;
            own.weights = row->weights + first + i;
            add_block(acc->sums + i, own, karat_both_halves(-zero_point), bytes);
        }
    }
    for (; i < acc->count; i++) {
        own.x = row->x + (first + i) / multiplier * bytes;
        own.weights = row->weights + first + i;
        add_single(acc->sums + i, own, zero_point, acc->channels[i].weight_zero_point, bytes);
    }
}

static void add_s8(const karat_m4_layer *layer, karat_m4_accumulators *acc, const taps *row) {
    add(layer, acc, row, sizeof(int8_t));
}

static void add_s16(const karat_m4_layer *layer, karat_m4_accumulators *acc, const taps *row) {
    add(layer, acc, row, sizeof(int16_t));
}

static void add_window(const karat_m4_layer *layer, karat_m4_accumulators *acc, const int8_t *x,
                       size_t pixel, add_taps *add_row) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t pixel_bytes = geometry->inputs * layer->bytes;
    const size_t line = pixel / geometry->columns.output;
    const size_t x_top = line / geometry->rows.output * geometry->rows.input;
    const size_t top = karat_tap_input(&geometry->rows, line % geometry->rows.output, 0);
    const size_t left = karat_tap_input(&geometry->columns, pixel % geometry->columns.output, 0);
    karat_taps rows = karat_taps_inside(&geometry->rows, top);
    karat_taps columns = karat_taps_inside(&geometry->columns, left);
    taps part = {NULL, NULL, geometry->columns.dilation * pixel_bytes, geometry->outputs, 0};
    if (columns.end - columns.first == geometry->columns.taps &&
        geometry->columns.taps == geometry->columns.input && geometry->rows.dilation == 1 &&
        geometry->columns.dilation == 1) {
        /* The window is as wide as the image, so its rows make one run. */
        columns.end *= rows.end - rows.first;
        rows.end = rows.first + 1;
    }
    for (size_t row = rows.first; row < rows.end; row++) {
        const size_t x_row = x_top + rows.input + (row - rows.first) * geometry->rows.dilation;
        for (size_t column = columns.first; column < columns.end; column += part.count) {
            part.x = x + (x_row * geometry->columns.input + columns.input) * pixel_bytes +
                     (column - columns.first) * part.x_step;
            part.weights = (const int8_t *)layer->fixed.weights +
                           (row * geometry->columns.taps + column) * part.weight_step;
            part.count = KARAT_MIN(columns.end - column, (size_t)SAFE_TAPS);
            add_row(layer, acc, &part);
            if (layer->fixed.wide) {
                karat_m4_carry_sums(acc);
            }
        }
    }
}

static KARAT_M4_COLD void run(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                              karat_m4_accumulators *acc, add_taps *add_row,
                              karat_m4_finish *finish) {
    const size_t outputs = layer->fixed.geometry.outputs;
    for (size_t pixel = 0; pixel < layer->fixed.geometry.pixels; pixel++) {
        for (size_t first = 0; first < outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
            karat_m4_begin_sums(layer, acc, layer->channels + first, outputs - first);
            add_window(layer, acc, x, pixel, add_row);
            finish(layer, acc, y);
            y += acc->count * layer->bytes;
        }
    }
}

void karat_depthwise_direct_s8_armv7em(const void *constants, const void *const *inputs,
                                       void *const *outputs, void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, add_s8, karat_m4_finish_s8);
    karat_m4_activate(constants, outputs[0], sizeof(int8_t));
}

void karat_depthwise_direct_s16_armv7em(const void *constants, const void *const *inputs,
                                        void *const *outputs, void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, add_s16, karat_m4_finish_s16);
    karat_m4_activate(constants, outputs[0], sizeof(int16_t));
}
