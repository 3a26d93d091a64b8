/* The fixed-point form, as docs/rounding.md describes it. */
#include "oracle/forms.h"

#include <math.h>
#include <stdlib.h>

int accumulator_bits(const reference *oracle) {
    return oracle->params.scalings[0].wide ? 64 : 32;
}

/* Converters round the product of the two scales in several ways, so a near scale is the same. */
static bool bias_is_in_units(const reference *oracle) {
    enum { NEAR_ULPS = 8192 };
    const karat_tensor *bias = &oracle->call.inputs[2];
    bool in_units = karat_dtype_is_integer(bias->dtype);
    for (size_t c = 0; c < oracle->counts[2] && karat_tensor_is_quantized(bias); c++) {
        float scales[2] = {tensor_scale_at(bias, c), bias_unit(oracle, c)};
        const karat_tensor pair = {.shape = {1, {2}}, .data = scales};
        in_units &= tensor_zero_point_at(bias, c) == 0 &&
                    llabs(tensor_float_rank(&pair, 0) - tensor_float_rank(&pair, 1)) <= NEAR_ULPS;
    }
    return in_units;
}

const int64_t *fixed_biases(const reference *oracle, pool *memory) {
    const karat_tensor *bias = &oracle->call.inputs[2];
    int64_t *biases = pool_alloc(memory, oracle->counts[2], sizeof(int64_t));
    bool in_units = bias_is_in_units(oracle);
    for (size_t c = 0; c < oracle->counts[2]; c++) {
        karat_tensor sum = {.dtype = accumulator_bits(oracle) == 64 ? KARAT_INT64 : KARAT_INT32};
        biases[c] =
            in_units ? tensor_get_integer(bias, c)
                     : encode_steps(&sum, 0, roundf(decode_real(bias, c) / bias_unit(oracle, c)));
    }
    return biases;
}

static int64_t fixed_dot(const element *work) {
    uint64_t sum = (uint64_t)work->bias.integer;
    for (size_t k = 0; k < work->count; k++) {
        sum += (uint64_t)((int64_t)work->terms[0][k] * (int64_t)work->terms[1][k]);
    }
    return (int64_t)sum;
}

static int64_t fixed_fold(const element *work, bool takes_maximum) {
    int64_t sum = 0;
    int64_t largest = INT32_MIN;
    for (size_t k = 0; k < work->count; k++) {
        int64_t term = (int64_t)work->terms[0][k];
        sum += term;
        largest = term > largest ? term : largest;
    }
    return takes_maximum ? largest : sum;
}

void fixed_combine(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    int64_t total = call_has(call, MULTIPLIES) ? fixed_dot(work)
                                               : fixed_fold(work, call_has(call, TAKES_EXTREME));
    work->integer = wrap_to_bits(total, accumulator_bits(oracle));
}

const scaling *element_scaling(const reference *oracle, const element *work) {
    const resolved *params = &oracle->params;
    if (params->alpha_sign != 0 && work->integer < 0) {
        return &params->alpha_scaling;
    }
    return &params->scalings[params->scaling_count > 1 ? work->channel : 0];
}

int64_t element_sign(const reference *oracle, const element *work) {
    return oracle->params.alpha_sign < 0 && work->integer < 0 ? -1 : 1;
}

void fixed_scale(const reference *oracle, element *work) {
    int64_t total = work->integer;
    if (call_has(&oracle->call, RESCALES)) {
        work->scaled.integer =
            element_sign(oracle, work) * scaling_apply(element_scaling(oracle, work), total);
    } else {
        int64_t count = oracle->params.averages && work->divisor > 0 ? (int64_t)work->divisor : 1;
        work->scaled.integer = (total > 0 ? total + count / 2 : total - count / 2) / count;
    }
}

void fixed_finish(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    work->stored.integer = clamp_integer(work->scaled.integer + params->output_offset,
                                         params->activation_min, params->activation_max);
}
