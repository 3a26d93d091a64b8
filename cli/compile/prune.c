/*
 * Training leaves many channels dead. A channel is constant if no input of the model reaches it,
 * and one run then gives its values. It is needed if a needed channel has a weight for it that is
 * not 0, unless that weight's products are the same at every pixel and so can move into the bias.
 * Integer sums are exact, so neither that nor leaving a product of 0 out changes a bit.
 */
#include "compile/passes.h"
#include "graph/step.h"
#include "oracle/resolved.h"
#include <string.h>

/* Kernels take channels in fours, so that a few spare ones cost less than a tail does. */
enum { CHANNEL_MULTIPLE = 4 };

/* What a call does with the last axis. */
typedef enum channel_use {
    CHANNELS_OTHER,
    CHANNELS_MIXED, /* a fixed-point layer: each output channel is a weighted sum of all inputs */
    CHANNELS_APART, /* output channel c depends on channel c of the inputs alone */
} channel_use;

/* A tensor's. Tensors that have the same channels are a group: one goes from all, or from none. */
typedef struct channels {
    size_t count;
    bool *constant;
    struct channels *leader; /* on the way to the one that stands for the group, which has NULL */
    bool *needed;            /* of that one */
} channels;

typedef struct pruner {
    graph *model;
    channel_use *uses;   /* by call */
    channels *of;        /* by tensor */
    const void **values; /* by tensor, from one run */
    pool *memory;
} pruner;

/* Whether an input of a CHANNELS_APART call has an entry for each channel, not one for all. */
static bool has_channels(const op_call *call, size_t input) {
    return shape_last(&call->inputs[input].shape) == shape_last(&call->output.shape);
}

/* Element i belongs to output i / depth and to input channel i % channels. */
static int64_t weight_at(const op_call *call, size_t index) {
    return tensor_get_integer(&call->inputs[1], index) -
           tensor_zero_point_at(&call->inputs[1], index);
}

static size_t depth_of(const op_call *call) {
    return tensor_count(&call->inputs[1]) / call->inputs[1].shape.sizes[0];
}

/* A constant channel moves into the bias, which must therefore be added as it is stored. */
static bool has_stored_bias(const op_call *call) {
    if (call->input_count < 3) {
        return true;
    }
    const karat_tensor *bias = &call->inputs[2];
    bool stored = bias->dtype == KARAT_INT32 || bias->dtype == KARAT_INT64;
    for (size_t i = 0; stored && karat_tensor_is_quantized(bias) && i < tensor_count(bias); i++) {
        const double unit = (double)call->inputs[0].quantization.scale *
                            tensor_scale_at(&call->inputs[1], i * depth_of(call));
        stored = tensor_zero_point_at(bias, i) == 0 &&
                 KARAT_ABS(tensor_scale_at(bias, i) - unit) <= 1e-4 * unit;
    }
    return stored;
}

/* A dense layer may read several pixels as one row. Other calls see the channels as they are. */
static bool sees_channels(const op_call *call, size_t input, size_t count) {
    if (call->op->id == OP_FULLY_CONNECTED) {
        return shape_last(&call->inputs[1].shape) % count == 0 &&
               shape_last(&call->inputs[0].shape) % count == 0;
    }
    return shape_last(&call->inputs[input].shape) == count;
}

static bool can_lose_channels(const pruner *state, const graph_call *node) {
    const op_call *call = &node->call;
    for (size_t k = 0; k < call->input_count; k++) {
        const karat_tensor *x = &call->inputs[k];
        if (tensor_count(x) == 0 ||
            (!x->data && (x->quantization.scales ||
                          !sees_channels(call, k, state->of[node->inputs[k]].count)))) {
            return false;
        }
    }
    return tensor_count(&call->output) > 0 &&
           shape_last(&call->output.shape) == state->of[node->outputs[0]].count &&
           call->multipliers.shift_count == 0 && !call->output.quantization.scales &&
           !graph_call_has_live_weights(node);
}

