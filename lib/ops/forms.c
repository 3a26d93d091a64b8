#include "ops/forms.h"
#include "backends/portable/map/ports.h"
#include "backends/vector/vector.h"
#include "core/plan.h"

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

karat_map karat_map_for(const karat_signature *call, size_t operand_count) {
    return (karat_map){
        .operands = {{call->a, NULL, (uint8_t)karat_dtype_bits(call->a->dtype)},
                     {call->b, NULL, (uint8_t)karat_dtype_bits(call->b->dtype)}},
        .operand_count = operand_count,
        .y = call->y,
        .result_bits = (uint8_t)karat_dtype_bits(call->y->dtype),
    };
}

static void work_in(karat_dtype dtype, karat_reader *read, karat_writer *write, karat_map *map) {
    map->result_bits = (uint8_t)karat_dtype_bits(dtype);
    map->write = map->y->dtype == dtype ? NULL : write;
    for (size_t i = 0; i < map->operand_count; i++) {
        map->operands[i].bits = map->result_bits;
        map->operands[i].read = map->operands[i].tensor->dtype == dtype ? NULL : read;
    }
}

void karat_map_through_real(karat_map *map) {
    work_in(KARAT_FLOAT32, karat_read_real, karat_write_real, map);
}

void karat_map_through_s16(karat_map *map, karat_isa isa) {
    work_in(KARAT_INT16, KARAT_VECTOR_OR(isa, read_s16, karat_read_s16),
            KARAT_VECTOR_OR(isa, write_s16, karat_write_s16), map);
}

void karat_map_through_s64(karat_map *map) {
    work_in(KARAT_INT64, karat_read_s64, karat_write_s64_wrapping, map);
}
