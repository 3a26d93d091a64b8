/* cumsum and add_n. */
#include "backends/portable/accumulate/accumulate.h"
#include "ops/call.h"
#include <karat/accumulate.h>

typedef struct kernels {
    karat_named_kernel s8;
    karat_named_kernel f32;
    karat_named_kernel real;
} kernels;

/* The request has its tensors, and `sum` its sizes. */
static karat_status plan(const kernels *of_op, karat_requantize rule, const karat_tensor *x,
                         karat_accumulate_constants *sum, karat_request *request,
                         karat_setup *setup) {
    const karat_call call = {x, NULL, request->output, setup};
    bool fixed = false;
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, rule));
    KARAT_TRY(karat_check_output(call.y, &x->shape));
    if (karat_all_of_dtype(&call, KARAT_INT8)) {
        KARAT_TRY(karat_choose_form(&call, rule, &fixed));
    }
    request->kernel = fixed ? of_op->s8 : of_op->f32;
    if (!fixed) {
        return karat_plan_real(setup, request, of_op->real, sum);
    }
    sum->zero_point = x->quantization.zero_point;
    sum->y = karat_fixed_output_for(call.y, KARAT_ACTIVATION_NONE, rule);
    KARAT_TRY(karat_multiplier_from_ratio(x->quantization.scale,
                                          1.0F / (1 << KARAT_ACCUMULATE_BITS),
                                          call.y->quantization.scale, &sum->y.by));
    return karat_plan_copy(setup, request, sum);
}

karat_status karat_cumsum_prepare(const karat_cumsum_params *params, const karat_tensor *x,
                                  const karat_tensor *y, karat_setup *setup) {
    static const kernels cumsum = {KARAT_KERNEL(karat_cumsum_s8_portable),
                                   KARAT_KERNEL(karat_cumsum_f32_portable),
                                   KARAT_KERNEL(karat_cumsum_real_portable)};
    size_t axis = 0;
    KARAT_TRY(karat_begin(x, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, reverse));
    KARAT_TRY(karat_resolve_axis(params->axis, x->shape.rank, &axis));
    karat_accumulate_constants sum = {
        .batches = karat_shape_product(&x->shape, 0, axis),
        .terms = x->shape.sizes[axis],
        .width = karat_shape_product(&x->shape, axis + 1, KARAT_MAX_RANK),
        .exclusive = params->exclusive,
        .reverse = params->reverse,
    };
    karat_request request = {KARAT_CONSTANTS(karat_accumulate_constants), .inputs = {x},
                             .output = y};
    return plan(&cumsum, params->requantize, x, &sum, &request, setup);
}

karat_status karat_add_n_prepare(const karat_add_n_params *params, const karat_tensor *inputs,
                                 size_t input_count, const karat_tensor *y, karat_setup *setup) {
    static const kernels add_n = {KARAT_KERNEL(karat_add_n_s8_portable),
                                  KARAT_KERNEL(karat_add_n_f32_portable),
                                  KARAT_KERNEL(karat_add_n_real_portable)};
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    if (inputs == NULL || input_count == 0) {
        return inputs == NULL ? KARAT_ERROR_NULL : KARAT_ERROR_INPUT_COUNT;
    }
    for (size_t i = 0; i < input_count; i++) {
        KARAT_TRY(karat_tensor_check(&inputs[i]));
        if (!karat_shape_equal(&inputs[i].shape, &inputs->shape)) {
            return KARAT_ERROR_SHAPE;
        }
        if (!karat_tensors_alike(&inputs[i], inputs)) {
            return KARAT_ERROR_NOT_ALIKE;
        }
    }
    karat_accumulate_constants sum = {.terms = input_count, .width = karat_element_count(inputs)};
    karat_request request = {KARAT_CONSTANTS(karat_accumulate_constants), .more_inputs = inputs,
                             .more_input_count = input_count, .output = y};
    return plan(&add_n, params->requantize, inputs, &sum, &request, setup);
}