static channel_use use_of(const pruner *state, const graph_call *node) {
    const op_call *call = &node->call;
    const op_id op = call->op->id;
    const karat_shape *x = &call->inputs[0].shape;
    if (!can_lose_channels(state, node)) {
        return CHANNELS_OTHER;
    }
    if ((op == OP_FULLY_CONNECTED && call->params.transpose_weights) ||
        (op == OP_CONV2D && shape_last(x) == shape_last(&call->inputs[1].shape))) {
        return call_is_fixed(call) && has_stored_bias(call) ? CHANNELS_MIXED : CHANNELS_OTHER;
    }
    const bool is_apart = call_has(call, IS_UNARY | IS_BINARY | IS_POOL) ||
                          ((op == OP_DEPTHWISE_CONV2D || op == OP_PAD) && has_channels(call, 0)) ||
                          (op == OP_MEAN && call_is_fixed(call) && x->rank > 0 &&
                           !resolve_parameters(call, state->memory).reduced[x->rank - 1]);
    return is_apart ? CHANNELS_APART : CHANNELS_OTHER;
}

static channels *group_of(const pruner *state, size_t tensor) {
    channels *group = &state->of[tensor];
    while (group->leader) {
        group = group->leader;
    }
    return group;
}

/* Something needs the tensor's channels as they are. */
static void pin(const pruner *state, size_t tensor) {
    const channels *group = group_of(state, tensor);
    memset(group->needed, true, group->count);
}

/* The earlier of the two stands for the group, which keeps the way to it short. */
static void join(const pruner *state, size_t a, size_t b) {
    channels *earlier = KARAT_MIN(group_of(state, a), group_of(state, b));
    channels *later = KARAT_MAX(group_of(state, a), group_of(state, b));
    if (earlier != later) {
        later->leader = earlier;
    }
    if (later->needed[0]) {
        pin(state, a);
    }
}

static void find_groups(const pruner *state) {
    const graph *model = state->model;
    for (size_t i = 0; i < model->tensor_count; i++) {
        const graph_tensor *tensor = &model->tensors[i];
        const size_t count = KARAT_MAX(shape_last(&tensor->value.shape), (size_t)1);
        state->of[i] = (channels){count, pool_alloc(state->memory, count, sizeof(bool)),
                                  .needed = pool_alloc(state->memory, count, sizeof(bool))};
        if (tensor->role != GRAPH_ACTIVATION || tensor->value.quantization.scales ||
            graph_is_output(model, i)) {
            pin(state, i);
        }
    }
    for (size_t i = 0; i < model->call_count; i++) {
        const graph_call *node = &model->calls[i];
        const channel_use use = use_of(state, node);
        state->uses[i] = use;
        for (size_t k = 0; k < node->call.input_count && use != CHANNELS_MIXED; k++) {
            if (use == CHANNELS_OTHER || !has_channels(&node->call, k)) {
                pin(state, node->inputs[k]);
            } else if (!node->call.inputs[k].data) {
                join(state, node->inputs[k], node->outputs[0]);
            }
        }
        if (use == CHANNELS_OTHER) {
            pin(state, node->outputs[0]);
        }
    }
}

