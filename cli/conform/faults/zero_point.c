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
    } else if (input == 1 && oracle->call.op->family == FAMILY_LINEAR) {
        int32_t *offsets = own_weight_offsets(kernel);
        for (size_t c = 0; c < oracle->params.output_channels; c++) {
            offsets[c] = offset;
        }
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
    load_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        float stored =
            work->at[0][k] == NOWHERE ? (float)zero_point : oracle->values[0][work->at[0][k]];
        work->terms[0][k] = stored - (float)slipped((const planted *)oracle, zero_point);
    }
}

static void subtract_once(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->integer -= oracle->params.input_offsets[0] * ((int64_t)work->count - 1);
}

static void add_before_scaling(const reference *oracle, element *work) {
    work->integer += oracle->params.output_offset;
    scale_result(oracle, work);
    work->scaled.integer -= oracle->params.output_offset;
}

static void branch_on_stored_sign(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    bool negative = work->integer - params->input_offsets[0] < 0;
    int64_t sign = negative && oracle->call.params.alpha < 0 ? -1 : 1;
    work->scaled.integer =
        sign * scaling_apply(negative ? &params->alpha_scaling : params->scalings, work->integer);
}

static bool offset_pool(planted *kernel) {
    int32_t zero_point = kernel->oracle.call.output.quantization.zero_point;
    kernel->oracle.params.output_offset = kernel->variant * zero_point;
    return zero_point != 0;
}

/* The real form has one decoder and one encoder, which these ops are enough to try. */
#define CODECS (RESCALED | COMPARISONS | SELECTS)
#define TWO_INPUTS (BINARY | LINEAR)

static const fault faults[] = {
    {"# the input's zero point", RESCALED, FIXED, COMMON, .unless = X_INT16,
     .variants = {IGNORED, NEGATED, OF_OUTPUT, DOUBLED}, .words = slips, .plant = slip_first},
    {"# the input's zero point", RESCALED, FIXED | X_INT16, COMMON, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_OUTPUT}, .words = slips, .plant = slip_first},
    {"# the input's zero point", ALL_OPS & ~LAYOUTS, X_QUANTIZED, COMMON, .unless = FIXED,
     .unscored = ~CODECS, .variants = {IGNORED, NEGATED}, .words = slips, .plant = slip_first},
    {"# the input's zero point", RESCALED, FIXED | X_INT8, PLAIN, .variants = {NEGATED_IN_8_BITS},
     .words = slips, .plant = slip_first},
    {"# the input's zero point", TWO_INPUTS, X_QUANTIZED | B_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .variants = {OF_SECOND}, .words = slips, .plant = slip_first},
    {"# the input's zero point, in the padding too,", DILATED, FIXED, COMMON,
     .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED, OF_OUTPUT}, .words = slips,
     .plant = is_padded, .steps.load = load_stored_padding},
    {"# b's zero point", BINARY, B_QUANTIZED, COMMON, .unless = X_INT16, .unscored = ~CODECS,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the weights' zero point", LINEAR, FIXED | X_UINT8, COMMON,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the weights' zero point", LINEAR, B_QUANTIZED, PLAIN, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_second},
    {"# the zero points of both inputs", TWO_INPUTS, X_QUANTIZED | B_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED}, .words = slips, .plant = slip_both},
    {"# the output's zero point", COMPUTING & ~POOLS, Y_QUANTIZED, COMMON, .unless = Y_INT16,
     .unscored = ~CODECS, .variants = {IGNORED, NEGATED, OF_INPUT, DOUBLED}, .words = slips,
     .plant = slip_output},
    {"# the output's zero point", RESCALED, Y_QUANTIZED | Y_INT16, COMMON, .unscored = NEVER_SCORED,
     .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips, .plant = slip_output},
    {"# the output's zero point, in the activation too,", ARITHMETIC | LINEAR, FIXED, COMMON,
     .unscored = NEVER_SCORED, .variants = {IGNORED, NEGATED, OF_INPUT}, .words = slips,
     .plant = slip_output_and_limits},
    {"Leaving the zero point out of the activation's limits", ACTIVATED, FIXED, PLAIN,
     .unless = Y_INT16, .variants = {IGNORED}, .plant = slip_limits},
    {"Writing a stored 0 instead of the zero point", OP(OP_WHERE_ZEROS), Y_QUANTIZED, COMMON,
     .variants = {IGNORED}, .plant = slip_output},
    {"Swapping the zero points of input and output", RESCALED, FIXED, PLAIN,
     .unscored = NEVER_SCORED, .plant = swap_input_and_output},
    {"Swapping the zero points of a and b", ARITHMETIC, FIXED, PLAIN, .unless = X_INT16,
     .plant = swap_inputs},
    {"Subtracting the input's zero point once, not from every term,", OP(OP_MEAN), FIXED, PLAIN,
     .unless = X_INT16, .steps.combine = subtract_once},
    {"Adding the output's zero point before scaling", RESCALED, FIXED, RARE, .unless = Y_INT16,
     .steps.scale = add_before_scaling},
    {"Testing the stored value's sign, without the zero point,", OP(OP_LEAKY_RELU), FIXED, COMMON,
     .unless = X_INT16, .steps.scale = branch_on_stored_sign},
    {"Adding # times the zero point to a pooled value", POOLS, FIXED, PLAIN, .unless = X_INT16,
     .variants = {1, -1}, .plant = offset_pool},
};

const fault_kind zero_point_faults = {"zero_point", faults, COUNT_OF(faults)};
