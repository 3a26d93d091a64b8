/* The portable steps for the fixed-point form. A narrow sum is the low half of its 64 bits. */
#include "backends/portable/element.h"
#include "backends/portable/linear/portable.h"
#include "backends/portable/linear/requantize.h"
#include "core/check.h"
#include <karat/base.h>

typedef struct fixed_plan {
    karat_portable_plan portable;
    karat_dtype x_dtype;
    int32_t x_zero_point;
    karat_dtype weight_dtype;
    karat_quantization weight_quantization;
    karat_requantizer requantizer;
    karat_fixed_channel channels[];
} fixed_plan;

static void read_fixed(const karat_portable_plan *portable, const void *x, size_t first,
                       void *cells, size_t n) {
    const fixed_plan *plan = (const fixed_plan *)portable;
    const int32_t zero_point = plan->x_zero_point;
    const karat_dtype dtype = plan->x_dtype;
    for (size_t i = 0; i < n; i++) {
        ((int32_t *)cells)[i] = karat_load_fixed(dtype, x, first + i) - zero_point;
    }
}

static void start_fixed(const karat_portable_plan *plan, karat_tile *tile) {
    (void)plan;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        for (size_t channel = 0; channel < tile->channels; channel++) {
            tile->sums.fixed[pixel][channel] = 0;
        }
    }
}

/* One channel over a constant count of pixels, for weights of a constant dtype. */
KARAT_INLINE void add_channel(const fixed_plan *plan, karat_dtype dtype, size_t channel,
                              const int32_t *patches, size_t pixels, size_t k, size_t n,
                              uint64_t *sums) {
    const karat_geometry *geometry = &plan->portable.geometry;
    const int32_t zero_point = karat_channel_zero_point(&plan->weight_quantization, channel);
    size_t at = channel * geometry->weight_output_stride + k * geometry->weight_depth_stride;
    for (size_t i = 0; i < n; i++, at += geometry->weight_depth_stride) {
        const int64_t weight =
            karat_load_fixed(dtype, plan->portable.base.weights.data, at) - zero_point;
#pragma GCC unroll 4
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            sums[pixel] += (uint64_t)(patches[pixel * geometry->depth + i] * weight);
        }
    }
}

KARAT_INLINE void add_tile(const fixed_plan *plan, karat_dtype dtype, karat_tile *tile,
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
                        patches + pixel * plan->portable.geometry.depth, 1, k, n, &sum);
            tile->sums.fixed[pixel][channel] += sum;
        }
    }
}

static void add_fixed(const karat_portable_plan *portable, karat_tile *tile, const void *patches,
                      size_t k, size_t n) {
    const fixed_plan *plan = (const fixed_plan *)portable;
    if (plan->weight_dtype == KARAT_INT8) {
        add_tile(plan, KARAT_INT8, tile, patches, k, n);
    } else if (plan->weight_dtype == KARAT_UINT8) {
        add_tile(plan, KARAT_UINT8, tile, patches, k, n);
    } else {
        add_tile(plan, KARAT_INT16, tile, patches, k, n);
    }
}

static void finish_fixed(const karat_portable_plan *portable, karat_tile *tile, void *y) {
    const fixed_plan *plan = (const fixed_plan *)portable;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        for (size_t channel = 0; channel < tile->channels; channel++) {
            const int32_t value =
                karat_requantize_sum(&plan->requantizer, &plan->channels[tile->channel + channel],
                                     tile->sums.fixed[pixel][channel]);
            karat_store_fixed(plan->requantizer.dtype, y,
                              tile->y_first + pixel * tile->y_step + channel, value);
        }
    }
}

karat_status karat_portable_plan_fixed(const karat_linear *layer, karat_setup *setup) {
    static const karat_portable_steps steps = {
        .names = {"dense_fixed_portable", "conv_fixed_portable", "depthwise_fixed_portable",
                  "transposed_fixed_portable"},
        .read = read_fixed,
        .start = start_fixed,
        .add = add_fixed,
        .finish = finish_fixed,
    };
    const size_t outputs = karat_linear_outputs(layer);
    const size_t bytes =
        karat_size_add(sizeof(fixed_plan), karat_size_mul(outputs, sizeof(karat_fixed_channel)));
    karat_status status = KARAT_OK;
    fixed_plan *plan = karat_portable_open(layer, setup, &steps, bytes, &status);
    if (plan == NULL) {
        return status;
    }
    plan->x_dtype = layer->x->dtype;
    plan->x_zero_point = layer->x->quantization.zero_point;
    plan->weight_dtype = layer->weights->dtype;
    plan->weight_quantization = layer->weights->quantization;
    plan->requantizer = karat_requantizer_of(layer);
    for (size_t channel = 0; channel < outputs; channel++) {
        plan->channels[channel] = karat_fixed_channel_of(layer, channel);
    }
    return KARAT_OK;
}
