/* Reductions: sum and mean, the extrema, and their places. */
#include "backends/portable/reduce/reduce.h"
#include "backends/portable/extrema/extrema.h"
#include "ops/functions.h"
#include "ops/stored.h"
#include <karat/extrema.h>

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

static karat_status prepare_fixed(const karat_reduction_call *call, size_t divisor,
                                  karat_requantize rule, karat_setup *setup) {
    karat_fixed_output output = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, rule);
    KARAT_TRY(karat_multiplier_from_ratio(call->x->quantization.scale, 1,
                                          call->y->quantization.scale, &output.by));
    output.by = divided(output.by, divisor);
    return karat_plan_fixed_sum(call, &output, setup);
}

static karat_status prepare_typed_fixed(const karat_reduce_params *params, karat_dtype dtype,
                                        const karat_signature *tensors, karat_setup *setup) {
    karat_reduction_call call = {.x = tensors->a, .y = tensors->y};
    KARAT_TRY(begin(params, true, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, dtype));
    KARAT_TRY(karat_require_fixed(tensors, params->requantize));
    return prepare_fixed(&call, call.walk.terms, params->requantize, setup);
}

karat_status karat_sum_prepare(const karat_reduce_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    karat_reduction_call call = {.x = x, .y = y};
    bool fixed = false;
    KARAT_TRY(begin(params, false, &call, setup));
    KARAT_TRY(karat_choose_asked_form(&(karat_signature){x, x, y}, params->requantize,
                                      KARAT_PARAM(params, arithmetic), &fixed));
    return fixed ? prepare_fixed(&call, 1, params->requantize, setup)
                 : karat_plan_sum_real(&call, false, setup);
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
    return fixed ? prepare_fixed(&call, call.walk.terms, params->requantize, setup)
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

/* The bits of the finite value that every other beats. */
static uint64_t worst_value(karat_dtype dtype, bool lowest) {
    if (!karat_dtype_is_float(dtype)) {
        return (uint64_t)(lowest ? karat_dtype_highest(dtype) : karat_dtype_lowest(dtype));
    }
    const uint32_t largest = dtype == KARAT_FLOAT32   ? 0x7F7FFFFFU
                             : dtype == KARAT_FLOAT16 ? 0x7BFFU
                                                      : 0x7F7FU;
    return largest | (uint32_t)!lowest << (karat_dtype_bits(dtype) - 1);
}

/* `kernels` are for int8, float32 and any other dtype. */
static karat_status plan_search(const karat_reduction_call *call, bool lowest,
                                const karat_named_kernel kernels[3], karat_setup *setup) {
    const karat_dtype dtype = call->x->dtype;
    const karat_extrema_constants search = {
        .walk = call->walk,
        .start = worst_value(dtype, lowest),
        .dtype = dtype,
        .index_dtype = call->y->dtype,
        .element_bytes = (uint8_t)(karat_dtype_bits(dtype) / 8),
        .lowest = lowest,
    };
    const karat_request request = {
        .kernel = kernels[dtype == KARAT_INT8      ? 0
                          : dtype == KARAT_FLOAT32 ? 1
                                                   : 2],
        KARAT_CONSTANTS(karat_extrema_constants),
        .inputs = {call->x},
        .outputs = {call->y},
    };
    return karat_plan_copy(setup, &request, &search);
}

static karat_status prepare_extremum(const karat_reduce_params *params, bool lowest,
                                     karat_reduction_call call, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_KERNEL(karat_extremum_s8_portable),
                                                 KARAT_KERNEL(karat_extremum_f32_portable),
                                                 KARAT_KERNEL(karat_extremum_any_portable)};
    KARAT_TRY(karat_begin_stored(call.x, setup));
    KARAT_TRY(begin(params, false, &call, setup));
    return karat_tensors_alike(call.x, call.y) ? plan_search(&call, lowest, kernels, setup)
                                               : KARAT_ERROR_NOT_ALIKE;
}

karat_status karat_reduce_max_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_extremum(params, false, (karat_reduction_call){.x = x, .y = y}, setup);
}

karat_status karat_reduce_min_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_extremum(params, true, (karat_reduction_call){.x = x, .y = y}, setup);
}

static karat_status find_arg_axis(const karat_arg_params *params, const karat_shape *x,
                                  size_t *axis) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, axis));
    KARAT_TRY(karat_shape_count(x, &count));
    KARAT_TRY(karat_resolve_axis(params->axis, x->rank, axis));
    return x->sizes[*axis] == 0 ? KARAT_ERROR_EMPTY_AXIS : KARAT_OK;
}

karat_status karat_arg_shape(const karat_arg_params *params, const karat_shape *x, karat_shape *y) {
    size_t axis = 0;
    KARAT_TRY(find_arg_axis(params, x, &axis));
    const karat_shape shape = shape_without(x, 1U << axis, false);
    return karat_give_shape(&shape, y);
}

static karat_status prepare_arg(const karat_arg_params *params, bool lowest,
                                karat_reduction_call call, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_KERNEL(karat_arg_s8_portable),
                                                 KARAT_KERNEL(karat_arg_f32_portable),
                                                 KARAT_KERNEL(karat_arg_any_portable)};
    size_t axis = 0;
    KARAT_TRY(karat_begin_stored(call.x, setup));
    KARAT_TRY(find_arg_axis(params, &call.x->shape, &axis));
    const karat_shape shape = shape_without(&call.x->shape, 1U << axis, false);
    KARAT_TRY(karat_check_output(call.y, &shape));
    if (!karat_is_wide_integer(call.y)) {
        return KARAT_ERROR_INDEX_DTYPE;
    }
    describe_walk(&call.x->shape, 1U << axis, &call.walk);
    return plan_search(&call, lowest, kernels, setup);
}

karat_status karat_arg_max_prepare(const karat_arg_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_arg(params, false, (karat_reduction_call){.x = x, .y = y}, setup);
}

karat_status karat_arg_min_prepare(const karat_arg_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_arg(params, true, (karat_reduction_call){.x = x, .y = y}, setup);
}
