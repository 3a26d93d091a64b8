#include "ops/rows.h"

#include "ops/recurrent/inputs.h"

static karat_lstm_params lstm_params(const op_call *call) {
    const op_params *given = &call->params;
    /* The library has a truth value for it, so a word past the last must not pass as true. */
    const bool known = (uint32_t)given->cell_activation <= 1;
    return (karat_lstm_params){sizeof(karat_lstm_params), given->requantize,
                               known ? given->cell_clip : -1, given->time_major,
                               given->cell_activation};
}

static karat_status shape_of_lstm(const op_call *call, karat_shape *y) {
    const karat_lstm_params params = lstm_params(call);
    return karat_lstm_shape(&params, &call->inputs[LSTM_X].shape, &call->inputs[LSTM_HIDDEN].shape,
                            y);
}

static karat_status prepare_lstm(const op_call *call, karat_setup *setup) {
    const karat_lstm_params params = lstm_params(call);
    const karat_tensor *in = call->inputs;
    karat_lstm_gate gates[KARAT_GATES];
    for (size_t i = 0; i < KARAT_GATES; i++) {
        gates[i] =
            (karat_lstm_gate){&in[LSTM_WEIGHTS + i], &in[LSTM_RECURRENT + i], &in[LSTM_BIASES + i]};
    }
    return karat_lstm_prepare(&params, &in[LSTM_X], &in[LSTM_HIDDEN], &in[LSTM_CELL], gates,
                              &call->output, setup);
}

static karat_svdf_params svdf_params(const op_call *call) {
    return (karat_svdf_params){sizeof(karat_svdf_params), call->params.rank,
                               call->params.activation, call->params.requantize};
}

static karat_status shape_of_svdf(const op_call *call, karat_shape *y) {
    const karat_svdf_params params = svdf_params(call);
    return karat_svdf_shape(&params, &call->inputs[SVDF_X].shape, &call->inputs[SVDF_FEATURE].shape,
                            y);
}

static karat_status prepare_svdf(const op_call *call, karat_setup *setup) {
    const karat_svdf_params params = svdf_params(call);
    const karat_tensor *in = call->inputs;
    return karat_svdf_prepare(&params, &in[SVDF_X], &in[SVDF_STATE], &in[SVDF_FEATURE],
                              &in[SVDF_TIME], call->input_count > SVDF_BIAS ? &in[SVDF_BIAS] : NULL,
                              &call->output, setup);
}

/* clang-format off */

static const char *const cell_activations[] = {"tanh", "sigmoid", NULL};

static const op_param time_major = {FIELD(time_major, PARAM_BOOL), .fallback = "false",
    .help = "x and the output are [steps, batches, ...] instead of [batches, steps, ...]"};
static const op_param cell_clip = {FIELD(cell_clip, PARAM_FLOAT), .fallback = "0",
    .help = "the cell state's largest real magnitude; 0 for no limit"};
static const op_param cell_activation = {FIELD(cell_activation, PARAM_WORD),
    .words = cell_activations, .fallback = "tanh", .help = "of the cell gate"};
static const op_param rank = {FIELD(rank, PARAM_INT), .lowest = 1,
    .help = "the filters for each unit"};

const op_def recurrent_rows[] = {
    {ROW(OP_LSTM, "lstm", FAMILY_LSTM, shape_of_lstm, prepare_lstm, LSTM_INPUTS,
         "x", "hidden", "cell", "weights_i", "weights_f", "weights_c", "weights_o",
         "recurrent_i", "recurrent_f", "recurrent_c", "recurrent_o",
         "bias_i", "bias_f", "bias_c", "bias_o"),
        .traits = COMPUTES | HAS_STATE | HAS_FIXED_FORM, .states = 2, .data_input = LSTM_HIDDEN,
        .params = {&time_major, &cell_clip, &cell_activation, &param_requantize},
        .summary = "an LSTM over x [batches, steps, features]; gives hidden after each step",
        .dtypes = "all float32; or int8 weights and an int16 cell, with int8 x and hidden and "
                  "int32 biases, or int16 x and hidden and int64 biases",
        .example = "x=[[[1],[2]]] hidden=[[0]] cell=[[0]] weights_i=[[1]] weights_f=[[1]] "
                   "weights_c=[[1]] weights_o=[[1]] recurrent_i=[[1]] recurrent_f=[[1]] "
                   "recurrent_c=[[1]] recurrent_o=[[1]] bias_i=[0] bias_f=[0] bias_c=[0] bias_o=[0]"},
    {ROW(OP_SVDF, "svdf", FAMILY_SVDF, shape_of_svdf, prepare_svdf, SVDF_BIAS,
         "x", "state", "weights_feature", "weights_time", "bias"),
        .traits = COMPUTES | HAS_STATE | HAS_FIXED_FORM | HAS_ACTIVATION, .states = 1,
        .params = {&rank, &param_activation, &param_requantize},
        .summary = "filters remember their last products with x, which the time weights add up",
        .dtypes = "all float32; or int8 x, weights_feature and output, with state and "
                  "weights_time both int8 or both int16, and an int32 bias",
        .example = "x=[[1,2]] state=[[5,6]] weights_feature=[[1,1]] weights_time=[[10,1]] "
                   "-p rank=1"},
    {0},
};

/* clang-format on */
