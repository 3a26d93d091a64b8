/* The remainder of an unrolled or vector loop, dropped or done wrong. */
#include "conform/faults/kinds.h"

bool in_remainder(const planted *kernel, size_t index) {
    loop_place place = output_place(kernel, kernel->what->over, index);
    return place.position >= place.size - place.size % (size_t)kernel->variant;
}

/* The loop over what is left over is an `if`, where it should be a `while`. */
static bool all_but_one_left_over(const planted *kernel, size_t index) {
    return in_remainder(kernel, index) && index % (size_t)kernel->variant != 0;
}

/* The main loop runs while i + width < n, and the other takes only the last n % width. */
static bool last_full_block(const planted *kernel, size_t index) {
    size_t count = tensor_count(&kernel->oracle.call.output);
    return count % (size_t)kernel->variant == 0 && index + (size_t)kernel->variant >= count;
}

/* What an in-place kernel leaves there. */
static void keep_input(const reference *oracle, element *work) {
    size_t input = oracle->call.op->data_input;
    if (in_remainder(kernel_of(oracle), work->index)) {
        work->stored = stored_get(&oracle->call.inputs[input], work->index);
    }
}

static bool can_run_in_place(planted *kernel) {
    const op_call *call = &kernel->oracle.call;
    const karat_tensor *x = &call->inputs[call->op->data_input];
    return x->dtype == call->output.dtype && karat_shape_equal(&x->shape, &call->output.shape);
}

static void drop_terms(const reference *oracle, element *work) {
    work->count -= work->count % (size_t)variant_of(oracle);
}

static void drop_last_term(const reference *oracle, element *work) {
    (void)oracle;
    work->count -= work->count > 0;
}

static void drop_terms_after_one(const reference *oracle, element *work) {
    size_t rest = work->count % (size_t)variant_of(oracle);
    work->count -= rest > 1 ? rest - 1 : 0;
}

static void drop_last_block(const reference *oracle, element *work) {
    size_t width = (size_t)variant_of(oracle);
    work->count -= work->count > 0 && work->count % width == 0 ? width : 0;
}

static void drop_channels_of_taps(const reference *oracle, element *work) {
    size_t run = run_length(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        if (k % run >= run - run % (size_t)variant_of(oracle)) {
            work->terms[0][k] = 0;
        }
    }
}

static void forget_offset_in_remainder(const reference *oracle, element *work) {
    for (size_t k = work->count - work->count % (size_t)variant_of(oracle); k < work->count; k++) {
        work->terms[0][k] -= (float)oracle->params.input_offsets[0];
    }
}

/* The last vector is loaded so that it ends at the end, and its overlap is not masked. */
static void count_overlap_twice(const reference *oracle, element *work) {
    size_t width = (size_t)variant_of(oracle);
    size_t whole = work->count - work->count % width;
    for (size_t k = work->count - width; whole > 0 && whole < work->count && k < whole; k++) {
        work->terms[0][k] *= 2;
    }
}

static void count_overlap_of_taps_twice(const reference *oracle, element *work) {
    size_t width = (size_t)variant_of(oracle);
    size_t run = run_length(oracle, work);
    for (size_t k = 0; k < work->count && run > width; k++) {
        bool shared = run % width != 0 && k % run >= run - width && k % run < run - run % width;
        work->terms[0][k] *= shared ? 2 : 1;
    }
}

enum {
    X_RESTARTS = 1,
    WEIGHTS_RESTART,
    BOTH_RESTART,
    X_STAYS,
    WEIGHTS_STAY,
    BOTH_STAY,
    ASSIGNS,
    TWICE
};

static const char *const leftovers[] = {
    [X_RESTARTS] = "reads the input from its start again",
    [WEIGHTS_RESTART] = "reads the weights from their start again",
    [BOTH_RESTART] = "reads from the start again",
    [X_STAYS] = "does not advance in the input",
    [WEIGHTS_STAY] = "does not advance in the weights",
    [BOTH_STAY] = "does not advance",
    [ASSIGNS] = "assigns where it should add",
    [TWICE] = "runs twice",
};

