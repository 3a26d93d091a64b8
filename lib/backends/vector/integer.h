/* The vector loop of the binary ops when all three tensors are int32. */
#ifndef KARAT_VECTOR_INTEGER_H
#define KARAT_VECTOR_INTEGER_H

#include "backends/portable/map/integer.h"
#include "backends/vector/groups.h"
#include "core/multiplier.h"
#include <karat/elementwise.h>

KARAT_INLINE void s32_as(karat_binary_op op, const karat_integer_params *params,
                         karat_strip strip) {
    const vs32 low = vs32_splat(karat_saturate_s32(params->low));
    const vs32 high = vs32_splat(karat_saturate_s32(params->high));
    for (size_t i = 0; i < strip.n / GROUP * GROUP; i += LANES) {
        const vs32 a = vs32_load((const int32_t *)strip.in[0] + i);
        const vs32 b = vs32_load((const int32_t *)strip.in[1] + i);
        const vs32 y = op == KARAT_ADD       ? (vs32)((vu32)a + (vu32)b)
                       : op == KARAT_SUB     ? (vs32)((vu32)a - (vu32)b)
                       : op == KARAT_MUL     ? (vs32)((vu32)a * (vu32)b)
                       : op == KARAT_MINIMUM ? vs32_min(a, b)
                                             : vs32_max(a, b);
        vs32_store((int32_t *)strip.out + i, vs32_clamp(y, low, high));
    }
}

static void s32_groups(const void *params, const karat_strip *strip) {
    const karat_binary_op op = ((const karat_integer_params *)params)->op;
    if (op == KARAT_ADD) {
        s32_as(KARAT_ADD, params, *strip);
    } else if (op == KARAT_MUL) {
        s32_as(KARAT_MUL, params, *strip);
    } else {
        s32_as(op, params, *strip);
    }
}

static void binary_s32(const void *params, const karat_strip *strip) {
    run_in_groups(s32_groups, params, strip, (strip_widths){{32, 32}, 32});
}

#endif
