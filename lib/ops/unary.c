/* The element-wise functions of one input, and clamp. */
#include "backends/portable/functions/real.h"
#include "backends/portable/map/integer.h"
#include "ops/functions.h"
#include <karat/math.h>

static karat_named_kernel real_kernel(karat_unary_op op, karat_isa isa) {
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
    case KARAT_RSQRT:
    case KARAT_ROUND:
        return KARAT_SCALAR_KERNEL(karat_algebraic_f32_portable);
    case KARAT_SIN:
    case KARAT_COS:
        return KARAT_SCALAR_KERNEL(karat_circular_f32_portable);
    default:
        return KARAT_VECTOR_KERNEL(karat_unary_f32_portable, isa);
    }
}

static karat_status choose_form(const karat_unary_params *params, const karat_signature *call,
                                bool *fixed) {
    const karat_unary_op op = params->op;
    const karat_requantize rule = KARAT_PARAM(params, requantize);
    if (op == KARAT_ABSOLUTE || op == KARAT_SIGMOID || op == KARAT_TANH) {
        return karat_choose_asked_form(call, rule, KARAT_PARAM(params, arithmetic), fixed);
    }
    const bool has_one = (op == KARAT_RSQRT || op == KARAT_ELU || op == KARAT_HARD_SWISH) &&
                         karat_all_of_dtype(call, KARAT_INT8);
    return karat_choose_asked_form(
        call, rule, has_one ? KARAT_ARITHMETIC_INTEGER : KARAT_ARITHMETIC_REAL, fixed);
}

static karat_status prepare_real(const karat_real_params *real, const karat_signature *call,
                                 karat_setup *setup) {
    karat_map map = karat_map_for(call, 1, real_kernel(real->op, karat_setup_isa(setup)));
    map.heavy = real->op >= KARAT_EXP;
    return karat_plan_real_map(&map, real, setup);
}

static karat_status prepare_integer(karat_named_kernel kernel, const karat_integer_params *integer,
                                    const karat_signature *call, karat_setup *setup) {
    karat_map map = karat_map_for(call, 1, kernel);
    karat_map_through(&map, KARAT_INT64);
    return KARAT_MAP_PLAN(&map, karat_integer_params, integer, setup);
}

karat_status karat_unary_prepare(const karat_unary_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, order));
    if ((uint32_t)params->op > KARAT_ROUND ||
        (params->op == KARAT_POLYGAMMA && (uint32_t)params->order > KARAT_MAX_POLYGAMMA_ORDER)) {
        return KARAT_ERROR_PARAMETER;
    }
    bool fixed = false;
    KARAT_TRY(choose_form(params, &call, &fixed));
    if (fixed) {
        return karat_plan_fixed_function(params->op, KARAT_PARAM(params, requantize), &call, setup);
    }
    if (params->op <= KARAT_ABSOLUTE && karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const karat_integer_params integer = {.op = params->op};
        return prepare_integer(KARAT_SCALAR_KERNEL(karat_unary_s64_portable), &integer, &call,
                               setup);
    }
    const karat_real_params real = {.op = params->op,
                                    .order = params->op == KARAT_POLYGAMMA ? params->order : 0};
    return prepare_real(&real, &call, setup);
}

karat_status karat_clamp_prepare(const karat_clamp_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, integer_max));
    if (karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const int64_t lowest = karat_dtype_lowest(y->dtype);
        const int64_t highest = karat_dtype_highest(y->dtype);
        const karat_integer_params bounds = {
            .low = KARAT_CLAMP(params->integer_min, lowest, highest),
            .high = KARAT_CLAMP(params->integer_max, lowest, highest),
        };
        return params->integer_min > params->integer_max
                   ? KARAT_ERROR_MIN_ABOVE_MAX
                   : prepare_integer(KARAT_SCALAR_KERNEL(karat_clamp_s64_portable), &bounds, &call,
                                     setup);
    }
    if (!(params->min <= params->max)) {
        return params->min > params->max ? KARAT_ERROR_MIN_ABOVE_MAX : KARAT_ERROR_PARAMETER;
    }
    const karat_real_params real = {.op = KARAT_REAL_CLAMP, .range = {params->min, params->max}};
    karat_map map = karat_map_for(
        &call, 1, KARAT_VECTOR_KERNEL(karat_unary_f32_portable, karat_setup_isa(setup)));
    return karat_plan_real_map(&map, &real, setup);
}
