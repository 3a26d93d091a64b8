/* sum and mean. */
#include "backends/portable/reduce/reduce.h"
#include "ops/forms.h"
#include <karat/reduce.h>

/* Bit i of `reduced` is set for each axis i that goes. */
static karat_status resolve_axes(const karat_reduce_params *params, const karat_shape *x,
                                 unsigned *reduced) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_shape_count(x, &count));
    *reduced = params->all_axes ? (1U << x->rank) - 1 : 0;
    if (!params->all_axes && params->axis_count > KARAT_MAX_RANK) {
        return KARAT_ERROR_AXIS;
    }
    for (size_t i = 0; !params->all_axes && i < params->axis_count; i++) {
        size_t axis = 0;
        KARAT_TRY(karat_resolve_axis(params->axes[i], x->rank, &axis));
        if ((*reduced >> axis & 1) != 0) {
            return KARAT_ERROR_AXIS;
        }
        *reduced |= 1U << axis;
    }
    return KARAT_OK;
}

static karat_shape shape_without(const karat_shape *x, unsigned reduced, bool keep_dims) {
    karat_shape y = {0};
    for (size_t axis = 0; axis < x->rank; axis++) {
        const bool goes = (reduced >> axis & 1) != 0;
        if (!goes || keep_dims) {
            y.sizes[y.rank++] = goes ? 1 : x->sizes[axis];
        }
    }
    return y;
}

karat_status karat_reduce_shape(const karat_reduce_params *params, const karat_shape *x,
                                karat_shape *y) {
    unsigned reduced = 0;
    KARAT_TRY(resolve_axes(params, x, &reduced));
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    *y = shape_without(x, reduced, params->keep_dims);
    return KARAT_OK;
}

/* Takes axes off the end while they are of one kind, or of size 1. Returns their product. */
static size_t take_axes(const karat_shape *x, unsigned reduced, unsigned kind, size_t *rank) {
    size_t size = 1;
    while (*rank > 0 && (x->sizes[*rank - 1] == 1 || (reduced >> (*rank - 1) & 1) == kind)) {
        size *= x->sizes[--*rank];
    }
    return size;
}

static void describe_walk(const karat_shape *x, unsigned reduced, karat_reduction_walk *walk) {
    size_t rank = x->rank;
    *walk = (karat_reduction_walk){.kept.count = 1, .repeats.count = 1};
    walk->columns = take_axes(x, reduced, 0, &rank);
    walk->rows = take_axes(x, reduced, 1, &rank);
    size_t stride = walk->rows * walk->columns;
    for (unsigned kind = 0; rank > 0; kind ^= 1) {
        karat_axis_set *const axes = kind == 0 ? &walk->kept : &walk->repeats;
        const size_t size = take_axes(x, reduced, kind, &rank);
        axes->sizes[axes->rank] = size;
        axes->strides[axes->rank++] = stride;
        axes->count *= size;
        stride *= size;
    }
    walk->terms = walk->rows * walk->repeats.count;
}

/* `call` has its tensors, and gets its walk. */
static karat_status begin(const karat_reduce_params *params, bool mean, karat_reduction_call *call,
                          karat_setup *setup) {
    unsigned reduced = 0;
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(call->x));
    KARAT_TRY(resolve_axes(params, &call->x->shape, &reduced));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    const karat_shape shape = shape_without(&call->x->shape, reduced, params->keep_dims);
    KARAT_TRY(karat_check_output(call->y, &shape));
    describe_walk(&call->x->shape, reduced, &call->walk);
    return mean && call->walk.terms == 0 ? KARAT_ERROR_EMPTY_MEAN : KARAT_OK;
}

static karat_status prepare_f32(const karat_reduce_params *params, bool mean, const karat_tensor *x,
                                const karat_tensor *y, karat_setup *setup) {
    karat_reduction_call call = {.x = x, .y = y};
    KARAT_TRY(begin(params, mean, &call, setup));
    KARAT_TRY(karat_require_dtype(&(karat_signature){x, x, y}, KARAT_FLOAT32));
    return karat_plan_sum_f32(&call, mean, setup);
}

/* As TFLite Micro folds the division into the multiplier: it truncates, and does not normalise. */
static karat_multiplier divided(karat_multiplier by, size_t terms) {
    const int32_t bits = KARAT_MIN(KARAT_MIN(63 - __builtin_clzll(terms), 32), 31 + by.shift);
    return (karat_multiplier){(int32_t)(((uint64_t)by.m << bits) / terms), by.shift - bits};
}

static karat_status prepare_fixed(const karat_reduction_call *call, karat_requantize rule,
                                  karat_setup *setup) {
    karat_fixed_output output = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, rule);
    KARAT_TRY(karat_multiplier_from_ratio(call->x->quantization.scale, 1,
                                          call->y->quantization.scale, &output.by));
    output.by = divided(output.by, call->walk.terms);
    return karat_plan_fixed_sum(call, &output, setup);
}

static karat_status prepare_typed_fixed(const karat_reduce_params *params, karat_dtype dtype,
                                        const karat_signature *tensors, karat_setup *setup) {
    karat_reduction_call call = {.x = tensors->a, .y = tensors->y};
    KARAT_TRY(begin(params, true, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, dtype));
    KARAT_TRY(karat_require_fixed(tensors, params->requantize));
    return prepare_fixed(&call, params->requantize, setup);
}

karat_status karat_sum_prepare(const karat_reduce_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    karat_reduction_call call = {.x = x, .y = y};
    KARAT_TRY(begin(params, false, &call, setup));
    return karat_plan_sum_real(&call, false, setup);
}

karat_status karat_sum_prepare_f32(const karat_reduce_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, false, x, y, setup);
}

karat_status karat_mean_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                const karat_tensor *y, karat_setup *setup) {
    karat_reduction_call call = {.x = x, .y = y};
    bool fixed = false;
    KARAT_TRY(begin(params, true, &call, setup));
    KARAT_TRY(karat_choose_form(&(karat_signature){x, x, y}, params->requantize, &fixed));
    return fixed ? prepare_fixed(&call, params->requantize, setup)
                 : karat_plan_sum_real(&call, true, setup);
}

karat_status karat_mean_prepare_f32(const karat_reduce_params *params, const karat_tensor *x,
                                    const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, true, x, y, setup);
}

karat_status karat_mean_prepare_s8(const karat_reduce_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_typed_fixed(params, KARAT_INT8, &(karat_signature){x, x, y}, setup);
}

karat_status karat_mean_prepare_s16(const karat_reduce_params *params, const karat_tensor *x,
                                    const karat_tensor *y, karat_setup *setup) {
    return prepare_typed_fixed(params, KARAT_INT16, &(karat_signature){x, x, y}, setup);
}
