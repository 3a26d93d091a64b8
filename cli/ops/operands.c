/* The dtypes, quantization and shapes that ops ask of their tensors. */
#include "ops/pieces.h"

#include <math.h>

bool call_is_all(const op_call *call, karat_dtype dtype) {
    bool all = call->output.dtype == dtype;
    for (size_t i = 0; i < call->input_count; i++) {
        all &= call->inputs[i].dtype == dtype;
    }
    return all;
}

bool is_quantized_as(const karat_tensor *tensor, float scale, int32_t zero_point) {
    return fabsf(tensor->quantization.scale - scale) <= 1e-3F * scale &&
           tensor->quantization.zero_point == zero_point;
}

karat_status check_alike(const op_call *call) {
    const size_t end = call->input_count - (call_has(call, TAKES_INDICES) ? 1 : 0);
    for (size_t i = call->op->data_input; i < end; i++) {
        if (!tensors_alike(&call->inputs[i], &call->output)) {
            return KARAT_ERROR_NOT_ALIKE;
        }
    }
    return KARAT_OK;
}

karat_status check_copied(const op_call *call) {
    const karat_tensor *x = &call->inputs[0];
    if (call_has(call, TAKES_INDICES) && !is_large_integer(&call->inputs[call->input_count - 1])) {
        return KARAT_ERROR_INDEX_DTYPE;
    }
    if (x->dtype == KARAT_BIT || x->quantization.scales != NULL) {
        return x->dtype == KARAT_BIT ? KARAT_ERROR_DTYPE : KARAT_ERROR_PER_CHANNEL;
    }
    if (call_has(call, GIVES_INDICES)) {
        return is_large_integer(&call->output) ? KARAT_OK : KARAT_ERROR_INDEX_DTYPE;
    }
    return check_alike(call);
}

karat_status check_unscaled(const op_call *call) {
    REQUIRE(check_rule(call));
    return call_is_fixed(call) ? check_alike(call) : KARAT_OK;
}

karat_status check_operand(const karat_tensor *tensor, karat_dtype dtype, bool is_symmetric) {
    const karat_quantization *of = &tensor->quantization;
    if (tensor->dtype != dtype || karat_dtype_bits(dtype) > 16) {
        return tensor->dtype == dtype ? KARAT_OK : KARAT_ERROR_DTYPE;
    }
    return of->scales == NULL && of->scale > 0 && !(is_symmetric && of->zero_point != 0)
               ? KARAT_OK
               : KARAT_ERROR_INTEGER_FORM;
}

karat_status check_sizes(const karat_tensor *tensor, karat_shape shape) {
    bool same = true;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        same &= tensor->shape.sizes[axis] == shape.sizes[axis];
    }
    return tensor->shape.rank != shape.rank ? KARAT_ERROR_RANK
           : same                           ? KARAT_OK
                                            : KARAT_ERROR_SHAPE;
}

op_form form_by_dtype(const op_call *call, op_form usual) {
    (void)usual;
    return karat_dtype_is_float(call->inputs[0].dtype) ? FORM_REAL : FORM_FIXED;
}

scaling product_scaling(const op_call *call, const karat_tensor *a, const karat_tensor *b,
                        float y) {
    scaling how = scaling_of((double)(a->quantization.scale * b->quantization.scale) / y,
                             call->params.requantize);
    how.wide = call->inputs[0].dtype == KARAT_INT16;
    how.too_large |= how.wide && how.shift > 14;
    return how;
}
