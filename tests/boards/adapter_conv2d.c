#include "kernels.h"

karat_adapter adapter_conv2d;

static int32_t window_sum(const karat_job *job, const int8_t *image, int32_t top, int32_t left,
                          int32_t channel) {
    const karat_params *p = &job->params;
    const int32_t depth = p->input_channels / p->groups;
    const int32_t first = channel / (p->output_channels / p->groups) * depth;
    const int8_t *weight = job->inputs[1].data;
    const int32_t *bias = job->inputs[2].data;
    uint32_t sum = bias ? (uint32_t)bias[channel] : 0;
    weight += channel * p->window_height * p->window_width * depth;
    for (int32_t cell = 0; cell < p->window_height * p->window_width; cell++, weight += depth) {
        const int32_t row = top + cell / p->window_width * p->dilation_height;
        const int32_t column = left + cell % p->window_width * p->dilation_width;
        if (row < 0 || row >= p->input_height || column < 0 || column >= p->input_width) {
            continue;
        }
        const int8_t *x = image + (row * p->input_width + column) * p->input_channels + first;
        for (int32_t i = 0; i < depth; i++) {
            sum += (uint32_t)((x[i] + p->input_offset) * (weight[i] + p->weight_offset[channel]));
        }
    }
    return (int32_t)sum;
}

int adapter_conv2d(const karat_job *job) {
    const karat_params *p = &job->params;
    const int8_t *image = job->inputs[0].data;
    int8_t *y = job->result;
    if (!is_supported(job)) {
        return KARAT_SKIP;
    }
    for (int32_t batch = 0; batch < p->batches; batch++) {
        for (int32_t pixel = 0; pixel < p->output_height * p->output_width; pixel++) {
            const int32_t top = pixel / p->output_width * p->stride_height - p->pad_top;
            const int32_t left = pixel % p->output_width * p->stride_width - p->pad_left;
            for (int32_t channel = 0; channel < p->output_channels; channel++) {
                *y++ = finish(p, window_sum(job, image, top, left, channel), channel);
            }
        }
        image += p->input_height * p->input_width * p->input_channels;
    }
    return KARAT_DONE;
}
