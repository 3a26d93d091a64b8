/* Planners that the prepares of a family hand a checked call to. */
#ifndef KARAT_OPS_FUNCTIONS_H
#define KARAT_OPS_FUNCTIONS_H

#include "ops/forms.h"

/* The fixed-point forms of abs, sigmoid, tanh, rsqrt, elu and hard_swish. */
karat_status karat_plan_fixed_function(karat_unary_op op, karat_requantize rule,
                                       const karat_signature *call, karat_setup *setup);

/* Those of div, squared_difference and prelu; and of the comparisons. */
karat_status karat_plan_fixed_pair(const karat_binary_params *params, const karat_signature *call,
                                   karat_setup *setup);
karat_status karat_plan_fixed_comparison(const karat_binary_params *params,
                                         const karat_signature *call, karat_setup *setup);

/* convert where an end is int32, and abs on int16. */
karat_status karat_plan_requantize(karat_multiplier by, karat_requantize rule, bool absolute,
                                   const karat_signature *call, karat_setup *setup);

/* Sets `by` and `widest_gap` for an int8 x of this scale. */
karat_status karat_describe_gaps(float beta, float scale, karat_softmax_s8_params *fixed);

/* softmax to int16, and log_softmax. */
karat_status karat_plan_wide_softmax(float beta, karat_requantize rule, const karat_signature *call,
                                     karat_setup *setup);
karat_status karat_plan_fixed_log_softmax(const karat_signature *call, karat_setup *setup);

/* KARAT_ERROR_INTEGER_FORM unless it has these, with its scale within a thousandth. */
static inline karat_status karat_require_quantization(const karat_tensor *y, karat_dtype dtype,
                                                      float scale, int32_t zero_point) {
    const bool near = KARAT_ABS(y->quantization.scale - scale) <= scale * 1e-3F;
    return y->dtype == dtype && near && y->quantization.zero_point == zero_point
               ? KARAT_OK
               : KARAT_ERROR_INTEGER_FORM;
}

static inline karat_status karat_check_arithmetic(karat_arithmetic arithmetic) {
    return (uint32_t)arithmetic <= KARAT_ARITHMETIC_INTEGER ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

/* As karat_choose_form, for a fixed-point form that has to be asked for. */
static inline karat_status karat_choose_asked_form(const karat_signature *call,
                                                   karat_requantize rule,
                                                   karat_arithmetic arithmetic, bool *fixed) {
    *fixed = false;
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, rule));
    KARAT_TRY(karat_check_arithmetic(arithmetic));
    return arithmetic == KARAT_ARITHMETIC_INTEGER ? karat_choose_form(call, rule, fixed) : KARAT_OK;
}

#endif
