#include "backends/portable/extrema/search.h"

KARAT_INLINE bool is_above(karat_dtype dtype, uint64_t a, uint64_t b) {
    (void)dtype;
    return karat_float_from_bits((uint32_t)a) > karat_float_from_bits((uint32_t)b);
}

static const karat_order highest = {is_above, KARAT_FLOAT32, 4, false};
static const karat_order lowest = {is_above, KARAT_FLOAT32, 4, true};

void karat_extremum_f32_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    if (((const karat_extrema_constants *)constants)->lowest) {
        karat_find_extrema(lowest, constants, inputs[0], outputs[0]);
    } else {
        karat_find_extrema(highest, constants, inputs[0], outputs[0]);
    }
}

void karat_arg_f32_portable(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    (void)scratch;
    if (((const karat_extrema_constants *)constants)->lowest) {
        karat_find_places(lowest, constants, inputs[0], outputs[0]);
    } else {
        karat_find_places(highest, constants, inputs[0], outputs[0]);
    }
}
