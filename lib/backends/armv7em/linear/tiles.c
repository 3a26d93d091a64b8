#include "backends/armv7em/linear/tiles.h"
#include "backends/armv7em/dsp.h"

enum { BLOCK = KARAT_M4_BLOCK };

/* A column of x. The padding is one pixel, read again and again. */
typedef struct column {
    const int8_t *x;
    size_t step;
} column;

static void set_axes(karat_m4_tile *tile, const karat_geometry *geometry, bool swapped) {
    karat_m4_axis *rows = swapped ? &tile->across : &tile->down;
    karat_m4_axis *columns = swapped ? &tile->down : &tile->across;
    rows->walk = &geometry->rows;
    rows->x_step = geometry->columns.input * geometry->inputs;
    rows->y_step = geometry->columns.output * geometry->outputs;
    rows->weight_step = geometry->columns.taps * geometry->outputs;
    columns->walk = &geometry->columns;
    columns->x_step = geometry->inputs;
    columns->y_step = columns->weight_step = geometry->outputs;
}

KARAT_INLINE void lay_out_words(uint32_t *to, const int8_t *left, const int8_t *right,
                                uint32_t offsets, size_t channels, size_t bytes) {
    if (channels == 1) {
        const uint32_t both = karat_low_halves((uint32_t)karat_m4_element(left, 0, bytes),
                                               (uint32_t)karat_m4_element(right, 0, bytes));
        to[0] = bytes == 1 ? karat_add_even_bytes(offsets, both) : both;
        return;
    }
    const uint32_t first = karat_load_word(left);
    const uint32_t second = karat_load_word(right);
    const uint32_t low = karat_low_halves(first, second);
    const uint32_t high = karat_high_halves(first, second);
    if (bytes == 1) {
        to[0] = karat_add_even_bytes(offsets, low);
        to[1] = karat_add_odd_bytes(offsets, low);
        to[2] = karat_add_even_bytes(offsets, high);
        to[3] = karat_add_odd_bytes(offsets, high);
        return;
    }
    const uint32_t third = karat_load_word(left + 4);
    const uint32_t fourth = karat_load_word(right + 4);
    to[0] = low;
    to[1] = high;
    to[2] = karat_low_halves(third, fourth);
    to[3] = karat_high_halves(third, fourth);
}

KARAT_INLINE void lay_out_pair(uint32_t *to, const uint32_t *end, size_t pitch, column left,
                               column right, uint32_t offsets, size_t channels, size_t bytes) {
    do {
        lay_out_words(to, left.x, right.x, offsets, channels, bytes);
        left.x += left.step;
        right.x += right.step;
        to += pitch;
    } while (to != end);
}

KARAT_INLINE void lay_out(const karat_m4_tile *tile, const karat_m4_pair_run *part, size_t bytes) {
    const int32_t zero_point = tile->layer->fixed.x_zero_point;
    const uint32_t offsets = karat_both_halves(-zero_point);
    const uint32_t pixel[2] = {karat_all_bytes(zero_point), 0};
    const column padding = {(const int8_t *)pixel, 0};
    const bool blocks = tile->layer->fixed.geometry.inputs >= BLOCK;
    const size_t width = tile->across.walk->input;
    const size_t gap = tile->across.walk->dilation;
    const size_t x_step = tile->across.x_step * bytes;
    const size_t row_step = tile->down.x_step * bytes;
    const size_t pitch = tile->pitch;
    const size_t words = part->rows * pitch;
    size_t at = part->x_column;
    for (uint32_t *top = part->to, *last = top + part->pairs * BLOCK; top != last; top += BLOCK) {
        const column left = at < width ? (column){part->x + at * x_step, row_step} : padding;
        const column right =
            at + gap < width ? (column){part->x + (at + gap) * x_step, row_step} : padding;
        if (blocks) {
            lay_out_pair(top, top + words, pitch, left, right, offsets, BLOCK, bytes);
        } else {
            lay_out_pair(top, top + words, pitch, left, right, offsets, 1, bytes);
        }
        at += tile->tiling.pair_step;
    }
}

