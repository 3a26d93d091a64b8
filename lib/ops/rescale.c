/* leaky_relu and convert, whose fixed-point forms share a kernel. */
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/ports.h"
#include "backends/vector/vector.h"
#include "ops/unary.h"

static karat_status prepare_s8(const karat_fixed_rescale_params *fixed, const karat_signature *call,
                               karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    karat_map map = karat_map_for(call, 1);
    map.name = KARAT_VECTOR_NAME("rescale_s8", isa);
    map.kernel = KARAT_VECTOR_OR(isa, fixed_rescale_s8, karat_fixed_rescale_s8);
    return karat_map_prepare(&map, fixed, sizeof *fixed, setup);
}

static karat_status prepare_s16(const karat_fixed_rescale_params *fixed,
                                const karat_signature *call, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    karat_map map = karat_map_for(call, 1);
    karat_map_through_s16(&map, isa);
    map.name = KARAT_VECTOR_NAME("rescale_s16", isa);
    map.kernel = KARAT_VECTOR_OR(isa, fixed_rescale_s16, karat_fixed_rescale_s16);
    return karat_map_prepare(&map, fixed, sizeof *fixed, setup);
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
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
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
        return karat_prepare_real_unary(&real, &call, setup);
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
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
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

static void copy_strip(const void *element_bytes, const karat_strip *strip) {
    if (strip->out != strip->in[0]) {
        karat_copy_bytes(strip->out, strip->in[0], strip->n * *(const size_t *)element_bytes);
    }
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
    const bool wide = karat_is_wide_integer(x) && karat_is_wide_integer(y);
    const size_t element_bytes = karat_dtype_bits(x->dtype) / 8;
    karat_map map = karat_map_for(&call, 1);
    if (x->dtype == y->dtype && (wide || karat_dtype_is_float(x->dtype))) {
        map.name = "copy_portable";
        map.kernel = copy_strip;
    } else if (wide) {
        map.name = "convert_s64_portable";
        karat_map_through_s64(&map);
        map.write = y->dtype == KARAT_INT32 ? karat_write_s64_saturating : NULL;
    } else {
        /* Exact for other integers too: a float holds all that a narrow side can. */
        map.name = KARAT_VECTOR_NAME("convert_f32", karat_isa_select(setup->max_isa));
        karat_map_through_real(&map);
    }
    return karat_map_prepare(&map, &element_bytes, sizeof element_bytes, setup);
}
