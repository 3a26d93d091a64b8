#include "backends/armv7em/linear/floats.h"
#include <karat/base.h>

enum { TILE = KARAT_M4_FLOAT_TILE };

/* Channels from `first` up to `end`. A tile that lacks channels repeats its last one. */
static void make_channels(const karat_float_layer *layer, karat_m4_float_tile *tile, size_t first,
                          size_t end, size_t pixels, float *y) {
    const size_t outputs = layer->geometry.outputs;
    for (; first < end; first += TILE) {
        const size_t count = KARAT_MIN(end - first, (size_t)TILE);
#pragma GCC unroll 4
        for (size_t i = 0; i < TILE; i++) {
            const size_t channel = KARAT_MIN(first + i, end - 1);
            tile->weights[i] = layer->weights + channel * layer->geometry.depth;
            tile->start[i] = layer->bias == NULL ? 0.0F : layer->bias[channel];
        }
        karat_m4_multiply_floats(tile);
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            float *to = y + pixel * outputs + first;
            const float *from = tile->sums[pixel];
            if (count == TILE) {
                to[0] = from[0];
                to[1] = from[1];
                to[2] = from[2];
                to[3] = from[3];
            }
            for (size_t i = 0; count < TILE && i < count; i++) {
                to[i] = from[i];
            }
        }
    }
}

void karat_conv_f32_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    const karat_float_layer *layer = constants;
    const karat_geometry *geometry = &layer->geometry;
    const float **list = scratch;
    karat_m4_float_tile tile;
    tile.x = list;
    tile.taps = geometry->rows.taps * geometry->columns.taps;
    tile.length = geometry->group_inputs;
    float *zeros = (void *)(list + tile.taps * TILE);
    karat_fill_f32(zeros, 0.0F, tile.length);
    for (size_t pixel = 0; pixel < geometry->pixels; pixel += TILE) {
        const size_t count = KARAT_MIN(geometry->pixels - pixel, (size_t)TILE);
        for (size_t group = 0; group < geometry->groups; group++) {
            const float *x = (const float *)inputs[0] + group * tile.length;
            for (size_t i = 0; i < TILE; i++) {
                karat_m4_list_taps(geometry, x, pixel + KARAT_MIN(i, count - 1), zeros, list + i,
                                   TILE);
            }
            make_channels(layer, &tile, group * geometry->group_outputs,
                          (group + 1) * geometry->group_outputs, count,
                          (float *)outputs[0] + pixel * geometry->outputs);
        }
    }
    karat_m4_clamp_f32(outputs[0], geometry->pixels * geometry->outputs, layer->range);
}
