/* Tensors read or written with their axes in another order. */
#include "conform/faults/kinds.h"

#include <string.h>

enum { OIHW = 1, HWIO, IHWO, HWOI, IOHW, OWHI };

static const char *const orders[] = {[OIHW] = "OIHW", [HWIO] = "HWIO", [IHWO] = "IHWO",
                                     [HWOI] = "HWOI", [IOHW] = "IOHW", [OWHI] = "OWHI"};

static size_t reordered(const karat_shape *shape, int order, size_t place) {
    size_t coordinates[KARAT_MAX_RANK];
    static const char stored[] = "OHWI";
    size_t other = 0;
    if (place == NOWHERE) {
        return NOWHERE;
    }
    shape_coordinates(shape, place, coordinates);
    for (const char *letter = orders[order]; *letter != 0; letter++) {
        size_t axis = (size_t)(strchr(stored, *letter) - stored);
        other = other * shape->sizes[axis] + coordinates[axis];
    }
    return other;
}

static void reorder_input(const reference *oracle, element *work, size_t input) {
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        work->at[input][k] =
            reordered(&oracle->call.inputs[input].shape, variant_of(oracle), work->at[input][k]);
    }
}

static void reorder_weights(const reference *oracle, element *work) {
    reorder_input(oracle, work, 1);
}

static void reorder_image(const reference *oracle, element *work) {
    reorder_input(oracle, work, 0);
}

/* What lies at an index when each image, or the whole matrix, is stored with its channels first. */
static void store_channels_first(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t index = work->index;
    size_t pixels = oracle->call.op->id == OP_FULLY_CONNECTED
                        ? params->batches
                        : (size_t)(params->window[0].output * params->window[1].output);
    size_t within = index % (pixels * params->output_channels);
    locate_terms_of(oracle, work,
                    index - within + within % pixels * params->output_channels + within / pixels);
}

static bool transpose_weights(planted *kernel) {
    op_params *params = &kernel->oracle.call.params;
    params->transpose_weights = !params->transpose_weights;
    return true;
}

static void read_columns_as_rows(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    locate_terms(oracle, work);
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
    locate_terms(oracle, work);
    for (size_t axis = 1; axis < 4; axis++) {
        size_t step = karat_shape_product(shape, axis + 1, 4);
        for (size_t k = 0; k < work->count && (variant_of(oracle) >> (axis - 1) & 1) != 0; k++) {
            size_t position = work->at[1][k] / step % shape->sizes[axis];
            work->at[1][k] += (shape->sizes[axis] - 1 - 2 * position) * step;
        }
    }
}

/* SXTB16 unpacks bytes 0 and 2, then 1 and 3: both operands must come in that order. */
static void unpack_one_side(const reference *oracle, element *work) {
    size_t run = variant_of(oracle) == WINDOW ? oracle->params.depth : run_length(oracle, work);
    locate_terms(oracle, work);
    for (size_t k = 0; k + 3 < work->count; k++) {
        if (k % run % 4 == 0 && k % run + 3 < run) {
            KARAT_SWAP(work->at[0][k + 1], work->at[0][k + 2]);
        }
    }
}

