/* The ops that normalize each row: the softmaxes and l2_normalize. */
#include "backends/portable/normalize/normalize.h"
#include "backends/portable/softmax/fixed.h"
#include "backends/portable/softmax/real.h"
#include "core/float_parts.h"
#include "ops/call.h"
#include <karat/normalize.h>
#include <karat/softmax.h>

/* The fewest elements that repay a thread. */
enum { SOFTMAX_GRAIN = 16 * 1024, GRAIN = 32 * 1024 };

static karat_row_walk rows_of(const karat_call *call, size_t grain) {
    const karat_shape *const shape = &call->a->shape;
    const size_t last = KARAT_MAX(shape->rank, (size_t)1) - 1;
    const size_t count = karat_shape_product(shape, 0, last);
    const size_t threads =
        karat_setup_threads_for(call->setup, karat_element_count(call->y), grain);
    return (karat_row_walk){
        .count = count,
        .length = karat_shape_product(shape, last, KARAT_MAX_RANK),
        .threads = karat_threads_writing(call->y, KARAT_CLAMP(count, (size_t)1, threads)),
    };
}

static karat_status plan_real(const karat_call *call, float beta, karat_named_kernel kernel) {
    karat_softmax_constants softmax = {
        .codecs = karat_codecs_for(call->a, call->y, karat_setup_isa(call->setup)),
        .rows = rows_of(call, SOFTMAX_GRAIN),
        .beta = beta,
    };
    if (call->y->dtype != KARAT_FLOAT32 && softmax.rows.count > 0) {
        softmax.thread_scratch =
            karat_round_up(softmax.rows.length * sizeof(float), karat_setup_alignment(call->setup));
    }
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_softmax_constants),
        .scratch_bytes = softmax.rows.threads * softmax.thread_scratch,
        .inputs = {call->a},
        .output = call->y,
        .elementwise = true,
    };
    return karat_plan_copy(call->setup, &request, &softmax);
}

static karat_status plan_f32(const karat_call *call, float beta) {
    const karat_isa isa = karat_setup_isa(call->setup);
    return plan_real(call, beta, KARAT_VECTOR_KERNEL(karat_softmax_f32_portable, isa));
}

static karat_status plan_any_dtypes(const karat_call *call, float beta) {
    const karat_isa isa = karat_setup_isa(call->setup);
    return plan_real(call, beta, KARAT_VECTOR_KERNEL(karat_softmax_real_portable, isa));
}

/* Sets `by` and `widest_gap`, and clears the rest. */
static karat_status describe_gaps(const karat_call *call, float beta,
                                  karat_softmax_s8_params *fixed) {
    const float scale = call->a->quantization.scale;
    *fixed = (karat_softmax_s8_params){0};
    if (beta > 0 && karat_multiplier_from_ratio(beta, scale, 0x1p-26F, &fixed->by) != KARAT_OK) {
        /* So steep that only the maxima count. */
        fixed->by = (karat_multiplier){INT32_MAX, 30};
        return KARAT_OK;
    }
    if (fixed->by.shift < 1 || (fixed->by.shift == 1 && fixed->by.m == 1 << 30)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    fixed->widest_gap = KARAT_MIN((31 << 26) >> fixed->by.shift, KARAT_SOFTMAX_S8_GAPS - 1);
    return KARAT_OK;
}

/* For any kernel that takes int8, with a table of so many gaps. Inline, to spare the stack. */
KARAT_INLINE karat_status plan_with_table(const karat_call *call, karat_named_kernel kernel,
                                          const karat_softmax_s8_params *fixed, size_t gaps) {
    karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_softmax_s8_params),
        .inputs = {call->a},
        .output = call->y,
        .elementwise = true,
    };
    const size_t table_at = karat_reserve_array(&request, gaps, sizeof(int32_t));
    karat_status status = KARAT_OK;
    karat_softmax_s8_params *const constants = karat_plan_make(call->setup, &request, &status);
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

