/* The fixed-point forms of one-input functions. On int8, each is worked out for all 256 inputs. */
#include "backends/portable/functions/fixed.h"
#include "backends/portable/map/lookup.h"
#include "core/float_parts.h"
#include "math/fixed_point.h"
#include "math/wide.h"
#include "ops/functions.h"
#include <karat/math.h>

typedef struct tabulation tabulation;

struct tabulation {
    /* From x's distance to its zero point, to y's before the clamp. */
    int32_t (*function)(const tabulation *how, int32_t x);
    karat_requantize rule;
    float x_scale;
    float y_scale;
    karat_multiplier by;
    karat_multiplier gate; /* hard_swish: to a third of x */
    int32_t radius;        /* sigmoid and tanh: from here on they are flat */
};

static int32_t absolute(const tabulation *how, int32_t x) {
    return karat_scale(KARAT_ABS(x), how->by, how->rule);
}

/* In Q2.29, 2 / (1 + e^-|x|) for an x with `integer_bits` before its point. */
static int32_t twice_sigmoid(int32_t scaled, int32_t integer_bits) {
    return karat_fixed_inverse(
        karat_fixed_halfway_to_one(karat_fixed_exp(-KARAT_ABS(scaled), integer_bits)));
}

static int32_t sigmoid(const tabulation *how, int32_t x) {
    if (KARAT_ABS(x) >= how->radius) {
        return x > 0 ? 256 : 0;
    }
    const int32_t scaled = karat_scale(x, how->by, how->rule);
    const int32_t upper = karat_shift_left_saturating(twice_sigmoid(scaled, 4), 1);
    return scaled == 0 ? 128
                       : karat_shift_right_rounding(scaled > 0 ? upper : INT32_MAX - upper, 23);
}

/* Read with one more bit before the point, the scaled x is doubled. */
static int32_t hyperbolic_tangent(const tabulation *how, int32_t x) {
    if (KARAT_ABS(x) >= how->radius) {
        return x > 0 ? 128 : -128;
    }
    const int32_t scaled = karat_scale(x, how->by, how->rule);
    const int32_t size = karat_shift_right_rounding(twice_sigmoid(scaled, 5) - (1 << 29), 22);
    return scaled < 0 ? -size : size;
}

static int32_t inverse_sqrt(const tabulation *how, int32_t x) {
    enum { BITS = 20 };
    if (x <= 0) {
        return x == 0 ? INT32_MAX : 0;
    }
    const karat_multiplier root = karat_fixed_inverse_sqrt(x);
    return karat_scale_far(
        karat_scale_far(1, (karat_multiplier){root.m, root.shift + BITS}, how->rule),
        (karat_multiplier){how->by.m, how->by.shift - BITS}, how->rule);
}

/* One of Newton's steps takes an estimate within 1 ULP to the nearest float, as a libm gives. */
static float nearest_exp(float x) {
    const karat_wide estimate = karat_wide_from_float(karat_expf(x));
    const karat_wide miss = karat_wide_subtract(karat_wide_from_float(x), karat_wide_log(estimate));
    return karat_wide_to_float(karat_wide_add(estimate, karat_wide_multiply(estimate, miss)));
}

static int32_t elu(const tabulation *how, int32_t x) {
    const float real = how->x_scale * (float)x;
    const float result = real < 0 ? nearest_exp(KARAT_MAX(real, -32.0F)) - 1 : real;
    return karat_round_to_s32(result * (1 / how->y_scale));
}

/* hard_swish works in 16 bits, with multipliers cut to those. */
static int32_t times_q15(int32_t x, karat_multiplier by) {
    return (x * KARAT_MIN(((by.m >> 15) + 1) >> 1, INT16_MAX) + (1 << 14)) >> 15;
}

static int32_t shift_left_s16(int32_t x, int32_t bits) {
    return KARAT_CLAMP(karat_shift_left_saturating(x, bits), INT16_MIN, INT16_MAX);
}

static int32_t hard_swish(const tabulation *how, int32_t x) {
    const int32_t fine = x * 128;
    const int32_t lift = how->gate.shift;
    const int32_t third =
        lift > 0 ? shift_left_s16(times_q15(shift_left_s16(fine, lift - 1), how->gate), 1)
                 : karat_shift_right_rounding(times_q15(fine, how->gate), -lift);
    const int32_t gate = (third + (1 << 15)) >> 1;
    return karat_shift_right_rounding(gate * times_q15(fine, how->by) / (1 << 15), -how->by.shift);
}

/* x goes to Q4.27. A scale too large for that leaves no input within the radius. */
static karat_status begin_logistic(tabulation *how) {
    if (karat_multiplier_from_ratio(how->x_scale, 1, 0x1p-27F, &how->by) == KARAT_OK) {
        how->radius = (15 << 27) >> KARAT_MAX(how->by.shift, 0);
    }
    return KARAT_OK;
}

