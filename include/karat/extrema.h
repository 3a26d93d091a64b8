/*
 * The highest and lowest stored values, and where they lie. x has any dtype but bit, and is not
 * quantized per channel. As in TFLite Micro, a value counts only if it compares beyond the best so
 * far: ties keep the first, and NaN never takes over.
 */
#ifndef KARAT_EXTREMA_H
#define KARAT_EXTREMA_H

#include <karat/reduce.h>

KARAT_BEGIN_DECLS

/*
 * x and y share their dtype and quantization, and karat_reduce_shape gives y's shape. The search
 * starts from the dtype's farthest finite value on the other side.
 */
KARAT_API karat_status karat_reduce_max_prepare(const karat_reduce_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);
KARAT_API karat_status karat_reduce_min_prepare(const karat_reduce_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);

typedef struct karat_arg_params {
    uint32_t struct_size;
    int32_t axis; /* y lacks it. It has at least one element, from which the search starts */
} karat_arg_params;

/* y is unquantized int32 or int64. */
KARAT_API karat_status karat_arg_shape(const karat_arg_params *params, const karat_shape *x,
                                       karat_shape *y);
KARAT_API karat_status karat_arg_max_prepare(const karat_arg_params *params, const karat_tensor *x,
                                             const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_arg_min_prepare(const karat_arg_params *params, const karat_tensor *x,
                                             const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
