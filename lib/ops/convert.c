/* convert and cast; and leaky_relu, whose fixed-point form shares convert's kernel. */
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/quantize.h"
#include "backends/portable/map/real.h"
#include "ops/map.h"

static karat_status plan_s8(const karat_call *call, karat_fixed_rescale_params *fixed) {
    const karat_isa isa = karat_setup_isa(call->setup);
    const karat_map map =
        karat_map_for(call, KARAT_VECTOR_KERNEL(karat_rescale_s8_portable, isa), KARAT_INT8);
    return KARAT_MAP_PLAN(&map, karat_fixed_rescale_params, fixed);
}

static karat_status plan_s16(const karat_call *call, karat_fixed_rescale_params *fixed) {
    const karat_isa isa = karat_setup_isa(call->setup);
    karat_map map = karat_map_for(
        call, KARAT_PICK_STREAM(isa, rescale_s16, karat_rescale_s16_portable), KARAT_INT16);
    if (karat_ahead_of_time(call->setup) && karat_is_tabulated(&map)) {
        /* The host fills the table, and cannot run the target's kernel. */
        map.kernel = KARAT_SCALAR_KERNEL(karat_rescale_s16_portable);
    }
    return KARAT_MAP_PLAN(&map, karat_fixed_rescale_params, fixed);
}

static karat_status plan_fixed(const karat_call *call, karat_fixed_rescale_params *fixed) {
    return karat_all_of_dtype(call, KARAT_INT8) ? plan_s8(call, fixed) : plan_s16(call, fixed);
}

static karat_fixed_rescale_params rescale_for(const karat_call *call, karat_requantize rule) {
    return (karat_fixed_rescale_params){
        .zero_point = call->a->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, KARAT_ACTIVATION_NONE, rule),
    };
}

static karat_status begin_leaky(const karat_leaky_relu_params *params, const karat_call *call) {
    KARAT_TRY(karat_begin_unary(call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    KARAT_TRY(karat_check_rules(KARAT_ACTIVATION_NONE, params->requantize));
    return __builtin_isfinite(params->alpha) ? KARAT_OK : KARAT_ERROR_PARAMETER;
}

/* One of the three above. Its caller names it, so that firmware links no other. */
typedef karat_status rescale_planner(const karat_call *call, karat_fixed_rescale_params *fixed);

/* TFLite Micro works out both factors in float32. */
static karat_status plan_fixed_leaky(const karat_leaky_relu_params *params, const karat_call *call,
                                     rescale_planner *plan) {
    const float x = call->a->quantization.scale;
    const float y = call->y->quantization.scale;
    karat_fixed_rescale_params fixed = rescale_for(call, params->requantize);
    fixed.negate_below_zero = params->alpha < 0;
    KARAT_TRY(karat_multiplier_from_ratio(x / y, 1, 1, &fixed.y.by));
    KARAT_TRY(karat_multiplier_from_ratio(x * __builtin_fabsf(params->alpha) / y, 1, 1,
                                          &fixed.below_zero));
    return plan(call, &fixed);
}

static karat_status plan_real_leaky(const karat_leaky_relu_params *params, const karat_call *call) {
    const karat_isa isa = karat_setup_isa(call->setup);
    karat_real_params real = {.op = KARAT_REAL_LEAKY_RELU, .alpha = params->alpha};
    const karat_map map =
        karat_map_for(call, KARAT_VECTOR_KERNEL(karat_unary_f32_portable, isa), KARAT_FLOAT32);
    return KARAT_MAP_PLAN(&map, karat_real_params, &real);
}

karat_status karat_leaky_relu_prepare(const karat_leaky_relu_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    bool fixed = false;
    KARAT_TRY(begin_leaky(params, &call));
    KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    return fixed ? plan_fixed_leaky(params, &call, plan_fixed) : plan_real_leaky(params, &call);
}

static karat_status prepare_typed_leaky(const karat_leaky_relu_params *params,
                                        const karat_call *call, karat_dtype dtype,
                                        rescale_planner *plan) {
    KARAT_TRY(begin_leaky(params, call));
    KARAT_TRY(karat_require_dtype(call, dtype, params->requantize));
    return plan_fixed_leaky(params, call, plan);
}

karat_status karat_leaky_relu_prepare_s8(const karat_leaky_relu_params *params,
                                         const karat_tensor *x, const karat_tensor *y,
                                         karat_setup *setup) {
    return prepare_typed_leaky(params, &(karat_call){x, NULL, y, setup}, KARAT_INT8, plan_s8);
}

karat_status karat_leaky_relu_prepare_s16(const karat_leaky_relu_params *params,
                                          const karat_tensor *x, const karat_tensor *y,
                                          karat_setup *setup) {
    return prepare_typed_leaky(params, &(karat_call){x, NULL, y, setup}, KARAT_INT16, plan_s16);
}

static karat_status begin_convert(const karat_convert_params *params, const karat_call *call) {
    KARAT_TRY(karat_begin_unary(call));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, requantize));
    return karat_check_arithmetic(params->requantize, KARAT_PARAM(params, arithmetic));
}

static karat_status find_factor(const karat_call *call, karat_multiplier *by) {
    return karat_multiplier_from_ratio(call->a->quantization.scale, 1, call->y->quantization.scale,
                                       by);
}

static karat_status plan_fixed_convert(const karat_call *call, karat_requantize rule) {
    karat_fixed_rescale_params fixed = rescale_for(call, rule);
    KARAT_TRY(find_factor(call, &fixed.y.by));
    fixed.below_zero = fixed.y.by;
    return plan_fixed(call, &fixed);
}

