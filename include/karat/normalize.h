/* Scaling rows to a length of 1. */
#ifndef KARAT_NORMALIZE_H
#define KARAT_NORMALIZE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_l2_normalize_params {
    uint32_t struct_size;
    karat_requantize requantize;
} karat_l2_normalize_params;

/*
 * Divides each row of the last axis by its length, or by 1e-6 if that is more. y has x's shape, and
 * may be x. The fixed-point form goes from int8 to int8 with scale 1/128 and zero point 0.
 */
KARAT_API karat_status karat_l2_normalize_prepare(const karat_l2_normalize_params *params,
                                                  const karat_tensor *x, const karat_tensor *y,
                                                  karat_setup *setup);

KARAT_END_DECLS

#endif
