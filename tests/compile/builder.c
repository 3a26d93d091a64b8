#include "compile/builder.h"
#include "oracle/resolved.h"
#include "support/shell.h"
#include <math.h>

builder builder_start(uint64_t seed, karat_dtype dtype) {
    return (builder){{.memory = &test_memory}, rng_for(seed, "graph"), dtype};
}

karat_tensor value_of(const builder *self, size_t tensor) {
    return self->model.tensors[tensor].value;
}

static void fill(karat_tensor *tensor, rng *random, int64_t most) {
    tensor_allocate(tensor, &test_memory);
    for (size_t i = 0; i < tensor_count(tensor); i++) {
        if (karat_dtype_is_float(tensor->dtype)) {
            tensor_set(tensor, i, 2 * rng_unit(random) - 1);
        } else {
            tensor_set_integer(tensor, i, rng_between(random, -most, most));
        }
    }
}

static karat_quantization quantize(builder *self, double scale) {
    if (karat_dtype_is_float(self->dtype)) {
        return (karat_quantization){0};
    }
    const int64_t zero_point = self->dtype == KARAT_INT8 ? rng_between(&self->random, -40, 20) : 0;
    const int32_t middle = self->dtype == KARAT_UINT8 ? 120 : 0;
    return (karat_quantization){.scale = (float)scale, .zero_point = middle + (int32_t)zero_point};
}

/* Real values lie around -4 to 4. */
static karat_quantization usual_quantization(builder *self) {
    const double range = 3 + 2 * rng_unit(&self->random);
    return quantize(self, range / (self->dtype == KARAT_INT16 ? 32768 : 128));
}

size_t add_tensor(builder *self, graph_role role, karat_shape shape) {
    karat_tensor value = {self->dtype, shape, usual_quantization(self), NULL};
    if (role != GRAPH_INPUT) {
        fill(&value, &self->random, karat_dtype_highest(self->dtype));
    }
    const size_t tensor = graph_add_tensor(&self->model, role, value);
    if (role == GRAPH_INPUT) {
        POOL_APPEND(&test_memory, self->model.inputs, self->model.input_count, tensor);
    }
    return tensor;
}

void add_output(builder *self, size_t tensor) {
    cr_assert_neq(tensor, NO_TENSOR);
    POOL_APPEND(&test_memory, self->model.outputs, self->model.output_count, tensor);
}

size_t add_call(builder *self, op_call *call, const size_t *inputs, size_t count) {
    graph *model = &self->model;
    graph_call node = {.call = *call, .source = model->call_count};
    node.call.input_count = count;
    for (size_t k = 0; k < count; k++) {
        if (inputs[k] == NO_TENSOR) {
            return NO_TENSOR;
        }
        node.inputs[k] = inputs[k];
        node.call.inputs[k] = value_of(self, inputs[k]);
        if (model->tensors[inputs[k]].role != GRAPH_CONSTANT) {
            node.call.inputs[k].data = NULL;
        }
    }
    node.call.output.dtype = self->dtype;
    if (call->output.quantization.scale == 0) {
        node.call.output.quantization = node.call.inputs[0].quantization;
    }
    problem why;
    if (!call_resolve(&node.call, &why) || tensor_count(&node.call.output) > 4000 ||
        tensor_count(&node.call.output) == 0) {
        return NO_TENSOR;
    }
    node.outputs[0] = graph_add_tensor(model, GRAPH_ACTIVATION, node.call.output);
    POOL_APPEND(&test_memory, model->calls, model->call_count, node);
    POOL_APPEND(&test_memory, model->operators, model->operator_count, call->op->name);
    return node.outputs[0];
}

size_t add_unary(builder *self, op_id op, size_t x) {
    op_call call;
    op_call_init(&call, op);
    call.params.alpha = 0.25F;
    call.params.axes = (op_list){2, {1, 2}};
    call.params.keep_dims = true;
    call.params.window[0] = 2;
    call.params.window[1] = 2;
    call.params.padding.mode = KARAT_PADDING_SAME;
    call.params.perm = (op_list){4, {0, 2, 1, 3}};
    if (!call_has(&call, IS_POOL | MOVES_DATA)) {
        call.output.quantization = usual_quantization(self);
    }
    return add_call(self, &call, &x, 1);
}

