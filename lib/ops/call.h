/* What the prepares share: checks, and which form a call takes: fixed-point, integer or real. */
#ifndef KARAT_OPS_CALL_H
#define KARAT_OPS_CALL_H

#include "backends/backend.h"
#include "backends/portable/fixed_output.h"
#include "core/check.h"

/* The arguments of a prepare, but its params. */
typedef struct karat_call {
    const karat_tensor *a;
    const karat_tensor *b; /* NULL for an op with one data input */
    const karat_tensor *y;
    karat_setup *setup;
} karat_call;

/* Begins the setup, and checks that x is valid. */
karat_status karat_begin(const karat_tensor *x, karat_setup *setup);

/* The same for a call with one input, whose shape y must have. */
karat_status karat_begin_unary(const karat_call *call);

/* The same for an op that picks among stored values: x has whole bytes and at most one scale. */
karat_status karat_begin_stored(const karat_tensor *x, karat_setup *setup);

/* y has this shape, and x's dtype and quantization. */
karat_status karat_check_copy(const karat_tensor *x, const karat_tensor *y,
                              const karat_shape *shape);

/* It is there, and its elements can be counted. */
karat_status karat_check_shape(const karat_shape *shape);

/* The end of a shape function: sets y if the shape is valid. A size of SIZE_MAX has overflowed. */
karat_status karat_give_shape(const karat_shape *shape, karat_shape *y);

static inline size_t karat_bytes_from_axis(const karat_tensor *tensor, size_t axis) {
    return karat_shape_product(&tensor->shape, axis, KARAT_MAX_RANK) *
           (karat_dtype_bits(tensor->dtype) / 8);
}

/* Unquantized int32 or int64: what the integer forms take. */
static inline bool karat_is_wide_integer(const karat_tensor *tensor) {
    return (tensor->dtype == KARAT_INT32 || tensor->dtype == KARAT_INT64) &&
           !karat_tensor_is_quantized(tensor);
}

bool karat_all_of_dtype(const karat_call *call, karat_dtype dtype);

/* Why the call does not take the fixed-point form, or KARAT_OK. */
karat_status karat_require_fixed(const karat_call *call, karat_requantize rule);

/* For typed prepares: every tensor has this dtype, and one other than float32 takes that form. */
karat_status karat_require_dtype(const karat_call *call, karat_dtype dtype, karat_requantize rule);

/*
 * Sets `fixed` if the call takes the fixed-point form. Per-channel tensors take the real one.
 * A rule that only dense layers and convolutions have is an error.
 */
karat_status karat_choose_form(const karat_call *call, karat_requantize rule, bool *fixed);

/* Both are values of their enums. */
karat_status karat_check_arithmetic(karat_requantize rule, karat_arithmetic arithmetic);

/* The last two together, for a fixed-point form that has to be asked for. */
karat_status karat_choose_asked_form(const karat_call *call, karat_requantize rule,
                                     karat_arithmetic arithmetic, bool *fixed);

/* KARAT_ERROR_INTEGER_FORM unless y has these, with its scale within a thousandth. */
karat_status karat_require_quantization(const karat_tensor *y, karat_dtype dtype, float scale,
                                        int32_t zero_point);

/* All but the multiplier. */
karat_fixed_output karat_fixed_output_for(const karat_tensor *y, karat_activation activation,
                                          karat_requantize rule);

/*
 * karat_plan_copy for the real form of an op whose inputs are alike. The request names its float32
 * kernel, and `other` is the one for any dtypes: see backends/portable/through_float.h.
 */
karat_status karat_plan_real(karat_setup *setup, karat_request *request, karat_named_kernel other,
                             const void *constants);

/* For checked tensors that are alike. Every element stays where it is, so y may be x. */
karat_status karat_plan_whole_copy(const karat_call *call);

#endif
