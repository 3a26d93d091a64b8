#include "core/multiplier.h"

int32_t karat_scale_any_wide(int64_t acc, karat_multiplier by) {
    const int32_t reduced = karat_reduced_multiplier(by);
    /* The product is exact in two parts: acc * reduced = high * 2^32 + low. */
    const int64_t low = (int64_t)(uint32_t)acc * reduced + ((int64_t)1 << (14 - by.shift));
    const int64_t high = (acc >> 32) * reduced + (low >> 32);
    const int32_t drop = 15 - by.shift;
    if (drop >= 32) {
        return karat_saturate_s32(high >> (drop - 32));
    }
    const uint64_t whole = (uint64_t)karat_saturate_s32(high) << 32 | (uint32_t)low;
    return karat_saturate_s32((int64_t)whole >> drop);
}
