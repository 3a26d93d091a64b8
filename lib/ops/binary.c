/* The element-wise ops with two inputs. */
#include "backends/armv7em/streams.h"
#include "backends/portable/map/fixed.h"
#include "backends/portable/map/integer.h"
#include "backends/portable/map/ports.h"
#include "backends/portable/map/real.h"
#include "backends/vector/vector.h"
#include "ops/forms.h"

static karat_status begin(const karat_binary_params *params, const karat_signature *call,
                          karat_setup *setup) {
    KARAT_TRY(karat_begin_elementwise(call, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    if ((uint32_t)params->op > KARAT_GREATER_EQUAL ||
        (params->op > KARAT_MUL && params->activation != KARAT_ACTIVATION_NONE)) {
        return KARAT_ERROR_PARAMETER;
    }
    const bool truths = call->y->dtype == KARAT_BOOL || call->y->dtype == KARAT_BIT;
    return params->op >= KARAT_EQUAL && !truths ? KARAT_ERROR_OUTPUT_DTYPE : KARAT_OK;
}

/* Both inputs go to twice the larger of their scales, with left_shift more bits. */
static karat_status find_add_multipliers(const karat_signature *call,
                                         karat_fixed_binary_params *fixed) {
    const float a = call->a->quantization.scale;
    const float b = call->b->quantization.scale;
    const float y = call->y->quantization.scale;
    const float larger = KARAT_MAX(a, b);
    const float headroom = (float)(1 << fixed->left_shift);
    if (fixed->subtract) {
        /* TFLite Micro works these out in float32 for sub, and in float64 for add. */
        const float common = 2 * larger;
        KARAT_TRY(karat_multiplier_from_ratio(a / common, 1, 1, &fixed->a.by));
        KARAT_TRY(karat_multiplier_from_ratio(b / common, 1, 1, &fixed->b.by));
        return karat_multiplier_from_ratio(common / (headroom * y), 1, 1, &fixed->y.by);
    }
    KARAT_TRY(karat_multiplier_from_ratio(a, 0.5F, larger, &fixed->a.by));
    KARAT_TRY(karat_multiplier_from_ratio(b, 0.5F, larger, &fixed->b.by));
    return karat_multiplier_from_ratio(larger, 2 / headroom, y, &fixed->y.by);
}

/* `map` has its kernel and its working type. */
static karat_status prepare_fixed(const karat_binary_params *params, const karat_signature *call,
                                  const karat_map *map, karat_setup *setup) {
    const bool any_s16 = call->a->dtype == KARAT_INT16 || call->b->dtype == KARAT_INT16 ||
                         call->y->dtype == KARAT_INT16;
    karat_fixed_binary_params fixed = {
        .a.zero_point = call->a->quantization.zero_point,
        .b.zero_point = call->b->quantization.zero_point,
        .y = karat_fixed_output_for(call->y, params->activation, params->requantize),
        .left_shift = any_s16 ? 15 : 20,
        .subtract = params->op == KARAT_SUB,
    };
    if (params->op == KARAT_MUL) {
        KARAT_TRY(karat_multiplier_from_ratio(call->a->quantization.scale,
                                              call->b->quantization.scale,
                                              call->y->quantization.scale, &fixed.y.by));
    } else {
        KARAT_TRY(find_add_multipliers(call, &fixed));
    }
    return karat_map_prepare(map, &fixed, sizeof fixed, setup);
}

static karat_status prepare_s8(const karat_binary_params *params, const karat_signature *call,
                               karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    karat_map map = karat_map_for(call, 2);
    if (params->op == KARAT_MUL) {
        map.name = KARAT_BEST_NAME("mul_s8", isa);
        map.kernel =
            KARAT_BEST_OF(isa, fixed_mul_s8, karat_armv7em_fixed_mul_s8, karat_fixed_mul_s8);
    } else {
        map.name = KARAT_BEST_NAME("add_s8", isa);
        map.kernel =
            KARAT_BEST_OF(isa, fixed_add_s8, karat_armv7em_fixed_add_s8, karat_fixed_add_s8);
    }
    return prepare_fixed(params, call, &map, setup);
}

static karat_status prepare_s16(const karat_binary_params *params, const karat_signature *call,
                                karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    karat_map map = karat_map_for(call, 2);
    karat_map_through_s16(&map, isa);
    if (params->op == KARAT_MUL) {
        map.name = KARAT_BEST_NAME("mul_s16", isa);
        map.kernel =
            KARAT_BEST_OF(isa, fixed_mul_s16, karat_armv7em_fixed_mul_s16, karat_fixed_mul_s16);
    } else {
        map.name = KARAT_BEST_NAME("add_s16", isa);
        map.kernel =
            KARAT_BEST_OF(isa, fixed_add_s16, karat_armv7em_fixed_add_s16, karat_fixed_add_s16);
    }
    return prepare_fixed(params, call, &map, setup);
}

static void write_truths(karat_map *map) {
    map->write = map->y->dtype == KARAT_BIT ? karat_write_bits : NULL;
    map->result_bits = 8;
}

static int64_t integer_limit(float limit) {
    if (__builtin_isinf(limit)) {
        return limit < 0 ? INT64_MIN : INT64_MAX;
    }
    return (int32_t)limit;
}

static karat_status prepare_integer(const karat_binary_params *params, const karat_signature *call,
                                    karat_setup *setup) {
    const karat_real_range range = karat_activation_real_range(params->activation);
    const karat_integer_params integer = {params->op, call->y->dtype == KARAT_INT32,
                                          integer_limit(range.low), integer_limit(range.high)};
    karat_map map = karat_map_for(call, 2);
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_vector_kernels *const vectors = karat_vector_kernels_for(isa);
    if (vectors != NULL && karat_all_of_dtype(call, KARAT_INT32)) {
        map.name = KARAT_VECTOR_NAME("binary_s32", isa);
        map.kernel = vectors->binary_s32;
        return karat_map_prepare(&map, &integer, sizeof integer, setup);
    }
    karat_map_through_s64(&map);
    if (params->op >= KARAT_EQUAL) {
        map.name = "compare_s64_portable";
        map.kernel = karat_integer_compare;
        write_truths(&map);
    } else {
        map.name = "binary_s64_portable";
        map.kernel = karat_integer_binary;
    }
    return karat_map_prepare(&map, &integer, sizeof integer, setup);
}

static karat_status prepare_real(const karat_binary_params *params, const karat_signature *call,
                                 karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_real_params real = {
        .op = params->op,
        .clamps = params->activation != KARAT_ACTIVATION_NONE,
        .range = karat_activation_real_range(params->activation),
    };
    karat_map map = karat_map_for(call, 2);
    karat_map_through_real(&map);
    if (params->op == KARAT_POW) {
        const karat_math_params math = {.binary = karat_pow_kernel_for(isa)};
        map.name = KARAT_VECTOR_NAME("math_f32", isa);
        map.kernel = karat_real_math;
        map.heavy = true;
        return karat_map_prepare(&map, &math, sizeof math, setup);
    }
    if (params->op >= KARAT_EQUAL) {
        map.name = KARAT_VECTOR_NAME("compare_f32", isa);
        map.kernel = KARAT_VECTOR_OR(isa, real_compare, karat_real_compare);
        write_truths(&map);
    } else {
        map.name = KARAT_VECTOR_NAME("binary_f32", isa);
        map.kernel = KARAT_VECTOR_OR(isa, real_binary, karat_real_binary);
        map.takes_repeats = true;
    }
    return karat_map_prepare(&map, &real, sizeof real, setup);
}

karat_status karat_binary_prepare(const karat_binary_params *params, const karat_tensor *a,
                                  const karat_tensor *b, const karat_tensor *y,
                                  karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin(params, &call, setup));
    bool fixed = false;
    if (params->op <= KARAT_MUL) {
        KARAT_TRY(karat_choose_form(&call, params->requantize, &fixed));
    }
    if (fixed) {
        return karat_all_of_dtype(&call, KARAT_INT8) ? prepare_s8(params, &call, setup)
                                                     : prepare_s16(params, &call, setup);
    }
    const bool integer = karat_is_wide_integer(a) && karat_is_wide_integer(b) &&
                         (karat_is_wide_integer(y) || params->op >= KARAT_EQUAL) &&
                         params->op != KARAT_DIV && params->op != KARAT_POW;
    return integer ? prepare_integer(params, &call, setup) : prepare_real(params, &call, setup);
}

static karat_status begin_typed(const karat_binary_params *params, const karat_signature *call,
                                karat_dtype dtype, karat_setup *setup) {
    KARAT_TRY(begin(params, call, setup));
    KARAT_TRY(karat_require_dtype(call, dtype));
    return params->op > KARAT_MUL ? KARAT_ERROR_PARAMETER
                                  : karat_require_fixed(call, params->requantize);
}

karat_status karat_binary_prepare_s8(const karat_binary_params *params, const karat_tensor *a,
                                     const karat_tensor *b, const karat_tensor *y,
                                     karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT8, setup));
    return prepare_s8(params, &call, setup);
}

karat_status karat_binary_prepare_s16(const karat_binary_params *params, const karat_tensor *a,
                                      const karat_tensor *b, const karat_tensor *y,
                                      karat_setup *setup) {
    const karat_signature call = {a, b, y};
    KARAT_TRY(begin_typed(params, &call, KARAT_INT16, setup));
    return prepare_s16(params, &call, setup);
}
