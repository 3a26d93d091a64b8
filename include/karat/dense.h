/* The dense layer. */
#ifndef KARAT_DENSE_H
#define KARAT_DENSE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_fully_connected_params {
    uint32_t struct_size;
    bool transpose_weights; /* weights are [N, K] instead of [K, N] */
    bool keep_dims;         /* y has x's leading sizes instead of one batch size */
    karat_activation activation;
    karat_requantize requantize;
    karat_multipliers multipliers;
} karat_fully_connected_params;

/*
 * y = activation(x * weights + bias), with x read as [size / K, K]. `bias` may be NULL; an integer
 * one without a scale has that of x times that of the weights. karat_run takes x alone: the plan
 * keeps the pointers to the weights' and bias's data, which must not change unless the plan was
 * made with KARAT_LIVE_WEIGHTS.
 *
 * The bias has shape [N]. Fixed point adds an integer bias as it is stored, unless it has
 * a zero point, or a scale that differs from the accumulator's by more than about 0.1%. Such a
 * bias, and a float one, is first rounded to the accumulator's scale; _s8 and _s16 refuse those.
 * It takes per-channel quantization on the weights' output channels only.
 *
 * A float output is one chain: it starts at the bias, or +0, and takes one fused multiply-add for
 * each k in order.
 *
 * _f32 takes float32 throughout. _s8 and _s16 take x and y of that dtype, int8 weights and the two
 * integer rules. _s4 is _s8 with int4 weights, which stay packed.
 */
KARAT_API karat_status karat_fully_connected_shape(const karat_fully_connected_params *params,
                                                   const karat_shape *x, const karat_shape *weights,
                                                   karat_shape *y);
KARAT_API karat_status karat_fully_connected_prepare(const karat_fully_connected_params *params,
                                                     const karat_tensor *x,
                                                     const karat_tensor *weights,
                                                     const karat_tensor *bias,
                                                     const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_fully_connected_prepare_f32(const karat_fully_connected_params *params,
                                                         const karat_tensor *x,
                                                         const karat_tensor *weights,
                                                         const karat_tensor *bias,
                                                         const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_fully_connected_prepare_s4(const karat_fully_connected_params *params,
                                                        const karat_tensor *x,
                                                        const karat_tensor *weights,
                                                        const karat_tensor *bias,
                                                        const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_fully_connected_prepare_s8(const karat_fully_connected_params *params,
                                                        const karat_tensor *x,
                                                        const karat_tensor *weights,
                                                        const karat_tensor *bias,
                                                        const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_fully_connected_prepare_s16(const karat_fully_connected_params *params,
                                                         const karat_tensor *x,
                                                         const karat_tensor *weights,
                                                         const karat_tensor *bias,
                                                         const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
