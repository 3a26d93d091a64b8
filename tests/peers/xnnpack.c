/*
 * XNNPACK uses the three scales only for input * weights / output, which `factor` already is. So
 * the factor goes in as the weights' scale, between two scales of 1.
 */
#include "layer.h"
#include <err.h>
#include <stdlib.h>
#include <xnnpack.h>

static enum xnn_status set_up_dense(const layer *work, xnn_operator_t *op) {
    const size_t inputs = work->input_channels;
    const size_t outputs = work->output_channels;
    const enum xnn_status status = xnn_create_fully_connected_nc_qs8(
        inputs, outputs, inputs, outputs, (int8_t)work->input_zero_point, 1, work->factors[0],
        work->weights, work->bias, (int8_t)work->output_zero_point, 1, (int8_t)work->min,
        (int8_t)work->max, work->weights_by_output ? 0 : XNN_FLAG_TRANSPOSE_WEIGHTS, op);
    return status != xnn_status_success
               ? status
               : xnn_setup_fully_connected_nc_qs8(*op, work->batches, work->x, work->y, NULL);
}

static enum xnn_status set_up_convolution(const layer *work, xnn_operator_t *op) {
    const layer_axis *h = &work->height;
    const layer_axis *w = &work->width;
    const enum xnn_status status = xnn_create_convolution2d_nhwc_qc8(
        h->before, w->after, h->after, w->before, h->window, w->window, h->stride, w->stride,
        h->dilation, w->dilation, (uint32_t)work->groups, work->input_channels / work->groups,
        work->output_channels / work->groups, work->input_channels, work->output_channels,
        (int8_t)work->input_zero_point, 1, work->factors, work->weights, work->bias,
        (int8_t)work->output_zero_point, 1, (int8_t)work->min, (int8_t)work->max,
        work->kind == LAYER_DEPTHWISE ? XNN_FLAG_DEPTHWISE_CONVOLUTION : 0, op);
    return status != xnn_status_success
               ? status
               : xnn_setup_convolution2d_nhwc_qc8(*op, work->batches, h->input, w->input, work->x,
                                                  work->y, NULL);
}

int layer_run(layer *work) {
    /* Its dense op has one scale; its convolution takes a scale for each channel, but only OHWI. */
    const bool dense = work->kind == LAYER_DENSE && !work->per_channel;
    if ((work->kind == LAYER_DENSE && !dense && !work->weights_by_output) ||
        work->min == work->max) {
        return EXIT_SKIP;
    }
    xnn_operator_t op = NULL;
    enum xnn_status status = xnn_initialize(NULL);
    if (status == xnn_status_success) {
        status = dense ? set_up_dense(work, &op) : set_up_convolution(work, &op);
    }
    if (status == xnn_status_unsupported_parameter) {
        return EXIT_SKIP;
    }
    if (status != xnn_status_success || xnn_run_operator(op, NULL) != xnn_status_success) {
        errx(EXIT_FAILURE, "XNNPACK failed");
    }
    xnn_delete_operator(op);
    return EXIT_SUCCESS;
}
