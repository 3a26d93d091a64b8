/* softmax and log_softmax. */
#include "backends/portable/softmax/fixed.h"
#include "backends/portable/softmax/real.h"
#include "ops/functions.h"
#include <karat/softmax.h>

enum { THREAD_GRAIN = 16 * 1024 };

/* Returns the threads. */
static size_t find_rows(const karat_signature *call, const karat_setup *setup, size_t *rows,
                        size_t *length) {
    const karat_shape *const shape = &call->a->shape;
    *length = shape->rank == 0 ? 1 : shape->sizes[shape->rank - 1];
    *rows = shape->rank == 0 ? 1 : karat_shape_product(shape, 0, shape->rank - 1);
    const size_t threads = karat_setup_threads_for(setup, *rows * *length, THREAD_GRAIN);
    return karat_threads_writing(call->y, KARAT_MIN(threads, KARAT_MAX(*rows, (size_t)1)));
}

static karat_status prepare_real(float beta, const karat_signature *call, karat_named_kernel kernel,
                                 karat_setup *setup) {
    karat_softmax_constants softmax = {.codecs = karat_codecs_for(call->a, call->y, kernel.vectors),
                                       .beta = beta};
    softmax.threads = find_rows(call, setup, &softmax.rows, &softmax.length);
    if (call->y->dtype != KARAT_FLOAT32 && softmax.rows > 0) {
        softmax.thread_scratch =
            karat_round_up(softmax.length * sizeof(float), karat_setup_alignment(setup));
    }
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_softmax_constants),
        .scratch_bytes = softmax.threads * softmax.thread_scratch,
        .inputs = {call->a},
        .outputs = {call->y},
        .elementwise = true,
    };
    return karat_plan_copy(setup, &request, &softmax);
}

static karat_status prepare_f32(float beta, const karat_signature *call, karat_setup *setup) {
    return prepare_real(
        beta, call, KARAT_VECTOR_KERNEL(karat_softmax_f32_portable, karat_setup_isa(setup)), setup);
}

karat_status karat_describe_gaps(float beta, float scale, karat_softmax_s8_params *fixed) {
    *fixed = (karat_softmax_s8_params){0};
    if (beta > 0 && karat_multiplier_from_ratio(beta, scale, 0x1p-26F, &fixed->by) != KARAT_OK) {
        /* So steep that only the maxima count. */
        fixed->by = (karat_multiplier){INT32_MAX, 30};
        return KARAT_OK;
    }
    if (fixed->by.shift < 1 || (fixed->by.shift == 1 && fixed->by.m == 1 << 30)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    fixed->widest_gap = (31 << 26) >> fixed->by.shift;
    return KARAT_OK;
}

/* Why the call does not take the fixed-point form, or KARAT_OK. */
static karat_status describe_fixed(const karat_softmax_params *params, const karat_signature *call,
                                   karat_softmax_s8_params *fixed) {
    KARAT_TRY(karat_require_dtype(call, KARAT_INT8));
    if (call->y->quantization.scale != 1.0F / 256 || call->y->quantization.zero_point != INT8_MIN) {
        return KARAT_ERROR_OUTPUT_DTYPE;
    }
    KARAT_TRY(karat_require_fixed(call, params->requantize));
    return karat_describe_gaps(params->beta, call->a->quantization.scale, fixed);
}

static karat_status prepare_fixed(karat_softmax_s8_params *fixed, const karat_signature *call,
                                  karat_setup *setup) {
    /* A microcontroller has the table only in flash, and only if that saves work. */
    const bool repays =
        karat_ahead_of_time(setup) && karat_element_count(call->y) > KARAT_SOFTMAX_S8_GAPS / 2;
    const size_t gaps = karat_plans_for_host(setup) || repays ? KARAT_SOFTMAX_S8_GAPS : 0;
    fixed->threads = find_rows(call, setup, &fixed->rows, &fixed->length);
    fixed->isa = KARAT_HOSTED ? karat_isa_filled_by(karat_setup_isa(setup), fixed->length) : 0;
    karat_request request = {
        .kernel = KARAT_VECTOR_KERNEL(karat_softmax_s8_portable, fixed->isa),
        KARAT_CONSTANTS(karat_softmax_s8_params),
        .inputs = {call->a},
        .outputs = {call->y},
        .elementwise = true,
    };
    const size_t table_at = karat_reserve_array(&request, gaps, sizeof(int32_t));
    karat_status status = KARAT_OK;
    karat_softmax_s8_params *const constants = karat_plan_make(setup, &request, &status);
    if (constants != NULL) {
        int32_t *const table = gaps > 0 ? karat_at(constants, table_at) : NULL;
        for (size_t gap = 0; gap < gaps; gap++) {
            table[gaps - 1 - gap] = karat_softmax_s8_exp(fixed, (int32_t)gap);
        }
        *constants = *fixed;
        constants->table = table;
    }
    return status;
}

static karat_status begin(const karat_softmax_params *params, const karat_signature *call,
                          karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    KARAT_TRY(karat_check_arithmetic(KARAT_PARAM(params, arithmetic)));
    return __builtin_isfinite(params->beta) ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

karat_status karat_softmax_prepare(const karat_softmax_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call, setup));
    const karat_status status = describe_fixed(params, &call, &fixed);
    if (status == KARAT_OK) {
        return prepare_fixed(&fixed, &call, setup);
    }
    bool asked = false;
    KARAT_TRY(karat_choose_asked_form(&call, params->requantize, KARAT_PARAM(params, arithmetic),
                                      &asked));
    if (asked) {
        return karat_plan_wide_softmax(params->beta, params->requantize, &call, setup);
    }
    if (status == KARAT_ERROR_REQUANTIZE && params->requantize != KARAT_REQUANTIZE_DEQUANTIZE) {
        return status;
    }
    return karat_all_of_dtype(&call, KARAT_FLOAT32)
               ? prepare_f32(params->beta, &call, setup)
               : prepare_real(
                     params->beta, &call,
                     KARAT_VECTOR_KERNEL(karat_softmax_real_portable, karat_setup_isa(setup)),
                     setup);
}

karat_status karat_softmax_prepare_f32(const karat_softmax_params *params, const karat_tensor *x,
                                       const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(begin(params, &call, setup));
    KARAT_TRY(karat_require_dtype(&call, KARAT_FLOAT32));
    return prepare_f32(params->beta, &call, setup);
}

karat_status karat_softmax_prepare_s8(const karat_softmax_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call, setup));
    KARAT_TRY(describe_fixed(params, &call, &fixed));
    return prepare_fixed(&fixed, &call, setup);
}

karat_status karat_log_softmax_prepare(const karat_tensor *x, const karat_tensor *y,
                                       karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    return prepare_real(
        1.0F, &call, KARAT_VECTOR_KERNEL(karat_log_softmax_real_portable, karat_setup_isa(setup)),
        setup);
}

karat_status karat_log_softmax_prepare_with(const karat_log_softmax_params *params,
                                            const karat_tensor *x, const karat_tensor *y,
                                            karat_setup *setup) {
    const karat_signature call = {x, x, y};
    bool fixed = false;
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, arithmetic));
    KARAT_TRY(karat_choose_asked_form(&call, params->requantize, params->arithmetic, &fixed));
    return fixed ? karat_plan_fixed_log_softmax(&call, setup)
                 : karat_log_softmax_prepare(x, y, setup);
}
