#include "device/params.h"
#include "oracle/oracle.h"
#include <string.h>

typedef struct slot {
    const char *resolved_name;
    const char *name;
    size_t offset;
    size_t bytes;
    karat_dtype dtype;
} slot;

#define SLOT(resolved_name, field, dtype)                                                          \
    { resolved_name, #field, offsetof(karat_params, field), sizeof(karat_params){0}.field, dtype }
#define INTEGER(field) SLOT(#field, field, KARAT_INT32)
#define REAL(field) SLOT(#field, field, KARAT_FLOAT32)

/* clang-format off */
static const slot slots[] = {
    SLOT("min", integer_min, KARAT_INT64),
    SLOT("max", integer_max, KARAT_INT64),
    SLOT("value", integer_value, KARAT_INT64),
    SLOT("activation_min", real_min, KARAT_FLOAT32),
    SLOT("activation_max", real_max, KARAT_FLOAT32),
    INTEGER(requantize), INTEGER(output_count), INTEGER(batches), INTEGER(depth),
    INTEGER(input_channels), INTEGER(output_channels), INTEGER(groups),
    INTEGER(input_height), INTEGER(input_width), INTEGER(output_height), INTEGER(output_width),
    INTEGER(window_height), INTEGER(window_width), INTEGER(stride_height), INTEGER(stride_width),
    INTEGER(dilation_height), INTEGER(dilation_width),
    INTEGER(pad_top), INTEGER(pad_bottom), INTEGER(pad_left), INTEGER(pad_right),
    INTEGER(transpose_weights), INTEGER(keep_dims),
    INTEGER(input_offset), INTEGER(a_offset), INTEGER(b_offset), INTEGER(output_offset),
    REAL(input_scale), REAL(a_scale), REAL(b_scale), REAL(output_scale),
    INTEGER(activation), INTEGER(activation_min), INTEGER(activation_max),
    INTEGER(accumulator_bits), INTEGER(left_shift),
    INTEGER(a_multiplier), INTEGER(a_shift), INTEGER(b_multiplier), INTEGER(b_shift),
    INTEGER(alpha_multiplier), INTEGER(alpha_shift), INTEGER(diff_min),
    REAL(alpha), REAL(beta), REAL(min), REAL(max), REAL(value),
    INTEGER(n), INTEGER(reduction), INTEGER(axis),
    INTEGER(axes), INTEGER(perm), INTEGER(start), INTEGER(step), INTEGER(paddings),
};
/* clang-format on */

/* In the order of a description. */
static const char *const list_names[ADAPTER_LISTS] = {"multiplier", "shift", "weight_offset",
                                                      "factor"};

static void store(const slot *place, const karat_tensor *value, karat_params *params) {
    unsigned char *const field = (unsigned char *)params + place->offset;
    if (place->dtype == KARAT_FLOAT32) {
        memcpy(field, value->data, karat_tensor_bytes(value));
        return;
    }
    const size_t width = karat_dtype_bits(place->dtype) / 8;
    for (size_t i = 0; i < tensor_count(value); i++) {
        const int64_t number = tensor_get_integer(value, i);
        memcpy(field + i * width, &number, width);
    }
    if (place->offset == offsetof(karat_params, axes)) {
        params->axis_count = (int32_t)tensor_count(value);
    }
}

/* Returns the name of the field that took it, or NULL. */
static const char *place_field(const resolved_field *field, adapter_params *params) {
    for (size_t i = 0; i < ADAPTER_LISTS; i++) {
        if (strcmp(field->name, list_names[i]) == 0) {
            params->lists[i] = field->value;
            return list_names[i];
        }
    }
    const bool real = field->value.dtype == KARAT_FLOAT32;
    for (const slot *place = slots; place < slots + COUNT_OF(slots); place++) {
        if (real == (place->dtype == KARAT_FLOAT32) &&
            tensor_count(&field->value) * karat_dtype_bits(place->dtype) <= 8 * place->bytes &&
            strcmp(field->name, place->resolved_name) == 0) {
            store(place, &field->value, &params->scalars);
            return place->name;
        }
    }
    return NULL;
}

/* A 0 is left out, so that a new param changes no case that does not use it. */
static const char *name_field(const resolved_field *field, pool *memory, adapter_params *params) {
    const karat_tensor *const value = &field->value;
    if (value->shape.rank > 0 || tensor_get(value, 0) != 0) {
        POOL_APPEND(memory, params->named, params->named_count, *field);
    }
    if (value->shape.rank > 0 || value->dtype == KARAT_INT64) {
        return pool_format(memory, "karat_list(job, \"%s\", &count)", field->name);
    }
    return pool_format(memory, "karat_%s(job, \"%s\")",
                       value->dtype == KARAT_FLOAT32 ? "real" : "integer", field->name);
}

/* What pad stores, which is all that it gives for an empty input. */
static int64_t stored_padding(const op_call *call, pool *memory) {
    op_call alone = *call;
    alone.inputs[0].shape = (karat_shape){1, {0}};
    alone.output.shape = (karat_shape){1, {1}};
    alone.params.paddings = (op_pair_list){1, {{1, 0}}};
    karat_tensor output;
    problem why;
    return oracle_run(&alone, memory, &output, &why) ? tensor_get_integer(&output, 0) : 0;
}

/* Integer kernels get these as stored values, even if they were left out or are not whole. */
static void add_stored_values(const op_call *call, pool *memory, adapter_params *params) {
    if (op_param_named(call->op, "min") && call_form(call) == FORM_INTEGER) {
        params->scalars.integer_min = op_number_whole(call->params.min, 1);
        params->scalars.integer_max = op_number_whole(call->params.max, -1);
    } else if (op_param_named(call->op, "paddings") && op_param_named(call->op, "value") &&
               !karat_dtype_is_float(call->output.dtype) && !call->output.quantization.scales) {
        params->scalars.integer_value = stored_padding(call, memory);
        list_append(&params->uses, memory, "integer_value");
    }
}

adapter_params adapter_params_of(const op_call *call, pool *memory) {
    adapter_params params = {.scalars.fixed_point = call_form(call) == FORM_FIXED};
    if (params.scalars.fixed_point) {
        list_append(&params.uses, memory, "fixed_point");
    }
    resolved_field *fields = NULL;
    const size_t count = resolved_fields(call, memory, &fields);
    for (size_t i = 0; i < count; i++) {
        const char *const name = place_field(&fields[i], &params);
        list_append(&params.uses, memory, name ? name : name_field(&fields[i], memory, &params));
    }
    add_stored_values(call, memory, &params);
    return params;
}
