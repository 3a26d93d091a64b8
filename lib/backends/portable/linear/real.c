/* Float arithmetic on any dtypes, which are decoded and encoded. */
#include "backends/portable/linear/driver.h"

static void read_real(const void *constants, const void *x, size_t first, void *patch, size_t n) {
    karat_decode(&((const karat_portable_real *)constants)->x, x, first, 1, patch, n);
}

static void start_real(const void *constants, karat_tile *tile) {
    const karat_portable_real *plan = constants;
    const float *bias = plan->decoded_bias == NULL ? NULL : plan->decoded_bias + tile->channel;
    float live[KARAT_TILE];
    if (plan->stored_bias != NULL) {
        karat_decode(&plan->bias, plan->stored_bias, tile->channel, 1, live, tile->channels);
        bias = live;
    }
    karat_start_floats(tile, bias);
}

static void add_real(const void *constants, karat_tile *tile, const void *patches, size_t k,
                     size_t n) {
    const karat_portable_real *plan = constants;
    const karat_geometry *geometry = &plan->geometry;
    float *chunks = tile->chunks;
    for (size_t done = 0; done < n; done += KARAT_CHUNK) {
        const size_t length = KARAT_MIN(n - done, (size_t)KARAT_CHUNK);
        for (size_t channel = 0; channel < tile->channels; channel++) {
            const size_t first = (tile->channel + channel) * geometry->weight_output_stride +
                                 (k + done) * geometry->weight_depth_stride;
            karat_decode(&plan->weights, plan->stored_weights, first, geometry->weight_depth_stride,
                         chunks + channel * KARAT_CHUNK, length);
        }
        karat_add_floats(tile, (const float *)patches + done, geometry->depth,
                         (karat_weight_view){chunks, KARAT_CHUNK, 1}, length);
    }
}

static void finish_real(const void *constants, karat_tile *tile, void *y) {
    const karat_portable_real *plan = constants;
    for (size_t pixel = 0; pixel < tile->pixels; pixel++) {
        float *sums = tile->sums.real[pixel];
        for (size_t channel = 0; channel < tile->channels; channel++) {
            sums[channel] = karat_clamp_real(sums[channel], plan->range);
        }
        karat_encode(&plan->y, sums, y, tile->y_first + pixel * tile->y_step, tile->channels);
    }
}

void karat_linear_real_portable(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {KARAT_TILE * KARAT_CHUNK * sizeof(float), read_real,
                                             start_real, add_real, finish_real};
    const karat_portable_real *plan = constants;
    const karat_geometry *geometry = &plan->geometry;
    /* A bit tensor's spare bits belong to no tile. */
    ((unsigned char *)outputs[0])[(geometry->pixels * geometry->outputs - 1) / 8] = 0;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}
