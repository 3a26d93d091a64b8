/* Ops that move stored values. x and y share one dtype, any but bit, and quantization. */
#ifndef KARAT_LAYOUT_H
#define KARAT_LAYOUT_H

#include <karat/plan.h>

KARAT_BEGIN_DECLS

typedef struct karat_channel_shuffle_params {
    uint32_t struct_size;
    int32_t groups;
    int32_t axis; /* has no default: 1 for NCHW, -1 for NHWC */
} karat_channel_shuffle_params;

/* Channel g * (C / groups) + j goes to j * groups + g. y has x's shape. */
KARAT_API karat_status karat_channel_shuffle_prepare(const karat_channel_shuffle_params *params,
                                                     const karat_tensor *x, const karat_tensor *y,
                                                     karat_setup *setup);

typedef struct karat_reshape_params {
    uint32_t struct_size;
    size_t rank;
    int32_t sizes[KARAT_MAX_RANK]; /* one may be -1, for what is left */
} karat_reshape_params;

/* May run in place. */
KARAT_API karat_status karat_reshape_shape(const karat_reshape_params *params, const karat_shape *x,
                                           karat_shape *y);
KARAT_API karat_status karat_reshape_prepare(const karat_reshape_params *params,
                                             const karat_tensor *x, const karat_tensor *y,
                                             karat_setup *setup);

typedef struct karat_transpose_params {
    uint32_t struct_size;
    size_t rank;
    int32_t perm[KARAT_MAX_RANK]; /* y's axis i is x's axis perm[i] */
} karat_transpose_params;

KARAT_API karat_status karat_transpose_shape(const karat_transpose_params *params,
                                             const karat_shape *x, karat_shape *y);
KARAT_API karat_status karat_transpose_prepare(const karat_transpose_params *params,
                                               const karat_tensor *x, const karat_tensor *y,
                                               karat_setup *setup);

typedef struct karat_pad_params {
    uint32_t struct_size;
    size_t rank;
    int32_t paddings[KARAT_MAX_RANK][2]; /* before and after */
    float value;                         /* real; encoded as y's elements are */
    int64_t integer_value;               /* in its place for unquantized integer dtypes */
} karat_pad_params;

KARAT_API karat_status karat_pad_shape(const karat_pad_params *params, const karat_shape *x,
                                       karat_shape *y);
KARAT_API karat_status karat_pad_prepare(const karat_pad_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup);

/* A start or stop that is left out. */
#define KARAT_SLICE_OPEN INT32_MIN

/* One entry per axis, as Python slices. */
typedef struct karat_slice_params {
    uint32_t struct_size;
    size_t rank;
    int32_t start[KARAT_MAX_RANK];
    int32_t stop[KARAT_MAX_RANK];
    int32_t step[KARAT_MAX_RANK]; /* has no default: 0 is an error */
} karat_slice_params;

KARAT_API karat_status karat_slice_shape(const karat_slice_params *params, const karat_shape *x,
                                         karat_shape *y);
KARAT_API karat_status karat_slice_prepare(const karat_slice_params *params, const karat_tensor *x,
                                           const karat_tensor *y, karat_setup *setup);

typedef struct karat_concat_params {
    uint32_t struct_size;
    int32_t axis;
} karat_concat_params;

KARAT_API karat_status karat_concat_shape(const karat_concat_params *params,
                                          const karat_tensor *inputs, size_t input_count,
                                          karat_shape *y);
KARAT_API karat_status karat_concat_prepare(const karat_concat_params *params,
                                            const karat_tensor *inputs, size_t input_count,
                                            const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
