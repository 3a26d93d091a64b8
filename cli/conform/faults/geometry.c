/* Heights taken for widths, parameters ignored, and fast paths taken where they do not hold. */
#include "conform/faults/kinds.h"

enum { SWAPPED = 1, IGNORED, HEIGHT_ONLY, WIDTH_ONLY, HEIGHT_IGNORED, WIDTH_IGNORED };

static const char *const slips[] = {
    [SWAPPED] = "with height and width swapped",   [IGNORED] = "as 1",
    [HEIGHT_ONLY] = "of the height for both axes", [WIDTH_ONLY] = "of the width for both axes",
    [HEIGHT_IGNORED] = "of the height as 1",       [WIDTH_IGNORED] = "of the width as 1",
};

static bool garble(int slip, int64_t *height, int64_t *width) {
    const int64_t pairs[][2] = {
        [SWAPPED] = {*width, *height},      [IGNORED] = {1, 1},
        [HEIGHT_ONLY] = {*height, *height}, [WIDTH_ONLY] = {*width, *width},
        [HEIGHT_IGNORED] = {1, *width},     [WIDTH_IGNORED] = {*height, 1},
    };
    bool changes = *height != pairs[slip][0] || *width != pairs[slip][1];
    *height = pairs[slip][0];
    *width = pairs[slip][1];
    return changes;
}

static bool garble_stride(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return garble(kernel->variant, &window[0].stride, &window[1].stride);
}

static bool garble_dilation(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return garble(kernel->variant, &window[0].dilation, &window[1].dilation);
}

static bool garble_window(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return garble(kernel->variant, &window[0].size, &window[1].size);
}

static bool garble_image(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return garble(kernel->variant, &window[0].input, &window[1].input);
}

static bool garble_output(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return garble(kernel->variant, &window[0].output, &window[1].output);
}

static bool sweep(const planted *kernel, int64_t *height, int64_t *width) {
    *height = kernel->variant / SWEEP;
    *width = kernel->variant % SWEEP;
    return *height > 0 && *width > 0;
}

static bool sweep_stride(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return sweep(kernel, &window[0].stride, &window[1].stride);
}

static bool sweep_dilation(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return sweep(kernel, &window[0].dilation, &window[1].dilation);
}

static bool sweep_window(planted *kernel) {
    window_axis *window = kernel->oracle.params.window;
    return sweep(kernel, &window[0].size, &window[1].size);
}

static void use_part_of_window(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t width = (size_t)params->window[1].size;
    size_t step = oracle->call.inputs[1].shape.sizes[3];
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        size_t tap = work->at[1][k] / step % (width * (size_t)params->window[0].size);
        if ((int)(tap / width) >= variant_of(oracle) / SWEEP ||
            (int)(tap % width) >= variant_of(oracle) % SWEEP) {
            work->at[0][k] = NOWHERE;
        }
    }
}

static bool is_part_of_window(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    int64_t height = 0;
    int64_t width = 0;
    return sweep(kernel, &height, &width) && height <= window[0].size && width <= window[1].size;
}

/* A kernel that works out `same` for itself does so from the garbled values. */
static bool pad_afresh(planted *kernel) {
    for (size_t i = 0; i < 2; i++) {
        window_axis *axis = &kernel->oracle.params.window[i];
        axis->before = same_padding(axis, axis->dilation) / 2;
    }
    return kernel->oracle.call.params.padding.mode == KARAT_PADDING_SAME;
}

static bool garble_stride_early(planted *kernel) {
    return garble_stride(kernel) && pad_afresh(kernel);
}

static bool garble_dilation_early(planted *kernel) {
    return garble_dilation(kernel) && pad_afresh(kernel);
}

static bool garble_window_early(planted *kernel) {
    return garble_window(kernel) && pad_afresh(kernel);
}

static void step_rows_by_height(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t height = (size_t)params->window[0].input;
    size_t width = (size_t)params->window[1].input;
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        if (work->at[0][k] != NOWHERE) {
            size_t row = work->at[0][k] / params->input_channels / width % height;
            work->at[0][k] += row * (height - width) * params->input_channels;
        }
    }
}

static bool is_pointwise(const planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return window[0].size == 1 && window[1].size == 1;
}

static bool pointwise_without_stride(planted *kernel) {
    return is_pointwise(kernel) && garble_stride(kernel);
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
    locate_terms(oracle, work);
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
    return window[flat].size == 1 && window[1 - flat].size > 1 && garble_stride(kernel);
}

