/* A counter or an offset of 8 or 16 bits. */
#include "conform/faults/kinds.h"

enum { UINT8 = 1, INT8, UINT16, INT16 };

static const char *const counters[] = {
    [UINT8] = "a uint8", [INT8] = "an int8", [UINT16] = "a uint16", [INT16] = "an int16"};

/* The first value that the counter cannot hold. */
static size_t counter_limit(int counter) {
    static const size_t limits[] = {[UINT8] = 256, [INT8] = 128, [UINT16] = 65536, [INT16] = 32768};
    return limits[counter];
}

/* What the counter holds; NOWHERE if that is negative. */
static size_t narrowed(int counter, size_t value) {
    size_t limit = counter_limit(counter);
    size_t kept = value % (counter == INT8 || counter == INT16 ? 2 * limit : limit);
    return kept < limit && value != NOWHERE ? kept : NOWHERE;
}

static size_t narrowed_count(int counter, size_t count) {
    size_t kept = narrowed(counter, count);
    return kept == NOWHERE ? 0 : kept;
}

static bool is_large(planted *kernel) {
    size_t limit = counter_limit(kernel->variant);
    const reference *oracle = &kernel->oracle;
    return tensor_count(&oracle->call.output) >= limit || oracle->counts[0] >= limit ||
           oracle->counts[1] >= limit;
}

static bool past_narrow_count(const planted *kernel, size_t index) {
    const loop_place place = output_place(kernel, kernel->what->over, index);
    return place.position >= narrowed_count(kernel->variant, place.size);
}

static bool past_limit(const planted *kernel, size_t index) {
    return index >= counter_limit(kernel->variant);
}

/* Later elements land on the first ones. */
static void store_at_narrow_place(const reference *oracle, element *work) {
    size_t period = counter_limit(variant_of(oracle));
    size_t last = tensor_count(&oracle->call.output) - 1;
    work->index += (last - work->index) / period * period;
    locate_terms(oracle, work);
}

static void narrow_output_index(const reference *oracle, element *work) {
    locate_terms_of(oracle, work, narrowed(variant_of(oracle), work->index));
}

static void narrow_places(const reference *oracle, element *work) {
    size_t *at = work->at[kernel_of(oracle)->what->input];
    for (size_t k = 0; k < work->count; k++) {
        at[k] = narrowed(variant_of(oracle), at[k]);
    }
}

static void narrow_term_count(const reference *oracle, element *work) {
    work->count = narrowed_count(variant_of(oracle), work->count);
}

static void stop_terms_at_limit(const reference *oracle, element *work) {
    work->count = KARAT_MIN(work->count, counter_limit(variant_of(oracle)));
}

static void narrow_divisor(const reference *oracle, element *work) {
    work->divisor = narrowed_count(variant_of(oracle), work->divisor);
}

static void narrow_term_numbers(const reference *oracle, const element *work, size_t *at) {
    for (size_t k = 0; k < work->count; k++) {
        at[k] = at[narrowed(variant_of(oracle), k)];
    }
}

static void narrow_both_term_numbers(const reference *oracle, element *work) {
    narrow_term_numbers(oracle, work, work->at[0]);
    narrow_term_numbers(oracle, work, work->at[1]);
}

static void narrow_one_term_number(const reference *oracle, element *work) {
    narrow_term_numbers(oracle, work, work->at[kernel_of(oracle)->what->input]);
}

static void narrow_coordinate(const reference *oracle, element *work) {
    const loop which = kernel_of(oracle)->what->over;
    const karat_shape *x = &oracle->call.inputs[0].shape;
    size_t step = shape_product(x, which == OVER_ROWS ? 2 : 3, 4);
    for (size_t k = 0; k < work->count; k++) {
        size_t *at = &work->at[0][k];
        size_t position = *at == NOWHERE ? 0 : place_in_loop(x, which, *at).position;
        size_t kept = narrowed(variant_of(oracle), position);
        *at = kept == NOWHERE ? NOWHERE : *at - (position - kept) * step;
    }
}

#define LONG_FOLDS (IS_GEMM | NORMALIZES_ROWS | REDUCES_AXES)

