/* Mistakes in how the steps of an LSTM or an SVDF hang together. Each step has its op's own. */
#include "conform/faults/kinds.h"
#include "ops/recurrent/inputs.h"

static const char *const states[] = {[LSTM_HIDDEN] = "hidden", [LSTM_CELL] = "cell"};

static bool wipe_state(planted *kernel) {
    karat_tensor *state = own_input(kernel, (size_t)kernel->variant);
    for (size_t i = 0; i < tensor_count(state); i++) {
        tensor_set(state, i, state->quantization.zero_point);
    }
    return true;
}

static bool wipe_states(planted *kernel) {
    for (kernel->variant = 1; kernel->variant <= (int)kernel->oracle.call.op->states;
         kernel->variant++) {
        wipe_state(kernel);
    }
    return true;
}

static void keep_old_state(const reference *oracle, element *work) {
    if (oracle->output > 0) {
        work->stored = stored_get(&oracle->call.inputs[oracle->output], work->index);
    }
}

static bool share_first_state(planted *kernel) {
    for (size_t input = 1; input <= kernel->oracle.call.op->states; input++) {
        karat_tensor *state = own_input(kernel, input);
        for (size_t i = 0; i < tensor_count(state); i++) {
            stored_set(state, i, stored_get(state, i % state->shape.sizes[1]));
        }
    }
    return true;
}

static const char *const swaps[] = {[KARAT_GATE_FORGET] = "input and the forget",
                                    [KARAT_GATE_CELL] = "forget and the cell",
                                    [KARAT_GATE_OUTPUT] = "cell and the output"};

static bool swap_gates(planted *kernel) {
    for (size_t first = LSTM_WEIGHTS; first < LSTM_INPUTS; first += KARAT_GATES) {
        karat_tensor *gate = &kernel->oracle.call.inputs[first + (size_t)kernel->variant];
        KARAT_SWAP(gate[-1], gate[0]);
    }
    return true;
}

static bool swap_batches_and_steps(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    KARAT_SWAP(call->inputs[LSTM_X].shape.sizes[0], call->inputs[LSTM_X].shape.sizes[1]);
    call->params.time_major = !call->params.time_major;
    return true;
}

static bool ignore_clip(planted *kernel) {
    kernel->oracle.call.params.cell_clip = 0;
    return true;
}

static bool assume_cell_scale(planted *kernel) {
    kernel->oracle.call.inputs[LSTM_CELL].quantization.scale = 0x1p-11F;
    return true;
}

static bool reverse_memory(planted *kernel) {
    const karat_tensor right = kernel->oracle.call.inputs[SVDF_TIME];
    karat_tensor *time = own_input(kernel, SVDF_TIME);
    const size_t memory = time->shape.sizes[1];
    for (size_t i = 0; i < tensor_count(time); i++) {
        stored_set(time, i, stored_get(&right, i + memory - 1 - 2 * (i % memory)));
    }
    return true;
}

static bool use_first_filter_only(planted *kernel) {
    karat_tensor *time = own_input(kernel, SVDF_TIME);
    for (size_t i = 0; i < tensor_count(time); i++) {
        if (i / time->shape.sizes[1] % (size_t)kernel->oracle.call.params.rank != 0) {
            tensor_set(time, i, 0);
        }
    }
    return true;
}

#define RECURRENT OP_LSTM, OP_SVDF

static const fault of_lstm[] = {
    {"Starting every call from a state of zeros", OWN(memory_faults, RECURRENT), ANY, COMMON,
     .plant = wipe_states},
    {"Never storing the new state", OWN(unwritten_faults, RECURRENT), ANY, COMMON,
     .after.finish = keep_old_state},
    {"Starting every batch from the first one's state", OWN(layout_faults, RECURRENT), ANY, PLAIN,
     .plant = share_first_state},
    {"Starting every call from a # state of zeros", OWN(memory_faults, OP_LSTM), ANY, COMMON,
     .variants = {LSTM_CELL, LSTM_HIDDEN}, .words = states, .plant = wipe_state},
    {"Swapping the # gate", OWN(layout_faults, OP_LSTM), ANY, COMMON,
     .variants = {KARAT_GATE_FORGET, KARAT_GATE_CELL, KARAT_GATE_OUTPUT}, .words = swaps,
     .plant = swap_gates},
    {"Taking the batches' axis for the steps'", OWN(layout_faults, OP_LSTM), ANY, COMMON,
     .plant = swap_batches_and_steps},
    {"Ignoring cell_clip", OWN(saturation_faults, OP_LSTM), ANY, COMMON, .plant = ignore_clip},
    {"Taking the cell's scale to be 2^-11", OWN(rounding_faults, OP_LSTM), FIXED, PLAIN,
     .plant = assume_cell_scale},
};

static const fault of_svdf[] = {
    {"Weighing the memory from its newest end", OWN(layout_faults, OP_SVDF), ANY, COMMON,
     .plant = reverse_memory},
    {"Using only the first filter of each unit", OWN(geometry_faults, OP_SVDF), ANY, PLAIN,
     .plant = use_first_filter_only},
};

static const mistake_set inherited[] = {
    {"Dropping the terms left over from blocks of", OPS(RECURRENT)},
    {"Dropping the bias", OPS(RECURRENT)},
    {"Ignoring the input's zero point", OPS(RECURRENT)},
    {"Ignoring the output's zero point", OPS(RECURRENT)},
    {"Clamping before the zero point is added", OPS(RECURRENT)},
    {"Wrapping instead of clamping at the range's two ends", OPS(RECURRENT)},
    {"Rounding the scaled accumulator down", OPS(RECURRENT)},
    {"Reading the weights transposed", OPS(RECURRENT)},
    {"An accumulator of 16 bits", OPS(RECURRENT)},
    {0},
};

const family_faults lstm_family_faults = {of_lstm, COUNT_OF(of_lstm), .inherited = inherited};
const family_faults svdf_family_faults = {of_svdf, COUNT_OF(of_svdf), .exemptions = NULL};
