#include "oracle/definition.h"

#include <math.h>

bool is_large_integer(const karat_tensor *tensor) {
    return is_plain_integer(tensor) && karat_dtype_bits(tensor->dtype) >= 32;
}

bool asks_for_integers(const op_call *call) {
    return call->params.arithmetic == KARAT_ARITHMETIC_INTEGER;
}

/* Only an op with weights has a fixed form for per-channel scales. */
static bool suits_fixed_form(const op_call *call, const karat_tensor *tensor) {
    return karat_dtype_bits(tensor->dtype) <= 16 && karat_tensor_is_quantized(tensor) &&
           (call_has(call, HAS_WEIGHTS) || tensor->quantization.scales == NULL);
}

static op_form usual_form(const op_call *call) {
    if (!call_has(call, COMPUTES)) {
        return FORM_COPY;
    }
    const bool compares = call_has(call, COMPARES);
    bool fixed = call_has(call, HAS_FIXED_FORM) &&
                 (asks_for_integers(call) || !call_has(call, FIXED_IF_ASKED)) &&
                 call->params.requantize != KARAT_REQUANTIZE_DEQUANTIZE &&
                 (compares || suits_fixed_form(call, &call->output));
    bool integer =
        call_has(call, HAS_INTEGER_FORM) && (compares || is_large_integer(&call->output));
    for (size_t i = 0; i < (call_has(call, HAS_WEIGHTS) ? 2 : call->input_count); i++) {
        fixed = fixed && suits_fixed_form(call, &call->inputs[i]);
        integer = integer && is_large_integer(&call->inputs[i]);
    }
    return fixed ? FORM_FIXED : integer ? FORM_INTEGER : FORM_REAL;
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

static int32_t stored_limit(const karat_tensor *output, float limit) {
    const karat_quantization *quantization = &output->quantization;
    float steps = roundf(limit / (quantization->scale > 0 ? quantization->scale : 1));
    double lowest = fmax((double)karat_dtype_lowest(output->dtype), INT32_MIN);
    double highest = fmin((double)karat_dtype_highest(output->dtype), INT32_MAX);
    return (int32_t)fmin(fmax((double)steps + quantization->zero_point, lowest), highest);
}

static void resolve_weight_offsets(const op_call *call, pool *memory, resolved *result) {
    const int32_t *zero_points =
        result->form == FORM_FIXED ? call->inputs[1].quantization.zero_points : NULL;
    result->weight_offsets = pool_alloc(memory, result->output_channels, sizeof(int32_t));
    for (size_t c = 0; c < result->output_channels; c++) {
        result->weight_offsets[c] = zero_points ? -zero_points[c] : result->input_offsets[1];
    }
}

static void resolve_scalings(const op_call *call, pool *memory, resolved *result) {
    const double factor =
        (double)call->inputs[0].quantization.scale / call->output.quantization.scale;
    result->scaling_count = call_has(call, HAS_WEIGHTS) ? result->output_channels : 1;
    /* With room for a second, and for a first where there are no channels. */
    result->scalings = pool_alloc(memory, result->scaling_count + 1, sizeof(scaling));
    result->scalings[0] = scaling_of(factor, call->params.requantize);
    if (definition_of(call)->resolve_fixed != NULL) {
        definition_of(call)->resolve_fixed(call, result);
    }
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
    definition_of(call)->measure(call, &result);
    if (call_has(call, HAS_WEIGHTS)) {
        resolve_weight_offsets(call, memory, &result);
    }
    if (result.form == FORM_FIXED) {
        resolve_scalings(call, memory, &result);
    }
    result.activation_min = stored_limit(&call->output, result.real_min);
    result.activation_max = stored_limit(&call->output, result.real_max);
    return result;
}
