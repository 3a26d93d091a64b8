/* The wrong value in the padding, or the padding in the wrong place. */
#include "conform/faults/kinds.h"

#include <math.h>
#include <stdlib.h>

enum { STORED_ZERO = 1, NEGATED_ZERO_POINT, OUTPUT_ZERO_POINT, REAL_ZERO };

static const char *const fillers[] = {
    [STORED_ZERO] = "0",
    [NEGATED_ZERO_POINT] = "minus the zero point",
    [OUTPUT_ZERO_POINT] = "the output's zero point",
    [REAL_ZERO] = "a real 0",
};

/* The padding as a term of the sum. */
static float filler_term(const reference *oracle) {
    const karat_quantization *x = &oracle->call.inputs[0].quantization;
    const float stored[] = {
        [STORED_ZERO] = 0,
        [NEGATED_ZERO_POINT] = -(float)x->zero_point,
        [OUTPUT_ZERO_POINT] = (float)oracle->call.output.quantization.zero_point,
        [REAL_ZERO] = (float)x->zero_point,
    };
    float value = stored[variant_of(oracle)];
    return oracle->params.form == FORM_FIXED ? value + (float)oracle->params.input_offsets[0]
                                             : (value - (float)x->zero_point) * x->scale;
}

static void load_filler(const reference *oracle, element *work) {
    fill_padding(work, filler_term(oracle));
}

static void pool_filler(const reference *oracle, element *work) {
    double cells = fmin((double)(oracle->params.depth - work->count), 0x1p24);
    if (cells > 0 && call_has(&oracle->call, TAKES_EXTREME)) {
        work->terms[0][work->count++] = filler_term(oracle);
    } else if (cells > 0) {
        work->terms[0][work->count++] = filler_term(oracle) * (float)cells;
        work->divisor = oracle->params.depth;
    }
}

enum { ROWS = 1, COLUMNS = 2, BOTH = 3 };

static const char *const axes[] = {
    [ROWS] = "rows", [COLUMNS] = "columns", [BOTH] = "rows and columns"};

static bool move_padding(planted *kernel, int64_t top, int64_t left) {
    window_axis *window = kernel->oracle.params.window;
    int64_t before[2] = {top, left};
    bool moved = false;
    for (size_t i = 0; i < 2; i++) {
        if ((kernel->variant >> i & 1) != 0) {
            moved |= window[i].before != before[i];
            window[i].before = before[i];
        }
    }
    return moved;
}

static bool swap_ends(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return move_padding(kernel, window[0].after, window[1].after);
}

static bool is_same(const planted *kernel) {
    return kernel->oracle.call.params.padding.mode == KARAT_PADDING_SAME;
}

static bool odd_cell_first(planted *kernel) {
    return is_same(kernel) && swap_ends(kernel);
}

static bool pad_by_half_window(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return is_same(kernel) && move_padding(kernel, (window[0].size - 1) * window[0].dilation / 2,
                                           (window[1].size - 1) * window[1].dilation / 2);
}

static bool pad_without_dilation(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return is_same(kernel) &&
           move_padding(kernel, same_padding(&window[0], 1) / 2, same_padding(&window[1], 1) / 2);
}

static bool sweep_padding(planted *kernel) {
    kernel->oracle.params.window[0].before = kernel->variant / SWEEP;
    kernel->oracle.params.window[1].before = kernel->variant % SWEEP;
    return true;
}

static bool ignore_padding(planted *kernel) {
    return move_padding(kernel, 0, 0);
}

static bool swap_top_and_left(planted *kernel) {
    const window_axis *window = kernel->oracle.params.window;
    return move_padding(kernel, window[1].before, window[0].before);
}

static bool read_bottom_as_left(planted *kernel) {
    return move_padding(kernel, 0, kernel->oracle.params.window[0].after);
}

/* Bounds checks that are off by one. */
static bool is_first_cell(const reference *oracle, size_t row, size_t column) {
    return ((variant_of(oracle) & ROWS) != 0 && row == 0) ||
           ((variant_of(oracle) & COLUMNS) != 0 && column == 0);
}

static bool is_last_cell(const reference *oracle, size_t row, size_t column) {
    const size_t *sizes = oracle->call.inputs[0].shape.sizes;
    return is_first_cell(oracle, sizes[1] - 1 - row, sizes[2] - 1 - column);
}

static void drop_first_cell(const reference *oracle, element *work) {
    drop_cells(oracle, work, is_first_cell);
}

static void drop_last_cell(const reference *oracle, element *work) {
    drop_cells(oracle, work, is_last_cell);
}

bool swap_paddings(planted *kernel) {
    op_pair_list *paddings = &kernel->oracle.call.params.paddings;
    for (int32_t axis = 0; axis < paddings->count; axis++) {
        KARAT_SWAP(paddings->values[axis][0], paddings->values[axis][1]);
    }
    return true;
}

