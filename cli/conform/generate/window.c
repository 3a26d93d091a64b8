#include "conform/generate/window.h"

enum { ANY_WINDOW, WINDOW_1X1, WINDOW_3X3, WINDOW_1XN, WINDOW_NX1, WINDOW_1D };
enum { ONE_ROW = 1, ONE_COLUMN = 2 };
enum { STEP_1, EQUAL_STEPS, LARGER_ACROSS, LARGER_DOWN };
enum { UNPADDED, EVENLY_PADDED, ODD_CELL_LAST, UNEVENLY_PADDED };

/* clang-format off */
static const size_class left_over[] = {
    {"= 0", 0, .high = 0}, {"= 1", 1, .high = 1}, {"> 1", 2, .high = 3}, {0}};

const feature window_features[MOST_OWN_FEATURES] = {
    [BATCHES] = {"batches", .sizes = one_or_more},
    [WINDOW] = {"window", .kinds = {"an MxN window", "a 1x1 window", "a 3x3 window",
                                    "a 1xN window on several rows", "an Nx1 window",
                                    "a 1xN window on one row"}},
    [IMAGE_KIND] = {"image", .kinds = {"several rows and columns", "an image of one row",
                                       "an image of one column", "an image of one pixel"}},
    [STRIDE] = {"stride", .kinds = {"stride 1", "equal strides > 1", "a larger stride across",
                                    "a larger stride down"}},
    [DILATION] = {"dilation", .kinds = {"no dilation", "equal dilations > 1", "unequal dilations"},
                  .guards_fast_path = true},
    [PADDING] = {"padding", .kinds = {"no padding", "even padding", "an odd cell of padding last",
                                      "uneven padding"}},
    [LEFT_OVER] = {"cells_left_over", .sizes = left_over},
    [GAPS] = {"gaps", .kinds = {"no stride past the window", "a stride past the window"}},
    [OVERHANG] = {"overhang", .kinds = {"a window that fits the image",
                                        "a window larger than the image"}},
    [OUT_WIDTH] = {"out_width", .sizes = few_remainders},
    [HEIGHT] = {"height", one_or_more, .uncrossed = true},
    [WIDTH] = {"width", one_or_more, .uncrossed = true},
    [WINDOW_HEIGHT] = {"window_height", one_or_more, .uncrossed = true},
    [WINDOW_WIDTH] = {"window_width", one_or_more, .uncrossed = true},
    [LAST_STRIDE_DOWN] = {"last_stride_down", .uncrossed = true,
        .kinds = {"strides that end above the bottom edge", "a last stride past the bottom edge"}},
    [LAST_STRIDE_ACROSS] = {"last_stride_across", .uncrossed = true,
        .kinds = {"strides that end before the right edge", "a last stride past the right edge"}},
};

const recipe image_recipes[] = {
    {"same_even", "padding: stride 2 on even sizes pads the far sides alone",
     .params = "height=6 width=8 window_height=3 window_width=3 padding=same", .each = "stride=2"},
    {"tail_width", "tail: a width that no tile divides",
     .params = "height=2 padding=same", .each = "width=15,9,17,31,33"},
    {"tail_height", "tail: a height that no tile divides",
     .params = "width=2 padding=same", .each = "height=7,5,9,17"},
    {"width", "index: an image wider than 8 or 16 bits count",
     .params = "height=1 in_channels=1 out_channels=1 window_height=1 window_width=2 padding=same",
     .each = "width=65537,32769,257,129"},
    {"height", "index: an image higher than a byte counts",
     .params = "width=1 in_channels=2 out_channels=2 window_width=1", .each = "height=259"},
    {"batches", "index: more batches than a byte counts",
     .params = "height=1 width=1 in_channels=2 out_channels=2 window_height=1 window_width=1",
     .each = "batches=257", .suits = FOR_QUANTIZED},
    {0},
};
/* clang-format on */

