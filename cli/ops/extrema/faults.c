#include "conform/faults/kinds.h"
#include "ops/extrema/search.h"

#include <math.h>

static void start_at_zero(const reference *oracle, element *work) {
    search_terms(oracle, work, (cell){0}, is_beyond);
}

static bool is_not_short(const reference *oracle, cell value, cell best) {
    return is_beyond(oracle, value, best) ||
           (value.real == best.real && value.integer == best.integer);
}

static bool is_short(const reference *oracle, cell value, cell best) {
    return is_beyond(oracle, best, value);
}

static bool is_beyond_unsigned(const reference *oracle, cell value, cell best) {
    return is_beyond(oracle, (cell){.integer = (uint8_t)value.integer},
                     (cell){.integer = (uint8_t)best.integer});
}

static bool is_beyond_or_nan(const reference *oracle, cell value, cell best) {
    return is_beyond(oracle, value, best) || (isnan(value.real) && !isnan(best.real));
}

enum { NOT_SHORT, SHORT, UNSIGNED, OR_NAN };

static void test_wrongly(const reference *oracle, element *work) {
    static search_test *const tests[] = {is_not_short, is_short, is_beyond_unsigned,
                                         is_beyond_or_nan};
    search_terms(oracle, work, term_of(oracle, work, 0), tests[variant_of(oracle)]);
}

static void narrow_place(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->integer %= 256;
}

static void give_offset(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->integer = (int64_t)work->at[0][work->integer];
}

#define ARGS OP_ARG_MAX, OP_ARG_MIN
#define SEARCHES OP_REDUCE_MAX, OP_REDUCE_MIN, ARGS

static const fault faults[] = {
    {"Starting the search at 0", EVERY_OP, ANY, COMMON, OWN(saturation_faults, SEARCHES),
     .unless = X_UINT8, .steps.combine = start_at_zero},
    {"Taking the last of equal values", EVERY_OP, ANY, COMMON, OWN(special_value_faults, ARGS),
     .variants = {NOT_SHORT}, .steps.combine = test_wrongly},
    {"Seeking the opposite extreme", EVERY_OP, ANY, PLAIN, OWN(unexplained_faults, SEARCHES),
     .unscored = NEVER_SCORED, .variants = {SHORT}, .steps.combine = test_wrongly},
    {"Comparing int8 as unsigned, as a plain char is on Arm,", EVERY_OP, X_INT8, PLAIN,
     OWN(overflow_faults, SEARCHES), .variants = {UNSIGNED}, .steps.combine = test_wrongly},
    {"Letting NaN win, as NumPy does,", EVERY_OP, X_FLOAT, COMMON,
     OWN(special_value_faults, SEARCHES), .variants = {OR_NAN}, .steps.combine = test_wrongly},
    {"Holding the index in a uint8", EVERY_OP, ANY, PLAIN, OWN(index_faults, ARGS),
     .steps.combine = narrow_place},
    {"Giving the place in all of x, not along the axis,", EVERY_OP, ANY, PLAIN,
     OWN(layout_faults, ARGS), .steps.combine = give_offset},
};

static const exemption exemptions[] = {
    {OP_REDUCE_MAX, "Counting twice"},
    {OP_REDUCE_MIN, "Counting twice"},
    {OP_ARG_MAX, "Counting twice"},
    {OP_ARG_MIN, "Counting twice"},
    {OP_ARG_MAX, "Taking the last block"},
    {OP_ARG_MIN, "Taking the last block"},
    {0},
};

const family_faults extrema_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
