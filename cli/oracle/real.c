/* The real form: operands are float32, sums are taken in float64 and rounded once. */
#include "oracle/forms.h"

#include <float.h>
#include <math.h>

float decode_real(const karat_tensor *tensor, size_t index) {
    if (karat_dtype_is_float(tensor->dtype)) {
        return (float)tensor_get(tensor, index);
    }
    int64_t stored = tensor_get_integer(tensor, index);
    int32_t zero_point = tensor_zero_point_at(tensor, index);
    int64_t steps = 0;
    if (__builtin_sub_overflow(stored, zero_point, &steps)) {
        steps = stored; /* float32 cannot tell them apart at that size */
    }
    return (float)steps * tensor_scale_at(tensor, index);
}

int64_t encode_steps(const karat_tensor *tensor, size_t index, float steps) {
    float bounded = isnan(steps) ? 0 : fminf(fmaxf(steps, -0x1p64F), 0x1p64F);
    __int128 stored = (__int128)bounded + tensor_zero_point_at(tensor, index);
    int64_t lowest = karat_dtype_lowest(tensor->dtype);
    int64_t highest = karat_dtype_highest(tensor->dtype);
    return stored < lowest ? lowest : stored > highest ? highest : (int64_t)stored;
}

stored_value encode_real(const karat_tensor *tensor, size_t index, float value) {
    if (karat_dtype_is_float(tensor->dtype)) {
        return (stored_value){.real = round_to_dtype(value, tensor->dtype)};
    }
    if (!karat_dtype_is_integer(tensor->dtype)) {
        return (stored_value){.integer = value != 0};
    }
    float steps = roundf(value / tensor_scale_at(tensor, index));
    return (stored_value){.integer = encode_steps(tensor, index, steps)};
}

float activate_real(const resolved *params, float value) {
    float raised = value < params->real_min ? params->real_min : value;
    return raised > params->real_max ? params->real_max : raised;
}

stored_value store_real(const reference *oracle, size_t index, double value) {
    return encode_real(&oracle->call.output, index, activate_real(&oracle->params, (float)value));
}

float bias_unit(const reference *oracle, size_t channel) {
    const karat_tensor *weights = &oracle->call.inputs[1];
    float x = oracle->call.inputs[0].quantization.scale;
    float w = tensor_channel_scale(weights, channel % tensor_channel_count(weights));
    return (x > 0 ? x : 1) * (w > 0 ? w : 1);
}

float real_bias(const reference *oracle, size_t channel) {
    bool inherits = is_plain_integer(&oracle->call.inputs[2]);
    return oracle->values[2][channel] * (inherits ? bias_unit(oracle, channel) : 1);
}

static double real_dot(const element *work) {
    float bias = (float)work->bias.real;
    double sum = bias;
    double magnitude = fabs(sum);
    for (size_t k = 0; k < work->count; k++) {
        double product = (double)work->terms[0][k] * work->terms[1][k];
        sum += product;
        magnitude += fabs(product);
    }
    if (magnitude < FLT_MAX / 2) {
        return sum;
    }

    /* Whether float32 overflows on the way depends on the order: take the plain one's word. */
    float chain = bias;
    for (size_t k = 0; k < work->count; k++) {
        chain = fmaf(work->terms[0][k], work->terms[1][k], chain);
    }
    return isfinite(chain) && isfinite((float)sum) ? sum : chain;
}

static double real_sum(const element *work) {
    double sum = 0;
    for (size_t k = 0; k < work->count; k++) {
        sum += work->terms[0][k];
    }
    return isinf((float)sum) ? (float)sum : sum;
}

float real_larger(float a, float b) {
    if (isnan(a) || isnan(b)) {
        return NAN;
    }
    return a > b || (a == b && signbit(b)) ? a : b;
}

static float real_maximum(const element *work) {
    float largest = -INFINITY;
    for (size_t k = 0; k < work->count; k++) {
        largest = real_larger(largest, work->terms[0][k]);
    }
    return largest;
}

void real_combine(const reference *oracle, element *work) {
    work->real = call_has(&oracle->call, MULTIPLIES)      ? real_dot(work)
                 : call_has(&oracle->call, TAKES_EXTREME) ? real_maximum(work)
                                                          : real_sum(work);
}

void real_scale(const reference *oracle, element *work) {
    work->scaled.real = work->real / (oracle->params.averages ? (double)work->divisor : 1);
}

void real_finish(const reference *oracle, element *work) {
    work->stored = store_real(oracle, work->index, work->scaled.real);
}
