/* Sums whose terms are added in order. Their fixed-point forms are for int8 alone. */
#ifndef KARAT_ACCUMULATE_H
#define KARAT_ACCUMULATE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_cumsum_params {
    uint32_t struct_size;
    int32_t axis;
    karat_requantize requantize;
    bool exclusive; /* an element is left out of its own sum */
    bool reverse;   /* sums run from the axis's end */
} karat_cumsum_params;

/* y has x's shape. */
KARAT_API karat_status karat_cumsum_prepare(const karat_cumsum_params *params,
                                            const karat_tensor *x, const karat_tensor *y,
                                            karat_setup *setup);

typedef struct karat_add_n_params {
    uint32_t struct_size;
    karat_requantize requantize;
} karat_add_n_params;

/* The inputs share their dtype, quantization and shape, which is y's. */
KARAT_API karat_status karat_add_n_prepare(const karat_add_n_params *params,
                                           const karat_tensor *inputs, size_t input_count,
                                           const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
