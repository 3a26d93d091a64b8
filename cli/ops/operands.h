/* Checks for ops that take one set of dtypes in each form, and no mix. */
#ifndef CLI_OPS_OPERANDS_H
#define CLI_OPS_OPERANDS_H

#include "oracle/definition.h"

/* Of that dtype and, unless that is a float or a bias's, with one scale. */
static inline karat_status check_operand(const karat_tensor *tensor, karat_dtype dtype,
                                         bool is_symmetric) {
    const karat_quantization *of = &tensor->quantization;
    if (tensor->dtype != dtype || karat_dtype_bits(dtype) > 16) {
        return tensor->dtype == dtype ? KARAT_OK : KARAT_ERROR_DTYPE;
    }
    return of->scales == NULL && of->scale > 0 && !(is_symmetric && of->zero_point != 0)
               ? KARAT_OK
               : KARAT_ERROR_INTEGER_FORM;
}

static inline karat_status check_sizes(const karat_tensor *tensor, karat_shape shape) {
    bool same = true;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        same &= tensor->shape.sizes[axis] == shape.sizes[axis];
    }
    return tensor->shape.rank != shape.rank ? KARAT_ERROR_RANK
           : same                           ? KARAT_OK
                                            : KARAT_ERROR_SHAPE;
}

/* Such an op has no real form for quantized tensors. */
static inline op_form form_by_dtype(const op_call *call, op_form usual) {
    (void)usual;
    return karat_dtype_is_float(call->inputs[0].dtype) ? FORM_REAL : FORM_FIXED;
}

static inline karat_status check_rule(const op_call *call) {
    return call_is_fixed(call) && call->params.requantize > KARAT_REQUANTIZE_SINGLE_ROUNDING
               ? KARAT_ERROR_REQUANTIZE
               : KARAT_OK;
}

/* As a dense layer with one scale has it: the product of the two is rounded to float32. */
static inline scaling product_scaling(const op_call *call, const karat_tensor *a,
                                      const karat_tensor *b, float y) {
    scaling how = scaling_of((double)(a->quantization.scale * b->quantization.scale) / y,
                             call->params.requantize);
    how.wide = call->inputs[0].dtype == KARAT_INT16;
    how.too_large |= how.wide && how.shift > 14;
    return how;
}

#endif
