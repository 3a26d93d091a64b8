/* The kernels of where and where_zeros, which move elements without looking at them. */
#ifndef KARAT_KERNELS_MAP_SELECT_H
#define KARAT_KERNELS_MAP_SELECT_H

#include "backends/portable/map/strip.h"

typedef enum karat_mask_kind {
    KARAT_MASK_BYTES,  /* true where not 0 */
    KARAT_MASK_BITS,   /* from bit 0 of the first byte */
    KARAT_MASK_FLOATS, /* true where above 0; for elements of 4 bytes only */
} karat_mask_kind;

typedef struct karat_select_params {
    uint8_t mask;     /* a karat_mask_kind */
    uint8_t bytes;    /* of an element: 1, 2, 4 or 8 */
    bool has_b;       /* without one, `constant` stands for in[2], which is not set */
    int32_t constant; /* within an element's range; sign-extended to 8 bytes */
} karat_select_params;

/* out = in[0] ? in[1] : in[2] */
karat_strip_kernel karat_select;

/* The best kernel on this instruction set, and its name. */
karat_strip_kernel *karat_select_kernel_for(karat_isa isa, const char **name);

#endif
