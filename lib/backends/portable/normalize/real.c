#include "backends/portable/normalize/normalize.h"
#include "core/float.h"
#include <karat/base.h>

static void normalize_row(const void *constants, const void *from, void *to, size_t n) {
    (void)constants;
    const float *const x = from;
    float squares = 0;
    for (size_t i = 0; i < n; i++) {
        squares += x[i] * x[i];
    }
    const float length = KARAT_MAX(karat_sqrtf(squares), 1e-6F);
    for (size_t i = 0; i < n; i++) {
        ((float *)to)[i] = x[i] / length;
    }
}

KARAT_ROW_KERNEL(karat_l2_normalize_f32_portable, karat_l2_constants, normalize_row, float, float)
KARAT_THROUGH_FLOAT_KERNEL(karat_l2_normalize_real_portable, karat_l2_normalize_f32_portable)
