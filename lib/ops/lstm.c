#include "backends/portable/recurrent/lstm.h"
#include "core/float_parts.h"
#include "ops/operands.h"

enum { PRODUCTS = 2 * KARAT_GATES };

typedef struct lstm_call {
    const karat_lstm_params *params;
    const karat_tensor *vectors[2]; /* x and the hidden state */
    const karat_tensor *cell;
    const karat_tensor *y;
    karat_lstm_sizes sizes;
    /* Each gate's weights for x, then each one's for the hidden state, then each one's bias. */
    const karat_tensor *weights[PRODUCTS + KARAT_GATES];
} lstm_call;

karat_status karat_lstm_shape(const karat_lstm_params *params, const karat_shape *x,
                              const karat_shape *hidden, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, sigmoid_cell_gate));
    KARAT_TRY(karat_check_shape(x));
    KARAT_TRY(karat_check_shape(hidden));
    if (x->rank != 3 || hidden->rank != 2) {
        return KARAT_ERROR_RANK;
    }
    if (hidden->sizes[0] != x->sizes[params->time_major]) {
        return KARAT_ERROR_SHAPE;
    }
    return karat_give_shape(&(karat_shape){3, {x->sizes[0], x->sizes[1], hidden->sizes[1]}}, y);
}

static karat_status check(const lstm_call *call) {
    const karat_lstm_sizes *const sizes = &call->sizes;
    const karat_dtype given = call->vectors[KARAT_OF_X]->dtype;
    const bool fixed = given == KARAT_INT8 || given == KARAT_INT16;
    const karat_dtype dtype = fixed ? given : KARAT_FLOAT32;
    const karat_dtype bias_dtype = !fixed ? dtype : dtype == KARAT_INT8 ? KARAT_INT32 : KARAT_INT64;
    KARAT_TRY(karat_check_matrix(call->cell, 2, sizes->batches, sizes->units));
    KARAT_TRY(karat_check_operand(call->cell, fixed ? KARAT_INT16 : dtype, KARAT_SYMMETRIC));
    for (size_t side = 0; side < 2; side++) {
        KARAT_TRY(karat_check_operand(call->vectors[side], dtype,
                                      dtype == KARAT_INT8 ? KARAT_AFFINE : KARAT_SYMMETRIC));
        for (size_t gate = 0; gate < KARAT_GATES; gate++) {
            const karat_tensor *const weights = call->weights[side * KARAT_GATES + gate];
            KARAT_TRY(karat_check_matrix(weights, 2, sizes->units,
                                         side == KARAT_OF_X ? sizes->features : sizes->units));
            KARAT_TRY(karat_check_operand(weights, fixed ? KARAT_INT8 : dtype, KARAT_SYMMETRIC));
        }
    }
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        KARAT_TRY(karat_check_matrix(call->weights[PRODUCTS + gate], 1, sizes->units, 0));
        KARAT_TRY(karat_check_operand(call->weights[PRODUCTS + gate], bias_dtype, KARAT_IN_UNITS));
    }
    if (!(call->params->cell_clip >= 0) || __builtin_isinf(call->params->cell_clip)) {
        return KARAT_ERROR_PARAMETER;
    }
    KARAT_TRY(karat_check_integer_rule(dtype, call->params->requantize));
    return karat_tensors_alike(call->y, call->vectors[KARAT_OF_HIDDEN]) ? KARAT_OK
                                                                        : KARAT_ERROR_NOT_ALIKE;
}

static void list_tensors(const lstm_call *call, karat_request *request) {
    request->inputs[0] = call->vectors[KARAT_OF_X];
    request->inputs[1] = call->vectors[KARAT_OF_HIDDEN];
    request->inputs[2] = call->cell;
    request->output = call->y;
    request->state_count = 2;
    request->weight_list = call->weights;
    request->weight_count = KARAT_COUNT_OF(call->weights);
}

