/* max_pool2d, avg_pool2d and l2_pool2d. */
#include "backends/portable/pool/pool.h"
#include "core/element.h"
#include "ops/call.h"
#include <karat/pool.h>

enum { THREAD_GRAIN = 256 * 1024 };

static karat_status walk_axis(const karat_pool2d_params *params, const karat_shape *x, size_t axis,
                              karat_axis_walk *walk) {
    if (params->size[axis] <= 0 || params->window.dilation[axis] > 1) {
        return KARAT_ERROR_WINDOW;
    }
    KARAT_TRY(karat_window_walk(&params->window, axis, x->sizes[1 + axis],
                                (size_t)params->size[axis], walk));
    const bool misses =
        walk->output > 0 && (walk->input == 0 || walk->pad_before >= walk->taps ||
                             (walk->output - 1) * walk->stride >= walk->pad_before + walk->input);
    return misses ? KARAT_ERROR_EMPTY_WINDOW : KARAT_OK;
}

static karat_status describe(const karat_pool2d_params *params, const karat_shape *x,
                             karat_pool_walk *walk, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_shape(x));
    if (x->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    KARAT_TRY(walk_axis(params, x, 0, &walk->height));
    KARAT_TRY(walk_axis(params, x, 1, &walk->width));
    walk->channels = x->sizes[3];
    walk->pixels = x->sizes[0] * walk->height.output * walk->width.output;
    return karat_give_shape(
        &(karat_shape){4, {x->sizes[0], walk->height.output, walk->width.output, x->sizes[3]}}, y);
}

karat_status karat_pool2d_shape(const karat_pool2d_params *params, const karat_shape *x,
                                karat_shape *y) {
    karat_pool_walk walk;
    return describe(params, x, &walk, y);
}

static karat_status begin(const karat_pool2d_params *params, const karat_call *call,
                          karat_pool_walk *walk) {
    karat_shape shape;
    KARAT_TRY(karat_begin(call->a, call->setup));
    KARAT_TRY(describe(params, &call->a->shape, walk, &shape));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    return karat_check_output(call->y, &shape);
}

static size_t most_taps(const karat_pool_walk *walk) {
    return KARAT_MIN(walk->height.taps, walk->height.input) *
           KARAT_MIN(walk->width.taps, walk->width.input);
}

static size_t threads_for(const karat_call *call, const karat_pool_walk *walk) {
    const size_t work = karat_size_mul(karat_element_count(call->y), most_taps(walk));
    return karat_threads_writing(call->y, karat_setup_threads_for(call->setup, work, THREAD_GRAIN));
}

/* How far y must start before x, so that no row of y reaches the rows of x that it is made of. */
static size_t lead_for(const karat_pool_walk *walk, size_t element_bytes) {
    size_t lead = 0;
    for (size_t line = 0; line * walk->width.output < walk->pixels; line++) {
        size_t rows = 0;
        const size_t top = line / walk->height.output * walk->height.input +
                           karat_pool_clip(&walk->height, line % walk->height.output, &rows);
        const size_t written = (line + 1) * walk->width.output;
        lead = KARAT_MAX(lead, written - KARAT_MIN(written, top * walk->width.input));
    }
    return lead * walk->channels * element_bytes;
}

/* It is inline, so that a typed prepare links its own kernel and no other. */
KARAT_INLINE karat_named_kernel kernel_for(bool average, karat_dtype dtype, karat_isa isa) {
    switch (dtype) {
    case KARAT_INT8:
        return average ? KARAT_PICK_STREAM(isa, avg_pool_s8, karat_avg_pool_s8_portable)
                       : KARAT_PICK_STREAM(isa, max_pool_s8, karat_max_pool_s8_portable);
    case KARAT_UINT8:
        return average ? KARAT_VECTOR_KERNEL(karat_avg_pool_u8_portable, isa)
                       : KARAT_VECTOR_KERNEL(karat_max_pool_u8_portable, isa);
    case KARAT_INT16:
        return average ? KARAT_PICK_STREAM(isa, avg_pool_s16, karat_avg_pool_s16_portable)
                       : KARAT_PICK_STREAM(isa, max_pool_s16, karat_max_pool_s16_portable);
    default:
        return average ? KARAT_VECTOR_KERNEL(karat_avg_pool_f32_portable, isa)
                       : KARAT_VECTOR_KERNEL(karat_max_pool_f32_portable, isa);
    }
}

