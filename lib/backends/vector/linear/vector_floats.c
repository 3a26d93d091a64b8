/* Finds vectors of weights, or makes them: for prepare, and a panel at a time while running. */
#include "backends/vector/linear/vector.h"
#include <karat/base.h>

/* From weights whose depth is contiguous. */
static void transpose_vector(const karat_vector_plan *plan, size_t channel, size_t count,
                             float *vector) {
    enum { CHUNK = 128 };

    const size_t depth = plan->geometry.depth;
    const size_t pitch = plan->geometry.weight_output_stride;
    const void *weights = plan->stored_weights;
    if (plan->weights.dtype == KARAT_FLOAT32) {
        plan->kernels->transpose(vector, (const float *)weights + channel * pitch, pitch, count,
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
        plan->kernels->transpose(vector + k * plan->kernels->lanes, decoded[0], CHUNK, count, n);
    }
}

/* From weights whose output channels are contiguous. */
static void copy_vectors(const karat_vector_plan *plan, size_t channel, size_t count,
                         float *vectors) {
    enum { CHUNK = 32 };

    const size_t depth = plan->geometry.depth;
    const size_t pitch = plan->geometry.weight_depth_stride;
    const size_t lanes = plan->kernels->lanes;
    const void *weights = plan->stored_weights;
    const bool f32 = plan->weights.dtype == KARAT_FLOAT32;
    float decoded[CHUNK][KARAT_MOST_PANEL];
    for (size_t k = 0; k < depth; k += CHUNK) {
        const size_t n = KARAT_MIN(depth - k, (size_t)CHUNK);
        for (size_t i = 0; !f32 && i < n; i++) {
            karat_decode(&plan->weights, weights, (k + i) * pitch + channel, 1, decoded[i], count);
        }
        const float *rows = f32 ? (const float *)weights + k * pitch + channel : decoded[0];
        for (size_t done = 0; done < count; done += lanes) {
            plan->kernels->gather(vectors + done * depth + k * lanes, rows + done,
                                  f32 ? pitch : KARAT_MOST_PANEL, KARAT_MIN(count - done, lanes),
                                  n);
        }
    }
}

/* Depthwise weights are [tap][channel]. Folded pixels repeat the channels. */
static void decode_taps(const karat_vector_plan *plan, size_t count, float *to) {
    const karat_geometry *geometry = &plan->geometry;
    for (size_t i = 0; i < count; i++) {
        const size_t first = i % geometry->outputs * geometry->weight_output_stride;
        for (size_t tap = 0; tap < geometry->depth; tap++) {
            karat_decode(&plan->weights, plan->stored_weights,
                         first + tap * geometry->weight_depth_stride, 1,
                         to + tap * plan->lowering.padded_channels + i, 1);
        }
    }
}

void karat_vector_pack_floats(const karat_vector_plan *plan, size_t channel, size_t count,
                              float *vectors) {
    if (plan->lowering.depthwise) {
        decode_taps(plan, count, vectors);
        return;
    }
    const bool copies = plan->geometry.weight_depth_stride != 1;
    const size_t width = copies ? plan->kernels->panel : plan->kernels->lanes;
    for (size_t done = 0; done < count; done += width) {
        (copies ? copy_vectors : transpose_vector)(plan, channel + done,
                                                   KARAT_MIN(count - done, width),
                                                   vectors + done * plan->geometry.depth);
    }
}

static void make_panel(const karat_vector_plan *plan, karat_channel_range range, float *panel) {
    const karat_lowering *lowering = &plan->lowering;
    const size_t depth = plan->geometry.depth;
    const size_t lanes = plan->kernels->lanes;
    if (lowering->source == KARAT_WEIGHTS_QUANTIZED) {
        for (size_t done = 0; done < range.count; done += lanes) {
            const size_t slot = range.part * lowering->padded_channels + range.first + done;
            plan->kernels->expand(karat_at(panel, done / lanes * lowering->vector_bytes),
                                  lowering->step_bytes / sizeof *panel,
                                  (const int16_t *)plan->packed + slot * karat_round_up(depth, 2),
                                  plan->weight_scales + slot, depth);
        }
    } else {
        karat_vector_pack_floats(plan, range.part * lowering->channels + range.first, range.count,
                                 panel);
    }
}

karat_weight_layout karat_vector_weights(const karat_vector_plan *plan, karat_channel_range range,
                                         karat_block *block) {
    const karat_lowering *lowering = &plan->lowering;
    const size_t lanes = plan->kernels->lanes;
    if (lowering->source == KARAT_WEIGHTS_PACKED) {
        const size_t slot = range.part * lowering->padded_channels + range.first;
        return (karat_weight_layout){plan->packed +
                                         (slot >> __builtin_ctzll(lanes)) * lowering->vector_bytes,
                                     lowering->vector_bytes, lowering->step_bytes};
    }
    const size_t channel = range.part * lowering->channels + range.first;
    if (lowering->source == KARAT_WEIGHTS_IN_PLACE &&
        (lowering->depthwise || range.count >= lanes)) {
        return (karat_weight_layout){
            (const unsigned char *)plan->stored_weights + channel * sizeof(float),
            lanes * sizeof(float), plan->geometry.weight_depth_stride * sizeof(float)};
    }
    /* A depthwise panel is small, so it has all the channels. */
    const size_t skipped = lowering->depthwise ? range.first : 0;
    float *panel = karat_at(block->scratch, plan->scratch.panel);
    if (block->panel_channel != channel - skipped + 1) {
        block->panel_channel = channel - skipped + 1;
        make_panel(plan,
                   lowering->depthwise ? (karat_channel_range){0, 0, lowering->channels} : range,
                   panel);
    }
    return (karat_weight_layout){(const unsigned char *)(panel + skipped), lowering->vector_bytes,
                                 lowering->step_bytes};
}
