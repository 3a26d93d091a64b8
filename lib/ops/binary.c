/* The element-wise ops with two inputs. */
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/real.h"
#include "ops/map.h"

static bool compares(karat_binary_op op) {
    return op >= KARAT_EQUAL && op <= KARAT_GREATER_EQUAL;
}

static karat_status begin(const karat_binary_params *params, const karat_call *call) {
    karat_shape shape;
    KARAT_TRY(karat_begin(call->a, call->setup));
    KARAT_TRY(karat_tensor_check(call->b));
    KARAT_TRY(karat_shape_broadcast(&call->a->shape, &call->b->shape, &shape));
    KARAT_TRY(karat_check_output(call->y, &shape));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    if (params->op < 0 || params->op > karat_last_binary_op ||
        (params->op > KARAT_DIV && params->activation != KARAT_ACTIVATION_NONE)) {
        return KARAT_ERROR_PARAMETER;
    }
    const bool truths = call->y->dtype == KARAT_BOOL || call->y->dtype == KARAT_BIT;
    return compares(params->op) && !truths ? KARAT_ERROR_OUTPUT_DTYPE : KARAT_OK;
}

/* A comparison's loop makes bytes of 0 or 1. */
static karat_map map_for(karat_binary_op op, const karat_call *call, karat_named_kernel kernel,
                         karat_dtype dtype) {
    karat_map map = karat_map_for(call, kernel, dtype);
    map.result.dtype = compares(op) ? KARAT_BOOL : dtype;
    return map;
}

/* Both inputs go to twice the larger of their scales, with left_shift more bits. */
static karat_status find_common_scale(float a, float b, karat_fixed_binary_params *fixed) {
    KARAT_TRY(karat_multiplier_from_ratio(a, 0.5F, KARAT_MAX(a, b), &fixed->a.by));
    return karat_multiplier_from_ratio(b, 0.5F, KARAT_MAX(a, b), &fixed->b.by);
}

/* Of add, sub and mul. */
static karat_status describe_arithmetic(karat_binary_op op, const karat_call *call,
                                        karat_fixed_binary_params *fixed) {
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float y = call->y->quantization.scale;
    const bool any_s16 = call->a->dtype == KARAT_INT16 || call->b->dtype == KARAT_INT16 ||
                         call->y->dtype == KARAT_INT16;
    fixed->left_shift = any_s16 ? 15 : 20;
    fixed->subtract = op == KARAT_SUB;
    const float headroom = (float)(1 << fixed->left_shift);
    if (op == KARAT_MUL) {
        return karat_multiplier_from_ratio(a, b, y, &fixed->y.by);
    }
    if (op == KARAT_ADD) {
        KARAT_TRY(find_common_scale(a, b, fixed));
        return karat_multiplier_from_ratio(KARAT_MAX(a, b), 2 / headroom, y, &fixed->y.by);
    }
    /* TFLite Micro works the same factors out in float32 for sub, and in float64 for add. */
    const float common = 2 * KARAT_MAX(a, b);
    KARAT_TRY(karat_multiplier_from_ratio(a / common, 1, 1, &fixed->a.by));
    KARAT_TRY(karat_multiplier_from_ratio(b / common, 1, 1, &fixed->b.by));
    return karat_multiplier_from_ratio(common / (headroom * y), 1, 1, &fixed->y.by);
}

/* All but the multipliers. */
static karat_fixed_binary_params fixed_for(const karat_binary_params *params,
                                           const karat_call *call) {
    return (karat_fixed_binary_params){
        .a.zero_point = call->a->quantization.zero_point,
        .b.zero_point = call->b->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, params->activation, params->requantize),
    };
}

static karat_status plan_arithmetic(const karat_binary_params *params, const karat_call *call,
                                    karat_named_kernel kernel, karat_dtype dtype) {
    karat_fixed_binary_params fixed = fixed_for(params, call);
    KARAT_TRY(describe_arithmetic(params->op, call, &fixed));
    const karat_map map = karat_map_for(call, kernel, dtype);
    return KARAT_MAP_PLAN(&map, karat_fixed_binary_params, &fixed);
}

static karat_status plan_s8(const karat_binary_params *params, const karat_call *call) {
    const karat_isa isa = karat_setup_isa(call->setup);
    const karat_named_kernel kernel = params->op == KARAT_MUL
                                          ? KARAT_PICK_STREAM(isa, mul_s8, karat_mul_s8_portable)
                                          : KARAT_PICK_STREAM(isa, add_s8, karat_add_s8_portable);
    return plan_arithmetic(params, call, kernel, KARAT_INT8);
}

static karat_status plan_s16(const karat_binary_params *params, const karat_call *call) {
    const karat_isa isa = karat_setup_isa(call->setup);
    const karat_named_kernel kernel = params->op == KARAT_MUL
                                          ? KARAT_PICK_STREAM(isa, mul_s16, karat_mul_s16_portable)
                                          : KARAT_PICK_STREAM(isa, add_s16, karat_add_s16_portable);
    return plan_arithmetic(params, call, kernel, KARAT_INT16);
}

