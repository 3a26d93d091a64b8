/* The resolved parameters as a flat list. Scripts rely on the names: add, but do not rename. */
#include "oracle/resolved.h"

#include <string.h>

typedef struct listing {
    const op_call *call;
    resolved values;
    pool *memory;
    resolved_field *fields;
    size_t count;
} listing;

static karat_tensor *add_field(listing *list, const char *name, karat_dtype dtype,
                               karat_shape shape) {
    resolved_field field = {name, {.dtype = dtype, .shape = shape}};
    tensor_allocate(&field.value, list->memory);
    POOL_APPEND(list->memory, list->fields, list->count, field);
    return &list->fields[list->count - 1].value;
}

static void add_integer(listing *list, const char *name, int64_t value) {
    karat_dtype dtype = value == wrap_to_bits(value, 32) ? KARAT_INT32 : KARAT_INT64;
    tensor_set_integer(add_field(list, name, dtype, (karat_shape){0}), 0, value);
}

static void add_real(listing *list, const char *name, float value) {
    tensor_set(add_field(list, name, KARAT_FLOAT32, (karat_shape){0}), 0, value);
}

static void add_list(listing *list, const char *name, const int32_t *values, size_t count) {
    karat_tensor *field = add_field(list, name, KARAT_INT32, (karat_shape){1, {count}});
    for (size_t i = 0; i < count; i++) {
        tensor_set_integer(field, i, values[i]);
    }
}

static void add_scaling(listing *list, const char *prefix, const scaling *how) {
    add_integer(list, pool_format(list->memory, "%smultiplier", prefix), how->multiplier);
    add_integer(list, pool_format(list->memory, "%sshift", prefix), how->shift);
}

