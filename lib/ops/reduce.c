/* Reductions: sum and mean, the extrema, and their places. */
#include "backends/portable/reduce/reduce.h"
#include "backends/portable/reduce/tree.h"
#include "core/float.h"
#include "ops/call.h"
#include <karat/extrema.h>

enum {
    REAL_GRAIN = 128 * 1024,
    FIXED_GRAIN = 256 * 1024,
    MOST_PIECES = 256,
    MOST_COLUMN_PIECES = 32,
    NARROWEST_SHARED_TILE = 64,
    HOST_RESULTS = 1024, /* the sums that a thread's scratch holds at a time */
    BARE_RESULTS = 32,
};

/* Bit i of `reduced` is set for each axis i that goes. */
static karat_status resolve_axes(const karat_reduce_params *params, const karat_shape *x,
                                 unsigned *reduced) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_shape(x));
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
    const karat_shape shape = shape_without(x, reduced, params->keep_dims);
    return karat_give_shape(&shape, y);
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

static karat_status begin(const karat_reduce_params *params, const karat_call *call, bool mean,
                          karat_reduction_walk *walk) {
    unsigned reduced = 0;
    KARAT_TRY(karat_begin(call->a, call->setup));
    KARAT_TRY(resolve_axes(params, &call->a->shape, &reduced));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    const karat_shape shape = shape_without(&call->a->shape, reduced, params->keep_dims);
    KARAT_TRY(karat_check_output(call->y, &shape));
    describe_walk(&call->a->shape, reduced, walk);
    return mean && walk->terms == 0 ? KARAT_ERROR_EMPTY_MEAN : KARAT_OK;
}

/* A power of two of blocks. */
static size_t piece_for(size_t terms, size_t most_pieces) {
    size_t piece = KARAT_SUM_BLOCK;
    while (karat_divide_up(terms, piece) > most_pieces) {
        piece *= 2;
    }
    return piece;
}

static void plan_columns(karat_sum_constants *sum, bool decodes, size_t results,
                         const karat_setup *setup) {
    const karat_reduction_walk *const walk = &sum->walk;
    const bool threaded = KARAT_HOSTED && sum->threads > 1;
    size_t columns = KARAT_MAX(walk->columns, (size_t)1);
    if (threaded && walk->kept.count == 1 && walk->repeats.count == 1 &&
        walk->terms >= 4 * KARAT_SUM_BLOCK) {
        sum->columns = karat_column_plan_for(walk->terms, columns, decodes, setup);
        if (sum->columns.tile == columns) {
            sum->piece = piece_for(walk->terms, MOST_COLUMN_PIECES);
            return;
        }
    }
    if (threaded && walk->kept.count < sum->threads) {
        columns = KARAT_MIN(
            columns, karat_round_up(karat_divide_up(columns, sum->threads), NARROWEST_SHARED_TILE));
    }
    sum->few_rows = !decodes && walk->terms > 0 &&
                    walk->terms <= KARAT_FEW_ROWS_ON(karat_plans_for_host(setup));
    sum->columns = sum->few_rows
                       ? karat_column_plan_for(1, KARAT_MIN(columns, results), false, setup)
                       : karat_column_plan_for(walk->terms, columns, decodes, setup);
}

/* Whether each sum is one run of floats. */
static bool sums_rows(const karat_call *call, const karat_reduction_walk *walk) {
    return call->a->dtype == KARAT_FLOAT32 && walk->columns == 1 && walk->repeats.count == 1 &&
           walk->terms > 0;
}

static karat_status plan_real(const karat_call *call, const karat_reduction_walk *walk, bool mean,
                              karat_named_kernel kernel) {
    karat_setup *const setup = call->setup;
    const size_t results = karat_plans_for_host(setup) ? HOST_RESULTS : BARE_RESULTS;
    const size_t threads = karat_setup_threads_for(setup, karat_element_count(call->a), REAL_GRAIN);
    karat_sum_constants sum = {
        .codecs = karat_codecs_for(call->a, call->y, karat_setup_isa(setup)),
        .walk = *walk,
        .ending = {0.0F, mean ? (float)walk->terms : 1.0F, {-KARAT_INFINITY, KARAT_INFINITY}},
        .threads = karat_threads_writing(call->y, threads),
        .thread_scratch = results * sizeof(float),
    };
    size_t piece_floats = 0;
    if (!sums_rows(call, walk)) {
        plan_columns(&sum, call->a->dtype != KARAT_FLOAT32, results, setup);
        sum.thread_scratch = sum.columns.scratch_bytes;
        piece_floats = sum.piece > 0 ? MOST_COLUMN_PIECES * walk->columns : 0;
    } else if (walk->kept.count < sum.threads && walk->terms >= 2 * REAL_GRAIN) {
        sum.piece = piece_for(walk->terms, MOST_PIECES);
    }
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_sum_constants),
        .scratch_bytes = sum.threads * sum.thread_scratch + piece_floats * sizeof(float),
        .inputs = {call->a},
        .output = call->y,
    };
    return karat_plan_copy(setup, &request, &sum);
}