static void draw_window(draft *made, size_t window[2]) {
    const size_t kind = made->chosen[WINDOW];
    const bool flat[2] = {kind == WINDOW_1X1 || kind == WINDOW_1XN || kind == WINDOW_1D,
                          kind == WINDOW_1X1 || kind == WINDOW_NX1};
    for (size_t axis = 0; axis < 2; axis++) {
        const size_t any = draw_size(made, 2, kind == ANY_WINDOW ? 4 + axis : 6);
        const size_t held = draft_holds(made, "window") ? (size_t)made->call.params.window[axis]
                                                        : made->chosen[WINDOW_HEIGHT + axis];
        window[axis] = held != 0 ? held : kind == WINDOW_3X3 ? 3 : flat[axis] ? 1 : any;
    }
}

/* A pair of the kind, whose larger member is at least `least`. */
static void draw_steps(draft *made, size_t kind, size_t least, int32_t pair[2]) {
    const size_t larger = KARAT_MIN(draw_size(made, least, least + 1), (size_t)INT32_MAX);
    const size_t smaller = 1 + rng_below(&made->source, larger - 1);
    pair[0] = (int32_t)(kind == STEP_1 ? 1 : kind == LARGER_ACROSS ? smaller : larger);
    pair[1] = (int32_t)(kind == STEP_1 ? 1 : kind == LARGER_DOWN ? smaller : larger);
}

static void draw_padding(draft *made) {
    op_padding *padding = &made->call.params.padding;
    const size_t kind = made->chosen[PADDING];
    /* `same` may turn out to need no padding, and given cells to be even. */
    const bool usual = !rng_one_in(&made->source, 5);
    padding->mode = kind == UNPADDED ? (usual ? KARAT_PADDING_VALID : KARAT_PADDING_SAME)
                    : kind == UNEVENLY_PADDED || !usual ? KARAT_PADDING_EXPLICIT
                                                        : KARAT_PADDING_SAME;
    for (size_t i = 0; padding->mode == KARAT_PADDING_EXPLICIT && i < 4; i++) {
        const int32_t any = (int32_t)rng_below(&made->source, kind == UNEVENLY_PADDED ? 4 : 3);
        padding->cells[i] = kind == UNEVENLY_PADDED || i % 2 == 0
                                ? any
                                : padding->cells[i - 1] + (kind == ODD_CELL_LAST);
    }
}

static size_t draw_extent(draft *made, size_t axis, size_t reach) {
    const op_params *params = &made->call.params;
    const size_t stride = (size_t)params->stride[axis];
    const size_t places = axis == 0 ? draw_size(made, 2, 4) : made->chosen[OUT_WIDTH];
    const size_t spare = KARAT_MIN(made->chosen[LEFT_OVER], stride - 1);
    const size_t cut_short = rng_below(&made->source, stride);
    const bool overhangs = made->chosen[OVERHANG] && !rng_one_in(&made->source, 3);
    const size_t inside =
        draw_size(made, KARAT_MIN(reach, (size_t)2), KARAT_MAX(reach, (size_t)3) - 1);
    if (made->chosen[HEIGHT + axis] != 0) {
        return made->chosen[HEIGHT + axis];
    }
    if ((made->chosen[IMAGE_KIND] & (axis == 0 ? ONE_ROW : ONE_COLUMN)) ||
        (axis == 0 && made->chosen[WINDOW] == WINDOW_1D)) {
        return 1;
    }
    if (params->padding.mode == KARAT_PADDING_SAME) {
        return overhangs && inside < reach ? inside
                                           : KARAT_MAX(places, (size_t)1) * stride - cut_short;
    }
    const size_t padded = (KARAT_MAX(places, (size_t)1) - 1) * stride + reach + spare;
    const size_t padding =
        (size_t)params->padding.cells[2 * axis] + (size_t)params->padding.cells[2 * axis + 1];
    return padded > padding ? padded - padding : 1;
}