static void garble_leftovers(const reference *oracle, element *work, size_t width) {
    int slip = variant_of(oracle);
    size_t whole = work->count - work->count % width;
    for (size_t k = whole; k < work->count; k++) {
        size_t other = slip <= BOTH_RESTART ? k - whole : whole;
        bool both = slip == BOTH_RESTART || slip == BOTH_STAY;
        work->terms[0][k] =
            work->terms[0][both || slip == X_RESTARTS || slip == X_STAYS ? other : k];
        work->terms[1][k] =
            work->terms[1][both || slip == WEIGHTS_RESTART || slip == WEIGHTS_STAY ? other : k];
        work->terms[0][k] *= slip == TWICE ? 2 : 1;
    }
    for (size_t k = 0; slip == ASSIGNS && whole < work->count && k + 1 < work->count; k++) {
        work->terms[0][k] = 0;
    }
}

static void garble_leftovers_of_4(const reference *oracle, element *work) {
    garble_leftovers(oracle, work, 4);
}

static void garble_leftovers_of_8(const reference *oracle, element *work) {
    garble_leftovers(oracle, work, 8);
}

/* The last block is read whole, so it takes in what lies behind the terms. */
static void read_past_terms(const reference *oracle, element *work) {
    size_t width = (size_t)variant_of(oracle);
    size_t count = work->count;
    size_t places[2][16];
    float terms[2][16];
    element beyond = *work;
    beyond.count = count > 1 ? (width - count % width) % width : 0;
    beyond.third_at = NOWHERE;
    for (size_t input = 0; input < 2; input++) {
        beyond.at[input] = places[input];
        beyond.terms[input] = terms[input];
        for (size_t k = 0; k < beyond.count; k++) {
            const size_t *at = work->at[input];
            places[input][k] = at[count - 1] + (k + 1) * (at[1] - at[0]);
        }
    }
    load_terms(oracle, &beyond);
    combine_terms(oracle, &beyond);
    work->real += beyond.real;
    work->integer = wrap_to_bits((int64_t)((uint64_t)work->integer + (uint64_t)beyond.integer), 48);
}

static void drop_first_term(const reference *oracle, element *work) {
    (void)oracle;
    work->terms[0][0] = 0;
}

static void forget_offset_in_last_elements(const reference *oracle, element *work) {
    if (in_remainder(kernel_of(oracle), work->index)) {
        work->terms[0][0] -= (float)oracle->params.input_offsets[0];
    }
}

static void forget_bias_in_last_channels(const reference *oracle, element *work) {
    if (in_remainder(kernel_of(oracle), work->index)) {
        work->third_at = NOWHERE;
    }
}

static size_t output_count(const planted *kernel) {
    return output_place(kernel, kernel->what->over, 0).size;
}

static size_t term_count(const planted *kernel) {
    return kernel->oracle.params.depth;
}

static size_t tap_channel_count(const planted *kernel) {
    return kernel->oracle.params.input_channels / kernel->oracle.params.groups;
}

#define WIDTHS(size) .variants = {4, 8, 2, 16, 32, 64}, .loop_size = (size)
#define SLIPS                                                                                      \
    .variants = {BOTH_RESTART, BOTH_STAY,    X_RESTARTS, WEIGHTS_RESTART,                          \
                 X_STAYS,      WEIGHTS_STAY, ASSIGNS,    TWICE},                                   \
    .words = leftovers