/* For float32 alone, which links no codec. */
static karat_named_kernel f32_kernel(const karat_call *call, const karat_reduction_walk *walk) {
    const karat_isa isa = karat_setup_isa(call->setup);
    return sums_rows(call, walk) ? KARAT_VECTOR_KERNEL(karat_sum_rows_f32_portable, isa)
                                 : KARAT_VECTOR_KERNEL(karat_sum_columns_f32_portable, isa);
}

static karat_named_kernel real_kernel(const karat_call *call, const karat_reduction_walk *walk) {
    const karat_isa isa = karat_setup_isa(call->setup);
    if (karat_all_of_dtype(call, KARAT_FLOAT32)) {
        return f32_kernel(call, walk);
    }
    return sums_rows(call, walk) ? KARAT_VECTOR_KERNEL(karat_sum_rows_real_portable, isa)
                                 : KARAT_VECTOR_KERNEL(karat_sum_columns_real_portable, isa);
}

/* As TFLite Micro folds the division into the multiplier: it truncates, and does not normalise. */
static karat_multiplier divided(karat_multiplier by, size_t terms) {
    const int32_t bits = KARAT_MIN(KARAT_MIN(63 - __builtin_clzll(terms), 32), 31 + by.shift);
    return (karat_multiplier){(int32_t)(((uint64_t)by.m << bits) / terms), by.shift - bits};
}

static karat_status plan_fixed(const karat_call *call, const karat_reduction_walk *walk, bool mean,
                               karat_requantize rule) {
    const karat_tensor *const x = call->a;
    karat_mean_constants sum = {
        .walk = *walk,
        .output = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, rule),
        .x_dtype = x->dtype,
        .y_dtype = call->y->dtype,
        .start = 0 - (uint32_t)x->quantization.zero_point * (uint32_t)walk->terms,
        .isa = karat_setup_isa(call->setup),
        .threads = karat_setup_threads_for(call->setup, karat_element_count(x), FIXED_GRAIN),
    };
    KARAT_TRY(karat_multiplier_from_ratio(x->quantization.scale, 1, call->y->quantization.scale,
                                          &sum.output.by));
    sum.output.by = divided(sum.output.by, mean ? walk->terms : 1);
    const karat_request request = {
        .kernel = KARAT_PICK_STREAM(sum.isa, mean_fixed, karat_mean_fixed_portable),
        KARAT_CONSTANTS(karat_mean_constants),
        .inputs = {x},
        .output = call->y,
    };
    return karat_plan_copy(call->setup, &request, &sum);
}

/* A mean takes its fixed-point form unasked. */
static karat_status prepare_any(const karat_reduce_params *params, const karat_call *call,
                                bool mean) {
    karat_reduction_walk walk;
    bool fixed = false;
    KARAT_TRY(begin(params, call, mean, &walk));
    const karat_arithmetic arithmetic =
        mean ? KARAT_ARITHMETIC_INTEGER : KARAT_PARAM(params, arithmetic);
    KARAT_TRY(karat_choose_asked_form(call, params->requantize, arithmetic, &fixed));
    return fixed ? plan_fixed(call, &walk, mean, params->requantize)
                 : plan_real(call, &walk, mean, real_kernel(call, &walk));
}

