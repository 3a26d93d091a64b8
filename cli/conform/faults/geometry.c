/* Heights taken for widths, parameters ignored, and fast paths taken where they do not hold. */
#include "conform/faults/kinds.h"

/* For fault.field. */
enum {
    STRIDE = offsetof(window_axis, stride),
    DILATION = offsetof(window_axis, dilation),
    WINDOW = offsetof(window_axis, size),
    IMAGE = offsetof(window_axis, input),
    OUTPUT = offsetof(window_axis, output),
};

static int64_t *field_of(planted *kernel, size_t axis) {
    return (int64_t *)((char *)&kernel->oracle.params.window[axis] + kernel->what->field);
}

/* Returns whether that changes it. */
static bool set_field(planted *kernel, int64_t height, int64_t width) {
    const bool changes = *field_of(kernel, 0) != height || *field_of(kernel, 1) != width;
    *field_of(kernel, 0) = height;
    *field_of(kernel, 1) = width;
    return changes;
}

enum { SWAPPED = 1, IGNORED, HEIGHT_ONLY, WIDTH_ONLY, HEIGHT_IGNORED, WIDTH_IGNORED };

static const char *const slips[] = {
    [SWAPPED] = "with height and width swapped",   [IGNORED] = "as 1",
    [HEIGHT_ONLY] = "of the height for both axes", [WIDTH_ONLY] = "of the width for both axes",
    [HEIGHT_IGNORED] = "of the height as 1",       [WIDTH_IGNORED] = "of the width as 1",
};

static bool garble(planted *kernel) {
    const int64_t height = *field_of(kernel, 0);
    const int64_t width = *field_of(kernel, 1);
    const int64_t pairs[][2] = {
        [SWAPPED] = {width, height},      [IGNORED] = {1, 1},
        [HEIGHT_ONLY] = {height, height}, [WIDTH_ONLY] = {width, width},
        [HEIGHT_IGNORED] = {1, width},    [WIDTH_IGNORED] = {height, 1},
    };
    return set_field(kernel, pairs[kernel->variant][0], pairs[kernel->variant][1]);
}

static bool sweep(planted *kernel) {
    const int height = kernel->variant / SWEEP;
    const int width = kernel->variant % SWEEP;
    return height > 0 && width > 0 && set_field(kernel, height, width);
}

static void use_part_of_window(const reference *oracle, element *work) {
    const karat_shape *weights = &oracle->call.inputs[1].shape;
    const size_t variant = (size_t)variant_of(oracle);
    for (size_t k = 0; k < work->count; k++) {
        if (place_in_loop(weights, OVER_ROWS, work->at[1][k]).position >= variant / SWEEP ||
            place_in_loop(weights, OVER_COLUMNS, work->at[1][k]).position >= variant % SWEEP) {
            work->at[0][k] = NOWHERE;
        }
    }
}

static bool is_part_of_window(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    const int height = kernel->variant / SWEEP;
    const int width = kernel->variant % SWEEP;
    return height > 0 && width > 0 && height <= window[0].size && width <= window[1].size;
}

/* A kernel that works out `same` for itself does so from the garbled values. */
static bool garble_before_padding(planted *kernel) {
    const bool changes = garble(kernel);
    for (size_t i = 0; i < 2; i++) {
        window_axis *axis = &kernel->oracle.params.window[i];
        axis->before = same_padding(axis, axis->dilation) / 2;
    }
    return changes && kernel->oracle.call.params.padding.mode == KARAT_PADDING_SAME;
}

void step_rows_by_height(const reference *oracle, element *work) {
    const size_t input = kernel_of(oracle)->what->input;
    const size_t *sizes = oracle->call.inputs[input].shape.sizes;
    for (size_t *at = work->at[input]; at < work->at[input] + work->count; at++) {
        if (*at != NOWHERE) {
            const size_t row = *at / sizes[3] / sizes[2] % sizes[1];
            *at += row * (sizes[1] - sizes[2]) * sizes[3];
        }
    }
}

static bool is_pointwise(const planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return window[0].size == 1 && window[1].size == 1;
}

static bool pointwise_without_stride(planted *kernel) {
    return is_pointwise(kernel) && garble(kernel);
}

static bool pointwise_without_padding(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    bool padded = is_padded(kernel);
    window[0].before = window[1].before = 0;
    return is_pointwise(kernel) && padded;
}

static bool is_pointwise_with_gaps(planted *kernel) {
    const resolved *params = &kernel->oracle.params;
    return is_pointwise(kernel) &&
           (is_padded(kernel) || params->window[0].stride * params->window[1].stride > 1);
}

/* A matrix product: output pixel p is made of input pixel p. */
static void locate_same_pixel(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t group = work->channel / (params->output_channels / params->groups);
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = work->index / params->output_channels * params->input_channels +
                         group * work->count + k;
    }
}

