/* The element-wise ops with two inputs. */
#include "backends/portable/functions/fixed.h"
#include "backends/portable/functions/real.h"
#include "backends/portable/map/integer.h"
#include "ops/functions.h"

static bool compares(karat_binary_op op) {
    return op >= KARAT_EQUAL && op <= KARAT_GREATER_EQUAL;
}

static karat_status begin(const karat_binary_params *params, const karat_signature *call,
                          karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    if ((uint32_t)params->op > KARAT_FLOOR_MOD ||
        (params->op > KARAT_DIV && params->activation != KARAT_ACTIVATION_NONE)) {
        return KARAT_ERROR_PARAMETER;
    }
    const bool truths = call->y->dtype == KARAT_BOOL || call->y->dtype == KARAT_BIT;
    return compares(params->op) && !truths ? KARAT_ERROR_OUTPUT_DTYPE : KARAT_OK;
}

/* Both inputs go to twice the larger of their scales, with left_shift more bits. */
static karat_status find_add_multipliers(const karat_signature *call,
                                         karat_fixed_binary_params *fixed) {
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float y = call->y->quantization.scale;
    const float larger = KARAT_MAX(a, b);
    const float headroom = (float)(1 << fixed->left_shift);
    if (fixed->subtract) {
        /* TFLite Micro works these out in float32 for sub, and in float64 for add. */
        const float common = 2 * larger;
        KARAT_TRY(karat_multiplier_from_ratio(a / common, 1, 1, &fixed->a.by));
        KARAT_TRY(karat_multiplier_from_ratio(b / common, 1, 1, &fixed->b.by));
        return karat_multiplier_from_ratio(common / (headroom * y), 1, 1, &fixed->y.by);
    }
    KARAT_TRY(karat_multiplier_from_ratio(a, 0.5F, larger, &fixed->a.by));
    KARAT_TRY(karat_multiplier_from_ratio(b, 0.5F, larger, &fixed->b.by));
    return karat_multiplier_from_ratio(larger, 2 / headroom, y, &fixed->y.by);
}

static karat_status prepare_fixed(const karat_binary_params *params, const karat_signature *call,
                                  karat_named_kernel kernel, karat_dtype dtype,
                                  karat_setup *setup) {
    const bool any_s16 = call->a->dtype == KARAT_INT16 || call->b->dtype == KARAT_INT16 ||
                         call->y->dtype == KARAT_INT16;
    karat_fixed_binary_params fixed = {
        .a.zero_point = call->a->quantization.zero_point,
        .b.zero_point = call->b->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, params->activation, params->requantize),
        .left_shift = any_s16 ? 15 : 20,
        .subtract = params->op == KARAT_SUB,
    };
    if (params->op == KARAT_MUL) {
        KARAT_TRY(karat_multiplier_from_ratio(call->a->quantization.scale,
                                              call->b->quantization.scale,
                                              call->y->quantization.scale, &fixed.y.by));
    } else {
        KARAT_TRY(find_add_multipliers(call, &fixed));
    }
    karat_map map = karat_map_for(call, 2, kernel);
    karat_map_through(&map, dtype);
    return KARAT_MAP_PLAN(&map, karat_fixed_binary_params, &fixed, setup);
}

static karat_status prepare_s8(const karat_binary_params *params, const karat_signature *call,
                               karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    const karat_named_kernel kernel = params->op == KARAT_MUL
                                          ? KARAT_PICK_STREAM(isa, mul_s8, karat_mul_s8_portable)
                                          : KARAT_PICK_STREAM(isa, add_s8, karat_add_s8_portable);
    return prepare_fixed(params, call, kernel, KARAT_INT8, setup);
}

static karat_status prepare_s16(const karat_binary_params *params, const karat_signature *call,
                                karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    const karat_named_kernel kernel = params->op == KARAT_MUL
                                          ? KARAT_PICK_STREAM(isa, mul_s16, karat_mul_s16_portable)
                                          : KARAT_PICK_STREAM(isa, add_s16, karat_add_s16_portable);
    return prepare_fixed(params, call, kernel, KARAT_INT16, setup);
}

/* A comparison's loop makes bytes of 0 or 1. */
static karat_map comparison(const karat_signature *call, karat_named_kernel kernel,
                            karat_dtype dtype) {
    karat_map map = karat_map_for(call, 2, kernel);
    karat_map_through(&map, dtype);
    map.result = (karat_operand){call->y, call->y->dtype == KARAT_BIT, 8};
    return map;
}

static int64_t integer_limit(float limit) {
    if (__builtin_isinf(limit)) {
        return limit < 0 ? INT64_MIN : INT64_MAX;
    }
    return (int32_t)limit;
}

