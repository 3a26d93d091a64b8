/* Gathers a convolution's windows into patches. */
#include "backends/armv7em/linear/patches.h"

/* An output pixel's window. Its corner may lie in the padding, and then these wrap. */
typedef struct window {
    size_t offset; /* bytes into x */
    size_t x_row;
    size_t x_column;
} window;

/* One group of channels. Steps are in bytes. */
typedef struct source {
    karat_m4_patcher *patcher;
    const karat_geometry *geometry;
    const int8_t *x;
    size_t row_elements; /* of a window */
    size_t tap_bytes;
    size_t tap_step;
    size_t row_step;
    /* A window whose corner is below these lies inside the image, its rows are runs of x, and a
       word can be read from the start of each. */
    size_t inner_rows;
    size_t inner_columns;
    bool contiguous; /* a window's row is one run of x */
    /* A window's row of padding or, if taps are no whole groups, room for three windows. */
    int8_t *spare;
    size_t spare_step;
} source;

/* Taps of whole groups are widened straight from x, a row at once if they can be. */
static KARAT_NOINLINE void gather_direct(const source *from, const window *windows,
                                         uint32_t *patches) {
    const karat_geometry *geometry = from->geometry;
    const karat_m4_patcher *patcher = from->patcher;
    const bool by_rows = windows[0].x_column < from->inner_columns &&
                         windows[1].x_column < from->inner_columns &&
                         windows[2].x_column < from->inner_columns;
    const size_t reach = (by_rows ? 1 : geometry->columns.taps) * geometry->columns.dilation;
    const size_t count = by_rows ? from->row_elements : geometry->group_inputs;
    for (size_t row = 0; row < geometry->rows.taps; row++) {
        const size_t down = row * geometry->rows.dilation;
        uintptr_t x = (uintptr_t)from->x + row * from->row_step;
        size_t across = 0;
        do {
            const int8_t *three[KARAT_M4_PIXELS];
#pragma GCC unroll 3
            for (size_t i = 0; i < KARAT_M4_PIXELS; i++) {
                const bool inside = windows[i].x_row + down < geometry->rows.input &&
                                    windows[i].x_column + across < geometry->columns.input;
                three[i] = inside ? (const int8_t *)(x + windows[i].offset) : from->spare;
            }
            patches = patcher->widen(patches, three, count, patcher->offsets);
            across += geometry->columns.dilation;
            x += from->tap_step;
        } while (across != reach);
    }
}

/* Copies `count` runs of at least one byte, down a window. */
KARAT_INLINE void copy_runs(const source *from, int8_t *to, const int8_t *x, size_t bytes,
                            size_t count) {
    const size_t to_step = from->geometry->columns.taps * from->tap_bytes;
    const size_t x_step = from->row_step;
    if (bytes < 4) {
        for (; count > 0; count--, to += to_step, x += x_step) {
            to[0] = x[0];
            to[bytes / 2] = x[bytes / 2];
            to[bytes - 1] = x[bytes - 1];
        }
        return;
    }
    for (; count > 0; count--, to += to_step, x += x_step) {
        size_t at = bytes - 4;
        do {
            karat_store_word(to + at, karat_load_word(x + at));
            at -= 4;
        } while ((ptrdiff_t)at > 0);
        karat_store_word(to, karat_load_word(x));
    }
}

static void stage_any(const source *from, const window *at, int8_t *stage) {
    const karat_geometry *geometry = from->geometry;
    const karat_taps rows = karat_taps_inside(&geometry->rows, at->x_row);
    const karat_taps columns = karat_taps_inside(&geometry->columns, at->x_column);
    const size_t height = rows.end - rows.first;
    const size_t width = columns.end - columns.first;
    if (height != geometry->rows.taps || width != geometry->columns.taps) {
        karat_m4_fill_padding(from->patcher->layer, stage, geometry->depth);
    }
    const size_t run = from->contiguous ? width : 1;
    for (size_t column = columns.first; column < columns.end && height > 0; column += run) {
        copy_runs(from, stage + (rows.first * geometry->columns.taps + column) * from->tap_bytes,
                  from->x + (at->offset + rows.first * from->row_step + column * from->tap_step),
                  run * from->tap_bytes, height);
    }
}

/* Other windows are first put together as they are stored. */
static KARAT_NOINLINE void gather_staged(const source *from, const window *windows,
                                         uint32_t *patches) {
    const karat_geometry *geometry = from->geometry;
    const int8_t *three[KARAT_M4_PIXELS];
    for (size_t i = 0; i < KARAT_M4_PIXELS; i++) {
        three[i] = from->spare + i * from->spare_step;
        stage_any(from, &windows[i], from->spare + i * from->spare_step);
    }
    karat_m4_widen_any(from->patcher, patches, three, geometry->depth);
}

/* The usual case: three windows inside the image, whose rows are runs of whole groups. */
KARAT_INLINE void gather_inner(const source *from, const window *windows, uint32_t *patches) {
    const karat_m4_patcher *patcher = from->patcher;
    const size_t count = from->row_elements;
    const int8_t *three[] = {from->x + windows[0].offset, from->x + windows[1].offset,
                             from->x + windows[2].offset};
    patches = patcher->widen(patches, three, count, patcher->offsets);
    for (size_t left = from->geometry->rows.taps - 1; left > 0; left--) {
        three[0] += from->row_step;
        three[1] += from->row_step;
        three[2] += from->row_step;
        patches = patcher->widen(patches, three, count, patcher->offsets);
    }
}

