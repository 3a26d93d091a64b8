#include "compile/channels.h"
#include "oracle/resolved.h"

static size_t last_size(const karat_tensor *tensor) {
    return tensor->shape.rank == 0 ? 1 : tensor->shape.sizes[tensor->shape.rank - 1];
}

bool has_channels(const op_call *call, size_t input) {
    return last_size(&call->inputs[input]) == last_size(&call->output);
}

static bool has_constant_weights(const op_call *call) {
    return call->inputs[1].data && (call->input_count < 3 || call->inputs[2].data);
}

/* A constant channel moves into the bias, which must therefore be added as it is stored. */
static bool has_stored_bias(const op_call *call) {
    if (call->input_count < 3) {
        return true;
    }
    const karat_tensor *bias = &call->inputs[2];
    const karat_tensor *weights = &call->inputs[1];
    const size_t depth = tensor_count(weights) / tensor_count(bias);
    bool stored = bias->dtype == KARAT_INT32 || bias->dtype == KARAT_INT64;
    for (size_t i = 0; stored && karat_tensor_is_quantized(bias) && i < tensor_count(bias); i++) {
        const double unit =
            (double)call->inputs[0].quantization.scale * tensor_scale_at(weights, i * depth);
        stored = tensor_zero_point_at(bias, i) == 0 &&
                 KARAT_ABS(tensor_scale_at(bias, i) - unit) <= 1e-4 * unit;
    }
    return stored;
}

static bool reduces_last_axis(const op_call *call) {
    const op_list *axes = &call->params.axes;
    bool reduces = axes->count < 0;
    for (int32_t i = 0; i < axes->count; i++) {
        reduces = reduces || axes->values[i] == -1 ||
                  axes->values[i] == (int32_t)call->inputs[0].shape.rank - 1;
    }
    return reduces;
}

static bool keeps_channels_apart(const op_call *call) {
    const op_def *op = call->op;
    if (call_has(call, IS_UNARY | IS_BINARY | IS_POOL)) {
        return true;
    }
    if (op->id == OP_MEAN && call_is_fixed(call)) {
        return !reduces_last_axis(call);
    }
    if (op->id == OP_DEPTHWISE_CONV2D) {
        return has_constant_weights(call) && has_channels(call, 0);
    }
    return op->id == OP_PAD && has_channels(call, 0);
}

static bool mixes_channels(const op_call *call) {
    const bool by_rows = call->op->id == OP_FULLY_CONNECTED
                             ? call->params.transpose_weights
                             : call->op->id == OP_CONV2D &&
                                   last_size(&call->inputs[0]) == last_size(&call->inputs[1]);
    return by_rows && call_is_fixed(call) && has_constant_weights(call) && has_stored_bias(call);
}

/* A dense layer may read several pixels as one row; any other call sees the channels as they are.
 */
static bool sees_channels(const graph_call *node, size_t input, size_t channels) {
    const op_call *call = &node->call;
    if (call->op->id == OP_FULLY_CONNECTED) {
        return last_size(&call->inputs[1]) % channels == 0 &&
               last_size(&call->inputs[0]) % channels == 0;
    }
    return last_size(&call->inputs[input]) == channels;
}

static channel_use use_of(const graph *model, const graph_call *node, const size_t *counts) {
    const op_call *call = &node->call;
    if (node->output_count != 1 || tensor_count(&call->output) == 0 ||
        call->multipliers.shift_count > 0 || call->output.quantization.scales) {
        return CHANNELS_OTHER;
    }
    for (size_t k = 0; k < call->input_count; k++) {
        const bool varies = model->tensors[node->inputs[k]].role != GRAPH_CONSTANT;
        if (tensor_count(&call->inputs[k]) == 0 ||
            (varies && (call->inputs[k].quantization.scales ||
                        !sees_channels(node, k, counts[node->inputs[k]])))) {
            return CHANNELS_OTHER;
        }
    }
    return mixes_channels(call)         ? CHANNELS_MIXED
           : keeps_channels_apart(call) ? CHANNELS_APART
                                        : CHANNELS_OTHER;
}

static size_t root_of(size_t *groups, size_t tensor) {
    while (groups[tensor] != tensor) {
        groups[tensor] = groups[groups[tensor]];
        tensor = groups[tensor];
    }
    return tensor;
}

static void join_or_pin(const graph *model, size_t index, channel_groups *found) {
    const graph_call *node = &model->calls[index];
    const channel_use use = found->uses[index];
    for (size_t k = 0; k < node->call.input_count && use != CHANNELS_MIXED; k++) {
        const size_t input = node->inputs[k];
        if (use == CHANNELS_OTHER || !has_channels(&node->call, k)) {
            found->pinned[input] = true;
        } else if (model->tensors[input].role != GRAPH_CONSTANT) {
            const size_t root = root_of(found->groups, input);
            found->groups[root] = root_of(found->groups, node->outputs[0]);
        }
    }
    for (size_t k = 0; k < node->output_count && use == CHANNELS_OTHER; k++) {
        found->pinned[node->outputs[k]] = true;
    }
}

channel_groups channel_groups_find(const graph *model, pool *memory) {
    channel_groups found = {
        .uses = pool_alloc(memory, model->call_count, sizeof *found.uses),
        .counts = pool_alloc(memory, model->tensor_count, sizeof *found.counts),
        .groups = pool_alloc(memory, model->tensor_count, sizeof *found.groups),
        .pinned = pool_alloc(memory, model->tensor_count, sizeof *found.pinned),
    };
    for (size_t i = 0; i < model->tensor_count; i++) {
        const graph_tensor *tensor = &model->tensors[i];
        found.counts[i] = KARAT_MAX(last_size(&tensor->value), (size_t)1);
        found.groups[i] = i;
        found.pinned[i] = tensor->role != GRAPH_ACTIVATION || tensor->value.quantization.scales;
    }
    for (size_t i = 0; i < model->output_count; i++) {
        found.pinned[model->outputs[i]] = true;
    }
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        const bool as_it_is = last_size(&node->call.output) == found.counts[node->outputs[0]];
        found.uses[i] = as_it_is ? use_of(model, node, found.counts) : CHANNELS_OTHER;
        join_or_pin(model, i, &found);
    }
    for (size_t i = 0; i < model->tensor_count; i++) {
        found.groups[i] = root_of(found.groups, i);
        found.pinned[found.groups[i]] |= found.pinned[i];
    }
    return found;
}
