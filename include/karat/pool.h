/* Pooling over NHWC images. */
#ifndef KARAT_POOL_H
#define KARAT_POOL_H

#include <karat/plan.h>
#include <karat/quantize.h>
#include <karat/window.h>

KARAT_BEGIN_DECLS

typedef struct karat_pool2d_params {
    uint32_t struct_size;
    int32_t size[2];
    karat_window window;
    karat_activation activation;
    karat_requantize requantize;
} karat_pool2d_params;

KARAT_API karat_status karat_pool2d_shape(const karat_pool2d_params *params, const karat_shape *x,
                                          karat_shape *y);

/*
 * Padding is left out of the maximum and of the count; a window that is all padding is an error.
 * The fixed-point forms need x and y to share their dtype and quantization.
 */
KARAT_API karat_status karat_max_pool2d_prepare(const karat_pool2d_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);
KARAT_API karat_status karat_max_pool2d_prepare_f32(const karat_pool2d_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);
KARAT_API karat_status karat_max_pool2d_prepare_s8(const karat_pool2d_params *params,
                                                   const karat_tensor *x, const karat_tensor *y,
                                                   karat_setup *setup);
KARAT_API karat_status karat_max_pool2d_prepare_s16(const karat_pool2d_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);
KARAT_API karat_status karat_avg_pool2d_prepare(const karat_pool2d_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);
KARAT_API karat_status karat_avg_pool2d_prepare_f32(const karat_pool2d_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);
KARAT_API karat_status karat_avg_pool2d_prepare_s8(const karat_pool2d_params *params,
                                                   const karat_tensor *x, const karat_tensor *y,
                                                   karat_setup *setup);
KARAT_API karat_status karat_avg_pool2d_prepare_s16(const karat_pool2d_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);

/* The root of the mean of the squares. It has only a real form. */
KARAT_API karat_status karat_l2_pool2d_prepare(const karat_pool2d_params *params,
                                               const karat_tensor *x, const karat_tensor *y,
                                               karat_setup *setup);

KARAT_END_DECLS

#endif
