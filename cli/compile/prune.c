/*
 * Training leaves many channels dead. A channel is constant if no input of the model reaches it,
 * and one run then gives its values. It is needed if a needed channel has a weight for it that is
 * not 0, unless that weight's products are the same at every pixel and so can move into the bias.
 * Integer sums are exact, so neither that nor leaving a product of 0 out changes a bit.
 */
#include "compile/channels.h"
#include "compile/passes.h"
#include "compile/window.h"
#include "graph/host.h"
#include "oracle/resolved.h"
#include <string.h>

/* Kernels take channels in fours, so that a few spare ones cost less than a tail does. */
enum { CHANNEL_MULTIPLE = 4 };

typedef struct pruner {
    graph *model;
    channel_groups channels;
    bool **constant;     /* by tensor and channel */
    bool **needed;       /* by group and channel */
    bool **kept;         /* the needed ones and the spare ones; NULL if that is all */
    const void **values; /* by tensor, from one run */
    pool memory;
} pruner;

/* Element i belongs to output i / depth and to input channel i % channels. */
static int64_t weight_at(const op_call *call, size_t index) {
    return tensor_get_integer(&call->inputs[1], index) -
           tensor_zero_point_at(&call->inputs[1], index);
}

static size_t depth_of(const op_call *call) {
    return tensor_count(&call->inputs[1]) / call->inputs[1].shape.sizes[0];
}

static bool is_constant_sum(const pruner *state, const graph_call *node, size_t output) {
    const size_t depth = depth_of(&node->call);
    const size_t count = state->channels.counts[node->inputs[0]];
    for (size_t k = 0; k < depth; k++) {
        if (!state->constant[node->inputs[0]][k % count] &&
            weight_at(&node->call, output * depth + k) != 0) {
            return false;
        }
    }
    return true;
}

static bool is_constant_apart(const pruner *state, const graph_call *node, size_t channel) {
    const op_call *call = &node->call;
    bool constant = true;
    for (size_t k = 0; k < call->input_count; k++) {
        constant = constant && (state->model->tensors[node->inputs[k]].role == GRAPH_CONSTANT ||
                                state->constant[node->inputs[k]][has_channels(call, k) * channel]);
    }
    bool all_zeros = call->op->id == OP_DEPTHWISE_CONV2D && call_is_fixed(call);
    const size_t count = state->channels.counts[node->outputs[0]];
    for (size_t i = channel; all_zeros && i < tensor_count(&call->inputs[1]); i += count) {
        all_zeros = weight_at(call, i) == 0;
    }
    return constant || all_zeros;
}

/* Returns whether there is one. */
static bool find_constant(pruner *state) {
    bool any = false;
    for (size_t i = 0; i < state->model->call_count; i++) {
        const graph_call *node = &state->model->calls[i];
        const channel_use use = state->channels.uses[i];
        const size_t output = node->outputs[0];
        if (use == CHANNELS_OTHER || state->model->tensors[output].role != GRAPH_ACTIVATION) {
            continue;
        }
        for (size_t c = 0; c < state->channels.counts[output]; c++) {
            state->constant[output][c] = use == CHANNELS_MIXED ? is_constant_sum(state, node, c)
                                                               : is_constant_apart(state, node, c);
            any = any || state->constant[output][c];
        }
    }
    return any;
}

static bool run_once(pruner *state) {
    const graph *model = state->model;
    state->values = graph_start(model, &state->memory);
    for (size_t i = 0; i < model->input_count; i++) {
        karat_tensor zeros = model->tensors[model->inputs[i]].value;
        state->values[model->inputs[i]] = tensor_allocate(&zeros, &state->memory);
    }
    problem why;
    return graph_step(model, state->values, graph_library, NULL, &state->memory, &why);
}

static bool is_padded(const op_call *call) {
    const op_padding padding = call->op->id == OP_CONV2D ? window_padding(call) : (op_padding){0};
    return padding.cells[0] || padding.cells[1] || padding.cells[2] || padding.cells[3];
}

/* Whether a layer finds one value wherever it reads this channel; that less the zero point. */
static bool is_uniform(const pruner *state, const graph_call *node, size_t channel,
                       int64_t *value) {
    const size_t input = node->inputs[0];
    *value = 0;
    if (!state->constant[input][channel]) {
        return false;
    }
    karat_tensor x = node->call.inputs[0];
    x.data = state->values[input];
    const int64_t first = tensor_get_integer(&x, channel);
    for (size_t i = channel; i < tensor_count(&x); i += state->channels.counts[input]) {
        if (tensor_get_integer(&x, i) != first) {
            return false;
        }
    }
    *value = first - x.quantization.zero_point;
    return *value == 0 || !is_padded(&node->call);
}

