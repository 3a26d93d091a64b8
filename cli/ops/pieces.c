#include "ops/pieces.h"

#include <math.h>

bool call_is_all(const op_call *call, karat_dtype dtype) {
    bool all = call->output.dtype == dtype;
    for (size_t i = 0; i < call->input_count; i++) {
        all &= call->inputs[i].dtype == dtype;
    }
    return all;
}

bool is_quantized_as(const karat_tensor *tensor, float scale, int32_t zero_point) {
    return fabsf(tensor->quantization.scale - scale) <= 1e-3F * scale &&
           tensor->quantization.zero_point == zero_point;
}

bool holds_indices(const karat_tensor *tensor) {
    return is_plain_integer(tensor) && karat_dtype_bits(tensor->dtype) >= 32;
}

bool asks_for_integers(const op_call *call) {
    return call->params.arithmetic == KARAT_ARITHMETIC_INTEGER;
}

op_form asked_form(const op_call *call, op_form usual) {
    return usual == FORM_FIXED && call_has(call, FIXED_IF_ASKED) && !asks_for_integers(call)
               ? FORM_REAL
               : usual;
}

karat_status check_multipliers(const op_call *call) {
    REQUIRE(check_rescaling(call));
    pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    bool too_large = params.alpha_scaling.too_large || params.input_scalings[0].too_large ||
                     params.input_scalings[1].too_large;
    for (size_t i = 0; i < params.scaling_count; i++) {
        too_large |= params.scalings[i].too_large;
    }
    pool_free(&scratch);
    return too_large ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

karat_status check_copied(const op_call *call, size_t alike) {
    const karat_tensor *x = &call->inputs[0];
    if (x->dtype == KARAT_BIT || x->quantization.scales != NULL) {
        return x->dtype == KARAT_BIT ? KARAT_ERROR_DTYPE : KARAT_ERROR_PER_CHANNEL;
    }
    for (size_t i = 0; i < alike; i++) {
        REQUIRE(tensors_alike(&call->inputs[i], &call->output) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE);
    }
    return KARAT_OK;
}

void locate_row(const reference *oracle, element *work) {
    work->count = oracle->params.depth;
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] = work->index - work->index % work->count + k;
    }
}
