#include "ops/call.h"
#include "backends/portable/through_float.h"

karat_status karat_begin(const karat_tensor *x, karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    return karat_tensor_check(x);
}

karat_status karat_begin_unary(const karat_call *call) {
    KARAT_TRY(karat_begin(call->a, call->setup));
    return karat_check_output(call->y, &call->a->shape);
}

karat_status karat_begin_stored(const karat_tensor *x, karat_setup *setup) {
    KARAT_TRY(karat_begin(x, setup));
    if (x->dtype == KARAT_BIT) {
        return KARAT_ERROR_DTYPE;
    }
    return karat_is_per_channel(x) ? KARAT_ERROR_PER_CHANNEL : KARAT_OK;
}

karat_status karat_check_copy(const karat_tensor *x, const karat_tensor *y,
                              const karat_shape *shape) {
    KARAT_TRY(karat_check_output(y, shape));
    return karat_tensors_alike(x, y) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE;
}

karat_status karat_check_shape(const karat_shape *shape) {
    size_t count = 0;
    return karat_shape_count(shape, &count);
}

karat_status karat_give_shape(const karat_shape *shape, karat_shape *y) {
    KARAT_TRY(y == NULL ? KARAT_ERROR_NULL : karat_check_shape(shape));
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (shape->sizes[axis] == SIZE_MAX) {
            return KARAT_ERROR_TOO_LARGE;
        }
    }
    *y = *shape;
    return KARAT_OK;
}

bool karat_all_of_dtype(const karat_call *call, karat_dtype dtype) {
    return call->a->dtype == dtype && (call->b == NULL || call->b->dtype == dtype) &&
           call->y->dtype == dtype;
}

karat_status karat_require_fixed(const karat_call *call, karat_requantize rule) {
    const karat_tensor *const b = call->b != NULL ? call->b : call->a;
    if (!karat_tensor_is_fixed(call->a) || !karat_tensor_is_fixed(b) ||
        !karat_tensor_is_fixed(call->y)) {
        return KARAT_ERROR_DTYPE;
    }
    if (!karat_is_integer_rule(rule)) {
        return KARAT_ERROR_REQUANTIZE;
    }
    const bool per_channel =
        karat_is_per_channel(call->a) || karat_is_per_channel(b) || karat_is_per_channel(call->y);
    return per_channel ? KARAT_ERROR_PER_CHANNEL : KARAT_OK;
}

karat_status karat_require_dtype(const karat_call *call, karat_dtype dtype, karat_requantize rule) {
    if (!karat_all_of_dtype(call, dtype)) {
        return KARAT_ERROR_DTYPE;
    }
    return dtype == KARAT_FLOAT32 ? KARAT_OK : karat_require_fixed(call, rule);
}

karat_status karat_choose_form(const karat_call *call, karat_requantize rule, bool *fixed) {
    const karat_status status = karat_require_fixed(call, rule);
    *fixed = status == KARAT_OK;
    return status == KARAT_ERROR_REQUANTIZE && rule != KARAT_REQUANTIZE_DEQUANTIZE ? status
                                                                                   : KARAT_OK;
}

karat_status karat_check_arithmetic(karat_requantize rule, karat_arithmetic arithmetic) {
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, rule));
    return (uint32_t)arithmetic <= KARAT_ARITHMETIC_INTEGER ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

karat_status karat_choose_asked_form(const karat_call *call, karat_requantize rule,
                                     karat_arithmetic arithmetic, bool *fixed) {
    *fixed = false;
    KARAT_TRY(karat_check_arithmetic(rule, arithmetic));
    return arithmetic == KARAT_ARITHMETIC_INTEGER ? karat_choose_form(call, rule, fixed) : KARAT_OK;
}

karat_status karat_require_quantization(const karat_tensor *y, karat_dtype dtype, float scale,
                                        int32_t zero_point) {
    const bool near = KARAT_ABS(y->quantization.scale - scale) <= scale * 1e-3F;
    return y->dtype == dtype && near && y->quantization.zero_point == zero_point
               ? KARAT_OK
               : KARAT_ERROR_INTEGER_FORM;
}

karat_fixed_output karat_fixed_output_for(const karat_tensor *y, karat_activation activation,
                                          karat_requantize rule) {
    return (karat_fixed_output){
        .rule = rule,
        .zero_point = y->quantization.zero_point,
        .range = karat_activation_stored_range(activation, y),
    };
}

karat_status karat_plan_real(karat_setup *setup, karat_request *request, karat_named_kernel other,
                             const void *constants) {
    const karat_tensor *const x =
        request->more_inputs != NULL ? request->more_inputs : request->inputs[0];
    const karat_tensor *const y = request->output;
    if (x->dtype == KARAT_FLOAT32 && y->dtype == KARAT_FLOAT32) {
        return karat_plan_copy(setup, request, constants);
    }
    const karat_isa isa = karat_setup_isa(setup);
    const karat_float_ends ends = {karat_codec_for(x, isa), karat_codec_for(y, isa),
                                   KARAT_MAX(request->more_input_count, (size_t)1)};
    const size_t floats =
        karat_size_add(karat_size_mul(ends.input_count, ends.x.count), ends.y.count);
    const size_t bytes = request->bytes;
    const size_t ends_at = karat_reserve_array(request, 1, sizeof ends);
    request->kernel = other;
    request->scratch_bytes = karat_size_add(karat_size_mul(ends.input_count, sizeof(void *)),
                                            karat_size_mul(floats, sizeof(float)));
    karat_status status = KARAT_OK;
    void *const copy = karat_plan_make(setup, request, &status);
    if (copy != NULL) {
        karat_copy_bytes(copy, constants, bytes);
        *(karat_float_ends *)karat_at(copy, ends_at) = ends;
        *(const karat_float_ends **)copy = karat_at(copy, ends_at);
    }
    return status;
}
