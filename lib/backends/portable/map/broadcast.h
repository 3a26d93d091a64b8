/* Which element of each operand goes with each element of a broadcast result. */
#ifndef KARAT_PORTABLE_MAP_BROADCAST_H
#define KARAT_PORTABLE_MAP_BROADCAST_H

#include "backends/portable/map/strip.h"

/* The result's axes, innermost first, with those merged that every operand treats alike. */
typedef struct karat_broadcast {
    size_t sizes[KARAT_MAX_RANK];
    uint8_t rank;
    uint8_t moves[KARAT_MAX_OPERANDS]; /* bit i: the operand has axis i, rather than repeating */
} karat_broadcast;

karat_broadcast karat_broadcast_for(const karat_shape *result, const karat_shape *const *operands,
                                    size_t operand_count);

/* The number of result elements after which the operand's elements come round again. */
size_t karat_broadcast_period(const karat_broadcast *broadcast, size_t operand);

static inline size_t karat_broadcast_source(const karat_broadcast *broadcast, size_t operand,
                                            size_t element) {
    size_t source = 0;
    size_t stride = 1;
    const size_t *size = broadcast->sizes;
    for (unsigned moves = broadcast->moves[operand]; moves != 0; moves >>= 1, size++) {
        if ((moves & 1) != 0) {
            source += element % *size * stride;
            stride *= *size;
        }
        element /= *size;
    }
    return source;
}

#endif
