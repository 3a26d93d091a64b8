#include "backends/portable/extrema/search.h"

KARAT_INLINE bool is_above(karat_dtype dtype, uint64_t a, uint64_t b) {
    (void)dtype;
    return (int8_t)a > (int8_t)b;
}

static const karat_order highest = {is_above, KARAT_INT8, 1, false};
static const karat_order lowest = {is_above, KARAT_INT8, 1, true};

void karat_extremum_s8_portable(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    (void)scratch;
    if (((const karat_extrema_constants *)constants)->lowest) {
        karat_find_extrema(lowest, constants, inputs[0], outputs[0]);
    } else {
        karat_find_extrema(highest, constants, inputs[0], outputs[0]);
    }
}

void karat_arg_s8_portable(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    (void)scratch;
    if (((const karat_extrema_constants *)constants)->lowest) {
        karat_find_places(lowest, constants, inputs[0], outputs[0]);
    } else {
        karat_find_places(highest, constants, inputs[0], outputs[0]);
    }
}
