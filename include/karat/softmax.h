/* Softmax over the last axis, and the loss that goes with it. */
#ifndef KARAT_SOFTMAX_H
#define KARAT_SOFTMAX_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_softmax_params {
    uint32_t struct_size;
    float beta; /* has no default: 1 is the usual value */
    karat_requantize requantize;
    karat_arithmetic arithmetic; /* for an int16 y */
} karat_softmax_params;

/*
 * y has x's shape, and may be x. The fixed-point form goes from int8 to int8 with scale 1/256 and
 * zero point -128, where beta times x's scale is above 2^-26. Any other call takes the real form,
 * which _s8 refuses, unless it asks for integer arithmetic. That goes from int8 to int16 with scale
 * 2^-16 and zero point -32768, and from int16 to int16 with scale 2^-15 and zero point 0.
 */
KARAT_API karat_status karat_softmax_prepare(const karat_softmax_params *params,
                                             const karat_tensor *x, const karat_tensor *y,
                                             karat_setup *setup);
KARAT_API karat_status karat_softmax_prepare_f32(const karat_softmax_params *params,
                                                 const karat_tensor *x, const karat_tensor *y,
                                                 karat_setup *setup);
KARAT_API karat_status karat_softmax_prepare_s8(const karat_softmax_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);

KARAT_API karat_status karat_log_softmax_prepare(const karat_tensor *x, const karat_tensor *y,
                                                 karat_setup *setup);

typedef struct karat_log_softmax_params {
    uint32_t struct_size;
    karat_requantize requantize;
    karat_arithmetic arithmetic; /* from int8 to int8 with scale 1/16 and zero point 127 */
} karat_log_softmax_params;

/* The same with a choice of arithmetic. */
KARAT_API karat_status karat_log_softmax_prepare_with(const karat_log_softmax_params *params,
                                                      const karat_tensor *x, const karat_tensor *y,
                                                      karat_setup *setup);

typedef int32_t karat_reduction;

enum { KARAT_REDUCTION_MEAN = 0, KARAT_REDUCTION_SUM = 1, KARAT_REDUCTION_NONE = 2 };

typedef struct karat_nll_loss_params {
    uint32_t struct_size;
    karat_reduction reduction;
} karat_nll_loss_params;

/* x is [N, C] and target [N]. karat_run refuses a target outside 0..C-1 before it writes. */
KARAT_API karat_status karat_nll_loss_shape(const karat_nll_loss_params *params,
                                            const karat_shape *x, karat_shape *y);
KARAT_API karat_status karat_nll_loss_prepare(const karat_nll_loss_params *params,
                                              const karat_tensor *x, const karat_tensor *target,
                                              const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
