#include "backends/portable/reduce/reduce.h"
#include "backends/vector/loops.h"
#include "core/bytes.h"
#include "core/element.h"
#include "core/parallel.h"
#include "core/size.h"

enum {
    TILE = KARAT_HOSTED ? 256 : 32,
    /* Integers add up the same in any order, so narrow rows are taken several abreast. */
    ABREAST = KARAT_HOSTED ? 32 : 1,
};

typedef struct fixed_call {
    const karat_mean_constants *mean;
    karat_fixed_fold_loop *add;
    const uint8_t *x;
    void *y;
} fixed_call;

KARAT_INLINE void add_fixed_as(karat_dtype dtype, uint32_t *to, karat_rows rows) {
    const ptrdiff_t stride = (ptrdiff_t)rows.stride;
    for (size_t i = 0; i < rows.width; i++) {
        const void *const column = (const uint8_t *)rows.data + i * karat_stored_bytes(dtype);
        uint32_t sum = to[i];
        for (ptrdiff_t at = ((ptrdiff_t)rows.count - 1) * stride; at >= 0; at -= stride) {
            sum += (uint32_t)karat_load_fixed(dtype, column, (size_t)at);
        }
        to[i] = sum;
    }
}

void karat_add_fixed_rows(uint32_t *to, karat_dtype dtype, const karat_rows *rows) {
    if (dtype == KARAT_INT8) {
        add_fixed_as(KARAT_INT8, to, *rows);
    } else if (dtype == KARAT_UINT8) {
        add_fixed_as(KARAT_UINT8, to, *rows);
    } else {
        add_fixed_as(KARAT_INT16, to, *rows);
    }
}

static void add_slab(const fixed_call *call, size_t first, size_t width, size_t abreast,
                     uint32_t *sums) {
    const karat_mean_constants *const mean = call->mean;
    const size_t bytes = mean->x_dtype == KARAT_INT16 ? 2 : 1;
    const karat_rows whole = {call->x + first * bytes, abreast * mean->walk.columns,
                              mean->walk.rows / abreast, abreast * width};
    call->add(sums, mean->x_dtype, &whole);
    const size_t rest = mean->walk.rows % abreast * width;
    if (rest > 0) {
        const uint8_t *const from = call->x + (first + whole.count * whole.stride) * bytes;
        call->add(sums, mean->x_dtype, &(karat_rows){from, rest, 1, rest});
    }
}

static void mean_tiles(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const fixed_call *const call = context;
    const karat_mean_constants *const mean = call->mean;
    const karat_reduction_walk *const walk = &mean->walk;
    const size_t tiles = karat_divide_up(walk->columns, TILE);
    const size_t abreast = walk->columns <= TILE / ABREAST && walk->rows >= ABREAST ? ABREAST : 1;
    uint32_t sums[TILE]; /* each is cleared again as it is read */
    karat_set_bytes(sums, 0, KARAT_MIN(walk->columns * abreast, (size_t)TILE) * sizeof *sums);
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * TILE;
        const size_t width = KARAT_MIN((size_t)TILE, walk->columns - column);
        const size_t first = karat_axis_set_offset(&walk->kept, slab) + column;
        for (size_t repeat = 0; repeat < walk->repeats.count; repeat++) {
            add_slab(call, first + karat_axis_set_offset(&walk->repeats, repeat), width, abreast,
                     sums);
        }
        for (size_t i = 0, at = slab * walk->columns + column; i < width; i++, at++) {
            uint32_t sum = mean->start;
            for (size_t part = 0; part < abreast; part++) {
                sum += sums[part * width + i];
                sums[part * width + i] = 0;
            }
            karat_store_fixed(mean->y_dtype, call->y, at,
                              karat_fixed_finish(&mean->output, (int32_t)sum));
        }
    }
}

void karat_mean_run(const karat_mean_constants *mean, const void *x, void *y,
                    karat_fixed_fold_loop *add) {
    karat_parallel_for(mean->threads,
                       mean->walk.kept.count * karat_divide_up(mean->walk.columns, TILE),
                       mean_tiles, &(fixed_call){mean, add, x, y});
}

void karat_mean_fixed_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_mean_constants *const mean = constants;
    karat_mean_run(mean, inputs[0], outputs[0],
                   KARAT_VECTOR_OR(mean->isa, add_fixed_rows, karat_add_fixed_rows));
}
