#include "ops/pieces.h"
#include "ops/unary/fixed.h"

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
    const fixed_function *fixed;
} functions[OP_COUNT] = {
    [OP_NEG] = {.plain = negated},
    [OP_ABS] = {.plain = fabsf},
    [OP_CEIL] = {.plain = ceilf},
    [OP_FLOOR] = {.plain = floorf},
    [OP_SQRT] = {.plain = sqrtf},
    [OP_EXP] = {.near = {{.of_one = mpfr_exp}, ELEMENTARY_ULPS, 0}},
    [OP_LOG] = {.near = {{.of_one = mpfr_log}, ELEMENTARY_ULPS, 0}},
    [OP_TANH] = {.near = {{.of_one = mpfr_tanh}, ELEMENTARY_ULPS, 0}, &fixed_logistic},
    /* 1 / (1 + exp(-x)) reaches 0 where the exponential overflows, a little early. */
    [OP_SIGMOID] = {.near = {{.of_one = exact_sigmoid}, ELEMENTARY_ULPS, 0x1p-127},
                    &fixed_logistic},
    [OP_LGAMMA] = {.near = {{.of_one = exact_lgamma}, GAMMA_ULPS, 0}},
    [OP_DIGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS, 0}},
    [OP_POLYGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS, 0}},
    [OP_CLAMP] = {.plain = unchanged},
    [OP_LEAKY_RELU] = {.plain = unchanged},
    [OP_CONVERT] = {.plain = unchanged},
    [OP_RSQRT] = {inverse_sqrt, {.ulp = ELEMENTARY_ULPS}, &fixed_rsqrt},
    [OP_ELU] = {.near = {{.of_one = exact_elu}, ELEMENTARY_ULPS, 0}, &fixed_elu},
    /* x / 6 + 1 / 2 cancels beside -3, where x + 3 does not. */
    [OP_HARD_SWISH] = {hard_swish, {.ulp = ELEMENTARY_ULPS, .abs = 0x1p-22}, &fixed_hard_swish},
    [OP_SIN] = {.near = {{.of_one = mpfr_sin}, ELEMENTARY_ULPS, 0}},
    [OP_COS] = {.near = {{.of_one = mpfr_cos}, ELEMENTARY_ULPS, 0}},
    [OP_ROUND] = {.plain = rintf},
};

static approximation approximates(op_id op) {
    return functions[op].near;
}

/* Quantized per tensor, in at most 32 bits. */
static bool is_rescalable(const karat_tensor *tensor) {
    return tensor->quantization.scale > 0 && tensor->quantization.scales == NULL &&
           tensor->dtype != KARAT_INT64;
}

static op_form form(const op_call *call, op_form usual) {
    const karat_tensor *x = &call->inputs[0];
    const fixed_function *own = functions[call->op->id].fixed;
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
    return own != NULL && !call_has(call, FIXED_IF_ASKED) && !own->takes(call)
               ? FORM_REAL
               : asked_form(call, usual);
}

/* A limit between two integers moves inward, by `to_whole`. */
static int64_t integer_limit(op_number limit, float (*to_whole)(float)) {
    const karat_tensor whole = {.dtype = KARAT_INT64};
    return limit.is_integer ? limit.integer : encode_steps(&whole, 0, to_whole(limit.real));
}

static karat_status check(const op_call *call) {
    const op_params *params = &call->params;
    const fixed_function *own = functions[call->op->id].fixed;
    if (own != NULL && call_is_fixed(call)) {
        return own->takes(call) ? check_multipliers(call) : KARAT_ERROR_INTEGER_FORM;
    }
    if (call_form(call) == FORM_INTEGER
            ? integer_limit(params->min, ceilf) > integer_limit(params->max, floorf)
            : params->min.real > params->max.real) {
        return KARAT_ERROR_MIN_ABOVE_MAX;
    }
    const bool unordered =
        call_form(call) != FORM_INTEGER && isunordered(params->min.real, params->max.real);
    return unordered || params->n < 0 || params->n > KARAT_MAX_POLYGAMMA_ORDER
               ? KARAT_ERROR_PARAMETER
               : check_rescaling(call);
}

