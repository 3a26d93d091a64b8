/* Params, quantization and values that a failure may not need. */
#include "conform/shrink/cut.h"

#include <math.h>

static void flatten_elements(op_call *call) {
    const karat_shape *y = &call->output.shape;
    bool flat =
        call_has(call, IS_ELEMENTWISE) && y->rank > 1 && call->output.quantization.scales == NULL;
    for (size_t i = 0; i < call->input_count; i++) {
        const karat_tensor *x = &call->inputs[i];
        flat &= x->quantization.scales == NULL &&
                (tensor_count(x) == 1 || karat_shape_equal(&x->shape, y));
    }
    for (size_t i = 0; flat && i < call->input_count; i++) {
        call->inputs[i].shape = (karat_shape){1, {tensor_count(&call->inputs[i])}};
    }
}

static void drop_activation(op_call *call) {
    call->params.activation = KARAT_ACTIVATION_NONE;
}

static void drop_padding(op_call *call) {
    call->params.padding = (op_padding){0};
}

static void halve_padding(op_call *call) {
    op_params *params = &call->params;
    for (size_t i = 0; i < 4 + 2 * KARAT_MAX_RANK; i++) {
        int32_t *cells =
            i < 4 ? &params->padding.cells[i] : &params->paddings.values[i / 2 - 2][i % 2];
        *cells -= *cells / 2;
    }
}

static void drop_stride(op_call *call) {
    call->params.stride[0] = call->params.stride[1] = 1;
}

static void drop_dilation(op_call *call) {
    call->params.dilation[0] = call->params.dilation[1] = 1;
}

/* A layer's bias, or the last of what a concat joins. */
static void drop_last_input(op_call *call) {
    call->input_count -= call->input_count > KARAT_MAX(call->op->required_inputs, (size_t)2);
}

static void round_floats(op_call *call) {
    for (size_t input = 0; input < call->input_count; input++) {
        karat_tensor *tensor = &call->inputs[input];
        for (size_t i = 0; karat_dtype_is_float(tensor->dtype) && i < tensor_count(tensor); i++) {
            const double value = tensor_get(tensor, i);
            tensor_set(tensor, i, copysign(ceil(fabs(value)), value));
        }
    }
}

static void drop_zero_points(op_call *call) {
    for (size_t i = 0; i < call->input_count; i++) {
        call->inputs[i].quantization.zero_point = 0;
    }
    /* A normalized output has the quantization that kernels are written for. */
    if (!call_has(call, NORMALIZES_ROWS)) {
        call->output.quantization.zero_point = 0;
    }
}

static void (*const ways[])(op_call *call) = {
    flatten_elements, drop_activation, drop_padding, halve_padding,    drop_stride,
    drop_dilation,    drop_last_input, round_floats, drop_zero_points,
};

size_t count_simplifications(const op_call *call) {
    return shrinker_of(call)->way_count + COUNT_OF(ways);
}

void simplify(op_call *call, size_t which, pool *memory) {
    const op_call shared = *call;
    call_clone(call, &shared, memory);
    const shrinker *own = shrinker_of(call);
    if (which < own->way_count) {
        own->simplify(call, which);
    } else {
        ways[which - own->way_count](call);
    }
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
