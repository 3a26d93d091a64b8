#include "backends/portable/indexing/indexing.h"
#include "core/element.h"
#include <karat/base.h>

/* A longer block repays a call. */
enum { SHORT_BLOCK_BYTES = 32 };

KARAT_INLINE void take_in_units(size_t unit, karat_take_list list, const uint8_t *from,
                                uint8_t *to) {
    const size_t units = list.block_bytes / unit;
    for (size_t i = 0; i < list.count; i++, to += list.block_bytes) {
        const uint8_t *const block = from + (size_t)list.indices[i] * list.block_bytes;
        size_t k = 0;
        do {
            karat_store_raw(unit, to, k, karat_load_raw(unit, block, (ptrdiff_t)k));
        } while (++k < units);
    }
}

uint8_t *karat_take(const karat_take_list *list, const uint8_t *from, uint8_t *to) {
    const size_t bytes = list->block_bytes;
    if (bytes <= SHORT_BLOCK_BYTES && ((uintptr_t)from | (uintptr_t)to | bytes) % 4 == 0) {
        take_in_units(4, *list, from, to);
    } else if (bytes <= SHORT_BLOCK_BYTES / 4) {
        take_in_units(1, *list, from, to);
    } else {
        for (size_t i = 0; i < list->count; i++) {
            karat_copy_bytes(to + i * bytes, from + (size_t)list->indices[i] * bytes, bytes);
        }
    }
    return to + list->count * bytes;
}
