#include "ops/fixed_math.h"
#include "ops/pieces.h"

static karat_status check(const op_call *call) {
    resolved sizes = {0};
    measure_reduction(call, &sizes);
    return call_has(call, AVERAGES) && sizes.depth == 0 ? KARAT_ERROR_EMPTY_MEAN : KARAT_OK;
}

/* A mean's division by the count goes into the multiplier, which loses bits by it. */
static void resolve_fixed(const op_call *call, resolved *result) {
    scaling *how = &result->scalings[0];
    const size_t count = result->depth;
    if (!call_has(call, AVERAGES) || count == 0) {
        return;
    }
    const int bits = (int)clamp_integer(highest_bit(count), 0, KARAT_MIN(32, 31 + how->shift));
    how->multiplier = (int32_t)(((int64_t)how->multiplier << bits) / (int64_t)count);
    how->shift -= bits;
    how->factor64 /= (double)count;
    how->factor32 = (float)how->factor64;
}

const definition reduce_definition = {
    .measure = measure_reduction,
    .check = check,
    .resolve_fixed = resolve_fixed,
    .locate = locate_reduction,
};