karat_status karat_convert_prepare_fixed(const karat_convert_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    KARAT_TRY(begin_convert(params, &call));
    KARAT_TRY(karat_require_fixed(&call, params->requantize));
    return plan_fixed_convert(&call, params->requantize);
}

karat_status karat_plan_requantize(const karat_call *call, karat_multiplier by,
                                   karat_requantize rule, bool absolute) {
    const karat_dtype dtype = call->y->dtype;
    karat_requantize_params how = {
        .y = {by,
              rule,
              call->y->quantization.zero_point,
              {(int32_t)karat_dtype_lowest(dtype), (int32_t)karat_dtype_highest(dtype)}},
        .zero_point = call->a->quantization.zero_point,
        .x_dtype = call->a->dtype,
        .y_dtype = dtype,
        .absolute = absolute,
    };
    karat_map map =
        karat_map_for(call, KARAT_SCALAR_KERNEL(karat_requantize_portable), how.x_dtype);
    map.result.dtype = how.y_dtype;
    return KARAT_MAP_PLAN(&map, karat_requantize_params, &how);
}

static bool is_s8_beside_f32(const karat_tensor *stored, const karat_tensor *real) {
    return stored->dtype == KARAT_INT8 && !karat_is_per_channel(stored) &&
           karat_tensor_is_quantized(stored) && real->dtype == KARAT_FLOAT32;
}

static karat_status plan_model_end(const karat_call *call) {
    const bool quantizes = call->y->dtype == KARAT_INT8;
    const karat_quantization *const stored = &(quantizes ? call->y : call->a)->quantization;
    const karat_quantize_constants constants = {{stored->scale, stored->zero_point},
                                                karat_element_count(call->y)};
    const karat_request request = {
        .kernel = quantizes ? KARAT_PICK_KERNEL(karat_setup_isa(call->setup), quantize_s8,
                                                karat_quantize_s8_portable)
                            : KARAT_SCALAR_KERNEL(karat_dequantize_s8_portable),
        KARAT_CONSTANTS(karat_quantize_constants),
        .inputs = {call->a},
        .output = call->y,
        .in_place = quantizes,
        .has_lead = true,
        .lead = quantizes ? 0 : constants.count * (sizeof(float) - 1),
    };
    return karat_plan_copy(call->setup, &request, &constants);
}

/* Between any dtypes, by their real values. */
static karat_status plan_conversion(const karat_call *call) {
    const karat_tensor *const x = call->a;
    const karat_tensor *const y = call->y;
    if (!karat_plans_for_host(call->setup) && (is_s8_beside_f32(x, y) || is_s8_beside_f32(y, x))) {
        return plan_model_end(call);
    }
    const bool wide = karat_is_wide_integer(x) && karat_is_wide_integer(y);
    if (x->dtype == y->dtype && (wide || karat_dtype_is_float(x->dtype))) {
        return karat_plan_whole_copy(call);
    }
    /* Exact for other integers too: a float holds all that a narrow side can. */
    const karat_named_kernel kernel =
        wide ? KARAT_SCALAR_KERNEL(karat_convert_s64_portable)
             : KARAT_VECTOR_KERNEL(karat_convert_f32_portable, karat_setup_isa(call->setup));
    karat_map map = karat_map_for(call, kernel, wide ? KARAT_INT64 : KARAT_FLOAT32);
    map.only_converts = true;
    return KARAT_MAP_PLAN(&map, karat_cast_params, &(karat_cast_params){0});
}

/* With integer arithmetic, a quantized int32 is rescaled as a narrower dtype would be. */
KARAT_NOINLINE static karat_status choose_wide_form(const karat_convert_params *params,
                                                    const karat_call *call, bool *fixed) {
    karat_tensor ends[] = {*call->a, *call->y};
    for (size_t i = 0; i < KARAT_COUNT_OF(ends); i++) {
        ends[i].dtype = ends[i].dtype == KARAT_INT32 ? KARAT_INT16 : ends[i].dtype;
    }
    return karat_choose_asked_form(&(karat_call){&ends[0], NULL, &ends[1], NULL},
                                   params->requantize, KARAT_PARAM(params, arithmetic), fixed);
}

karat_status karat_convert_prepare(const karat_convert_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    const karat_call call = {x, NULL, y, setup};
    bool fixed = false;
    KARAT_TRY(begin_convert(params, &call));
    KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    if (fixed) {
        return plan_fixed_convert(&call, params->requantize);
    }
    KARAT_TRY(choose_wide_form(params, &call, &fixed));
    if (!fixed) {
        return plan_conversion(&call);
    }
    karat_multiplier by;
    KARAT_TRY(find_factor(&call, &by));
    return karat_plan_requantize(&call, by, params->requantize, false);
}

karat_status karat_cast_prepare(const karat_tensor *x, const karat_tensor *y, karat_setup *setup) {
    KARAT_TRY(karat_begin_unary(&(karat_call){x, NULL, y, setup}));
    const karat_tensor from = {.dtype = x->dtype, .shape = x->shape};
    const karat_tensor to = {.dtype = y->dtype, .shape = y->shape};
    const karat_call unquantized = {&from, NULL, &to, setup};
    if (karat_dtype_is_float(y->dtype)) {
        return plan_conversion(&unquantized);
    }
    karat_cast_params cast = {NULL, karat_dtype_is_integer(x->dtype) ? x->dtype : KARAT_FLOAT32,
                              y->dtype == KARAT_BIT ? KARAT_BOOL : y->dtype};
    karat_map map =
        karat_map_for(&unquantized, KARAT_SCALAR_KERNEL(karat_cast_portable), cast.x_dtype);
    map.result.dtype = cast.y_dtype;
    return KARAT_MAP_PLAN(&map, karat_cast_params, &cast);
}
