/* cast, and the rescaling of tensors that are too wide for convert's usual kernel. */
#include "backends/portable/functions/fixed.h"
#include "ops/functions.h"

karat_status karat_plan_requantize(karat_multiplier by, karat_requantize rule, bool absolute,
                                   const karat_signature *call, karat_setup *setup) {
    const karat_dtype dtype = call->y->dtype;
    const karat_requantize_params how = {
        .y = {by,
              rule,
              call->y->quantization.zero_point,
              {(int32_t)karat_dtype_lowest(dtype), (int32_t)karat_dtype_highest(dtype)}},
        .zero_point = call->a->quantization.zero_point,
        .x_dtype = call->a->dtype,
        .y_dtype = dtype,
        .absolute = absolute,
    };
    const karat_map map = karat_map_for(call, 1, KARAT_SCALAR_KERNEL(karat_requantize_portable));
    return KARAT_MAP_PLAN(&map, karat_requantize_params, &how, setup);
}

karat_status karat_cast_prepare(const karat_tensor *x, const karat_tensor *y, karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(&(karat_signature){x, x, y}, setup));
    const karat_tensor from = {.dtype = x->dtype, .shape = x->shape};
    const karat_tensor to = {.dtype = y->dtype, .shape = y->shape};
    if (karat_dtype_is_float(y->dtype)) {
        const karat_convert_params params = {.struct_size = sizeof params};
        return karat_convert_prepare(&params, &from, &to, setup);
    }
    const bool decodes = !karat_dtype_is_integer(x->dtype) && x->dtype != KARAT_FLOAT32;
    const karat_cast_params cast = {NULL, decodes ? KARAT_FLOAT32 : x->dtype,
                                    y->dtype == KARAT_BIT ? KARAT_BOOL : y->dtype};
    karat_map map = karat_map_for(&(karat_signature){&from, &from, &to}, 1,
                                  KARAT_SCALAR_KERNEL(karat_cast_portable));
    map.operands[0] = (karat_operand){&from, decodes, (uint8_t)karat_dtype_bits(cast.x_dtype)};
    map.result =
        (karat_operand){&to, y->dtype == KARAT_BIT, (uint8_t)karat_dtype_bits(cast.y_dtype)};
    return KARAT_MAP_PLAN(&map, karat_cast_params, &cast, setup);
}
