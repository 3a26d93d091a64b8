/* Causes that show in the values of the wrong elements. */
#include "conform/diagnose/mismatch.h"

#include <math.h>
#include <stdlib.h>

static bool is_computed_integer(const mismatch *facts) {
    return karat_dtype_is_integer(facts->got->dtype) && facts->sound.params.form != FORM_COPY;
}

static bool near_ties_of_floats(mismatch *facts) {
    for (size_t i = 0; i < facts->wrong_count; i++) {
        int64_t apart = tensor_float_rank(facts->got, facts->wrong[i]) -
                        tensor_float_rank(facts->want, facts->wrong[i]);
        if (llabs(apart) > 1 || !isfinite(tensor_get(facts->got, facts->wrong[i]))) {
            return false;
        }
    }
    return facts->wrong_count > 1 && facts->sound.params.form == FORM_REAL &&
           conclude(facts, "rounding", "Every wrong element is the right one's neighbour.");
}

bool by_near_ties(mismatch *facts) {
    if (!is_computed_integer(facts)) {
        return facts->is_float && near_ties_of_floats(facts);
    }
    double bits = 0;
    int directions[2] = {0, 0}; /* of the errors of positive and of negative values */
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (!about->wrong) {
            continue;
        }
        double miss = fabs(about->got - about->exact);
        if (fabs(about->got - about->want) > 1) {
            return false;
        }
        directions[about->exact < about->zero_point] |= about->got > about->want ? 1 : 2;
        bits += miss < 1 + about->slack ? 1 - log2(fmin(2 * fabs(miss - 0.5) + 0.02, 1)) : -4;
    }
    if (facts->wrong_count < 2 || facts->sound.params.form == FORM_INTEGER) {
        return false;
    }
    if (bits >= 4) {
        return conclude(facts, "rounding",
                        "Every wrong element is off by 1, and near where it would round that way.");
    }
    return facts->wrong_count >= 6 && directions[0] == 0 && directions[1] != 3 &&
           conclude(facts, "rounding",
                    "Only negative values are wrong, all by 1 in one direction.");
}

bool by_wrapped_values(mismatch *facts) {
    double range = ldexp(1, (int)karat_dtype_bits(facts->got->dtype));
    if (!is_computed_integer(facts) || range > 65536) {
        return false;
    }
    size_t unclamped = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (about->wrong && fabs(about->got - about->want) > 2) {
            if (!(fabs(remainder(about->got - about->exact, range)) <= 1.5)) {
                return false;
            }
            unclamped++;
        }
    }
    return unclamped > 1 && conclude(facts, "saturation",
                                     "The wrong elements were not clamped, but kept or wrapped.");
}

/* All values beyond the output's own extremes, and no others, have become those. */
bool by_false_limit(mismatch *facts) {
    double low = INFINITY;
    double high = -INFINITY;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        low = fmin(low, about->got);
        high = fmax(high, about->got);
    }
    size_t spared = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        if (about->wrong &&
            (isnan(about->want) || about->got != fmin(fmax(about->want, low), high))) {
            return false;
        }
        spared += about->got > low && about->got < high;
    }
    const resolved *params = &facts->sound.params;
    bool clamps = call_has(facts->call, RESCALES | HAS_ACTIVATION) || isfinite(params->real_min) ||
                  isfinite(params->real_max);
    return clamps && facts->wrong_count > 1 && spared * facts->wrong_count >= 12 &&
           conclude(facts, "saturation", "The values are clamped to between %.9g and %.9g.", low,
                    high);
}

bool by_other_side(mismatch *facts) {
    if (!call_has(facts->call, HAS_MASK)) {
        return false;
    }
    reference oracle = facts->sound;
    for (size_t i = 0; i < facts->wrong_count; i++) {
        const element *work = reference_compute(&oracle, facts->wrong[i]);
        stored_value other = work->operands[work->terms[0][0] > 0 ? 2 : 1];
        double got = tensor_get(facts->got, work->index);
        if (!same_number(got, stored_number(other, facts->got->dtype))) {
            return false;
        }
    }
    return karat_dtype_bits(facts->got->dtype) * facts->wrong_count > 8 &&
           !dtype_is_truth(facts->got->dtype) &&
           conclude(facts, "mask",
                    "Every wrong element comes from the side that the mask does not pick.");
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left;
    double b = *(const double *)right;
    return isunordered(a, b) ? (isnan(a) != 0) - (isnan(b) != 0) : (a > b) - (a < b);
}

