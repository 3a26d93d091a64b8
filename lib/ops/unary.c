/* The element-wise ops with one input and no fixed-point form. */
#include "backends/portable/map/integer.h"
#include "ops/forms.h"
#include <karat/math.h>

static karat_status prepare_real(const karat_real_params *real, const karat_signature *call,
                                 karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    karat_map map =
        karat_map_for(call, 1,
                      real->op >= KARAT_LGAMMA ? KARAT_VECTOR_KERNEL(karat_gamma_f32_portable, isa)
                      : real->op >= KARAT_EXP  ? KARAT_VECTOR_KERNEL(karat_math_f32_portable, isa)
                                              : KARAT_VECTOR_KERNEL(karat_unary_f32_portable, isa));
    map.heavy = real->op >= KARAT_EXP;
    return karat_plan_real_map(&map, real, setup);
}

static karat_status prepare_integer(karat_named_kernel kernel, const karat_integer_params *integer,
                                    const karat_signature *call, karat_setup *setup) {
    karat_map map = karat_map_for(call, 1, kernel);
    karat_map_through(&map, KARAT_INT64);
    return KARAT_MAP_PLAN(&map, karat_integer_params, integer, setup);
}

karat_status karat_unary_prepare(const karat_unary_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, order));
    if ((uint32_t)params->op > KARAT_POLYGAMMA ||
        (params->op == KARAT_POLYGAMMA && (uint32_t)params->order > KARAT_MAX_POLYGAMMA_ORDER)) {
        return KARAT_ERROR_PARAMETER;
    }
    if (params->op <= KARAT_ABSOLUTE && karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const karat_integer_params integer = {.op = params->op};
        return prepare_integer(KARAT_SCALAR_KERNEL(karat_unary_s64_portable), &integer, &call,
                               setup);
    }
    const karat_real_params real = {.op = params->op,
                                    .order = params->op == KARAT_POLYGAMMA ? params->order : 0};
    return prepare_real(&real, &call, setup);
}

karat_status karat_clamp_prepare(const karat_clamp_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_signature call = {x, x, y};
    KARAT_TRY(karat_begin_elementwise(&call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, integer_max));
    if (karat_is_wide_integer(x) && karat_is_wide_integer(y)) {
        const int64_t lowest = karat_dtype_lowest(y->dtype);
        const int64_t highest = karat_dtype_highest(y->dtype);
        const karat_integer_params bounds = {
            .low = KARAT_CLAMP(params->integer_min, lowest, highest),
            .high = KARAT_CLAMP(params->integer_max, lowest, highest),
        };
        return params->integer_min > params->integer_max
                   ? KARAT_ERROR_MIN_ABOVE_MAX
                   : prepare_integer(KARAT_SCALAR_KERNEL(karat_clamp_s64_portable), &bounds, &call,
                                     setup);
    }
    if (!(params->min <= params->max)) {
        return params->min > params->max ? KARAT_ERROR_MIN_ABOVE_MAX : KARAT_ERROR_PARAMETER;
    }
    const karat_real_params real = {.op = KARAT_REAL_CLAMP, .range = {params->min, params->max}};
    karat_map map = karat_map_for(
        &call, 1, KARAT_VECTOR_KERNEL(karat_unary_f32_portable, karat_setup_isa(setup)));
    return karat_plan_real_map(&map, &real, setup);
}
