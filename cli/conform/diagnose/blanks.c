/* Parts of the output that hold what memory held before. */
#include "conform/diagnose/mismatch.h"

#include <math.h>

/* Fewer equal elements than this may well be a computed value, or the tail of a short loop. */
enum { LONG_RUN = 16 };

/* Where the run of one value starts that the output ends with. */
static size_t start_of_last_run(const mismatch *facts) {
    const double value = tensor_get(facts->got, facts->count - 1);
    size_t start = facts->count - 1;
    while (start > 0 && same_number(tensor_get(facts->got, start - 1), value)) {
        start--;
    }
    return start;
}

/* Whether the wanted values from there on are too varied for a computation to give one for all. */
static bool should_vary(const mismatch *facts, size_t start) {
    size_t changes = 0;
    for (size_t i = start + 1; i < facts->count; i++) {
        changes += !same_number(tensor_get(facts->want, i), tensor_get(facts->want, i - 1));
    }
    return facts->count - start >= LONG_RUN && 4 * changes >= facts->count - start;
}

/* Many faults give an output of zeros, and it is no evidence for any one of them. */
bool by_blank_output(mismatch *facts) {
    return tensor_get(facts->got, 0) == 0 && start_of_last_run(facts) == 0 &&
           should_vary(facts, 0) &&
           conclude(facts, "unwritten",
                    "Every element is 0, as if nothing was stored or nothing was added up.");
}

/* Unlike by_blank_region, this holds whatever the first rows have. */
bool by_blank_end(mismatch *facts) {
    const karat_shape *shape = &facts->got->shape;
    const size_t row = shape->rank > 1 ? shape_last(shape) : facts->count;
    const size_t start = (start_of_last_run(facts) + row - 1) / row * row;
    return start > 0 && start < facts->count && should_vary(facts, start) &&
           looks_blank(facts, start) &&
           conclude(facts, "unwritten",
                    "Every element after the first %zu row(s) is %.9g, as if it was never stored.",
                    start / row, tensor_get(facts->got, start));
}

/* An approximation may give up on a function's tail, and return 0 there. */
static bool by_cut_off_values(mismatch *facts) {
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (about->wrong && !(about->got == 0 && fabs(about->want) < 1e-3)) {
            return false;
        }
    }
    return facts->is_float && by_input_range(facts);
}

bool by_blank_region(mismatch *facts) {
    double value = tensor_get(facts->got, facts->wrong[0]);
    size_t runs = 1;
    for (size_t i = 1; i < facts->wrong_count; i++) {
        if (!same_number(tensor_get(facts->got, facts->wrong[i]), value)) {
            return false;
        }
        runs += facts->wrong[i] != facts->wrong[i - 1] + 1;
    }
    if (!looks_blank(facts, facts->wrong[0])) {
        return false;
    }
    bool poison = value != 0 && !isnan(value) &&
                  value != tensor_zero_point_at(&facts->call->output, facts->wrong[0]);
    if (by_tail(facts) || by_position_limit(facts) ||
        (!poison && (by_special_inputs(facts) || by_border(facts) || by_other_side(facts) ||
                     by_clamped_elements(facts) || by_cut_off_values(facts)))) {
        return true;
    }

    /* A kernel can also compute zeros and NaNs, but hardly in whole stretches. */
    bool enough = poison ? facts->wrong_count * karat_dtype_bits(facts->got->dtype) >= 16
                         : (value == 0 || isnan(value)) &&
                               facts->wrong_count >= (runs == 1 ? 3 : 4) * runs &&
                               facts->wrong_count < facts->count;
    return enough &&
           conclude(facts, "unwritten",
                    "Every wrong element is %.9g, as memory is that was %s and never stored to.",
                    value, value != 0 ? "poisoned" : "zeroed");
}
