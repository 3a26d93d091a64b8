/* The SVDF: a dense layer into the state, and a convolution of the state with a group per unit. */
#include "ops/pieces.h"
#include "ops/recurrent/inputs.h"

static karat_status measure(const op_call *call, resolved *result) {
    const karat_shape *x = &call->inputs[SVDF_X].shape;
    const karat_shape *feature = &call->inputs[SVDF_FEATURE].shape;
    if (x->rank != 2 || feature->rank != 2) {
        return KARAT_ERROR_RANK;
    }
    if (call->params.rank <= 0 || feature->sizes[0] % (size_t)call->params.rank != 0) {
        return KARAT_ERROR_GROUPS;
    }
    result->shape = (karat_shape){2, {x->sizes[0], feature->sizes[0] / (size_t)call->params.rank}};
    return x->sizes[1] == feature->sizes[1] ? KARAT_OK : KARAT_ERROR_SHAPE;
}

/* Of the product with SVDF_FEATURE or with SVDF_TIME. Every step of it is rounded to float32. */
static scaling scaling_with(const op_call *call, size_t weights) {
    const karat_tensor *state = &call->inputs[SVDF_STATE];
    const karat_tensor *x = weights == SVDF_FEATURE ? &call->inputs[SVDF_X] : state;
    const karat_tensor *y = weights == SVDF_FEATURE ? state : &call->output;
    return scaling_of(x->quantization.scale * call->inputs[weights].quantization.scale /
                          y->quantization.scale,
                      call->params.requantize);
}

static karat_status check(const op_call *call) {
    const karat_tensor *in = call->inputs;
    const size_t filters = in[SVDF_FEATURE].shape.sizes[0];
    const size_t memory = in[SVDF_TIME].shape.rank == 2 ? in[SVDF_TIME].shape.sizes[1] : 1;
    const bool fixed = in->dtype == KARAT_INT8;
    const karat_dtype dtype = fixed ? KARAT_INT8 : KARAT_FLOAT32;
    const karat_dtype of_state = fixed && in[SVDF_STATE].dtype == KARAT_INT16 ? KARAT_INT16 : dtype;
    REQUIRE(check_sizes(&in[SVDF_TIME], (karat_shape){2, {filters, memory + (memory == 0)}}));
    REQUIRE(check_sizes(&in[SVDF_STATE], (karat_shape){2, {in->shape.sizes[0], filters * memory}}));
    REQUIRE(check_operand(&in[SVDF_X], dtype, false));
    REQUIRE(check_operand(&in[SVDF_STATE], of_state, false));
    REQUIRE(check_operand(&in[SVDF_FEATURE], dtype, true));
    REQUIRE(check_operand(&in[SVDF_TIME], of_state, true));
    REQUIRE(check_operand(&call->output, dtype, false));
    if (call->input_count > SVDF_BIAS) {
        REQUIRE(check_sizes(&in[SVDF_BIAS], (karat_shape){1, {call->output.shape.sizes[1]}}));
        REQUIRE(check_operand(&in[SVDF_BIAS], fixed ? KARAT_INT32 : dtype, false));
    }
    return fixed && (scaling_with(call, SVDF_FEATURE).too_large ||
                     scaling_with(call, SVDF_TIME).too_large)
               ? KARAT_ERROR_MULTIPLIER
               : KARAT_OK;
}

/* Runs the part that has these weights. */
static karat_tensor weigh(const op_call *call, size_t weights, op_call part, composer *by) {
    const scaling how = scaling_with(call, weights);
    if (call_is_fixed(call)) {
        part.params.requantize = call->params.requantize;
        part.multipliers = (karat_multipliers){.multipliers = &how.multiplier,
                                               .multiplier_count = 1,
                                               .shifts = &how.shift,
                                               .shift_count = 1};
    }
    return compose_part(by, &part);
}

static karat_tensor remember(const op_call *call, composer *by) {
    const karat_tensor *before = &call->inputs[SVDF_STATE];
    const size_t memory = call->inputs[SVDF_TIME].shape.sizes[1];
    const karat_tensor inputs[] = {call->inputs[SVDF_X], call->inputs[SVDF_FEATURE]};
    op_call part = op_call_of(OP_FULLY_CONNECTED, inputs, 2, *before);
    part.params.transpose_weights = true;
    const karat_tensor newest = weigh(call, SVDF_FEATURE, part, by);
    karat_tensor state = tensor_zeros(*before, by->memory);
    for (size_t i = 0; i < tensor_count(&state); i++) {
        stored_set(&state, i,
                   (i + 1) % memory == 0 ? stored_get(&newest, i / memory)
                                         : stored_get(before, i + 1));
    }
    return state;
}

static void compose(const op_call *call, composer *by, karat_tensor *outputs) {
    const size_t units = call->output.shape.sizes[1];
    const size_t terms = (size_t)call->params.rank * call->inputs[SVDF_TIME].shape.sizes[1];
    outputs[SVDF_STATE] = remember(call, by);

    /* With an int32 bias, an int16 state sums in 32 bits too. */
    karat_tensor bias = {call_is_fixed(call) ? KARAT_INT32 : KARAT_FLOAT32, .shape = {1, {units}}};
    bias.data = call->input_count > SVDF_BIAS ? call->inputs[SVDF_BIAS].data
                                              : tensor_allocate(&bias, by->memory);
    karat_tensor inputs[] = {outputs[SVDF_STATE], call->inputs[SVDF_TIME], bias};
    inputs[0].shape = (karat_shape){4, {call->output.shape.sizes[0], 1, 1, units * terms}};
    inputs[1].shape = (karat_shape){4, {units, 1, 1, terms}};
    op_call part = op_call_of(OP_CONV2D, inputs, 3, call->output);
    part.params.activation = call->params.activation;
    outputs[0] = weigh(call, SVDF_TIME, part, by);
    outputs[0].shape = call->output.shape;
}

static void list_sizes(field_list *list) {
    const karat_tensor *in = list->call->inputs;
    add_size(list, "batches", in[SVDF_X].shape.sizes[0]);
    add_size(list, "features", in[SVDF_X].shape.sizes[1]);
    add_size(list, "filters", in[SVDF_TIME].shape.sizes[0]);
    add_size(list, "memory", in[SVDF_TIME].shape.sizes[1]);
}

static void list_arithmetic(field_list *list) {
    if (call_is_fixed(list->call)) {
        add_integer(list, "state_offset", list->call->inputs[SVDF_STATE].quantization.zero_point);
        add_scaling(list, "state_", scaling_with(list->call, SVDF_FEATURE));
        add_scaling(list, "", scaling_with(list->call, SVDF_TIME));
    }
}

const definition svdf_definition = {
    .measure = measure,
    .check = check,
    .form = form_by_dtype,
    .compose = compose,
    .parts = (const op_id[]){OP_FULLY_CONNECTED, OP_CONV2D, OP_COUNT},
    .steps[FORM_COPY].load = load_composed,
    .list_sizes = list_sizes,
    .list_arithmetic = list_arithmetic,
};