static bool is_constant_sum(const pruner *state, const graph_call *node, size_t output) {
    const size_t depth = depth_of(&node->call);
    const channels *x = &state->of[node->inputs[0]];
    for (size_t k = 0; k < depth; k++) {
        if (!x->constant[k % x->count] && weight_at(&node->call, output * depth + k) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_constant_apart(const pruner *state, const graph_call *node, size_t channel) {
    const op_call *call = &node->call;
    bool constant = true;
    for (size_t k = 0; k < call->input_count; k++) {
        constant =
            constant && (call->inputs[k].data ||
                         state->of[node->inputs[k]].constant[has_channels(call, k) * channel]);
    }
    bool all_zeros = call->op->id == OP_DEPTHWISE_CONV2D && call_is_fixed(call);
    const size_t count = state->of[node->outputs[0]].count;
    for (size_t i = channel; all_zeros && i < tensor_count(&call->inputs[1]); i += count) {
        all_zeros = weight_at(call, i) == 0;
    }
    return constant || all_zeros;
}

/* Returns whether there is one. */
static bool find_constant(const pruner *state) {
    bool any = false;
    for (size_t i = 0; i < state->model->call_count; i++) {
        const graph_call *node = &state->model->calls[i];
        const channel_use use = state->uses[i];
        const channels *y = &state->of[node->outputs[0]];
        if (use == CHANNELS_OTHER ||
            state->model->tensors[node->outputs[0]].role != GRAPH_ACTIVATION) {
            continue;
        }
        for (size_t c = 0; c < y->count; c++) {
            y->constant[c] = use == CHANNELS_MIXED ? is_constant_sum(state, node, c)
                                                   : is_constant_apart(state, node, c);
            any = any || y->constant[c];
        }
    }
    return any;
}

static bool run_once(pruner *state) {
    const graph *model = state->model;
    state->values = graph_start(model, state->memory);
    for (size_t i = 0; i < model->input_count; i++) {
        const size_t input = model->inputs[i];
        state->values[input] = tensor_zeros(model->tensors[input].value, state->memory).data;
    }
    problem why;
    return graph_step(model, state->values, graph_library, NULL, state->memory, &why);
}

static bool is_padded(const op_call *call) {
    SCOPED pool memory = {0};
    const resolved layer = resolve_parameters(call, &memory);
    const window_axis *window = layer.window;
    return window[0].before || window[0].after || window[1].before || window[1].after;
}

/* Whether a layer finds one value wherever it reads this channel; that less the zero point. */
static bool is_uniform(const pruner *state, const graph_call *node, size_t channel,
                       int64_t *value) {
    const size_t input = node->inputs[0];
    *value = 0;
    if (state->values == NULL || !state->of[input].constant[channel]) {
        return false;
    }
    karat_tensor x = node->call.inputs[0];
    x.data = state->values[input];
    const int64_t first = tensor_get_integer(&x, channel);
    for (size_t i = channel; i < tensor_count(&x); i += state->of[input].count) {
        if (tensor_get_integer(&x, i) != first) {
            return false;
        }
    }
    *value = first - x.quantization.zero_point;
    return *value == 0 || !is_padded(&node->call);
}

static bool has_needed_weight(const pruner *state, const graph_call *node, size_t channel) {
    const size_t depth = depth_of(&node->call);
    const size_t count = state->of[node->inputs[0]].count;
    const channels *y = group_of(state, node->outputs[0]);
    for (size_t o = 0; o < y->count; o++) {
        for (size_t k = channel; y->needed[o] && k < depth; k += count) {
            if (weight_at(&node->call, o * depth + k) != 0) {
                return true;
            }
        }
    }
    return false;
}

/* A residual connection joins a layer's inputs to its outputs, so this repeats until it settles. */
static void find_needed(const pruner *state) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = state->model->call_count; i-- > 0;) {
            const graph_call *node = &state->model->calls[i];
            const channels *x = group_of(state, node->inputs[0]);
            for (size_t c = 0; c < x->count && state->uses[i] == CHANNELS_MIXED; c++) {
                int64_t value = 0;
                if (!x->needed[c] && has_needed_weight(state, node, c) &&
                    !is_uniform(state, node, c, &value)) {
                    x->needed[c] = true;
                    grew = true;
                }
            }
        }
    }
}

static size_t count_needed(const channels *group) {
    size_t needed = 0;
    for (size_t c = 0; c < group->count; c++) {
        needed += group->needed[c];
    }
    return needed;
}

