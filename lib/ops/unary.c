/* The element-wise ops with one input and no fixed-point form. */
#include "ops/unary.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/real.h"
#include "backends/vector/vector.h"
#include <karat/math.h>

static karat_math_params math_for(const karat_unary_params *params, karat_isa isa) {
    switch (params->op) {
    case KARAT_EXP:
        return (karat_math_params){.unary = karat_exp_kernel_for(isa)};
    case KARAT_LOG:
        return (karat_math_params){.unary = karat_log_kernel_for(isa)};
    case KARAT_TANH:
        return (karat_math_params){.unary = karat_tanh_kernel_for(isa)};
    case KARAT_SIGMOID:
        return (karat_math_params){.unary = karat_sigmoid_kernel_for(isa)};
    case KARAT_LGAMMA:
        return (karat_math_params){.unary = karat_lgamma_kernel_for(isa)};
    case KARAT_DIGAMMA:
        return (karat_math_params){.unary = karat_digamma_kernel_for(isa)};
    default:
        return (karat_math_params){.polygamma = karat_polygamma_kernel_for(isa),
                                   .order = params->order};
    }
}

static karat_status prepare_math(const karat_unary_params *params, const karat_signature *call,
                                 karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_math_params math = math_for(params, isa);
    karat_map map = karat_map_for(call, 1);
    karat_map_through_real(&map);
    map.name = KARAT_VECTOR_NAME("math_f32", isa);
    map.kernel = karat_real_math;
    map.heavy = true;
    return karat_map_prepare(&map, &math, sizeof math, setup);
}

karat_status karat_prepare_real_unary(const karat_real_params *real, const karat_signature *call,
                                      karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    karat_map map = karat_map_for(call, 1);
    karat_map_through_real(&map);
    map.name = KARAT_VECTOR_NAME("unary_f32", isa);
    map.kernel = KARAT_VECTOR_OR(isa, real_unary, karat_real_unary);
    return karat_map_prepare(&map, real, sizeof *real, setup);
}

static karat_status prepare_integer(karat_strip_kernel *kernel, const karat_integer_params *integer,
                                    const karat_signature *call, karat_setup *setup) {
    karat_map map = karat_map_for(call, 1);
    karat_map_through_s64(&map);
    map.name = "unary_s64_portable";
    map.kernel = kernel;
    return karat_map_prepare(&map, integer, sizeof *integer, setup);
}

karat_status karat_unary_prepare(const karat_unary_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    if ((uint32_t)params->op > KARAT_POLYGAMMA ||
        (params->op == KARAT_POLYGAMMA && (uint32_t)params->order > KARAT_MAX_POLYGAMMA_ORDER)) {
        return KARAT_ERROR_PARAMETER;
    }
    if (params->op >= KARAT_EXP) {
        return prepare_math(params, &call, setup);
    }
    if (params->op <= KARAT_ABSOLUTE && karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const karat_integer_params integer = {.op = params->op};
        return prepare_integer(karat_integer_unary, &integer, &call, setup);
    }
    const karat_real_params real = {.op = params->op};
    return karat_prepare_real_unary(&real, &call, setup);
}

karat_status karat_clamp_prepare(const karat_clamp_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    if (karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const int64_t lowest = karat_dtype_lowest(y->dtype);
        const int64_t highest = karat_dtype_highest(y->dtype);
        const karat_integer_params bounds = {
            .low = KARAT_CLAMP(params->integer_min, lowest, highest),
            .high = KARAT_CLAMP(params->integer_max, lowest, highest),
        };
        return params->integer_min > params->integer_max
                   ? KARAT_ERROR_MIN_ABOVE_MAX
                   : prepare_integer(karat_integer_clamp, &bounds, &call, setup);
    }
    if (!(params->min <= params->max)) {
        return params->min > params->max ? KARAT_ERROR_MIN_ABOVE_MAX : KARAT_ERROR_PARAMETER;
    }
    const karat_real_params real = {.op = KARAT_REAL_CLAMP, .range = {params->min, params->max}};
    return karat_prepare_real_unary(&real, &call, setup);
}
