/*
 * Depthwise windows of any shape, by tiles. Six neighbouring outputs find their inputs for a pair
 * of taps in six neighbouring words, so a filter is just a list of pairs and where each one reads.
 */
#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/tiles.h"

enum { ACROSS = KARAT_M4_OUTPUTS_ACROSS, PAIR_BYTES = KARAT_M4_BLOCK * sizeof(uint32_t) };

/* The assembly knows these two layouts. */
typedef struct tap_pair {
    uint32_t weights;
    size_t to_next; /* bytes; 0 for the last pair */
} tap_pair;

typedef struct tile_call {
    const uint32_t *buffer;
    const tap_pair *pairs;
    uint32_t *sums; /* a multiple of six for each row */
    const uint32_t *sums_end;
    size_t row_bytes;   /* in the buffer, from one row of outputs to the next */
    size_t width_bytes; /* in the buffer, across those sums */
} tile_call;

void karat_m4_convolve_pairs(const tile_call *call);

static size_t pairs_across(const karat_m4_tile *tile) {
    return (tile->across.walk->taps + 1) / 2;
}

/* Sets where each pair reads, which is the same for all channels. Returns their end. */
static tap_pair *link_pairs(const karat_m4_tile *tile, tap_pair *pair) {
    const karat_axis_walk *across = tile->across.walk;
    const size_t count = pairs_across(tile);
    const size_t step =
        PAIR_BYTES *
        (tile->tiling.runs > 1 ? tile->tiling.run_pairs : 2 * across->dilation / across->stride);
    const size_t row_step = tile->down.walk->dilation * tile->pitch * sizeof(uint32_t);
    for (size_t row = 0; row < tile->down.walk->taps; row++) {
        for (size_t i = 1; i < count; i++) {
            pair++->to_next = step;
        }
        pair++->to_next = row_step - (count - 1) * step;
    }
    pair[-1].to_next = 0;
    return pair;
}

static void pack_weights(const karat_m4_tile *tile, size_t channel, tap_pair *pair) {
    const int32_t zero_point = tile->layer->channels[channel].weight_zero_point;
    const uint32_t offsets = karat_both_halves(-zero_point);
    const size_t taps = tile->across.walk->taps;
    const size_t step = tile->across.weight_step;
    for (size_t row = 0; row < tile->down.walk->taps; row++) {
        const int8_t *weights = tile->layer->fixed.weights;
        weights += row * tile->down.weight_step + channel;
        for (size_t left = taps / 2; left > 0; left--, weights += 2 * step) {
            pair++->weights = karat_add_even_bytes(
                offsets, karat_low_halves((uint32_t)weights[0], (uint32_t)weights[step]));
        }
        if (taps % 2 != 0) {
            pair++->weights = (uint16_t)(*weights - zero_point);
        }
    }
}

typedef struct output_row {
    const uint32_t *sums;
    const uint32_t *end;
    int8_t *y;
    size_t step;
} output_row;

KARAT_INLINE void finish_row(output_row row, const karat_m4_output *out,
                             const karat_m4_channel *channel, karat_m4_scaling scaling,
                             size_t bytes) {
    do {
        karat_m4_store(scaling, bytes, out, channel, *row.sums, channel->bias, row.y);
        row.y += row.step;
    } while (++row.sums != row.end);
}

KARAT_INLINE void finish(const karat_m4_tile *tile, size_t index, const uint32_t *sums,
                         size_t bytes) {
    const karat_m4_output out = karat_m4_output_of(&tile->layer->fixed);
    const karat_m4_channel channel = tile->layer->channels[index];
    const bool quick = tile->layer->quick;
    const size_t pitch = karat_divide_up(tile->width, ACROSS) * ACROSS;
    for (size_t i = 0; i < tile->height; i++, sums += pitch) {
        const output_row row = {sums, sums + tile->width,
                                tile->y + (i * tile->down.y_step + index) * bytes,
                                tile->across.y_step * bytes};
        if (!quick) {
            finish_row(row, &out, &channel, KARAT_M4_ANY_MULTIPLIER, bytes);
        } else if (out.single_rounding) {
            finish_row(row, &out, &channel, KARAT_M4_QUICK_SINGLE, bytes);
        } else {
            finish_row(row, &out, &channel, KARAT_M4_QUICK_DOUBLE, bytes);
        }
    }
}

/* Scratch holds the buffer, then the pairs, then the sums. */
KARAT_INLINE void convolve(const karat_m4_tile *tile, const uint32_t *buffer, size_t first,
                           size_t end, size_t bytes) {
    const size_t width = karat_divide_up(tile->width, ACROSS) * ACROSS;
    const size_t multiplier = tile->layer->fixed.geometry.group_outputs;
    tap_pair *pairs =
        (tap_pair *)(tile->buffer +
                     karat_walk_span(tile->down.walk, tile->tiling.most_height) * tile->pitch);
    uint32_t *sums = (uint32_t *)link_pairs(tile, pairs);
    tile_call call = {
        .buffer = buffer,
        .pairs = pairs,
        .sums = sums,
        .sums_end = sums + tile->height * width,
        .row_bytes = tile->down.walk->stride * tile->pitch * sizeof *buffer,
        .width_bytes = width * PAIR_BYTES,
    };
    for (; first < end; first += multiplier, call.buffer++) {
        for (size_t channel = first; channel < first + multiplier; channel++) {
            pack_weights(tile, channel, pairs);
            karat_m4_convolve_pairs(&call);
            finish(tile, channel, sums, bytes);
        }
    }
}

static void convolve_s8(const karat_m4_tile *tile, const uint32_t *buffer, size_t first,
                        size_t end) {
    convolve(tile, buffer, first, end, sizeof(int8_t));
}

static void convolve_s16(const karat_m4_tile *tile, const uint32_t *buffer, size_t first,
                         size_t end) {
    convolve(tile, buffer, first, end, sizeof(int16_t));
}

void karat_depthwise_s8_armv7em(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    karat_m4_tile tile = {
        .buffer = scratch, .lay_out = karat_m4_lay_out_s8, .convolve = convolve_s8};
    karat_m4_run_tiles(constants, &tile, inputs[0], outputs[0]);
    karat_m4_activate(tile.layer, outputs[0], sizeof(int8_t));
}

void karat_depthwise_s16_armv7em(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    if (((const karat_m4_layer *)constants)->fixed.wide) {
        karat_depthwise_direct_s16_armv7em(constants, inputs, outputs, scratch);
        return;
    }
    karat_m4_tile tile = {
        .buffer = scratch, .lay_out = karat_m4_lay_out_s16, .convolve = convolve_s16};
    karat_m4_run_tiles(constants, &tile, inputs[0], outputs[0]);
    karat_m4_activate(tile.layer, outputs[0], sizeof(int16_t));
}
