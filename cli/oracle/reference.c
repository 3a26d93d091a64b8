#include "oracle/forms.h"

#include <math.h>

cell cell_get(const karat_tensor *tensor, size_t index) {
    return karat_dtype_is_float(tensor->dtype)
               ? (cell){.real = tensor_get(tensor, index)}
               : (cell){.integer = tensor_get_integer(tensor, index)};
}

void cell_set(karat_tensor *tensor, size_t index, cell value) {
    if (karat_dtype_is_float(tensor->dtype)) {
        /* Machines differ in the sign of the NaN that they make. */
        tensor_set(tensor, index, isnan(value.real) ? NAN : value.real);
    } else {
        tensor_set_integer(tensor, index, value.integer);
    }
}

double cell_number(cell value, karat_dtype dtype) {
    return karat_dtype_is_float(dtype) ? value.real : (double)value.integer;
}

void reference_decode(reference *oracle, size_t input, pool *memory) {
    const karat_tensor *tensor = &oracle->call.inputs[input];
    op_form form = oracle->params.form;
    bool is_mask = oracle->call.op->family == FAMILY_WHERE && input == 0;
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

/* A pool's window may be far larger than its image, and has terms only where they overlap. */
static size_t most_terms(const reference *oracle) {
    const resolved *params = &oracle->params;
    switch (oracle->call.op->family) {
    case FAMILY_POOL:
        return oracle->counts[0] > 0 ? (size_t)(params->window[0].input * params->window[1].input)
                                     : 0;
    case FAMILY_LOSS:
        return params->batches;
    default:
        return tensor_count(&oracle->call.output) > 0 ? params->depth : 0;
    }
}

reference reference_open(const op_call *call, pool *memory) {
    reference oracle = {
        .call = *call,
        .params = resolve_parameters(call, memory),
        .steps = {locate_terms, load_terms, combine_terms, scale_result, finish_result},
        .summed_row = NOWHERE,
    };
    for (size_t i = 0; i < 3 && i < call->input_count; i++) {
        reference_decode(&oracle, i, memory);
    }
    for (size_t i = 0; i < 2; i++) {
        oracle.work.at[i] = pool_alloc(memory, most_terms(&oracle) + 1, sizeof(size_t));
        oracle.work.terms[i] = pool_alloc(memory, most_terms(&oracle) + 1, sizeof(float));
    }
    if (call->op->family == FAMILY_POOL) {
        /* The fixed pools work on stored values. */
        oracle.params.input_offsets[0] = oracle.params.output_offset = 0;
    }
    return oracle;
}

const element *reference_compute(reference *oracle, size_t index) {
    element *work = &oracle->work;
    bool by_row = oracle->call.op->family == FAMILY_SOFTMAX;
    size_t row = by_row ? index / oracle->params.depth : NOWHERE;
    work->index = index;
    if (!by_row || row != oracle->summed_row) {
        oracle->steps.locate(oracle, work);
        oracle->steps.load(oracle, work);
        oracle->steps.combine(oracle, work);
        oracle->summed_row = row;
    }
    oracle->steps.scale(oracle, work);
    oracle->steps.finish(oracle, work);
    return work;
}

/* What pad and where_zeros put where there is nothing to copy. */
static cell fill_cell(const reference *oracle, size_t index) {
    const karat_tensor *output = &oracle->call.output;
    const op_number *value = &oracle->call.params.value;
    if (value->is_integer && is_plain_integer(output)) {
        return (cell){.integer = clamp_integer(value->integer, karat_dtype_lowest(output->dtype),
                                               karat_dtype_highest(output->dtype))};
    }
    return encode_real(output, index, value->real);
}

static cell load_cell(const reference *oracle, const element *work, size_t input, size_t at) {
    bool exists =
        input < oracle->call.input_count &&
        at < (input < 3 ? oracle->counts[input] : tensor_count(&oracle->call.inputs[input]));
    if (exists) {
        return cell_get(&oracle->call.inputs[input], at);
    }
    return oracle->params.form == FORM_COPY ? fill_cell(oracle, work->index) : (cell){0};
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
        bool is_weight = input == 1 && oracle->call.op->family == FAMILY_LINEAR;
        offset = (float)(is_weight ? params->weight_offsets[work->channel]
                                   : params->input_offsets[input]);
    }
    for (size_t k = 0; k < count; k++) {
        terms[k] = at[k] < size ? values[at[k]] + offset : 0;
    }
}

