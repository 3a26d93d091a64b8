/* The fixed-point forms of div, squared_difference, prelu and the comparisons. */
#include "backends/portable/functions/fixed.h"
#include "ops/functions.h"

/* As for add, both inputs go to twice the larger scale; int8 has room for 7 more bits. */
static karat_status describe_squares(const karat_signature *call,
                                     karat_fixed_binary_params *fixed) {
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float larger = KARAT_MAX(a, b);
    const bool has_int16 = call->a->dtype == KARAT_INT16 || call->b->dtype == KARAT_INT16;
    fixed->left_shift = has_int16 ? 0 : 7;
    KARAT_TRY(karat_multiplier_from_ratio(a, 0.5F, larger, &fixed->a.by));
    KARAT_TRY(karat_multiplier_from_ratio(b, 0.5F, larger, &fixed->b.by));
    /* The power of two goes where it can neither overflow nor lose bits that count. */
    const float y = call->y->quantization.scale;
    const float power = has_int16 ? 0x1p2F : 0x1p-12F;
    return (y < 1) == has_int16
               ? karat_multiplier_from_ratio(larger, larger * power, y, &fixed->y.by)
               : karat_multiplier_from_ratio(larger, larger, y / power, &fixed->y.by);
}

static bool is_below_half(karat_multiplier by) {
    return by.shift < 0 && by.m != 0;
}

/* A backend's int8 kernels are for double rounding, and for the factors that models have. */
static karat_isa isa_if_usual(const karat_fixed_binary_params *fixed, bool usual_factors,
                              const karat_setup *setup) {
    return usual_factors && fixed->y.rule == KARAT_REQUANTIZE_DOUBLE_ROUNDING
               ? karat_setup_isa(setup)
               : KARAT_ISA_PORTABLE;
}

/* Below a shift of 23, a difference of int8 values can be raised within 32 bits. */
static karat_named_kernel prelu_s8(const karat_fixed_binary_params *fixed,
                                   const karat_setup *setup) {
    const bool usual = is_below_half(fixed->b.by) && fixed->y.by.m != 0 && fixed->y.by.shift < 23;
    return KARAT_PICK_KERNEL(isa_if_usual(fixed, usual, setup), prelu_s8, karat_prelu_s8_portable);
}

static karat_named_kernel square_s8(const karat_fixed_binary_params *fixed,
                                    const karat_setup *setup) {
    const bool usual = is_below_half(fixed->y.by) && fixed->a.by.m != 0 && fixed->b.by.m != 0;
    return KARAT_PICK_KERNEL(isa_if_usual(fixed, usual, setup), squared_difference_s8,
                             karat_squared_difference_s8_portable);
}

karat_status karat_plan_fixed_pair(const karat_binary_params *params, const karat_signature *call,
                                   karat_setup *setup) {
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float y = call->y->quantization.scale;
    const bool bytes = karat_all_of_dtype(call, KARAT_INT8);
    karat_fixed_binary_params fixed = {
        .a.zero_point = call->a->quantization.zero_point,
        .b.zero_point = call->b->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, params->activation, params->requantize),
    };
    karat_map map = karat_map_for(call, 2, KARAT_SCALAR_KERNEL(karat_div_s8_portable));
    if (params->op == KARAT_DIV) {
        KARAT_TRY(bytes ? KARAT_OK : KARAT_ERROR_INTEGER_FORM);
        KARAT_TRY(karat_multiplier_from_ratio(a / (b * y), 1, 1, &fixed.y.by));
    } else if (params->op == KARAT_PRELU) {
        KARAT_TRY(karat_multiplier_from_ratio(a, 1, y, &fixed.y.by));
        KARAT_TRY(karat_multiplier_from_ratio(a, b, y, &fixed.b.by));
        map.kernel =
            bytes ? prelu_s8(&fixed, setup) : KARAT_SCALAR_KERNEL(karat_prelu_s16_portable);
    } else {
        KARAT_TRY(describe_squares(call, &fixed));
        map.kernel = bytes ? square_s8(&fixed, setup)
                           : KARAT_SCALAR_KERNEL(karat_squared_difference_s16_portable);
    }
    karat_map_through(&map, bytes ? KARAT_INT8 : KARAT_INT16);
    map.heavy = true;
    return KARAT_MAP_PLAN(&map, karat_fixed_binary_params, &fixed, setup);
}

karat_status karat_plan_fixed_comparison(const karat_binary_params *params,
                                         const karat_signature *call, karat_setup *setup) {
    enum { BELOW = 1, EQUAL = 2, ABOVE = 4 };
    static const uint8_t truths[] = {
        [KARAT_EQUAL] = EQUAL,   [KARAT_NOT_EQUAL] = BELOW | ABOVE,
        [KARAT_LESS] = BELOW,    [KARAT_LESS_EQUAL] = BELOW | EQUAL,
        [KARAT_GREATER] = ABOVE, [KARAT_GREATER_EQUAL] = ABOVE | EQUAL,
    };
    if (call->a->dtype != KARAT_INT8 || call->b->dtype != KARAT_INT8) {
        return KARAT_ERROR_INTEGER_FORM;
    }
    karat_fixed_compare_params test = {
        .a.zero_point = call->a->quantization.zero_point,
        .b.zero_point = call->b->quantization.zero_point,
        .rule = params->requantize,
        .truths = truths[params->op],
    };
    KARAT_TRY(karat_multiplier_from_ratio(call->a->quantization.scale, 1, 1, &test.a.by));
    KARAT_TRY(karat_multiplier_from_ratio(call->b->quantization.scale, 1, 1, &test.b.by));
    karat_map map = karat_map_for(call, 2, KARAT_SCALAR_KERNEL(karat_compare_s8_portable));
    map.result = (karat_operand){call->y, call->y->dtype == KARAT_BIT, 8};
    return KARAT_MAP_PLAN(&map, karat_fixed_compare_params, &test, setup);
}
