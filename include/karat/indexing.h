/*
 * Ops that copy stored values from places that they work out. x and y share one dtype, any but bit,
 * and one quantization, which is not per channel. Indices are unquantized int32 or int64.
 */
#ifndef KARAT_INDEXING_H
#define KARAT_INDEXING_H

#include <karat/plan.h>

KARAT_BEGIN_DECLS

typedef struct karat_gather_params {
    uint32_t struct_size;
    int32_t axis;
    int32_t batch_dims; /* leading axes that x and indices share */
} karat_gather_params;

/*
 * y is x with `axis` replaced by the axes of indices that follow the batch. Here and in gather_nd,
 * karat_run refuses an index outside its axis before it writes.
 */
KARAT_API karat_status karat_gather_shape(const karat_gather_params *params, const karat_shape *x,
                                          const karat_shape *indices, karat_shape *y);
KARAT_API karat_status karat_gather_prepare(const karat_gather_params *params,
                                            const karat_tensor *x, const karat_tensor *indices,
                                            const karat_tensor *y, karat_setup *setup);

/* The last axis of indices holds places on the first axes of x. */
KARAT_API karat_status karat_gather_nd_shape(const karat_shape *x, const karat_shape *indices,
                                             karat_shape *y);
KARAT_API karat_status karat_gather_nd_prepare(const karat_tensor *x, const karat_tensor *indices,
                                               const karat_tensor *y, karat_setup *setup);

/*
 * y is x with `update` written at `start`, which has an index for each axis and is moved as little
 * as makes the update fit. y has x's shape, and may be x.
 */
KARAT_API karat_status karat_update_slice_prepare(const karat_tensor *x, const karat_tensor *update,
                                                  const karat_tensor *start, const karat_tensor *y,
                                                  karat_setup *setup);

typedef int32_t karat_mirror_mode;

enum {
    KARAT_MIRROR_REFLECT = 0,   /* c b | a b c */
    KARAT_MIRROR_SYMMETRIC = 1, /* b a | a b c */
};

typedef struct karat_mirror_pad_params {
    uint32_t struct_size;
    karat_mirror_mode mode;
    size_t rank;
    int32_t paddings[KARAT_MAX_RANK][2]; /* before and after: no more than there is to mirror */
} karat_mirror_pad_params;

KARAT_API karat_status karat_mirror_pad_shape(const karat_mirror_pad_params *params,
                                              const karat_shape *x, karat_shape *y);
KARAT_API karat_status karat_mirror_pad_prepare(const karat_mirror_pad_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);

KARAT_END_DECLS

#endif
