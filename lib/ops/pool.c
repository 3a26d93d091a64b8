/* max_pool2d, avg_pool2d and l2_pool2d. */
#include "backends/portable/pool/pool.h"
#include "backends/portable/pool/l2.h"
#include "core/element.h"
#include "ops/forms.h"
#include "ops/through_float.h"
#include <karat/pool.h>

enum { THREAD_GRAIN = 256 * 1024 };

/* A checked call. */
typedef struct pool_call {
    const karat_tensor *x;
    const karat_tensor *y;
    karat_activation activation;
    karat_pool_walk walk;
} pool_call;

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
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_shape_count(x, &count));
    if (x->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    KARAT_TRY(walk_axis(params, x, 0, &walk->height));
    KARAT_TRY(walk_axis(params, x, 1, &walk->width));
    walk->channels = x->sizes[3];
    walk->pixels = x->sizes[0] * walk->height.output * walk->width.output;
    *y = (karat_shape){4, {x->sizes[0], walk->height.output, walk->width.output, x->sizes[3]}};
    return KARAT_OK;
}

karat_status karat_pool2d_shape(const karat_pool2d_params *params, const karat_shape *x,
                                karat_shape *y) {
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    karat_pool_walk walk;
    karat_shape shape;
    size_t count = 0;
    KARAT_TRY(describe(params, x, &walk, &shape));
    KARAT_TRY(karat_shape_count(&shape, &count));
    *y = shape;
    return KARAT_OK;
}

static karat_status begin(const karat_pool2d_params *params, const karat_signature *tensors,
                          pool_call *call, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(tensors->a));
    KARAT_TRY(describe(params, &tensors->a->shape, &call->walk, &shape));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    call->x = tensors->a;
    call->y = tensors->y;
    call->activation = params->activation;
    return karat_check_output(tensors->y, &shape);
}

static size_t most_taps(const karat_pool_walk *walk) {
    return KARAT_MIN(walk->height.taps, walk->height.input) *
           KARAT_MIN(walk->width.taps, walk->width.input);
}

static size_t threads_for(const pool_call *call, const karat_setup *setup) {
    const size_t work = karat_size_mul(karat_element_count(call->y), most_taps(&call->walk));
    return karat_threads_writing(call->y, karat_setup_threads_for(setup, work, THREAD_GRAIN));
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

/* One function picks each kernel, so that firmware links no other. */
typedef karat_named_kernel chooser(karat_isa isa);

static karat_named_kernel max_s8(karat_isa isa) {
    return KARAT_PICK_STREAM(isa, max_pool_s8, karat_max_pool_s8_portable);
}

static karat_named_kernel max_u8(karat_isa isa) {
    return KARAT_VECTOR_KERNEL(karat_max_pool_u8_portable, isa);
}

static karat_named_kernel max_s16(karat_isa isa) {
    return KARAT_PICK_STREAM(isa, max_pool_s16, karat_max_pool_s16_portable);
}

static karat_named_kernel avg_s8(karat_isa isa) {
    return KARAT_PICK_STREAM(isa, avg_pool_s8, karat_avg_pool_s8_portable);
}

static karat_named_kernel avg_u8(karat_isa isa) {
    return KARAT_VECTOR_KERNEL(karat_avg_pool_u8_portable, isa);
}

static karat_named_kernel avg_s16(karat_isa isa) {
    return KARAT_PICK_STREAM(isa, avg_pool_s16, karat_avg_pool_s16_portable);
}

static karat_status prepare_fixed(const pool_call *call, chooser *choose, karat_setup *setup) {
    if (!karat_tensors_alike(call->x, call->y)) {
        return KARAT_ERROR_NOT_ALIKE;
    }
    const karat_pool_constants pool = {
        .walk = call->walk,
        .range = karat_activation_stored_range(call->activation, call->y),
        .element_bytes = karat_stored_bytes(call->y->dtype),
        .threads = threads_for(call, setup),
        .isa = karat_setup_isa(setup),
    };
    const karat_request request = {
        .kernel = choose(pool.isa),
        KARAT_CONSTANTS(karat_pool_constants),
        .inputs = {call->x},
        .outputs = {call->y},
        .has_lead = karat_ahead_of_time(setup),
        .lead = karat_ahead_of_time(setup) ? lead_for(&pool.walk, pool.element_bytes) : 0,
    };
    return karat_plan_copy(setup, &request, &pool);
}

static karat_status prepare_real(const pool_call *call, bool average, karat_named_kernel kernel,
                                 karat_setup *setup) {
    const size_t taps = most_taps(&call->walk);
    const bool decodes = call->x->dtype != KARAT_FLOAT32;
    const bool few = !decodes && taps <= KARAT_FEW_ROWS_ON(karat_plans_for_host(setup));
    const karat_real_pool_constants pool = {
        .codecs = karat_codecs_for(call->x, call->y, kernel.vectors),
        .walk = call->walk,
        .columns = karat_column_plan_for(average && !few ? taps : 1,
                                         KARAT_MAX(call->walk.channels, (size_t)1), decodes, setup),
        .range = karat_activation_real_range(call->activation),
        .threads = threads_for(call, setup),
        .average = average,
        .few_taps = few,
    };
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_real_pool_constants),
        .scratch_bytes = pool.threads * pool.columns.scratch_bytes,
        .inputs = {call->x},
        .outputs = {call->y},
    };
    return karat_plan_copy(setup, &request, &pool);
}

