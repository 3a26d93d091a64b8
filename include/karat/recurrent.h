/*
 * Layers with state. Run them with karat_run_many: the state follows x among the inputs, and y
 * among the outputs. Plans keep pointers to the weights and biases.
 *
 * All tensors are float32, or else quantized per tensor, with weights whose zero point is 0. An
 * integer bias counts in its accumulator's units, whatever scale it has.
 */
#ifndef KARAT_RECURRENT_H
#define KARAT_RECURRENT_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

enum { KARAT_GATE_INPUT, KARAT_GATE_FORGET, KARAT_GATE_CELL, KARAT_GATE_OUTPUT, KARAT_GATES };

typedef struct karat_lstm_gate {
    const karat_tensor *weights;   /* [units, features] */
    const karat_tensor *recurrent; /* [units, units] */
    const karat_tensor *bias;      /* [units] */
} karat_lstm_gate;

typedef struct karat_lstm_params {
    uint32_t struct_size;
    karat_requantize requantize; /* double or single rounding */
    float cell_clip;             /* the cell state's largest real magnitude; 0 for no limit */
    bool time_major;             /* x and y are [steps, batches, ...], not [batches, steps, ...] */
    bool sigmoid_cell_gate;      /* instead of tanh */
} karat_lstm_params;

/* x has three axes, and `hidden` is [batches, units]. y is x with `units` for its features. */
KARAT_API karat_status karat_lstm_shape(const karat_lstm_params *params, const karat_shape *x,
                                        const karat_shape *hidden, karat_shape *y);

/*
 * y is the hidden state after each step, and has its dtype and quantization. In fixed point the
 * weights are int8, and the cell state is int16 with a zero point of 0 and a scale from 2^-24 to 1.
 * int8 activations take int32 biases. int16 ones take int64 biases, and have no zero point.
 */
KARAT_API karat_status karat_lstm_prepare(const karat_lstm_params *params, const karat_tensor *x,
                                          const karat_tensor *hidden, const karat_tensor *cell,
                                          const karat_lstm_gate gates[KARAT_GATES],
                                          const karat_tensor *y, karat_setup *setup);

typedef struct karat_svdf_params {
    uint32_t struct_size;
    int32_t rank; /* filters for each unit */
    karat_activation activation;
    karat_requantize requantize; /* double or single rounding */
} karat_svdf_params;

/* x is [batches, features] and `feature` [filters, features]. y is [batches, filters / rank]. */
KARAT_API karat_status karat_svdf_shape(const karat_svdf_params *params, const karat_shape *x,
                                        const karat_shape *feature, karat_shape *y);

/*
 * Each filter remembers its last products with x, the newest last: `state` is
 * [batches, filters * memory], and `time` [filters, memory] weighs them. In fixed point x, y and
 * `feature` are int8, the state and `time` both int8 or both int16, and the optional bias int32.
 */
KARAT_API karat_status karat_svdf_prepare(const karat_svdf_params *params, const karat_tensor *x,
                                          const karat_tensor *state, const karat_tensor *feature,
                                          const karat_tensor *time, const karat_tensor *bias,
                                          const karat_tensor *y, karat_setup *setup);

KARAT_END_DECLS

#endif
