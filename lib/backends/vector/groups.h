/* Lets a vector loop handle whole groups only: a strip's tail is run again, padded. */
#ifndef KARAT_VECTOR_GROUPS_H
#define KARAT_VECTOR_GROUPS_H

#include "backends/portable/map/strip.h"
#include "simd/simd.h"
#include <karat/base.h>

/* The bits in an element of each operand; 0 for one that is not there. */
typedef struct strip_widths {
    uint8_t in[KARAT_MAX_OPERANDS];
    uint8_t out;
} strip_widths;

KARAT_NOINLINE static void run_padded_tail(karat_strip_loop *whole_groups, const void *params,
                                           const karat_strip *strip, strip_widths widths) {
    const size_t tail = strip->n % GROUP;
    const size_t done = strip->n - tail;
    vu8 in[KARAT_MAX_OPERANDS][sizeof(uint64_t)];
    vu8 out[sizeof(uint64_t)];
    for (size_t i = 0; i < KARAT_MAX_OPERANDS && widths.in[i] != 0; i++) {
        const size_t bits = widths.in[i];
        UNROLLED for (size_t part = 0; part < sizeof(uint64_t); part++) {
            in[i][part] = (vu8){0};
        }
        __builtin_memcpy(in[i], (const uint8_t *)strip->in[i] + done * bits / 8,
                         (tail * bits + 7) / 8);
    }
    whole_groups(params, &(karat_strip){{in[0], in[1], in[2]}, out, GROUP, 0});
    __builtin_memcpy((uint8_t *)strip->out + done * widths.out / 8, out, tail * widths.out / 8);
}

/* `whole_groups` does a strip's first n / GROUP groups, and reads a group before writing it. */
KARAT_INLINE void run_in_groups(karat_strip_loop *whole_groups, const void *params,
                                const karat_strip *strip, strip_widths widths) {
    if (strip->n >= GROUP) {
        whole_groups(params, strip);
    }
    if (strip->n % GROUP != 0) {
        run_padded_tail(whole_groups, params, strip, widths);
    }
}

KARAT_INLINE uint8_t stored_bits(karat_dtype dtype) {
    return (uint8_t)(8 * karat_stored_bytes(dtype));
}

#endif
