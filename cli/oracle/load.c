/* Reading an element's terms: as numbers in the real and fixed forms, and else as stored. */
#include "oracle/forms.h"

#include <math.h>

stored_value stored_get(const karat_tensor *tensor, size_t index) {
    return karat_dtype_is_float(tensor->dtype)
               ? (stored_value){.real = tensor_get(tensor, index)}
               : (stored_value){.integer = tensor_get_integer(tensor, index)};
}

void stored_set(karat_tensor *tensor, size_t index, stored_value value) {
    if (karat_dtype_is_float(tensor->dtype)) {
        /* Machines differ in the sign of the NaN that they make. */
        tensor_set(tensor, index, isnan(value.real) ? NAN : value.real);
    } else {
        tensor_set_integer(tensor, index, value.integer);
    }
}

double stored_number(stored_value value, karat_dtype dtype) {
    return karat_dtype_is_float(dtype) ? value.real : (double)value.integer;
}

static void load_values(const reference *oracle, element *work, size_t input) {
    const resolved *params = &oracle->params;
    const float *values = oracle->values[input];
    const size_t *at = work->at[input];
    float *terms = work->terms[input];
    size_t size = oracle->counts[input];
    size_t count = work->count;

    /* Adding -0 changes nothing, not even a zero's sign. */
    float offset = -0.0F;
    if (params->form == FORM_FIXED) {
        bool is_weight = input == 1 && call_has(&oracle->call, HAS_WEIGHTS);
        offset = (float)(is_weight ? params->weight_offsets[work->channel]
                                   : params->input_offsets[input]);
    }
    for (size_t k = 0; k < count; k++) {
        terms[k] = at[k] < size ? values[at[k]] + offset : 0;
    }
}

void load_numbers(const reference *oracle, element *work) {
    load_values(oracle, work, 0);
    if (call_has(&oracle->call, IS_BINARY | MULTIPLIES)) {
        load_values(oracle, work, 1);
    }
    work->bias = (stored_value){0};
    if (call_has(&oracle->call, HAS_WEIGHTS) && work->third_at < oracle->counts[2]) {
        if (oracle->params.form == FORM_FIXED) {
            work->bias.integer = oracle->biases[work->third_at];
        } else {
            work->bias.real = real_bias(oracle, work->third_at);
        }
    }
}

/* What pad and where_zeros put where there is nothing to copy. */
static stored_value fill_value(const reference *oracle, size_t index) {
    const karat_tensor *output = &oracle->call.output;
    const op_number *value = &oracle->call.params.value;
    if (value->is_integer && is_plain_integer(output)) {
        return (stored_value){.integer =
                                  clamp_integer(value->integer, karat_dtype_lowest(output->dtype),
                                                karat_dtype_highest(output->dtype))};
    }
    return encode_real(output, index, value->real);
}

static stored_value load_operand(const reference *oracle, const element *work, size_t input,
                                 size_t at) {
    bool exists =
        input < oracle->call.input_count &&
        at < (input < 3 ? oracle->counts[input] : tensor_count(&oracle->call.inputs[input]));
    if (exists) {
        return stored_get(&oracle->call.inputs[input], at);
    }
    return oracle->params.form == FORM_COPY ? fill_value(oracle, work->index) : (stored_value){0};
}

void load_operands(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    work->operands[0] = load_operand(oracle, work, work->source, work->at[0][0]);
    work->operands[1] =
        load_operand(oracle, work, 1, call_has(call, MOVES_DATA) ? NOWHERE : work->at[1][0]);
    if (call_has(call, HAS_MASK)) {
        load_values(oracle, work, 0);
        work->operands[2] = load_operand(oracle, work, 2, work->third_at);
    }
}

void load_composed(const reference *oracle, element *work) {
    const karat_tensor *whole = &oracle->composed;
    const size_t at = work->at[0][0];
    work->operands[0] = at < tensor_count(whole) ? stored_get(whole, at) : (stored_value){0};
}
