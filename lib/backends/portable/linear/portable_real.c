/* The portable steps for float32, and for any dtypes through decode and encode. */
#include "backends/portable/codec.h"
#include "backends/portable/linear/portable.h"
#include "core/float.h"
#include <karat/base.h>

typedef struct float_plan {
    karat_portable_plan portable;
    karat_real_range range;
    const float *bias; /* or NULL */
} float_plan;

typedef struct real_plan {
    float_plan floats;
    karat_codec x;
    karat_codec weights;
    karat_codec y;
    karat_codec live_bias; /* unused if float32; a float bias may change between runs */
} real_plan;

/* Channel c's weight for depth k is first[c * channel_step + k * depth_step]. */
typedef struct weight_view {
    const float *first;
    size_t channel_step;
    size_t depth_step;
} weight_view;

/* For constant counts, so that the sums stay in registers. */
KARAT_INLINE void add_block(float (*sums)[KARAT_TILE], size_t pixels, size_t channels,
                            const float *patches, size_t patch_step, weight_view weights,
                            size_t n) {
    float held[KARAT_TILE][KARAT_TILE];
#pragma GCC unroll 16
    for (size_t i = 0; i < pixels * channels; i++) {
        held[i / channels][i % channels] = sums[i / channels][i % channels];
    }
    for (size_t k = 0; k < n; k++) {
#pragma GCC unroll 16
        for (size_t i = 0; i < pixels * channels; i++) {
            const size_t pixel = i / channels;
            const size_t channel = i % channels;
            const float weight =
                weights.first[channel * weights.channel_step + k * weights.depth_step];
            held[pixel][channel] =
                karat_fmaf(patches[pixel * patch_step + k], weight, held[pixel][channel]);
        }
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < pixels * channels; i++) {
        sums[i / channels][i % channels] = held[i / channels][i % channels];
    }
}

static void add_floats(karat_tile *tile, const float *patches, size_t patch_step,
                       weight_view weights, size_t n) {
    if (tile->channels < KARAT_TILE) {
        for (size_t channel = 0; channel < tile->channels; channel++) {
            const float *column = weights.first + channel * weights.channel_step;
            for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
                float sum = tile->sums.real[pixel][channel];
                for (size_t k = 0; k < n; k++) {
                    sum = karat_fmaf(patches[pixel * patch_step + k],
                                     column[k * weights.depth_step], sum);
                }
                tile->sums.real[pixel][channel] = sum;
            }
        }
    } else if (tile->pixels == KARAT_TILE) {
        add_block(tile->sums.real, KARAT_TILE, KARAT_TILE, patches, patch_step, weights, n);
    } else {
        for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
            add_block(&tile->sums.real[pixel], 1, KARAT_TILE, patches + pixel * patch_step, 0,
                      weights, n);
        }
    }
}

static void start_from(karat_tile *tile, const float *bias) {
    for (size_t channel = 0; channel < tile->channels; channel++) {
        const float start = bias == NULL ? 0.0F : bias[channel];
        for (size_t pixel = 0; pixel < KARAT_TILE; pixel++) {
            tile->sums.real[pixel][channel] = start;
        }
    }
}

static void start_floats(const karat_portable_plan *plan, karat_tile *tile) {
    const float *bias = ((const float_plan *)plan)->bias;
    start_from(tile, bias == NULL ? NULL : bias + tile->channel);
}

static void clamp_pixel(const karat_portable_plan *plan, const karat_tile *tile, size_t pixel,
                        float *to) {
    const karat_real_range range = ((const float_plan *)plan)->range;
    for (size_t channel = 0; channel < tile->channels; channel++) {
        to[channel] = karat_clamp_real(tile->sums.real[pixel][channel], range);
    }
}

static void read_f32(const karat_portable_plan *plan, const void *x, size_t first, void *cells,
                     size_t n) {
    (void)plan;
    karat_copy_bytes(cells, (const float *)x + first, n * sizeof(float));
}

static void add_f32(const karat_portable_plan *plan, karat_tile *tile, const void *patches,
                    size_t k, size_t n) {
    const karat_geometry *geometry = &plan->geometry;
    const size_t channel_step = geometry->weight_output_stride;
    const size_t depth_step = geometry->weight_depth_stride;
    const float *weights = plan->base.weights.data;
    const weight_view view = {weights + tile->channel * channel_step + k * depth_step, channel_step,
                              depth_step};
    add_floats(tile, patches, geometry->depth, view, n);
}

static void finish_f32(const karat_portable_plan *plan, karat_tile *tile, void *y) {
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        clamp_pixel(plan, tile, pixel, (float *)y + tile->y_first + pixel * tile->y_step);
    }
}

