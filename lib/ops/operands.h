/* Checks for ops that take one set of dtypes in each form, and no mix. */
#ifndef KARAT_OPS_OPERANDS_H
#define KARAT_OPS_OPERANDS_H

#include "ops/call.h"

typedef enum karat_operand_role {
    KARAT_AFFINE,    /* one scale, and any zero point */
    KARAT_SYMMETRIC, /* one scale, and a zero point of 0 */
    KARAT_IN_UNITS,  /* a bias, whose quantization is not read */
} karat_operand_role;

/* For a valid tensor. */
static inline karat_status karat_check_operand(const karat_tensor *tensor, karat_dtype dtype,
                                               karat_operand_role role) {
    if (tensor->dtype != dtype) {
        return KARAT_ERROR_DTYPE;
    }
    const bool fits = karat_tensor_is_quantized(tensor) && !karat_is_per_channel(tensor) &&
                      (role == KARAT_AFFINE || tensor->quantization.zero_point == 0);
    return fits || dtype == KARAT_FLOAT32 || role == KARAT_IN_UNITS ? KARAT_OK
                                                                    : KARAT_ERROR_INTEGER_FORM;
}

/* It is valid, and has these sizes. A vector has a rank of 1, and no `columns`. */
static inline karat_status karat_check_matrix(const karat_tensor *tensor, size_t rank, size_t rows,
                                              size_t columns) {
    KARAT_TRY(karat_tensor_check(tensor));
    if (tensor->shape.rank != rank) {
        return KARAT_ERROR_RANK;
    }
    return karat_shape_equal(&tensor->shape, &(karat_shape){rank, {rows, columns}})
               ? KARAT_OK
               : KARAT_ERROR_SHAPE;
}

static inline karat_status karat_check_integer_rule(karat_dtype dtype, karat_requantize rule) {
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, rule));
    return dtype == KARAT_FLOAT32 || karat_is_integer_rule(rule) ? KARAT_OK
                                                                 : KARAT_ERROR_REQUANTIZE;
}

/* TFLite Micro rounds the product of the two scales to float32. `wide` is for 64-bit sums. */
static inline karat_status karat_product_multiplier(const karat_tensor *a, const karat_tensor *b,
                                                    float y_scale, bool wide,
                                                    karat_multiplier *by) {
    KARAT_TRY(
        karat_multiplier_from_ratio(a->quantization.scale * b->quantization.scale, 1, y_scale, by));
    return wide && by->shift > 14 ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

/* NULL unless the plan is made ahead of time, for a backend that packs. */
static inline const karat_packer *karat_packer_for(const karat_setup *setup) {
    return karat_ahead_of_time(setup) ? KARAT_PICK(setup->max_isa, packer, NULL) : NULL;
}

#endif