/* The differences of int8 values have room for 7 more bits. */
static karat_status describe_squares(const karat_call *call, karat_fixed_binary_params *fixed) {
    const float larger = KARAT_MAX(call->a->quantization.scale, call->b->quantization.scale);
    const bool has_int16 = call->a->dtype == KARAT_INT16 || call->b->dtype == KARAT_INT16;
    fixed->left_shift = has_int16 ? 0 : 7;
    KARAT_TRY(find_common_scale(call->a->quantization.scale, call->b->quantization.scale, fixed));
    /* The power of two goes where it can neither overflow nor lose bits that count. */
    const float y = call->y->quantization.scale;
    const float power = has_int16 ? 0x1p2F : 0x1p-12F;
    return (y < 1) == has_int16
               ? karat_multiplier_from_ratio(larger, larger * power, y, &fixed->y.by)
               : karat_multiplier_from_ratio(larger, larger, y / power, &fixed->y.by);
}

static karat_status describe_comparison(karat_binary_op op, const karat_call *call,
                                        karat_fixed_binary_params *fixed) {
    enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };
    static const uint8_t truths[] = {
        [KARAT_EQUAL] = EQUAL,   [KARAT_NOT_EQUAL] = BELOW | ABOVE,
        [KARAT_LESS] = BELOW,    [KARAT_LESS_EQUAL] = BELOW | EQUAL,
        [KARAT_GREATER] = ABOVE, [KARAT_GREATER_EQUAL] = ABOVE | EQUAL,
    };
    fixed->truths = truths[op];
    KARAT_TRY(karat_multiplier_from_ratio(call->a->quantization.scale, 1, 1, &fixed->a.by));
    return karat_multiplier_from_ratio(call->b->quantization.scale, 1, 1, &fixed->b.by);
}

static bool is_below_half(karat_multiplier by) {
    return by.shift < 0 && by.m != 0;
}

/* The fixed-point forms of div, prelu, squared_difference and the comparisons. */
static karat_status plan_function(const karat_binary_params *params, const karat_call *call,
                                  bool bytes) {
    const karat_binary_op op = params->op;
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float y = call->y->quantization.scale;
    /* A backend's int8 kernels are for double rounding, and for the factors that models have. */
    const karat_isa isa = params->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING
                              ? karat_setup_isa(call->setup)
                              : KARAT_ISA_PORTABLE;
    karat_fixed_binary_params fixed = fixed_for(params, call);
    karat_named_kernel kernel;
    if (op == KARAT_PRELU) {
        KARAT_TRY(karat_multiplier_from_ratio(a, 1, y, &fixed.y.by));
        KARAT_TRY(karat_multiplier_from_ratio(a, b, y, &fixed.b.by));
        /* Below a shift of 23, a difference of int8 values can be raised within 32 bits. */
        const bool usual = is_below_half(fixed.b.by) && fixed.y.by.m != 0 && fixed.y.by.shift < 23;
        kernel = bytes ? KARAT_PICK_KERNEL(usual ? isa : KARAT_ISA_PORTABLE, prelu_s8,
                                           karat_prelu_s8_portable)
                       : KARAT_SCALAR_KERNEL(karat_prelu_s16_portable);
    } else if (op == KARAT_SQUARED_DIFFERENCE) {
        KARAT_TRY(describe_squares(call, &fixed));
        const bool usual = is_below_half(fixed.y.by) && fixed.a.by.m != 0 && fixed.b.by.m != 0;
        kernel = bytes ? KARAT_PICK_KERNEL(usual ? isa : KARAT_ISA_PORTABLE, squared_difference_s8,
                                           karat_squared_difference_s8_portable)
                       : KARAT_SCALAR_KERNEL(karat_squared_difference_s16_portable);
    } else if (!bytes) {
        return KARAT_ERROR_INTEGER_FORM;
    } else if (op == KARAT_DIV) {
        KARAT_TRY(karat_multiplier_from_ratio(a / (b * y), 1, 1, &fixed.y.by));
        kernel = KARAT_SCALAR_KERNEL(karat_div_s8_portable);
    } else {
        KARAT_TRY(describe_comparison(op, call, &fixed));
        kernel = KARAT_SCALAR_KERNEL(karat_compare_s8_portable);
    }
    karat_map map = map_for(op, call, kernel, bytes ? KARAT_INT8 : KARAT_INT16);
    map.heavy = !compares(op);
    return KARAT_MAP_PLAN(&map, karat_fixed_binary_params, &fixed);
}

static int64_t integer_limit(float limit) {
    if (__builtin_isinf(limit)) {
        return limit < 0 ? INT64_MIN : INT64_MAX;
    }
    return (int32_t)limit;
}

