#include "ops/fixed_math.h"
#include "ops/pieces.h"

#include <math.h>
#include <stdlib.h>

enum { GAMMA_ULPS = 8 };

static float negated(float x) {
    return -x;
}

static float unchanged(float x) {
    return x;
}

static float inverse_sqrt(float x) {
    return 1 / sqrtf(x);
}

static float hard_swish(float x) {
    return x * (isnan(x) ? x : fminf(fmaxf(x + 3, 0), 6)) / 6;
}

static int exact_elu(mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t rounding) {
    return mpfr_signbit(x) ? mpfr_expm1(y, x, rounding) : mpfr_set(y, x, rounding);
}

/* Each op is a function that IEEE 754 fixes, or one that kernels give to within so many ULP. */
static const struct {
    float (*plain)(float x);
    approximation near;
} functions[OP_COUNT] = {
    [OP_NEG] = {.plain = negated},
    [OP_ABS] = {.plain = fabsf},
    [OP_CEIL] = {.plain = ceilf},
    [OP_FLOOR] = {.plain = floorf},
    [OP_SQRT] = {.plain = sqrtf},
    [OP_EXP] = {.near = {{.of_one = mpfr_exp}, ELEMENTARY_ULPS, 0}},
    [OP_LOG] = {.near = {{.of_one = mpfr_log}, ELEMENTARY_ULPS, 0}},
    [OP_TANH] = {.near = {{.of_one = mpfr_tanh}, ELEMENTARY_ULPS, 0}},
    /* 1 / (1 + exp(-x)) reaches 0 where the exponential overflows, a little early. */
    [OP_SIGMOID] = {.near = {{.of_one = exact_sigmoid}, ELEMENTARY_ULPS, 0x1p-127}},
    [OP_LGAMMA] = {.near = {{.of_one = exact_lgamma}, GAMMA_ULPS, 0}},
    [OP_DIGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS, 0}},
    [OP_POLYGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS, 0}},
    [OP_CLAMP] = {.plain = unchanged},
    [OP_CONVERT] = {.plain = unchanged},
    [OP_RSQRT] = {inverse_sqrt, {.ulp = ELEMENTARY_ULPS}},
    [OP_ELU] = {.near = {{.of_one = exact_elu}, ELEMENTARY_ULPS, 0}},
    /* x / 6 + 1 / 2 cancels beside -3, where x + 3 does not. */
    [OP_HARD_SWISH] = {hard_swish, {.ulp = ELEMENTARY_ULPS, .abs = 0x1p-22}},
    [OP_SIN] = {.near = {{.of_one = mpfr_sin}, ELEMENTARY_ULPS, 0}},
    [OP_COS] = {.near = {{.of_one = mpfr_cos}, ELEMENTARY_ULPS, 0}},
    [OP_ROUND] = {.plain = rintf},
};

static approximation approximates(op_id op) {
    return functions[op].near;
}

/* The fixed forms, which docs/rounding.md describes. */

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

/* These two are in Q0.15, of an argument in 12288ths. */
static int32_t sigmoid_q15(int64_t argument) {
    const int64_t size = llabs(argument);
    const int64_t upper = size / 512 >= 255 ? 32767 : rounded_shift(between_knots(size, 512), 10);
    return (int32_t)(argument >= 0 ? upper : 32768 - upper);
}