KARAT_INLINE void copy_three_words(int8_t *to, size_t step, const int8_t *x, size_t to_second,
                                   size_t to_third) {
    const uint32_t first = karat_load_word(x);
    const uint32_t second = karat_load_word(x + (ptrdiff_t)to_second);
    const uint32_t third = karat_load_word(x + (ptrdiff_t)to_third);
    karat_store_word(to, first);
    karat_store_word(to + step, second);
    karat_store_word(to + 2 * step, third);
}

/* The same for other runs, as an image of three colours has. Words overlap to fit them. */
static KARAT_NOINLINE void gather_inner_staged(const source *from, const window *windows,
                                               uint32_t *patches) {
    const size_t row_bytes = from->geometry->columns.taps * from->tap_bytes;
    const size_t step = from->spare_step;
    const size_t to_second = windows[1].offset - windows[0].offset;
    const size_t to_third = windows[2].offset - windows[0].offset;
    int8_t *stage = from->spare;
    size_t offset = windows[0].offset;
    for (size_t left = from->geometry->rows.taps; left > 0; left--) {
        const int8_t *x = from->x + offset;
        size_t at = row_bytes - 4;
        for (; (ptrdiff_t)at > 0; at -= 4) {
            copy_three_words(stage + at, step, x + at, to_second, to_third);
        }
        copy_three_words(stage, step, x, to_second, to_third);
        stage += row_bytes;
        offset += from->row_step;
    }
    const int8_t *const three[] = {from->spare, from->spare + step, from->spare + 2 * step};
    karat_m4_widen_any(from->patcher, patches, three, from->geometry->depth);
}

KARAT_INLINE bool is_inner(const source *from, const window *at) {
    return at->x_row < from->inner_rows && at->x_column < from->inner_columns;
}

KARAT_INLINE void run_windows(const source *from, const window *windows, size_t count, int8_t *y) {
    uint32_t *patches = from->patcher->patches;
    if (is_inner(from, &windows[0]) && is_inner(from, &windows[1]) && is_inner(from, &windows[2])) {
        if (from->row_elements % 4 == 0) {
            gather_inner(from, windows, patches);
        } else {
            gather_inner_staged(from, windows, patches);
        }
    } else if (from->spare_step > 0) {
        gather_staged(from, windows, patches);
    } else if (from->row_elements > 0) {
        gather_direct(from, windows, patches);
    }
    from->patcher->multiply(from->patcher, y, count);
}

static void walk(const source *from, size_t bytes, int8_t *y) {
    const karat_geometry *geometry = from->geometry;
    const size_t pixel_bytes = geometry->inputs * bytes;
    const size_t y_step = KARAT_M4_PIXELS * geometry->outputs * bytes;
    const size_t stride = geometry->columns.stride;
    window windows[KARAT_M4_PIXELS];
    window *next = windows;
    for (size_t line = 0; line < geometry->lines; line++) {
        window at = {0, karat_tap_input(&geometry->rows, line % geometry->rows.output, 0),
                     karat_tap_input(&geometry->columns, 0, 0)};
        const size_t x_line = line / geometry->rows.output * geometry->rows.input + at.x_row;
        at.offset = (x_line * geometry->columns.input + at.x_column) * pixel_bytes;
        for (size_t left = geometry->columns.output; left > 0; left--) {
            *next++ = at;
            at.offset += stride * pixel_bytes;
            at.x_column += stride;
            if (next == windows + KARAT_M4_PIXELS) {
                run_windows(from, windows, KARAT_M4_PIXELS, y);
                y += y_step;
                next = windows;
            }
        }
    }
    if (next != windows) {
        const size_t count = (size_t)(next - windows);
        if (count == 1) {
            windows[1] = windows[0];
        }
        windows[2] = windows[0];
        run_windows(from, windows, count, y);
    }
}

static size_t inner_corners(const karat_axis_walk *axis, size_t least_taps) {
    const size_t reach = (KARAT_MAX(axis->taps, least_taps) - 1) * axis->dilation;
    return axis->input > reach ? axis->input - reach : 0;
}

void karat_m4_patch_windows(karat_m4_patcher *patcher, const int8_t *x, int8_t *y) {
    const karat_geometry *geometry = &patcher->layer->fixed.geometry;
    const size_t bytes = patcher->layer->bytes;
    const size_t pixel_bytes = geometry->inputs * bytes;
    const bool contiguous =
        geometry->inputs == geometry->group_inputs && geometry->columns.dilation == 1;
    const source from = {
        .patcher = patcher,
        .geometry = geometry,
        .x = x,
        .row_elements = geometry->columns.taps * geometry->group_inputs,
        .tap_bytes = geometry->group_inputs * bytes,
        .tap_step = geometry->columns.dilation * pixel_bytes,
        .row_step = geometry->rows.dilation * geometry->columns.input * pixel_bytes,
        .inner_rows = inner_corners(&geometry->rows, 1),
        .inner_columns = contiguous && pixel_bytes > 0
                             ? inner_corners(&geometry->columns, karat_divide_up(4, pixel_bytes))
                             : 0,
        .contiguous = contiguous,
        .spare = (int8_t *)(patcher->patches + karat_m4_patch_words(geometry->depth)),
        .spare_step = karat_m4_staged_bytes(geometry, bytes),
    };
    karat_m4_fill_padding(patcher->layer, from.spare, from.row_elements);
    walk(&from, bytes, y);
}