static void add_window(listing *list) {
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

static void add_sizes(listing *list) {
    const resolved *values = &list->values;
    const op_def *op = list->call->op;
    add_integer(list, "output_count", (int64_t)tensor_count(&list->call->output));
    if (op->family == FAMILY_LINEAR || op->family == FAMILY_POOL) {
        add_integer(list, "batches", (int64_t)values->batches);
        add_integer(list, "input_channels", (int64_t)values->input_channels);
        add_integer(list, "output_channels", (int64_t)values->output_channels);
        if (op->id != OP_FULLY_CONNECTED) {
            add_integer(list, "groups", (int64_t)values->groups);
            add_window(list);
        }
    } else if (op->family == FAMILY_SOFTMAX || op->family == FAMILY_LOSS) {
        add_integer(list, "batches", (int64_t)values->batches);
        add_integer(list, "depth", (int64_t)values->depth);
    } else if (op->family == FAMILY_REDUCE) {
        int32_t axes[KARAT_MAX_RANK];
        size_t count = 0;
        for (int32_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
            if (values->reduced[axis]) {
                axes[count++] = axis;
            }
        }
        add_list(list, "axes", axes, count);
        add_integer(list, "depth", (int64_t)values->depth);
    }
}

static void add_quantization(listing *list, const char *name, const karat_tensor *tensor,
                             int64_t offset_sign) {
    if (tensor->quantization.scale > 0) {
        add_real(list, pool_format(list->memory, "%s_scale", name), tensor->quantization.scale);
        add_integer(list, pool_format(list->memory, "%s_offset", name),
                    offset_sign * tensor->quantization.zero_point);
    }
}

static void add_offsets(listing *list) {
    const op_call *call = list->call;
    if (call->op->family == FAMILY_BINARY || call->op->family == FAMILY_COMPARISON) {
        add_quantization(list, "a", &call->inputs[0], -1);
        add_quantization(list, "b", &call->inputs[1], -1);
    } else {
        add_quantization(list, "input", &call->inputs[call->op->data_input], -1);
    }
    add_quantization(list, "output", &call->output, 1);
}

static void add_channels(listing *list) {
    const resolved *values = &list->values;
    karat_shape shape = {1, {values->output_channels}};
    add_list(list, "weight_offset", values->weight_offsets, values->output_channels);
    karat_tensor multipliers = *add_field(list, "multiplier", KARAT_INT32, shape);
    karat_tensor shifts = *add_field(list, "shift", KARAT_INT32, shape);
    karat_tensor factors = *add_field(list, "factor", KARAT_FLOAT32, shape);
    for (size_t c = 0; c < values->output_channels; c++) {
        tensor_set_integer(&multipliers, c, values->scalings[c].multiplier);
        tensor_set_integer(&shifts, c, values->scalings[c].shift);
        tensor_set(&factors, c, values->scalings[c].factor32);
    }
    bool wide = values->output_channels > 0 && values->scalings[0].wide;
    add_integer(list, "accumulator_bits", wide ? 64 : 32);
}

static void add_fixed(listing *list) {
    const resolved *values = &list->values;
    const op_def *op = list->call->op;
    if (op->family == FAMILY_LINEAR) {
        add_channels(list);
    } else if (op->family != FAMILY_POOL) {
        add_scaling(list, "", &values->scalings[0]);
    }
    if (op->id == OP_ADD || op->id == OP_SUB) {
        add_integer(list, "left_shift", values->left_shift);
        add_scaling(list, "a_", &values->input_scalings[0]);
        add_scaling(list, "b_", &values->input_scalings[1]);
    } else if (op->id == OP_LEAKY_RELU) {
        add_scaling(list, "alpha_", &values->alpha_scaling);
    } else if (op->id == OP_SOFTMAX) {
        add_integer(list, "diff_min", values->diff_min);
    }
    add_integer(list, "activation_min", values->activation_min);
    add_integer(list, "activation_max", values->activation_max);
}

static void add_number(listing *list, const char *name, const op_number *number) {
    if (number->is_integer && is_plain_integer(&list->call->output)) {
        add_integer(list, name, number->integer);
    } else {
        add_real(list, name, number->real);
    }
}

/* Pairs, padding and multipliers are listed above, resolved. Words become their numbers. */
static void add_param(listing *list, const op_param *param) {
    const void *value = (const char *)&list->call->params + param->offset;
    if (param->type == PARAM_BOOL || param->type == PARAM_INT || param->type == PARAM_WORD) {
        int32_t number = *(const int32_t *)value;
        bool from_end = strcmp(param->name, "axis") == 0 && number < 0;
        add_integer(list, param->name,
                    number + (from_end ? (int64_t)list->call->output.shape.rank : 0));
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

static void add_layout(listing *list) {
    const op_call *call = list->call;
    size_t rank = call->inputs[0].shape.rank;
    int32_t first[KARAT_MAX_RANK];
    int32_t step[KARAT_MAX_RANK];
    for (size_t axis = 0; axis < rank; axis++) {
        axis_walk walk = resolve_walk(call, axis);
        first[axis] = (int32_t)(call->op->id == OP_SLICE ? walk.first : (int64_t)walk.axis);
        step[axis] = (int32_t)walk.step;
    }
    add_list(list, call->op->id == OP_SLICE ? "start" : "perm", first, rank);
    if (call->op->id == OP_SLICE) {
        add_list(list, "step", step, rank);
    }
}

size_t resolved_fields(const op_call *call, pool *memory, resolved_field **fields) {
    listing list = {.call = call, .values = resolve_parameters(call, memory), .memory = memory};
    add_sizes(&list);
    add_offsets(&list);
    if (list.values.form == FORM_FIXED) {
        add_fixed(&list);
    } else if (op_param_named(call->op, "activation") != NULL) {
        add_real(&list, "activation_min", list.values.real_min);
        add_real(&list, "activation_max", list.values.real_max);
    }
    if (call->op->id == OP_SLICE || call->op->id == OP_TRANSPOSE) {
        add_layout(&list);
    }
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        add_param(&list, *param);
    }
    *fields = list.fields;
    return list.count;
}
