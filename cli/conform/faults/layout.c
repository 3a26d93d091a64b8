/* Tensors read or written with their axes in another order. */
#include "conform/faults/kinds.h"

#include <string.h>

const char *const axis_orders[] = {[OIHW] = "OIHW", [HWIO] = "HWIO", [IHWO] = "IHWO",
                                   [HWOI] = "HWOI", [IOHW] = "IOHW", [OWHI] = "OWHI"};

static size_t reordered(const karat_shape *shape, int order, size_t place) {
    size_t coordinates[KARAT_MAX_RANK];
    static const char stored[] = "OHWI";
    size_t other = 0;
    if (place == NOWHERE) {
        return NOWHERE;
    }
    shape_coordinates(shape, place, coordinates);
    for (const char *letter = axis_orders[order]; *letter != 0; letter++) {
        size_t axis = (size_t)(strchr(stored, *letter) - stored);
        other = other * shape->sizes[axis] + coordinates[axis];
    }
    return other;
}

void reorder_axes(const reference *oracle, element *work) {
    const size_t input = kernel_of(oracle)->what->input;
    for (size_t k = 0; k < work->count; k++) {
        work->at[input][k] =
            reordered(&oracle->call.inputs[input].shape, variant_of(oracle), work->at[input][k]);
    }
}

/* What lies at an index when each image, or the whole matrix, is stored with its channels first. */
static void store_channels_first(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t index = work->index;
    size_t pixels = !call_has(&oracle->call, HAS_WINDOW)
                        ? params->batches
                        : (size_t)(params->window[0].output * params->window[1].output);
    size_t within = index % (pixels * params->output_channels);
    locate_terms_of(oracle, work,
                    index - within + within % pixels * params->output_channels + within / pixels);
}

void read_columns_as_rows(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    for (size_t k = 0; k < work->count; k++) {
        size_t at = work->at[0][k];
        work->at[0][k] = at % params->depth * params->batches + at / params->depth;
    }
}

/* Bits for axes 1 to 3. */
enum { ROWS = 1, COLUMNS = 2, WINDOW = 3, CHANNELS = 4 };

static const char *const flips[] = {[ROWS] = "rows",
                                    [COLUMNS] = "columns",
                                    [WINDOW] = "rows and columns",
                                    [CHANNELS] = "last axis"};

static void flip_weights(const reference *oracle, element *work) {
    const karat_shape *shape = &oracle->call.inputs[1].shape;
    for (size_t axis = 1; axis < 4; axis++) {
        size_t step = shape_product(shape, axis + 1, 4);
        for (size_t k = 0; k < work->count && (variant_of(oracle) >> (axis - 1) & 1) != 0; k++) {
            size_t position = work->at[1][k] / step % shape->sizes[axis];
            work->at[1][k] += (shape->sizes[axis] - 1 - 2 * position) * step;
        }
    }
}

/* SXTB16 unpacks bytes 0 and 2, then 1 and 3: both operands must come in that order. */
static void unpack_one_side(const reference *oracle, element *work) {
    size_t run = variant_of(oracle) == WINDOW ? oracle->params.depth : run_length(oracle, work);
    for (size_t k = 0; k + 3 < work->count; k++) {
        if (k % run % 4 == 0 && k % run + 3 < run) {
            KARAT_SWAP(work->at[0][k + 1], work->at[0][k + 2]);
        }
    }
}

static void transpose_second(const reference *oracle, element *work) {
    const karat_shape *shape = &oracle->call.inputs[1].shape;
    size_t rest = 0;
    for (size_t axis = shape->rank, at = work->at[1][0]; axis-- > 0; at /= shape->sizes[axis]) {
        rest = rest * shape->sizes[axis] + at % shape->sizes[axis];
    }
    work->at[1][0] = rest;
}

enum { REPEATED = 1, STRETCHED, FIRST_ONLY, LEFT_ALIGNED, UNBROADCAST };

static const char *const broadcasts[] = {
    [REPEATED] = "by repeating it whole",
    [STRETCHED] = "by repeating each element",
    [FIRST_ONLY] = "by its first element",
    [LEFT_ALIGNED] = "with its axes matched from the left",
    [UNBROADCAST] = "by reading on past its end",
};

