#include "ops/forms.h"

karat_status karat_begin_elementwise(const karat_signature *call, karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(call->a));
    KARAT_TRY(karat_tensor_check(call->b));
    karat_shape shape;
    KARAT_TRY(karat_shape_broadcast(&call->a->shape, &call->b->shape, &shape));
    return karat_check_output(call->y, &shape);
}

karat_status karat_require_fixed(const karat_signature *call, karat_requantize rule) {
    if (!karat_tensor_is_fixed(call->a) || !karat_tensor_is_fixed(call->b) ||
        !karat_tensor_is_fixed(call->y)) {
        return KARAT_ERROR_DTYPE;
    }
    if (!karat_is_integer_rule(rule)) {
        return KARAT_ERROR_REQUANTIZE;
    }
    const bool per_channel = karat_is_per_channel(call->a) || karat_is_per_channel(call->b) ||
                             karat_is_per_channel(call->y);
    return per_channel ? KARAT_ERROR_PER_CHANNEL : KARAT_OK;
}

karat_status karat_choose_form(const karat_signature *call, karat_requantize rule, bool *fixed) {
    const karat_status status = karat_require_fixed(call, rule);
    *fixed = status == KARAT_OK;
    return status == KARAT_ERROR_REQUANTIZE && rule != KARAT_REQUANTIZE_DEQUANTIZE ? status
                                                                                   : KARAT_OK;
}

karat_status karat_require_dtype(const karat_signature *call, karat_dtype dtype) {
    const bool all = call->a->dtype == dtype && call->b->dtype == dtype && call->y->dtype == dtype;
    return all ? KARAT_OK : KARAT_ERROR_DTYPE;
}

karat_fixed_output karat_fixed_output_for(const karat_tensor *y, karat_activation activation,
                                          karat_requantize rule) {
    return (karat_fixed_output){
        .rule = rule,
        .zero_point = y->quantization.zero_point,
        .range = karat_activation_stored_range(activation, y),
    };
}

static karat_operand as_stored(const karat_tensor *tensor) {
    return (karat_operand){tensor, false, (uint8_t)karat_dtype_bits(tensor->dtype)};
}

karat_map karat_map_for(const karat_signature *call, size_t operand_count,
                        karat_named_kernel kernel) {
    return (karat_map){
        .kernel = kernel,
        .operands = {as_stored(call->a), as_stored(call->b)},
        .result = as_stored(call->y),
        .operand_count = operand_count,
    };
}

void karat_map_through(karat_map *map, karat_dtype dtype) {
    for (size_t i = 0; i <= map->operand_count; i++) {
        karat_operand *const operand = i < map->operand_count ? &map->operands[i] : &map->result;
        operand->converted = operand->tensor->dtype != dtype;
        operand->bits = (uint8_t)karat_dtype_bits(dtype);
    }
}

karat_status karat_plan_real_map(karat_map *map, const karat_real_params *real,
                                 karat_setup *setup) {
    karat_map_through(map, KARAT_FLOAT32);
    return KARAT_MAP_PLAN(map, karat_real_params, real, setup);
}
