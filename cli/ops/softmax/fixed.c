/* The fixed-point softmaxes (docs/rounding.md). */
#include "ops/fixed_math.h"
#include "ops/softmax/terms.h"

#include <math.h>

static bool reads_int16(const reference *oracle) {
    return oracle->call.inputs[0].dtype == KARAT_INT16;
}

static float exp_from_minus_10(int half_steps) {
    return (float)portable_exp(half_steps * 10.0 / 1024 - 10);
}

static float reciprocal_from_1(int half_steps) {
    return 1 / (1 + (float)half_steps / 1024);
}

/* In Q0.15: the function at a step, less half of what a chord to the next misses at its middle. */
static int64_t knot(float (*function)(int half_steps), int step) {
    const float own = roundf(function(2 * step) * 0x1p15F);
    const float chord = roundf((own + function(2 * step + 2) * 0x1p15F) / 2);
    const float miss = step < 512 ? chord - roundf(function(2 * step + 1) * 0x1p15F) : 0;
    return (int64_t)fminf(own - roundf(miss / 2), INT16_MAX);
}

/* `place` is cut to 0 to 65535, over the function's 512 steps. */
static int32_t interpolated(float (*function)(int half_steps), int64_t place) {
    const int cut = (int)clamp_integer(place, 0, 65535);
    const int64_t past = cut % 128;
    return (int32_t)rounded_shift(
        knot(function, cut / 128) * (128 - past) + knot(function, cut / 128 + 1) * past, 7);
}

/* Q0.15 from int16, and Q0.31 from int8. */
static int32_t exponential(const reference *oracle, float value, float pivot) {
    const int64_t difference = (int64_t)value - (int64_t)pivot;
    const int32_t scaled = scaling_apply(&oracle->params.scalings[0], difference);
    if (reads_int16(oracle)) {
        return interpolated(exp_from_minus_10, (int64_t)scaled + 65535);
    }
    return difference < oracle->params.diff_min ? 0 : fixed_exp(scaled, 26);
}

int64_t fixed_summand(const reference *oracle, float value, float pivot) {
    return rounded_shift(exponential(oracle, value, pivot), reads_int16(oracle) ? 0 : 12);
}

static int64_t logarithm_of_share(const reference *oracle, float value, float pivot, int64_t sum) {
    const int64_t difference = (int64_t)value - (int64_t)pivot;
    const int64_t exponent = scaling_apply(&oracle->params.scalings[0], difference);
    return difference < oracle->params.diff_min
               ? -256
               : rounded_shift(exponent - fixed_log((uint64_t)sum), 22);
}

int64_t fixed_result(const reference *oracle, float value, float pivot, int64_t sum) {
    /* Only a planted fault, by leaving the pivot out, makes a sum so small. */
    if (sum < (reads_int16(oracle) ? 1 : 1 << 19)) {
        return 0;
    }
    if (oracle->call.op->id == OP_LOG_SOFTMAX) {
        return logarithm_of_share(oracle, value, pivot, sum);
    }
    const int32_t own = exponential(oracle, value, pivot);
    const int power = highest_bit((uint64_t)sum);
    if (reads_int16(oracle)) {
        const int64_t fraction = rounded_shift(sum << 16, power) - 65536;
        return rounded_shift((int64_t)own * interpolated(reciprocal_from_1, fraction), power);
    }
    const int32_t share = rounded_high_product(fixed_reciprocal((uint64_t)sum), own);
    return rounded_shift(share, power + 12 - (int)karat_dtype_bits(oracle->call.output.dtype));
}
