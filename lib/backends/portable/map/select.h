/* The kernels of where and where_zeros, which move elements without looking at them. */
#ifndef KARAT_PORTABLE_MAP_SELECT_H
#define KARAT_PORTABLE_MAP_SELECT_H

#include "backends/portable/map/map_run.h"

typedef enum karat_mask_kind {
    KARAT_MASK_BYTES,  /* true where not 0 */
    KARAT_MASK_BITS,   /* from bit 0 of the first byte */
    KARAT_MASK_FLOATS, /* true where above 0; for elements of 4 bytes only */
} karat_mask_kind;

typedef struct karat_select_params {
    const karat_map_walk *walk;
    uint8_t mask;     /* a karat_mask_kind */
    uint8_t bytes;    /* of an element: 1, 2, 4 or 8 */
    bool has_b;       /* without one, `constant` stands for in[2], which is not set */
    int32_t constant; /* within an element's range; sign-extended to 8 bytes */
} karat_select_params;

/* out = in[0] ? in[1] : in[2] */
karat_strip_loop karat_select, karat_armv7em_select;
karat_kernel karat_select_portable;

/* To bytes that are not 0 where a mask of any dtype is true. */
KARAT_INLINE karat_reader *karat_mask_reader(const void *constants) {
    const karat_codec *const mask = karat_map_walk_of(constants)->operands[0].codec;
    return mask == NULL || mask->dtype == KARAT_BIT
               ? karat_read_bits
               : KARAT_VECTOR_OR(mask->isa, read_positive, karat_read_positive);
}

/* Bytes of 0 or 1 for bit; for any other dtype each element's zero point, and no data is read. */
karat_reader karat_read_otherwise;

#define KARAT_ON_SELECT                                                                            \
    karat_write_bits, {                                                                            \
        karat_mask_reader(constants), karat_read_bits, karat_read_otherwise                        \
    }

#endif
