#include "backends/portable/recurrent/svdf.h"
#include "ops/operands.h"
#include <karat/recurrent.h>

typedef struct svdf_call {
    const karat_svdf_params *params;
    const karat_tensor *x, *state, *feature, *time, *bias, *y;
    karat_svdf_sizes sizes;
} svdf_call;

karat_status karat_svdf_shape(const karat_svdf_params *params, const karat_shape *x,
                              const karat_shape *feature, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_shape(x));
    KARAT_TRY(karat_check_shape(feature));
    if (x->rank != 2 || feature->rank != 2) {
        return KARAT_ERROR_RANK;
    }
    if (params->rank < 1 || feature->sizes[0] % (size_t)params->rank != 0) {
        return KARAT_ERROR_GROUPS;
    }
    const karat_shape shape = {2, {x->sizes[0], feature->sizes[0] / (size_t)params->rank}};
    return x->sizes[1] == feature->sizes[1] ? karat_give_shape(&shape, y) : KARAT_ERROR_SHAPE;
}

static karat_status check(const svdf_call *call) {
    const karat_svdf_sizes *const sizes = &call->sizes;
    const bool fixed = call->x->dtype == KARAT_INT8;
    const karat_dtype dtype = fixed ? KARAT_INT8 : KARAT_FLOAT32;
    const karat_dtype remembered = fixed && call->time->dtype == KARAT_INT16 ? KARAT_INT16 : dtype;
    KARAT_TRY(
        karat_check_matrix(call->time, 2, sizes->filters, KARAT_MAX(sizes->memory, (size_t)1)));
    KARAT_TRY(karat_check_matrix(call->state, 2, sizes->batches, sizes->filters * sizes->memory));
    KARAT_TRY(karat_check_operand(call->x, dtype, KARAT_AFFINE));
    KARAT_TRY(karat_check_operand(call->state, remembered, KARAT_AFFINE));
    KARAT_TRY(karat_check_operand(call->feature, dtype, KARAT_SYMMETRIC));
    KARAT_TRY(karat_check_operand(call->time, remembered, KARAT_SYMMETRIC));
    KARAT_TRY(karat_check_operand(call->y, dtype, KARAT_AFFINE));
    if (call->bias != NULL) {
        KARAT_TRY(karat_check_matrix(call->bias, 1, sizes->filters / sizes->rank, 0));
        KARAT_TRY(karat_check_operand(call->bias, fixed ? KARAT_INT32 : dtype, KARAT_IN_UNITS));
    }
    KARAT_TRY(karat_check_rules(call->params->activation, call->params->requantize));
    return karat_check_integer_rule(dtype, call->params->requantize);
}

/* TFLite Micro works the whole factor out in float32. */
static karat_status find_ending(const karat_tensor *x, const karat_tensor *weights,
                                const karat_tensor *y, karat_activation activation,
                                karat_requantize rule, karat_svdf_ending *ending) {
    karat_multiplier by;
    KARAT_TRY(karat_multiplier_from_ratio(
        x->quantization.scale * weights->quantization.scale / y->quantization.scale, 1, 1, &by));
    *ending = (karat_svdf_ending){karat_rescaler_for(by, rule == KARAT_REQUANTIZE_SINGLE_ROUNDING),
                                  y->quantization.zero_point,
                                  karat_activation_stored_range(activation, y)};
    return KARAT_OK;
}

static karat_status plan_fixed(const svdf_call *call, karat_request *request, karat_setup *setup) {
    const karat_svdf_params *const params = call->params;
    const bool wide = call->time->dtype == KARAT_INT16;
    karat_svdf_constants draft = {.sizes = call->sizes,
                                  .feature = call->feature->data,
                                  .time_s8 = wide ? NULL : call->time->data,
                                  .time_s16 = wide ? call->time->data : NULL,
                                  .bias = call->bias != NULL ? call->bias->data : NULL,
                                  .x_offset = -call->x->quantization.zero_point,
                                  .isa = karat_setup_isa(setup)};
    KARAT_TRY(find_ending(call->x, call->feature, call->state, KARAT_ACTIVATION_NONE,
                          params->requantize, &draft.state));
    KARAT_TRY(find_ending(call->state, call->time, call->y, params->activation, params->requantize,
                          &draft.y));
    const karat_packer *const packer = karat_packer_for(setup);
    const size_t words = packer != NULL ? packer->words(call->feature) : 0;
    if (words == 0) {
        request->kernel = KARAT_PICK_STREAM(draft.isa, svdf_s8, karat_svdf_s8_portable);
        return karat_plan_copy(setup, request, &draft);
    }
    karat_status status = KARAT_OK;
    const size_t offset = karat_reserve_array(request, words, sizeof(uint32_t));
    request->kernel = packer->svdf_s8;
    karat_svdf_constants *const svdf = karat_plan_make(setup, request, &status);
    if (svdf != NULL) {
        *svdf = draft;
        svdf->feature = NULL;
        svdf->packed = karat_at(svdf, offset);
        packer->pack(call->feature, NULL, -draft.x_offset, karat_at(svdf, offset));
    }
    return status;
}

karat_status karat_svdf_prepare(const karat_svdf_params *params, const karat_tensor *x,
                                const karat_tensor *state, const karat_tensor *feature,
                                const karat_tensor *time, const karat_tensor *bias,
                                const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin(x, setup));
    KARAT_TRY(karat_tensor_check(feature));
    KARAT_TRY(karat_tensor_check(time));
    KARAT_TRY(karat_svdf_shape(params, &x->shape, &feature->shape, &shape));
    KARAT_TRY(karat_check_output(y, &shape));
    const karat_svdf_sizes sizes = {shape.sizes[0], x->shape.sizes[1], feature->shape.sizes[0],
                                    (size_t)params->rank, time->shape.sizes[1]};
    const svdf_call call = {params, x, state, feature, time, bias, y, sizes};
    KARAT_TRY(check(&call));
    const bool fixed = x->dtype == KARAT_INT8;
    karat_request request = fixed ? (karat_request){KARAT_CONSTANTS(karat_svdf_constants)}
                                  : (karat_request){KARAT_CONSTANTS(karat_float_svdf_constants)};
    const karat_tensor *const weights[] = {feature, time, bias};
    request.inputs[0] = x;
    request.inputs[1] = state;
    request.output = y;
    request.state_count = 1;
    request.weight_list = weights;
    request.weight_count = KARAT_COUNT_OF(weights);
    request.scratch_bytes = KARAT_MATRIX_ROWS * sizeof(uint32_t);
    if (fixed) {
        return plan_fixed(&call, &request, setup);
    }
    const karat_float_svdf_constants svdf = {sizes,
                                             feature->data,
                                             time->data,
                                             bias != NULL ? bias->data : NULL,
                                             karat_activation_real_range(params->activation),
                                             karat_setup_isa(setup)};
    request.kernel = KARAT_VECTOR_KERNEL(karat_svdf_f32_portable, svdf.isa);
    return karat_plan_copy(setup, &request, &svdf);
}
