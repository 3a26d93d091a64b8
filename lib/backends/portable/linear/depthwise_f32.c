/* Portable float32 depthwise convolution, straight from x with no scratch. */
#include "backends/portable/linear/driver.h"
#include "core/float.h"

typedef struct pixel_job {
    const float *image;
    size_t row;
    size_t column;
    float *y;
} pixel_job;

/* `count`, a constant, output channels from `channel`, which read as many channels of x. */
KARAT_INLINE void convolve_channels(const karat_float_layer *layer, const pixel_job *job,
                                    size_t channel, size_t input, size_t count) {
    const karat_geometry *geometry = &layer->geometry;
    const float *bias = layer->bias;
    const float *weights = layer->weights;
    float sums[KARAT_TILE];
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        sums[i] = bias == NULL ? 0.0F : bias[channel + i];
    }
    size_t weight = channel;
    for (size_t down = 0; down < geometry->rows.taps; down++) {
        const size_t row = karat_tap_input(&geometry->rows, job->row, down);
        const size_t width = row < geometry->rows.input ? geometry->columns.input : 0;
        for (size_t across = 0; across < geometry->columns.taps; across++) {
            static const float padding[KARAT_TILE] = {0};
            const size_t column = karat_tap_input(&geometry->columns, job->column, across);
            const float *x = column < width
                                 ? job->image + (row * width + column) * geometry->inputs + input
                                 : padding;
#pragma GCC unroll 4
            for (size_t i = 0; i < count; i++) {
                sums[i] = karat_fmaf(x[i], weights[weight + i], sums[i]);
            }
            weight += geometry->outputs;
        }
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        job->y[channel + i] = karat_clamp_real(sums[i], layer->range);
    }
}

static void convolve_pixel(const karat_float_layer *layer, const pixel_job *job) {
    const karat_geometry *geometry = &layer->geometry;
    size_t channel = 0;
    if (geometry->group_outputs == 1) {
        for (; channel + KARAT_TILE <= geometry->outputs; channel += KARAT_TILE) {
            convolve_channels(layer, job, channel, channel, KARAT_TILE);
        }
    }
    for (; channel < geometry->outputs; channel++) {
        convolve_channels(layer, job, channel, channel / geometry->group_outputs, 1);
    }
}

void karat_depthwise_f32_portable(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_float_layer *layer = constants;
    const karat_geometry *geometry = &layer->geometry;
    const size_t image_size = geometry->rows.input * geometry->columns.input * geometry->inputs;
    pixel_job job = {.image = inputs[0], .y = outputs[0]};
    for (size_t line = 0; line < geometry->lines; line++) {
        job.row = line % geometry->rows.output;
        if (job.row == 0 && line > 0 && image_size > 0) {
            job.image += image_size;
        }
        for (job.column = 0; job.column < geometry->columns.output; job.column++) {
            convolve_pixel(layer, &job);
            job.y += geometry->outputs;
        }
    }
}
