/* A convolution's own padding takes part in its sums as a real 0, just as a pad's cells do. */
#include "compile/passes.h"
#include "compile/window.h"
#include "oracle/resolved.h"

static bool same_view(const karat_tensor *a, const karat_tensor *b) {
    return a->dtype == b->dtype && karat_shape_equal(&a->shape, &b->shape) &&
           a->quantization.scale == b->quantization.scale &&
           a->quantization.zero_point == b->quantization.zero_point && !a->quantization.scales &&
           !b->quantization.scales;
}

static bool pads_image_with_zeros(const op_call *pad) {
    const int32_t(*cells)[2] = pad->params.paddings.values;
    const op_number value = pad->params.value;
    const bool is_zero = value.real == 0 && !__builtin_signbit(value.real);
    return is_zero && pad->inputs[0].shape.rank == 4 && tensor_count(&pad->inputs[0]) > 0 &&
           cells[0][0] == 0 && cells[0][1] == 0 && cells[3][0] == 0 && cells[3][1] == 0;
}

static bool fold(const graph *model, const graph_call *pad, graph_call *node) {
    if (!pad || pad->call.op->id != OP_PAD || !pads_image_with_zeros(&pad->call) ||
        model->tensors[pad->inputs[0]].role == GRAPH_STATE ||
        !same_view(&pad->call.output, &node->call.inputs[0])) {
        return false;
    }
    op_call folded = node->call;
    folded.params.padding = window_padding(&node->call);
    for (size_t side = 0; side < 4; side++) {
        folded.params.padding.cells[side] +=
            pad->call.params.paddings.values[1 + side / 2][side % 2];
    }
    folded.inputs[0] = pad->call.inputs[0];
    problem why;
    if (!call_resolve(&folded, &why)) {
        return false;
    }
    node->call = folded;
    node->inputs[0] = pad->inputs[0];
    return true;
}

void pass_fold_pads(graph *model) {
    const graph_call **writer = pool_alloc(model->memory, model->tensor_count, sizeof(void *));
    for (size_t i = 0; i < model->call_count; i++) {
        graph_call *node = &model->calls[i];
        const op_id id = node->call.op->id;
        for (bool more = id == OP_CONV2D || id == OP_DEPTHWISE_CONV2D; more;) {
            more = fold(model, writer[node->inputs[0]], node);
        }
        if (model->tensors[node->outputs[0]].role == GRAPH_ACTIVATION) {
            writer[node->outputs[0]] = node;
        }
    }
}
