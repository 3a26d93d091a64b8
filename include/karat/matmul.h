/* Products of matrices that are both given at run time. */
#ifndef KARAT_MATMUL_H
#define KARAT_MATMUL_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef struct karat_batch_matmul_params {
    uint32_t struct_size;
    karat_requantize requantize; /* double or single rounding */
    bool transpose_a;            /* a is [..., K, M] instead of [..., M, K] */
    bool transpose_b;            /* b is [..., N, K] instead of [..., K, N] */
} karat_batch_matmul_params;

/* y is [..., M, N]. The leading axes broadcast. */
KARAT_API karat_status karat_batch_matmul_shape(const karat_batch_matmul_params *params,
                                                const karat_shape *a, const karat_shape *b,
                                                karat_shape *y);

/*
 * All three are float32, or int8 or int16 quantized per tensor. A float output is one chain of
 * fused multiply-adds from 0. int16 has zero points of 0, and sums in 64 bits.
 */
KARAT_API karat_status karat_batch_matmul_prepare(const karat_batch_matmul_params *params,
                                                  const karat_tensor *a, const karat_tensor *b,
                                                  const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
