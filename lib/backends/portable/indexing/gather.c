#include "backends/portable/indexing/indexing.h"
#include <karat/base.h>

bool karat_gather_accepts(const void *constants, const void *const *inputs) {
    const karat_gather_constants *const gather = constants;
    for (size_t place = 0; place < gather->batches * gather->count; place++) {
        for (size_t axis = 0; axis < gather->depth; axis++) {
            const int64_t index =
                karat_load_index(gather->wide_indices, inputs[1], place * gather->depth + axis);
            if ((uint64_t)index >= gather->sizes[axis]) {
                return false;
            }
        }
    }
    return true;
}

static uint8_t *take_places(const karat_gather_constants *gather, const void *indices, size_t first,
                            const uint8_t *table, uint8_t *to) {
    if (gather->depth == 1 && !gather->wide_indices) {
        const karat_take_list list = {(const int32_t *)indices + first, gather->count,
                                      gather->block_bytes};
        return karat_take(&list, table, to);
    }
    for (size_t place = first; place < first + gather->count; place++) {
        size_t block = 0;
        for (size_t axis = 0; axis < gather->depth; axis++) {
            const size_t at = place * gather->depth + axis;
            block = block * gather->sizes[axis] +
                    (size_t)karat_load_index(gather->wide_indices, indices, at);
        }
        karat_copy_bytes(to, table + block * gather->block_bytes, gather->block_bytes);
        to += gather->block_bytes;
    }
    return to;
}

void karat_gather_portable(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    (void)scratch;
    const karat_gather_constants *const gather = constants;
    const uint8_t *table = inputs[0];
    uint8_t *to = outputs[0];
    for (size_t batch = 0; batch < gather->batches; batch++) {
        for (size_t repeat = 0; repeat < gather->repeats; repeat++) {
            to = take_places(gather, inputs[1], batch * gather->count, table, to);
            table += gather->table_bytes;
        }
    }
}