static void transpose_second(const reference *oracle, element *work) {
    const karat_shape *shape = &oracle->call.inputs[1].shape;
    size_t rest = 0;
    locate_terms(oracle, work);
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

static void broadcast_wrongly(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    size_t total = tensor_count(&call->output);
    size_t *places[3] = {work->at[0], work->at[1], &work->third_at};
    locate_terms(oracle, work);
    for (size_t i = 0; i < 3 && i < call->input_count; i++) {
        size_t count = oracle->counts[i];
        const size_t wrong[] = {
            [REPEATED] = work->index % count,
            [STRETCHED] = work->index / (total / count),
            [FIRST_ONLY] = 0,
            [LEFT_ALIGNED] = left_aligned(&call->inputs[i].shape, &call->output.shape, work->index),
            [UNBROADCAST] = work->index,
        };
        *places[i] = count < total ? wrong[variant_of(oracle)] : *places[i];
    }
}

static void broadcast_mask_wrongly(const reference *oracle, element *work) {
    broadcast_wrongly(oracle, work);
    size_t mask_at = work->at[0][0];
    locate_terms(oracle, work);
    work->at[0][0] = mask_at;
}

static void swap_operands(const reference *oracle, element *work) {
    load_terms(oracle, work);
    KARAT_SWAP(work->terms[0][0], work->terms[1][0]);
    KARAT_SWAP(work->cells[0], work->cells[1]);
}

static bool swap_input_scalings(planted *kernel) {
    scaling *scalings = kernel->oracle.params.input_scalings;
    KARAT_SWAP(scalings[0], scalings[1]);
    return true;
}

/* A kernel with a loop for a broadcast b swaps its inputs to use that for a. */
static bool swap_to_broadcast(planted *kernel) {
    return kernel->oracle.counts[0] < kernel->oracle.counts[1] && swap_input_scalings(kernel);
}

static size_t shuffled_axis(const op_call *call) {
    return axis_from_front(call->params.axis, call->output.shape.rank);
}

static bool invert_shuffle(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    call->params.groups =
        (int32_t)call->output.shape.sizes[shuffled_axis(call)] / call->params.groups;
    return true;
}

static bool shuffle_other_axis(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    size_t right = shuffled_axis(call);
    call->params.axis = kernel->variant;
    size_t axis = shuffled_axis(call);
    return axis != right && axis < call->output.shape.rank &&
           call->output.shape.sizes[axis] % (size_t)call->params.groups == 0;
}

/* The channels are taken to lie side by side, whatever follows their axis. */
static bool shuffle_as_last_axis(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    size_t channels = call->output.shape.sizes[shuffled_axis(call)];
    call->output.shape = (karat_shape){2, {kernel->oracle.counts[0] / channels, channels}};
    call->params.axis = 1;
    return true;
}

static void copy_in_order(const reference *oracle, element *work) {
    work->count = 1;
    work->source = 0;
    work->at[0][0] = work->index;
    while (work->source + 1 < oracle->call.input_count &&
           work->at[0][0] >= tensor_count(&oracle->call.inputs[work->source])) {
        work->at[0][0] -= tensor_count(&oracle->call.inputs[work->source++]);
    }
}

static bool reverse_inputs(planted *kernel) {
    reference *oracle = &kernel->oracle;
    const op_call right = oracle->call;
    for (size_t i = 0; i < right.input_count; i++) {
        oracle->call.inputs[i] = right.inputs[right.input_count - 1 - i];
    }
    for (size_t i = 0; i < 3 && i < right.input_count; i++) {
        reference_decode(oracle, i, kernel->memory);
    }
    return true;
}

static bool invert_permutation(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    const karat_shape *x = &call->inputs[0].shape;
    op_list inverse = {.count = (int32_t)x->rank};
    for (size_t axis = 0; axis < x->rank; axis++) {
        size_t source = resolve_walk(call, axis).axis;
        inverse.values[source] = (int32_t)axis;
        call->output.shape.sizes[source] = x->sizes[axis];
    }
    call->params.perm = inverse;
    return true;
}

enum { INNERMOST = 1, OUTERMOST };

static const char *const places[] = {[INNERMOST] = "last", [OUTERMOST] = "first"};

static void reduce_other_axes(const reference *oracle, element *work) {
    size_t outputs = tensor_count(&oracle->call.output);
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = variant_of(oracle) == INNERMOST ? work->index * work->count + k
                                                         : k * outputs + work->index;
    }
}

#define ORDERED (OP(OP_SUB) | OP(OP_DIV) | OP(OP_POW) | ORDERINGS)