static bool *needed_of(const pruner *state, size_t tensor) {
    return state->needed[state->channels.groups[tensor]];
}

static const bool *kept_of(const pruner *state, size_t tensor) {
    return state->kept[state->channels.groups[tensor]];
}

static bool has_needed_weight(const pruner *state, const graph_call *node, size_t channel) {
    const size_t depth = depth_of(&node->call);
    const size_t count = state->channels.counts[node->inputs[0]];
    const bool *outputs = needed_of(state, node->outputs[0]);
    for (size_t o = 0; o < state->channels.counts[node->outputs[0]]; o++) {
        for (size_t k = channel; outputs[o] && k < depth; k += count) {
            if (weight_at(&node->call, o * depth + k) != 0) {
                return true;
            }
        }
    }
    return false;
}

/* A residual connection joins a layer's inputs to its outputs, so this repeats until it settles. */
static void find_needed(pruner *state) {
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = state->model->call_count; i-- > 0;) {
            const graph_call *node = &state->model->calls[i];
            if (state->channels.uses[i] != CHANNELS_MIXED) {
                continue;
            }
            bool *needed = needed_of(state, node->inputs[0]);
            for (size_t c = 0; c < state->channels.counts[node->inputs[0]]; c++) {
                int64_t value = 0;
                if (!needed[c] && has_needed_weight(state, node, c) &&
                    !is_uniform(state, node, c, &value)) {
                    needed[c] = true;
                    grew = true;
                }
            }
        }
    }
}

static size_t count_marks(const bool *marks, size_t count) {
    size_t marked = 0;
    for (size_t i = 0; i < count; i++) {
        marked += marks[i];
    }
    return marked;
}

static bool *choose_kept(pruner *state, size_t group) {
    const size_t count = state->channels.counts[group];
    bool *kept = pool_copy(&state->memory, state->needed[group], count * sizeof *kept);
    size_t marked = count_marks(kept, count);
    for (size_t c = 0; c < count && (marked == 0 || marked % CHANNEL_MULTIPLE != 0); c++) {
        marked += !kept[c];
        kept[c] = true;
    }
    return marked < count ? kept : NULL;
}

/* The entries of an array whose index, modulo `count`, is kept. */
static void *cut_array(const void *array, size_t entries, size_t entry_bytes, const bool *kept,
                       size_t count, pool *memory) {
    char *cut = pool_alloc(memory, entries, entry_bytes);
    for (size_t i = 0, to = 0; i < entries; i++) {
        if (kept[i % count]) {
            memcpy(cut + entry_bytes * to++, (const char *)array + entry_bytes * i, entry_bytes);
        }
    }
    return cut;
}

/* Keeps the indices along an axis that are marked; `count` marks repeat along it. */
static void cut_axis(karat_tensor *tensor, size_t axis, const bool *kept, size_t count,
                     pool *memory) {
    const karat_tensor whole = *tensor;
    const size_t size = whole.shape.sizes[axis];
    tensor->shape.sizes[axis] = size / count * count_marks(kept, count);
    karat_quantization *quantization = &tensor->quantization;
    if (quantization->scales && tensor_channel_axis(&whole) == axis) {
        quantization->scales =
            cut_array(quantization->scales, size, sizeof(float), kept, count, memory);
        if (quantization->zero_points) {
            quantization->zero_points =
                cut_array(quantization->zero_points, size, sizeof(int32_t), kept, count, memory);
        }
    }
    if (!whole.data) {
        return;
    }
    const size_t inner = karat_shape_product(&whole.shape, axis + 1, KARAT_MAX_RANK);
    const size_t element_bytes = karat_dtype_bits(whole.dtype) / 8;
    if (element_bytes > 0) {
        tensor->data = cut_array(whole.data, tensor_count(&whole) / inner, inner * element_bytes,
                                 kept, count, memory);
        return;
    }
    tensor_allocate(tensor, memory);
    for (size_t i = 0, to = 0; i < tensor_count(&whole); i++) {
        if (kept[i / inner % count]) {
            tensor_set_integer(tensor, to++, tensor_get_integer(&whole, i));
        }
    }
}

