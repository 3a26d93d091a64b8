#include "oracle/definition.h"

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

void reference_decode(reference *oracle, size_t input, pool *memory) {
    const karat_tensor *tensor = &oracle->call.inputs[input];
    op_form form = oracle->params.form;
    bool is_mask = call_has(&oracle->call, HAS_MASK) && input == 0;
    size_t count = oracle->counts[input] = tensor_count(tensor);
    if (form == FORM_FIXED && input == 2) {
        oracle->biases = fixed_biases(oracle, memory);
    } else if (tensor->dtype == KARAT_FLOAT32) {
        oracle->values[input] = tensor->data;
    } else if (form == FORM_REAL || form == FORM_FIXED || is_mask) {
        float *values = pool_alloc(memory, count, sizeof(float));
        for (size_t i = 0; i < count; i++) {
            values[i] = form == FORM_FIXED ? (float)tensor_get(tensor, i) : decode_real(tensor, i);
        }
        oracle->values[input] = values;
    }
}

void reference_compose(reference *oracle, composer *by) {
    op_call whole = oracle->call;
    karat_tensor outputs[OP_MAX_OUTPUTS];
    KARAT_SWAP(whole.outputs[0], whole.outputs[oracle->output]);
    definition_of(&whole)->compose(&whole, by, outputs);
    oracle->composed = outputs[oracle->output];
}

reference reference_open_output(const op_call *call, size_t output, pool *memory) {
    reference oracle = {
        .call = *call,
        .params = resolve_parameters(call, memory),
        .steps = {locate_terms, load_terms, combine_terms, scale_result, finish_result},
        .summed_row = NOWHERE,
        .output = output,
    };
    KARAT_SWAP(oracle.call.outputs[0], oracle.call.outputs[output]);
    if (definition_of(call)->compose != NULL) {
        oracle.params.form = FORM_COPY;
        reference_compose(&oracle, &(composer){.memory = memory});
    }
    for (size_t i = 0; i < 3 && i < call->input_count; i++) {
        reference_decode(&oracle, i, memory);
    }
    size_t most_terms = oracle.params.most_terms ? oracle.params.most_terms : oracle.params.depth;
    most_terms = tensor_count(&call->output) > 0 ? most_terms : 0;
    for (size_t i = 0; i < 2; i++) {
        oracle.work.at[i] = pool_alloc(memory, most_terms + 1, sizeof(size_t));
        oracle.work.terms[i] = pool_alloc(memory, most_terms + 1, sizeof(float));
    }
    return oracle;
}

static void run_step(reference_step *step, reference_step *after, reference *oracle) {
    step(oracle, &oracle->work);
    if (after != NULL) {
        after(oracle, &oracle->work);
    }
}

const element *reference_compute(reference *oracle, size_t index) {
    element *work = &oracle->work;
    bool by_row = call_has(&oracle->call, NORMALIZES_ROWS);
    size_t row = by_row ? index / oracle->params.depth : NOWHERE;
    work->index = index;
    if (!by_row || row != oracle->summed_row) {
        run_step(oracle->steps.locate, oracle->after.locate, oracle);
        run_step(oracle->steps.load, oracle->after.load, oracle);
        run_step(oracle->steps.combine, oracle->after.combine, oracle);
        oracle->summed_row = row;
    }
    run_step(oracle->steps.scale, oracle->after.scale, oracle);
    run_step(oracle->steps.finish, oracle->after.finish, oracle);
    return work;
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

void usual_load(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    op_form form = oracle->params.form;
    if (form == FORM_REAL || form == FORM_FIXED || call_has(call, HAS_MASK)) {
        load_values(oracle, work, 0);
    }
    if (form == FORM_INTEGER || form == FORM_COPY) {
        work->operands[0] = load_operand(oracle, work, work->source, work->at[0][0]);
        work->operands[1] =
            load_operand(oracle, work, 1, call_has(call, MOVES_DATA) ? NOWHERE : work->at[1][0]);
    } else if (call_has(call, IS_BINARY | MULTIPLIES)) {
        load_values(oracle, work, 1);
    }
    if (call_has(call, HAS_MASK)) {
        work->operands[2] = load_operand(oracle, work, 2, work->third_at);
    }
    work->bias = (stored_value){0};
    if (call_has(call, HAS_WEIGHTS) && work->third_at < oracle->counts[2]) {
        work->bias = form == FORM_FIXED ? (stored_value){.integer = oracle->biases[work->third_at]}
                                        : (stored_value){.real = real_bias(oracle, work->third_at)};
    }
}

void usual_combine(const reference *oracle, element *work) {
    if (oracle->params.form == FORM_REAL) {
        real_combine(oracle, work);
    } else if (oracle->params.form == FORM_FIXED) {
        fixed_combine(oracle, work);
    } else {
        work->real = work->operands[0].real;
        work->integer = work->operands[0].integer;
    }
}

void usual_scale(const reference *oracle, element *work) {
    if (oracle->params.form == FORM_REAL) {
        real_scale(oracle, work);
    } else if (oracle->params.form == FORM_FIXED) {
        fixed_scale(oracle, work);
    } else {
        work->scaled = (stored_value){work->real, work->integer};
    }
}

void usual_finish(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    const karat_dtype dtype = oracle->call.output.dtype;
    if (params->form == FORM_REAL) {
        work->stored = finish_real(oracle, work->index, work->scaled.real);
    } else if (params->form == FORM_FIXED) {
        work->stored.integer = clamp_integer(work->scaled.integer + params->output_offset,
                                             params->activation_min, params->activation_max);
    } else if (params->form == FORM_INTEGER) {
        work->stored.integer = clamp_integer(
            clamp_integer(work->scaled.integer, params->integer_min, params->integer_max),
            karat_dtype_lowest(dtype), karat_dtype_highest(dtype));
    } else {
        work->stored = work->scaled;
    }
}

static void load_composed(const reference *oracle, element *work) {
    const karat_tensor *whole = &oracle->composed;
    const size_t at = work->at[0][0];
    work->operands[0] = at < tensor_count(whole) ? stored_get(whole, at) : (stored_value){0};
}

void locate_terms(const reference *oracle, element *work) {
    reference_step *own = definition_of(&oracle->call)->steps.locate;
    work->count = 1;
    work->source = 0;
    work->at[0][0] = work->index;
    if (own != NULL) {
        own(oracle, work);
    }
    work->divisor = work->count;
}

void load_terms(const reference *oracle, element *work) {
    const definition *own = definition_of(&oracle->call);
    (own->steps.load != NULL ? own->steps.load
     : own->compose != NULL  ? load_composed
                             : usual_load)(oracle, work);
}

void combine_terms(const reference *oracle, element *work) {
    reference_step *own = definition_of(&oracle->call)->steps.combine;
    (own != NULL ? own : usual_combine)(oracle, work);
}

void scale_result(const reference *oracle, element *work) {
    reference_step *own = definition_of(&oracle->call)->steps.scale;
    (own != NULL ? own : usual_scale)(oracle, work);
}

void finish_result(const reference *oracle, element *work) {
    reference_step *own = definition_of(&oracle->call)->steps.finish;
    (own != NULL ? own : usual_finish)(oracle, work);
}
