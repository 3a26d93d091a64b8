#include "backends/armv7em/linear/format.h"
#include "backends/armv7em/linear/clamp.h"
#include "backends/armv7em/linear/patches.h"
#include "core/check.h"

/* Whether no x can take any output's accumulator out of 32 bits. */
static bool fits_32_bits(const karat_linear *source, const karat_m4_layer *layer) {
    const karat_geometry *geometry = &layer->geometry;
    const int32_t farthest =
        KARAT_MAX(INT16_MAX - layer->x_zero_point, layer->x_zero_point - INT16_MIN);
    for (size_t o = 0; o < geometry->outputs; o++) {
        const int32_t zero_point = karat_channel_zero_point(&source->weights->quantization, o);
        const int64_t bias = karat_linear_bias(source, o);
        int64_t reach = 0;
        for (size_t k = 0; k < geometry->depth; k++) {
            const size_t at =
                o * geometry->weight_output_stride + k * geometry->weight_depth_stride;
            reach += (int64_t)KARAT_ABS(layer->weights[at] - zero_point) * farthest;
        }
        if (bias > INT32_MAX - reach || bias < reach - INT32_MAX) {
            return false;
        }
    }
    return true;
}

const karat_m4_format karat_m4_format_s8 = {
    .bytes = sizeof(int8_t),
    .widen = karat_m4_widen_s8,
    .widen_groups = karat_m4_widen_groups_s8,
    .finish = karat_m4_finish_s8,
    .gemm = karat_m4_gemm_s8,
    .clamp = karat_m4_clamp_s8,
};

const karat_m4_format karat_m4_format_s16 = {
    .bytes = sizeof(int16_t),
    .widen = karat_m4_widen_s16,
    .widen_groups = karat_m4_widen_groups_s16,
    .finish = karat_m4_finish_s16,
    .gemm = karat_m4_gemm_s16,
    .clamp = karat_m4_clamp_s16,
    .fits_32_bits = fits_32_bits,
};
