#include "ops/linear.h"
#include "core/check.h"
#include "core/float.h"

enum { LOWEST_SHIFT = -31, HIGHEST_SHIFT = 30, HIGHEST_WIDE_SHIFT = 14 };

karat_status karat_linear_begin(const karat_linear *layer, karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(layer->x));
    return karat_weights_check(layer->weights);
}

static karat_status check_list(const int32_t *values, size_t count, size_t outputs, int32_t lowest,
                               int32_t highest) {
    if (count > 1 && count != outputs) {
        return KARAT_ERROR_MULTIPLIER;
    }
    if (count > 0 && values == NULL) {
        return KARAT_ERROR_NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (values[i] < lowest || values[i] > highest) {
            return KARAT_ERROR_MULTIPLIER;
        }
    }
    return KARAT_OK;
}

static karat_status check_given_multipliers(const karat_multipliers *given, size_t outputs) {
    if ((given->multiplier_count == 0) != (given->shift_count == 0)) {
        return KARAT_ERROR_MULTIPLIER;
    }
    KARAT_TRY(check_list(given->multipliers, given->multiplier_count, outputs, 0, INT32_MAX));
    return check_list(given->shifts, given->shift_count, outputs, LOWEST_SHIFT, HIGHEST_SHIFT);
}

static karat_status check_bias(const karat_tensor *bias, size_t outputs) {
    KARAT_TRY(karat_tensor_check(bias));
    const karat_shape *shape = &bias->shape;
    const size_t last = shape->rank == 0 ? 1 : shape->sizes[shape->rank - 1];
    return last == outputs && karat_element_count(bias) == outputs ? KARAT_OK
                                                                   : KARAT_ERROR_BIAS_SHAPE;
}

karat_status karat_linear_check(karat_linear *layer, const karat_shape *y_shape) {
    const karat_tensor *bias = layer->bias;
    karat_geometry_complete(&layer->geometry);
    KARAT_TRY(karat_check_rules(layer->activation, layer->requantize));
    KARAT_TRY(karat_check_output(layer->y, y_shape));
    if (bias != NULL) {
        KARAT_TRY(check_bias(bias, layer->geometry.outputs));
    }
    layer->wide = karat_linear_is_fixed(layer) && layer->x->dtype == KARAT_INT16 &&
                  (bias == NULL || bias->dtype != KARAT_INT32);
    return check_given_multipliers(&layer->multipliers, layer->geometry.outputs);
}

/* Whether all the products in one output's sum have the same scale. */
static bool has_accumulator_scale(const karat_linear *layer) {
    return !karat_is_per_channel(layer->x) && karat_linear_has_output_scales(layer);
}

static karat_status check_fixed(const karat_linear *layer) {
    if (!has_accumulator_scale(layer) || karat_is_per_channel(layer->y)) {
        return KARAT_ERROR_PER_CHANNEL;
    }
    const size_t channels =
        karat_is_integer_rule(layer->requantize) ? karat_linear_factor_count(layer) : 0;
    for (size_t channel = 0; channel < channels; channel++) {
        karat_multiplier multiplier;
        KARAT_TRY(karat_linear_find_multiplier(layer, channel, &multiplier));
        if (layer->wide && multiplier.shift > HIGHEST_WIDE_SHIFT) {
            return KARAT_ERROR_MULTIPLIER;
        }
    }
    return KARAT_OK;
}

static karat_status check_float32_rule(const karat_linear *layer) {
    for (size_t channel = 0; channel < karat_linear_factor_count(layer); channel++) {
        if (!(karat_linear_factor_f32(layer, channel) < KARAT_INFINITY)) {
            return KARAT_ERROR_MULTIPLIER;
        }
    }
    return KARAT_OK;
}

/* Which fixed-point typed prepare takes the layer's dtypes, if any does. */
static karat_linear_dtypes fixed_dtypes(const karat_linear *layer) {
    const karat_dtype x = layer->x->dtype;
    const karat_dtype weights = layer->weights->dtype;
    if (x == layer->y->dtype && x == KARAT_INT8 && weights == KARAT_INT4) {
        return KARAT_LINEAR_S4;
    }
    if (x == layer->y->dtype && (x == KARAT_INT8 || x == KARAT_INT16) && weights == KARAT_INT8) {
        return x == KARAT_INT8 ? KARAT_LINEAR_S8 : KARAT_LINEAR_S16;
    }
    return KARAT_LINEAR_ANY_DTYPES;
}

karat_status karat_linear_check_fixed(const karat_linear *layer, karat_linear_dtypes dtypes) {
    if (fixed_dtypes(layer) != dtypes) {
        return KARAT_ERROR_DTYPE;
    }
    if (!karat_is_integer_rule(layer->requantize)) {
        return KARAT_ERROR_REQUANTIZE;
    }
    if (!karat_linear_is_fixed(layer)) {
        return KARAT_ERROR_SCALE;
    }
    KARAT_TRY(check_fixed(layer));
    if (!karat_linear_bias_is_stored(layer)) {
        return karat_dtype_is_integer(layer->bias->dtype) ? KARAT_ERROR_BIAS_QUANTIZATION
                                                          : KARAT_ERROR_BIAS_DTYPE;
    }
    return KARAT_OK;
}

karat_status karat_linear_check_f32(const karat_linear *layer) {
    const bool all = layer->x->dtype == KARAT_FLOAT32 && layer->weights->dtype == KARAT_FLOAT32 &&
                     layer->y->dtype == KARAT_FLOAT32 &&
                     (layer->bias == NULL || layer->bias->dtype == KARAT_FLOAT32);
    return all ? KARAT_OK : KARAT_ERROR_DTYPE;
}

static karat_status plan_real(karat_linear *layer, karat_setup *setup) {
    const karat_tensor *bias = layer->bias;
    if (bias != NULL && karat_dtype_is_integer(bias->dtype) && !karat_tensor_is_quantized(bias) &&
        !has_accumulator_scale(layer)) {
        return KARAT_ERROR_BIAS_QUANTIZATION;
    }
    return karat_plan_linear_real(layer, setup);
}

karat_status karat_linear_plan_any(karat_linear *layer, karat_linear_planner *const *typed,
                                   karat_setup *setup) {
    if (karat_linear_check_f32(layer) == KARAT_OK) {
        return typed[KARAT_LINEAR_F32](layer, setup);
    }
    if (!karat_linear_is_fixed(layer)) {
        return plan_real(layer, setup);
    }
    KARAT_TRY(check_fixed(layer));
    if (layer->requantize == KARAT_REQUANTIZE_FLOAT32) {
        KARAT_TRY(check_float32_rule(layer));
    }
    if (!karat_linear_bias_is_stored(layer)) {
        layer->rescale_bias = karat_linear_rescale_bias;
    }
    if (!karat_is_integer_rule(layer->requantize)) {
        return karat_plan_linear_float_rule(layer, setup);
    }
    const karat_linear_dtypes dtypes = fixed_dtypes(layer);
    return dtypes == KARAT_LINEAR_ANY_DTYPES ? karat_plan_linear_fixed(layer, setup)
                                             : typed[dtypes](layer, setup);
}
