/* leaky_relu and convert, whose fixed-point forms share a kernel. */
#include "backends/portable/layout/layout.h"
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/quantize.h"
#include "ops/functions.h"

static karat_status prepare_s8(const karat_fixed_rescale_params *fixed, const karat_signature *call,
                               karat_setup *setup) {
    karat_map map = karat_map_for(
        call, 1, KARAT_VECTOR_KERNEL(karat_rescale_s8_portable, karat_setup_isa(setup)));
    return KARAT_MAP_PLAN(&map, karat_fixed_rescale_params, fixed, setup);
}

static karat_status prepare_s16(const karat_fixed_rescale_params *fixed,
                                const karat_signature *call, karat_setup *setup) {
    karat_map map = karat_map_for(
        call, 1,
        KARAT_PICK_STREAM(karat_setup_isa(setup), rescale_s16, karat_rescale_s16_portable));
    karat_map_through(&map, KARAT_INT16);
    return KARAT_MAP_PLAN(&map, karat_fixed_rescale_params, fixed, setup);
}

static karat_status prepare_fixed(const karat_fixed_rescale_params *fixed,
                                  const karat_signature *call, karat_setup *setup) {
    return karat_all_of_dtype(call, KARAT_INT8) ? prepare_s8(fixed, call, setup)
                                                : prepare_s16(fixed, call, setup);
}

static karat_fixed_rescale_params rescale_for(const karat_signature *call, karat_requantize rule) {
    return (karat_fixed_rescale_params){
        .zero_point = call->a->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, rule),
    };
}

static karat_status begin_leaky(const karat_leaky_relu_params *params, const karat_signature *call,
                                karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    return __builtin_isfinite(params->alpha) ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

/* TFLite Micro works out both factors in float32. */
static karat_status describe_leaky(const karat_leaky_relu_params *params,
                                   const karat_signature *call, karat_fixed_rescale_params *fixed) {
    KARAT_TRY(karat_require_fixed(call, params->requantize));
    const float x = call->a->quantization.scale;
    const float y = call->y->quantization.scale;
    *fixed = rescale_for(call, params->requantize);
    fixed->negate_below_zero = params->alpha < 0;
    KARAT_TRY(karat_multiplier_from_ratio(x / y, 1, 1, &fixed->y.by));
    return karat_multiplier_from_ratio(x * __builtin_fabsf(params->alpha) / y, 1, 1,
                                       &fixed->below_zero);
}

karat_status karat_leaky_relu_prepare(const karat_leaky_relu_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    bool is_fixed = false;
    KARAT_TRY(begin_leaky(params, &call, setup));
    KARAT_TRY(karat_choose_form(&call, params->requantize, &is_fixed));
    if (!is_fixed) {
        const karat_real_params real = {.op = KARAT_REAL_LEAKY_RELU, .alpha = params->alpha};
        karat_map map = karat_map_for(
            &call, 1, KARAT_VECTOR_KERNEL(karat_unary_f32_portable, karat_setup_isa(setup)));
        return karat_plan_real_map(&map, &real, setup);
    }
    karat_fixed_rescale_params fixed;
    KARAT_TRY(describe_leaky(params, &call, &fixed));
    return prepare_fixed(&fixed, &call, setup);
}

static karat_status begin_typed_leaky(const karat_leaky_relu_params *params,
                                      const karat_signature *call, karat_dtype dtype,
                                      karat_fixed_rescale_params *fixed, karat_setup *setup) {
    KARAT_TRY(begin_leaky(params, call, setup));
    KARAT_TRY(karat_require_dtype(call, dtype));
    return describe_leaky(params, call, fixed);
}

karat_status karat_leaky_relu_prepare_s8(const karat_leaky_relu_params *params,
                                         const karat_tensor *x, const karat_tensor *y,
                                         karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_fixed_rescale_params fixed;
    KARAT_TRY(begin_typed_leaky(params, &call, KARAT_INT8, &fixed, setup));
    return prepare_s8(&fixed, &call, setup);
}

karat_status karat_leaky_relu_prepare_s16(const karat_leaky_relu_params *params,
                                          const karat_tensor *x, const karat_tensor *y,
                                          karat_setup *setup) {
    const karat_signature call = {x, x, y};
    karat_fixed_rescale_params fixed;
    KARAT_TRY(begin_typed_leaky(params, &call, KARAT_INT16, &fixed, setup));
    return prepare_s16(&fixed, &call, setup);
}

static karat_status begin_convert(const karat_convert_params *params, const karat_signature *call,
                                  karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_arithmetic(KARAT_PARAM(params, arithmetic)));
    return karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize);
}

