#include "backends/portable/normalize/normalize.h"
#include "math/fixed_point.h"
#include <karat/base.h>

static void normalize_row(const void *constants, const void *from, void *to, size_t n) {
    const int32_t zero_point = ((const karat_l2_constants *)constants)->zero_point;
    const karat_requantize rule = ((const karat_l2_constants *)constants)->rule;
    const int8_t *const x = from;
    uint32_t squares = 0;
    for (size_t i = 0; i < n; i++) {
        squares += (uint32_t)((x[i] - zero_point) * (x[i] - zero_point));
    }
    karat_multiplier by = karat_fixed_inverse_sqrt((int32_t)squares);
    by.shift += 7;
    for (size_t i = 0; i < n; i++) {
        ((int8_t *)to)[i] =
            (int8_t)KARAT_CLAMP(karat_scale(x[i] - zero_point, by, rule), INT8_MIN, INT8_MAX);
    }
}

KARAT_ROW_KERNEL(karat_l2_normalize_s8_portable, karat_l2_constants, normalize_row, int8_t, int8_t)