static int32_t tanh_q15(int64_t argument) {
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

static void resolve_logistic(const op_call *call, resolved *result) {
    scaling *how = &result->scalings[0];
    if (call->output.dtype == KARAT_INT16) {
        *how = argument_scaling(call);
    } else {
        *how = scaling_of(call->inputs[0].quantization.scale * 0x1p27, call->params.requantize);
        how->too_large = false; /* no input lies within the radius then */
    }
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

static int64_t fixed_logistic(const reference *oracle, int64_t x) {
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

static void resolve_rsqrt(const op_call *call, resolved *result) {
    const float unit = sqrtf(call->inputs[0].quantization.scale) * call->output.quantization.scale;
    result->scalings[0] = scaling_of(1.0 / unit, call->params.requantize);
}

static int64_t fixed_rsqrt(const reference *oracle, int64_t x) {
    if (x <= 0) {
        return x == 0 ? INT32_MAX : 0;
    }
    const scaling *how = &oracle->params.scalings[0];
    const scaling root = fixed_inverse_sqrt((int32_t)x);
    return fixed_scaled(fixed_scaled(1, root.multiplier, root.shift + 20, how->rule),
                        how->multiplier, how->shift - 20, how->rule);
}

static void resolve_elu(const op_call *call, resolved *result) {
    result->scalings[0] = scaling_of(0, call->params.requantize);
}

static int64_t fixed_elu(const reference *oracle, int64_t x) {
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

static void resolve_hard_swish(const op_call *call, resolved *result) {
    const float fine = call->inputs[0].quantization.scale * 0x1p-7F;
    scaling how = cut_to_16_bits(fine / call->output.quantization.scale, call->params.requantize);
    how.too_large |= how.shift > 0;
    result->scalings[0] = how;
    result->alpha_scaling = cut_to_16_bits(fine / 0x3p-15F, call->params.requantize);
}

static int64_t times_q15(int64_t a, int64_t b) {
    return (a * b + (1 << 14)) >> 15;
}

static int64_t raised_in_16_bits(int64_t value, int bits) {
    return clamp_integer(fixed_raised(value, bits), INT16_MIN, INT16_MAX);
}

static int64_t fixed_hard_swish(const reference *oracle, int64_t x) {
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

static void list_alpha(field_list *list) {
    add_scaling(list, "alpha_", list->values.alpha_scaling);
}

/* The quotient of the scales is rounded to float32. */
static void resolve_abs(const op_call *call, resolved *result) {
    const float factor = call->inputs[0].quantization.scale / call->output.quantization.scale;
    result->scalings[0] = scaling_of(factor, call->params.requantize);
}

static void resolve_leaky_relu(const op_call *call, resolved *result) {
    const float slope = call->inputs[0].quantization.scale * fabsf(call->params.alpha);
    resolve_abs(call, result);
    result->alpha_scaling =
        scaling_of(slope / call->output.quantization.scale, call->params.requantize);
    result->alpha_sign = call->params.alpha < 0 ? -1 : 1;
}

/* What is NULL is as in a plain rescaling. */
typedef struct fixed_form {
    bool (*takes)(const op_call *call); /* these dtypes and this quantization */
    void (*resolve)(const op_call *call, resolved *result);

    /* From x's distance to its zero point, to the output's before the clamp. */
    int64_t (*apply)(const reference *oracle, int64_t x);

    void (*list)(field_list *list);
} fixed_form;

static const fixed_form fixed_forms[OP_COUNT] = {
    [OP_ABS] = {.resolve = resolve_abs},
    [OP_LEAKY_RELU] = {.resolve = resolve_leaky_relu, .list = list_alpha},
    [OP_TANH] = {takes_logistic, resolve_logistic, fixed_logistic, list_logistic},
    [OP_SIGMOID] = {takes_logistic, resolve_logistic, fixed_logistic, list_logistic},
    [OP_RSQRT] = {takes_int8, resolve_rsqrt, fixed_rsqrt, NULL},
    [OP_ELU] = {takes_int8, resolve_elu, fixed_elu, NULL},
    [OP_HARD_SWISH] = {takes_int8, resolve_hard_swish, fixed_hard_swish, list_alpha},
};

static bool suits_own_form(const op_call *call) {
    return fixed_forms[call->op->id].takes == NULL || fixed_forms[call->op->id].takes(call);
}

/* Quantized per tensor, in at most 32 bits. */
static bool is_rescalable(const karat_tensor *tensor) {
    return tensor->quantization.scale > 0 && tensor->quantization.scales == NULL &&
           tensor->dtype != KARAT_INT64;
}

static op_form form(const op_call *call, op_form usual) {
    const karat_tensor *x = &call->inputs[0];
    if (call->op->id == OP_CAST) {
        return FORM_COPY;
    }
    if (call_has(call, CONVERTS) && is_plain_integer(x) && is_plain_integer(&call->output)) {
        return FORM_INTEGER;
    }
    if (call_has(call, CONVERTS) && asks_for_integers(call) && is_rescalable(x) &&
        is_rescalable(&call->output) && call->params.requantize != KARAT_REQUANTIZE_DEQUANTIZE) {
        return FORM_FIXED;
    }
    /* What was asked for is refused if it does not suit, and not replaced. */
    return call_has(call, FIXED_IF_ASKED) || suits_own_form(call) ? usual : FORM_REAL;
}

/* A limit between two integers moves inward, by `to_whole`. */
static int64_t integer_limit(op_number limit, float (*to_whole)(float)) {
    const karat_tensor whole = {.dtype = KARAT_INT64};
    return limit.is_integer ? limit.integer : encode_steps(&whole, 0, to_whole(limit.real));
}

static karat_status measure(const op_call *call, resolved *result) {
    result->shape = call->inputs[0].shape;
    result->real_min = call->params.min.real;
    result->real_max = call->params.max.real;
    result->integer_min = integer_limit(call->params.min, ceilf);
    result->integer_max = integer_limit(call->params.max, floorf);
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    const op_params *params = &call->params;
    const op_form used = call_form(call);
    if (used == FORM_FIXED) {
        return suits_own_form(call) ? KARAT_OK : KARAT_ERROR_INTEGER_FORM;
    }
    if (used == FORM_INTEGER
            ? integer_limit(params->min, ceilf) > integer_limit(params->max, floorf)
            : params->min.real > params->max.real) {
        return KARAT_ERROR_MIN_ABOVE_MAX;
    }
    const bool unordered = used != FORM_INTEGER && isunordered(params->min.real, params->max.real);
    return unordered || params->n < 0 || params->n > KARAT_MAX_POLYGAMMA_ORDER
               ? KARAT_ERROR_PARAMETER
               : KARAT_OK;
}

static void resolve_fixed(const op_call *call, resolved *result) {
    if (fixed_forms[call->op->id].resolve != NULL) {
        fixed_forms[call->op->id].resolve(call, result);
    }
}

static void cast(const reference *oracle, element *work) {
    const stored_value x = work->operands[0];
    const karat_dtype to = oracle->call.output.dtype;
    const bool is_float = karat_dtype_is_float(oracle->call.inputs[0].dtype);
    if (karat_dtype_is_float(to)) {
        work->real = round_to_dtype(is_float ? x.real : (float)x.integer, to);
    } else if (dtype_is_truth(to)) {
        work->integer = x.real != 0 || x.integer != 0;
    } else {
        const karat_tensor wide = {.dtype = to == KARAT_INT64 ? to : KARAT_INT32};
        const int64_t whole = is_float ? encode_steps(&wide, 0, truncf((float)x.real)) : x.integer;
        work->integer =
            to == KARAT_UINT8 ? whole & 0xff : wrap_to_bits(whole, (int)karat_dtype_bits(to));
    }
}

/* A float does not hold every int32, so such a term is read again. */
static void combine_fixed(const reference *oracle, element *work) {
    const karat_tensor *x = &oracle->call.inputs[0];
    work->integer = (int64_t)work->terms[0][0];
    if (x->dtype == KARAT_INT32 && work->at[0][0] < oracle->counts[0]) {
        work->integer = wrap_to_bits(
            tensor_get_integer(x, work->at[0][0]) + oracle->params.input_offsets[0], 32);
    }
    work->integer = oracle->call.op->id == OP_ABS ? llabs(work->integer) : work->integer;
}

static void combine_real(const reference *oracle, element *work) {
    const op_params *params = &oracle->call.params;
    const op_id op = oracle->call.op->id;
    const float x = work->terms[0][0];
    if (op == OP_LEAKY_RELU) {
        work->real = x > 0 ? x : x * params->alpha;
    } else if (functions[op].plain != NULL) {
        work->real = functions[op].plain(x);
    } else {
        work->real = evaluate_exactly(functions[op].near.exact, x, (float)params->n).rounded;
    }
}

static void combine_integer(const reference *oracle, element *work) {
    const op_id op = oracle->call.op->id;
    work->integer = work->operands[0].integer;
    if (op == OP_NEG || (op == OP_ABS && work->integer < 0)) {
        work->integer = wrap_to_bits((int64_t)(0 - (uint64_t)work->integer),
                                     (int)karat_dtype_bits(oracle->call.output.dtype));
    }
}

static void scale_fixed(const reference *oracle, element *work) {
    const fixed_form *own = &fixed_forms[oracle->call.op->id];
    if (own->apply != NULL) {
        work->scaled.integer = own->apply(oracle, work->integer);
    } else {
        fixed_scale(oracle, work);
    }
}

static void list_arithmetic(field_list *list) {
    const fixed_form *own = &fixed_forms[list->call->op->id];
    if (own->list != NULL && list->values.form == FORM_FIXED) {
        own->list(list);
    }
}

const definition unary_definition = {
    .measure = measure,
    .check = check,
    .form = form,
    .resolve_fixed = resolve_fixed,
    .locate = locate_broadcast,
    .steps[FORM_REAL].combine = combine_real,
    .steps[FORM_FIXED] = {.combine = combine_fixed, .scale = scale_fixed},
    .steps[FORM_INTEGER].combine = combine_integer,
    .steps[FORM_COPY].combine = cast,
    .approximates = approximates,
    .list_arithmetic = list_arithmetic,
};
