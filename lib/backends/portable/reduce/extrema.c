/* reduce_max, reduce_min, arg_max and arg_min. */
#include "backends/portable/reduce/reduce.h"
#include "core/element.h"

/* What is constant here gets a loop of its own. */
typedef struct search_order {
    bool (*is_above)(karat_dtype dtype, uint64_t a, uint64_t b); /* on the bits of two elements */
    karat_dtype dtype;
    size_t bytes;
    bool lowest;
} search_order;

KARAT_INLINE bool is_above_s8_or_f32(karat_dtype dtype, uint64_t a, uint64_t b) {
    return dtype == KARAT_INT8
               ? (int8_t)a > (int8_t)b
               : karat_float_from_bits((uint32_t)a) > karat_float_from_bits((uint32_t)b);
}

static bool is_above_other(karat_dtype dtype, uint64_t a, uint64_t b) {
    switch (dtype) {
    case KARAT_FLOAT16:
        return karat_from_float16((uint32_t)a) > karat_from_float16((uint32_t)b);
    case KARAT_BFLOAT16:
        return karat_float_from_bits((uint32_t)a << 16) > karat_float_from_bits((uint32_t)b << 16);
    case KARAT_INT16:
        return (int16_t)a > (int16_t)b;
    case KARAT_INT32:
        return (int32_t)a > (int32_t)b;
    default:
        return (int64_t)a > (int64_t)b;
    }
}

KARAT_INLINE bool beats(search_order order, uint64_t value, uint64_t best) {
    return order.lowest ? order.is_above(order.dtype, best, value)
                        : order.is_above(order.dtype, value, best);
}

KARAT_INLINE void fold_slab(search_order order, size_t rows, size_t columns, const uint8_t *x,
                            uint8_t *restrict y) {
    if (columns == 1) {
        uint64_t best = karat_load_raw(order.bytes, y, 0);
        for (size_t row = 0; row < rows; row++) {
            const uint64_t value = karat_load_raw(order.bytes, x, (ptrdiff_t)row);
            best = beats(order, value, best) ? value : best;
        }
        karat_store_raw(order.bytes, y, 0, best);
        return;
    }
    for (size_t row = 0; row < rows; row++, x += columns * order.bytes) {
        for (size_t i = 0; i < columns; i++) {
            const uint64_t value = karat_load_raw(order.bytes, x, (ptrdiff_t)i);
            const uint64_t best = karat_load_raw(order.bytes, y, (ptrdiff_t)i);
            karat_store_raw(order.bytes, y, i, beats(order, value, best) ? value : best);
        }
    }
}

KARAT_INLINE void find_extrema(search_order order, const karat_extrema_constants *search,
                               const uint8_t *x, uint8_t *y) {
    const karat_reduction_walk *const walk = &search->walk;
    for (size_t slab = 0; slab < walk->kept.count; slab++, y += walk->columns * order.bytes) {
        const size_t first = karat_axis_set_offset(&walk->kept, slab);
        for (size_t i = 0; i < walk->columns; i++) {
            karat_store_raw(order.bytes, y, i, search->start);
        }
        for (size_t repeat = 0; walk->rows > 0 && repeat < walk->repeats.count; repeat++) {
            const size_t offset = first + karat_axis_set_offset(&walk->repeats, repeat);
            fold_slab(order, walk->rows, walk->columns, x + offset * order.bytes, y);
        }
    }
}

KARAT_INLINE void find_places(search_order order, const karat_extrema_constants *search,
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
                if (beats(order, value, best)) {
                    best = value;
                    place = row;
                }
            }
            karat_store_raw(index_bytes, y, slab * columns + i, place);
        }
    }
}

static search_order order_of(const karat_extrema_constants *search) {
    return (search_order){is_above_other, search->dtype, search->element_bytes, search->lowest};
}

void karat_extremum_any_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    find_extrema(order_of(constants), constants, inputs[0], outputs[0]);
}

void karat_arg_any_portable(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    (void)scratch;
    find_places(order_of(constants), constants, inputs[0], outputs[0]);
}

/* Defines a kernel for int8 or float32, from one of the two searches. */
#define SEARCH_KERNEL(symbol, find, dtype, bytes)                                                  \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        (void)scratch;                                                                             \
        const karat_extrema_constants *const search = constants;                                   \
        if (search->lowest) {                                                                      \
            find((search_order){is_above_s8_or_f32, dtype, bytes, true}, search, inputs[0],        \
                 outputs[0]);                                                                      \
        } else {                                                                                   \
            find((search_order){is_above_s8_or_f32, dtype, bytes, false}, search, inputs[0],       \
                 outputs[0]);                                                                      \
        }                                                                                          \
    }

SEARCH_KERNEL(karat_extremum_s8_portable, find_extrema, KARAT_INT8, 1)
SEARCH_KERNEL(karat_extremum_f32_portable, find_extrema, KARAT_FLOAT32, 4)
SEARCH_KERNEL(karat_arg_s8_portable, find_places, KARAT_INT8, 1)
SEARCH_KERNEL(karat_arg_f32_portable, find_places, KARAT_FLOAT32, 4)
