/* The searches, written once. Each dtype's file says what makes one element better than another. */
#ifndef KARAT_PORTABLE_EXTREMA_SEARCH_H
#define KARAT_PORTABLE_EXTREMA_SEARCH_H

#include "backends/portable/extrema/extrema.h"
#include "core/element.h"

/* On the bits of two elements. */
typedef bool karat_is_above(karat_dtype dtype, uint64_t a, uint64_t b);

/* Constants, so that each loop is compiled for its own. */
typedef struct karat_order {
    karat_is_above *is_above;
    karat_dtype dtype;
    size_t bytes;
    bool lowest;
} karat_order;

KARAT_INLINE bool karat_beats(karat_order order, uint64_t value, uint64_t best) {
    return order.lowest ? order.is_above(order.dtype, best, value)
                        : order.is_above(order.dtype, value, best);
}

KARAT_INLINE void karat_fold_slab(karat_order order, size_t rows, size_t columns, const uint8_t *x,
                                  uint8_t *restrict y) {
    if (columns == 1) {
        uint64_t best = karat_load_raw(order.bytes, y, 0);
        for (size_t row = 0; row < rows; row++) {
            const uint64_t value = karat_load_raw(order.bytes, x, (ptrdiff_t)row);
            best = karat_beats(order, value, best) ? value : best;
        }
        karat_store_raw(order.bytes, y, 0, best);
        return;
    }
    for (size_t row = 0; row < rows; row++, x += columns * order.bytes) {
        for (size_t i = 0; i < columns; i++) {
            const uint64_t value = karat_load_raw(order.bytes, x, (ptrdiff_t)i);
            const uint64_t best = karat_load_raw(order.bytes, y, (ptrdiff_t)i);
            karat_store_raw(order.bytes, y, i, karat_beats(order, value, best) ? value : best);
        }
    }
}

KARAT_INLINE void karat_find_extrema(karat_order order, const karat_extrema_constants *search,
                                     const uint8_t *x, uint8_t *y) {
    const karat_reduction_walk *const walk = &search->walk;
    for (size_t slab = 0; slab < walk->kept.count; slab++, y += walk->columns * order.bytes) {
        const size_t first = karat_axis_set_offset(&walk->kept, slab);
        for (size_t i = 0; i < walk->columns; i++) {
            karat_store_raw(order.bytes, y, i, search->start);
        }
        for (size_t repeat = 0; walk->rows > 0 && repeat < walk->repeats.count; repeat++) {
            const size_t offset = first + karat_axis_set_offset(&walk->repeats, repeat);
            karat_fold_slab(order, walk->rows, walk->columns, x + offset * order.bytes, y);
        }
    }
}

KARAT_INLINE void karat_find_places(karat_order order, const karat_extrema_constants *search,
                                    const uint8_t *x, void *y) {
    const size_t rows = search->walk.rows;
    const size_t columns = search->walk.columns;
    const size_t slabs = search->walk.kept.count;
    const size_t index_bytes = search->index_dtype == KARAT_INT64 ? 8 : 4;
    for (size_t slab = 0; slab < slabs; slab++, x += rows * columns * order.bytes) {
        for (size_t i = 0; i < columns; i++) {
            uint64_t best = karat_load_raw(order.bytes, x, (ptrdiff_t)i);
            size_t place = 0;
            for (size_t row = 1; row < rows; row++) {
                const uint64_t value =
                    karat_load_raw(order.bytes, x, (ptrdiff_t)(row * columns + i));
                if (karat_beats(order, value, best)) {
                    best = value;
                    place = row;
                }
            }
            karat_store_raw(index_bytes, y, slab * columns + i, place);
        }
    }
}

#endif
