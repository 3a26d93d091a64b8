#include "ops/binary/fixed.h"

#include "ops/binary/compare.h"
#include "ops/fixed_math.h"
#include <math.h>
#include <stdlib.h>

/* These ops first bring both inputs to one scale. */
static bool has_common_scale(const op_call *call) {
    const op_id op = call->op->id;
    return op == OP_ADD || op == OP_SUB || op == OP_SQUARED_DIFFERENCE || call_has(call, COMPARES);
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

static scaling square_scaling(const op_call *call, resolved *result) {
    const karat_tensor *inputs = call->inputs;
    const double common = 2.0 * fmaxf(inputs[0].quantization.scale, inputs[1].quantization.scale);
    result->left_shift = inputs[0].dtype == KARAT_INT16 || inputs[1].dtype == KARAT_INT16 ? 0 : 7;
    for (size_t i = 0; i < 2; i++) {
        result->input_scalings[i] =
            scaling_of(inputs[i].quantization.scale / common, call->params.requantize);
    }
    return scaling_of(common * common /
                          ldexp(call->output.quantization.scale, 2 * result->left_shift),
                      call->params.requantize);
}

void resolve_fixed_binary(const op_call *call, pool *memory, resolved *result) {
    const karat_requantize rule = call->params.requantize;
    const float a = call->inputs[0].quantization.scale;
    const float b = call->inputs[1].quantization.scale;
    const float y = call->output.quantization.scale;
    const op_id op = call->op->id;
    if (result->form != FORM_FIXED) {
        return;
    }
    if (call_has(call, COMPARES)) {
        result->left_shift = 8;
        result->input_scalings[0] = scaling_of(a, rule);
        result->input_scalings[1] = scaling_of(b, rule);
        set_scaling(result, scaling_of(1, rule), memory);
    } else if (op == OP_PRELU) {
        /* An element's channel picks one: 0 from x = 0 up, and 1 below. */
        const scaling sides[] = {scaling_of((double)a / y, rule),
                                 scaling_of((double)a * b / y, rule)};
        result->scalings = pool_copy(memory, sides, sizeof sides);
        result->scaling_count = 2;
    } else {
        set_scaling(result,
                    op == OP_MUL                  ? scaling_of((double)a * b / y, rule)
                    : op == OP_DIV                ? scaling_of(a / (b * y), rule)
                    : op == OP_SQUARED_DIFFERENCE ? square_scaling(call, result)
                                                  : sum_scaling(call, result),
                    memory);
    }
}

static int64_t on_common_scale(const reference *oracle, const element *work, size_t input) {
    int64_t raised = (int64_t)work->terms[input][0] * ((int64_t)1 << oracle->params.left_shift);
    return scaling_apply(&oracle->params.input_scalings[input], raised);
}

/* Already scaled, since the shift depends on both inputs. A divisor of 0 saturates. */
static int64_t quotient(const scaling *how, int64_t a, int64_t b) {
    if (a == 0 || b == 0) {
        return a * 256;
    }
    const int64_t dividend = b < 0 ? -a : a;
    int room = 0;
    while (fixed_raised(dividend, room + 1) == dividend * ((int64_t)2 << room)) {
        room++;
    }
    const uint64_t divisor = (uint64_t)llabs(b);
    return fixed_scaled(
        rounded_high_product(fixed_raised(dividend, room), fixed_reciprocal(divisor)),
        how->multiplier, how->shift - highest_bit(divisor) - room, how->rule);
}

void combine_fixed_binary(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const op_id op = call->op->id;
    const bool common = has_common_scale(call);
    const int64_t a = common ? on_common_scale(oracle, work, 0) : (int64_t)work->terms[0][0];
    const int64_t b = common ? on_common_scale(oracle, work, 1) : (int64_t)work->terms[1][0];
    int64_t result = 0;
    switch (op) {
    case OP_ADD:
    case OP_SUB:
        result = op == OP_ADD ? a + b : a - b;
        break;
    case OP_MUL:
        fixed_combine(oracle, work);
        return;
    case OP_DIV:
        result = quotient(oracle->params.scalings, a, b);
        break;
    case OP_SQUARED_DIFFERENCE:
        result = (a - b) * (a - b);
        break;
    case OP_PRELU:
        work->channel = a < 0;
        result = a < 0 ? a * b : a;
        break;
    default:
        result = comparison_holds(op, (a > b) - (a < b));
    }
    work->integer = wrap_to_bits(result, 32);
}

void list_fixed_binary(field_list *list) {
    if (list->values.form == FORM_FIXED && has_common_scale(list->call)) {
        add_integer(list, "left_shift", list->values.left_shift);
        add_scaling(list, "a_", &list->values.input_scalings[0]);
        add_scaling(list, "b_", &list->values.input_scalings[1]);
    } else if (list->values.scaling_count == 2) {
        add_scaling(list, "alpha_", &list->values.scalings[1]);
    }
}
