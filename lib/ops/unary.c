/* The element-wise functions of one input, and clamp. */
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/real.h"
#include "core/float_parts.h"
#include "math/fixed_point.h"
#include "math/wide.h"
#include "ops/map.h"
#include <karat/math.h>

/* A fixed-point form on int8 is worked out for all 256 inputs. */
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
static void find_radius(tabulation *how) {
    if (karat_multiplier_from_ratio(how->x_scale, 1, 0x1p-27F, &how->by) == KARAT_OK) {
        how->radius = (15 << 27) >> KARAT_MAX(how->by.shift, 0);
    }
}

static karat_status describe_hard_swish(tabulation *how) {
    const float fine = how->x_scale / 128;
    KARAT_TRY(karat_multiplier_from_ratio(fine / how->y_scale, 1, 1, &how->by));
    KARAT_TRY(karat_multiplier_from_ratio(fine / (3.0F / 32768), 1, 1, &how->gate));
    return how->by.shift > 0 ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

/* `how` has its rule and its scales. */
static karat_status describe_function(karat_unary_op op, const karat_tensor *y, tabulation *how) {
    switch (op) {
    case KARAT_ABSOLUTE:
        how->function = absolute;
        return karat_multiplier_from_ratio(how->x_scale / how->y_scale, 1, 1, &how->by);
    case KARAT_SIGMOID:
        how->function = sigmoid;
        find_radius(how);
        return karat_require_quantization(y, KARAT_INT8, 1.0F / 256, INT8_MIN);
    case KARAT_TANH:
        how->function = hyperbolic_tangent;
        find_radius(how);
        return karat_require_quantization(y, KARAT_INT8, 1.0F / 128, 0);
    case KARAT_RSQRT:
        how->function = inverse_sqrt;
        return karat_multiplier_from_ratio(1, 1, karat_sqrtf(how->x_scale) * how->y_scale,
                                           &how->by);
    case KARAT_ELU:
        how->function = elu;
        return KARAT_OK;
    default:
        how->function = hard_swish;
        return describe_hard_swish(how);
    }
}

static karat_status plan_table(const karat_call *call, const tabulation *how) {
    const karat_fixed_output y = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, how->rule);
    karat_status status = KARAT_OK;
    uint8_t *const table = karat_plan_lookup(call->a, call->y, call->setup, &status);
    for (int32_t x = INT8_MIN; table != NULL && x <= INT8_MAX; x++) {
        const int32_t result = how->function(how, x - call->a->quantization.zero_point);
        table[(uint8_t)x] = (uint8_t)karat_fixed_place(&y, result);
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

static karat_status plan_logistic_s16(const karat_call *call, karat_unary_op op) {
    if (call->a->dtype != KARAT_INT16 || call->a->quantization.zero_point != 0) {
        return KARAT_ERROR_INTEGER_FORM;
    }
    karat_logistic_params logistic = {0};
    KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-15F, 0));
    KARAT_TRY(find_argument(op, call->a->quantization.scale, &logistic.input));
    const karat_named_kernel kernel = op == KARAT_TANH
                                          ? KARAT_SCALAR_KERNEL(karat_tanh_s16_portable)
                                          : KARAT_SCALAR_KERNEL(karat_sigmoid_s16_portable);
    karat_map map = karat_map_for(call, kernel, KARAT_INT16);
    map.heavy = true;
    return KARAT_MAP_PLAN(&map, karat_logistic_params, &logistic);
}

static karat_status plan_fixed(const karat_call *call, karat_unary_op op, karat_requantize rule) {
    const bool bytes = karat_all_of_dtype(call, KARAT_INT8);
    if (!bytes && op != KARAT_ABSOLUTE) {
        return plan_logistic_s16(call, op);
    }
    tabulation how = {.rule = rule,
                      .x_scale = call->a->quantization.scale,
                      .y_scale = call->y->quantization.scale};
    KARAT_TRY(describe_function(op, call->y, &how));
    return bytes ? plan_table(call, &how) : karat_plan_requantize(call, how.by, rule, true);
}