static void resolve(const op_call *call, pool *memory, resolved *result) {
    const op_params *params = &call->params;
    result->real_min = params->min.real;
    result->real_max = params->max.real;
    result->integer_min = integer_limit(params->min, ceilf);
    result->integer_max = integer_limit(params->max, floorf);
    if (result->form != FORM_FIXED) {
        return;
    }
    const float x = call->inputs[0].quantization.scale;
    const float y = call->output.quantization.scale;
    if (functions[call->op->id].fixed != NULL) {
        functions[call->op->id].fixed->resolve(call, memory, result);
    } else if (call->op->id == OP_ABS) {
        set_scaling(result, scaling_of(x / y, params->requantize), memory);
    } else if (call->op->id == OP_LEAKY_RELU) {
        result->alpha_scaling = scaling_of(x * fabsf(params->alpha) / y, params->requantize);
        result->alpha_sign = params->alpha < 0 ? -1 : 1;
        set_scaling(result, scaling_of(x / y, params->requantize), memory);
    }
}

/* Of a stored value, to the output's dtype. */
static stored_value cast_of(stored_value value, karat_dtype from, karat_dtype to) {
    const bool is_float = karat_dtype_is_float(from);
    if (karat_dtype_is_float(to)) {
        return (stored_value){.real =
                                  round_to_dtype(is_float ? value.real : (float)value.integer, to)};
    }
    if (!karat_dtype_is_integer(to)) {
        return (stored_value){.integer = value.real != 0 || value.integer != 0};
    }
    const karat_tensor wide = {.dtype = to == KARAT_INT64 ? to : KARAT_INT32};
    const int64_t whole =
        is_float ? encode_steps(&wide, 0, truncf((float)value.real)) : value.integer;
    return (stored_value){.integer = to == KARAT_UINT8
                                         ? whole & 0xff
                                         : wrap_to_bits(whole, (int)karat_dtype_bits(to))};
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

static void combine(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const op_id op = call->op->id;
    if (oracle->params.form == FORM_REAL) {
        const float x = work->terms[0][0];
        work->real =
            op == OP_LEAKY_RELU && !(x > 0) ? x * call->params.alpha
            : functions[op].plain != NULL
                ? functions[op].plain(x)
                : evaluate_exactly(functions[op].near.exact, x, (float)call->params.n).rounded;
        return;
    }
    if (oracle->params.form == FORM_FIXED) {
        combine_fixed(oracle, work);
        return;
    }
    if (op == OP_CAST) {
        const stored_value cast =
            cast_of(work->operands[0], call->inputs[0].dtype, call->output.dtype);
        work->real = cast.real;
        work->integer = cast.integer;
        return;
    }
    usual_combine(oracle, work);
    if (oracle->params.form == FORM_INTEGER &&
        (op == OP_NEG || (op == OP_ABS && work->integer < 0))) {
        work->integer = wrap_to_bits((int64_t) - (uint64_t)work->integer,
                                     (int)karat_dtype_bits(call->output.dtype));
    }
}

static void scale(const reference *oracle, element *work) {
    const fixed_function *own = functions[oracle->call.op->id].fixed;
    if (own != NULL && oracle->params.form == FORM_FIXED) {
        work->scaled.integer = own->apply(oracle, work->integer);
    } else {
        usual_scale(oracle, work);
    }
}

static void list_arithmetic(field_list *list) {
    const fixed_function *own = functions[list->call->op->id].fixed;
    if (own != NULL && own->list != NULL && list->values.form == FORM_FIXED) {
        own->list(list);
    }
    if (list->values.alpha_sign != 0) {
        add_scaling(list, "alpha_", &list->values.alpha_scaling);
    }
}

const definition unary_definition = {
    .shape = broadcast_shape,
    .check = check,
    .form = form,
    .resolve = resolve,
    .steps = {.locate = locate_broadcast, .combine = combine, .scale = scale},
    .approximates = approximates,
    .list_arithmetic = list_arithmetic,
};
