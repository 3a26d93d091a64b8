#include "ops/unary/fixed.h"

#include "ops/fixed_math.h"
#include "ops/pieces.h"
#include <math.h>
#include <stdlib.h>

/* The table that the int16 functions interpolate in. */
static int64_t sigmoid_knot(int64_t i) {
    double around[3];
    for (int k = 0; k < 3; k++) {
        around[k] = 0x1p16 / (1 + portable_exp((double)-(i + k - 1) / 24));
    }
    return i == 255 ? 65535 : llround(around[1] + (2 * around[1] - around[0] - around[2]) / 16);
}

/* 2^16 times the sigmoid at `size / steps` knots, times `steps`. */
static int64_t between_knots(int64_t size, int64_t steps) {
    const int64_t past = size % steps;
    return sigmoid_knot(size / steps) * (steps - past) + sigmoid_knot(size / steps + 1) * past;
}

int32_t sigmoid_q15(int64_t argument) {
    const int64_t size = llabs(argument);
    const int64_t upper = size / 512 >= 255 ? 32767 : rounded_shift(between_knots(size, 512), 10);
    return (int32_t)(argument >= 0 ? upper : 32768 - upper);
}

int32_t tanh_q15(int64_t argument) {
    const int64_t size = llabs(argument);
    const int64_t upper = size / 256 >= 255 ? 65535 : rounded_shift(between_knots(size, 256), 8);
    return (int32_t)(argument >= 0 ? upper - 32768 : 32768 - upper);
}

static bool is_tanh(const op_call *call) {
    return call->op->id == OP_TANH;
}

static bool takes_logistic(const op_call *call) {
    if (call_is_all(call, KARAT_INT16)) {
        return call->inputs[0].quantization.zero_point == 0 &&
               is_quantized_as(&call->output, 0x1p-15F, 0);
    }
    return call_is_all(call, KARAT_INT8) &&
           (is_tanh(call) ? is_quantized_as(&call->output, 0x1p-7F, 0)
                          : is_quantized_as(&call->output, 0x1p-8F, -128));
}

/* To 12288ths. Here alone the shift is to the right, and the multiplier has 16 bits. */
static scaling argument_scaling(const op_call *call) {
    const float scale = call->inputs[0].quantization.scale;
    const float power = (float)portable_log(scale) * (1 / (float)M_LN2);
    const float whole = roundf(power);
    if (fabsf(power - whole) < 1e-3F && (whole == -12 || (whole == -11 && is_tanh(call)))) {
        return (scaling){.multiplier = whole == -12 ? 3 : 6};
    }
    scaling how = {0};
    double multiplier = scale * 12288.0;
    for (; multiplier <= 16383.5 && how.shift < 31; how.shift++) {
        multiplier *= 2;
    }
    how.too_large = multiplier >= 65536;
    how.multiplier = (int32_t)fmin(multiplier, 65535);
    return how;
}

static void resolve_logistic(const op_call *call, pool *memory, resolved *result) {
    if (call->output.dtype == KARAT_INT16) {
        set_scaling(result, argument_scaling(call), memory);
        return;
    }
    scaling how = scaling_of(call->inputs[0].quantization.scale * 0x1p27, call->params.requantize);
    how.too_large = false; /* no input lies within the radius then */
    set_scaling(result, how, memory);
}

/* From here on, an int8 input would not fit Q4.27, and the functions are flat. */
static int32_t radius_of(const scaling *how) {
    return (int32_t)ldexp(15, 27 - KARAT_MAX(how->shift, 0));
}

static void list_logistic(field_list *list) {
    if (list->call->output.dtype == KARAT_INT8) {
        add_integer(list, "input_radius", radius_of(list->values.scalings));
    }
}

/* Of a Q4.27 x, in 256ths and in 128ths. */
static int64_t sigmoid_of_q27(int32_t x) {
    const int64_t upper = fixed_raised(fixed_two_over_one_plus(fixed_exp(-abs(x), 27)), 1);
    return rounded_shift(x == 0 ? 1 << 30 : x > 0 ? upper : INT32_MAX - upper, 23);
}

static int64_t tanh_of_q27(int32_t x) {
    const int64_t size =
        fixed_raised(fixed_two_over_one_plus(fixed_exp(-abs(x), 26)) - (1 << 29), 2);
    return rounded_shift(x == 0 ? 0 : x > 0 ? size : -size, 24);
}

