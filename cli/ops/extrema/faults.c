#include "conform/faults/kinds.h"
#include "ops/extrema/search.h"

#include <math.h>

static void start_at_zero(const reference *oracle, element *work) {
    search_terms(oracle, work, (stored_value){0}, is_beyond);
}

static bool is_not_short(const reference *oracle, stored_value value, stored_value best) {
    return is_beyond(oracle, value, best) ||
           (value.real == best.real && value.integer == best.integer);
}

static bool is_short(const reference *oracle, stored_value value, stored_value best) {
    return is_beyond(oracle, best, value);
}

static bool is_beyond_unsigned(const reference *oracle, stored_value value, stored_value best) {
    return is_beyond(oracle, (stored_value){.integer = (uint8_t)value.integer},
                     (stored_value){.integer = (uint8_t)best.integer});
}

static bool is_beyond_or_nan(const reference *oracle, stored_value value, stored_value best) {
    return is_beyond(oracle, value, best) || (isnan(value.real) && !isnan(best.real));
}

enum { NOT_SHORT, SHORT, UNSIGNED, OR_NAN };

static void test_wrongly(const reference *oracle, element *work) {
    static search_test *const tests[] = {is_not_short, is_short, is_beyond_unsigned,
                                         is_beyond_or_nan};
    search_terms(oracle, work, term_of(oracle, work, 0), tests[variant_of(oracle)]);
}

static void give_offset(const reference *oracle, element *work) {
    (void)oracle;
    work->integer = (int64_t)work->at[0][work->integer];
}

#define ARGS OP_ARG_MAX, OP_ARG_MIN
#define SEARCHES OP_REDUCE_MAX, OP_REDUCE_MIN, ARGS

static const fault faults[] = {
    {"Starting the search at 0", OWN(saturation_faults, SEARCHES), ANY, COMMON, .unless = X_UINT8,
     .after.combine = start_at_zero},
    {"Taking the last of equal values", OWN(special_value_faults, ARGS), ANY, COMMON,
     .variants = {NOT_SHORT}, .after.combine = test_wrongly},
    {"Seeking the opposite extreme", OWN(unexplained_faults, SEARCHES), ANY, PLAIN,
     .unscored = NEVER_SCORED, .variants = {SHORT}, .after.combine = test_wrongly},
    {"Comparing int8 as unsigned, as a plain char is on Arm,", OWN(overflow_faults, SEARCHES),
     X_INT8, PLAIN, .variants = {UNSIGNED}, .after.combine = test_wrongly},
    {"Letting NaN win, as NumPy does,", OWN(special_value_faults, SEARCHES), X_FLOAT, COMMON,
     .variants = {OR_NAN}, .after.combine = test_wrongly},
    {"Holding the index in a uint8", OWN(index_faults, ARGS), ANY, PLAIN, .variants = {8},
     .after.combine = wrap_unsigned_sum},
    {"Giving the place in all of x, not along the axis,", OWN(layout_faults, ARGS), ANY, PLAIN,
     .after.combine = give_offset},
};

static const mistake_set exemptions[] = {
    {"Counting twice", OPS(SEARCHES)},
    {"Taking the last block", OPS(ARGS)},
    {0},
};

const family_faults extrema_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
