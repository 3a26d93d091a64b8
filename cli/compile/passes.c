#include "compile/passes.h"
#include "graph/step.h"
#include "oracle/resolved.h"

static void freeze_unwritten_state(graph *model) {
    bool *written = pool_alloc(model->memory, model->tensor_count, sizeof *written);
    for (size_t i = 0; i < model->call_count; i++) {
        for (size_t k = 0; k < call_output_count(&model->calls[i].call); k++) {
            written[model->calls[i].outputs[k]] = true;
        }
    }
    for (size_t i = 0; i < model->tensor_count; i++) {
        if (model->tensors[i].role == GRAPH_STATE && !written[i]) {
            model->tensors[i].role = GRAPH_CONSTANT;
        }
    }
}

/* A call that the library refuses stays, so that it fails where the model is run. */
static bool fold_constants(graph *model, graph_call *node) {
    graph_tensor *output = &model->tensors[node->outputs[0]];
    bool constant = output->role == GRAPH_ACTIVATION;
    for (size_t k = 0; k < node->call.input_count; k++) {
        const graph_tensor *input = &model->tensors[node->inputs[k]];
        if (input->role == GRAPH_CONSTANT) {
            node->call.inputs[k].data = input->value.data;
        } else {
            constant = false;
        }
    }
    karat_tensor result;
    problem why;
    if (!constant || !graph_library(NULL, 0, &node->call, model->memory, &result, &why)) {
        return false;
    }
    output->role = GRAPH_CONSTANT;
    output->value.data = result.data;
    return true;
}

/* An output keeps its own tensor, which has its shape; state may change before it is read. */
static void read_past_reshape(const graph *model, const graph_call *maker, size_t *input) {
    if (maker && graph_call_is_copy(maker) && !graph_is_output(model, *input) &&
        model->tensors[maker->inputs[0]].role != GRAPH_STATE) {
        *input = maker->inputs[0];
    }
}

static bool pads_image_with_zeros(const op_call *pad) {
    const int32_t(*cells)[2] = pad->params.paddings.values;
    const op_number value = pad->params.value;
    const bool is_zero = value.real == 0 && !__builtin_signbit(value.real);
    return pad->op->id == OP_PAD && is_zero && pad->inputs[0].shape.rank == 4 &&
           tensor_count(&pad->inputs[0]) > 0 && !pad->output.quantization.scales &&
           cells[0][0] == 0 && cells[0][1] == 0 && cells[3][0] == 0 && cells[3][1] == 0;
}

/* A convolution's own padding takes part in its sums as a real 0, just as a pad's cells do. */
static bool absorb_pad(const graph *model, const graph_call *pad, graph_call *node) {
    const karat_tensor *x = &node->call.inputs[0];
    if (!pad || !call_has(&node->call, HAS_DILATION) || !pads_image_with_zeros(&pad->call) ||
        model->tensors[pad->inputs[0]].role == GRAPH_STATE ||
        !tensors_alike(&pad->call.output, x) ||
        !karat_shape_equal(&pad->call.output.shape, &x->shape)) {
        return false;
    }
    const resolved own = resolve_parameters(&node->call, model->memory);
    op_call padded = node->call;
    padded.params.padding.mode = KARAT_PADDING_EXPLICIT;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t *added = pad->call.params.paddings.values[1 + axis];
        padded.params.padding.cells[2 * axis] = (int32_t)(own.window[axis].before + added[0]);
        padded.params.padding.cells[2 * axis + 1] = (int32_t)(own.window[axis].after + added[1]);
    }
    padded.inputs[0] = pad->call.inputs[0];
    problem why;
    if (!call_resolve(&padded, &why)) {
        return false;
    }
    node->call = padded;
    node->inputs[0] = pad->inputs[0];
    return true;
}

/*
 * A depthwise layer on one input channel is a convolution with its weights transposed, and takes
 * its terms in the same order. A convolution's kernel reads each input once for several outputs.
 */