/* It is inline, so that a typed prepare links its own kernels and no others. */
KARAT_INLINE karat_status prepare_typed(const karat_reduce_params *params, const karat_call *call,
                                        bool mean, karat_dtype dtype) {
    karat_reduction_walk walk;
    KARAT_TRY(begin(params, call, mean, &walk));
    KARAT_TRY(karat_require_dtype(call, dtype, params->requantize));
    return dtype == KARAT_FLOAT32 ? plan_real(call, &walk, mean, f32_kernel(call, &walk))
                                  : plan_fixed(call, &walk, mean, params->requantize);
}

karat_status karat_sum_prepare(const karat_reduce_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_call){x, NULL, y, setup}, false);
}

karat_status karat_sum_prepare_f32(const karat_reduce_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, false, KARAT_FLOAT32);
}

karat_status karat_mean_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_call){x, NULL, y, setup}, true);
}

karat_status karat_mean_prepare_f32(const karat_reduce_params *params, const karat_tensor *x,
                                    const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_FLOAT32);
}

karat_status karat_mean_prepare_s8(const karat_reduce_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_INT8);
}

karat_status karat_mean_prepare_s16(const karat_reduce_params *params, const karat_tensor *x,
                                    const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_INT16);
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
static karat_status plan_search(const karat_call *call, const karat_reduction_walk *walk,
                                bool lowest, const karat_named_kernel kernels[3]) {
    const karat_dtype dtype = call->a->dtype;
    const karat_extrema_constants search = {
        .walk = *walk,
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
        .inputs = {call->a},
        .output = call->y,
    };
    return karat_plan_copy(call->setup, &request, &search);
}

static karat_status prepare_extremum(const karat_reduce_params *params, const karat_call *call,
                                     bool lowest) {
    static const karat_named_kernel kernels[] = {KARAT_KERNEL(karat_extremum_s8_portable),
                                                 KARAT_KERNEL(karat_extremum_f32_portable),
                                                 KARAT_KERNEL(karat_extremum_any_portable)};
    karat_reduction_walk walk;
    KARAT_TRY(karat_begin_stored(call->a, call->setup));
    KARAT_TRY(begin(params, call, false, &walk));
    return karat_tensors_alike(call->a, call->y) ? plan_search(call, &walk, lowest, kernels)
                                                 : KARAT_ERROR_NOT_ALIKE;
}

karat_status karat_reduce_max_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_extremum(params, &(karat_call){x, NULL, y, setup}, false);
}

karat_status karat_reduce_min_prepare(const karat_reduce_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_extremum(params, &(karat_call){x, NULL, y, setup}, true);
}

static karat_status find_arg_axis(const karat_arg_params *params, const karat_shape *x,
                                  size_t *axis) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, axis));
    KARAT_TRY(karat_check_shape(x));
    KARAT_TRY(karat_resolve_axis(params->axis, x->rank, axis));
    return x->sizes[*axis] == 0 ? KARAT_ERROR_EMPTY_AXIS : KARAT_OK;
}

karat_status karat_arg_shape(const karat_arg_params *params, const karat_shape *x, karat_shape *y) {
    size_t axis = 0;
    KARAT_TRY(find_arg_axis(params, x, &axis));
    const karat_shape shape = shape_without(x, 1U << axis, false);
    return karat_give_shape(&shape, y);
}

static karat_status prepare_arg(const karat_arg_params *params, const karat_call *call,
                                bool lowest) {
    static const karat_named_kernel kernels[] = {KARAT_KERNEL(karat_arg_s8_portable),
                                                 KARAT_KERNEL(karat_arg_f32_portable),
                                                 KARAT_KERNEL(karat_arg_any_portable)};
    size_t axis = 0;
    karat_reduction_walk walk;
    KARAT_TRY(karat_begin_stored(call->a, call->setup));
    KARAT_TRY(find_arg_axis(params, &call->a->shape, &axis));
    const karat_shape shape = shape_without(&call->a->shape, 1U << axis, false);
    KARAT_TRY(karat_check_output(call->y, &shape));
    if (!karat_is_wide_integer(call->y)) {
        return KARAT_ERROR_INDEX_DTYPE;
    }
    describe_walk(&call->a->shape, 1U << axis, &walk);
    return plan_search(call, &walk, lowest, kernels);
}

karat_status karat_arg_max_prepare(const karat_arg_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_arg(params, &(karat_call){x, NULL, y, setup}, false);
}

karat_status karat_arg_min_prepare(const karat_arg_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    return prepare_arg(params, &(karat_call){x, NULL, y, setup}, true);
}
