/*
 * How far a sound float32 kernel can be from the oracle; docs/tolerances.md has the derivations.
 * Each op bounds the error of its float32 result, and both ends of that interval are then
 * activated and encoded as the result is.
 */
#include "oracle/definition.h"
#include "oracle/oracle.h"
#include "util/random.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Past so many terms, the bound for the worst order would hide plain mistakes. */
enum { LONG_SUM = 1024 };

typedef struct estimate {
    reference oracle;
    double grain;           /* every term is a multiple of this; 0 if that is of no help */
    double extra;           /* roundings of each term besides that of its product */
    approximation accuracy; /* of an approximated function */
    size_t row;             /* the row that `of_row` belongs to */
    double of_row;
} estimate;

/* The largest power of two, up to 2^64, that divides every finite value of an input. */
static double input_grain(const reference *oracle, size_t input) {
    const karat_tensor *tensor = &oracle->call.inputs[input];
    const size_t count = input < oracle->call.input_count ? tensor_count(tensor) : 0;
    int lowest = 64;
    for (size_t i = 0; i < count; i++) {
        const float value = input < 3 ? oracle->values[input][i] : decode_real(tensor, i);
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        int exponent = (int)(bits >> 23 & 0xff);
        int last_bit = (exponent > 0 ? exponent : 1) - 150 + __builtin_ctz(bits | 1U << 23);
        lowest = bits << 1 != 0 && last_bit < lowest ? last_bit : lowest;
    }
    return ldexp(1, lowest);
}

static void survey_terms(estimate *state) {
    const reference *oracle = &state->oracle;
    const op_call *call = &oracle->call;
    bool linear = call_has(call, MULTIPLIES);
    state->grain = input_grain(oracle, 0);
    if (linear) {
        state->grain = fmin(state->grain * input_grain(oracle, 1), input_grain(oracle, 2));
    }
    /* Where the inputs are x0, x1 and so on, each gives a term. */
    for (size_t i = 1; call->op->inputs[0] == NULL && i < call->input_count; i++) {
        state->grain = fmin(state->grain, input_grain(oracle, i));
    }
    for (size_t i = 0; i < (linear ? call->input_count : 1); i++) {
        /* A kernel may apply a scale to the sum instead of to each term. */
        bool has_scale = karat_tensor_is_quantized(&call->inputs[i]) ||
                         (i == 2 && karat_dtype_is_integer(call->inputs[i].dtype));
        state->extra += has_scale ? 2 : 0;
    }
    state->extra += oracle->params.averages ? 2 : 0;
    if (state->extra > 0 || state->grain < FLOAT32_TINY) {
        state->grain = 0;
    }
}

static double term_of(const reference *oracle, const element *work, size_t k) {
    return (double)work->terms[0][k] *
           (call_has(&oracle->call, MULTIPLIES) ? work->terms[1][k] : 1);
}

/*
 * Roundings that do not cancel, as when the same term is added again and again. This is the most
 * that a float32 chain has lost per term at any point, times the number of terms, so that it holds
 * for shorter chains side by side too. Chains run both ways, over all terms and over each sign's.
 */
static double drift(const reference *oracle, const element *work) {
    double worst = 0;
    for (int backward = 0; backward < 2; backward++) {
        float chains[3] = {0};
        double sums[3] = {0};
        chains[0] = (float)(sums[0] = work->bias.real);
        for (size_t k = 0; k < work->count; k++) {
            const double term = term_of(oracle, work, backward ? work->count - 1 - k : k);
            const size_t of_sign = term > 0 ? 1 : 2;
            chains[0] = (float)(chains[0] + term);
            sums[0] += term;
            chains[of_sign] = (float)(chains[of_sign] + term);
            sums[of_sign] += term;
            const double lost = fabs(chains[1] - sums[1]) + fabs(chains[2] - sums[2]);
            worst = fmax(worst, fmax(lost, fabs(chains[0] - sums[0])) / (double)(k + 1));
        }
    }
    return worst * (double)work->count;
}

static double sum_error(const estimate *state, const element *work) {
    const op_call *call = &state->oracle.call;
    bool linear = call_has(call, MULTIPLIES);
    double total = work->bias.real;
    double magnitude = fabs(total);
    size_t nonzero = total != 0;
    for (size_t k = 0; k < work->count; k++) {
        double term = term_of(&state->oracle, work, k);
        total += term;
        magnitude += fabs(term);
        nonzero += term != 0;
    }

    /* No partial sum, in any order, exceeds the terms of one sign together. */
    double one_sign = (magnitude + fabs(total)) / 2;
    if (nonzero == 0 || one_sign <= state->grain / FLOAT32_UNIT) {
        return 0;
    }
    double terms = (double)nonzero;
    double roundings = state->extra + (linear ? 1 : 0);
    double peak = fmin(magnitude, one_sign + (terms + roundings) * FLOAT32_UNIT * magnitude);
    double of_additions = FLOAT32_UNIT * (terms - 1) * peak;
    if (nonzero > LONG_SUM) {
        const double by_chance = 4 * FLOAT32_UNIT * sqrt(terms) * one_sign;
        of_additions = fmin(of_additions, by_chance + 1.5 * drift(&state->oracle, work));
    }
    double error = (of_additions + FLOAT32_UNIT * roundings * magnitude) * (1 + 0x1p-10);
    error /= state->oracle.params.averages ? (double)work->divisor : 1;
    return error + (roundings > 0 ? terms * FLOAT32_TINY : 0);
}