static karat_status prepare_integer(const karat_binary_params *params, const karat_signature *call,
                                    karat_setup *setup) {
    const karat_real_range range = karat_activation_real_range(params->activation);
    const karat_integer_params integer = {NULL, params->op, call->y->dtype == KARAT_INT32,
                                          integer_limit(range.low), integer_limit(range.high)};
    const karat_isa isa = karat_setup_isa(setup);
    karat_map map = karat_map_for(call, 2, KARAT_SCALAR_KERNEL(karat_binary_s64_portable));
    if (params->op == KARAT_DIV || params->op >= KARAT_SQUARED_DIFFERENCE) {
        map.kernel = KARAT_SCALAR_KERNEL(karat_quotient_s64_portable);
        karat_map_through(&map, KARAT_INT64);
    } else if (karat_vector_loops_for(isa) != NULL && karat_all_of_dtype(call, KARAT_INT32)) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_binary_s32_portable, isa);
    } else if (compares(params->op)) {
        map = comparison(call, KARAT_SCALAR_KERNEL(karat_compare_s64_portable), KARAT_INT64);
    } else {
        karat_map_through(&map, KARAT_INT64);
    }
    return KARAT_MAP_PLAN(&map, karat_integer_params, &integer, setup);
}

static karat_status prepare_real(const karat_binary_params *params, const karat_signature *call,
                                 karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    const karat_real_params real = {
        .op = params->op,
        .clamps = params->activation != KARAT_ACTIVATION_NONE,
        .range = karat_activation_real_range(params->activation),
    };
    if (compares(params->op)) {
        const karat_map map =
            comparison(call, KARAT_VECTOR_KERNEL(karat_compare_f32_portable, isa), KARAT_FLOAT32);
        return KARAT_MAP_PLAN(&map, karat_real_params, &real, setup);
    }
    const karat_binary_op op = params->op;
    karat_map map = karat_map_for(call, 2, KARAT_VECTOR_KERNEL(karat_binary_f32_portable, isa));
    if (op == KARAT_POW) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_power_f32_portable, isa);
        map.heavy = true;
    } else if (op == KARAT_FLOOR_DIV || op == KARAT_FLOOR_MOD) {
        map.kernel = KARAT_SCALAR_KERNEL(karat_floored_f32_portable);
        map.heavy = true;
    } else if (op == KARAT_SQUARED_DIFFERENCE || op == KARAT_PRELU ||
               (op == KARAT_DIV && real.clamps)) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_pair_f32_portable, isa);
    } else {
        map.takes_repeats = true;
    }
    return karat_plan_real_map(&map, &real, setup);
}

karat_status karat_binary_prepare(const karat_binary_params *params, const karat_tensor *a,
                                  const karat_tensor *b, const karat_tensor *y,
                                  karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin(params, &call, setup));
    const karat_binary_op op = params->op;
    const karat_arithmetic arithmetic = KARAT_PARAM(params, arithmetic);
    bool fixed = false;
    if (op <= KARAT_MUL || op == KARAT_SQUARED_DIFFERENCE || op == KARAT_PRELU) {
        KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    } else if (op == KARAT_DIV || compares(op)) {
        const karat_signature quantized = {a, b, compares(op) ? a : y};
        KARAT_TRY(karat_choose_asked_form(&quantized, params->requantize, arithmetic, &fixed));
    }
    if (fixed && op > KARAT_MUL) {
        return compares(op) ? karat_plan_fixed_comparison(params, &call, setup)
                            : karat_plan_fixed_pair(params, &call, setup);
    }
    if (fixed) {
        return karat_all_of_dtype(&call, KARAT_INT8) ? prepare_s8(params, &call, setup)
                                                     : prepare_s16(params, &call, setup);
    }
    const bool integer = karat_is_wide_integer(a) && karat_is_wide_integer(b) &&
                         (karat_is_wide_integer(y) || compares(op)) && op != KARAT_POW &&
                         op != KARAT_PRELU &&
                         (op != KARAT_DIV || arithmetic == KARAT_ARITHMETIC_INTEGER);
    return integer ? prepare_integer(params, &call, setup) : prepare_real(params, &call, setup);
}

static karat_status begin_typed(const karat_binary_params *params, const karat_signature *call,
                                karat_dtype dtype, karat_setup *setup) {
    KARAT_TRY(begin(params, call, setup));
    KARAT_TRY(karat_require_dtype(call, dtype));
    return params->op > KARAT_MUL ? KARAT_ERROR_PARAMETER
                                  : karat_require_fixed(call, params->requantize);
}

karat_status karat_binary_prepare_s8(const karat_binary_params *params, const karat_tensor *a,
                                     const karat_tensor *b, const karat_tensor *y,
                                     karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT8, setup));
    return prepare_s8(params, &call, setup);
}

karat_status karat_binary_prepare_s16(const karat_binary_params *params, const karat_tensor *a,
                                      const karat_tensor *b, const karat_tensor *y,
                                      karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT16, setup));
    return prepare_s16(params, &call, setup);
}
