/* l2_normalize, and the fixed-point softmaxes but the one from int8 to int8. */
#include "backends/portable/rows/rows.h"
#include "core/float_parts.h"
#include "ops/functions.h"
#include "ops/through_float.h"
#include <karat/normalize.h>

enum { THREAD_GRAIN = 32 * 1024 };

static karat_row_walk rows_of(const karat_signature *call, const karat_setup *setup) {
    const karat_shape *const shape = &call->a->shape;
    const size_t last = KARAT_MAX(shape->rank, (size_t)1) - 1;
    return (karat_row_walk){
        .count = karat_shape_product(shape, 0, last),
        .length = karat_shape_product(shape, last, KARAT_MAX_RANK),
        .threads = karat_setup_threads_for(setup, karat_element_count(call->y), THREAD_GRAIN),
        .x_bytes = (uint8_t)(karat_dtype_bits(call->a->dtype) / 8),
        .y_bytes = (uint8_t)(karat_dtype_bits(call->y->dtype) / 8),
    };
}

karat_status karat_l2_normalize_prepare(const karat_l2_normalize_params *params,
                                        const karat_tensor *x, const karat_tensor *y,
                                        karat_setup *setup) {
    const karat_signature call = {x, x, y};
    bool fixed = false;
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    if (x->dtype == KARAT_INT8 &&
        karat_require_quantization(y, KARAT_INT8, 0x1p-7F, 0) == KARAT_OK) {
        KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    }
    karat_l2_constants l2 = {NULL, rows_of(&call, setup), x->quantization.zero_point,
                             params->requantize};
    karat_request request = {
        .kernel = KARAT_KERNEL(karat_l2_normalize_s8_portable),
        KARAT_CONSTANTS(karat_l2_constants),
        .inputs = {x},
        .outputs = {y},
        .elementwise = true,
    };
    if (fixed) {
        return karat_plan_copy(setup, &request, &l2);
    }
    l2.rows.x_bytes = l2.rows.y_bytes = sizeof(float);
    request.kernel = KARAT_SCALAR_KERNEL(karat_l2_normalize_f32_portable);
    return karat_plan_real(setup, &request, KARAT_SCALAR_KERNEL(karat_l2_normalize_real_portable),
                           &l2);
}

static karat_status plan_from_bytes(const karat_softmax_s8_params *gaps, karat_named_kernel kernel,
                                    const karat_signature *call, karat_setup *setup) {
    const int32_t widest = KARAT_MIN(gaps->widest_gap, KARAT_SOFTMAX_S8_GAPS - 1);
    karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_byte_softmax_constants),
        .inputs = {call->a},
        .outputs = {call->y},
        .elementwise = true,
    };
    const size_t table_at = karat_reserve_array(&request, (size_t)widest + 1, sizeof(int32_t));
    karat_status status = KARAT_OK;
    karat_byte_softmax_constants *const softmax = karat_plan_make(setup, &request, &status);
    if (softmax != NULL) {
        int32_t *const table = karat_at(softmax, table_at);
        for (int32_t gap = 0; gap <= widest; gap++) {
            table[gap] = karat_softmax_s8_exp(gaps, gap);
        }
        *softmax = (karat_byte_softmax_constants){rows_of(call, setup), gaps->by, widest, table};
    }
    return status;
}

karat_status karat_plan_fixed_log_softmax(const karat_signature *call, karat_setup *setup) {
    karat_softmax_s8_params gaps;
    KARAT_TRY(call->a->dtype == KARAT_INT8 ? KARAT_OK : KARAT_ERROR_INTEGER_FORM);
    KARAT_TRY(karat_require_quantization(call->y, KARAT_INT8, 0x1p-4F, INT8_MAX));
    KARAT_TRY(karat_describe_gaps(1, call->a->quantization.scale, &gaps));
    return plan_from_bytes(&gaps, KARAT_SCALAR_KERNEL(karat_log_softmax_s8_portable), call, setup);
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

karat_status karat_plan_wide_softmax(float beta, karat_requantize rule, const karat_signature *call,
                                     karat_setup *setup) {
    const karat_quantization *const x = &call->a->quantization;
    if (call->a->dtype == KARAT_INT8) {
        karat_softmax_s8_params gaps;
        KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-16F, INT16_MIN));
        KARAT_TRY(karat_describe_gaps(beta, x->scale, &gaps));
        return plan_from_bytes(&gaps, KARAT_SCALAR_KERNEL(karat_softmax_s8_s16_portable), call,
                               setup);
    }
    karat_softmax_s16_constants softmax = {.rows = rows_of(call, setup), .rule = rule};
    KARAT_TRY(call->a->dtype == KARAT_INT16 ? KARAT_OK : KARAT_ERROR_INTEGER_FORM);
    KARAT_TRY(karat_require_quantization(call->y, KARAT_INT16, 0x1p-15F, 0));
    KARAT_TRY(find_steps(beta, x->scale, &softmax.by));
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_softmax_s16_portable),
        KARAT_CONSTANTS(karat_softmax_s16_constants),
        .inputs = {call->a},
        .outputs = {call->y},
        .elementwise = true,
    };
    return karat_plan_copy(setup, &request, &softmax);
}