static double *sorted_values(const mismatch *facts, const karat_tensor *tensor) {
    double *values = pool_alloc(facts->memory, facts->wrong_count, sizeof(double));
    for (size_t i = 0; i < facts->wrong_count; i++) {
        values[i] = tensor_get(tensor, facts->wrong[i]);
    }
    qsort(values, facts->wrong_count, sizeof(double), ascending);
    return values;
}

bool by_misplaced_values(mismatch *facts) {
    const double *got = sorted_values(facts, facts->got);
    const double *want = sorted_values(facts, facts->want);
    double slack = facts->limits.has_bound ? 1e-4 : facts->limits.ulp > 0 ? 1e-6 : 0;
    double scale = facts->limits.has_bound ? fabs(want[facts->wrong_count / 4]) : 0;
    size_t distinct = 1;
    for (size_t i = 0; i < facts->wrong_count; i++) {
        if (ascending(&got[i], &want[i]) != 0 &&
            !(fabs(got[i] - want[i]) <= slack * fmax(fabs(want[i]), scale))) {
            return false;
        }
        distinct += i > 0 && got[i] > got[i - 1];
    }

    /* Small errors sort alike too: the elements themselves must be far from right. */
    size_t far = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        far += about->wrong &&
               !(fabs(about->got - about->want) <= 100 * slack * fmax(fabs(about->want), scale));
    }
    return distinct > 2 && far > 2 &&
           conclude(facts, "layout", "The values are all there, but in other places.");
}

static bool approximates(const mismatch *facts) {
    return call_has(facts->call, APPROXIMATES | NORMALIZES_ROWS);
}

static bool is_small_error(const mismatch *facts, const observation *about) {
    double error = fabs(about->got - about->want);
    if (!facts->is_float) {
        return error <= fmax(3, 0.03 * fabs(about->want - about->zero_point));
    }
    if (approximates(facts)) {
        return error <= 0.07 * fabs(about->want) || error <= 1e-5;
    }
    bool sums = facts->sound.params.depth > 1;
    return error <=
               0x1p-7 * (sums ? about->magnitude / sqrt((double)facts->sound.params.depth) : 0) ||
           error <= 0x1p-7 * fabs(about->want);
}

bool by_small_errors(mismatch *facts) {
    if (facts->is_float ? facts->sound.params.form != FORM_REAL
                        : !approximates(facts) || !is_computed_integer(facts)) {
        return false;
    }
    size_t wrong = 0;
    size_t small = 0;
    size_t inexact = 0;
    const observation *worst = NULL;
    double largest = 0;
    for (const observation *about = facts->observed; about < facts->observed_end; about++) {
        bool is_small = is_small_error(facts, about);
        double error = fabs(about->got - about->want) / fmax(fabs(about->want), 0x1p-149);
        wrong += about->wrong;
        small += about->wrong && is_small;
        inexact += !about->wrong && error > 0x1p-22;
        if (about->wrong && is_small && error >= largest) {
            largest = error;
            worst = about;
        }
    }

    /* A lone small error needs company that nearly failed, or an output of which it is much. */
    bool telling = small > 1 || inexact > 1 ||
                   (facts->is_float && largest < (facts->count < 4 ? 0x1p-10 : 0x1p-19));
    if (worst == NULL || !telling ||
        2 * small < wrong * (approximates(facts) ? 1 : 2) - wrong / 8) {
        return false;
    }
    return conclude(
        facts, "accuracy",
        "%s errors are small, as those of a poor approximation or too few bits are: %.9g for %.9g.",
        small == wrong ? "The" : "Most", worst->got, worst->want);
}
