/* The steps from a layer in integers to the Cortex-M constants. */
#ifndef KARAT_ARMV7EM_PLAN_H
#define KARAT_ARMV7EM_PLAN_H

#include "backends/armv7em/linear/tiles.h"
#include <karat/base.h>

/* What scratch stays within, where a kernel has the choice. */
enum { KARAT_M4_MOST_SCRATCH = 8000 };

/* Whether the layer's negative ties need a power that is larger by 1. */
KARAT_INLINE bool karat_m4_is_nudged(const karat_fixed_layer *fixed, size_t bytes) {
    return bytes == 1 && !fixed->single_rounding && fixed->range.low < fixed->y_zero_point;
}

/* Whether the quick steps are exact for a multiplier. */
KARAT_INLINE bool karat_m4_is_quick(karat_multiplier by, bool nudged) {
    /* The nudged power is exact while |t| < 2^(32 - n), and y saturates before |t| = 2^(8 + n). */
    enum { LEAST_SHIFT = 2, MOST_NUDGED_SHIFT = 12 };
    return by.m == 0 || (by.m >= 1 << 30 && -by.shift >= LEAST_SHIFT &&
                         (!nudged || -by.shift <= MOST_NUDGED_SHIFT));
}

/* The power for such a multiplier. */
KARAT_INLINE int32_t karat_m4_power(karat_multiplier by, bool nudged) {
    return by.m == 0 ? 0 : (1 << (32 + by.shift)) + nudged;
}

/* The rule for 64-bit accumulators is single rounding by a multiplier cut to 16 bits. */
KARAT_INLINE int32_t karat_m4_cut_multiplier(int32_t m) {
    return karat_reduced_multiplier((karat_multiplier){m, 0}) << 16;
}

/* The scratch of each kernel that multiplies patches. */
size_t karat_m4_dense_scratch(const karat_geometry *geometry);
size_t karat_m4_conv_scratch(const karat_geometry *geometry, size_t bytes);
size_t karat_m4_transposed_scratch(const karat_geometry *geometry, size_t bytes, bool folds);

/*
 * Returns the scratch of the depthwise tiles, or 0 if the layer does not suit any. `plain_s8` is
 * for int8 with no weight zero points, which the 3x3 kernel takes.
 */
size_t karat_m4_choose_tiles(const karat_geometry *geometry, bool plain_s8, size_t most_bytes,
                             karat_m4_tiling *tiling);

#endif
