#include "oracle/definition.h"

#include "ops/binary/compare.h"
#include <math.h>

static karat_status check(const op_call *call) {
    const bool is_truth = call->output.dtype == KARAT_BOOL || call->output.dtype == KARAT_BIT;
    return call_has(call, COMPARES) && !is_truth ? KARAT_ERROR_OUTPUT_DTYPE : check_rescaling(call);
}

static bool adds(const op_call *call) {
    return call->op->id == OP_ADD || call->op->id == OP_SUB;
}

/* sub rounds each quotient to float32, where add keeps float64. */
static scaling sum_scaling(const op_call *call, resolved *result) {
    karat_requantize rule = call->params.requantize;
    bool in_float32 = call->op->id == OP_SUB;
    bool has_int16 = call->inputs[0].dtype == KARAT_INT16 || call->inputs[1].dtype == KARAT_INT16 ||
                     call->output.dtype == KARAT_INT16;
    float scales[2] = {call->inputs[0].quantization.scale, call->inputs[1].quantization.scale};
    float y = call->output.quantization.scale;
    float larger = fmaxf(scales[0], scales[1]);
    result->left_shift = has_int16 ? 15 : 20;
    for (size_t i = 0; i < 2; i++) {
        double factor =
            in_float32 ? (double)(scales[i] / (2 * larger)) : scales[i] / (2.0 * larger);
        result->input_scalings[i] = scaling_of(factor, rule);
    }
    float raise = (float)(1 << result->left_shift);
    return scaling_of(
        in_float32 ? (double)(2 * larger / (raise * y)) : 2.0 * larger / ((double)raise * y), rule);
}

static void resolve(const op_call *call, pool *memory, resolved *result) {
    const double product = (double)call->inputs[0].quantization.scale *
                           call->inputs[1].quantization.scale / call->output.quantization.scale;
    if (result->form == FORM_FIXED) {
        set_scaling(result,
                    adds(call) ? sum_scaling(call, result)
                               : scaling_of(product, call->params.requantize),
                    memory);
    }
}

bool comparison_holds(op_id op, int order) {
    switch (op) {
    case OP_EQUAL:
        return order == 0;
    case OP_NOT_EQUAL:
        return order != 0;
    case OP_LESS:
        return order < 0;
    case OP_LESS_EQUAL:
        return order <= 0;
    case OP_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

static approximation approximates(op_id op) {
    (void)op;
    return (approximation){{.of_two = mpfr_pow}, ELEMENTARY_ULPS, 0};
}

static float real_result(op_id op, float a, float b) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return a / b;
    case OP_MINIMUM:
        return -real_larger(-a, -b);
    case OP_MAXIMUM:
        return real_larger(a, b);
    case OP_POW:
        return evaluate_exactly(approximates(op).exact, a, b).rounded;
    default:
        return NAN;
    }
}

/* Unsigned, so that it wraps. */
static uint64_t integer_result(op_id op, int64_t a, int64_t b) {
    switch (op) {
    case OP_ADD:
        return (uint64_t)a + (uint64_t)b;
    case OP_SUB:
        return (uint64_t)a - (uint64_t)b;
    case OP_MUL:
        return (uint64_t)a * (uint64_t)b;
    default:
        return (uint64_t)((a < b) == (op == OP_MINIMUM) ? a : b);
    }
}

/* One input of a fixed add or sub, on the scale that both share. */
static int64_t common_scale_term(const reference *oracle, const element *work, size_t input) {
    int64_t raised = (int64_t)work->terms[input][0] * ((int64_t)1 << oracle->params.left_shift);
    return scaling_apply(&oracle->params.input_scalings[input], raised);
}

static void combine(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const op_id op = call->op->id;
    const bool compares = call_has(call, COMPARES);
    if (oracle->params.form == FORM_REAL) {
        const float a = work->terms[0][0];
        const float b = work->terms[1][0];
        work->real = !compares           ? real_result(op, a, b)
                     : isunordered(a, b) ? op == OP_NOT_EQUAL
                                         : comparison_holds(op, (a > b) - (a < b));
    } else if (oracle->params.form == FORM_INTEGER) {
        const int64_t a = work->cells[0].integer;
        const int64_t b = work->cells[1].integer;
        work->integer = compares ? comparison_holds(op, (a > b) - (a < b))
                                 : wrap_to_bits((int64_t)integer_result(op, a, b),
                                                (int)karat_dtype_bits(call->output.dtype));
    } else if (adds(call)) {
        const uint64_t sum = integer_result(op, common_scale_term(oracle, work, 0),
                                            common_scale_term(oracle, work, 1));
        work->integer = wrap_to_bits((int64_t)sum, 32);
    } else {
        fixed_combine(oracle, work);
    }
}

static void list_arithmetic(field_list *list) {
    if (list->values.form == FORM_FIXED && adds(list->call)) {
        add_integer(list, "left_shift", list->values.left_shift);
        add_scaling(list, "a_", &list->values.input_scalings[0]);
        add_scaling(list, "b_", &list->values.input_scalings[1]);
    }
}

const definition binary_definition = {
    .shape = broadcast_shape,
    .check = check,
    .resolve = resolve,
    .steps = {.locate = locate_broadcast, .combine = combine},
    .approximates = approximates,
    .list_arithmetic = list_arithmetic,
};
