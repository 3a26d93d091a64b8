/* Float32 layers. */
#include "backends/portable/linear/driver.h"
#include "core/float.h"

/* For constant counts, so that the sums stay in registers. */
KARAT_INLINE void add_block(float (*sums)[KARAT_TILE], size_t pixels, size_t channels,
                            const float *patches, size_t patch_step, karat_weight_view weights,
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

void karat_add_floats(karat_tile *tile, const float *patches, size_t patch_step,
                      karat_weight_view weights, size_t n) {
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

void karat_start_floats(karat_tile *tile, const float *bias) {
    for (size_t channel = 0; channel < tile->channels; channel++) {
        const float start = bias == NULL ? 0.0F : bias[channel];
        for (size_t pixel = 0; pixel < KARAT_TILE; pixel++) {
            tile->sums.real[pixel][channel] = start;
        }
    }
}

static void start_f32(const void *constants, karat_tile *tile) {
    const float *bias = ((const karat_float_layer *)constants)->bias;
    karat_start_floats(tile, bias == NULL ? NULL : bias + tile->channel);
}

static void read_f32(const void *constants, const void *x, size_t first, void *patch, size_t n) {
    (void)constants;
    karat_copy_bytes(patch, (const float *)x + first, n * sizeof(float));
}

static void add_f32(const void *constants, karat_tile *tile, const void *patches, size_t k,
                    size_t n) {
    const karat_float_layer *layer = constants;
    const size_t channel_step = layer->geometry.weight_output_stride;
    const size_t depth_step = layer->geometry.weight_depth_stride;
    const karat_weight_view view = {layer->weights + tile->channel * channel_step + k * depth_step,
                                    channel_step, depth_step};
    karat_add_floats(tile, patches, layer->geometry.depth, view, n);
}

static void finish_f32(const void *constants, karat_tile *tile, void *y) {
    const karat_real_range range = ((const karat_float_layer *)constants)->range;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        float *to = (float *)y + tile->y_first + pixel * tile->y_step;
        for (size_t channel = 0; channel < tile->channels; channel++) {
            to[channel] = karat_clamp_real(tile->sums.real[pixel][channel], range);
        }
    }
}

void karat_linear_f32_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {0, read_f32, start_f32, add_f32, finish_f32};
    const karat_portable_f32 *plan = constants;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}