/* Keeps the needed channels and the first few others. They may repeat along the axis. */
static void cut_axis(const pruner *state, karat_tensor *view, size_t axis, const channels *group) {
    const size_t needed = count_needed(group);
    const size_t spares = needed == 0 ? CHANNEL_MULTIPLE : -needed % CHANNEL_MULTIPLE;
    if (needed + spares >= group->count) {
        return;
    }
    size_t *kept = pool_alloc(state->memory, view->shape.sizes[axis], sizeof *kept);
    size_t count = 0;
    for (size_t i = 0, others = 0; i < view->shape.sizes[axis]; i++) {
        others = i % group->count == 0 ? 0 : others;
        if (group->needed[i % group->count] || others++ < spares) {
            kept[count++] = i;
        }
    }
    *view = tensor_pick(view, axis, kept, count, state->model->memory);
}

static void cut_channels(const pruner *state, karat_tensor *view, const channels *group) {
    cut_axis(state, view, view->shape.rank - 1, group);
}

/* Moves the channels that are not needed into the bias. Spare ones may then hold anything. */
static void absorb_inputs(const pruner *state, graph_call *node, const channels *x) {
    op_call *call = &node->call;
    pool *memory = state->model->memory;
    const size_t outputs = call->inputs[1].shape.sizes[0];
    const size_t depth = depth_of(call);
    const karat_dtype sums = call->inputs[0].dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32;
    karat_tensor weights = tensor_clone(&call->inputs[1], memory);
    karat_tensor bias = call->input_count == 3
                            ? tensor_clone(&call->inputs[2], memory)
                            : tensor_zeros((karat_tensor){sums, .shape = {1, {outputs}}}, memory);
    for (size_t c = 0; c < x->count; c++) {
        if (x->needed[c]) {
            continue;
        }
        int64_t value = 0;
        is_uniform(state, node, c, &value);
        for (size_t i = c; i < outputs * depth; i += x->count) {
            const uint64_t sum = (uint64_t)tensor_get_integer(&bias, i / depth) +
                                 (uint64_t)(value * weight_at(call, i));
            tensor_set_integer(&bias, i / depth, (int64_t)sum);
            tensor_set_integer(&weights, i, tensor_zero_point_at(&weights, i));
        }
    }
    call->inputs[1] = weights;
    call->inputs[2] = bias;
    call->input_count = 3;
}

static void cut_call(const pruner *state, graph_call *node, channel_use use) {
    op_call *call = &node->call;
    const channels *x = group_of(state, node->inputs[0]);
    const channels *y = group_of(state, node->outputs[0]);
    if (use == CHANNELS_MIXED && count_needed(x) < x->count) {
        absorb_inputs(state, node, x);
        cut_channels(state, &call->inputs[0], x);
        cut_channels(state, &call->inputs[1], x);
    }
    for (size_t k = 0; k < call->input_count; k++) {
        if (use == CHANNELS_MIXED && k > 0) {
            cut_axis(state, &call->inputs[k], 0, y);
        } else if (use == CHANNELS_APART && has_channels(call, k)) {
            cut_channels(state, &call->inputs[k], y);
        }
        if (call->inputs[k].data) {
            node->inputs[k] = graph_add_tensor(state->model, GRAPH_CONSTANT, call->inputs[k]);
        }
    }
    cut_channels(state, &call->output, y);
    cut_channels(state, &state->model->tensors[node->outputs[0]].value, y);
}

void pass_prune_channels(graph *model) {
    SCOPED pool memory = {0};
    pruner state = {model, pool_alloc(&memory, model->call_count, sizeof(channel_use)),
                    pool_alloc(&memory, model->tensor_count, sizeof(channels)), .memory = &memory};
    find_groups(&state);
    if (find_constant(&state) && !run_once(&state)) {
        return;
    }
    find_needed(&state);
    for (size_t i = 0; i < model->call_count; i++) {
        if (state.uses[i] != CHANNELS_OTHER) {
            cut_call(&state, &model->calls[i], state.uses[i]);
        }
    }
}
