#include "compile/passes.h"
#include "compile/builder.h"
#include "oracle/resolved.h"
#include "support/shell.h"

enum { STEPS = 3 };

/* Runs a pass on a copy, and checks that the outputs keep their bits and the calls stay valid. */
static graph after(void (*pass)(graph *), const graph *model) {
    graph changed = graph_copy(model, &test_memory);
    pass(&changed);
    for (size_t i = 0; i < changed.call_count; i++) {
        op_call call = changed.calls[i].call;
        problem why;
        cr_assert(call_resolve(&call, &why), "%s", why.text);
        cr_assert(karat_shape_equal(&call.output.shape, &changed.calls[i].call.output.shape));
        cr_assert_eq(tensor_count(&call.output),
                     tensor_count(&changed.tensors[changed.calls[i].outputs[0]].value));
    }
    const void **inputs = random_inputs(model, STEPS, 0);
    const karat_tensor *want = wanted_outputs(model, inputs, STEPS);
    const karat_tensor *got = wanted_outputs(&changed, inputs, STEPS);
    for (size_t i = 0; i < STEPS * model->output_count; i++) {
        cr_assert(karat_shape_equal(&got[i].shape, &want[i].shape));
        cr_assert_eq(tensor_digest(&got[i]), tensor_digest(&want[i]));
    }
    return changed;
}

static size_t channels_of(const graph *model, size_t tensor) {
    const karat_shape *shape = &model->tensors[tensor].value.shape;
    return shape->sizes[shape->rank - 1];
}

static layer_recipe conv(size_t outputs, size_t window) {
    return (layer_recipe){OP_CONV2D, outputs, window, .padding = KARAT_PADDING_SAME};
}

Test(passes, calls_on_constants_and_on_unwritten_state_are_folded) {
    builder made = builder_start(1, KARAT_INT8);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 3, 3, 4));
    const size_t table = add_tensor(&made, GRAPH_CONSTANT, SHAPE(1, 3, 3, 4));
    const size_t state = add_tensor(&made, GRAPH_STATE, SHAPE(4));
    const size_t mixed = add_layer(&made, table, conv(4, 3));
    add_output(&made, add_binary(&made, OP_ADD, x, add_binary(&made, OP_MUL, mixed, state)));
    const graph folded = after(graph_optimize, &made.model);
    cr_assert_eq(folded.call_count, 1);
    cr_assert_not_null(folded.calls[0].call.inputs[1].data);
}

Test(passes, reshapes_go_but_for_those_of_state_and_outputs) {
    builder made = builder_start(2, KARAT_INT8);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 2, 3, 4));
    const size_t state = add_tensor(&made, GRAPH_STATE, SHAPE(24));
    const size_t old = add_read(&made, state);
    const size_t flat = add_reshape(&made, add_reshape(&made, x, SHAPE(6, 4)), SHAPE(24));
    add_assign(&made, state, flat);
    add_output(&made, add_reshape(&made, add_binary(&made, OP_SUB, flat, old), SHAPE(2, 12)));
    cr_assert_eq(after(graph_optimize, &made.model).call_count, made.model.call_count - 2);
}

static size_t calls_around_pad(karat_dtype dtype, layer_recipe recipe, float value) {
    builder made = builder_start(3, dtype);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 6, 5, 3));
    const size_t once = add_pad(&made, x, (int32_t[]){0, 1, 2, 0}, value);
    add_output(&made,
               add_layer(&made, add_pad(&made, once, (int32_t[]){1, 0, 0, 3}, value), recipe));
    return after(graph_optimize, &made.model).call_count;
}

Test(passes, pads_of_zeros_move_into_convolutions) {
    const layer_recipe depthwise = {OP_DEPTHWISE_CONV2D, 1, 3, 2, .padding = KARAT_PADDING_SAME};
    cr_assert_eq(calls_around_pad(KARAT_INT8, conv(4, 3), 0), 1);
    cr_assert_eq(calls_around_pad(KARAT_INT8, depthwise, 0), 1);
    cr_assert_eq(calls_around_pad(KARAT_FLOAT32, conv(4, 2), 0), 1);
    cr_assert_eq(calls_around_pad(KARAT_INT8, conv(4, 3), 1), 3);
}