static double result_error(estimate *state, const element *work) {
    const reference *oracle = &state->oracle;
    if (state->row != oracle->summed_row) {
        state->row = oracle->summed_row;
        state->of_row = NAN;
    }
    if (definition_of(&oracle->call)->error != NULL) {
        return definition_of(&oracle->call)->error(oracle, work, &state->of_row);
    }
    if (state->accuracy.ulp > 0) {
        double spacing = fmax(2 * FLOAT32_UNIT * fabs(work->scaled.real), FLOAT32_TINY);
        return (double)state->accuracy.ulp * spacing + state->accuracy.abs;
    }
    return sum_error(state, work);
}

static float stored_error(estimate *state, const karat_tensor *want, size_t index) {
    const reference *oracle = &state->oracle;
    const element *work = reference_compute(&state->oracle, index);
    double error = result_error(state, work);
    double own = stored_number(work->stored, want->dtype);
    if (!isfinite(work->scaled.real) || !isfinite(own) || !(error > 0)) {
        return 0;
    }
    if (dtype_is_truth(want->dtype)) {
        return fabs(work->scaled.real) <= error;
    }
    double low = stored_number(store_real(oracle, index, work->scaled.real - error), want->dtype);
    double high = stored_number(store_real(oracle, index, work->scaled.real + error), want->dtype);

    /* A wanted value that no sound kernel gives must not stretch the bound. */
    double wanted = tensor_get(want, index);
    double centre = isfinite(wanted) && wanted >= low && wanted <= high ? wanted : own;
    double widest = fmax(isfinite(low) ? fabs(centre - low) : 2 * error,
                         isfinite(high) ? fabs(high - centre) : 2 * error);
    float bound = (float)fmin(widest, FLT_MAX);
    return bound < widest && bound < FLT_MAX ? nextafterf(bound, INFINITY) : bound;
}

typedef struct shaker {
    composer base;
    rng source;
} shaker;

/* Moves each element up or down by all that its part's tolerance allows, and by a rounding. */
static void shake(composer *self, const op_call *part, karat_tensor *output) {
    const tolerance limits = oracle_tolerance(part, 0, output, self->memory);
    for (size_t i = 0; i < tensor_count(output); i++) {
        const double value = tensor_get(output, i);
        const double spacing = fmax(2 * FLOAT32_UNIT * fabs(value), FLOAT32_TINY);
        const double error = (double)(limits.ulp + 1) * spacing + limits.abs +
                             (limits.has_bound ? tensor_get(&limits.bound, i) : 0);
        const bool up = rng_one_in(&((shaker *)self)->source, 2);
        tensor_set(output, i, isfinite(value) ? value + (up ? error : -error) : value);
    }
}

/*
 * A bound for the worst case would grow exponentially with a recurrence's steps, while errors die
 * out. So this one measures how far the parts' own tolerances move the result.
 */
static tolerance composite_tolerance(const op_call *call, size_t output, pool *memory) {
    enum { TRIES = 8, MARGIN = 4 };
    SCOPED pool scratch = {0};
    reference oracle = reference_open_output(call, output, &scratch);
    const karat_tensor right = oracle.composed;
    tolerance limits = {.has_bound = true, .bound = {.shape = right.shape}};
    float *bounds = tensor_allocate(&limits.bound, memory);
    for (uint64_t seed = 0; seed < TRIES; seed++) {
        shaker by = {{&scratch, shake}, rng_for(seed, call->op->name)};
        reference_compose(&oracle, &by.base);
        for (size_t i = 0; i < tensor_count(&right); i++) {
            const double moved = fabs(tensor_get(&oracle.composed, i) - tensor_get(&right, i));
            bounds[i] = isfinite(moved) ? fmaxf(bounds[i], (float)fmin(MARGIN * moved, FLT_MAX))
                                        : bounds[i];
        }
    }
    return limits;
}

tolerance oracle_tolerance(const op_call *call, size_t output, const karat_tensor *want,
                           pool *memory) {
    const definition *own = definition_of(call);
    if (own->compose != NULL && call_form(call) == FORM_REAL) {
        return composite_tolerance(call, output, memory);
    }
    const approximation accuracy =
        call_has(call, APPROXIMATES) ? own->approximates(call->op->id) : (approximation){0};
    if (call_form(call) != FORM_REAL ||
        !(accuracy.ulp > 0 || call_has(call, SUMS_TERMS) || own->error != NULL)) {
        return (tolerance){0};
    }
    if (accuracy.ulp > 0 && want->dtype == KARAT_FLOAT32) {
        return (tolerance){.ulp = accuracy.ulp, .abs = accuracy.abs};
    }
    SCOPED pool scratch = {0};
    estimate state = {
        .oracle = reference_open(call, &scratch), .accuracy = accuracy, .row = NOWHERE};
    if (call_has(call, SUMS_TERMS)) {
        survey_terms(&state);
    }
    tolerance limits = {.bound = {.dtype = KARAT_FLOAT32, .shape = want->shape}};
    float *bounds = tensor_allocate(&limits.bound, memory);
    size_t count = tensor_count(want);
    for (size_t i = 0; i < count; i++) {
        bounds[i] = stored_error(&state, want, i);
        limits.has_bound |= bounds[i] > 0;
    }
    return limits.has_bound ? limits : (tolerance){0};
}