static size_t left_aligned(const karat_shape *input, const karat_shape *output, size_t index) {
    size_t coordinates[KARAT_MAX_RANK];
    size_t place = 0;
    shape_coordinates(output, index, coordinates);
    for (size_t axis = 0; axis < input->rank; axis++) {
        place = place * input->sizes[axis] + coordinates[axis] % input->sizes[axis];
    }
    return place;
}

static bool broadcasts_any(planted *kernel) {
    const reference *oracle = &kernel->oracle;
    bool any = false;
    for (size_t i = 0; i < oracle->call.input_count; i++) {
        any |= oracle->counts[i] != tensor_count(&oracle->call.output);
    }
    return any;
}

static size_t broadcast_place(const reference *oracle, size_t input, size_t index) {
    const op_call *call = &oracle->call;
    const size_t total = tensor_count(&call->output);
    const size_t count = oracle->counts[input];
    const size_t places[] = {
        [REPEATED] = index % count,
        [STRETCHED] = index / (total / count),
        [FIRST_ONLY] = 0,
        [LEFT_ALIGNED] = left_aligned(&call->inputs[input].shape, &call->output.shape, index),
        [UNBROADCAST] = index,
    };
    return count < total ? places[variant_of(oracle)] : index;
}

static void broadcast_wrongly(const reference *oracle, element *work) {
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    for (size_t i = 0; i < 3 && i < oracle->call.input_count; i++) {
        *places[i] = broadcast_place(oracle, i, work->index);
    }
}

static void broadcast_mask_wrongly(const reference *oracle, element *work) {
    work->at[0][0] = broadcast_place(oracle, 0, work->index);
}

static void copy_in_order(const reference *oracle, element *work) {
    work->source = 0;
    work->at[0][0] = work->index;
    while (work->source + 1 < oracle->call.input_count &&
           work->at[0][0] >= tensor_count(&oracle->call.inputs[work->source])) {
        work->at[0][0] -= tensor_count(&oracle->call.inputs[work->source++]);
    }
}

enum { INNERMOST = 1, OUTERMOST };

static const char *const ends[] = {[INNERMOST] = "last", [OUTERMOST] = "first"};

static void reduce_other_axes(const reference *oracle, element *work) {
    size_t outputs = tensor_count(&oracle->call.output);
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = variant_of(oracle) == INNERMOST ? work->index * work->count + k
                                                         : k * outputs + work->index;
    }
}

static const fault faults[] = {
    {"Reading the input transposed", IS_GEMM, ANY, PLAIN, .except = HAS_WINDOW,
     .after.locate = read_columns_as_rows},
    {"Reversing the weights' #", CONVOLVES, ANY, PLAIN,
     .variants = {WINDOW, ROWS, COLUMNS, CHANNELS}, .words = flips, .after.locate = flip_weights},
    {"Unpacking one operand in the order 0, 2, 1, 3", IS_GEMM, FIXED, PLAIN,
     .variants = {WINDOW, CHANNELS}, .after.locate = unpack_one_side},
    {"Reading b column-major", IS_BINARY, ANY, RARE, .after.locate = transpose_second},
    {"Reading the image as NCHW", HAS_WINDOW, ANY, PLAIN, .variants = {OIHW},
     .after.locate = reorder_axes},
    {"Storing the output with its channels first", HAS_WEIGHTS | IS_POOL, ANY, PLAIN,
     .after.locate = store_channels_first},
    {"Broadcasting an input #", IS_BINARY | HAS_MASK, ANY, COMMON,
     .variants = {REPEATED, STRETCHED, FIRST_ONLY}, .words = broadcasts, .plant = broadcasts_any,
     .after.locate = broadcast_wrongly},
    {"Broadcasting an input #", IS_BINARY | HAS_MASK, ANY, PLAIN,
     .variants = {LEFT_ALIGNED, UNBROADCAST}, .words = broadcasts, .plant = broadcasts_any,
     .after.locate = broadcast_wrongly},
    {"Broadcasting the mask #", HAS_MASK, ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {REPEATED, STRETCHED, LEFT_ALIGNED}, .words = broadcasts, .plant = broadcasts_any,
     .after.locate = broadcast_mask_wrongly},
    {"Copying the elements in their stored order", MOVES_DATA, ANY, COMMON,
     .after.locate = copy_in_order},
    {"Reducing as if the axes were the #", REDUCES_AXES, ANY, COMMON,
     .variants = {INNERMOST, OUTERMOST}, .words = ends, .after.locate = reduce_other_axes},
};

const fault_kind layout_faults = {"layout", faults, COUNT_OF(faults)};