/* Why the call is no softmax from int8 to int8 in fixed point, or KARAT_OK. */
static karat_status describe_s8(const karat_softmax_params *params, const karat_call *call,
                                karat_softmax_s8_params *fixed) {
    if (!karat_all_of_dtype(call, KARAT_INT8)) {
        return KARAT_ERROR_DTYPE;
    }
    if (call->y->quantization.scale != 1.0F / 256 || call->y->quantization.zero_point != INT8_MIN) {
        return KARAT_ERROR_OUTPUT_DTYPE;
    }
    KARAT_TRY(karat_require_fixed(call, params->requantize));
    return describe_gaps(call, params->beta, fixed);
}

static karat_status plan_s8(const karat_call *call, karat_softmax_s8_params *fixed) {
    const karat_setup *const setup = call->setup;
    /* A microcontroller has the table only in flash, and only if that saves work. */
    const bool repays =
        karat_ahead_of_time(setup) && karat_element_count(call->y) > KARAT_SOFTMAX_S8_GAPS / 2;
    fixed->rows = rows_of(call, SOFTMAX_GRAIN);
    fixed->isa = KARAT_HOSTED ? karat_isa_filled_by(karat_setup_isa(setup), fixed->rows.length) : 0;
    return plan_with_table(call, KARAT_VECTOR_KERNEL(karat_softmax_s8_portable, fixed->isa), fixed,
                           karat_plans_for_host(setup) || repays ? KARAT_SOFTMAX_S8_GAPS : 0);
}

/* The softmax from int8 to int16, and log_softmax. */
static karat_status plan_s8_variant(const karat_call *call, float beta, karat_named_kernel kernel) {
    karat_softmax_s8_params fixed;
    KARAT_TRY(call->a->dtype == KARAT_INT8 ? describe_gaps(call, beta, &fixed)
                                           : KARAT_ERROR_INTEGER_FORM);
    fixed.rows = rows_of(call, GRAIN);
    return plan_with_table(call, kernel, &fixed, (size_t)fixed.widest_gap + 1);
}

/* beta * scale * 13107 / 2, rounded to 53 bits and then to 31, as float64 would be. */
static karat_status find_steps(float beta, float scale, karat_multiplier *by) {
    *by = (karat_multiplier){0, 0};
    if (!(beta > 0)) {
        return beta == 0 ? KARAT_OK : KARAT_ERROR_INTEGER_FORM;
    }
    const karat_float_parts a = karat_float_split(beta);
    const karat_float_parts b = karat_float_split(scale);
    const uint64_t product = (uint64_t)a.significand * b.significand * 13107;
    const int32_t length = 64 - __builtin_clzll(product);
    const uint64_t rounded =
        product + ((uint64_t)1 << (length - 54)) + ((uint64_t)1 << (length - 32));
    const int32_t carry = (int32_t)(rounded >> length);
    const int32_t shift = a.exponent + b.exponent - 1 + length + carry;
    if (shift >= -31) {
        *by = (karat_multiplier){(int32_t)(rounded >> (length + carry - 31)), shift};
    }
    return shift > 30 ? KARAT_ERROR_MULTIPLIER : KARAT_OK;
}

static karat_status plan_to_s16(const karat_softmax_params *params, const karat_call *call) {
    if (call->a->dtype != KARAT_INT16) {
        KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-16F, INT16_MIN));
        return plan_s8_variant(call, params->beta,
                               KARAT_SCALAR_KERNEL(karat_softmax_s8_s16_portable));
    }
    karat_softmax_s16_constants softmax = {.rows = rows_of(call, GRAIN),
                                           .rule = params->requantize};
    KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-15F, 0));
    KARAT_TRY(find_steps(params->beta, call->a->quantization.scale, &softmax.by));
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_softmax_s16_portable),
        KARAT_CONSTANTS(karat_softmax_s16_constants),
        .inputs = {call->a},
        .output = call->y,
        .elementwise = true,
    };
    return karat_plan_copy(call->setup, &request, &softmax);
}