void karat_m4_lay_out_s8(const karat_m4_tile *tile, const karat_m4_pair_run *part) {
    lay_out(tile, part, sizeof(int8_t));
}

void karat_m4_lay_out_s16(const karat_m4_tile *tile, const karat_m4_pair_run *part) {
    lay_out(tile, part, sizeof(int16_t));
}

static void run_tile(const karat_m4_tile *tile, const karat_m4_pair_run *whole) {
    const karat_geometry *geometry = &tile->layer->fixed.geometry;
    const size_t bytes = tile->layer->bytes;
    const size_t block = geometry->inputs >= BLOCK ? BLOCK : 1;
    karat_m4_pair_run part = *whole;
    for (size_t input = 0; input < geometry->inputs; input += block) {
        /* The last block may overlap the one before, and then skips the channels they share. */
        const size_t loaded = KARAT_MIN(input, geometry->inputs - block);
        part.x = whole->x + loaded * bytes;
        for (size_t run = 0; run < tile->tiling.runs && part.rows > 0; run++) {
            part.to = whole->to + run * tile->tiling.run_pairs * BLOCK;
            part.x_column = whole->x_column + run * 2 * tile->across.walk->dilation;
            tile->lay_out(tile, &part);
        }
        tile->convolve(tile, tile->buffer + (input - loaded), input * geometry->group_outputs,
                       (loaded + block) * geometry->group_outputs);
    }
}

static void clear_rows(const karat_m4_tile *tile, size_t first, size_t end) {
    const uint32_t *stop = tile->buffer + end * tile->pitch;
    for (uint32_t *to = tile->buffer + first * tile->pitch; to != stop; to += BLOCK) {
        to[0] = to[1] = to[2] = to[3] = 0;
    }
}

/* The tiles of one image whose first row of outputs is `row`. */
static void run_band(karat_m4_tile *tile, const int8_t *x, int8_t *y, size_t row) {
    const size_t bytes = tile->layer->bytes;
    const karat_axis_walk *across = tile->across.walk;
    tile->height = KARAT_MIN(tile->down.walk->output - row, tile->tiling.most_height);
    karat_axis_walk band = *tile->down.walk;
    band.taps = karat_walk_span(&band, tile->height);
    band.dilation = 1;
    const karat_taps rows = karat_taps_inside(&band, karat_tap_input(&band, row, 0));
    clear_rows(tile, 0, rows.first);
    clear_rows(tile, rows.end, band.taps);
    karat_m4_pair_run whole = {x + rows.input * tile->down.x_step * bytes,
                               tile->buffer + rows.first * tile->pitch, rows.end - rows.first, 0,
                               0};
    for (size_t first = 0; first < across->output; first += tile->width) {
        tile->width = KARAT_MIN(across->output - first, tile->tiling.most_width);
        tile->y = y + (row * tile->down.y_step + first * tile->across.y_step) * bytes;
        whole.x_column = karat_tap_input(across, first, 0);
        /* A narrow tile lays out no pairs for the outputs that it lacks. */
        const size_t missing = tile->tiling.most_width - tile->width;
        whole.pairs = tile->tiling.run_pairs -
                      (tile->tiling.pair_step == across->stride ? missing : missing / 2);
        run_tile(tile, &whole);
    }
}

KARAT_M4_COLD void karat_m4_run_tiles(const karat_m4_tiled_layer *layer, karat_m4_tile *tile,
                                      const int8_t *x, int8_t *y) {
    const karat_geometry *geometry = &layer->layer.fixed.geometry;
    const size_t x_size = geometry->rows.input * geometry->columns.input * geometry->inputs;
    const size_t y_size = geometry->rows.output * geometry->columns.output * geometry->outputs;
    tile->layer = &layer->layer;
    tile->tiling = layer->tiling;
    tile->pitch = karat_m4_tile_pitch(&layer->tiling);
    set_axes(tile, geometry, layer->tiling.swapped);
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < tile->down.walk->output; row += tile->height) {
            run_band(tile, x, y, row);
        }
        x += x_size * layer->layer.bytes;
        y += y_size * layer->layer.bytes;
    }
}