static const fault faults[] = {
    {"Reading the weights transposed", OP(OP_FULLY_CONNECTED), ANY, COMMON,
     .plant = transpose_weights},
    {"Reading the input transposed", OP(OP_FULLY_CONNECTED) | OP(OP_NLL_LOSS), ANY, PLAIN,
     .steps.locate = read_columns_as_rows},
    {"Reading the weights with each channel's window together", OP(OP_DEPTHWISE_CONV2D), ANY,
     COMMON, .variants = {OIHW}, .steps.locate = reorder_weights},
    {"Reading the weights as #", OP(OP_CONV2D) | OP(OP_TRANSPOSE_CONV2D), ANY, COMMON,
     .variants = {OIHW, HWIO, IHWO, HWOI, IOHW}, .words = orders, .steps.locate = reorder_weights},
    {"Reading the weights as #", CONVOLUTIONS, ANY, PLAIN, .variants = {OWHI}, .words = orders,
     .steps.locate = reorder_weights},
    {"Reversing the weights' #", CONVOLUTIONS, ANY, PLAIN,
     .variants = {WINDOW, ROWS, COLUMNS, CHANNELS}, .words = flips, .steps.locate = flip_weights},
    {"Unpacking one operand in the order 0, 2, 1, 3", DOTS, FIXED, PLAIN,
     .variants = {WINDOW, CHANNELS}, .steps.locate = unpack_one_side},
    {"Reading b column-major", BINARY, ANY, RARE, .steps.locate = transpose_second},
    {"Reading the image as NCHW", WINDOWED, ANY, PLAIN, .variants = {OIHW},
     .steps.locate = reorder_image},
    {"Storing the output with its channels first", LINEAR | POOLS, ANY, PLAIN,
     .steps.locate = store_channels_first},
    {"Broadcasting an input #", BINARY | SELECTS, ANY, COMMON,
     .variants = {REPEATED, STRETCHED, FIRST_ONLY}, .words = broadcasts, .plant = broadcasts_any,
     .steps.locate = broadcast_wrongly},
    {"Broadcasting an input #", BINARY | SELECTS, ANY, PLAIN,
     .variants = {LEFT_ALIGNED, UNBROADCAST}, .words = broadcasts, .plant = broadcasts_any,
     .steps.locate = broadcast_wrongly},
    {"Broadcasting the mask #", OP(OP_WHERE), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {REPEATED, STRETCHED, LEFT_ALIGNED}, .words = broadcasts, .plant = broadcasts_any,
     .steps.locate = broadcast_mask_wrongly},
    {"Swapping a and b", ORDERED, ANY, PLAIN + 1, .plant = swap_input_scalings,
     .steps.load = swap_operands},
    {"Swapping a and b when a is the one to broadcast", ORDERED, ANY, PLAIN,
     .plant = swap_to_broadcast, .steps.load = swap_operands},
    {"The inverse shuffle", OP(OP_CHANNEL_SHUFFLE), ANY, COMMON, .plant = invert_shuffle},
    {"Shuffling axis #", OP(OP_CHANNEL_SHUFFLE), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {1, -1}, .plant = shuffle_other_axis},
    {"Shuffling as if the channels were the last axis", OP(OP_CHANNEL_SHUFFLE), ANY, PLAIN,
     .plant = shuffle_as_last_axis},
    {"Copying the elements in their stored order", LAYOUTS & ~OP(OP_RESHAPE), ANY, COMMON,
     .steps.locate = copy_in_order},
    {"Joining the inputs in reverse", OP(OP_CONCAT), ANY, PLAIN, .plant = reverse_inputs},
    {"The inverse permutation", OP(OP_TRANSPOSE), ANY, COMMON, .plant = invert_permutation},
    {"Reducing as if the axes were the #", REDUCTIONS, ANY, COMMON,
     .variants = {INNERMOST, OUTERMOST}, .words = places, .steps.locate = reduce_other_axes},
};

const fault_kind layout_faults = {"layout", faults, COUNT_OF(faults)};