void lay_out_window(draft *made, size_t window[2], size_t image[2]) {
    op_params *params = &made->call.params;
    draw_window(made, window);
    if (call_has(&made->call, HAS_DILATION) && !draft_holds(made, "dilation")) {
        const size_t kind = made->chosen[DILATION];
        const size_t turn = rng_below(&made->source, 2);
        draw_steps(made, kind == LARGER_ACROSS ? kind + turn : kind, 2, params->dilation);
    }
    size_t reach[2];
    for (size_t axis = 0; axis < 2; axis++) {
        reach[axis] = (window[axis] - 1) * (size_t)params->dilation[axis] + 1;
    }
    if (!draft_holds(made, "stride")) {
        const size_t kind = made->chosen[STRIDE];
        const size_t past = made->chosen[GAPS] ? reach[kind != LARGER_DOWN] + 1 : 2;
        draw_steps(made, kind, KARAT_MAX(past, made->chosen[LEFT_OVER] + 1), params->stride);
    }
    if (!draft_holds(made, "padding")) {
        draw_padding(made);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        /* A pool's window may not lie in the padding alone. */
        for (size_t i = 0; call_has(&made->call, IS_POOL) && i < 2; i++) {
            const size_t cells = (size_t)params->padding.cells[2 * axis + i];
            if (!draft_holds(made, "padding")) {
                params->padding.cells[2 * axis + i] = (int32_t)KARAT_MIN(cells, window[axis] - 1);
            } else if (!draft_holds(made, "window")) {
                window[axis] = reach[axis] = KARAT_MAX(window[axis], cells + 1);
            }
        }
        image[axis] = draw_extent(made, axis, reach[axis]);
    }
}

static int64_t steps_kind(int64_t down, int64_t across) {
    return down == across ? down > 1 : across > down ? LARGER_ACROSS : LARGER_DOWN;
}

void measure_window(const op_call *call, const resolved *params, int64_t *values) {
    const window_axis *down = &params->window[0];
    const window_axis *across = &params->window[1];
    values[LEFT_OVER] = values[GAPS] = values[OVERHANG] = 0;
    values[PADDING] = UNPADDED;
    for (size_t i = 0; i < 2; i++) {
        const window_axis *axis = &params->window[i];
        const int64_t extent = params->transposed ? axis->output : axis->input;
        const int64_t places = params->transposed ? axis->input : axis->output;
        const int64_t reach = (axis->size - 1) * axis->dilation + 1;
        const int64_t spare =
            axis->before + extent + axis->after - reach - (places - 1) * axis->stride;
        const int64_t padding = axis->after == axis->before       ? axis->before > 0
                                : axis->after == axis->before + 1 ? ODD_CELL_LAST
                                                                  : UNEVENLY_PADDED;
        values[HEIGHT + i] = extent;
        values[WINDOW_HEIGHT + i] = axis->size;
        values[LAST_STRIDE_DOWN + i] = places * axis->stride - axis->before > extent;
        values[LEFT_OVER] = KARAT_MAX(values[LEFT_OVER], spare);
        values[PADDING] = KARAT_MAX(values[PADDING], padding);
        values[GAPS] |= axis->stride > reach;
        values[OVERHANG] |= reach > extent;
    }
    const int64_t flat = values[HEIGHT] == 1 ? WINDOW_1D : WINDOW_1XN;
    values[WINDOW] = across->size == 1 ? (down->size == 1 ? WINDOW_1X1 : WINDOW_NX1)
                     : down->size == 1 ? flat
                     : down->size == 3 && across->size == 3 ? WINDOW_3X3
                                                            : ANY_WINDOW;
    values[BATCHES] = (int64_t)params->batches;
    values[IMAGE_KIND] =
        (values[HEIGHT] == 1 ? ONE_ROW : 0) | (values[WIDTH] == 1 ? ONE_COLUMN : 0);
    values[STRIDE] = steps_kind(down->stride, across->stride);
    const int64_t dilation =
        KARAT_MIN(steps_kind(down->dilation, across->dilation), (int64_t)LARGER_ACROSS);
    values[DILATION] = call_has(call, HAS_DILATION) ? dilation : NOT_APPLICABLE;
    values[OUT_WIDTH] = across->output;
}
