/* The LSTM, from dense layers, activations, products and sums. docs/rounding.md has the steps. */
#include "ops/pieces.h"
#include "ops/recurrent/inputs.h"

#include <math.h>

/* The scales before and after a gate's activation. */
static const float GATE_SCALE = 0x1p-12F;
static const float SHARE_SCALE = 0x1p-15F;

static size_t batches_of(const op_call *call) {
    return call->inputs[LSTM_X].shape.sizes[call->params.time_major ? 1 : 0];
}

static size_t steps_of(const op_call *call) {
    return call->inputs[LSTM_X].shape.sizes[call->params.time_major ? 0 : 1];
}

static karat_status measure(const op_call *call, resolved *result) {
    const karat_shape *hidden = &call->inputs[LSTM_HIDDEN].shape;
    result->shape = call->inputs[LSTM_X].shape;
    result->shape.sizes[2] = hidden->sizes[1];
    return result->shape.rank != 3 || hidden->rank != 2 ? KARAT_ERROR_RANK
           : hidden->sizes[0] != batches_of(call)       ? KARAT_ERROR_SHAPE
                                                        : KARAT_OK;
}

/* Of the weights that are input LSTM_WEIGHTS + i. */
static scaling gate_scaling(const op_call *call, size_t i) {
    return product_scaling(call, &call->inputs[i < KARAT_GATES ? LSTM_X : LSTM_HIDDEN],
                           &call->inputs[LSTM_WEIGHTS + i], GATE_SCALE);
}

/* Of the product of two gates, to a state's scale. */
static scaling share_scaling(const op_call *call, size_t state) {
    return scaling_of(0x1p-30 / call->inputs[state].quantization.scale, call->params.requantize);
}

static karat_status check_scales(const op_call *call) {
    const float cell_state = call->inputs[LSTM_CELL].quantization.scale;
    bool too_large = share_scaling(call, LSTM_HIDDEN).too_large;
    for (size_t i = 0; i < 2 * KARAT_GATES; i++) {
        too_large |= gate_scaling(call, i).too_large;
    }
    return cell_state < 0x1p-24F || cell_state > 1 ? KARAT_ERROR_INTEGER_FORM
           : too_large                             ? KARAT_ERROR_MULTIPLIER
                                                   : KARAT_OK;
}

static karat_status check(const op_call *call) {
    const karat_tensor *in = call->inputs;
    const size_t units = in[LSTM_HIDDEN].shape.sizes[1];
    const bool wide = in->dtype == KARAT_INT16;
    const bool fixed = wide || in->dtype == KARAT_INT8;
    const karat_dtype dtype = fixed ? in->dtype : KARAT_FLOAT32;
    REQUIRE(check_operand(&in[LSTM_X], dtype, wide));
    REQUIRE(check_operand(&in[LSTM_HIDDEN], dtype, wide));
    REQUIRE(check_operand(&in[LSTM_CELL], fixed ? KARAT_INT16 : dtype, true));
    REQUIRE(check_sizes(&in[LSTM_CELL], in[LSTM_HIDDEN].shape));
    for (size_t i = LSTM_WEIGHTS; i < LSTM_BIASES; i++) {
        const size_t depth = i < LSTM_RECURRENT ? in->shape.sizes[2] : units;
        REQUIRE(check_sizes(&in[i], (karat_shape){2, {units, depth}}));
        REQUIRE(check_operand(&in[i], fixed ? KARAT_INT8 : dtype, true));
    }
    for (size_t i = LSTM_BIASES; i < LSTM_INPUTS; i++) {
        REQUIRE(check_sizes(&in[i], (karat_shape){1, {units}}));
        REQUIRE(check_operand(&in[i], wide ? KARAT_INT64 : fixed ? KARAT_INT32 : dtype, false));
    }
    if (call->params.cell_clip < 0) {
        return KARAT_ERROR_PARAMETER;
    }
    REQUIRE(tensors_alike(&in[LSTM_HIDDEN], &call->output) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE);
    return fixed ? check_scales(call) : KARAT_OK;
}

/* The exponent of the power of two that is nearest to the cell's scale, by logarithms. */
static int cell_scale_power(const op_call *call) {
    int exponent = 0;
    const double fraction = frexpf(call->inputs[LSTM_CELL].quantization.scale, &exponent);
    return exponent - (fraction < M_SQRT1_2);
}

/* In stored values; infinite if there is none. */
static double cell_limit(const op_call *call) {
    const double clip = call->params.cell_clip;
    if (clip == 0 || !call_is_fixed(call)) {
        return clip == 0 ? INFINITY : clip;
    }
    return floor(fmin(clip / call->inputs[LSTM_CELL].quantization.scale, INT16_MAX));
}

typedef struct lstm {
    const op_call *call;
    composer *by;
} lstm;

/* A tensor between two parts, which in the fixed form is an int16 of this scale. */
static karat_tensor inner(const lstm *layer, float scale) {
    return call_is_fixed(layer->call) ? (karat_tensor){KARAT_INT16, .quantization.scale = scale}
                                      : (karat_tensor){.dtype = KARAT_FLOAT32};
}

static karat_tensor apply(const lstm *layer, op_id op, karat_tensor output, size_t count,
                          const karat_tensor *inputs) {
    op_call part = op_call_of(op, inputs, count, output);
    part.params.requantize = call_is_fixed(layer->call) ? layer->call->params.requantize : 0;
    part.params.transpose_weights = true;
    part.params.arithmetic = KARAT_ARITHMETIC_INTEGER;
    return compose_part(layer->by, &part);
}

static karat_tensor of_two(const lstm *layer, op_id op, karat_tensor output, karat_tensor a,
                           karat_tensor b) {
    return apply(layer, op, output, 2, (karat_tensor[]){a, b});
}

