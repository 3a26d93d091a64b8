/*
 * Solving for accumulators on the edge between two outputs. The edges are found by bisection on the
 * oracle, so this holds for every rule and every multiplier.
 */
#include "ops/linear/recipes.h"

#include "oracle/oracle.h"
#include <math.h>

enum { MOST_LEVERS = 24, MOST_NUDGES = 2000 };

typedef struct edge {
    size_t element; /* of the output */
    int64_t bias;
    int64_t output;
    int64_t below; /* added to the accumulator, this leaves the output as it is ... */
    int64_t above; /* ... and this raises it, unless it is saturated */
} edge;

static int64_t midpoint(const edge *step) {
    return step->below + (step->above - step->below) / 2;
}

/* A copy of the call with a bias of its own that accumulates in as many bits. */
static op_call with_trial_bias(draft *made) {
    op_call trial = made->call;
    if (trial.input_count == 2 && trial.inputs[0].dtype == KARAT_INT16) {
        trial.inputs[2].dtype = KARAT_INT64;
    }
    trial.input_count = 3;
    tensor_allocate(&trial.inputs[2], made->memory);
    return trial;
}

/* More than the accumulator gains from one output to the next. */
static int64_t step_width(const op_call *call, size_t channel) {
    const double width = tensor_scale_at(&call->output, 0) / accumulator_unit(call, channel);
    return 2 + (int64_t)fmin(2 * width, 0x1p29);
}

static bool find_edges(draft *made, edge *edges, size_t channels) {
    op_call trial = with_trial_bias(made);
    karat_tensor output;
    problem why;
    if (!oracle_run(&made->call, made->memory, &output, &why)) {
        return false;
    }
    for (size_t i = 0; i < channels; i++) {
        const size_t place = rng_below(&made->source, tensor_count(&output) / channels);
        edges[i] = (edge){
            .element = place * channels + i,
            .bias = made->call.input_count == 3 ? tensor_get_integer(&made->call.inputs[2], i) : 0,
            .output = tensor_get_integer(&output, place * channels + i),
            .above = step_width(&trial, i),
        };
    }
    for (bool open = true; open;) {
        for (size_t i = 0; i < channels; i++) {
            tensor_set_integer(&trial.inputs[2], i, edges[i].bias + midpoint(&edges[i]));
        }
        if (!oracle_run(&trial, made->memory, &output, &why)) {
            return false;
        }
        open = false;
        for (size_t i = 0; i < channels; i++) {
            edge *step = &edges[i];
            const bool raised = tensor_get_integer(&output, step->element) != step->output;
            *(raised ? &step->above : &step->below) = midpoint(step);
            open |= step->above - step->below > 1;
        }
    }
    return true;
}

/* Adds `change` to one accumulator by a random walk over some of its channel's weights. */
static void nudge_weights(draft *made, size_t channel, size_t element, int64_t change) {
    karat_tensor *weights = &made->call.inputs[1];
    const size_t axis = weights_channel_axis(&made->call);
    const size_t inner = shape_product(&weights->shape, axis + 1, weights->shape.rank);
    const int64_t highest = karat_dtype_highest(weights->dtype);
    const int64_t lowest = karat_dtype_lowest(weights->dtype) + 1;
    size_t levers[MOST_LEVERS];
    int64_t gains[MOST_LEVERS];
    size_t count = 0;
    int64_t before = 0;
    oracle_accumulator(&made->call, element, &before);
    for (size_t i = 0; i < tensor_count(weights) && count < MOST_LEVERS; i++) {
        const int64_t weight = tensor_get_integer(weights, i);
        int64_t after = before;
        if (i / inner % weights->shape.sizes[axis] == channel && weight < highest) {
            tensor_set_integer(weights, i, weight + 1);
            oracle_accumulator(&made->call, element, &after);
            tensor_set_integer(weights, i, weight);
        }
        if (after != before) {
            levers[count] = i;
            gains[count++] = after - before;
        }
    }
    for (size_t nudge = 0; nudge < MOST_NUDGES && change != 0 && count > 0; nudge++) {
        const size_t lever = rng_below(&made->source, count);
        const int64_t weight = tensor_get_integer(weights, levers[lever]);
        int64_t step = change / gains[lever];
        if (step == 0 && nudge % count == 0) {
            step = rng_one_in(&made->source, 2) ? 1 : -1;
        }
        step = KARAT_CLAMP(weight + step, lowest, highest) - weight;
        tensor_set_integer(weights, levers[lever], weight + step);
        change -= step * gains[lever];
    }
}

void steer_to_steps(draft *made) {
    op_call *call = &made->call;
    const size_t channels = shape_last(&call->output.shape);
    edge *edges = pool_alloc(made->memory, channels, sizeof *edges);
    problem why;
    if (!call_resolve(call, &why) || !call_is_fixed(call) || !find_edges(made, edges, channels)) {
        return;
    }
    for (size_t i = 0; i < channels; i++) {
        const int64_t change = (i + made->part) % 2 == 0 ? edges[i].above : edges[i].below;
        if (call->input_count == 3) {
            tensor_set_integer(&call->inputs[2], i, edges[i].bias + change);
        } else {
            nudge_weights(made, i, edges[i].element, change);
        }
    }
}

void cancel_sums(draft *made) {
    op_call *call = &made->call;
    karat_tensor *bias = &call->inputs[2];
    const int64_t reach = call->output.dtype == KARAT_INT16 ? 40000 : 150;
    problem why;
    if (call->input_count < 3 || !call_resolve(call, &why) || !call_is_fixed(call)) {
        return;
    }
    for (size_t i = 0; i < bias->shape.sizes[0]; i++) {
        int64_t accumulator = 0;
        oracle_accumulator(call, i, &accumulator);
        const int64_t rest = rng_between(&made->source, -reach, reach);
        tensor_set_integer(bias, i, tensor_get_integer(bias, i) - accumulator + rest);
    }
}
