/*
 * Depthwise windows of any shape over planes. Six neighbouring outputs find their inputs for a pair
 * of taps in six neighbouring words, so a filter is just a list of pairs and where each one reads.
 */
#include "backends/armv7em/linear/planes.h"
#include "backends/armv7em/requantize.h"

enum {
    STRIP = KARAT_M4_STRIP,
    PAIR_BYTES = KARAT_M4_BLOCK * sizeof(uint32_t),
    MOST_SCRATCH = 8000,
};

/* The assembly knows these two layouts. */
typedef struct tap_pair {
    uint32_t weights;
    size_t to_next; /* bytes; 0 for the last pair */
} tap_pair;

typedef struct strips_call {
    const uint32_t *planes;
    const tap_pair *pairs;
    uint32_t *sums; /* whole strips for each row */
    const uint32_t *sums_end;
    size_t row_bytes;    /* in the planes, from one row of outputs to the next */
    size_t strips_bytes; /* in the planes, across all strips */
} strips_call;

void karat_m4_strips(const strips_call *call);

static size_t pairs_across(const karat_m4_tile *tile) {
    return (tile->across.walk->taps + 1) / 2;
}

/* Sets where each pair reads, which is the same for all channels. Returns their end. */
static tap_pair *link_pairs(const karat_m4_tile *tile, tap_pair *pair) {
    const karat_axis_walk *across = tile->across.walk;
    const size_t count = pairs_across(tile);
    const size_t step =
        PAIR_BYTES * (tile->runs > 1 ? tile->run_pairs : 2 * across->dilation / across->stride);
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
        const int8_t *weights = tile->layer->weights + row * tile->down.weight_step + channel;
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

KARAT_INLINE void finish_row(output_row row, const karat_m4_ending *ending,
                             const karat_m4_channel *channel, karat_m4_form form, size_t bytes) {
    do {
        karat_m4_store(form, bytes, ending, channel, *row.sums, channel->bias, row.y);
        row.y += row.step;
    } while (++row.sums != row.end);
}

KARAT_INLINE void finish_any(const karat_m4_tile *tile, size_t index, const uint32_t *sums,
                             size_t bytes) {
    const karat_m4_ending ending = karat_m4_ending_of(tile->layer);
    const karat_m4_channel channel = tile->layer->channels[index];
    const bool quick = tile->layer->quick;
    const size_t pitch = karat_divide_up(tile->width, STRIP) * STRIP;
    for (size_t i = 0; i < tile->height; i++, sums += pitch) {
        const output_row row = {sums, sums + tile->width,
                                tile->y + (i * tile->down.y_step + index) * bytes,
                                tile->across.y_step * bytes};
        if (!quick) {
            finish_row(row, &ending, &channel, KARAT_M4_GENERAL, bytes);
        } else if (ending.single_rounding) {
            finish_row(row, &ending, &channel, KARAT_M4_QUICK_SINGLE, bytes);
        } else {
            finish_row(row, &ending, &channel, KARAT_M4_QUICK_DOUBLE, bytes);
        }
    }
}

typedef void finisher(const karat_m4_tile *tile, size_t channel, const uint32_t *sums);

static void finish_s8(const karat_m4_tile *tile, size_t channel, const uint32_t *sums) {
    finish_any(tile, channel, sums, sizeof(int8_t));
}

static void finish_s16(const karat_m4_tile *tile, size_t channel, const uint32_t *sums) {
    finish_any(tile, channel, sums, sizeof(int16_t));
}

/* Scratch holds the planes, then the pairs, then the sums. */
static void run(const karat_m4_tile *tile, const uint32_t *planes, size_t first, size_t end,
                finisher *finish) {
    const size_t strips = karat_divide_up(tile->width, STRIP);
    const size_t multiplier = tile->layer->geometry.group_outputs;
    tap_pair *pairs =
        (tap_pair *)(tile->planes + karat_m4_tile_span(tile, tile->most_height) * tile->pitch);
    uint32_t *sums = (uint32_t *)link_pairs(tile, pairs);
    strips_call call = {
        .planes = planes,
        .pairs = pairs,
        .sums = sums,
        .sums_end = sums + tile->height * strips * STRIP,
        .row_bytes = tile->down.walk->stride * tile->pitch * sizeof *planes,
        .strips_bytes = strips * STRIP * PAIR_BYTES,
    };
    for (; first < end; first += multiplier, call.planes++) {
        for (size_t channel = first; channel < first + multiplier; channel++) {
            pack_weights(tile, channel, pairs);
            karat_m4_strips(&call);
            finish(tile, channel, sums);
        }
    }
}

void karat_m4_tile_any_s8(const karat_m4_tile *tile, const uint32_t *planes, size_t first,
                          size_t end) {
    run(tile, planes, first, end, finish_s8);
}

void karat_m4_tile_any_s16(const karat_m4_tile *tile, const uint32_t *planes, size_t first,
                           size_t end) {
    run(tile, planes, first, end, finish_s16);
}

/* Lays out tiles of this width, as tall as scratch allows. Returns that scratch, or 0. */
static size_t fit(karat_m4_tile *tile, size_t width) {
    const karat_axis_walk *down = tile->down.walk;
    const karat_axis_walk *across = tile->across.walk;
    const size_t count = pairs_across(tile);
    /* Where the next pair of taps reads what a later output's first pair does, they share words. */
    const size_t shift = 2 * across->dilation / across->stride;
    const bool shares = shift * across->stride == 2 * across->dilation && shift <= width;
    tile->most_width = width;
    tile->pair_step = across->stride;
    tile->runs = shares ? 1 : count;
    tile->run_pairs = shares ? width + (count - 1) * shift : width;
    tile->pitch = tile->runs * tile->run_pairs * KARAT_M4_BLOCK;

    const size_t row_bytes = tile->pitch * sizeof(uint32_t);
    const size_t sums_bytes = width * sizeof(uint32_t);
    const size_t least = karat_size_add(karat_size_mul(karat_m4_tile_span(tile, 1), row_bytes),
                                        sums_bytes + down->taps * count * sizeof(tap_pair));
    const size_t each = karat_size_add(karat_size_mul(down->stride, row_bytes), sums_bytes);
    if (least > MOST_SCRATCH) {
        return 0;
    }
    const size_t tallest = 1 + (MOST_SCRATCH - least) / each;
    tile->most_height = karat_divide_up(down->output, karat_divide_up(down->output, tallest));
    return least + (tile->most_height - 1) * each;
}

/* In proportion to the multiplications, with those that strips and pairs leave idle. */
static uint64_t effort(const karat_axis_walk *down, const karat_axis_walk *across) {
    return (uint64_t)down->output * karat_divide_up(across->output, STRIP) * down->taps *
           ((across->taps + 1) / 2);
}

KARAT_M4_COLD size_t karat_m4_tile_for_any(karat_m4_tile *tile, const karat_geometry *geometry) {
    enum { USUAL_STRIPS = 2, FEW_ROWS = 4, STRIPS_OF_FEW_ROWS = 12 };
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    if (geometry->depth > MOST_SCRATCH || geometry->depth == 0 || geometry->pixels == 0 ||
        rows->output * columns->output < STRIP) {
        return 0;
    }
    karat_m4_tile_begin(tile, geometry, effort(columns, rows) < effort(rows, columns));
    const size_t most = tile->down.walk->output < FEW_ROWS ? STRIPS_OF_FEW_ROWS : USUAL_STRIPS;
    size_t strips = KARAT_MIN(karat_divide_up(tile->across.walk->output, STRIP), most);
    for (; strips > 1; strips /= 2) {
        const size_t bytes = fit(tile, strips * STRIP);
        if (bytes > 0 &&
            tile->most_height >= KARAT_MIN(tile->down.walk->output, (size_t)FEW_ROWS)) {
            return bytes;
        }
    }
    return fit(tile, STRIP);
}
