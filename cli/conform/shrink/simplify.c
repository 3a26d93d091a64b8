/* Params, quantization and values that a failure may not need. */
#include "conform/shrink/cut.h"

#include <math.h>

static bool flatten_elements(op_call *call) {
    const karat_shape y = call->output.shape;
    bool flat =
        call_has(call, IS_ELEMENTWISE) && y.rank > 1 && call->output.quantization.scales == NULL;
    for (size_t i = 0; flat && i < call->input_count; i++) {
        karat_tensor *x = &call->inputs[i];
        flat = x->quantization.scales == NULL &&
               (tensor_count(x) == 1 || karat_shape_equal(&x->shape, &y));
        x->shape = (karat_shape){1, {tensor_count(x)}};
    }
    return flat;
}

static bool drop_activation(op_call *call) {
    const bool had = call->params.activation != KARAT_ACTIVATION_NONE;
    call->params.activation = KARAT_ACTIVATION_NONE;
    return had;
}

static bool drop_padding(op_call *call) {
    const bool had = call->params.padding.mode != KARAT_PADDING_VALID;
    call->params.padding = (op_padding){0};
    return had;
}

static bool halve_padding(op_call *call) {
    op_params *params = &call->params;
    bool changed = false;
    for (size_t i = 0; i < 4 + 2 * KARAT_MAX_RANK; i++) {
        int32_t *cells =
            i < 4 ? &params->padding.cells[i] : &params->paddings.values[i / 2 - 2][i % 2];
        changed |= *cells > 1;
        *cells -= *cells / 2;
    }
    return changed;
}

static bool make_ones(int32_t pair[2]) {
    const bool changed = pair[0] != 1 || pair[1] != 1;
    pair[0] = 1;
    pair[1] = 1;
    return changed;
}

static bool drop_stride(op_call *call) {
    return make_ones(call->params.stride);
}

static bool drop_dilation(op_call *call) {
    return make_ones(call->params.dilation);
}

/* A layer's bias, or the last of what a concat joins. */
static bool drop_last_input(op_call *call) {
    const bool optional = call->input_count > KARAT_MAX(call->op->required_inputs, (size_t)2);
    call->input_count -= optional;
    return optional;
}

static bool round_floats(op_call *call) {
    bool changed = false;
    for (size_t input = 0; input < call->input_count; input++) {
        karat_tensor *tensor = &call->inputs[input];
        for (size_t i = 0; karat_dtype_is_float(tensor->dtype) && i < tensor_count(tensor); i++) {
            const double value = tensor_get(tensor, i);
            const double whole = copysign(ceil(fabs(value)), value);
            changed |= isfinite(value) && whole != value;
            tensor_set(tensor, i, whole);
        }
    }
    return changed;
}

static bool drop_zero_points(op_call *call) {
    bool changed = false;
    for (size_t i = 0; i <= call->input_count; i++) {
        karat_tensor *tensor = i < call->input_count ? &call->inputs[i] : &call->output;
        /* A normalized output has the quantization that kernels are written for. */
        if (tensor != &call->output || !call_has(call, NORMALIZES_ROWS)) {
            changed |= tensor->quantization.zero_point != 0;
            tensor->quantization.zero_point = 0;
        }
    }
    return changed;
}

static bool (*const ways[])(op_call *call) = {
    flatten_elements, drop_activation, drop_padding, halve_padding,    drop_stride,
    drop_dilation,    drop_last_input, round_floats, drop_zero_points,
};

size_t count_simplifications(const op_call *call) {
    return shrinker_of(call)->way_count + COUNT_OF(ways);
}

bool simplify(op_call *call, size_t which, pool *memory) {
    const op_call shared = *call;
    call_clone(call, &shared, memory);
    const shrinker *own = shrinker_of(call);
    return which < own->way_count ? own->simplify(call, which) : ways[which - own->way_count](call);
}

bool clear_values(op_call *call, size_t input, size_t first, size_t count, pool *memory) {
    karat_tensor *tensor = &call->inputs[input];
    bool changed = false;
    *tensor = tensor_clone(tensor, memory);
    for (size_t i = first; i < first + count && i < tensor_count(tensor); i++) {
        changed |= tensor_get(tensor, i) != tensor_zero_point_at(tensor, i);
        tensor_set(tensor, i, tensor_zero_point_at(tensor, i));
    }
    return changed;
}
