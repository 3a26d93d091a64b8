#include "backends/portable/map/broadcast.h"

/* Bit i: operand i has the axis that lies `depth` from the end. */
static unsigned operands_with_axis(const karat_shape *const *operands, size_t count, size_t depth) {
    unsigned having = 0;
    for (size_t i = 0; i < count; i++) {
        const karat_shape *const shape = operands[i];
        if (depth < shape->rank && shape->sizes[shape->rank - 1 - depth] != 1) {
            having |= 1U << i;
        }
    }
    return having;
}

karat_broadcast karat_broadcast_for(const karat_shape *result, const karat_shape *const *operands,
                                    size_t operand_count) {
    karat_broadcast broadcast = {.sizes = {1}};
    unsigned previous = 0;
    for (size_t depth = 0; depth < result->rank; depth++) {
        const size_t size = result->sizes[result->rank - 1 - depth];
        const unsigned having = operands_with_axis(operands, operand_count, depth);
        if (size == 1) {
            continue;
        }
        if (broadcast.rank > 0 && having == previous) {
            broadcast.sizes[broadcast.rank - 1] *= size;
            continue;
        }
        for (size_t i = 0; i < operand_count; i++) {
            broadcast.moves[i] |= (uint8_t)((having >> i & 1) << broadcast.rank);
        }
        broadcast.sizes[broadcast.rank++] = size;
        previous = having;
    }
    return broadcast;
}

size_t karat_broadcast_period(const karat_broadcast *broadcast, size_t operand) {
    size_t period = 1;
    for (size_t axis = 0; broadcast->moves[operand] >> axis != 0; axis++) {
        period *= broadcast->sizes[axis];
    }
    return period;
}
