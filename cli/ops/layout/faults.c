#include "conform/faults/kinds.h"
#include "ops/layout/walk.h"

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

static bool ignore_step(planted *kernel) {
    op_list *step = &kernel->oracle.call.params.step;
    for (int32_t axis = 0; axis < step->count; axis++) {
        step->values[axis] = step->values[axis] < 0 ? -1 : 1;
    }
    return true;
}

static bool ignore_start(planted *kernel) {
    kernel->oracle.call.params.start.count = -1;
    return true;
}

static void fill_with_stored_zero(const reference *oracle, element *work) {
    (void)oracle;
    work->stored = work->at[0][0] == NOWHERE ? (stored_value){0} : work->stored;
}

static bool ignore_value(planted *kernel) {
    kernel->oracle.call.params.value = (op_number){0};
    return true;
}

static bool fill_unquantized(planted *kernel) {
    kernel->oracle.call.output.quantization = (karat_quantization){0};
    return true;
}

static bool from_last_input(const planted *kernel, size_t index) {
    return located(kernel, index).source + 1 == kernel->oracle.call.input_count;
}

static const fault faults[] = {
    {"The inverse shuffle", OWN(layout_faults, OP_CHANNEL_SHUFFLE), ANY, COMMON,
     .plant = invert_shuffle},
    {"Shuffling axis #", OWN(layout_faults, OP_CHANNEL_SHUFFLE), ANY, PLAIN,
     .unscored = NEVER_SCORED, .variants = {1, -1}, .plant = shuffle_other_axis},
    {"Shuffling as if the channels were the last axis", OWN(layout_faults, OP_CHANNEL_SHUFFLE), ANY,
     PLAIN, .plant = shuffle_as_last_axis},
    {"Joining the inputs in reverse", OWN(layout_faults, OP_CONCAT), ANY, PLAIN,
     .plant = reverse_inputs},
    {"Never storing the last input", OWN(unwritten_faults, OP_CONCAT), ANY, PLAIN,
     .skips = from_last_input},
    {"The inverse permutation", OWN(layout_faults, OP_TRANSPOSE), ANY, COMMON,
     .plant = invert_permutation},
    {"Not storing the rows left over from blocks of #", OWN(tail_faults, OP_TRANSPOSE), ANY, COMMON,
     .variants = {4, 2, 8, 16, 3, 6}, .skips = in_remainder, .over = OVER_COLUMNS},
    {"Ignoring the size of the step", OWN(geometry_faults, OP_SLICE), ANY, PLAIN,
     .plant = ignore_step},
    {"Ignoring the start", OWN(geometry_faults, OP_SLICE), ANY, PLAIN, .plant = ignore_start},
    {"Padding with a stored 0", OWN(padding_faults, OP_PAD), ANY, COMMON,
     .after.finish = fill_with_stored_zero},
    {"Ignoring the value to pad with", OWN(padding_faults, OP_PAD), ANY, COMMON,
     .plant = ignore_value},
    {"Padding with the value unquantized", OWN(padding_faults, OP_PAD), Y_QUANTIZED, PLAIN,
     .plant = fill_unquantized},
    {"Swapping the padding before and after", OWN(padding_faults, OP_PAD), ANY, COMMON,
     .plant = swap_paddings},
    {"Never storing the outputs that no input reaches", OWN(unwritten_faults, OP_PAD), ANY, PLAIN,
     .skips = without_terms},
};

static const mistake_set exemptions[] = {
    {"Copying the elements in their stored order", OPS(OP_RESHAPE)},
    {0},
};

const family_faults layout_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
