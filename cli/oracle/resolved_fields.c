/* The resolved parameters as a flat list. Scripts rely on the names: add, but do not rename. */
#include "oracle/definition.h"

#include <string.h>

karat_tensor *add_field(field_list *list, const char *name, karat_dtype dtype, karat_shape shape) {
    resolved_field field = {name,
                            tensor_zeros((karat_tensor){dtype, .shape = shape}, list->memory)};
    POOL_APPEND(list->memory, list->fields, list->count, field);
    return &list->fields[list->count - 1].value;
}

void add_integer(field_list *list, const char *name, int64_t value) {
    karat_dtype dtype = value == wrap_to_bits(value, 32) ? KARAT_INT32 : KARAT_INT64;
    tensor_set_integer(add_field(list, name, dtype, (karat_shape){0}), 0, value);
}

void add_size(field_list *list, const char *name, size_t value) {
    add_integer(list, name, (int64_t)value);
}

void add_real(field_list *list, const char *name, float value) {
    tensor_set(add_field(list, name, KARAT_FLOAT32, (karat_shape){0}), 0, value);
}

void add_list(field_list *list, const char *name, const int32_t *values, size_t count) {
    karat_tensor *field = add_field(list, name, KARAT_INT32, (karat_shape){1, {count}});
    for (size_t i = 0; i < count; i++) {
        tensor_set_integer(field, i, values[i]);
    }
}

void add_scaling(field_list *list, const char *prefix, scaling how) {
    add_integer(list, pool_format(list->memory, "%smultiplier", prefix), how.multiplier);
    add_integer(list, pool_format(list->memory, "%sshift", prefix), how.shift);
}

static void add_window(field_list *list) {
    static const char *const axes[2] = {"height", "width"};
    static const char *const sides[2][2] = {{"pad_top", "pad_bottom"}, {"pad_left", "pad_right"}};
    for (size_t i = 0; i < 2; i++) {
        const window_axis *window = &list->values.window[i];
        add_integer(list, pool_format(list->memory, "input_%s", axes[i]), window->input);
        add_integer(list, pool_format(list->memory, "output_%s", axes[i]), window->output);
        add_integer(list, pool_format(list->memory, "window_%s", axes[i]), window->size);
        add_integer(list, pool_format(list->memory, "stride_%s", axes[i]), window->stride);
        add_integer(list, pool_format(list->memory, "dilation_%s", axes[i]), window->dilation);
        add_integer(list, sides[i][0], window->before);
        add_integer(list, sides[i][1], window->after);
    }
}

static void add_reduced_axes(field_list *list) {
    int32_t axes[KARAT_MAX_RANK];
    size_t count = 0;
    for (int32_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        if (list->values.reduced[axis]) {
            axes[count++] = axis;
        }
    }
    add_list(list, "axes", axes, count);
}

static void add_quantization(field_list *list, const char *name, const karat_tensor *tensor,
                             int64_t offset_sign) {
    if (tensor->quantization.scale > 0) {
        add_real(list, pool_format(list->memory, "%s_scale", name), tensor->quantization.scale);
        add_integer(list, pool_format(list->memory, "%s_offset", name),
                    offset_sign * tensor->quantization.zero_point);
    }
}

static void add_offsets(field_list *list) {
    const op_call *call = list->call;
    if (call_has(call, IS_BINARY | MULTIPLIES) && !call_has(call, HAS_WEIGHTS)) {
        add_quantization(list, "a", &call->inputs[0], -1);
        add_quantization(list, "b", &call->inputs[1], -1);
    } else {
        add_quantization(list, "input", &call->inputs[call->op->data_input], -1);
    }
    add_quantization(list, "output", &call->output, 1);
}

static void add_scalings(field_list *list) {
    const resolved *values = &list->values;
    add_scaling(list, "", values->scalings[0]);
    if (values->scaling_count > 1) {
        add_scaling(list, "alpha_", values->scalings[1]);
    }
    if (values->input_scaling_count > 0) {
        add_integer(list, "left_shift", values->left_shift);
    }
    for (size_t i = 0; i < values->input_scaling_count; i++) {
        add_scaling(list, i == 0 ? "a_" : "b_", values->input_scalings[i]);
    }
}

static void add_number(field_list *list, const char *name, const op_number *number) {
    if (number->is_integer && is_plain_integer(&list->call->output)) {
        add_integer(list, name, number->integer);
    } else {
        add_real(list, name, number->real);
    }
}

/* Pairs, padding and multipliers are listed above, resolved. Words become their numbers. */
static void add_param(field_list *list, const op_param *param) {
    const void *value = call_param(list->call, param);
    if (param->type == PARAM_BOOL || param->type == PARAM_INT || param->type == PARAM_WORD) {
        int32_t number = *(const int32_t *)value;
        bool from_end = strcmp(param->name, "axis") == 0 && number < 0;
        add_integer(list, param->name,
                    number + (from_end ? (int64_t)list->call->inputs[0].shape.rank : 0));
    } else if (param->type == PARAM_FLOAT) {
        add_real(list, param->name, *(const float *)value);
    } else if (param->type == PARAM_NUMBER) {
        add_number(list, param->name, value);
    } else if (param->type == PARAM_PAIR_LIST) {
        const op_pair_list *pairs = value;
        int32_t flat[2 * KARAT_MAX_RANK];
        memcpy(flat, pairs->values, sizeof flat);
        add_list(list, param->name, flat, pairs->count > 0 ? 2 * (size_t)pairs->count : 0);
    }
}

static void add_sizes(field_list *list) {
    const resolved *values = &list->values;
    add_size(list, "output_count", tensor_count(&list->call->output));
    if (call_has(list->call, HAS_WEIGHTS | HAS_WINDOW)) {
        add_size(list, "batches", values->batches);
        add_size(list, "input_channels", values->input_channels);
        add_size(list, "output_channels", values->output_channels);
    }
    if (call_has(list->call, HAS_WINDOW)) {
        add_size(list, "groups", values->groups);
        add_window(list);
    }
    if (call_has(list->call, NORMALIZES_ROWS)) {
        add_size(list, "batches", values->batches);
        add_size(list, "depth", values->depth);
    }
    if (call_has(list->call, REDUCES_AXES)) {
        add_reduced_axes(list);
        add_size(list, "depth", values->depth);
    }
}

size_t resolved_fields(const op_call *call, pool *memory, resolved_field **fields) {
    field_list list = {.call = call, .values = resolve_parameters(call, memory), .memory = memory};
    const definition *own = definition_of(call);
    const bool fixed = list.values.form == FORM_FIXED;
    add_sizes(&list);
    if (own->list_sizes != NULL) {
        own->list_sizes(&list);
    }
    add_offsets(&list);
    if (fixed && !call_has(call, HAS_WEIGHTS | IS_POOL) && own->compose == NULL) {
        add_scalings(&list);
    }
    if (own->list_arithmetic != NULL) {
        own->list_arithmetic(&list);
    }
    if (fixed) {
        add_integer(&list, "activation_min", list.values.activation_min);
        add_integer(&list, "activation_max", list.values.activation_max);
    } else if (call_has(call, HAS_ACTIVATION)) {
        add_real(&list, "activation_min", list.values.real_min);
        add_real(&list, "activation_max", list.values.real_max);
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        add_param(&list, *param);
    }
    *fields = list.fields;
    return list.count;
}
