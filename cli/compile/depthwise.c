/*
 * A depthwise layer on one input channel is a convolution with its weights transposed, and takes
 * its terms in the same order. A convolution's kernel reads each input once for several outputs.
 */
#include "compile/passes.h"

/* Up to 3x3, gathering a convolution's patches costs more than that saves. */
enum { FEWEST_TAPS = 10, FEWEST_OUTPUTS = 4 };

static karat_tensor transposed(const karat_tensor *weights, pool *memory) {
    const size_t *sizes = weights->shape.sizes;
    const size_t taps = sizes[1] * sizes[2];
    karat_tensor turned = *weights;
    turned.shape = (karat_shape){4, {sizes[3], sizes[1], sizes[2], 1}};
    turned.quantization.axis = 0;
    tensor_allocate(&turned, memory);
    for (size_t i = 0; i < tensor_count(weights); i++) {
        tensor_set(&turned, i % sizes[3] * taps + i / sizes[3], tensor_get(weights, i));
    }
    return turned;
}

void pass_depthwise_to_conv(graph *model) {
    for (size_t i = 0; i < model->call_count; i++) {
        op_call *call = &model->calls[i].call;
        karat_tensor *weights = &call->inputs[1];
        const size_t *sizes = weights->shape.sizes;
        if (call->op->id == OP_DEPTHWISE_CONV2D && call->inputs[0].shape.sizes[3] == 1 &&
            weights->data && weights->dtype != KARAT_INT64 && sizes[1] * sizes[2] >= FEWEST_TAPS &&
            sizes[3] >= FEWEST_OUTPUTS &&
            (!weights->quantization.scales || tensor_channel_axis(weights) == 3)) {
            call->op = op_of(OP_CONV2D);
            *weights = transposed(weights, model->memory);
            model->calls[i].inputs[1] = graph_add_tensor(model, GRAPH_CONSTANT, *weights);
        }
    }
}
