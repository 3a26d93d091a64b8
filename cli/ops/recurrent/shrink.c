#include "conform/shrink/cut.h"
#include "ops/recurrent/inputs.h"

static void list_lstm(listing *found) {
    const size_t batch_axis = (size_t)found->call->params.time_major;
    dimension *batches = add_input_axis(found, LSTM_X, batch_axis);
    dimension *steps = add_input_axis(found, LSTM_X, !batch_axis);
    dimension *features = add_input_axis(found, LSTM_X, 2);
    dimension *units = add_input_axis(found, LSTM_HIDDEN, 1);
    link_repeats(batches, LSTM_HIDDEN, 0, 1);
    link_repeats(batches, LSTM_CELL, 0, 1);
    link_repeats(batches, THE_OUTPUT, batch_axis, 1);
    link_repeats(steps, THE_OUTPUT, !batch_axis, 1);
    link_repeats(units, LSTM_CELL, 1, 1);
    link_repeats(units, THE_OUTPUT, 2, 1);
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        link_repeats(features, LSTM_WEIGHTS + gate, 1, 1);
        link_repeats(units, LSTM_WEIGHTS + gate, 0, 1);
        link_repeats(units, LSTM_RECURRENT + gate, 0, 1);
        link_repeats(units, LSTM_RECURRENT + gate, 1, 1);
        link_repeats(units, LSTM_BIASES + gate, 0, 1);
    }
}

/* A row of the state is [units, rank, memory]. */
static void link_filters(dimension *along, size_t filters, size_t memory) {
    link_repeats(along, SVDF_FEATURE, 0, filters);
    link_repeats(along, SVDF_TIME, 0, filters);
    link_repeats(along, SVDF_STATE, 1, filters * memory);
}

static void list_svdf(listing *found) {
    const op_call *call = found->call;
    const size_t rank = (size_t)call->params.rank;
    const size_t memory = call->inputs[SVDF_TIME].shape.sizes[1];
    dimension *batches = add_input_axis(found, SVDF_X, 0);
    link_repeats(batches, SVDF_STATE, 0, 1);
    link_repeats(batches, THE_OUTPUT, 0, 1);
    dimension *units = add_dimension(found, call->output.shape.sizes[1]);
    link_filters(units, rank, memory);
    link_repeats(units, THE_OUTPUT, 1, 1);
    if (call->input_count > SVDF_BIAS) {
        link_repeats(units, SVDF_BIAS, 0, 1);
    }
    dimension *filters = add_dimension(found, rank);
    filters->param = offsetof(op_params, rank);
    link_filters(filters, 1, memory);
    link_repeats(add_input_axis(found, SVDF_X, 1), SVDF_FEATURE, 1, 1);
    link_repeats(add_input_axis(found, SVDF_TIME, 1), SVDF_STATE, 1, 1);
}

const shrinker lstm_shrinker = {.list = list_lstm};
const shrinker svdf_shrinker = {.list = list_svdf};
