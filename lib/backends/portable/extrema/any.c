#include "backends/portable/extrema/search.h"

static bool is_above(karat_dtype dtype, uint64_t a, uint64_t b) {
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

static karat_order order_of(const karat_extrema_constants *search) {
    return (karat_order){is_above, search->dtype, search->element_bytes, search->lowest};
}

void karat_extremum_any_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    (void)scratch;
    karat_find_extrema(order_of(constants), constants, inputs[0], outputs[0]);
}

void karat_arg_any_portable(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    (void)scratch;
    karat_find_places(order_of(constants), constants, inputs[0], outputs[0]);
}
