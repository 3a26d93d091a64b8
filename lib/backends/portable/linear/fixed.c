/* Fixed-point layers. A narrow sum is the low half of its 64 bits. */
#include "backends/portable/linear/driver.h"

void karat_read_fixed(const void *constants, const void *x, size_t first, void *patch, size_t n) {
    const karat_portable_fixed *plan = constants;
    const int32_t zero_point = plan->layer.x_zero_point;
    const karat_dtype dtype = plan->x_dtype;
    for (size_t i = 0; i < n; i++) {
        ((int32_t *)patch)[i] = karat_load_fixed(dtype, x, first + i) - zero_point;
    }
}

void karat_start_fixed(const void *constants, karat_tile *tile) {
    const karat_fixed_channel *channels = ((const karat_portable_fixed *)constants)->channels;
    for (size_t i = 0; i < tile->channels; i++) {
        const uint64_t bias = (uint64_t)channels[tile->channel + i].bias;
#pragma GCC unroll 4
        for (size_t pixel = 0; pixel < KARAT_TILE; pixel++) {
            tile->sums.fixed[pixel][i] = bias;
        }
    }
}

/* One channel over a constant count of pixels, for weights of a constant dtype. */
KARAT_INLINE void add_channel(const karat_portable_fixed *plan, karat_dtype dtype, bool narrow,
                              size_t channel, const int32_t *patches, size_t pixels, size_t k,
                              size_t n, uint64_t *sums) {
    const karat_geometry *geometry = &plan->layer.geometry;
    const int32_t zero_point = plan->channels[channel].weight_zero_point;
    size_t at = channel * geometry->weight_output_stride + k * geometry->weight_depth_stride;
    for (size_t i = 0; i < n; i++, at += geometry->weight_depth_stride) {
        const int64_t weight = karat_load_weight(dtype, plan->layer.weights, at) - zero_point;
#pragma GCC unroll 4
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            const uint64_t sum =
                sums[pixel] + (uint64_t)(patches[pixel * geometry->depth + i] * weight);
            sums[pixel] = narrow ? (uint32_t)sum : sum;
        }
    }
}

KARAT_INLINE void add_tile(const karat_portable_fixed *plan, karat_dtype dtype, bool narrow,
                           karat_tile *tile, const int32_t *patches, size_t k, size_t n) {
    for (size_t channel = 0; channel < tile->channels; channel++) {
        if (tile->pixels == KARAT_TILE) {
            uint64_t sums[KARAT_TILE] = {0};
            add_channel(plan, dtype, narrow, tile->channel + channel, patches, KARAT_TILE, k, n,
                        sums);
#pragma GCC unroll 4
            for (size_t pixel = 0; pixel < KARAT_TILE; pixel++) {
                tile->sums.fixed[pixel][channel] += sums[pixel];
            }
            continue;
        }
        for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
            uint64_t sum = 0;
            add_channel(plan, dtype, narrow, tile->channel + channel,
                        patches + pixel * plan->layer.geometry.depth, 1, k, n, &sum);
            tile->sums.fixed[pixel][channel] += sum;
        }
    }
}

void karat_add_fixed(const void *constants, karat_tile *tile, const void *patches, size_t k,
                     size_t n) {
    const karat_portable_fixed *plan = constants;
    if (plan->weight_dtype == KARAT_INT8) {
        add_tile(plan, KARAT_INT8, false, tile, patches, k, n);
    } else if (plan->weight_dtype == KARAT_UINT8) {
        add_tile(plan, KARAT_UINT8, false, tile, patches, k, n);
    } else if (plan->weight_dtype == KARAT_INT4) {
        add_tile(plan, KARAT_INT4, false, tile, patches, k, n);
    } else {
        add_tile(plan, KARAT_INT16, false, tile, patches, k, n);
    }
}

static void add_s8(const void *constants, karat_tile *tile, const void *patches, size_t k,
                   size_t n) {
    add_tile(constants, KARAT_INT8, true, tile, patches, k, n);
}

KARAT_INLINE karat_multiplier multiplier_of(const karat_portable_fixed *plan, size_t channel) {
    return (karat_multiplier){plan->channels[channel].multiplier, plan->channels[channel].shift};
}

KARAT_INLINE int32_t scale_narrow(const karat_portable_fixed *plan, size_t channel, int64_t acc) {
    const karat_multiplier by = multiplier_of(plan, channel);
    return plan->layer.single_rounding ? karat_scale_single_rounding((int32_t)acc, by)
                                       : karat_scale_double_rounding((int32_t)acc, by);
}

KARAT_INLINE int32_t scale_any(const karat_portable_fixed *plan, size_t channel, int64_t acc) {
    return plan->layer.wide ? karat_scale_wide(acc, multiplier_of(plan, channel))
                            : scale_narrow(plan, channel, acc);
}

static void finish_s8(const void *constants, karat_tile *tile, void *y) {
    karat_finish_fixed(constants, tile, KARAT_INT8, y, scale_narrow);
}

static void finish_any(const void *constants, karat_tile *tile, void *y) {
    const karat_portable_fixed *plan = constants;
    karat_finish_fixed(plan, tile, plan->y_dtype, y, scale_any);
}

void karat_linear_s8_portable(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {0, karat_read_fixed, karat_start_fixed, add_s8,
                                             finish_s8};
    const karat_portable_fixed *plan = constants;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}

void karat_linear_fixed_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {0, karat_read_fixed, karat_start_fixed,
                                             karat_add_fixed, finish_any};
    const karat_portable_fixed *plan = constants;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}
