/* The LSTM, from dense layers, activations, products and sums. docs/rounding.md has the steps. */
#include "ops/operands.h"
#include "ops/recurrent/inputs.h"
#include "oracle/composite.h"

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

static karat_status shape(const op_call *call, karat_shape *result) {
    const karat_shape *hidden = &call->inputs[LSTM_HIDDEN].shape;
    *result = call->inputs[LSTM_X].shape;
    result->sizes[2] = hidden->sizes[1];
    return result->rank != 3 || hidden->rank != 2 ? KARAT_ERROR_RANK
           : hidden->sizes[0] != batches_of(call) ? KARAT_ERROR_SHAPE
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
                                                   : check_rule(call);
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

/* `inputs` ends at a NULL. */
static karat_tensor apply(const lstm *layer, op_id op, karat_tensor output,
                          const karat_tensor *const *inputs) {
    op_call part;
    op_call_init(&part, op);
    for (; *inputs != NULL; inputs++) {
        part.inputs[part.input_count++] = **inputs;
    }
    part.output = output;
    part.params.requantize = call_is_fixed(layer->call) ? layer->call->params.requantize : 0;
    part.params.transpose_weights = true;
    part.params.arithmetic = KARAT_ARITHMETIC_INTEGER;
    return compose_part(layer->by, &part);
}

#define APPLY(op, output, ...) apply(layer, op, output, (const karat_tensor *[]){__VA_ARGS__, NULL})

static karat_tensor gate_of(const lstm *layer, size_t gate, const karat_tensor *x,
                            const karat_tensor *hidden) {
    const karat_tensor *in = layer->call->inputs;
    const karat_tensor before = inner(layer, GATE_SCALE);
    karat_tensor bias = in[LSTM_BIASES + gate];
    bias.quantization = (karat_quantization){0};
    const karat_tensor of_x = APPLY(OP_FULLY_CONNECTED, before, x, &in[LSTM_WEIGHTS + gate], &bias);
    const karat_tensor of_hidden =
        APPLY(OP_FULLY_CONNECTED, before, hidden, &in[LSTM_RECURRENT + gate]);
    const karat_tensor sum = APPLY(OP_ADD, before, &of_x, &of_hidden);
    const bool by_tanh = gate == KARAT_GATE_CELL && layer->call->params.cell_activation == 0;
    return APPLY(by_tanh ? OP_TANH : OP_SIGMOID, inner(layer, SHARE_SCALE), &sum);
}

static void take_step(const lstm *layer, const karat_tensor *x, karat_tensor *hidden,
                      karat_tensor *cell_state) {
    karat_tensor gates[KARAT_GATES];
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        gates[gate] = gate_of(layer, gate, x, hidden);
    }
    const karat_tensor kept = APPLY(OP_MUL, *cell_state, &gates[KARAT_GATE_FORGET], cell_state);
    const karat_tensor admitted =
        APPLY(OP_MUL, *cell_state, &gates[KARAT_GATE_INPUT], &gates[KARAT_GATE_CELL]);
    *cell_state = APPLY(OP_ADD, *cell_state, &kept, &admitted);
    const double limit = cell_limit(layer->call);
    for (size_t i = 0; i < tensor_count(cell_state); i++) {
        if (fabs(tensor_get(cell_state, i)) > limit) {
            tensor_set(cell_state, i, copysign(limit, tensor_get(cell_state, i)));
        }
    }
    karat_tensor rounded = *cell_state;
    rounded.quantization = inner(layer, ldexpf(1, cell_scale_power(layer->call))).quantization;
    const karat_tensor squashed = APPLY(OP_TANH, inner(layer, SHARE_SCALE), &rounded);
    *hidden = APPLY(OP_MUL, *hidden, &squashed, &gates[KARAT_GATE_OUTPUT]);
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
    outputs[0] = call->output;
    tensor_allocate(&outputs[0], by->memory);
    karat_tensor x = *sequence;
    x.shape = (karat_shape){2, {batches_of(call), sequence->shape.sizes[2]}};
    tensor_allocate(&x, by->memory);
    for (size_t step = 0; step < steps_of(call) && tensor_count(hidden) > 0; step++) {
        for (size_t i = 0; i < tensor_count(&x); i++) {
            stored_set(&x, i,
                       stored_get(sequence, place_in_sequence(call, step, i, x.shape.sizes[1])));
        }
        take_step(&layer, &x, hidden, &outputs[LSTM_CELL]);
        for (size_t i = 0; i < tensor_count(hidden); i++) {
            stored_set(&outputs[0], place_in_sequence(call, step, i, hidden->shape.sizes[1]),
                       stored_get(hidden, i));
        }
    }
}

static void list_sizes(field_list *list) {
    const op_call *call = list->call;
    add_integer(list, "batches", (int64_t)batches_of(call));
    add_integer(list, "steps", (int64_t)steps_of(call));
    add_integer(list, "features", (int64_t)call->inputs[LSTM_X].shape.sizes[2]);
    add_integer(list, "units", (int64_t)call->output.shape.sizes[2]);
}

static void list_arithmetic(field_list *list) {
    const op_call *call = list->call;
    if (!call_is_fixed(call)) {
        return;
    }
    for (size_t i = 0; i < 2 * KARAT_GATES; i++) {
        const scaling how = gate_scaling(call, i);
        add_scaling(list, pool_format(list->memory, "%s_", call->op->inputs[LSTM_WEIGHTS + i]),
                    &how);
    }
    add_real(list, "x_scale", call->inputs[LSTM_X].quantization.scale);
    add_integer(list, "x_offset", -call->inputs[LSTM_X].quantization.zero_point);
    const scaling kept = scaling_of(SHARE_SCALE, call->params.requantize);
    const scaling admitted = share_scaling(call, LSTM_CELL);
    const scaling exposed = share_scaling(call, LSTM_HIDDEN);
    add_scaling(list, "forget_to_cell_", &kept);
    add_scaling(list, "input_to_cell_", &admitted);
    add_scaling(list, "", &exposed);
    add_integer(list, "cell_scale_power", cell_scale_power(call));
    add_integer(list, "cell_limit", (int64_t)fmin(cell_limit(call), INT16_MAX + 1));
}

const definition lstm_definition = {
    .shape = shape,
    .check = check,
    .form = form_by_dtype,
    .compose = compose,
    .parts = (const op_id[]){OP_FULLY_CONNECTED, OP_ADD, OP_MUL, OP_SIGMOID, OP_TANH, OP_COUNT},
    .steps = {.locate = locate_composed, .load = load_composed},
    .list_sizes = list_sizes,
    .list_arithmetic = list_arithmetic,
};
