#include "compile/builder.h"

enum { MOST_TENSORS = 64 };

typedef struct growth {
    builder made;
    size_t tensors[MOST_TENSORS]; /* all of rank 4 */
    size_t count;
} growth;

static size_t below(growth *self, size_t count) {
    return rng_below(&self->made.random, count);
}

/* Mostly the newest, so that chains are long; any other makes a branch. */
static size_t pick(growth *self) {
    return self->tensors[below(self, 3) ? self->count - 1 : below(self, self->count)];
}

static size_t pick_alike(growth *self, size_t x) {
    const karat_shape shape = value_of(&self->made, x).shape;
    for (size_t i = below(self, self->count); i < self->count; i++) {
        const karat_shape other = value_of(&self->made, self->tensors[i]).shape;
        if (karat_shape_equal(&shape, &other)) {
            return self->tensors[i];
        }
    }
    return add_tensor(&self->made, GRAPH_CONSTANT, SHAPE(below(self, 3) ? shape.sizes[3] : 1));
}

static uint64_t some_channels(growth *self) {
    const uint64_t half = rng_next(&self->made.random);
    const uint64_t most = half | rng_next(&self->made.random);
    const uint64_t choices[] = {0, 0, half, most};
    return choices[below(self, COUNT_OF(choices))];
}

static size_t grow_layer(growth *self, size_t x, op_id op, bool keeps_shape) {
    layer_recipe recipe = {.op = op};
    recipe.outputs = op == OP_DEPTHWISE_CONV2D ? 1 + (below(self, 6) == 0) : 1 + below(self, 20);
    recipe.window = 1 + below(self, 3);
    recipe.stride = 1 + (below(self, 5) == 0);
    recipe.padding = below(self, 3) ? KARAT_PADDING_SAME : KARAT_PADDING_VALID;
    recipe.activation = (karat_activation)below(self, 3);
    recipe.dead_outputs = op == OP_DEPTHWISE_CONV2D && below(self, 2) ? 0 : some_channels(self);
    recipe.unread_inputs = op == OP_DEPTHWISE_CONV2D ? 0 : some_channels(self);
    recipe.int4 = below(self, 8) == 0;
    recipe.no_bias = below(self, 5) == 0;
    recipe.flattens = op == OP_FULLY_CONNECTED && below(self, 2);
    if (keeps_shape) {
        recipe.outputs = op == OP_CONV2D ? value_of(&self->made, x).shape.sizes[3] : 1;
        recipe.stride = 1;
        recipe.padding = KARAT_PADDING_SAME;
    }
    const size_t y = add_layer(&self->made, x, recipe);
    return recipe.flattens ? add_reshape(&self->made, y, SHAPE(1, 1, 1, recipe.outputs)) : y;
}

/* As a streaming model keeps its last rows. The variable may be written before its copy is read. */
static size_t grow_state(growth *self, size_t x) {
    builder *made = &self->made;
    const karat_tensor value = value_of(made, x);
    const size_t state = add_tensor(made, GRAPH_STATE, value.shape);
    made->model.tensors[state].value.quantization = value.quantization;
    const size_t old = add_read(made, state);
    if (below(self, 2)) {
        add_assign(made, state, x);
        return add_binary(made, OP_SUB, x, old);
    }
    const size_t both = add_concat(made, old, x, 1);
    if (both != NO_TENSOR) {
        add_assign(made, state, add_slice(made, both, 1, 1, 1 + (int32_t)value.shape.sizes[1]));
    }
    return both;
}

static size_t grow_padded(growth *self, size_t x) {
    int32_t cells[4];
    for (size_t side = 0; side < 4; side++) {
        cells[side] = (int32_t)below(self, 3);
    }
    const size_t padded = add_pad(&self->made, x, cells, below(self, 4) ? 0 : 1);
    const op_id op = below(self, 2) ? OP_CONV2D : OP_DEPTHWISE_CONV2D;
    return padded == NO_TENSOR || below(self, 5) == 0 ? padded
                                                      : grow_layer(self, padded, op, false);
}

static size_t grow_residual(growth *self, size_t x) {
    const size_t from = below(self, 2) ? x : grow_layer(self, x, OP_CONV2D, true);
    const op_id op = below(self, 2) ? OP_CONV2D : OP_DEPTHWISE_CONV2D;
    const size_t inner = from == NO_TENSOR ? from : grow_layer(self, from, op, true);
    const bool swapped = below(self, 2);
    return add_binary(&self->made, OP_ADD, swapped ? x : inner, swapped ? inner : x);
}

static size_t grow(growth *self) {
    static const op_id layers[] = {OP_CONV2D,          OP_CONV2D, OP_DEPTHWISE_CONV2D,
                                   OP_FULLY_CONNECTED, OP_CONV2D, OP_DEPTHWISE_CONV2D,
                                   OP_TRANSPOSE_CONV2D};
    static const op_id unary[] = {OP_LEAKY_RELU, OP_CONVERT, OP_MAX_POOL2D,
                                  OP_AVG_POOL2D, OP_MEAN,    OP_TRANSPOSE};
    static const op_id binary[] = {OP_ADD, OP_SUB, OP_MUL};
    builder *made = &self->made;
    const size_t x = pick(self);
    const karat_shape shape = value_of(made, x).shape;
    const size_t axis = 1 + below(self, 3);
    const size_t other = pick_alike(self, x);
    switch (below(self, 16)) {
    case 0:
    case 1:
        return add_unary(made, unary[below(self, COUNT_OF(unary))], x);
    case 2:
    case 3:
        return add_binary(made, binary[below(self, COUNT_OF(binary))], x, other);
    case 4:
        return add_reshape(made, x,
                           SHAPE(1, shape.sizes[axis], shape.sizes[1 + axis % 3],
                                 shape.sizes[1 + (axis + 1) % 3]));
    case 5:
        return add_slice(made, x, axis, (int32_t)below(self, shape.sizes[axis]), KARAT_SLICE_OPEN);
    case 6:
        return add_concat(made, x, x, (int32_t)axis);
    case 7:
        return grow_state(self, x);
    case 8:
        return grow_padded(self, x);
    case 9:
        return grow_residual(self, x);
    default:
        return grow_layer(self, x, layers[below(self, COUNT_OF(layers))], false);
    }
}

graph random_graph(uint64_t seed, karat_dtype dtype) {
    growth self = {builder_start(seed, dtype), {0}, 0};
    karat_shape shape = SHAPE(1, 0, 0, 0);
    for (size_t axis = 1; axis < 4; axis++) {
        shape.sizes[axis] = 2 + below(&self, 7);
    }
    for (size_t inputs = 1 + below(&self, 2); self.count < inputs;) {
        const graph_role role =
            self.count == 0 && inputs == 2 && below(&self, 2) ? GRAPH_CONSTANT : GRAPH_INPUT;
        self.tensors[self.count++] = add_tensor(&self.made, role, shape);
    }
    for (size_t calls = 4 + below(&self, 12); self.count < calls;) {
        const size_t made = grow(&self);
        if (made != NO_TENSOR) {
            self.tensors[self.count++] = made;
        }
    }
    add_output(&self.made, self.tensors[self.count - 1]);
    for (size_t more = below(&self, 3); more > 0; more--) {
        add_output(&self.made, self.tensors[below(&self, self.count)]);
    }
    return self.made.model;
}