static karat_status begin(const karat_softmax_params *params, const karat_call *call) {
    KARAT_TRY(karat_begin_unary(call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_arithmetic(params->requantize, KARAT_PARAM(params, arithmetic)));
    return __builtin_isfinite(params->beta) ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

karat_status karat_softmax_prepare(const karat_softmax_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call));
    const karat_status status = describe_s8(params, &call, &fixed);
    if (status == KARAT_OK) {
        return plan_s8(&call, &fixed);
    }
    bool asked = false;
    KARAT_TRY(karat_choose_asked_form(&call, params->requantize, KARAT_PARAM(params, arithmetic),
                                      &asked));
    if (asked) {
        return plan_to_s16(params, &call);
    }
    if (status == KARAT_ERROR_REQUANTIZE && params->requantize != KARAT_REQUANTIZE_DEQUANTIZE) {
        return status;
    }
    return karat_all_of_dtype(&call, KARAT_FLOAT32) ? plan_f32(&call, params->beta)
                                                    : plan_any_dtypes(&call, params->beta);
}

karat_status karat_softmax_prepare_f32(const karat_softmax_params *params, const karat_tensor *x,
                                       const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    KARAT_TRY(begin(params, &call));
    KARAT_TRY(karat_require_dtype(&call, KARAT_FLOAT32, params->requantize));
    return plan_f32(&call, params->beta);
}

karat_status karat_softmax_prepare_s8(const karat_softmax_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    karat_softmax_s8_params fixed;
    KARAT_TRY(begin(params, &call));
    KARAT_TRY(describe_s8(params, &call, &fixed));
    return plan_s8(&call, &fixed);
}

karat_status karat_log_softmax_prepare_with(const karat_log_softmax_params *params,
                                            const karat_tensor *x, const karat_tensor *y,
                                            karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    bool fixed = false;
    KARAT_TRY(karat_begin_unary(&call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, arithmetic));
    KARAT_TRY(karat_choose_asked_form(&call, params->requantize, params->arithmetic, &fixed));
    if (!fixed) {
        return karat_log_softmax_prepare(x, y, setup);
    }
    KARAT_TRY(karat_require_quantization(y, KARAT_INT8, 0x1p-4F, INT8_MAX));
    return plan_s8_variant(&call, 1, KARAT_SCALAR_KERNEL(karat_log_softmax_s8_portable));
}

karat_status karat_log_softmax_prepare(const karat_tensor *x, const karat_tensor *y,
                                       karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    KARAT_TRY(karat_begin_unary(&call));
    return plan_real(&call, 1,
                     KARAT_VECTOR_KERNEL(karat_log_softmax_real_portable, karat_setup_isa(setup)));
}

karat_status karat_l2_normalize_prepare(const karat_l2_normalize_params *params,
                                        const karat_tensor *x, const karat_tensor *y,
                                        karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    bool fixed = false;
    KARAT_TRY(karat_begin_unary(&call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    if (x->dtype == KARAT_INT8 &&
        karat_require_quantization(y, KARAT_INT8, 0x1p-7F, 0) == KARAT_OK) {
        KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    }
    const karat_l2_constants l2 = {NULL, rows_of(&call, GRAIN), x->quantization.zero_point,
                                   params->requantize};
    karat_request request = {
        .kernel = fixed ? KARAT_SCALAR_KERNEL(karat_l2_normalize_s8_portable)
                        : KARAT_SCALAR_KERNEL(karat_l2_normalize_f32_portable),
        KARAT_CONSTANTS(karat_l2_constants),
        .inputs = {x},
        .output = y,
        .elementwise = true,
    };
    return fixed ? karat_plan_copy(setup, &request, &l2)
                 : karat_plan_real(setup, &request,
                                   KARAT_SCALAR_KERNEL(karat_l2_normalize_real_portable), &l2);
}