karat_status karat_portable_plan_f32(const karat_linear *layer, karat_setup *setup) {
    static const karat_portable_steps steps = {
        .names = {"dense_f32_portable", "conv_f32_portable", NULL, "transposed_f32_portable"},
        .read = read_f32,
        .start = start_floats,
        .add = add_f32,
        .finish = finish_f32,
    };
    if (layer->kind == KARAT_LINEAR_DEPTHWISE) {
        return karat_portable_plan_depthwise_f32(layer, setup);
    }
    karat_status status = KARAT_OK;
    float_plan *plan = karat_portable_open(layer, setup, &steps, sizeof *plan, &status);
    if (plan != NULL) {
        plan->range = karat_activation_real_range(layer->activation);
        plan->bias = plan->portable.base.bias.data;
    }
    return status;
}

static void read_real(const karat_portable_plan *plan, const void *x, size_t first, void *cells,
                      size_t n) {
    karat_decode(&((const real_plan *)plan)->x, x, first, 1, cells, n);
}

static void start_real(const karat_portable_plan *portable, karat_tile *tile) {
    const real_plan *plan = (const real_plan *)portable;
    if (plan->live_bias.dtype == KARAT_FLOAT32) {
        start_floats(portable, tile);
        return;
    }
    float bias[KARAT_TILE];
    karat_decode(&plan->live_bias, portable->base.bias.data, tile->channel, 1, bias,
                 tile->channels);
    start_from(tile, bias);
}

static void add_real(const karat_portable_plan *plan, karat_tile *tile, const void *patches,
                     size_t k, size_t n) {
    const karat_geometry *geometry = &plan->geometry;
    float *chunks = tile->chunks;
    for (size_t done = 0; done < n; done += KARAT_CHUNK) {
        const size_t length = KARAT_MIN(n - done, (size_t)KARAT_CHUNK);
        for (size_t channel = 0; channel < tile->channels; channel++) {
            const size_t first = (tile->channel + channel) * geometry->weight_output_stride +
                                 (k + done) * geometry->weight_depth_stride;
            karat_decode(&((const real_plan *)plan)->weights, plan->base.weights.data, first,
                         geometry->weight_depth_stride, chunks + channel * KARAT_CHUNK, length);
        }
        add_floats(tile, (const float *)patches + done, geometry->depth,
                   (weight_view){chunks, KARAT_CHUNK, 1}, length);
    }
}

static void finish_real(const karat_portable_plan *plan, karat_tile *tile, void *y) {
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        clamp_pixel(plan, tile, pixel, tile->sums.real[pixel]);
        karat_encode(&((const real_plan *)plan)->y, tile->sums.real[pixel], y,
                     tile->y_first + pixel * tile->y_step, tile->channels);
    }
}

karat_status karat_portable_plan_real(const karat_linear *layer, karat_setup *setup) {
    static const karat_portable_steps steps = {
        .names = {"dense_real_portable", "conv_real_portable", "depthwise_real_portable",
                  "transposed_real_portable"},
        .needs_chunks = true,
        .read = read_real,
        .start = start_real,
        .add = add_real,
        .finish = finish_real,
    };
    const bool decodes_bias = layer->bias != NULL && !karat_dtype_is_float(layer->bias->dtype);
    const size_t decoded = decodes_bias ? karat_linear_outputs(layer) : 0;
    size_t bytes = sizeof(real_plan);
    const size_t bias_offset = karat_reserve(&bytes, decoded, sizeof(float));
    karat_status status = KARAT_OK;
    real_plan *plan = karat_portable_open(layer, setup, &steps, bytes, &status);
    if (plan == NULL) {
        return status;
    }
    float *bias = karat_at(plan, bias_offset);
    for (size_t channel = 0; channel < decoded; channel++) {
        bias[channel] = karat_linear_real_bias(layer, channel);
    }
    plan->floats.range = karat_activation_real_range(layer->activation);
    plan->floats.bias = decodes_bias ? bias : plan->floats.portable.base.bias.data;
    plan->live_bias = layer->bias == NULL || decodes_bias
                          ? (karat_codec){0}
                          : karat_codec_for(layer->bias, KARAT_ISA_PORTABLE);
    plan->x = karat_codec_for(layer->x, KARAT_ISA_PORTABLE);
    plan->weights = karat_codec_for(layer->weights, KARAT_ISA_PORTABLE);
    plan->y = karat_codec_for(layer->y, KARAT_ISA_PORTABLE);
    return KARAT_OK;
}
