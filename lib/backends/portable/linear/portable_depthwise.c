/* Portable float32 depthwise convolution, straight from x with no scratch. */
#include "backends/portable/linear/portable.h"
#include "core/float.h"

typedef struct depthwise_plan {
    karat_plan base;
    karat_geometry geometry;
    karat_real_range range;
} depthwise_plan;

typedef struct pixel_job {
    const float *image;
    size_t row;
    size_t column;
    float *y;
} pixel_job;

/* `count`, a constant, output channels from `channel`, which read as many channels of x. */
KARAT_INLINE void convolve_channels(const depthwise_plan *plan, const pixel_job *job,
                                    size_t channel, size_t input, size_t count) {
    const karat_geometry *geometry = &plan->geometry;
    const float *bias = plan->base.bias.data;
    const float *weights = plan->base.weights.data;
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
        job->y[channel + i] = karat_clamp_real(sums[i], plan->range);
    }
}

static void convolve_pixel(const depthwise_plan *plan, const pixel_job *job) {
    const karat_geometry *geometry = &plan->geometry;
    size_t channel = 0;
    if (geometry->group_outputs == 1) {
        for (; channel + KARAT_TILE <= geometry->outputs; channel += KARAT_TILE) {
            convolve_channels(plan, job, channel, channel, KARAT_TILE);
        }
    }
    for (; channel < geometry->outputs; channel++) {
        convolve_channels(plan, job, channel, channel / geometry->group_outputs, 1);
    }
}

static karat_status run_depthwise(const karat_plan *base, const void *const *inputs, void *output,
                                  void *scratch) {
    (void)scratch;
    const depthwise_plan *plan = (const depthwise_plan *)base;
    const karat_geometry *geometry = &plan->geometry;
    const size_t image_size = geometry->rows.input * geometry->columns.input * geometry->inputs;
    pixel_job job = {.image = inputs[0], .y = output};
    for (size_t line = 0; line < geometry->lines; line++) {
        job.row = line % geometry->rows.output;
        if (job.row == 0 && line > 0 && image_size > 0) {
            job.image += image_size;
        }
        for (job.column = 0; job.column < geometry->columns.output; job.column++) {
            convolve_pixel(plan, &job);
            job.y += geometry->outputs;
        }
    }
    return KARAT_OK;
}

karat_status karat_portable_plan_depthwise_f32(const karat_linear *layer, karat_setup *setup) {
    karat_plan_request request =
        karat_linear_request(layer, run_depthwise, "depthwise_f32_portable");
    request.plan_bytes = sizeof(depthwise_plan);
    karat_status status = KARAT_OK;
    depthwise_plan *plan = karat_plan_open(setup, &request, &status);
    if (plan != NULL) {
        plan->geometry = karat_geometry_of(layer);
        plan->range = karat_activation_real_range(layer->activation);
    }
    return status;
}
