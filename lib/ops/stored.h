/* Checks for the ops that pick among stored values. */
#ifndef KARAT_OPS_STORED_H
#define KARAT_OPS_STORED_H

#include "ops/forms.h"

/* Begins the setup. x is valid, has whole bytes, and means the same by a value everywhere. */
static inline karat_status karat_begin_stored(const karat_tensor *x, karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(x));
    if (karat_dtype_bits(x->dtype) < 8) {
        return KARAT_ERROR_DTYPE;
    }
    return karat_is_per_channel(x) ? KARAT_ERROR_PER_CHANNEL : KARAT_OK;
}

/* y has this shape, and x's dtype and quantization. */
static inline karat_status karat_check_copy(const karat_tensor *x, const karat_tensor *y,
                                            const karat_shape *shape) {
    KARAT_TRY(karat_check_output(y, shape));
    return karat_tensors_alike(x, y) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE;
}

/* The end of a shape function: hands over a shape if it is valid. */
static inline karat_status karat_give_shape(const karat_shape *shape, karat_shape *y) {
    size_t count = 0;
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    KARAT_TRY(karat_shape_count(shape, &count));
    *y = *shape;
    return KARAT_OK;
}

static inline size_t karat_bytes_from_axis(const karat_tensor *tensor, size_t axis) {
    return karat_shape_product(&tensor->shape, axis, KARAT_MAX_RANK) *
           (karat_dtype_bits(tensor->dtype) / 8);
}

#endif