Test(passes, a_branch_that_nothing_reads_is_dropped_but_a_write_of_state_stays) {
    builder made = builder_start(4, KARAT_INT8);
    const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 2, 2, 4));
    const size_t state = add_tensor(&made, GRAPH_STATE, SHAPE(1, 2, 2, 4));
    add_output(&made, add_read(&made, state));
    add_unary(&made, OP_MEAN, add_layer(&made, x, conv(8, 1)));
    add_assign(&made, state, add_unary(&made, OP_LEAKY_RELU, x));
    cr_assert_eq(after(graph_optimize, &made.model).call_count, 3);
}

Test(passes, a_large_depthwise_window_on_one_channel_becomes_a_convolution) {
    static const karat_dtype dtypes[] = {KARAT_INT8, KARAT_INT16, KARAT_FLOAT32};
    for (size_t i = 0; i < 4 * COUNT_OF(dtypes); i++) {
        builder made = builder_start(i, dtypes[i / 4]);
        const size_t channels = 1 + i % 2;
        const size_t window = 3 + i / 2 % 2;
        const layer_recipe recipe = {OP_DEPTHWISE_CONV2D, 6, window, 2,
                                     .padding = KARAT_PADDING_SAME};
        const size_t x = add_tensor(&made, GRAPH_INPUT, SHAPE(1, 7, 5, channels));
        add_output(&made, add_layer(&made, x, recipe));
        cr_assert_eq(after(graph_optimize, &made.model).calls[0].call.op->id == OP_CONV2D,
                     channels == 1 && window == 4);
    }
}

Test(passes, a_plain_dense_layer_with_computed_weights_becomes_a_matmul) {
    static const karat_dtype dtypes[] = {KARAT_INT8, KARAT_INT16, KARAT_FLOAT32};
    for (size_t i = 0; i < 40 * COUNT_OF(dtypes); i++) {
        builder made = builder_start(i, dtypes[i / 40]);
        op_call call;
        op_call_init(&call, OP_FULLY_CONNECTED);
        call.params.transpose_weights = true;
        call.params.keep_dims = true;
        call.params.activation = i % 4 == 0 ? KARAT_ACTIVATION_RELU : KARAT_ACTIVATION_NONE;
        call.params.requantize = (karat_requantize)(i % 2);
        const size_t inputs[] = {add_tensor(&made, GRAPH_INPUT, SHAPE(2, 9, 5)),
                                 add_tensor(&made, GRAPH_INPUT, SHAPE(7, 5))};
        call.output.quantization.scale = 8 * value_of(&made, inputs[0]).quantization.scale;
        add_output(&made, add_call(&made, &call, inputs, 2));
        const graph changed = after(graph_optimize, &made.model);
        cr_assert_eq(changed.calls[0].call.op->id == OP_BATCH_MATMUL, i % 4 != 0);
    }
}

/* The channels that are left of 16 between two layers, with a call between them or none. */
static size_t channels_left(karat_dtype dtype, layer_recipe first, op_id between,
                            layer_recipe second) {
    builder made = builder_start(5, dtype);
    const size_t y = add_layer(&made, add_tensor(&made, GRAPH_INPUT, SHAPE(1, 4, 4, 3)), first);
    const layer_recipe depthwise = {OP_DEPTHWISE_CONV2D, 1, 3, .padding = KARAT_PADDING_SAME};
    const size_t z = between == OP_COUNT              ? y
                     : between == OP_DEPTHWISE_CONV2D ? add_layer(&made, y, depthwise)
                                                      : add_unary(&made, between, y);
    add_output(&made, add_layer(&made, z, second));
    const graph pruned = after(pass_prune_channels, &made.model);
    return channels_of(&pruned, y);
}

