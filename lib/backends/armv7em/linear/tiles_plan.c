/* Sizes the depthwise tiles. */
#include "backends/armv7em/linear/plan.h"
#include <karat/base.h>

enum { ACROSS = KARAT_M4_OUTPUTS_ACROSS, MOST_3X3_BYTES = 6144 };

static size_t tile_3x3(const karat_geometry *geometry, size_t most_bytes, karat_m4_tiling *tiling) {
    enum { TAPS = 3 };
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    const size_t stride = rows->stride;
    if (rows->taps != TAPS || columns->taps != TAPS || stride > 2 || columns->stride != stride ||
        rows->dilation != 1 || columns->dilation != 1) {
        return 0;
    }
    *tiling =
        (karat_m4_tiling){0, ACROSS, 1, ((ACROSS - 1) * stride + TAPS + 1) / 2, 2, false, true};
    const size_t row_bytes = karat_m4_tile_pitch(tiling) * sizeof(uint32_t);
    tiling->most_height = KARAT_MIN(rows->output, (most_bytes / row_bytes - TAPS) / stride + 1);
    return karat_walk_span(rows, tiling->most_height) * row_bytes;
}

/* Tiles of this width, as tall as scratch allows. Returns that scratch, or 0. */
static size_t fit(const karat_axis_walk *down, const karat_axis_walk *across, size_t width,
                  size_t most_bytes, karat_m4_tiling *tiling) {
    enum { TAP_PAIR_BYTES = 8 };
    const size_t pairs = (across->taps + 1) / 2;
    /* Where the next pair of taps reads what a later output's first pair does, they share words. */
    const size_t shift = 2 * across->dilation / across->stride;
    const bool shares = shift * across->stride == 2 * across->dilation && shift <= width;
    tiling->most_width = width;
    tiling->pair_step = across->stride;
    tiling->runs = shares ? 1 : pairs;
    tiling->run_pairs = shares ? width + (pairs - 1) * shift : width;

    const size_t row_bytes = karat_m4_tile_pitch(tiling) * sizeof(uint32_t);
    const size_t sums_bytes = width * sizeof(uint32_t);
    const size_t least = karat_size_add(karat_size_mul(karat_walk_span(down, 1), row_bytes),
                                        sums_bytes + down->taps * pairs * TAP_PAIR_BYTES);
    const size_t each = karat_size_add(karat_size_mul(down->stride, row_bytes), sums_bytes);
    if (least > most_bytes) {
        tiling->most_height = 0;
        return 0;
    }
    const size_t tallest = 1 + (most_bytes - least) / each;
    tiling->most_height = karat_divide_up(down->output, karat_divide_up(down->output, tallest));
    return least + (tiling->most_height - 1) * each;
}

/* In proportion to the multiplications, with those that rounding up to six and to pairs adds. */
static uint64_t effort(const karat_axis_walk *down, const karat_axis_walk *across) {
    return (uint64_t)down->output * karat_divide_up(across->output, ACROSS) * down->taps *
           ((across->taps + 1) / 2);
}

static size_t tile_any(const karat_geometry *geometry, size_t most_bytes, karat_m4_tiling *tiling) {
    enum { FEW_ROWS = 4 };
    const karat_axis_walk *rows = &geometry->rows;
    const karat_axis_walk *columns = &geometry->columns;
    if (geometry->depth > most_bytes || rows->output * columns->output < ACROSS) {
        return 0;
    }
    tiling->swapped = effort(columns, rows) < effort(rows, columns);
    const karat_axis_walk *down = tiling->swapped ? columns : rows;
    const karat_axis_walk *across = tiling->swapped ? rows : columns;
    const size_t most_sixes = down->output < FEW_ROWS ? 12 : 2;
    size_t sixes = KARAT_MIN(karat_divide_up(across->output, ACROSS), most_sixes);
    for (; sixes > 1; sixes /= 2) {
        const size_t bytes = fit(down, across, sixes * ACROSS, most_bytes, tiling);
        if (bytes > 0 && tiling->most_height >= KARAT_MIN(down->output, (size_t)FEW_ROWS)) {
            return bytes;
        }
    }
    return fit(down, across, ACROSS, most_bytes, tiling);
}

size_t karat_m4_choose_tiles(const karat_geometry *geometry, bool plain_s8, size_t most_bytes,
                             karat_m4_tiling *tiling) {
    tiling->most_height = 0;
    tiling->is_3x3 = false;
    if (geometry->pixels == 0 || geometry->inputs == 0 || geometry->depth == 0 ||
        geometry->rows.input == 0 || geometry->columns.input == 0) {
        return 0;
    }
    const size_t bytes =
        plain_s8 ? tile_3x3(geometry, KARAT_MIN(most_bytes, (size_t)MOST_3X3_BYTES), tiling) : 0;
    return bytes > 0 ? bytes : tile_any(geometry, most_bytes, tiling);
}