static karat_status plan_fixed(const karat_pool2d_params *params, const karat_call *call,
                               const karat_pool_walk *walk, karat_named_kernel kernel) {
    if (!karat_tensors_alike(call->a, call->y)) {
        return KARAT_ERROR_NOT_ALIKE;
    }
    const karat_pool_constants pool = {
        .walk = *walk,
        .range = karat_activation_stored_range(params->activation, call->y),
        .element_bytes = karat_stored_bytes(call->y->dtype),
        .threads = threads_for(call, walk),
        .isa = karat_setup_isa(call->setup),
    };
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_pool_constants),
        .inputs = {call->a},
        .output = call->y,
        .has_lead = karat_ahead_of_time(call->setup),
        .lead = karat_ahead_of_time(call->setup) ? lead_for(walk, pool.element_bytes) : 0,
    };
    return karat_plan_copy(call->setup, &request, &pool);
}

static karat_status plan_real(const karat_pool2d_params *params, const karat_call *call,
                              const karat_pool_walk *walk, bool average,
                              karat_named_kernel kernel) {
    const size_t taps = most_taps(walk);
    const bool decodes = call->a->dtype != KARAT_FLOAT32;
    const bool few = !decodes && taps <= KARAT_FEW_ROWS_ON(karat_plans_for_host(call->setup));
    const karat_real_pool_constants pool = {
        .codecs = karat_codecs_for(call->a, call->y, karat_setup_isa(call->setup)),
        .walk = *walk,
        .columns = karat_column_plan_for(
            average && !few ? taps : 1, KARAT_MAX(walk->channels, (size_t)1), decodes, call->setup),
        .range = karat_activation_real_range(params->activation),
        .threads = threads_for(call, walk),
        .few_taps = few,
    };
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_real_pool_constants),
        .scratch_bytes = pool.threads * pool.columns.scratch_bytes,
        .inputs = {call->a},
        .output = call->y,
    };
    return karat_plan_copy(call->setup, &request, &pool);
}

static karat_status prepare_any(const karat_pool2d_params *params, const karat_call *call,
                                bool average) {
    karat_pool_walk walk;
    bool fixed = false;
    KARAT_TRY(begin(params, call, &walk));
    KARAT_TRY(karat_choose_form(call, params->requantize, &fixed));
    const karat_isa isa = karat_setup_isa(call->setup);
    karat_named_kernel kernel = kernel_for(average, call->a->dtype, isa);
    if (fixed) {
        return plan_fixed(params, call, &walk, kernel);
    }
    if (!karat_all_of_dtype(call, KARAT_FLOAT32)) {
        kernel = average ? KARAT_VECTOR_KERNEL(karat_avg_pool_real_portable, isa)
                         : KARAT_VECTOR_KERNEL(karat_max_pool_real_portable, isa);
    }
    return plan_real(params, call, &walk, average, kernel);
}

KARAT_INLINE karat_status prepare_typed(const karat_pool2d_params *params, const karat_call *call,
                                        bool average, karat_dtype dtype) {
    karat_pool_walk walk;
    KARAT_TRY(begin(params, call, &walk));
    KARAT_TRY(karat_require_dtype(call, dtype, params->requantize));
    const karat_named_kernel kernel = kernel_for(average, dtype, karat_setup_isa(call->setup));
    return dtype == KARAT_FLOAT32 ? plan_real(params, call, &walk, average, kernel)
                                  : plan_fixed(params, call, &walk, kernel);
}

karat_status karat_max_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_call){x, NULL, y, setup}, false);
}

karat_status karat_max_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, false, KARAT_FLOAT32);
}

karat_status karat_max_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, false, KARAT_INT8);
}

karat_status karat_max_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, false, KARAT_INT16);
}

karat_status karat_avg_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_call){x, NULL, y, setup}, true);
}

karat_status karat_avg_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_FLOAT32);
}

karat_status karat_avg_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_INT8);
}

karat_status karat_avg_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_call){x, NULL, y, setup}, true, KARAT_INT16);
}

karat_status karat_l2_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                     const karat_tensor *y, karat_setup *setup) {
    karat_l2_pool_constants pool = {0};
    KARAT_TRY(begin(params, &(karat_call){x, NULL, y, setup}, &pool.walk));
    pool.range = karat_activation_real_range(params->activation);
    karat_request request = {
        .kernel = KARAT_KERNEL(karat_l2_pool_f32_portable),
        KARAT_CONSTANTS(karat_l2_pool_constants),
        .inputs = {x},
        .output = y,
    };
    return karat_plan_real(setup, &request, KARAT_SCALAR_KERNEL(karat_l2_pool_real_portable),
                           &pool);
}