static karat_arithmetic arithmetic_for(const karat_unary_params *params, const karat_call *call) {
    switch (params->op) {
    case KARAT_ABSOLUTE:
    case KARAT_SIGMOID:
    case KARAT_TANH:
        return KARAT_PARAM(params, arithmetic);
    case KARAT_RSQRT:
    case KARAT_ELU:
    case KARAT_HARD_SWISH:
        return karat_all_of_dtype(call, KARAT_INT8) ? KARAT_ARITHMETIC_INTEGER
                                                    : KARAT_ARITHMETIC_REAL;
    default:
        return KARAT_ARITHMETIC_REAL;
    }
}

static karat_named_kernel real_kernel(karat_unary_op op, karat_isa isa) {
    if (op <= KARAT_SQRT) {
        return KARAT_VECTOR_KERNEL(karat_unary_f32_portable, isa);
    }
    switch (op) {
    case KARAT_EXP:
    case KARAT_LOG:
    case KARAT_TANH:
    case KARAT_SIGMOID:
        return KARAT_VECTOR_KERNEL(karat_math_f32_portable, isa);
    case KARAT_LGAMMA:
    case KARAT_DIGAMMA:
    case KARAT_POLYGAMMA:
        return KARAT_VECTOR_KERNEL(karat_gamma_f32_portable, isa);
    case KARAT_ELU:
    case KARAT_HARD_SWISH:
        return KARAT_VECTOR_KERNEL(karat_activation_f32_portable, isa);
    case KARAT_SIN:
    case KARAT_COS:
        return KARAT_SCALAR_KERNEL(karat_circular_f32_portable);
    default:
        return KARAT_SCALAR_KERNEL(karat_algebraic_f32_portable);
    }
}

static karat_status plan_real(const karat_call *call, karat_real_params *real) {
    karat_map map =
        karat_map_for(call, real_kernel(real->op, karat_setup_isa(call->setup)), KARAT_FLOAT32);
    map.heavy = real->op >= KARAT_EXP;
    return KARAT_MAP_PLAN(&map, karat_real_params, real);
}

static karat_status plan_integer(const karat_call *call, karat_named_kernel kernel,
                                 karat_integer_params *integer) {
    const karat_map map = karat_map_for(call, kernel, KARAT_INT64);
    return KARAT_MAP_PLAN(&map, karat_integer_params, integer);
}

karat_status karat_unary_prepare(const karat_unary_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    KARAT_TRY(karat_begin_unary(&call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, order));
    const karat_unary_op op = params->op;
    const int32_t order = op == KARAT_POLYGAMMA ? params->order : 0;
    if (op < 0 || op > karat_last_unary_op || (uint32_t)order > KARAT_MAX_POLYGAMMA_ORDER) {
        return KARAT_ERROR_PARAMETER;
    }
    const karat_requantize rule = KARAT_PARAM(params, requantize);
    bool fixed = false;
    KARAT_TRY(karat_choose_asked_form(&call, rule, arithmetic_for(params, &call), &fixed));
    if (fixed) {
        return plan_fixed(&call, op, rule);
    }
    if (op <= KARAT_ABSOLUTE && karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        return plan_integer(&call, KARAT_SCALAR_KERNEL(karat_unary_s64_portable),
                            &(karat_integer_params){.op = op});
    }
    return plan_real(&call, &(karat_real_params){.op = op, .order = order});
}

karat_status karat_clamp_prepare(const karat_clamp_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    KARAT_TRY(karat_begin_unary(&call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, integer_max));
    if (karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const int64_t lowest = karat_dtype_lowest(y->dtype);
        const int64_t highest = karat_dtype_highest(y->dtype);
        karat_integer_params bounds = {
            .low = KARAT_CLAMP(params->integer_min, lowest, highest),
            .high = KARAT_CLAMP(params->integer_max, lowest, highest),
        };
        return params->integer_min > params->integer_max
                   ? KARAT_ERROR_MIN_ABOVE_MAX
                   : plan_integer(&call, KARAT_SCALAR_KERNEL(karat_clamp_s64_portable), &bounds);
    }
    if (!(params->min <= params->max)) {
        return params->min > params->max ? KARAT_ERROR_MIN_ABOVE_MAX : KARAT_ERROR_PARAMETER;
    }
    return plan_real(
        &call, &(karat_real_params){.op = KARAT_REAL_CLAMP, .range = {params->min, params->max}});
}