karat_status karat_convert_prepare_fixed(const karat_convert_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(begin_convert(params, &call, setup));
    KARAT_TRY(karat_require_fixed(&call, params->requantize));
    karat_fixed_rescale_params fixed = rescale_for(&call, params->requantize);
    KARAT_TRY(
        karat_multiplier_from_ratio(x->quantization.scale, 1, y->quantization.scale, &fixed.y.by));
    fixed.below_zero = fixed.y.by;
    return prepare_fixed(&fixed, &call, setup);
}

static bool is_s8_beside_f32(const karat_tensor *stored, const karat_tensor *real) {
    return stored->dtype == KARAT_INT8 && !karat_is_per_channel(stored) &&
           karat_tensor_is_quantized(stored) && real->dtype == KARAT_FLOAT32;
}

static karat_status prepare_model_end(const karat_tensor *x, const karat_tensor *y,
                                      karat_setup *setup) {
    const bool quantizes = y->dtype == KARAT_INT8;
    const karat_quantization *const stored = &(quantizes ? y : x)->quantization;
    const karat_quantize_constants constants = {{stored->scale, stored->zero_point},
                                                karat_element_count(y)};
    const karat_request request = {
        .kernel = quantizes ? KARAT_PICK_KERNEL(karat_setup_isa(setup), quantize_s8,
                                                karat_quantize_s8_portable)
                            : KARAT_SCALAR_KERNEL(karat_dequantize_s8_portable),
        KARAT_CONSTANTS(karat_quantize_constants),
        .inputs = {x},
        .outputs = {y},
        .in_place = quantizes,
        .has_lead = true,
        .lead = quantizes ? 0 : constants.count * (sizeof(float) - 1),
    };
    return karat_plan_copy(setup, &request, &constants);
}

/* With integer arithmetic, a quantized int32 is rescaled as a narrower dtype would be. */
static karat_tensor narrowed(const karat_tensor *tensor) {
    karat_tensor narrow = *tensor;
    narrow.dtype = tensor->dtype == KARAT_INT32 ? KARAT_INT16 : tensor->dtype;
    return narrow;
}

karat_status karat_convert_prepare(const karat_convert_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    bool is_fixed = false;
    KARAT_TRY(begin_convert(params, &call, setup));
    KARAT_TRY(karat_choose_form(&call, params->requantize, &is_fixed));
    if (is_fixed) {
        return karat_convert_prepare_fixed(params, x, y, setup);
    }
    if (!karat_plans_for_host(setup) && (is_s8_beside_f32(x, y) || is_s8_beside_f32(y, x))) {
        return prepare_model_end(x, y, setup);
    }
    const karat_tensor ends[] = {narrowed(x), narrowed(y)};
    KARAT_TRY(karat_choose_asked_form(&(karat_signature){ends, ends, ends + 1}, params->requantize,
                                      KARAT_PARAM(params, arithmetic), &is_fixed));
    if (is_fixed) {
        karat_multiplier by;
        KARAT_TRY(
            karat_multiplier_from_ratio(x->quantization.scale, 1, y->quantization.scale, &by));
        return karat_plan_requantize(by, params->requantize, false, &call, setup);
    }
    const bool wide = karat_is_wide_integer(x) && karat_is_wide_integer(y);
    if (x->dtype == y->dtype && (wide || karat_dtype_is_float(x->dtype))) {
        return karat_plan_whole_copy(x, y, setup);
    }
    karat_map map = karat_map_for(&call, 1, KARAT_SCALAR_KERNEL(karat_convert_s64_portable));
    map.only_converts = true;
    if (wide) {
        karat_map_through(&map, KARAT_INT64);
        return KARAT_MAP_PLAN(&map, karat_integer_params, &(karat_integer_params){0}, setup);
    }
    /* Exact for other integers too: a float holds all that a narrow side can. */
    map.kernel = KARAT_VECTOR_KERNEL(karat_convert_f32_portable, karat_setup_isa(setup));
    return karat_plan_real_map(&map, &(karat_real_params){0}, setup);
}
