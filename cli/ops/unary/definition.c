#include "oracle/definition.h"

#include <math.h>

enum { GAMMA_ULPS = 8 };

static float negated(float x) {
    return -x;
}

static float unchanged(float x) {
    return x;
}

/* Each op is a function that IEEE 754 fixes, or one that kernels give to within so many ULP. */
static const struct {
    float (*plain)(float x);
    approximation near;
} functions[OP_COUNT] = {
    [OP_NEG] = {negated},
    [OP_ABS] = {fabsf},
    [OP_CEIL] = {ceilf},
    [OP_FLOOR] = {floorf},
    [OP_SQRT] = {sqrtf},
    [OP_EXP] = {.near = {{.of_one = mpfr_exp}, ELEMENTARY_ULPS}},
    [OP_LOG] = {.near = {{.of_one = mpfr_log}, ELEMENTARY_ULPS}},
    [OP_TANH] = {.near = {{.of_one = mpfr_tanh}, ELEMENTARY_ULPS}},
    /* 1 / (1 + exp(-x)) reaches 0 where the exponential overflows, a little early. */
    [OP_SIGMOID] = {.near = {{.of_one = exact_sigmoid}, ELEMENTARY_ULPS, 0x1p-127}},
    [OP_LGAMMA] = {.near = {{.of_one = exact_lgamma}, GAMMA_ULPS}},
    [OP_DIGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS}},
    [OP_POLYGAMMA] = {.near = {{.of_two = exact_polygamma}, GAMMA_ULPS}},
    [OP_CLAMP] = {unchanged},
    [OP_LEAKY_RELU] = {unchanged},
    [OP_CONVERT] = {unchanged},
};

static approximation approximates(op_id op) {
    return functions[op].near;
}

static op_form form(const op_call *call, op_form usual) {
    const bool exact = call_has(call, CONVERTS) && is_plain_integer(&call->inputs[0]) &&
                       is_plain_integer(&call->output);
    return exact ? FORM_INTEGER : usual;
}

/* A limit between two integers moves inward, by `to_whole`. */
static int64_t integer_limit(op_number limit, float (*to_whole)(float)) {
    const karat_tensor whole = {.dtype = KARAT_INT64};
    return limit.is_integer ? limit.integer : encode_steps(&whole, 0, to_whole(limit.real));
}

static karat_status check(const op_call *call) {
    const op_params *params = &call->params;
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
    if (call->op->id == OP_LEAKY_RELU && result->form == FORM_FIXED) {
        const float x = call->inputs[0].quantization.scale;
        const float y = call->output.quantization.scale;
        result->alpha_scaling = scaling_of(x * fabsf(params->alpha) / y, params->requantize);
        result->alpha_sign = params->alpha < 0 ? -1 : 1;
        set_scaling(result, scaling_of(x / y, params->requantize), memory);
    }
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
    usual_combine(oracle, work);
    if (oracle->params.form == FORM_INTEGER &&
        (op == OP_NEG || (op == OP_ABS && work->integer < 0))) {
        work->integer = wrap_to_bits((int64_t) - (uint64_t)work->integer,
                                     (int)karat_dtype_bits(call->output.dtype));
    }
}

static void list_arithmetic(field_list *list) {
    if (list->values.alpha_sign != 0) {
        add_scaling(list, "alpha_", &list->values.alpha_scaling);
    }
}

const definition unary_definition = {
    .shape = broadcast_shape,
    .check = check,
    .form = form,
    .resolve = resolve,
    .steps = {.locate = locate_broadcast, .combine = combine},
    .approximates = approximates,
    .list_arithmetic = list_arithmetic,
};
