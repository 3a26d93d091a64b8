/* Fixed-point convolutions: three pixels' windows at a time become patches. */
#include "backends/armv7em/linear/linear.h"
#include "backends/armv7em/linear/patches.h"

/* An output pixel's window. Its corner may lie in the padding, and then these wrap. */
typedef struct window {
    size_t offset; /* bytes into x */
    size_t x_row;
    size_t x_column;
} window;

/* One group of channels. Steps are in bytes. */
typedef struct source {
    const karat_m4_layer *layer;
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
    const karat_geometry *geometry = &from->layer->geometry;
    karat_m4_widen *const widen = from->layer->format->widen_groups;
    const bool by_rows = windows[0].x_column < from->inner_columns &&
                         windows[1].x_column < from->inner_columns &&
                         windows[2].x_column < from->inner_columns;
    const size_t runs = by_rows ? 1 : geometry->columns.taps;
    const size_t groups = geometry->group_inputs / 4 * (by_rows ? geometry->columns.taps : 1);
    for (size_t row = 0; row < geometry->rows.taps; row++) {
        const size_t down = row * geometry->rows.dilation;
        for (size_t run = 0; run < runs; run++) {
            const size_t across = run * geometry->columns.dilation;
            const size_t offset = row * from->row_step + run * from->tap_step;
            const int8_t *three[KARAT_M4_PIXELS];
#pragma GCC unroll 3
            for (size_t i = 0; i < KARAT_M4_PIXELS; i++) {
                const bool inside = windows[i].x_row + down < geometry->rows.input &&
                                    windows[i].x_column + across < geometry->columns.input;
                three[i] = inside ? from->x + (windows[i].offset + offset) : from->spare;
            }
            patches = widen(patches, three, groups);
        }
    }
}

/* Copies `count` runs of at least one byte, down a window. */
KARAT_INLINE void copy_runs(const source *from, int8_t *to, const int8_t *x, size_t bytes,
                            size_t count) {
    const size_t to_step = from->layer->geometry.columns.taps * from->tap_bytes;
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
    const karat_geometry *geometry = &from->layer->geometry;
    const karat_m4_taps rows = karat_m4_taps_from(&geometry->rows, at->x_row);
    const karat_m4_taps columns = karat_m4_taps_from(&geometry->columns, at->x_column);
    const size_t height = rows.end - rows.first;
    const size_t width = columns.end - columns.first;
    if (height != geometry->rows.taps || width != geometry->columns.taps) {
        karat_m4_fill_padding(from->layer, stage, geometry->depth);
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
    const karat_geometry *geometry = &from->layer->geometry;
    const int8_t *three[KARAT_M4_PIXELS];
    for (size_t i = 0; i < KARAT_M4_PIXELS; i++) {
        three[i] = from->spare + i * from->spare_step;
        stage_any(from, &windows[i], from->spare + i * from->spare_step);
    }
    from->layer->format->widen(patches, three, geometry->depth);
}

/* The usual case: three windows inside the image, whose rows are runs of whole groups. */
KARAT_INLINE void gather_inner(const source *from, const window *windows, uint32_t *patches) {
    karat_m4_widen *const widen = from->layer->format->widen_groups;
    const size_t groups = from->row_elements / 4;
    const int8_t *three[] = {from->x + windows[0].offset, from->x + windows[1].offset,
                             from->x + windows[2].offset};
    patches = widen(patches, three, groups);
    for (size_t left = from->layer->geometry.rows.taps - 1; left > 0; left--) {
        three[0] += from->row_step;
        three[1] += from->row_step;
        three[2] += from->row_step;
        patches = widen(patches, three, groups);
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
    const karat_m4_layer *layer = from->layer;
    const size_t row_bytes = from->row_elements * layer->format->bytes;
    const size_t step = from->spare_step;
    const size_t to_second = windows[1].offset - windows[0].offset;
    const size_t to_third = windows[2].offset - windows[0].offset;
    int8_t *stage = from->spare;
    size_t offset = windows[0].offset;
    for (size_t left = layer->geometry.rows.taps; left > 0; left--) {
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
    layer->format->widen(patches, three, layer->geometry.depth);
}

KARAT_INLINE bool is_inner(const source *from, const window *at) {
    return at->x_row < from->inner_rows && at->x_column < from->inner_columns;
}

static KARAT_NOINLINE void run_windows(const source *from, karat_m4_product *product,
                                       const window *windows, size_t count, int8_t *y) {
    uint32_t *patches = product->workspace->patches;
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
    karat_m4_multiply(from->layer, product, count, y);
}

static void run_group(const source *from, karat_m4_product *product, int8_t *y) {
    const karat_geometry *geometry = &from->layer->geometry;
    const size_t pixel_bytes = geometry->inputs * from->layer->format->bytes;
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
                run_windows(from, product, windows, KARAT_M4_PIXELS, y);
                y += KARAT_M4_PIXELS * product->y_stride;
                next = windows;
            }
        }
    }
    if (next != windows) {
        const size_t count = (size_t)(next - windows);
        windows[count] = windows[KARAT_M4_PIXELS - 1] = windows[0];
        run_windows(from, product, windows, count, y);
    }
}