Test(passes, unread_channels_go_through_calls_that_keep_channels_apart) {
    layer_recipe reader = conv(5, 3);
    reader.unread_inputs = 0xf0f1;
    cr_assert_eq(channels_left(KARAT_INT8, conv(16, 1), OP_COUNT, reader), 8);
    cr_assert_eq(channels_left(KARAT_INT8, conv(16, 1), OP_DEPTHWISE_CONV2D, reader), 8);
    cr_assert_eq(channels_left(KARAT_INT16, conv(16, 1), OP_MAX_POOL2D, reader), 8);
    cr_assert_eq(channels_left(KARAT_UINT8, conv(16, 1), OP_DEPTHWISE_CONV2D, reader), 8);
    reader.int4 = true;
    cr_assert_eq(channels_left(KARAT_INT8, conv(16, 1), OP_COUNT, reader), 8);
    cr_assert_eq(channels_left(KARAT_INT8, conv(16, 1), OP_SOFTMAX, reader), 16);
    cr_assert_eq(channels_left(KARAT_FLOAT32, conv(16, 1), OP_COUNT, reader), 16);
}

Test(passes, constant_channels_move_into_the_bias_unless_they_differ_at_the_edge) {
    layer_recipe dead = conv(16, 3);
    dead.dead_outputs = 0xfff0;
    const layer_recipe dense = {OP_FULLY_CONNECTED, 3, .no_bias = true, .flattens = true};
    cr_assert_eq(channels_left(KARAT_INT8, dead, OP_COUNT, conv(5, 1)), 4);
    cr_assert_eq(channels_left(KARAT_INT8, dead, OP_AVG_POOL2D, dense), 4);
    cr_assert_eq(channels_left(KARAT_INT16, dead, OP_LEAKY_RELU, dense), 4);
    cr_assert_eq(channels_left(KARAT_INT8, dead, OP_COUNT, conv(5, 3)), 16);
    cr_assert_eq(channels_left(KARAT_INT8, dead, OP_DEPTHWISE_CONV2D, conv(5, 1)), 16);
    dead.no_bias = true;
    cr_assert_eq(channels_left(KARAT_INT8, dead, OP_COUNT, conv(5, 3)), 4);
}

Test(passes, a_residual_keeps_the_channels_that_either_side_needs) {
    builder made = builder_start(6, KARAT_INT8);
    layer_recipe inner = conv(16, 3);
    layer_recipe last = conv(2, 1);
    inner.unread_inputs = 0xff0f;
    last.unread_inputs = 0xfff0;
    const size_t x =
        add_layer(&made, add_tensor(&made, GRAPH_INPUT, SHAPE(1, 4, 4, 3)), conv(16, 1));
    const size_t sum = add_binary(&made, OP_ADD, x, add_layer(&made, x, inner));
    add_output(&made, add_layer(&made, sum, last));
    const graph pruned = after(pass_prune_channels, &made.model);
    cr_assert_eq(channels_of(&pruned, sum), 8);
}

Test(passes, random_graphs_keep_their_bits) {
    static const karat_dtype dtypes[] = {KARAT_INT8, KARAT_INT8, KARAT_UINT8, KARAT_INT16,
                                         KARAT_FLOAT32};
    size_t shorter = 0;
    size_t narrower = 0;
    for (uint64_t seed = 0; seed < 600; seed++) {
        const graph model = random_graph(seed, dtypes[seed % COUNT_OF(dtypes)]);
        const graph changed = after(graph_optimize, &model);
        shorter += changed.call_count < model.call_count;
        for (size_t i = 0; i < model.tensor_count; i++) {
            narrower += channels_of(&changed, i) < channels_of(&model, i);
        }
    }
    cr_assert_gt(shorter, 300);
    cr_assert_gt(narrower, 60);
}