static karat_tensor gate_of(const lstm *layer, size_t gate, karat_tensor x, karat_tensor hidden) {
    const karat_tensor *in = layer->call->inputs;
    const karat_tensor before = inner(layer, GATE_SCALE);
    karat_tensor dense[] = {x, in[LSTM_WEIGHTS + gate], in[LSTM_BIASES + gate]};
    dense[2].quantization = (karat_quantization){0};
    const karat_tensor of_x = apply(layer, OP_FULLY_CONNECTED, before, 3, dense);
    const karat_tensor of_hidden =
        of_two(layer, OP_FULLY_CONNECTED, before, hidden, in[LSTM_RECURRENT + gate]);
    const karat_tensor sum = of_two(layer, OP_ADD, before, of_x, of_hidden);
    const bool by_tanh = gate == KARAT_GATE_CELL && layer->call->params.cell_activation == 0;
    return apply(layer, by_tanh ? OP_TANH : OP_SIGMOID, inner(layer, SHARE_SCALE), 1, &sum);
}

static void take_step(const lstm *layer, karat_tensor x, karat_tensor *hidden,
                      karat_tensor *cell_state) {
    karat_tensor gates[KARAT_GATES];
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        gates[gate] = gate_of(layer, gate, x, *hidden);
    }
    const karat_tensor kept =
        of_two(layer, OP_MUL, *cell_state, gates[KARAT_GATE_FORGET], *cell_state);
    const karat_tensor admitted =
        of_two(layer, OP_MUL, *cell_state, gates[KARAT_GATE_INPUT], gates[KARAT_GATE_CELL]);
    *cell_state = of_two(layer, OP_ADD, *cell_state, kept, admitted);
    const double limit = cell_limit(layer->call);
    for (size_t i = 0; i < tensor_count(cell_state); i++) {
        if (fabs(tensor_get(cell_state, i)) > limit) {
            tensor_set(cell_state, i, copysign(limit, tensor_get(cell_state, i)));
        }
    }
    karat_tensor rounded = *cell_state;
    rounded.quantization = inner(layer, ldexpf(1, cell_scale_power(layer->call))).quantization;
    const karat_tensor squashed = apply(layer, OP_TANH, inner(layer, SHARE_SCALE), 1, &rounded);
    *hidden = of_two(layer, OP_MUL, *hidden, squashed, gates[KARAT_GATE_OUTPUT]);
}

/* Where element i of one step's [batches, width] lies in x or the output. */
static size_t place_in_sequence(const op_call *call, size_t step, size_t i, size_t width) {
    const size_t batch = i / width;
    const size_t row =
        call->params.time_major ? step * batches_of(call) + batch : batch * steps_of(call) + step;
    return row * width + i % width;
}

static void compose(const op_call *call, composer *by, karat_tensor *outputs) {
    const lstm layer = {call, by};
    const karat_tensor *sequence = &call->inputs[LSTM_X];
    karat_tensor *hidden = &outputs[LSTM_HIDDEN];
    *hidden = call->inputs[LSTM_HIDDEN];
    outputs[LSTM_CELL] = call->inputs[LSTM_CELL];
    outputs[0] = tensor_zeros(call->output, by->memory);
    karat_tensor x = *sequence;
    x.shape = (karat_shape){2, {batches_of(call), sequence->shape.sizes[2]}};
    tensor_allocate(&x, by->memory);
    for (size_t step = 0; step < steps_of(call) && tensor_count(hidden) > 0; step++) {
        for (size_t i = 0; i < tensor_count(&x); i++) {
            tensor_copy_element(&x, i, sequence,
                                place_in_sequence(call, step, i, x.shape.sizes[1]));
        }
        take_step(&layer, x, hidden, &outputs[LSTM_CELL]);
        for (size_t i = 0; i < tensor_count(hidden); i++) {
            tensor_copy_element(
                &outputs[0], place_in_sequence(call, step, i, hidden->shape.sizes[1]), hidden, i);
        }
    }
}

static void list_sizes(field_list *list) {
    const op_call *call = list->call;
    add_size(list, "batches", batches_of(call));
    add_size(list, "steps", steps_of(call));
    add_size(list, "features", call->inputs[LSTM_X].shape.sizes[2]);
    add_size(list, "units", call->output.shape.sizes[2]);
}

static void list_arithmetic(field_list *list) {
    const op_call *call = list->call;
    if (!call_is_fixed(call)) {
        return;
    }
    for (size_t i = 0; i < 2 * KARAT_GATES; i++) {
        add_scaling(list, pool_format(list->memory, "%s_", call->op->inputs[LSTM_WEIGHTS + i]),
                    gate_scaling(call, i));
    }
    add_real(list, "x_scale", call->inputs[LSTM_X].quantization.scale);
    add_integer(list, "x_offset", -call->inputs[LSTM_X].quantization.zero_point);
    add_scaling(list, "forget_to_cell_", scaling_of(SHARE_SCALE, call->params.requantize));
    add_scaling(list, "input_to_cell_", share_scaling(call, LSTM_CELL));
    add_scaling(list, "", share_scaling(call, LSTM_HIDDEN));
    add_integer(list, "cell_scale_power", cell_scale_power(call));
    add_integer(list, "cell_limit", (int64_t)fmin(cell_limit(call), INT16_MAX + 1));
}

const definition lstm_definition = {
    .measure = measure,
    .check = check,
    .form = form_by_dtype,
    .compose = compose,
    .parts = (const op_id[]){OP_FULLY_CONNECTED, OP_ADD, OP_MUL, OP_SIGMOID, OP_TANH, OP_COUNT},
    .steps[FORM_COPY].load = load_composed,
    .list_sizes = list_sizes,
    .list_arithmetic = list_arithmetic,
};