static void depthwise_to_conv(graph *model, graph_call *node) {
    /* Up to 3x3, gathering a convolution's patches costs more than that saves. */
    enum { FEWEST_TAPS = 10, FEWEST_OUTPUTS = 4 };
    op_call *call = &node->call;
    const karat_tensor weights = call->inputs[1];
    const size_t *sizes = weights.shape.sizes;
    const size_t taps = sizes[1] * sizes[2];
    if (call->op->id != OP_DEPTHWISE_CONV2D || call->inputs[0].shape.sizes[3] != 1 ||
        !weights.data || taps < FEWEST_TAPS || sizes[3] < FEWEST_OUTPUTS ||
        (weights.quantization.scales && tensor_channel_axis(&weights) != 3)) {
        return;
    }
    karat_tensor *turned = &call->inputs[1];
    turned->shape = (karat_shape){4, {sizes[3], sizes[1], sizes[2], 1}};
    turned->quantization.axis = 0;
    tensor_allocate(turned, model->memory);
    for (size_t i = 0; i < tensor_count(&weights); i++) {
        tensor_copy_element(turned, i % sizes[3] * taps + i / sizes[3], &weights, i);
    }
    call->op = op_of(OP_CONV2D);
    node->inputs[1] = graph_add_tensor(model, GRAPH_CONSTANT, *turned);
}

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

/*
 * A dense layer's plan holds its weights, so they must be constant. Converters also write the
 * product of two activations as such a layer, and that is a batch_matmul with the same arithmetic.
 */
static void dense_to_matmul(op_call *dense) {
    if (dense->op->id != OP_FULLY_CONNECTED || dense->inputs[1].data || !adds_nothing(dense) ||
        dense->params.activation != KARAT_ACTIVATION_NONE || dense->multipliers.shift_count ||
        tensor_count(&dense->inputs[1]) == 0) {
        return;
    }
    op_call product = op_call_of(OP_BATCH_MATMUL, dense->inputs, 2, dense->output);
    product.params.requantize = dense->params.requantize;
    product.params.transpose_b = dense->params.transpose_weights;
    const size_t depth = dense->inputs[1].shape.sizes[product.params.transpose_b ? 1 : 0];
    product.inputs[0].shape = (karat_shape){2, {tensor_count(&dense->inputs[0]) / depth, depth}};
    problem why;
    if (call_resolve(&product, &why)) {
        *dense = product;
    }
}

/* Takes out the calls that are folded, and those on which no output and no state depends. */
static void drop_unused(graph *model) {
    bool *read = pool_alloc(model->memory, model->tensor_count, sizeof *read);
    bool *used = pool_alloc(model->memory, model->call_count, sizeof *used);
    for (size_t i = model->call_count; i-- > 0;) {
        const graph_call *node = &model->calls[i];
        for (size_t k = 0; k < call_output_count(&node->call) && !node->is_folded; k++) {
            const size_t output = node->outputs[k];
            used[i] = used[i] || read[output] || graph_is_output(model, output) ||
                      model->tensors[output].role == GRAPH_STATE;
        }
        for (size_t k = 0; used[i] && k < node->call.input_count; k++) {
            read[node->inputs[k]] = true;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < model->call_count; i++) {
        if (used[i]) {
            model->calls[kept++] = model->calls[i];
        }
    }
    model->call_count = kept;
}

void graph_optimize(graph *model) {
    /* For each activation, the call that makes it. */
    const graph_call **makers = pool_alloc(model->memory, model->tensor_count, sizeof(void *));
    freeze_unwritten_state(model);
    for (size_t i = 0; i < model->call_count; i++) {
        graph_call *node = &model->calls[i];
        node->is_folded = node->is_folded || fold_constants(model, node);
        if (node->is_folded) {
            continue;
        }
        for (size_t k = 0; k < node->call.input_count; k++) {
            read_past_reshape(model, makers[node->inputs[k]], &node->inputs[k]);
        }
        for (bool more = true; more;) {
            more = absorb_pad(model, makers[node->inputs[0]], node);
        }
        depthwise_to_conv(model, node);
        dense_to_matmul(&node->call);
        if (model->tensors[node->outputs[0]].role == GRAPH_ACTIVATION) {
            makers[node->outputs[0]] = node;
        }
    }
    drop_unused(model);
    pass_prune_channels(model);
}
