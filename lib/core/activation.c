#include "core/activation.h"
#include "core/float.h"
#include <karat/base.h>

karat_real_range karat_activation_real_range(karat_activation activation) {
    static const karat_real_range ranges[] = {
        [KARAT_ACTIVATION_NONE] = {-KARAT_INFINITY, KARAT_INFINITY},
        [KARAT_ACTIVATION_RELU] = {0.0F, KARAT_INFINITY},
        [KARAT_ACTIVATION_RELU6] = {0.0F, 6.0F},
        [KARAT_ACTIVATION_RELU_N1_TO_1] = {-1.0F, 1.0F},
    };
    return ranges[activation];
}

static int32_t stored_limit(float limit, const karat_tensor *y) {
    const int64_t stored =
        (int64_t)y->quantization.zero_point + karat_round_to_s32(limit / y->quantization.scale);
    return (int32_t)KARAT_CLAMP(stored, karat_dtype_lowest(y->dtype),
                                karat_dtype_highest(y->dtype));
}

karat_stored_range karat_activation_stored_range(karat_activation activation,
                                                 const karat_tensor *y) {
    const karat_real_range real = karat_activation_real_range(activation);
    return (karat_stored_range){stored_limit(real.low, y), stored_limit(real.high, y)};
}
