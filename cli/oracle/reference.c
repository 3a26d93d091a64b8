#include "oracle/definition.h"

static void take_first(const reference *oracle, element *work) {
    (void)oracle;
    work->real = work->operands[0].real;
    work->integer = work->operands[0].integer;
}

static void leave_unscaled(const reference *oracle, element *work) {
    (void)oracle;
    work->scaled = (stored_value){work->real, work->integer};
}

static void integer_finish(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    const karat_dtype dtype = oracle->call.output.dtype;
    work->stored.integer =
        clamp_integer(clamp_integer(work->scaled.integer, params->integer_min, params->integer_max),
                      karat_dtype_lowest(dtype), karat_dtype_highest(dtype));
}

static void copy_finish(const reference *oracle, element *work) {
    (void)oracle;
    work->stored = work->scaled;
}

void locate_terms(const reference *oracle, element *work) {
    reference_step *own = definition_of(&oracle->call)->locate;
    work->count = 1;
    work->source = 0;
    work->at[0][0] = work->index;
    if (own != NULL) {
        own(oracle, work);
    }
    work->divisor = work->count;
}

static const reference_steps usual_steps[FORM_COUNT] = {
    [FORM_REAL] = {locate_terms, load_numbers, real_combine, real_scale, real_finish},
    [FORM_FIXED] = {locate_terms, load_numbers, fixed_combine, fixed_scale, fixed_finish},
    [FORM_INTEGER] = {locate_terms, load_operands, take_first, leave_unscaled, integer_finish},
    [FORM_COPY] = {locate_terms, load_operands, take_first, leave_unscaled, copy_finish},
};

static reference_steps choose_steps(const definition *family, op_form form) {
    const own_steps *own = &family->steps[form];
    reference_steps steps = usual_steps[form];
    steps.load = own->load != NULL ? own->load : steps.load;
    steps.combine = own->combine != NULL ? own->combine : steps.combine;
    steps.scale = own->scale != NULL ? own->scale : steps.scale;
    return steps;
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
        .summed_row = NOWHERE,
        .output = output,
    };
    KARAT_SWAP(oracle.call.outputs[0], oracle.call.outputs[output]);
    if (definition_of(call)->compose != NULL) {
        oracle.params.form = FORM_COPY;
        reference_compose(&oracle, &(composer){.memory = memory});
    }
    oracle.steps = choose_steps(definition_of(call), oracle.params.form);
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
