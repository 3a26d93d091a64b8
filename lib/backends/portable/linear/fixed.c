/* Fixed-point layers of any dtypes. A narrow sum is the low half of its 64 bits. */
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
    (void)constants;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        for (size_t channel = 0; channel < tile->channels; channel++) {
            tile->sums.fixed[pixel][channel] = 0;
        }
    }
}

/* One channel over a constant count of pixels, for weights of a constant dtype. */
KARAT_INLINE void add_channel(const karat_portable_fixed *plan, karat_dtype dtype, size_t channel,
                              const int32_t *patches, size_t pixels, size_t k, size_t n,
                              uint64_t *sums) {
    const karat_geometry *geometry = &plan->layer.geometry;
    const int32_t zero_point = plan->channels[channel].weight_zero_point;
    size_t at = channel * geometry->weight_output_stride + k * geometry->weight_depth_stride;
    for (size_t i = 0; i < n; i++, at += geometry->weight_depth_stride) {
        const int64_t weight = karat_load_weight(dtype, plan->layer.weights, at) - zero_point;
#pragma GCC unroll 4
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            sums[pixel] += (uint64_t)(patches[pixel * geometry->depth + i] * weight);
        }
    }
}

KARAT_INLINE void add_tile(const karat_portable_fixed *plan, karat_dtype dtype, karat_tile *tile,
                           const int32_t *patches, size_t k, size_t n) {
    for (size_t channel = 0; channel < tile->channels; channel++) {
        if (tile->pixels == KARAT_TILE) {
            uint64_t sums[KARAT_TILE] = {0};
            add_channel(plan, dtype, tile->channel + channel, patches, KARAT_TILE, k, n, sums);
#pragma GCC unroll 4
            for (size_t pixel = 0; pixel < KARAT_TILE; pixel++) {
                tile->sums.fixed[pixel][channel] += sums[pixel];
            }
            continue;
        }
        for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
            uint64_t sum = 0;
            add_channel(plan, dtype, tile->channel + channel,
                        patches + pixel * plan->layer.geometry.depth, 1, k, n, &sum);
            tile->sums.fixed[pixel][channel] += sum;
        }
    }
}

void karat_add_fixed(const void *constants, karat_tile *tile, const void *patches, size_t k,
                     size_t n) {
    const karat_portable_fixed *plan = constants;
    if (plan->weight_dtype == KARAT_INT8) {
        add_tile(plan, KARAT_INT8, tile, patches, k, n);
    } else if (plan->weight_dtype == KARAT_UINT8) {
        add_tile(plan, KARAT_UINT8, tile, patches, k, n);
    } else if (plan->weight_dtype == KARAT_INT4) {
        add_tile(plan, KARAT_INT4, tile, patches, k, n);
    } else {
        add_tile(plan, KARAT_INT16, tile, patches, k, n);
    }
}

KARAT_INLINE int32_t scale_in_integers(const karat_portable_fixed *plan, size_t channel,
                                       int64_t acc) {
    const karat_multiplier by = {plan->channels[channel].multiplier, plan->channels[channel].shift};
    if (plan->layer.wide) {
        return karat_scale_wide(acc, by);
    }
    return plan->layer.single_rounding ? karat_scale_single_rounding((int32_t)acc, by)
                                       : karat_scale_double_rounding((int32_t)acc, by);
}

static void finish(const void *constants, karat_tile *tile, void *y) {
    karat_finish_fixed(constants, tile, y, scale_in_integers);
}

void karat_linear_fixed_portable(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {0, karat_read_fixed, karat_start_fixed,
                                             karat_add_fixed, finish};
    const karat_portable_fixed *plan = constants;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}