static karat_status plan_float(const lstm_call *call, karat_setup *setup) {
    const float clip = call->params->cell_clip > 0 ? call->params->cell_clip : KARAT_INFINITY;
    karat_float_lstm_constants lstm = {.sizes = call->sizes,
                                       .cell_range = {-clip, clip},
                                       .isa = karat_setup_isa(setup),
                                       .sigmoid_cell_gate = call->params->sigmoid_cell_gate};
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        lstm.gates[gate] =
            (karat_float_gate){call->weights[gate]->data, call->weights[KARAT_GATES + gate]->data,
                               call->weights[PRODUCTS + gate]->data};
    }
    karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_lstm_f32_portable, lstm.isa),
                             KARAT_CONSTANTS(karat_float_lstm_constants),
                             .scratch_bytes =
                                 (KARAT_GATES + 1) * KARAT_MATRIX_ROWS * sizeof(float)};
    list_tensors(call, &request);
    return karat_plan_copy(setup, &request, &lstm);
}

/* clip / scale rounded down, at most 32767. In integers, so that firmware needs no double. */
static int32_t stored_clip(float clip, float scale) {
    const karat_float_parts above = karat_float_split(clip);
    const karat_float_parts below = karat_float_split(scale);
    const int32_t apart = above.exponent - below.exponent;
    if (apart < 0 || apart > 16) {
        return apart < 0 ? 0 : INT16_MAX;
    }
    const uint64_t steps = ((uint64_t)above.significand << apart) / (below.significand | 1U << 23);
    return (int32_t)KARAT_MIN(steps, (uint64_t)INT16_MAX);
}

static karat_status find_rescaler(float a, float b, float c, bool single, karat_rescaler *result) {
    karat_multiplier by;
    KARAT_TRY(karat_multiplier_from_ratio(a, b, c, &by));
    *result = karat_rescaler_for(by, single);
    return KARAT_OK;
}

static karat_status describe_fixed(const lstm_call *call, karat_lstm_constants *lstm) {
    const karat_tensor *const hidden = call->vectors[KARAT_OF_HIDDEN];
    const bool wide = hidden->dtype == KARAT_INT16;
    const bool single = call->params->requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING;
    const float scale = call->cell->quantization.scale;
    if (scale < 0x1p-24F || scale > 1) {
        return KARAT_ERROR_INTEGER_FORM;
    }
    /* tanh takes the cell's scale as the nearest power of two, by logarithms. */
    enum { ROOT_OF_TWO = 0xB504F3 };
    const karat_float_parts parts = karat_float_split(scale);
    lstm->cell_argument =
        karat_lstm_cell_argument(parts.exponent + 23 + (parts.significand > ROOT_OF_TWO));
    lstm->cell_range = (karat_stored_range){INT16_MIN, INT16_MAX};
    if (call->params->cell_clip > 0) {
        lstm->cell_range.high = stored_clip(call->params->cell_clip, scale);
        lstm->cell_range.low = -lstm->cell_range.high;
    }
    KARAT_TRY(find_rescaler(0x1p-15F, 1, 1, single, &lstm->keep));
    KARAT_TRY(find_rescaler(0x1p-30F, 1, scale, single, &lstm->admit));
    KARAT_TRY(find_rescaler(0x1p-30F, 1, hidden->quantization.scale, single, &lstm->expose));
    for (size_t side = 0; side < 2; side++) {
        lstm->offsets[side] = -call->vectors[side]->quantization.zero_point;
        for (size_t gate = 0; gate < KARAT_GATES; gate++) {
            karat_lstm_product *const product = &lstm->products[side][gate];
            const karat_tensor *const weights = call->weights[side * KARAT_GATES + gate];
            const void *const bias =
                side == KARAT_OF_X ? call->weights[PRODUCTS + gate]->data : NULL;
            KARAT_TRY(karat_product_multiplier(call->vectors[side], weights, 0x1p-12F, wide,
                                               &product->wide));
            product->narrow = karat_rescaler_for(product->wide, single);
            product->weights = weights->data;
            product->bias = wide ? NULL : bias;
            product->wide_bias = wide ? bias : NULL;
        }
    }
    return KARAT_OK;
}