enum { REPEATED = 1, MIRRORED, RUN_ON };

static int64_t relocated(const window_axis *axis, int how, int64_t output, int64_t tap) {
    const int64_t position = output * axis->stride - axis->before + tap * axis->dilation;
    if (how == MIRRORED) {
        return llabs(position < axis->input ? position : 2 * axis->input - 2 - position);
    }
    return how == REPEATED ? clamp_integer(position, 0, axis->input - 1) : position;
}

/* Gives the taps that lie in the padding a place in the image. */
static void relocate_padding(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    const window_axis *window = params->window;
    int64_t pixel = (int64_t)(work->index / params->output_channels);
    int64_t column = pixel % window[1].output;
    int64_t row = pixel / window[1].output % window[0].output;
    int64_t batch = pixel / window[1].output / window[0].output;
    size_t run = run_length(oracle, work);
    size_t group = work->channel / (params->output_channels / params->groups);
    for (size_t k = 0; k < work->count; k++) {
        int64_t tap = (int64_t)(k / run);
        int64_t i = relocated(&window[0], variant_of(oracle), row, tap / window[1].size);
        int64_t j = relocated(&window[1], variant_of(oracle), column, tap % window[1].size);
        int64_t place = i * window[1].input + j;
        if (i >= 0 && i < window[0].input && place >= 0) {
            place += batch * window[0].input * window[1].input;
            work->at[0][k] = (size_t)place * params->input_channels + group * run + k % run;
        }
    }
}

static const fault faults[] = {
    {"Padding with # instead of the input's zero point", HAS_DILATION, X_QUANTIZED, COMMON,
     .unless = X_INT16, .variants = {STORED_ZERO, NEGATED_ZERO_POINT, OUTPUT_ZERO_POINT},
     .words = fillers, .plant = is_padded, .after.load = load_filler},
    {"Counting the padding in the window, as #,", IS_POOL, ANY, COMMON, .variants = {REAL_ZERO},
     .words = fillers, .plant = is_padded, .after.load = pool_filler},
    {"Counting the padding in the window, as #,", IS_POOL, FIXED, COMMON, .variants = {STORED_ZERO},
     .words = fillers, .plant = is_padded, .after.load = pool_filler},
    {"Putting the odd cell of padding first in #", HAS_WINDOW, ANY, COMMON,
     .variants = {BOTH, ROWS, COLUMNS}, .words = axes, .plant = odd_cell_first},
    {"Swapping the padding before and after the #", HAS_WINDOW, ANY, COMMON,
     .variants = {BOTH, ROWS, COLUMNS}, .words = axes, .plant = swap_ends},
    {"Padding by half the window whatever the stride", HAS_WINDOW, ANY, COMMON, .variants = {BOTH},
     .plant = pad_by_half_window},
    {"Working out the padding without the dilation", HAS_DILATION, ANY, PLAIN, .variants = {BOTH},
     .plant = pad_without_dilation},
    {"Ignoring the padding before the #", HAS_WINDOW, ANY, PLAIN, .variants = {BOTH, ROWS, COLUMNS},
     .words = axes, .plant = ignore_padding},
    {"Taking the other axis's padding for the #", HAS_WINDOW, ANY, PLAIN,
     .variants = {BOTH, ROWS, COLUMNS}, .words = axes, .plant = swap_top_and_left},
    {"Padding the top and left by #", HAS_WINDOW, ANY, RARE + 3, .unscored = NEVER_SCORED,
     .sweeps = true, .plant = sweep_padding},
    {"Taking the bottom padding for the left", HAS_WINDOW, ANY, RARE, .variants = {COLUMNS},
     .plant = read_bottom_as_left},
    {"Treating the last of the image's # as padding", HAS_WINDOW, ANY, PLAIN,
     .variants = {BOTH, ROWS, COLUMNS}, .words = axes, .after.locate = drop_last_cell},
    {"Treating the first of the image's # as padding", HAS_WINDOW, ANY, PLAIN,
     .variants = {BOTH, ROWS, COLUMNS}, .words = axes, .after.locate = drop_first_cell},
    {"Padding with the nearest cell of the image", HAS_DILATION, ANY, PLAIN, .plant = is_padded,
     .variants = {REPEATED}, .after.locate = relocate_padding},
    {"Padding with the mirrored image", HAS_DILATION, ANY, RARE, .variants = {MIRRORED},
     .plant = is_padded, .after.locate = relocate_padding},
    {"Reading on into the next row instead of padding", HAS_DILATION, ANY, PLAIN,
     .plant = is_padded, .variants = {RUN_ON}, .after.locate = relocate_padding},
};

const fault_kind padding_faults = {"padding", faults, COUNT_OF(faults)};