static size_t inner_corners(const karat_axis_walk *walk, size_t least_taps) {
    const size_t reach = (KARAT_MAX(walk->taps, least_taps) - 1) * walk->dilation;
    return walk->input > reach ? walk->input - reach : 0;
}

/* Of one staged window, with room to end on a whole word; 0 if windows are not staged. */
static size_t stage_bytes(size_t group_inputs, size_t depth, size_t bytes) {
    return group_inputs % 4 == 0 ? 0 : karat_round_up(karat_size_add(depth * bytes, 3), 4);
}

static karat_status run(const karat_plan *plan, const void *const *inputs, void *output,
                        void *scratch) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    const karat_geometry *geometry = &layer->geometry;
    const size_t bytes = layer->format->bytes;
    const size_t pixel_bytes = geometry->inputs * bytes;
    uint32_t *patches = ((karat_m4_workspace *)scratch)->patches;
    const size_t row_elements = geometry->columns.taps * geometry->group_inputs;
    const bool contiguous = geometry->groups == 1 && geometry->columns.dilation == 1;
    source from = {
        .layer = layer,
        .row_elements = row_elements,
        .tap_bytes = geometry->group_inputs * bytes,
        .tap_step = geometry->columns.dilation * pixel_bytes,
        .row_step = geometry->rows.dilation * geometry->columns.input * pixel_bytes,
        .inner_rows = inner_corners(&geometry->rows, 1),
        .inner_columns = contiguous && pixel_bytes > 0
                             ? inner_corners(&geometry->columns, karat_divide_up(4, pixel_bytes))
                             : 0,
        .contiguous = contiguous,
        .spare = (int8_t *)(patches + karat_m4_patch_words(geometry->depth)),
        .spare_step = stage_bytes(geometry->group_inputs, geometry->depth, bytes),
    };
    karat_m4_fill_padding(layer, from.spare, row_elements);
    for (size_t group = 0; group < geometry->groups; group++) {
        karat_m4_product product;
        karat_m4_product_begin(layer, group, scratch, &product);
        karat_m4_product_ready(layer, &product);
        if (plan->input_bytes[0] > 0) {
            from.x = (const int8_t *)inputs[0] + group * from.tap_bytes;
        }
        run_group(&from, &product, karat_at(output, group * geometry->group_outputs * bytes));
    }
    karat_m4_activate(layer, output);
    return KARAT_OK;
}

static bool reads_each_once(const karat_axis_walk *walk) {
    return walk->taps == 1 && walk->stride == 1 && walk->output == walk->input;
}

static bool covers_all(const karat_axis_walk *walk) {
    return walk->taps == walk->input && walk->output == 1 && walk->pad_before == 0 &&
           (walk->dilation == 1 || walk->taps == 1);
}

/* Pointwise windows, and windows as large as the image, make dense layers. */
static KARAT_M4_COLD bool lower_to_dense(const karat_linear *layer, karat_linear *dense) {
    const karat_axis_walk one = {.input = 1, .output = 1, .taps = 1, .stride = 1, .dilation = 1};
    const bool pointwise = reads_each_once(&layer->rows) && reads_each_once(&layer->columns);
    if (layer->groups != 1 ||
        !(pointwise || (covers_all(&layer->rows) && covers_all(&layer->columns)))) {
        return false;
    }
    *dense = *layer;
    dense->kind = KARAT_LINEAR_DENSE;
    dense->batches *= layer->rows.output * layer->columns.output;
    dense->group_inputs *= layer->rows.taps * layer->columns.taps;
    dense->rows = dense->columns = one;
    return true;
}

static KARAT_M4_COLD karat_status plan(const karat_linear *layer, const char *kernel,
                                       const karat_m4_format *format, karat_setup *setup) {
    const size_t depth = layer->rows.taps * layer->columns.taps * layer->group_inputs;
    karat_m4_request request = {run, kernel, format, sizeof(karat_m4_workspace), true};
    karat_reserve(&request.scratch_bytes, karat_m4_patch_words(depth), sizeof(uint32_t));
    const size_t stage = stage_bytes(layer->group_inputs, depth, format->bytes);
    if (stage > 0) {
        karat_reserve(&request.scratch_bytes, KARAT_M4_PIXELS, stage);
    } else {
        karat_reserve(&request.scratch_bytes, layer->columns.taps * layer->group_inputs,
                      format->bytes);
    }
    return karat_m4_plan_layer(layer, &request, setup);
}

karat_status karat_armv7em_plan_conv_s8(const karat_linear *layer, karat_setup *setup) {
    karat_linear dense;
    return lower_to_dense(layer, &dense)
               ? karat_armv7em_plan_dense_s8(&dense, setup)
               : plan(layer, "conv_s8_armv7em", &karat_m4_format_s8, setup);
}

karat_status karat_armv7em_plan_conv_s16(const karat_linear *layer, karat_setup *setup) {
    karat_linear dense;
    return lower_to_dense(layer, &dense)
               ? karat_armv7em_plan_dense_s16(&dense, setup)
               : plan(layer, "conv_s16_armv7em", &karat_m4_format_s16, setup);
}