static const fault faults[] = {
    {"Not storing the elements left over from blocks of #", EVERY_OP, ANY, COMMON,
     WIDTHS(output_count), .skips = in_remainder},
    {"Not storing the channels left over from blocks of #", EVERY_OP, ANY, COMMON,
     .unscored = IS_UNARY, WIDTHS(output_count), .skips = in_remainder, .over = OVER_CHANNELS},
    {"Not storing the rows left over from blocks of #", IS_GEMM, ANY, COMMON, .except = HAS_WINDOW,
     .variants = {4, 2, 8, 16, 3, 6}, .skips = in_remainder, .over = OVER_COLUMNS},
    {"Not storing the columns left over from blocks of #", HAS_WINDOW, ANY, COMMON,
     .variants = {2, 4, 8}, .skips = in_remainder, .over = OVER_COLUMNS},
    {"Not storing the rows left over from blocks of #", HAS_WINDOW, ANY, PLAIN, .variants = {2, 4},
     .skips = in_remainder, .over = OVER_ROWS},
    {"Not storing the pixels left over from blocks of #", HAS_WINDOW, ANY, COMMON,
     .variants = {2, 4, 8}, .skips = in_remainder, .over = OVER_PIXELS},
    {"Storing only the first of the elements left over from blocks of #", IS_ELEMENTWISE, ANY,
     PLAIN, .variants = {4, 8}, .skips = all_but_one_left_over},
    {"Not storing the last full block of # elements", IS_ELEMENTWISE, ANY, PLAIN,
     .variants = {4, 8, 16}, .skips = last_full_block},
    {"Leaving the input in the elements left over from blocks of #", IS_ELEMENTWISE, ANY, COMMON,
     .scored = HAS_MASK, WIDTHS(output_count), .plant = can_run_in_place,
     .after.finish = keep_input},
    {"Dropping the terms left over from blocks of #", FOLDS_TERMS, ANY, COMMON, WIDTHS(term_count),
     .after.load = drop_terms},
    {"Dropping the terms left over from blocks of #", FOLDS_TERMS, ANY, PLAIN,
     .unscored = NEVER_SCORED, .variants = {3, 6, 12, 5, 128, 256}, .loop_size = term_count,
     .after.load = drop_terms},
    {"Counting twice the input channels that the last two blocks of # share", CONVOLVES, ANY, RARE,
     .unscored = NEVER_SCORED, .variants = {4, 8, 16}, .after.load = count_overlap_of_taps_twice},
    {"Dropping the first term", SUMS_TERMS, ANY, RARE, .after.load = drop_first_term},
    {"Taking the last block of # terms whole, with what lies behind it,", IS_GEMM | REDUCES_AXES,
     ANY, PLAIN, .except = HAS_WINDOW, .variants = {4, 8, 2, 16}, .after.combine = read_past_terms},
    {"A loop for the terms left over from blocks of 4 that #", IS_GEMM | REDUCES_AXES, ANY, PLAIN,
     .unscored = NEVER_SCORED, SLIPS, .after.load = garble_leftovers_of_4},
    {"A loop for the terms left over from blocks of 8 that #", IS_GEMM | REDUCES_AXES, ANY, PLAIN,
     .unscored = NEVER_SCORED, SLIPS, .after.load = garble_leftovers_of_8},
    {"Dropping the last term", FOLDS_TERMS, ANY, PLAIN, .after.load = drop_last_term},
    {"Taking only the first of the terms left over from blocks of #", IS_GEMM | REDUCES_AXES, ANY,
     PLAIN, .variants = {4, 8}, .after.load = drop_terms_after_one},
    {"Dropping the last full block of # terms", IS_GEMM | REDUCES_AXES, ANY, PLAIN,
     .variants = {4, 8, 16}, .after.load = drop_last_block},
    {"Dropping each tap's input channels left over from blocks of #", CONVOLVES, ANY, COMMON,
     WIDTHS(tap_channel_count), .after.load = drop_channels_of_taps},
    {"Counting twice the terms that the last two blocks of # share", IS_GEMM | REDUCES_AXES, ANY,
     RARE, .variants = {4, 8}, .after.load = count_overlap_twice},
    {"Forgetting the input's zero point in the terms left over from blocks of #", IS_GEMM, FIXED,
     PLAIN, .unless = X_INT16, .variants = {4, 2, 8, 16}, .after.load = forget_offset_in_remainder},
    {"Forgetting the input's zero point in the elements left over from blocks of #", RESCALES,
     FIXED, PLAIN, .except = FOLDS_TERMS, .unless = X_INT16, .variants = {4, 2, 8, 16},
     .after.load = forget_offset_in_last_elements},
    {"Forgetting the bias in the channels left over from blocks of #", HAS_WEIGHTS, ANY, PLAIN,
     .variants = {4, 2, 8}, .after.locate = forget_bias_in_last_channels, .over = OVER_CHANNELS},
};

const fault_kind tail_faults = {"tail", faults, COUNT_OF(faults)};
