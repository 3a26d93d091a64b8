/* Sums and means over any set of axes. */
#ifndef KARAT_REDUCE_H
#define KARAT_REDUCE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_reduce_params {
    uint32_t struct_size;
    bool all_axes; /* instead of those listed */
    bool keep_dims;
    size_t axis_count;
    int32_t axes[KARAT_MAX_RANK];
    karat_requantize requantize;
    int32_t reserved;            /* earlier callers have padding here */
    karat_arithmetic arithmetic; /* for karat_sum_prepare */
} karat_reduce_params;

KARAT_API karat_status karat_reduce_shape(const karat_reduce_params *params, const karat_shape *x,
                                          karat_shape *y);

/* Floats are added in a tree that depends on their number alone (docs/summation.md). */
KARAT_API karat_status karat_sum_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_sum_prepare_f32(const karat_reduce_params *params,
                                             const karat_tensor *x, const karat_tensor *y,
                                             karat_setup *setup);
KARAT_API karat_status karat_mean_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_mean_prepare_f32(const karat_reduce_params *params,
                                              const karat_tensor *x, const karat_tensor *y,
                                              karat_setup *setup);
KARAT_API karat_status karat_mean_prepare_s8(const karat_reduce_params *params,
                                             const karat_tensor *x, const karat_tensor *y,
                                             karat_setup *setup);
KARAT_API karat_status karat_mean_prepare_s16(const karat_reduce_params *params,
                                              const karat_tensor *x, const karat_tensor *y,
                                              karat_setup *setup);

KARAT_END_DECLS

#endif
