#include "backends/portable/functions/fixed.h"
#include "backends/portable/map/integer.h"
#include <karat/elementwise.h>

/* A divisor of 0 gives 0, and one of -1 wraps where C's division would trap. */
static int64_t apply(karat_binary_op op, int64_t a, int64_t b) {
    if (op == KARAT_SQUARED_DIFFERENCE) {
        const uint64_t gap = (uint64_t)a - (uint64_t)b;
        return (int64_t)(gap * gap);
    }
    if (b == 0 || b == -1) {
        return op == KARAT_FLOOR_MOD ? 0 : (int64_t)((uint64_t)a * (uint64_t)b);
    }
    const int64_t left = a % b;
    const bool steps_down = op != KARAT_DIV && left != 0 && (left < 0) != (b < 0);
    return op == KARAT_FLOOR_MOD ? left + (steps_down ? b : 0) : a / b - steps_down;
}

static void quotient(const void *params, const karat_strip *strip) {
    const karat_integer_params *const integer = params;
    const int64_t *const a = strip->in[0];
    const int64_t *const b = strip->in[1];
    int64_t *const y = strip->out;
    for (size_t i = 0; i < strip->n; i++) {
        const int64_t result = apply(integer->op, a[i], b[i]);
        y[i] = KARAT_CLAMP(integer->narrow ? (int32_t)result : result, integer->low, integer->high);
    }
}

KARAT_MAP_KERNEL(karat_quotient_s64_portable, quotient, KARAT_ON_S64)
