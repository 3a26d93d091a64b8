/* Convolutions over NHWC images. dense.h tells of bias, kept pointers and typed prepares. */
#ifndef KARAT_CONV_H
#define KARAT_CONV_H

#include <karat/plan.h>
#include <karat/quantize.h>
#include <karat/window.h>

KARAT_BEGIN_DECLS

typedef struct karat_conv2d_params {
    uint32_t struct_size;
    karat_window window;
    int32_t output_size[2]; /* transposed convolutions only */
    karat_activation activation;
    karat_requantize requantize;
    karat_multipliers multipliers;
} karat_conv2d_params;

/*
 * Weights are [O, H, W, I], in C / I groups. A float output's chain runs over H, W and I in the
 * weights' order, and padding takes part in it as +0.
 */
KARAT_API karat_status karat_conv2d_shape(const karat_conv2d_params *params, const karat_shape *x,
                                          const karat_shape *weights, karat_shape *y);
KARAT_API karat_status karat_conv2d_prepare(const karat_conv2d_params *params,
                                            const karat_tensor *x, const karat_tensor *weights,
                                            const karat_tensor *bias, const karat_tensor *y,
                                            karat_setup *setup);
KARAT_API karat_status karat_conv2d_prepare_f32(const karat_conv2d_params *params,
                                                const karat_tensor *x, const karat_tensor *weights,
                                                const karat_tensor *bias, const karat_tensor *y,
                                                karat_setup *setup);
KARAT_API karat_status karat_conv2d_prepare_s4(const karat_conv2d_params *params,
                                               const karat_tensor *x, const karat_tensor *weights,
                                               const karat_tensor *bias, const karat_tensor *y,
                                               karat_setup *setup);
KARAT_API karat_status karat_conv2d_prepare_s8(const karat_conv2d_params *params,
                                               const karat_tensor *x, const karat_tensor *weights,
                                               const karat_tensor *bias, const karat_tensor *y,
                                               karat_setup *setup);
KARAT_API karat_status karat_conv2d_prepare_s16(const karat_conv2d_params *params,
                                                const karat_tensor *x, const karat_tensor *weights,
                                                const karat_tensor *bias, const karat_tensor *y,
                                                karat_setup *setup);

/* Weights are [1, H, W, C * m]; output channel c * m + j reads channel c. The chain is conv2d's. */
KARAT_API karat_status karat_depthwise_conv2d_shape(const karat_conv2d_params *params,
                                                    const karat_shape *x,
                                                    const karat_shape *weights, karat_shape *y);
KARAT_API karat_status karat_depthwise_conv2d_prepare(const karat_conv2d_params *params,
                                                      const karat_tensor *x,
                                                      const karat_tensor *weights,
                                                      const karat_tensor *bias,
                                                      const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_depthwise_conv2d_prepare_f32(
    const karat_conv2d_params *params, const karat_tensor *x, const karat_tensor *weights,
    const karat_tensor *bias, const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_depthwise_conv2d_prepare_s4(const karat_conv2d_params *params,
                                                         const karat_tensor *x,
                                                         const karat_tensor *weights,
                                                         const karat_tensor *bias,
                                                         const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_depthwise_conv2d_prepare_s8(const karat_conv2d_params *params,
                                                         const karat_tensor *x,
                                                         const karat_tensor *weights,
                                                         const karat_tensor *bias,
                                                         const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_depthwise_conv2d_prepare_s16(
    const karat_conv2d_params *params, const karat_tensor *x, const karat_tensor *weights,
    const karat_tensor *bias, const karat_tensor *y, karat_setup *setup);

/*
 * Weights are [O, H, W, I], in C / I groups. The padding is that of the convolution from y back to
 * x. The chain is conv2d's, less the taps that meet no element of x.
 */
KARAT_API karat_status karat_transpose_conv2d_shape(const karat_conv2d_params *params,
                                                    const karat_shape *x,
                                                    const karat_shape *weights, karat_shape *y);
KARAT_API karat_status karat_transpose_conv2d_prepare(const karat_conv2d_params *params,
                                                      const karat_tensor *x,
                                                      const karat_tensor *weights,
                                                      const karat_tensor *bias,
                                                      const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_transpose_conv2d_prepare_f32(
    const karat_conv2d_params *params, const karat_tensor *x, const karat_tensor *weights,
    const karat_tensor *bias, const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_transpose_conv2d_prepare_s8(const karat_conv2d_params *params,
                                                         const karat_tensor *x,
                                                         const karat_tensor *weights,
                                                         const karat_tensor *bias,
                                                         const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_transpose_conv2d_prepare_s16(
    const karat_conv2d_params *params, const karat_tensor *x, const karat_tensor *weights,
    const karat_tensor *bias, const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
