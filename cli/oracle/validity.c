/* Which calls are valid, and the shapes of their outputs, without asking the library. */
#include "oracle/definition.h"

#include <math.h>

bool axis_exists(int32_t axis, size_t rank) {
    return axis >= -(int64_t)rank && axis < (int64_t)rank;
}

static karat_status check_tensor(const karat_tensor *tensor, bool is_weights) {
    const karat_quantization *of = &tensor->quantization;
    if (tensor->dtype < 0 || tensor->dtype >= DTYPE_COUNT ||
        (tensor->dtype == KARAT_INT4 && !is_weights)) {
        return KARAT_ERROR_DTYPE;
    }
    if (of->scales == NULL && (of->zero_points != NULL || of->scale == 0)) {
        return of->zero_points == NULL && of->zero_point == 0 ? KARAT_OK : KARAT_ERROR_ZERO_POINT;
    }
    if (!karat_dtype_is_integer(tensor->dtype)) {
        return KARAT_ERROR_SCALE;
    }
    if (of->scales != NULL && !axis_exists(of->axis, tensor->shape.rank)) {
        return KARAT_ERROR_AXIS;
    }
    for (size_t c = 0; c < tensor_channel_count(tensor); c++) {
        if (!(tensor_channel_scale(tensor, c) > 0) || isinf(tensor_channel_scale(tensor, c))) {
            return KARAT_ERROR_SCALE;
        }
        if (tensor_channel_zero_point(tensor, c) < karat_dtype_lowest(tensor->dtype) ||
            tensor_channel_zero_point(tensor, c) > karat_dtype_highest(tensor->dtype)) {
            return KARAT_ERROR_ZERO_POINT;
        }
    }
    return KARAT_OK;
}

karat_status check_rule(const op_call *call) {
    if (call->params.requantize <= KARAT_REQUANTIZE_SINGLE_ROUNDING) {
        return KARAT_OK;
    }
    /* The float rules are refused even where per-channel scales would make the form real. */
    op_call plain = *call;
    for (size_t i = 0; i <= call->input_count; i++) {
        karat_quantization *of =
            i < call->input_count ? &plain.inputs[i].quantization : &plain.output.quantization;
        *of = of->scales != NULL ? (karat_quantization){.scale = 1} : *of;
    }
    return call_is_fixed(&plain) ? KARAT_ERROR_REQUANTIZE : KARAT_OK;
}

static karat_status check_multipliers(const op_call *call, pool *memory) {
    const resolved params = resolve_parameters(call, memory);
    bool too_large = params.alpha_scaling.too_large || params.input_scalings[0].too_large ||
                     params.input_scalings[1].too_large;
    for (size_t i = 0; i < params.scaling_count; i++) {
        too_large |= params.scalings[i].too_large;
    }
    return too_large ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

/* Ops with weights have more rules, and they and the composites check their own multipliers. */
static karat_status check_shaped(const op_call *call, pool *memory) {
    const definition *own = definition_of(call);
    REQUIRE(check_tensor(&call->output, false));
    REQUIRE(own->check != NULL ? own->check(call) : KARAT_OK);
    if (call_has(call, HAS_WEIGHTS)) {
        return KARAT_OK;
    }
    REQUIRE(check_rule(call));
    return call_is_fixed(call) && own->compose == NULL ? check_multipliers(call, memory) : KARAT_OK;
}

static bool is_in_range(const op_call *call, const op_param *param) {
    if (param->type != PARAM_WORD) {
        return param->type != PARAM_FLOAT || isfinite(*(const float *)call_param(call, param));
    }
    uint32_t words = 0;
    while (param->words[words] != NULL) {
        words++;
    }
    return *(const uint32_t *)call_param(call, param) < words;
}

static karat_status measure(const op_call *call, resolved *sizes) {
    for (size_t i = 0; i < call->input_count; i++) {
        REQUIRE(check_tensor(&call->inputs[i], i == 1 && call_has(call, HAS_WEIGHTS)));
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        REQUIRE(is_in_range(call, *param) ? KARAT_OK : KARAT_ERROR_PARAMETER);
    }
    return definition_of(call)->measure(call, sizes);
}

static const char *operand_text(const char *name, const karat_tensor *tensor, bool shaped,
                                pool *memory) {
    const karat_quantization *quantization = &tensor->quantization;
    const char *text =
        pool_format(memory, "%s is %s", name,
                    shaped ? tensor_type_text(tensor, memory) : dtype_names[tensor->dtype]);
    if (quantization->scales != NULL) {
        return pool_format(memory, "%s with a scale per index of axis %d", text,
                           quantization->axis);
    }
    if (quantization->scale != 0 || quantization->zero_point != 0) {
        return pool_format(memory, "%s with scale %g and zero point %d", text, quantization->scale,
                           quantization->zero_point);
    }
    return text;
}

/* The status says what is wrong; the operands show where. */
static bool explain_refusal(const op_call *call, karat_status status, bool shaped, pool *memory,
                            problem *why) {
    problem_set(why, "%s: %s (", call->op->name, karat_status_text(status));
    for (size_t i = 0; i < call->input_count; i++) {
        problem_set(why, "%s%s; ", why->text,
                    operand_text(call_input_name(call, i, memory), &call->inputs[i], true, memory));
    }
    return FAIL(why, "%s%s)", why->text, operand_text("the output", &call->output, shaped, memory));
}

/* Until it is resolved, an output's shape is that of the input whose scales it has, if any. */
static bool carry_channel_axis(op_call *call, const karat_shape *shape, problem *why) {
    const karat_tensor *data = &call->inputs[call->op->data_input];
    karat_quantization *quantization = &call->output.quantization;
    if (quantization->scales == NULL || quantization->scales != data->quantization.scales) {
        return true;
    }
    const size_t axis = tensor_channel_axis(data);
    const size_t from_end = data->shape.rank - axis;
    if (from_end > shape->rank || shape->sizes[shape->rank - from_end] != data->shape.sizes[axis]) {
        return FAIL(why,
                    "%s: the output cannot keep its input's per-channel scales, because it "
                    "does not have that axis",
                    call->op->name);
    }
    if (shape->rank != data->shape.rank) {
        quantization->axis = (int32_t)(shape->rank - from_end);
    }
    return true;
}

bool call_resolve(op_call *call, problem *why) {
    SCOPED pool scratch = {0};
    const op_def *op = call->op;
    if (call->input_count < op->required_inputs) {
        return FAIL(why, "%s needs the input %s", op->name,
                    call_input_name(call, call->input_count, &scratch));
    }
    resolved sizes = {0};
    karat_status status = measure(call, &sizes);
    if (status != KARAT_OK) {
        return explain_refusal(call, status, false, &scratch, why);
    }
    if (!shape_within_limit(&sizes.shape, why)) {
        return FAIL(why, "%s: the output %s is past the limit of %zu elements", op->name,
                    shape_text(&sizes.shape, &scratch), MAX_ELEMENTS);
    }
    if (!carry_channel_axis(call, &sizes.shape, why)) {
        return false;
    }
    call->output.shape = sizes.shape;
    for (size_t i = 1; i < call_output_count(call); i++) {
        call->outputs[i] = call->inputs[i];
        call->outputs[i].data = NULL;
    }
    status = check_shaped(call, &scratch);
    return status == KARAT_OK || explain_refusal(call, status, true, &scratch, why);
}