static bool all_pack(const lstm_call *call, const karat_packer *packer) {
    bool all = packer != NULL && call->vectors[KARAT_OF_X]->dtype == KARAT_INT8;
    for (size_t i = 0; all && i < PRODUCTS; i++) {
        all = packer->words(call->weights[i]) > 0;
    }
    return all;
}

static karat_status plan_packed(const lstm_call *call, const karat_lstm_constants *draft,
                                karat_request *request, karat_setup *setup) {
    const karat_packer *const packer = karat_packer_for(setup);
    size_t offsets[PRODUCTS];
    for (size_t i = 0; i < PRODUCTS; i++) {
        offsets[i] =
            karat_reserve_array(request, packer->words(call->weights[i]), sizeof(uint32_t));
    }
    request->kernel = packer->lstm_s8;
    karat_status status = KARAT_OK;
    karat_lstm_constants *const lstm = karat_plan_make(setup, request, &status);
    if (lstm == NULL) {
        return status;
    }
    *lstm = *draft;
    for (size_t i = 0; i < PRODUCTS; i++) {
        const size_t side = i / KARAT_GATES;
        karat_lstm_product *const product = &lstm->products[side][i % KARAT_GATES];
        packer->pack(call->weights[i], product->bias, -lstm->offsets[side],
                     karat_at(lstm, offsets[i]));
        *product = (karat_lstm_product){product->narrow, .packed = karat_at(lstm, offsets[i])};
    }
    return KARAT_OK;
}

static karat_status plan_fixed(const lstm_call *call, karat_setup *setup) {
    const karat_tensor *const hidden = call->vectors[KARAT_OF_HIDDEN];
    karat_lstm_constants lstm = {.sizes = call->sizes,
                                 .y_zero_point = hidden->quantization.zero_point,
                                 .isa = karat_setup_isa(setup),
                                 .sigmoid_cell_gate = call->params->sigmoid_cell_gate};
    KARAT_TRY(describe_fixed(call, &lstm));
    karat_request request = {KARAT_CONSTANTS(karat_lstm_constants),
                             .scratch_bytes = sizeof(karat_lstm_work)};
    list_tensors(call, &request);
    if (all_pack(call, karat_packer_for(setup))) {
        return plan_packed(call, &lstm, &request, setup);
    }
    request.kernel = hidden->dtype == KARAT_INT8
                         ? KARAT_PICK_STREAM(lstm.isa, lstm_s8, karat_lstm_s8_portable)
                         : KARAT_PICK_STREAM(lstm.isa, lstm_s16, karat_lstm_s16_portable);
    return karat_plan_copy(setup, &request, &lstm);
}

karat_status karat_lstm_prepare(const karat_lstm_params *params, const karat_tensor *x,
                                const karat_tensor *hidden, const karat_tensor *cell,
                                const karat_lstm_gate gates[KARAT_GATES], const karat_tensor *y,
                                karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin(x, setup));
    KARAT_TRY(gates == NULL ? KARAT_ERROR_NULL : karat_tensor_check(hidden));
    KARAT_TRY(karat_lstm_shape(params, &x->shape, &hidden->shape, &shape));
    KARAT_TRY(karat_check_output(y, &shape));
    const karat_lstm_sizes sizes = {shape.sizes[params->time_major],
                                    shape.sizes[!params->time_major], x->shape.sizes[2],
                                    shape.sizes[2], params->time_major};
    lstm_call call = {params, {x, hidden}, cell, y, sizes, {NULL}};
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        call.weights[gate] = gates[gate].weights;
        call.weights[KARAT_GATES + gate] = gates[gate].recurrent;
        call.weights[PRODUCTS + gate] = gates[gate].bias;
    }
    KARAT_TRY(check(&call));
    return x->dtype == KARAT_FLOAT32 ? plan_float(&call, setup) : plan_fixed(&call, setup);
}