static karat_status plan_integer(const karat_binary_params *params, const karat_call *call) {
    const karat_binary_op op = params->op;
    const karat_isa isa = karat_setup_isa(call->setup);
    const karat_real_range range = karat_activation_real_range(params->activation);
    karat_integer_params integer = {NULL, op, call->y->dtype == KARAT_INT32,
                                    integer_limit(range.low), integer_limit(range.high)};
    karat_map map = map_for(op, call, KARAT_SCALAR_KERNEL(karat_binary_s64_portable), KARAT_INT64);
    if (op == KARAT_DIV || op >= KARAT_SQUARED_DIFFERENCE) {
        map.kernel = KARAT_SCALAR_KERNEL(karat_quotient_s64_portable);
    } else if (compares(op)) {
        map.kernel = KARAT_SCALAR_KERNEL(karat_compare_s64_portable);
    } else if (karat_vector_loops_for(isa) != NULL && karat_all_of_dtype(call, KARAT_INT32)) {
        map = karat_map_for(call, KARAT_VECTOR_KERNEL(karat_binary_s32_portable, isa), KARAT_INT32);
    }
    return KARAT_MAP_PLAN(&map, karat_integer_params, &integer);
}

static karat_status plan_real(const karat_binary_params *params, const karat_call *call) {
    const karat_binary_op op = params->op;
    const karat_isa isa = karat_setup_isa(call->setup);
    karat_real_params real = {
        .op = op,
        .clamps = params->activation != KARAT_ACTIVATION_NONE,
        .range = karat_activation_real_range(params->activation),
    };
    karat_map map =
        map_for(op, call, KARAT_SCALAR_KERNEL(karat_floored_f32_portable), KARAT_FLOAT32);
    if (compares(op)) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_compare_f32_portable, isa);
    } else if (op == KARAT_POW) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_power_f32_portable, isa);
        map.heavy = true;
    } else if (op == KARAT_SQUARED_DIFFERENCE || op == KARAT_PRELU ||
               (op == KARAT_DIV && real.clamps)) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_pair_f32_portable, isa);
    } else if (op <= KARAT_MAXIMUM) {
        map.kernel = KARAT_VECTOR_KERNEL(karat_binary_f32_portable, isa);
        map.takes_repeats = true;
    } else {
        map.heavy = true;
    }
    return KARAT_MAP_PLAN(&map, karat_real_params, &real);
}

karat_status karat_binary_prepare(const karat_binary_params *params, const karat_tensor *a,
                                  const karat_tensor *b, const karat_tensor *y,
                                  karat_setup *setup) {
    const karat_call call = {a, b, y, setup};
    KARAT_TRY(begin(params, &call));
    const karat_binary_op op = params->op;
    const karat_arithmetic arithmetic = KARAT_PARAM(params, arithmetic);
    /* A comparison's y has no say in its form. */
    const karat_call numbers = {a, b, compares(op) ? a : y, setup};
    bool fixed = false;
    if (op <= KARAT_MUL || op == KARAT_SQUARED_DIFFERENCE || op == KARAT_PRELU) {
        KARAT_TRY(karat_choose_form(&numbers, params->requantize, &fixed));
    } else if (op == KARAT_DIV || compares(op)) {
        KARAT_TRY(karat_choose_asked_form(&numbers, params->requantize, arithmetic, &fixed));
    }
    const bool bytes = karat_all_of_dtype(&numbers, KARAT_INT8);
    if (fixed && op > KARAT_MUL) {
        return plan_function(params, &call, bytes);
    }
    if (fixed) {
        return bytes ? plan_s8(params, &call) : plan_s16(params, &call);
    }
    const bool integer = karat_is_wide_integer(a) && karat_is_wide_integer(b) &&
                         karat_is_wide_integer(numbers.y) && op <= KARAT_FLOOR_MOD &&
                         op != KARAT_POW && op != KARAT_PRELU &&
                         (op != KARAT_DIV || arithmetic == KARAT_ARITHMETIC_INTEGER);
    return integer ? plan_integer(params, &call) : plan_real(params, &call);
}

static karat_status begin_typed(const karat_binary_params *params, const karat_call *call,
                                karat_dtype dtype) {
    KARAT_TRY(begin(params, call));
    return params->op > KARAT_MUL && karat_all_of_dtype(call, dtype)
               ? KARAT_ERROR_PARAMETER
               : karat_require_dtype(call, dtype, params->requantize);
}

karat_status karat_binary_prepare_s8(const karat_binary_params *params, const karat_tensor *a,
                                     const karat_tensor *b, const karat_tensor *y,
                                     karat_setup *setup) {
    const karat_call call = {a, b, y, setup};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT8));
    return plan_s8(params, &call);
}

karat_status karat_binary_prepare_s16(const karat_binary_params *params, const karat_tensor *a,
                                      const karat_tensor *b, const karat_tensor *y,
                                      karat_setup *setup) {
    const karat_call call = {a, b, y, setup};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT16));
    return plan_s16(params, &call);
}