static int64_t logistic(const reference *oracle, int64_t x) {
    const scaling *how = &oracle->params.scalings[0];
    if (oracle->call.output.dtype == KARAT_INT16) {
        const int64_t argument =
            (int64_t)floor(ldexp((double)x * how->multiplier, -how->shift) + 0.5);
        return is_tanh(&oracle->call) ? tanh_q15(argument) : sigmoid_q15(argument);
    }
    if (llabs(x) >= radius_of(how)) {
        return x > 0 ? 256 : -256;
    }
    return (is_tanh(&oracle->call) ? tanh_of_q27 : sigmoid_of_q27)(scaling_apply(how, x));
}

static bool takes_int8(const op_call *call) {
    return call_is_all(call, KARAT_INT8);
}

static void resolve_rsqrt(const op_call *call, pool *memory, resolved *result) {
    const float unit = sqrtf(call->inputs[0].quantization.scale) * call->output.quantization.scale;
    set_scaling(result, scaling_of(1.0 / unit, call->params.requantize), memory);
}

static int64_t rsqrt(const reference *oracle, int64_t x) {
    if (x <= 0) {
        return x == 0 ? INT32_MAX : 0;
    }
    const scaling *how = &oracle->params.scalings[0];
    const scaling root = fixed_inverse_sqrt((int32_t)x);
    return fixed_scaled(fixed_scaled(1, root.multiplier, root.shift + 20, how->rule),
                        how->multiplier, how->shift - 20, how->rule);
}

static void resolve_elu(const op_call *call, pool *memory, resolved *result) {
    set_scaling(result, scaling_of(0, call->params.requantize), memory);
}

static int64_t elu(const reference *oracle, int64_t x) {
    float real = (float)x * oracle->call.inputs[0].quantization.scale;
    if (real < 0) {
        real = evaluate_exactly((exact_function){.of_one = mpfr_exp}, real, 0).rounded - 1;
    }
    const float steps = roundf(real * (1 / oracle->call.output.quantization.scale));
    return encode_steps(&(karat_tensor){.dtype = KARAT_INT32}, 0, steps);
}

static scaling cut_to_16_bits(float factor, karat_requantize rule) {
    scaling how = scaling_of(factor, rule);
    how.multiplier = (int32_t)clamp_integer(rounded_shift(how.multiplier, 16), 0, INT16_MAX);
    return how;
}

static void resolve_hard_swish(const op_call *call, pool *memory, resolved *result) {
    const float fine = call->inputs[0].quantization.scale * 0x1p-7F;
    scaling how = cut_to_16_bits(fine / call->output.quantization.scale, call->params.requantize);
    how.too_large |= how.shift > 0;
    set_scaling(result, how, memory);
    result->alpha_scaling = cut_to_16_bits(fine / 0x3p-15F, call->params.requantize);
}

static int64_t times_q15(int64_t a, int64_t b) {
    return (a * b + (1 << 14)) >> 15;
}

static int64_t raised_in_16_bits(int64_t value, int bits) {
    return clamp_integer(fixed_raised(value, bits), INT16_MIN, INT16_MAX);
}

static int64_t hard_swish(const reference *oracle, int64_t x) {
    const scaling *to_output = &oracle->params.scalings[0];
    const scaling *to_third = &oracle->params.alpha_scaling;
    int64_t third = raised_in_16_bits(128 * x, KARAT_MAX(to_third->shift - 1, 0));
    third = times_q15(third, to_third->multiplier);
    third =
        to_third->shift > 0 ? raised_in_16_bits(third, 1) : rounded_shift(third, -to_third->shift);
    const int64_t gate = (third + 32768) / 2;
    return rounded_shift(gate * times_q15(128 * x, to_output->multiplier) / 32768,
                         -to_output->shift);
}

static void list_hard_swish(field_list *list) {
    add_scaling(list, "alpha_", &list->values.alpha_scaling);
}

const fixed_function fixed_logistic = {takes_logistic, resolve_logistic, logistic, list_logistic};
const fixed_function fixed_rsqrt = {takes_int8, resolve_rsqrt, rsqrt, NULL};
const fixed_function fixed_elu = {takes_int8, resolve_elu, elu, NULL};
const fixed_function fixed_hard_swish = {takes_int8, resolve_hard_swish, hard_swish,
                                         list_hard_swish};
