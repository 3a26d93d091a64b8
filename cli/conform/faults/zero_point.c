/* A zero point ignored, negated, or taken from the wrong tensor. */
#include "conform/faults/kinds.h"

enum { IGNORED = 1, NEGATED, DOUBLED, OF_INPUT, OF_SECOND, OF_OUTPUT, NEGATED_IN_8_BITS };

static const char *const slips[] = {
    [IGNORED] = "Ignoring",
    [NEGATED] = "Negating",
    [DOUBLED] = "Applying twice",
    [OF_INPUT] = "Taking the first input's zero point for",
    [OF_SECOND] = "Taking the second input's zero point for",
    [OF_OUTPUT] = "Taking the output's zero point for",
    [NEGATED_IN_8_BITS] = "Holding in an int8 the negative of",
};

static int32_t slipped(const planted *kernel, int32_t zero_point) {
    const op_call *call = &kernel->oracle.call;
    const int64_t values[] = {
        [IGNORED] = 0,
        [NEGATED] = -(int64_t)zero_point,
        [DOUBLED] = 2 * (int64_t)zero_point,
        [OF_INPUT] = call->inputs[0].quantization.zero_point,
        [OF_SECOND] = call->inputs[1].quantization.zero_point,
        [OF_OUTPUT] = call->output.quantization.zero_point,
        [NEGATED_IN_8_BITS] = -wrap_to_bits(-(int64_t)zero_point, 8),
    };
    return (int32_t)clamp_integer(values[kernel->variant], -INT32_MAX, INT32_MAX);
}

static bool slip_tensor(const planted *kernel, karat_tensor *tensor) {
    int32_t right = tensor->quantization.zero_point;
    bool per_channel = tensor->quantization.zero_points != NULL;
    tensor->quantization.zero_point = slipped(kernel, right);
    tensor->quantization.zero_points = NULL;
    return per_channel || tensor->quantization.zero_point != right;
}

static bool slip_input(planted *kernel, size_t input) {
    reference *oracle = &kernel->oracle;
    if (!slip_tensor(kernel, &oracle->call.inputs[input])) {
        return false;
    }
    int32_t offset = -oracle->call.inputs[input].quantization.zero_point;
    if (oracle->params.form != FORM_FIXED) {
        reference_decode(oracle, input, kernel->memory);
    } else if (input == 1 && call_has(&oracle->call, HAS_WEIGHTS)) {
        set_weight_offsets(kernel, offset);
    } else {
        oracle->params.input_offsets[input] = offset;
    }
    return true;
}

static bool slip_first(planted *kernel) {
    return slip_input(kernel, 0);
}

static bool slip_second(planted *kernel) {
    return slip_input(kernel, 1);
}

static bool slip_both(planted *kernel) {
    bool first = slip_first(kernel);
    return slip_second(kernel) && first;
}

static bool slip_output(planted *kernel) {
    bool changes = slip_tensor(kernel, &kernel->oracle.call.output);
    kernel->oracle.params.output_offset = kernel->oracle.call.output.quantization.zero_point;
    return changes;
}

/* The kernel also works out its activation's limits from the wrong one. */
static bool slip_output_and_limits(planted *kernel) {
    bool changes = slip_output(kernel);
    resolved afresh = resolve_parameters(&kernel->oracle.call, kernel->memory);
    kernel->oracle.params.activation_min = afresh.activation_min;
    kernel->oracle.params.activation_max = afresh.activation_max;
    return changes && kernel->oracle.call.params.activation != KARAT_ACTIVATION_NONE;
}

static bool slip_limits(planted *kernel) {
    int32_t right = kernel->oracle.params.output_offset;
    bool changes = slip_output_and_limits(kernel);
    kernel->oracle.params.output_offset = right;
    return changes;
}

bool ignore_offset(planted *kernel) {
    kernel->oracle.params.input_offsets[kernel->what->input] = 0;
    return true;
}

static bool swap_input_and_output(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    int32_t input = -params->input_offsets[0];
    params->input_offsets[0] = -params->output_offset;
    params->output_offset = input;
    return true;
}

static bool swap_inputs(planted *kernel) {
    int32_t *offsets = kernel->oracle.params.input_offsets;
    KARAT_SWAP(offsets[0], offsets[1]);
    return true;
}

