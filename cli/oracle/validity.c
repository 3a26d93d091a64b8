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

karat_status check_alike(const op_call *call) {
    for (size_t i = call->op->data_input; i < call->input_count; i++) {
        if (!tensors_alike(&call->inputs[i], &call->output)) {
            return KARAT_ERROR_NOT_ALIKE;
        }
    }
    return KARAT_OK;
}

karat_status check_rescaling(const op_call *call) {
    /* The float rules are refused even where per-channel scales would make the form real. */
    op_call plain = *call;
    for (size_t i = 0; i <= call->input_count; i++) {
        karat_quantization *of =
            i < call->input_count ? &plain.inputs[i].quantization : &plain.output.quantization;
        *of = of->scales != NULL ? (karat_quantization){.scale = 1} : *of;
    }
    if (call->params.requantize > KARAT_REQUANTIZE_SINGLE_ROUNDING && call_is_fixed(&plain)) {
        return KARAT_ERROR_REQUANTIZE;
    }
    if (!call_is_fixed(call)) {
        return KARAT_OK;
    }
    pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    const bool too_large = params.scalings[0].too_large || params.alpha_scaling.too_large ||
                           params.input_scalings[0].too_large || params.input_scalings[1].too_large;
    pool_free(&scratch);
    return too_large && call_has(call, RESCALES) ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

karat_status broadcast_shape(const op_call *call, karat_shape *shape) {
    for (size_t i = 0; i < call->input_count; i++) {
        shape->rank = KARAT_MAX(shape->rank, call->inputs[i].shape.rank);
    }
    for (size_t back = 1; back <= shape->rank; back++) {
        size_t common = 1;
        for (size_t i = 0; i < call->input_count; i++) {
            const karat_shape *input = &call->inputs[i].shape;
            const size_t size = back <= input->rank ? input->sizes[input->rank - back] : 1;
            if (size != 1 && common != 1 && size != common) {
                return KARAT_ERROR_BROADCAST;
            }
            common = size != 1 ? size : common;
        }
        shape->sizes[shape->rank - back] = common;
    }
    return KARAT_OK;
}

karat_status slide_window(const op_params *params, size_t axis, size_t input, int64_t size,
                          window_axis *window) {
    const op_padding *padding = &params->padding;
    *window = (window_axis){.input = (int64_t)input,
                            .size = size,
                            .stride = KARAT_MAX(params->stride[axis], 1),
                            .dilation = KARAT_MAX(params->dilation[axis], 1)};
    const int64_t reach = (size - 1) * window->dilation + 1;
    if (padding->mode == KARAT_PADDING_EXPLICIT) {
        window->before = padding->cells[2 * axis];
        window->after = padding->cells[2 * axis + 1];
    } else if (padding->mode == KARAT_PADDING_SAME && input > 0) {
        const int64_t positions = (window->input + window->stride - 1) / window->stride;
        const int64_t missing = (positions - 1) * window->stride + reach - window->input;
        window->before = missing > 0 ? missing / 2 : 0;
        window->after = missing > 0 ? missing - missing / 2 : 0;
    }
    if (size <= 0 || params->stride[axis] < 0 || params->dilation[axis] < 0 || window->before < 0 ||
        window->after < 0 || padding->mode < 0 || padding->mode > KARAT_PADDING_EXPLICIT) {
        return KARAT_ERROR_WINDOW;
    }
    const int64_t padded = window->before + window->input + window->after;
    window->output = padded < reach ? 0 : (padded - reach) / window->stride + 1;
    return padded > 0 && padded < reach ? KARAT_ERROR_WINDOW_FIT : KARAT_OK;
}

static bool is_in_range(const op_call *call, const op_param *param) {
    const void *value = (const char *)&call->params + param->offset;
    int32_t words = 0;
    while (param->type == PARAM_WORD && param->words[words] != NULL) {
        words++;
    }
    return param->type == PARAM_WORD    ? (uint32_t)(*(const int32_t *)value) < (uint32_t)words
           : param->type == PARAM_FLOAT ? isfinite(*(const float *)value)
                                        : true;
}

static karat_status infer_shape(const op_call *call, karat_shape *shape) {
    for (size_t i = 0; i < call->input_count; i++) {
        REQUIRE(check_tensor(&call->inputs[i], i == 1 && call_has(call, HAS_WEIGHTS)));
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        REQUIRE(is_in_range(call, *param) ? KARAT_OK : KARAT_ERROR_PARAMETER);
    }
    return definition_of(call)->shape(call, shape);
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

static bool resolve(op_call *call, pool *memory, problem *why) {
    const op_def *op = call->op;
    if (call->input_count < op->required_inputs) {
        return FAIL(why, "%s needs the input %s", op->name,
                    call_input_name(call, call->input_count, memory));
    }
    karat_shape shape = {0};
    karat_status status = infer_shape(call, &shape);
    if (status != KARAT_OK) {
        return explain_refusal(call, status, false, memory, why);
    }
    if (!shape_within_limit(&shape, why)) {
        return FAIL(why, "%s: the output %s is past the limit of %zu elements", op->name,
                    shape_text(&shape, memory), MAX_ELEMENTS);
    }
    if (!carry_channel_axis(call, &shape, why)) {
        return false;
    }
    call->output.shape = shape;
    for (size_t i = 1; i < call_output_count(call); i++) {
        call->outputs[i] = call->inputs[i];
        call->outputs[i].data = NULL;
    }
    status = check_tensor(&call->output, false);
    if (status == KARAT_OK && definition_of(call)->check != NULL) {
        status = definition_of(call)->check(call);
    }
    return status == KARAT_OK || explain_refusal(call, status, true, memory, why);
}

bool call_resolve(op_call *call, problem *why) {
    pool scratch = {0};
    const bool valid = resolve(call, &scratch, why);
    pool_free(&scratch);
    return valid;
}
