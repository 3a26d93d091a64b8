#include "oracle/definition.h"

#include <math.h>

static bool is_plain_wide(const karat_tensor *tensor) {
    return is_plain_integer(tensor) && karat_dtype_bits(tensor->dtype) >= 32;
}

bool is_fixed_point(const karat_tensor *tensor) {
    return karat_dtype_bits(tensor->dtype) <= 16 && karat_tensor_is_quantized(tensor);
}

static op_form usual_form(const op_call *call) {
    const bool weighted = call_has(call, HAS_WEIGHTS);
    bool fixed = call_has(call, HAS_FIXED_FORM) && is_fixed_point(&call->output) &&
                 call->params.requantize != KARAT_REQUANTIZE_DEQUANTIZE &&
                 (weighted || call->output.quantization.scales == NULL);
    bool integer = call_has(call, HAS_INTEGER_FORM) &&
                   (call_has(call, COMPARES) || is_plain_wide(&call->output));
    for (size_t i = 0; i < (weighted ? 2 : call->input_count); i++) {
        const karat_tensor *input = &call->inputs[i];
        fixed &= is_fixed_point(input) && (weighted || input->quantization.scales == NULL);
        integer &= is_plain_wide(input);
    }
    return !call_has(call, COMPUTES) ? FORM_COPY
           : fixed                   ? FORM_FIXED
           : integer                 ? FORM_INTEGER
                                     : FORM_REAL;
}

op_form call_form(const op_call *call) {
    const definition *own = definition_of(call);
    return own->form != NULL ? own->form(call, usual_form(call)) : usual_form(call);
}

bool call_is_wide(const op_call *call) {
    return call_has(call, MULTIPLIES) && call_has(call, FOLDS_TERMS) &&
           call->inputs[0].dtype == KARAT_INT16 &&
           (call->input_count < 3 || call->inputs[2].dtype != KARAT_INT32);
}

void set_scaling(resolved *result, scaling how, pool *memory) {
    result->scalings = pool_copy(memory, &how, sizeof how);
    result->scaling_count = 1;
}

void resolve_rows(const karat_shape *x, resolved *result) {
    result->depth = x->rank > 0 ? x->sizes[x->rank - 1] : 1;
    result->batches = x->rank > 0 ? shape_product(x, 0, x->rank - 1) : 1;
}

static int32_t stored_limit(const karat_tensor *output, float limit) {
    const karat_quantization *quantization = &output->quantization;
    float steps = roundf(limit / (quantization->scale > 0 ? quantization->scale : 1));
    double lowest = fmax((double)karat_dtype_lowest(output->dtype), INT32_MIN);
    double highest = fmin((double)karat_dtype_highest(output->dtype), INT32_MAX);
    return (int32_t)fmin(fmax((double)steps + quantization->zero_point, lowest), highest);
}

resolved resolve_parameters(const op_call *call, pool *memory) {
    static const struct {
        float real[2];
        int64_t integer[2];
    } limits[] = {
        [KARAT_ACTIVATION_NONE] = {{-INFINITY, INFINITY}, {INT64_MIN, INT64_MAX}},
        [KARAT_ACTIVATION_RELU] = {{0, INFINITY}, {0, INT64_MAX}},
        [KARAT_ACTIVATION_RELU6] = {{0, 6}, {0, 6}},
        [KARAT_ACTIVATION_RELU_N1_TO_1] = {{-1, 1}, {-1, 1}},
    };
    resolved result = {
        .form = call_form(call),
        .averages = call_has(call, AVERAGES),
        .real_min = limits[call->params.activation].real[0],
        .real_max = limits[call->params.activation].real[1],
        .integer_min = limits[call->params.activation].integer[0],
        .integer_max = limits[call->params.activation].integer[1],
        .output_offset = call->output.quantization.zero_point,
    };
    for (size_t i = 0; i < 2 && i < call->input_count; i++) {
        int64_t offset = -(int64_t)call->inputs[i].quantization.zero_point;
        result.input_offsets[i] = (int32_t)wrap_to_bits(offset, 32);
    }
    if (definition_of(call)->resolve != NULL) {
        definition_of(call)->resolve(call, memory, &result);
    }
    if (result.form == FORM_FIXED && result.scalings == NULL) {
        const double factor =
            (double)call->inputs[0].quantization.scale / call->output.quantization.scale;
        set_scaling(&result, scaling_of(factor, call->params.requantize), memory);
    }
    result.activation_min = stored_limit(&call->output, result.real_min);
    result.activation_max = stored_limit(&call->output, result.real_max);
    return result;
}