size_t add_binary(builder *self, op_id op, size_t a, size_t b) {
    op_call call;
    op_call_init(&call, op);
    call.output.quantization = usual_quantization(self);
    return add_call(self, &call, (size_t[]){a, b}, 2);
}

size_t add_reshape(builder *self, size_t x, karat_shape shape) {
    op_call call;
    op_call_init(&call, OP_RESHAPE);
    call.params.shape.count = (int32_t)shape.rank;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        call.params.shape.values[axis] = (int32_t)shape.sizes[axis];
    }
    return add_call(self, &call, &x, 1);
}

size_t add_slice(builder *self, size_t x, size_t axis, int32_t start, int32_t stop) {
    op_call call;
    op_call_init(&call, OP_SLICE);
    call.params.start.count = 4;
    call.params.stop.count = 4;
    for (size_t i = 0; i < 4; i++) {
        call.params.start.values[i] = i == axis ? start : KARAT_SLICE_OPEN;
        call.params.stop.values[i] = i == axis ? stop : KARAT_SLICE_OPEN;
    }
    return add_call(self, &call, &x, 1);
}

size_t add_concat(builder *self, size_t a, size_t b, int32_t axis) {
    op_call call;
    op_call_init(&call, OP_CONCAT);
    call.params.axis = axis;
    return add_call(self, &call, (size_t[]){a, b}, 2);
}

size_t add_pad(builder *self, size_t x, const int32_t cells[4], float value) {
    op_call call;
    op_call_init(&call, OP_PAD);
    call.params.paddings = (op_pair_list){4, {{0}, {cells[0], cells[1]}, {cells[2], cells[3]}}};
    call.params.value = (op_number){.real = value};
    return add_call(self, &call, &x, 1);
}

size_t add_read(builder *self, size_t state) {
    return add_reshape(self, state, value_of(self, state).shape);
}

void add_assign(builder *self, size_t state, size_t x) {
    cr_assert_neq(add_reshape(self, x, value_of(self, state).shape), NO_TENSOR);
    self->model.calls[self->model.call_count - 1].outputs[0] = state;
}

static karat_tensor make_weights(builder *self, const karat_tensor *x, const layer_recipe *recipe,
                                 size_t *outputs) {
    const size_t channels = x->shape.sizes[x->shape.rank - 1];
    const size_t side = recipe->window;
    const bool depthwise = recipe->op == OP_DEPTHWISE_CONV2D;
    *outputs = depthwise ? channels * recipe->outputs : recipe->outputs;
    karat_tensor weights = {.dtype = self->dtype == KARAT_INT16 ? KARAT_INT8 : self->dtype,
                            .shape = depthwise ? SHAPE(1, side, side, *outputs)
                                               : SHAPE(*outputs, side, side, channels)};
    if (recipe->op == OP_FULLY_CONNECTED) {
        weights.shape = SHAPE(*outputs, recipe->flattens ? tensor_count(x) : channels);
    }
    weights.dtype = recipe->int4 && self->dtype == KARAT_INT8 ? KARAT_INT4 : weights.dtype;
    const int64_t most = weights.dtype == KARAT_INT4 ? 7 : 127;
    fill(&weights, &self->random, most);
    const size_t depth = tensor_count(&weights) / *outputs;
    for (size_t i = 0; i < tensor_count(&weights); i++) {
        const size_t output = depthwise ? i % *outputs : i / depth;
        const size_t input = depthwise ? output / recipe->outputs : i % channels;
        if ((recipe->dead_outputs >> output % 64 | recipe->unread_inputs >> input % 64) & 1) {
            tensor_set(&weights, i, weights.dtype == KARAT_UINT8 ? 130 : 0);
        }
    }
    const double scale = 1.25 / (double)most / sqrt((double)depth);
    if (weights.dtype == KARAT_UINT8) {
        weights.quantization = (karat_quantization){.scale = (float)scale, .zero_point = 130};
    } else if (!karat_dtype_is_float(weights.dtype)) {
        float *scales = pool_alloc(&test_memory, *outputs, sizeof *scales);
        for (size_t o = 0; o < *outputs; o++) {
            scales[o] = (float)((1 + rng_unit(&self->random)) * scale);
        }
        weights.quantization = (karat_quantization){.scales = scales, .axis = depthwise ? 3 : 0};
    }
    return weights;
}