static karat_status prepare_any(const karat_pool2d_params *params, const karat_signature *tensors,
                                bool average, karat_setup *setup) {
    static chooser *const choosers[2][3] = {{max_s8, max_u8, max_s16}, {avg_s8, avg_u8, avg_s16}};
    pool_call call;
    bool fixed = false;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_choose_form(tensors, params->requantize, &fixed));
    if (fixed) {
        return prepare_fixed(&call, choosers[average][call.x->dtype - KARAT_INT8], setup);
    }
    const karat_isa isa = karat_setup_isa(setup);
    return prepare_real(&call, average,
                        karat_all_of_dtype(tensors, KARAT_FLOAT32)
                            ? KARAT_VECTOR_KERNEL(karat_pool_f32_portable, isa)
                            : KARAT_VECTOR_KERNEL(karat_pool_real_portable, isa),
                        setup);
}

static karat_status prepare_f32(const karat_pool2d_params *params, const karat_signature *tensors,
                                bool average, karat_setup *setup) {
    pool_call call;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, KARAT_FLOAT32));
    return prepare_real(&call, average,
                        KARAT_VECTOR_KERNEL(karat_pool_f32_portable, karat_setup_isa(setup)),
                        setup);
}

static karat_status prepare_typed(const karat_pool2d_params *params, const karat_signature *tensors,
                                  karat_dtype dtype, chooser *choose, karat_setup *setup) {
    pool_call call;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, dtype));
    KARAT_TRY(karat_require_fixed(tensors, params->requantize));
    return prepare_fixed(&call, choose, setup);
}

karat_status karat_max_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_signature){x, x, y}, false, setup);
}

karat_status karat_max_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, &(karat_signature){x, x, y}, false, setup);
}

karat_status karat_max_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT8, max_s8, setup);
}

karat_status karat_max_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT16, max_s16, setup);
}

karat_status karat_avg_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_signature){x, x, y}, true, setup);
}

karat_status karat_avg_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, &(karat_signature){x, x, y}, true, setup);
}

karat_status karat_avg_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT8, avg_s8, setup);
}

karat_status karat_avg_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT16, avg_s16, setup);
}

karat_status karat_l2_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                     const karat_tensor *y, karat_setup *setup) {
    pool_call call;
    KARAT_TRY(begin(params, &(karat_signature){x, x, y}, &call, setup));
    const karat_l2_pool_constants pool = {NULL, call.walk,
                                          karat_activation_real_range(call.activation)};
    karat_request request = {
        .kernel = KARAT_KERNEL(karat_l2_pool_f32_portable),
        KARAT_CONSTANTS(karat_l2_pool_constants),
        .inputs = {x},
        .outputs = {y},
    };
    return karat_plan_real(setup, &request, KARAT_SCALAR_KERNEL(karat_l2_pool_real_portable),
                           &pool);
}
