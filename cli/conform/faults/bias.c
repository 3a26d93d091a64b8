/* The bias dropped, added twice, added to the wrong outputs or at the wrong step. */
#include "conform/faults/kinds.h"

static bool has_bias(planted *kernel) {
    return kernel->oracle.call.input_count > 2;
}

static bool lacks_bias(const planted *kernel) {
    return kernel->oracle.call.input_count < 3;
}

static void multiply_bias(element *work, int64_t times) {
    work->bias.real *= (double)times;
    work->bias.integer = (int64_t)((uint64_t)work->bias.integer * (uint64_t)times);
}

static void add_several_times(const reference *oracle, element *work) {
    multiply_bias(work, variant_of(oracle));
}

static void add_for_each_tap(const reference *oracle, element *work) {
    multiply_bias(work, oracle->params.window[0].size * oracle->params.window[1].size);
}

static void add_for_each_term(const reference *oracle, element *work) {
    (void)oracle;
    multiply_bias(work, (int64_t)work->count);
}

static void drop_bias(const reference *oracle, element *work) {
    (void)oracle;
    work->third_at = NOWHERE;
}

enum { FIRST_ROW = 1, FIRST_BATCH, FIRST, NEXT, PREVIOUS, BY_ROW, BY_GROUP, WITHIN_GROUP };

static void choose_bias(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t channels = params->output_channels;
    size_t pixels = (size_t)(params->window[0].output * params->window[1].output);
    size_t row = work->index / channels;
    size_t own = work->channel;
    const size_t places[] = {
        [FIRST_ROW] = row == 0 ? own : NOWHERE,
        [FIRST_BATCH] = row < pixels ? own : NOWHERE,
        [FIRST] = 0,
        [NEXT] = (own + 1) % channels,
        [PREVIOUS] = (own + channels - 1) % channels,
        [BY_ROW] = row % channels,
        [BY_GROUP] = own / (channels / params->groups),
        [WITHIN_GROUP] = own % (channels / params->groups),
    };
    work->third_at = places[variant_of(oracle)];
}

static const char *const choices[] = {
    [FIRST_ROW] = "row or pixel",        [FIRST_BATCH] = "batch",
    [FIRST] = "the first channel",       [NEXT] = "the next channel",
    [PREVIOUS] = "the previous channel", [BY_ROW] = "the row's number",
    [BY_GROUP] = "the input channel",    [WITHIN_GROUP] = "the channel's number within its group",
};

static void add_after_scaling(const reference *oracle, element *work) {
    work->scaled.integer += wrap_to_bits(oracle->biases[work->channel], 32);
}

static void add_after_activation(const reference *oracle, element *work) {
    double activated = activate_real(&oracle->params, (float)work->scaled.real);
    work->stored = encode_real(&oracle->call.output, work->index,
                               (float)(activated + real_bias(oracle, work->channel)));
}

static void add_unscaled(const reference *oracle, element *work) {
    work->bias.real = tensor_get(&oracle->call.inputs[2], work->third_at);
}

static const fault faults[] = {
    {"Dropping the bias", HAS_WEIGHTS, ANY, COMMON, .plant = has_bias, .after.locate = drop_bias},
    {"Adding the bias twice", HAS_WEIGHTS, ANY, COMMON, .variants = {2}, .plant = has_bias,
     .after.load = add_several_times},
    {"Subtracting the bias", HAS_WEIGHTS, ANY, PLAIN, .variants = {-1}, .plant = has_bias,
     .after.load = add_several_times},
    {"Adding the bias once for each term", HAS_WEIGHTS, ANY, PLAIN, .plant = has_bias,
     .after.load = add_for_each_term},
    {"Adding the bias once for each tap", CONVOLVES, ANY, PLAIN, .plant = has_bias,
     .after.load = add_for_each_tap},
    {"Adding the bias to the first # only", HAS_WEIGHTS, ANY, COMMON, .variants = {FIRST_ROW},
     .words = choices, .plant = has_bias, .after.locate = choose_bias},
    {"Adding the bias to the first # only", CONVOLVES, ANY, COMMON, .variants = {FIRST_BATCH},
     .words = choices, .plant = has_bias, .after.locate = choose_bias},
    {"Using the bias of #", HAS_WEIGHTS, ANY, COMMON, .variants = {FIRST, NEXT, PREVIOUS, BY_ROW},
     .words = choices, .plant = has_bias, .after.locate = choose_bias},
    {"Using the bias of #", HAS_DILATION, ANY, PLAIN, .except = IS_GEMM, .variants = {BY_GROUP},
     .words = choices, .plant = has_bias, .after.locate = choose_bias},
    {"Using the bias of #", CONVOLVES, ANY, PLAIN, .variants = {WITHIN_GROUP}, .words = choices,
     .plant = has_bias, .after.locate = choose_bias},
    {"Adding the bias after scaling", HAS_WEIGHTS, FIXED, PLAIN, .plant = has_bias,
     .after = {.locate = drop_bias, .scale = add_after_scaling}},
    {"Adding the bias after the activation", HAS_WEIGHTS, REAL, PLAIN, .plant = has_bias,
     .after = {.locate = drop_bias, .finish = add_after_activation}},
    {"Adding an integer bias without its scale", HAS_WEIGHTS, REAL | B_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .plant = has_bias, .after.load = add_unscaled},
    {"Reading a bias that is not there", HAS_WEIGHTS, ANY, COMMON, .trips = lacks_bias},
};

const fault_kind bias_faults = {"bias", faults, COUNT_OF(faults)};