static bool has_batches(planted *kernel) {
    return kernel->oracle.params.batches > 1 && kernel->oracle.counts[0] > 0;
}

static void read_first_batch(const reference *oracle, element *work) {
    locate_terms(oracle, work);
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

static void bound_columns_by_height(const reference *oracle, element *work) {
    const karat_shape *image = &oracle->call.inputs[0].shape;
    size_t kept = 0;
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        size_t at = work->at[0][k];
        work->at[0][kept] = at;
        work->at[1][kept] = work->at[1][k];
        kept += at == NOWHERE || place_in_loop(image, OVER_COLUMNS, at).position < image->sizes[1];
    }
    work->count = work->divisor = kept;
}

#define EVERY_SLIP                                                                                 \
    .variants = {SWAPPED, IGNORED, HEIGHT_ONLY, WIDTH_ONLY, HEIGHT_IGNORED, WIDTH_IGNORED},        \
    .words = slips
#define FORWARD (HAS_DILATION | IS_POOL)

static const fault faults[] = {
    {"Taking the stride #", HAS_WINDOW, ANY, COMMON, EVERY_SLIP, .plant = garble_stride},
    {"Taking the dilation #", HAS_DILATION, ANY, COMMON, EVERY_SLIP, .plant = garble_dilation},
    {"Taking the window #", IS_POOL, ANY, COMMON, .variants = {SWAPPED, HEIGHT_ONLY, WIDTH_ONLY},
     .words = slips, .plant = garble_window},
    {"Taking the window #", CONVOLVES, ANY, COMMON, .variants = {SWAPPED}, .words = slips,
     .plant = garble_window},
    {"Taking the stride #, for the padding too,", FORWARD, ANY, COMMON, .unscored = NEVER_SCORED,
     EVERY_SLIP, .plant = garble_stride_early},
    {"Taking the dilation #, for the padding too,", HAS_DILATION, ANY, COMMON,
     .unscored = NEVER_SCORED, EVERY_SLIP, .plant = garble_dilation_early},
    {"Taking the window #, for the padding too,", FORWARD, ANY, COMMON, .unscored = NEVER_SCORED,
     .variants = {SWAPPED}, .words = slips, .plant = garble_window_early},
    {"A stride of #", HAS_WINDOW, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep_stride},
    {"A dilation of #", HAS_DILATION, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep_dilation},
    {"A window of #", IS_POOL, ANY, RARE + 2, .unscored = NEVER_SCORED, .sweeps = true,
     .plant = sweep_window},
    {"Using only # of the window", CONVOLVES, ANY, RARE + 2, .unscored = NEVER_SCORED,
     .sweeps = true, .plant = is_part_of_window, .steps.locate = use_part_of_window},
    {"Taking the image #", HAS_WINDOW, ANY, COMMON, .variants = {SWAPPED}, .words = slips,
     .plant = garble_image},
    {"Taking the output #", HAS_WINDOW, ANY, PLAIN, .variants = {SWAPPED}, .words = slips,
     .plant = garble_output},
    {"Stepping from row to row of the image by its height", HAS_WINDOW, ANY, COMMON,
     .steps.locate = step_rows_by_height},
    {"Checking the column against the image's height", FORWARD, ANY, PLAIN,
     .unscored = NEVER_SCORED, .plant = is_wider_than_high,
     .steps.locate = bound_columns_by_height},
    {"A path for 1 by 1 windows that ignores the stride", HAS_WINDOW, ANY, COMMON,
     .scored = IS_GEMM, .variants = {IGNORED}, .plant = pointwise_without_stride},
    {"A path for 1 by 1 windows that ignores the padding", HAS_DILATION, ANY, COMMON,
     .scored = IS_GEMM, .plant = pointwise_without_padding},
    {"A plain matrix product for a 1 by 1 window with a stride or padding", HAS_DILATION, ANY,
     COMMON, .scored = IS_GEMM, .plant = is_pointwise_with_gaps, .steps.locate = locate_same_pixel},
    {"A path for 1 by N or N by 1 windows that takes the stride #", HAS_WINDOW, ANY, PLAIN,
     .scored = HAS_DILATION, .variants = {HEIGHT_IGNORED, WIDTH_IGNORED}, .words = slips,
     .plant = line_without_stride},
    {"Reading the first batch for every batch", HAS_WEIGHTS | IS_POOL | NORMALIZES_ROWS, ANY, PLAIN,
     .plant = has_batches, .steps.locate = read_first_batch},
};

const fault_kind geometry_faults = {"geometry", faults, COUNT_OF(faults)};
