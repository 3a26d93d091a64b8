#include "backends/armv7em/linear/floats.h"
#include <karat/base.h>

void karat_depthwise_f32_armv7em(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    const karat_float_layer *layer = constants;
    const karat_geometry *geometry = &layer->geometry;
    const size_t channels = geometry->outputs;
    const float **list = scratch;
    float *zeros = (void *)(list + geometry->depth);
    const float *bias = layer->bias == NULL ? zeros : layer->bias;
    float *y = outputs[0];
    karat_m4_float_block block = {list, geometry->depth, channels, 0, NULL, NULL, NULL};
    karat_fill_f32(zeros, 0.0F, channels);
    for (size_t pixel = 0; pixel < geometry->pixels; pixel++, y += channels) {
        karat_m4_list_taps(geometry, inputs[0], pixel, zeros, list, 1);
        for (size_t done = 0; done < channels; done += KARAT_M4_FLOAT_BLOCK) {
            /* The last block may overlap the one before. */
            block.first = KARAT_MIN(done, channels - KARAT_M4_FLOAT_BLOCK);
            block.weights = layer->weights + block.first;
            block.start = bias + block.first;
            block.sums = y + block.first;
            karat_m4_convolve_floats(&block);
        }
    }
    karat_m4_clamp_f32(outputs[0], geometry->pixels * channels, layer->range);
}