/* As a kernel does that adds the offset to every cell of its patch, padding and all. */
static void load_stored_padding(const reference *oracle, element *work) {
    int32_t zero_point = oracle->call.inputs[0].quantization.zero_point;
    for (size_t k = 0; k < work->count; k++) {
        float stored =
            work->at[0][k] == NOWHERE ? (float)zero_point : oracle->values[0][work->at[0][k]];
        work->terms[0][k] = stored - (float)slipped(kernel_of(oracle), zero_point);
    }
}

static void subtract_once(const reference *oracle, element *work) {
    work->integer -= oracle->params.input_offsets[0] * ((int64_t)work->count - 1);
}

static void add_before_scaling(const reference *oracle, element *work) {
    work->integer += oracle->params.output_offset;
    scale_result(oracle, work);
    work->scaled.integer -= oracle->params.output_offset;
}

static bool offset_pool(planted *kernel) {
    int32_t zero_point = kernel->oracle.call.output.quantization.zero_point;
    kernel->oracle.params.output_offset = kernel->variant * zero_point;
    return zero_point != 0;
}

/* The real form has one decoder and one encoder, which these ops are enough to try. */
#define CODECS (RESCALES | COMPARES | HAS_MASK)
#define TWO_INPUTS (IS_BINARY | HAS_WEIGHTS)

static const fault faults[] = {
    {"# the input's zero point", RESCALES, FIXED, COMMON, .unless = X_INT16,
     .variants = {IGNORED, NEGATED, OF_OUTPUT, DOUBLED}, .words = slips, .plant = slip_first},
    {"# the input's zero point", RESCALES, FIXED | X_INT16, COMMON, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_OUTPUT}, .words = slips, .plant = slip_first},
    {"# the input's zero point", COMPUTES | HAS_MASK, X_QUANTIZED, COMMON, .unless = FIXED,
     .scored = CODECS, .variants = {IGNORED, NEGATED}, .words = slips, .plant = slip_first},
    {"# the input's zero point", RESCALES, FIXED | X_INT8, PLAIN, .variants = {NEGATED_IN_8_BITS},
     .words = slips, .plant = slip_first},
    {"# the input's zero point", TWO_INPUTS, X_QUANTIZED | B_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .variants = {OF_SECOND}, .words = slips, .plant = slip_first},
    {"# the input's zero point, in the padding too,", HAS_DILATION, FIXED, COMMON,
     .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED, OF_OUTPUT}, .words = slips,
     .plant = is_padded, .after.load = load_stored_padding},
    {"# b's zero point", IS_BINARY, B_QUANTIZED, COMMON, .unless = X_INT16, .scored = CODECS,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the weights' zero point", HAS_WEIGHTS, FIXED | X_UINT8, COMMON,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the weights' zero point", HAS_WEIGHTS, B_QUANTIZED, PLAIN, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the zero points of both inputs", TWO_INPUTS, X_QUANTIZED | B_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED}, .words = slips, .plant = slip_both},
    {"# the output's zero point", COMPUTES, Y_QUANTIZED, COMMON, .except = IS_POOL,
     .unless = Y_INT16, .scored = CODECS, .variants = {IGNORED, NEGATED, OF_INPUT, DOUBLED},
     .words = slips, .plant = slip_output},
    {"# the output's zero point", RESCALES, Y_QUANTIZED | Y_INT16, COMMON, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_output},
    {"# the output's zero point, in the activation too,", HAS_ACTIVATION, FIXED, COMMON,
     .except = IS_POOL, .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED, OF_INPUT},
     .words = slips, .plant = slip_output_and_limits},
    {"Leaving the zero point out of the activation's limits", HAS_ACTIVATION, FIXED, PLAIN,
     .unless = Y_INT16, .variants = {IGNORED}, .plant = slip_limits},
    {"Swapping the zero points of input and output", RESCALES, FIXED, PLAIN,
     .unscored = NEVER_SCORED, .plant = swap_input_and_output},
    {"Swapping the zero points of a and b", IS_BINARY, FIXED, PLAIN, .unless = X_INT16,
     .plant = swap_inputs},
    {"Subtracting the input's zero point once, not from every term,", AVERAGES, FIXED, PLAIN,
     .except = IS_POOL, .unless = X_INT16, .after.combine = subtract_once},
    {"Adding the output's zero point before scaling", RESCALES, FIXED, RARE, .unless = Y_INT16,
     .after.scale = add_before_scaling},
    {"Adding # times the zero point to a pooled value", IS_POOL, FIXED, PLAIN, .unless = X_INT16,
     .variants = {1, -1}, .plant = offset_pool},
};

const fault_kind zero_point_faults = {"zero_point", faults, COUNT_OF(faults)};