size_t add_layer(builder *self, size_t x, layer_recipe recipe) {
    const karat_tensor input = value_of(self, x);
    size_t outputs = 0;
    const karat_tensor weights = make_weights(self, &input, &recipe, &outputs);
    karat_tensor bias = {.dtype = karat_dtype_is_float(self->dtype) ? self->dtype
                                  : self->dtype == KARAT_INT16      ? KARAT_INT64
                                                                    : KARAT_INT32,
                         .shape = SHAPE(outputs)};
    const float unit = tensor_scale_at(&input, 0) * tensor_scale_at(&weights, 0);
    fill(&bias, &self->random, (int64_t)(1 / unit));
    op_call call;
    op_call_init(&call, recipe.op);
    call.params.stride[0] = call.params.stride[1] = KARAT_MAX(recipe.stride, 1);
    call.params.padding.mode = recipe.padding;
    call.params.activation = recipe.activation;
    for (size_t axis = 0; axis < 2; axis++) {
        const int32_t stride = call.params.stride[axis];
        const int32_t overhang = KARAT_MAX((int32_t)recipe.window - stride, 0);
        call.params.output_size[axis] = (int32_t)input.shape.sizes[1 + axis] * stride +
                                        (recipe.padding == KARAT_PADDING_VALID ? overhang : 0);
    }
    call.params.transpose_weights = true;
    call.params.keep_dims = !recipe.flattens;
    call.output.quantization = usual_quantization(self);
    const size_t weights_at = graph_add_tensor(&self->model, GRAPH_CONSTANT, weights);
    const size_t bias_at = graph_add_tensor(&self->model, GRAPH_CONSTANT, bias);
    return add_call(self, &call, (size_t[]){x, weights_at, bias_at}, recipe.no_bias ? 2 : 3);
}

const void **random_inputs(const graph *model, size_t steps, uint64_t seed) {
    rng random = rng_for(seed, "inputs");
    const void **inputs = pool_alloc(&test_memory, model->tensor_count, sizeof *inputs);
    for (size_t k = 0; k < model->input_count; k++) {
        karat_tensor all = model->tensors[model->inputs[k]].value;
        all.shape = SHAPE(steps, tensor_count(&all));
        fill(&all, &random, karat_dtype_highest(all.dtype));
        inputs[model->inputs[k]] = all.data;
    }
    return inputs;
}

static bool run_reference(void *context, size_t index, const op_call *call, pool *memory,
                          karat_tensor *outputs, problem *why) {
    const bool is_exact = call_is_fixed(call) || call_has(call, MOVES_DATA);
    return (is_exact ? graph_oracle : graph_library)(context, index, call, memory, outputs, why);
}

karat_tensor *wanted_outputs(const graph *model, const void *const *inputs, size_t steps) {
    karat_tensor *outputs = pool_alloc(&test_memory, steps * model->output_count, sizeof *outputs);
    const void **values = graph_start(model, &test_memory);
    for (size_t step = 0; step < steps; step++) {
        for (size_t k = 0; k < model->input_count; k++) {
            const size_t bytes = karat_tensor_bytes(&model->tensors[model->inputs[k]].value);
            values[model->inputs[k]] = (const char *)inputs[model->inputs[k]] + step * bytes;
        }
        problem why;
        cr_assert(graph_step(model, values, run_reference, NULL, &test_memory, &why), "%s",
                  why.text);
        for (size_t k = 0; k < model->output_count; k++) {
            karat_tensor output = model->tensors[model->outputs[k]].value;
            output.data = values[model->outputs[k]];
            outputs[step * model->output_count + k] = tensor_clone(&output, &test_memory);
        }
    }
    return outputs;
}
