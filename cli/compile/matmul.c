/*
 * A dense layer's plan holds its weights, so they must be constant. Converters also write the
 * product of two activations as such a layer, and that is a batch_matmul with the same arithmetic.
 */
#include "compile/passes.h"
#include "oracle/resolved.h"

/* An int32 bias would have int16 sum in 32 bits. */
static bool adds_nothing(const op_call *call) {
    if (call->input_count < 3) {
        return true;
    }
    const karat_tensor *bias = &call->inputs[2];
    bool zeros =
        bias->data && !(call->inputs[0].dtype == KARAT_INT16 && bias->dtype == KARAT_INT32);
    for (size_t i = 0; zeros && i < karat_tensor_bytes(bias); i++) {
        zeros = ((const char *)bias->data)[i] == 0 && tensor_zero_point_at(bias, 0) == 0;
    }
    return zeros;
}

void pass_dense_to_matmul(graph *model) {
    for (size_t i = 0; i < model->call_count; i++) {
        const op_call *dense = &model->calls[i].call;
        if (dense->op->id != OP_FULLY_CONNECTED || dense->inputs[1].data || !adds_nothing(dense) ||
            dense->params.activation != KARAT_ACTIVATION_NONE || dense->multipliers.shift_count ||
            tensor_count(&dense->inputs[1]) == 0) {
            continue;
        }
        op_call product;
        op_call_init(&product, OP_BATCH_MATMUL);
        product.params.requantize = dense->params.requantize;
        product.params.transpose_b = dense->params.transpose_weights;
        product.input_count = 2;
        product.inputs[0] = dense->inputs[0];
        product.inputs[1] = dense->inputs[1];
        product.output = dense->output;
        const size_t depth = dense->inputs[1].shape.sizes[product.params.transpose_b ? 1 : 0];
        product.inputs[0].shape =
            (karat_shape){2, {tensor_count(&dense->inputs[0]) / depth, depth}};
        problem why;
        if (call_resolve(&product, &why)) {
            model->calls[i].call = product;
        }
    }
}