static void cut_channels(const pruner *state, karat_tensor *view, size_t tensor) {
    if (kept_of(state, tensor)) {
        cut_axis(view, view->shape.rank - 1, kept_of(state, tensor), state->channels.counts[tensor],
                 state->model->memory);
    }
}

/* Moves the channels that are not needed into the bias. Spare ones may then hold anything. */
static void absorb_inputs(const pruner *state, graph_call *node) {
    op_call *call = &node->call;
    pool *memory = state->model->memory;
    const size_t count = state->channels.counts[node->inputs[0]];
    const size_t outputs = call->inputs[1].shape.sizes[0];
    const size_t depth = depth_of(call);
    karat_tensor weights = tensor_clone(&call->inputs[1], memory);
    karat_tensor bias = {.dtype = call->inputs[0].dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32,
                         .shape = {1, {outputs}}};
    if (call->input_count == 3) {
        bias = tensor_clone(&call->inputs[2], memory);
    } else {
        tensor_allocate(&bias, memory);
    }
    for (size_t c = 0; c < count; c++) {
        if (needed_of(state, node->inputs[0])[c]) {
            continue;
        }
        int64_t value = 0;
        is_uniform(state, node, c, &value);
        for (size_t i = c; i < outputs * depth; i += count) {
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

static void cut_mixed(const pruner *state, graph_call *node) {
    op_call *call = &node->call;
    const size_t input = node->inputs[0];
    const size_t output = node->outputs[0];
    const size_t count = state->channels.counts[input];
    if (count_marks(needed_of(state, input), count) < count) {
        absorb_inputs(state, node);
        cut_channels(state, &call->inputs[0], input);
        cut_channels(state, &call->inputs[1], input);
    }
    if (kept_of(state, output)) {
        cut_axis(&call->inputs[1], 0, kept_of(state, output), state->channels.counts[output],
                 state->model->memory);
        if (call->input_count == 3) {
            cut_channels(state, &call->inputs[2], output);
        }
    }
    for (size_t k = 1; k < call->input_count; k++) {
        node->inputs[k] = graph_add_tensor(state->model, GRAPH_CONSTANT, call->inputs[k]);
    }
}

static void cut_apart(const pruner *state, graph_call *node) {
    op_call *call = &node->call;
    for (size_t k = 0; k < call->input_count && kept_of(state, node->outputs[0]); k++) {
        if (has_channels(call, k)) {
            cut_channels(state, &call->inputs[k], node->outputs[0]);
            if (state->model->tensors[node->inputs[k]].role == GRAPH_CONSTANT) {
                node->inputs[k] = graph_add_tensor(state->model, GRAPH_CONSTANT, call->inputs[k]);
            }
        }
    }
}

static void cut_calls(const pruner *state) {
    for (size_t i = 0; i < state->model->call_count; i++) {
        graph_call *node = &state->model->calls[i];
        const size_t output = node->outputs[0];
        if (state->channels.uses[i] == CHANNELS_OTHER) {
            continue;
        }
        (state->channels.uses[i] == CHANNELS_MIXED ? cut_mixed : cut_apart)(state, node);
        cut_channels(state, &node->call.output, output);
        cut_channels(state, &state->model->tensors[output].value, output);
    }
}

void pass_prune_channels(graph *model) {
    pruner state = {.model = model};
    state.channels = channel_groups_find(model, &state.memory);
    state.constant = pool_alloc(&state.memory, model->tensor_count, sizeof *state.constant);
    state.needed = pool_alloc(&state.memory, model->tensor_count, sizeof *state.needed);
    state.kept = pool_alloc(&state.memory, model->tensor_count, sizeof *state.kept);
    for (size_t i = 0; i < model->tensor_count; i++) {
        const size_t count = state.channels.counts[i];
        state.constant[i] = pool_alloc(&state.memory, count, sizeof(bool));
        state.needed[i] = pool_alloc(&state.memory, count, sizeof(bool));
        memset(state.needed[i], state.channels.pinned[i], count * sizeof(bool));
    }
    if (!find_constant(&state) || run_once(&state)) {
        find_needed(&state);
        for (size_t i = 0; i < model->tensor_count; i++) {
            state.kept[i] = state.channels.groups[i] == i ? choose_kept(&state, i) : NULL;
        }
        cut_calls(&state);
    }
    pool_free(&state.memory);
}