void load_terms(const reference *oracle, element *work) {
    op_form form = oracle->params.form;
    op_family family = oracle->call.op->family;
    if (form == FORM_REAL || form == FORM_FIXED || family == FAMILY_WHERE) {
        load_values(oracle, work, 0);
    }
    if (form == FORM_INTEGER || form == FORM_COPY) {
        work->cells[0] = load_cell(oracle, work, work->source, work->at[0][0]);
        work->cells[1] =
            load_cell(oracle, work, 1, family == FAMILY_LAYOUT ? NOWHERE : work->at[1][0]);
    } else if (oracle->call.input_count > 1 && family != FAMILY_LOSS) {
        load_values(oracle, work, 1);
    }
    if (family == FAMILY_WHERE) {
        work->cells[2] = load_cell(oracle, work, 2, work->third_at);
    }
    work->bias = (cell){0};
    if (family == FAMILY_LINEAR && work->third_at < oracle->counts[2]) {
        work->bias = form == FORM_FIXED ? (cell){.integer = oracle->biases[work->third_at]}
                                        : (cell){.real = real_bias(oracle, work->third_at)};
    }
}

void combine_terms(const reference *oracle, element *work) {
    op_family family = oracle->call.op->family;
    if (family == FAMILY_SOFTMAX) {
        softmax_combine(oracle, work);
    } else if (oracle->params.form == FORM_REAL) {
        real_combine(oracle, work);
    } else if (oracle->params.form == FORM_FIXED) {
        fixed_combine(oracle, work);
    } else if (oracle->params.form == FORM_INTEGER) {
        integer_combine(oracle, work);
    } else {
        cell chosen = work->cells[family == FAMILY_LAYOUT ? 0 : work->terms[0][0] > 0 ? 1 : 2];
        work->real = chosen.real;
        work->integer = chosen.integer;
    }
}

void scale_result(const reference *oracle, element *work) {
    if (oracle->call.op->family == FAMILY_SOFTMAX) {
        softmax_scale(oracle, work);
    } else if (oracle->params.form == FORM_REAL) {
        real_scale(oracle, work);
    } else if (oracle->params.form == FORM_FIXED) {
        fixed_scale(oracle, work);
    } else {
        work->scaled = (cell){work->real, work->integer};
    }
}

/* A limit between two integers moves inward, by `to_whole`. */
static int64_t integer_limit(const op_number *limit, float (*to_whole)(float)) {
    const karat_tensor whole = {.dtype = KARAT_INT64};
    return limit->is_integer ? limit->integer : encode_steps(&whole, 0, to_whole(limit->real));
}

static int64_t finish_integer(const reference *oracle, int64_t value) {
    const op_call *call = &oracle->call;
    int64_t lowest = karat_dtype_lowest(call->output.dtype);
    int64_t highest = karat_dtype_highest(call->output.dtype);
    op_number min = {.real = oracle->params.real_min};
    op_number max = {.real = oracle->params.real_max};
    if (call->op->id == OP_CLAMP) {
        min = call->params.min;
        max = call->params.max;
    }
    int64_t limited = clamp_integer(value, integer_limit(&min, ceilf), integer_limit(&max, floorf));
    return clamp_integer(limited, lowest, highest);
}

void finish_result(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    if (params->form == FORM_REAL) {
        work->stored = finish_real(oracle, work->index, work->scaled.real);
    } else if (params->form == FORM_FIXED) {
        work->stored.integer = clamp_integer(work->scaled.integer + params->output_offset,
                                             params->activation_min, params->activation_max);
    } else if (params->form == FORM_INTEGER) {
        work->stored.integer = finish_integer(oracle, work->scaled.integer);
    } else {
        work->stored = work->scaled;
    }
}