static karat_status begin_hard_swish(tabulation *how) {
    const float fine = how->x_scale / 128;
    KARAT_TRY(karat_multiplier_from_ratio(fine / how->y_scale, 1, 1, &how->by));
    KARAT_TRY(karat_multiplier_from_ratio(fine / (3.0F / 32768), 1, 1, &how->gate));
    return how->by.shift > 0 ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

static karat_status begin_tabulation(karat_unary_op op, karat_requantize rule,
                                     const karat_tensor *x, const karat_tensor *y,
                                     tabulation *how) {
    *how = (tabulation){
        .rule = rule, .x_scale = x->quantization.scale, .y_scale = y->quantization.scale};
    switch (op) {
    case KARAT_ABSOLUTE:
        how->function = absolute;
        return karat_multiplier_from_ratio(how->x_scale / how->y_scale, 1, 1, &how->by);
    case KARAT_SIGMOID:
        how->function = sigmoid;
        KARAT_TRY(karat_require_quantization(y, KARAT_INT8, 1.0F / 256, INT8_MIN));
        return begin_logistic(how);
    case KARAT_TANH:
        how->function = hyperbolic_tangent;
        KARAT_TRY(karat_require_quantization(y, KARAT_INT8, 1.0F / 128, 0));
        return begin_logistic(how);
    case KARAT_RSQRT:
        how->function = inverse_sqrt;
        return karat_multiplier_from_ratio(1, 1, karat_sqrtf(how->x_scale) * how->y_scale,
                                           &how->by);
    case KARAT_ELU:
        how->function = elu;
        return KARAT_OK;
    default:
        how->function = hard_swish;
        return begin_hard_swish(how);
    }
}

static karat_status plan_table(const tabulation *how, const karat_signature *call,
                               karat_setup *setup) {
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_lookup_portable),
        KARAT_CONSTANTS(karat_lookup_constants),
        .inputs = {call->a},
        .outputs = {call->y},
        .elementwise = true,
    };
    karat_status status = KARAT_OK;
    karat_lookup_constants *const lookup = karat_plan_make(setup, &request, &status);
    if (lookup != NULL) {
        const karat_fixed_output y =
            karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, how->rule);
        lookup->count = karat_element_count(call->y);
        for (int32_t x = INT8_MIN; x <= INT8_MAX; x++) {
            const int32_t result = how->function(how, x - call->a->quantization.zero_point);
            lookup->table[(uint8_t)x] = (uint8_t)karat_fixed_place(&y, result);
        }
    }
    return status;
}

/*
 * A scale whose float32 log2 is within 0.001 of -12 counts as 2^-12, and for tanh likewise 2^-11.
 * Any other, times 12288, is doubled until it is above 16383.5, and cut to a whole number.
 */
static karat_status find_argument(karat_unary_op op, float scale, karat_sigmoid_input *input) {
    if (scale >= 0x1.ffa538p-13F && scale <= 0x1.002d6ap-12F) {
        *input = (karat_sigmoid_input){3, 0};
        return KARAT_OK;
    }
    if (op == KARAT_TANH && scale >= 0x1.ffa53p-12F && scale <= 0x1.002d6ep-11F) {
        *input = (karat_sigmoid_input){6, 0};
        return KARAT_OK;
    }
    const karat_float_parts parts = karat_float_split(scale);
    const int32_t tripled = 3 * (int32_t)parts.significand;
    const int32_t exponent = parts.exponent + 12;
    input->shift = KARAT_CLAMP(-exponent - (tripled > 32767 << 10 ? 11 : 10), 0, 31);
    const int32_t dropped = -exponent - input->shift;
    input->multiplier = tripled >> KARAT_CLAMP(dropped, 0, 31);
    return input->multiplier > 0xFFFF ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

static karat_status plan_logistic_s16(karat_unary_op op, const karat_signature *call,
                                      karat_setup *setup) {
    karat_logistic_params logistic = {0};
    KARAT_TRY(call->a->quantization.zero_point == 0 ? KARAT_OK : KARAT_ERROR_INTEGER_FORM);
    KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-15F, 0));
    KARAT_TRY(find_argument(op, call->a->quantization.scale, &logistic.input));
    karat_map map =
        karat_map_for(call, 1,
                      op == KARAT_TANH ? KARAT_SCALAR_KERNEL(karat_tanh_s16_portable)
                                       : KARAT_SCALAR_KERNEL(karat_sigmoid_s16_portable));
    map.heavy = true;
    return KARAT_MAP_PLAN(&map, karat_logistic_params, &logistic, setup);
}

karat_status karat_plan_fixed_function(karat_unary_op op, karat_requantize rule,
                                       const karat_signature *call, karat_setup *setup) {
    const bool bytes = karat_all_of_dtype(call, KARAT_INT8);
    if (!bytes && op != KARAT_ABSOLUTE) {
        return call->a->dtype == KARAT_INT16 ? plan_logistic_s16(op, call, setup)
                                             : KARAT_ERROR_INTEGER_FORM;
    }
    tabulation how;
    KARAT_TRY(begin_tabulation(op, rule, call->a, call->y, &how));
    return bytes ? plan_table(&how, call, setup)
                 : karat_plan_requantize(how.by, rule, true, call, setup);
}
