/* Resizing NHWC images, with TFLite Micro's sampling positions (docs/rounding.md). */
#ifndef KARAT_RESIZE_H
#define KARAT_RESIZE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

/* The longest side of x or y. */
enum { KARAT_MAX_RESIZE_SIDE = 1048576 };

typedef struct karat_resize_params {
    uint32_t struct_size;
    int32_t output_size[2];      /* height and width, at least 1 */
    karat_requantize requantize; /* bilinear only */
    bool align_corners;
    bool half_pixel_centers; /* bilinear does not take both */
} karat_resize_params;

KARAT_API karat_status karat_resize_shape(const karat_resize_params *params, const karat_shape *x,
                                          karat_shape *y);

/* Copies stored values: x and y share their dtype, any but bit, and per-tensor quantization. */
KARAT_API karat_status karat_resize_nearest_prepare(const karat_resize_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);

/* The fixed-point form needs x and y to share their dtype and quantization. */
KARAT_API karat_status karat_resize_bilinear_prepare(const karat_resize_params *params,
                                                     const karat_tensor *x, const karat_tensor *y,
                                                     karat_setup *setup);

KARAT_END_DECLS

#endif