#define BYTES .variants = {UINT8, INT8}, .words = counters, .plant = is_large
#define HALFWORDS                                                                                  \
    .variants = {UINT16, INT16}, .words = counters, .plant = is_large, .once_per_op = true
#define UNSIGNED .variants = {UINT16, UINT8}, .words = counters, .plant = is_large

static const fault faults[] = {
    {"Holding the number of elements in #", EVERY_OP, ANY, PLAIN, .unscored = REDUCES_AXES, BYTES,
     .skips = past_narrow_count},
    {"Holding the number of elements in #", EVERY_OP, ANY, COMMON,
     .scored = IS_ELEMENTWISE | MOVES_DATA, HALFWORDS, .skips = past_narrow_count},
    {"Holding the number of channels in #", HAS_WEIGHTS | IS_POOL, ANY, PLAIN, BYTES,
     .skips = past_narrow_count, .over = OVER_CHANNELS},
    {"Stopping where # runs out", EVERY_OP, ANY, COMMON, .unscored = NEVER_SCORED,
     .variants = {UINT16, UINT8, INT16, INT8}, .words = counters, .plant = is_large,
     .skips = past_limit},
    {"Holding the offset into the output in #", EVERY_OP, ANY, COMMON, .except = NORMALIZES_ROWS,
     .unscored = NEVER_SCORED, UNSIGNED, .after.locate = store_at_narrow_place,
     .skips = past_limit},
    {"Holding the element's number in #", EVERY_OP, ANY, COMMON, .unscored = NEVER_SCORED, UNSIGNED,
     .after.locate = narrow_output_index},
    {"Holding the offset into the first input in #", EVERY_OP, ANY, COMMON, BYTES,
     .after.locate = narrow_places},
    {"Holding the offset into the first input in #", EVERY_OP, ANY, COMMON,
     .unscored = IS_ELEMENTWISE | MOVES_DATA, HALFWORDS, .after.locate = narrow_places},
    {"Holding the offset into the second input in #", HAS_WEIGHTS | IS_BINARY | HAS_MASK, ANY,
     COMMON, BYTES, .after.locate = narrow_places, .input = 1},
    {"Holding the offset into the second input in #", HAS_WEIGHTS | IS_BINARY | HAS_MASK, ANY,
     COMMON, .scored = IS_GEMM, HALFWORDS, .after.locate = narrow_places, .input = 1},
    {"Holding the number of terms in #", FOLDS_TERMS, ANY, COMMON, .scored = LONG_FOLDS, BYTES,
     .after.load = narrow_term_count},
    {"Holding the number of terms in #", FOLDS_TERMS, ANY, COMMON, .scored = REDUCES_AXES | IS_GEMM,
     .unscored = HAS_WINDOW, HALFWORDS, .after.load = narrow_term_count},
    {"Taking only the terms that # can count", FOLDS_TERMS, ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {UINT8, INT8, UINT16, INT16}, .words = counters, .plant = is_large,
     .after.load = stop_terms_at_limit},
    {"Holding the term's number in #", FOLDS_TERMS, ANY, COMMON, .unscored = NEVER_SCORED, UNSIGNED,
     .after.locate = narrow_both_term_numbers},
    {"Holding the term's number in # to read the input", HAS_WEIGHTS, ANY, PLAIN,
     .unscored = NEVER_SCORED, UNSIGNED, .after.locate = narrow_one_term_number},
    {"Holding the term's number in # to read the weights", HAS_WEIGHTS, ANY, PLAIN,
     .unscored = NEVER_SCORED, UNSIGNED, .after.locate = narrow_one_term_number, .input = 1},
    {"Counting the window's cells in #", AVERAGES, ANY, PLAIN, .except = REDUCES_AXES, BYTES,
     .after.locate = narrow_divisor},
    {"Holding the column in #", HAS_WINDOW, ANY, PLAIN, BYTES, .after.locate = narrow_coordinate,
     .over = OVER_COLUMNS},
    {"Holding the row in #", HAS_WINDOW, ANY, PLAIN, .unscored = NEVER_SCORED, BYTES,
     .after.locate = narrow_coordinate, .over = OVER_ROWS},
};

const fault_kind index_faults = {"index", faults, COUNT_OF(faults)};
