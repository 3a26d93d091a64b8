/* Graphs for the tests, call by call. Each function returns the tensor that its call makes. */
#ifndef TESTS_COMPILE_BUILDER_H
#define TESTS_COMPILE_BUILDER_H

#include "graph/step.h"
#include "util/random.h"

/* What a call returns that is not valid. The graph then has no new call. */
#define NO_TENSOR SIZE_MAX

#define SHAPE(...) ((karat_shape){sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t), {__VA_ARGS__}})

typedef struct builder {
    graph model;
    rng random;
    karat_dtype dtype; /* of the activations */
} builder;

builder builder_start(uint64_t seed, karat_dtype dtype);

karat_tensor value_of(const builder *self, size_t tensor);

/* Constants and state get random data. */
size_t add_tensor(builder *self, graph_role role, karat_shape shape);
void add_output(builder *self, size_t tensor);

/* The output is quantized as the first input is, unless the call has a scale for it. */
size_t add_call(builder *self, op_call *call, const size_t *inputs, size_t count);

size_t add_unary(builder *self, op_id op, size_t x);
size_t add_binary(builder *self, op_id op, size_t a, size_t b);
size_t add_reshape(builder *self, size_t x, karat_shape shape);
size_t add_slice(builder *self, size_t x, size_t axis, int32_t start, int32_t stop);
size_t add_concat(builder *self, size_t a, size_t b, int32_t axis);
size_t add_pad(builder *self, size_t x, const int32_t cells[4], float value);
size_t add_read(builder *self, size_t state);
void add_assign(builder *self, size_t state, size_t x);

typedef struct layer_recipe {
    op_id op;
    size_t outputs; /* for a depthwise layer, the multiplier */
    size_t window;
    int32_t stride;
    karat_padding padding;
    karat_activation activation;
    uint64_t dead_outputs; /* bit c: output channel c has only zeros for weights */
    uint64_t unread_inputs;
    bool int4; /* for the weights of an int8 layer */
    bool no_bias;
    bool flattens; /* a dense layer reads all of x as one row */
} layer_recipe;

size_t add_layer(builder *self, size_t x, layer_recipe recipe);

/* Layers, branches, shared tensors, views and state. */
graph random_graph(uint64_t seed, karat_dtype dtype);

/* By tensor: the data of each input, for so many steps. */
const void **random_inputs(const graph *model, size_t steps, uint64_t seed);

/* The outputs by step, and then by output: the oracle's, or for floats the library's bits. */
karat_tensor *wanted_outputs(const graph *model, const void *const *inputs, size_t steps);

#endif
