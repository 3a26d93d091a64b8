/* Float strips from weights as they lie: for prepare, and a panel at a time while running. */
#include "kernels/linear/vector.h"
#include <karat/base.h>

/* From weights whose depth is contiguous. */
static void transpose_strip(const karat_vector_plan *plan, size_t channel, size_t count,
                            float *strip) {
    enum { CHUNK = 128 };

    const size_t depth = plan->geometry.depth;
    const size_t pitch = plan->geometry.weight_output_stride;
    const void *weights = plan->base.weights.data;
    if (plan->weights.dtype == KARAT_FLOAT32) {
        plan->kernels->transpose(strip, (const float *)weights + channel * pitch, pitch, count,
                                 depth);
        return;
    }
    float decoded[KARAT_MOST_LANES][CHUNK];
    for (size_t k = 0; k < depth; k += CHUNK) {
        const size_t n = KARAT_MIN(depth - k, (size_t)CHUNK);
        for (size_t lane = 0; lane < count; lane++) {
            karat_decode(&plan->weights, weights, (channel + lane) * pitch + k, 1, decoded[lane],
                         n);
        }
        plan->kernels->transpose(strip + k * plan->kernels->lanes, decoded[0], CHUNK, count, n);
    }
}

/* From weights whose output channels are contiguous. */
static void copy_strips(const karat_vector_plan *plan, size_t channel, size_t count,
                        float *strips) {
    enum { CHUNK = 32 };

    const size_t depth = plan->geometry.depth;
    const size_t pitch = plan->geometry.weight_depth_stride;
    const size_t lanes = plan->kernels->lanes;
    const void *weights = plan->base.weights.data;
    const bool f32 = plan->weights.dtype == KARAT_FLOAT32;
    float decoded[CHUNK][KARAT_MOST_PANEL];
    for (size_t k = 0; k < depth; k += CHUNK) {
        const size_t n = KARAT_MIN(depth - k, (size_t)CHUNK);
        for (size_t i = 0; !f32 && i < n; i++) {
            karat_decode(&plan->weights, weights, (k + i) * pitch + channel, 1, decoded[i], count);
        }
        const float *rows = f32 ? (const float *)weights + k * pitch + channel : decoded[0];
        for (size_t done = 0; done < count; done += lanes) {
            plan->kernels->gather(strips + done * depth + k * lanes, rows + done,
                                  f32 ? pitch : KARAT_MOST_PANEL, KARAT_MIN(count - done, lanes),
                                  n);
        }
    }
}

void karat_vector_pack_floats(const karat_vector_plan *plan, size_t channel, size_t count,
                              float *strips) {
    const bool copies = plan->geometry.weight_depth_stride != 1;
    const size_t width = copies ? plan->kernels->panel : plan->kernels->lanes;
    for (size_t done = 0; done < count; done += width) {
        (copies ? copy_strips : transpose_strip)(plan, channel + done,
                                                 KARAT_MIN(count - done, width),
                                                 strips + done * plan->geometry.depth);
    }
}
