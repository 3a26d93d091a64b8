#include "backends/portable/map/select.h"

#include "backends/armv7em/streams.h"
#include "backends/portable/element.h"
#include "backends/vector/vector.h"

KARAT_INLINE bool is_true(karat_mask_kind kind, const void *mask, size_t i) {
    switch (kind) {
    case KARAT_MASK_BYTES:
        return ((const uint8_t *)mask)[i] != 0;
    case KARAT_MASK_BITS:
        return karat_load_bit(mask, i);
    default:
        return ((const karat_raw32 *)mask)[i] - 1 < 0x7F800000U;
    }
}

/* Blends, as a mask is often too random for a branch. */
KARAT_INLINE void pick(karat_mask_kind kind, size_t bytes, const karat_strip *strip, size_t i,
                       uint64_t otherwise) {
    const uint64_t taken = 0 - (uint64_t)is_true(kind, strip->in[0], i);
    const uint64_t a = karat_load_raw(bytes, strip->in[1], (ptrdiff_t)i);
    karat_store_raw(bytes, strip->out, i, otherwise ^ ((a ^ otherwise) & taken));
}

KARAT_INLINE void select_as(karat_mask_kind kind, size_t bytes, karat_select_params params,
                            karat_strip strip) {
    for (size_t i = 0; params.has_b && i < strip.n; i++) {
        pick(kind, bytes, &strip, i, karat_load_raw(bytes, strip.in[2], (ptrdiff_t)i));
    }
    for (size_t i = 0; !params.has_b && i < strip.n; i++) {
        pick(kind, bytes, &strip, i, (uint64_t)params.constant);
    }
}

KARAT_INLINE void select_sized(size_t bytes, const karat_select_params *params,
                               const karat_strip *strip) {
    if (params->mask == KARAT_MASK_BITS) {
        select_as(KARAT_MASK_BITS, bytes, *params, *strip);
    } else if (params->mask == KARAT_MASK_FLOATS && bytes == 4) {
        select_as(KARAT_MASK_FLOATS, bytes, *params, *strip);
    } else {
        select_as(KARAT_MASK_BYTES, bytes, *params, *strip);
    }
}

void karat_select(const void *params, const karat_strip *strip) {
    switch (((const karat_select_params *)params)->bytes) {
    case 1:
        select_sized(1, params, strip);
        break;
    case 2:
        select_sized(2, params, strip);
        break;
    case 4:
        select_sized(4, params, strip);
        break;
    default:
        select_sized(8, params, strip);
    }
}

karat_strip_kernel *karat_select_kernel_for(karat_isa isa, const char **name) {
    *name = KARAT_BEST_NAME("select", isa);
    return KARAT_BEST_OF(isa, select, karat_armv7em_select, karat_select);
}
