/* Patches times packed weights. */
#ifndef KARAT_ARMV7EM_PACKED_PRODUCT_H
#define KARAT_ARMV7EM_PACKED_PRODUCT_H

#include "backends/armv7em/linear/packed.h"
#include "backends/armv7em/linear/patches.h"

/* The assembly knows this layout. */
typedef struct karat_m4_packed_product {
    karat_m4_patcher patcher;
    const uint32_t *packed;
    size_t groups; /* of four inputs */
    size_t outputs;
    size_t y_stride;
    int32_t zero_point;
    uint32_t nudges_sums;
} karat_m4_packed_product;

karat_m4_widen karat_m4_widen_for_packed;
void karat_m4_gemm_packed(karat_m4_patcher *patcher, int8_t *y, size_t pixels);

#endif
