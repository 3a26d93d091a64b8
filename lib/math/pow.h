/* pow, as the exp of a product with a log, both in pairs. */
#ifndef KARAT_MATH_POW_H
#define KARAT_MATH_POW_H

#include "math/exp.h"
#include "math/log.h"
#include "math/precise.h"

/* Pairs cannot tell on which side of overflow a result lies that is this close to it. */
static KARAT_NOINLINE vf32 pow_settle_overflow(vs32 close, vf32 size, vf32 b, vf32 y) {
    int32_t closes[LANES];
    float sizes[LANES];
    float exponents[LANES];
    float results[LANES];
    vs32_store(closes, close);
    vf32_store(sizes, size);
    vf32_store(exponents, b);
    vf32_store(results, vf32_lower_to(y, vf32_splat(FLOAT_MAX)));
    for (size_t lane = 0; lane < LANES; lane++) {
        if (closes[lane] != 0 && karat_precise_pow_overflows(sizes[lane], exponents[lane])) {
            results[lane] = KARAT_INFINITY;
        }
    }
    return vf32_select(close, vf32_load(results), y);
}

/* |a|^b for all arguments but NaN and those whose result is 1 by rule. */
KARAT_INLINE vf32 pow_of_size(vf32 size, vf32 b, pair log, vf32 fraction, vs32 exponent) {
    vf32 rough_log = vf32_select(size == 0.0F, b * -KARAT_INFINITY, log.hi);
    rough_log = vf32_select(size <= FLOAT_MAX, rough_log, b * size);
    const vf32 y = exp_assemble(rough_log, fraction, exponent);
    const vf32 margin = vf32_abs((rough_log - 128 * ln2_parts[0]) + (log.lo - 128 * ln2_parts[1]));
    const vs32 close = margin < 0x1p-23F;
    return RARELY(vs32_any(close)) ? pow_settle_overflow(close, size, b, y) : y;
}

/* C's rules for negative bases, NaN and 1, given y = |a|^b. */
KARAT_INLINE vf32 pow_apply_rules(vf32 a, vf32 b, vf32 y) {
    const vf32 b_size = vf32_abs(b);
    const vs32 whole = vf32_past_integer(b_size) == 0.0F;
    const vs32 odd = whole & (vf32_past_integer(b_size * 0.5F) != 0.0F);
    const vs32 unreal = (a < 0.0F) & (a >= -FLOAT_MAX) & (whole == 0);
    const vs32 one = (b == 0.0F) | (a == 1.0F) | ((a == -1.0F) & (b_size == KARAT_INFINITY));
    y = vf32_select(odd, vf32_flip_by(y, a), y);
    y = vf32_put(unreal | vf32_is_nan(a) | vf32_is_nan(b), KARAT_NAN, y);
    return vf32_put(one, 1.0F, y);
}

/*
 * On 10^8 samples: at most 0.775 ULP, at 0x1.0fe5d4p+0 ^ -0x1.6af9f4p+10. A search around that,
 * where the log is least precise and the result near overflow, finds 0.818 at 0x1.10076ap+0 ^
 * -0x1.67bda2p+10.
 */
static inline vf32 vf32_pow(vf32 a, vf32 b) {
    const vf32 size = vf32_abs(a);
    const pair log = pair_times(pair_log(size), b);
    const scaled_pair power = pair_exp(log);
    const vf32 fraction = pair_round(power.fraction);
    const vs32 unusual =
        vf32_outside(a, FLOAT_MIN_NORMAL, FLOAT_MAX) | vf32_beyond(log.hi, EXP_NORMAL_LIMIT);
    if (RARELY(vs32_any(unusual))) {
        return pow_apply_rules(a, b, pow_of_size(size, b, log, fraction, power.exponent));
    }
    return vf32_scale_normal(fraction, power.exponent);
}

#endif