/* The path for a window of one row, or one column, takes the other axis to be plain. */
static bool line_without_stride(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    size_t flat = kernel->variant == HEIGHT_IGNORED ? 0 : 1;
    return window[flat].size == 1 && window[1 - flat].size > 1 && garble(kernel);
}

static bool has_batches(planted *kernel) {
    return kernel->oracle.params.batches > 1 && kernel->oracle.counts[0] > 0;
}

void read_first_batch(const reference *oracle, element *work) {
    for (size_t k = 0; k < work->count; k++) {
        if (work->at[0][k] != NOWHERE) {
            work->at[0][k] %= oracle->counts[0] / oracle->params.batches;
        }
    }
}

static bool is_wider_than_high(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return window[1].input > window[0].input;
}

static bool is_past_height(const reference *oracle, size_t row, size_t column) {
    (void)row;
    return column >= oracle->call.inputs[0].shape.sizes[1];
}

static void bound_columns_by_height(const reference *oracle, element *work) {
    drop_cells(oracle, work, is_past_height);
}

#define EVERY_SLIP                                                                                 \
    .variants = {SWAPPED, IGNORED, HEIGHT_ONLY, WIDTH_ONLY, HEIGHT_IGNORED, WIDTH_IGNORED},        \
    .words = slips
#define FORWARD (HAS_DILATION | IS_POOL)

static const fault faults[] = {
    {"Taking the stride #", HAS_WINDOW, ANY, COMMON, EVERY_SLIP, .plant = garble, .field = STRIDE},
    {"Taking the dilation #", HAS_DILATION, ANY, COMMON, EVERY_SLIP, .plant = garble,
     .field = DILATION},
    {"Taking the window #", IS_POOL, ANY, COMMON, .variants = {SWAPPED, HEIGHT_ONLY, WIDTH_ONLY},
     .words = slips, .plant = garble, .field = WINDOW},
    {"Taking the window #", CONVOLVES, ANY, COMMON, .variants = {SWAPPED}, .words = slips,
     .plant = garble, .field = WINDOW},
    {"Taking the stride #, for the padding too,", FORWARD, ANY, COMMON, .unscored = NEVER_SCORED,
     EVERY_SLIP, .plant = garble_before_padding, .field = STRIDE},
    {"Taking the dilation #, for the padding too,", HAS_DILATION, ANY, COMMON,
     .unscored = NEVER_SCORED, EVERY_SLIP, .plant = garble_before_padding, .field = DILATION},
    {"Taking the window #, for the padding too,", FORWARD, ANY, COMMON, .unscored = NEVER_SCORED,
     .variants = {SWAPPED}, .words = slips, .plant = garble_before_padding, .field = WINDOW},
    {"A stride of #", HAS_WINDOW, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep, .field = STRIDE},
    {"A dilation of #", HAS_DILATION, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep, .field = DILATION},
    {"A window of #", IS_POOL, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep, .field = WINDOW},
    {"Using only # of the window", CONVOLVES, ANY, RARE + 2, .unscored = NEVER_SCORED,
     .sweeps = true, .plant = is_part_of_window, .after.locate = use_part_of_window},
    {"Taking the image #", HAS_WINDOW, ANY, COMMON, .variants = {SWAPPED}, .words = slips,
     .plant = garble, .field = IMAGE},
    {"Taking the output #", HAS_WINDOW, ANY, PLAIN, .variants = {SWAPPED}, .words = slips,
     .plant = garble, .field = OUTPUT},
    {"Stepping from row to row of the image by its height", HAS_WINDOW, ANY, COMMON,
     .after.locate = step_rows_by_height},
    {"Checking the column against the image's height", FORWARD, ANY, PLAIN,
     .unscored = NEVER_SCORED, .plant = is_wider_than_high,
     .after.locate = bound_columns_by_height},
    {"A path for 1 by 1 windows that ignores the stride", HAS_WINDOW, ANY, COMMON,
     .scored = IS_GEMM, .variants = {IGNORED}, .plant = pointwise_without_stride, .field = STRIDE},
    {"A path for 1 by 1 windows that ignores the padding", HAS_DILATION, ANY, COMMON,
     .scored = IS_GEMM, .plant = pointwise_without_padding},
    {"A plain matrix product for a 1 by 1 window with a stride or padding", HAS_DILATION, ANY,
     COMMON, .scored = IS_GEMM, .plant = is_pointwise_with_gaps, .after.locate = locate_same_pixel},
    {"A path for 1 by N or N by 1 windows that takes the stride #", HAS_WINDOW, ANY, PLAIN,
     .scored = HAS_DILATION, .variants = {HEIGHT_IGNORED, WIDTH_IGNORED}, .words = slips,
     .plant = line_without_stride, .field = STRIDE},
    {"Reading the first batch for every batch", HAS_WEIGHTS | IS_POOL | NORMALIZES_ROWS, ANY, PLAIN,
     .plant = has_batches, .after.locate = read_first_batch},
};

const fault_kind geometry_faults = {"geometry", faults, COUNT_OF(faults)};
