/* The Cortex-M planners of fixed-point dense layers and of convolutions other than depthwise. */
#include "backends/armv7em/linear/int4.h"
#include "backends/armv7em/linear/planners.h"

static karat_status plan(const karat_linear *layer, const karat_named_kernel *kernel,
                         size_t scratch_bytes, karat_setup *setup) {
    const karat_geometry *geometry = &layer->geometry;
    karat_status status = KARAT_OK;
    if (karat_ahead_of_time(setup) && layer->x->dtype == KARAT_INT8 &&
        karat_m4_plan_packed(layer, setup, &status)) {
        return status;
    }
    karat_request request = {*kernel, KARAT_CONSTANTS(karat_m4_layer),
                             .scratch_bytes = scratch_bytes};
    if (karat_ahead_of_time(setup) && geometry->groups == 1 &&
        geometry->kind != KARAT_LINEAR_TRANSPOSED) {
        karat_offer_lead(&request, karat_forward_lead(geometry, karat_m4_bytes(layer),
                                                      geometry->kind == KARAT_LINEAR_CONV));
    }
    karat_m4_open(layer, &request, setup, &status);
    return status;
}

karat_status karat_m4_plan_dense_s8(karat_linear *layer, karat_setup *setup) {
    return plan(layer, KERNEL(karat_dense_s8_armv7em), karat_m4_dense_scratch(&layer->geometry),
                setup);
}

karat_status karat_m4_plan_dense_s16(karat_linear *layer, karat_setup *setup) {
    return plan(layer, KERNEL(karat_dense_s16_armv7em), karat_m4_dense_scratch(&layer->geometry),
                setup);
}

karat_status karat_m4_plan_conv_s8(karat_linear *layer, karat_setup *setup) {
    return karat_lower_to_dense(&layer->geometry)
               ? karat_m4_plan_dense_s8(layer, setup)
               : plan(layer, KERNEL(karat_conv_s8_armv7em),
                      karat_m4_conv_scratch(&layer->geometry, 1), setup);
}

karat_status karat_m4_plan_conv_s16(karat_linear *layer, karat_setup *setup) {
    return karat_lower_to_dense(&layer->geometry)
               ? karat_m4_plan_dense_s16(layer, setup)
               : plan(layer, KERNEL(karat_conv_s16_armv7em),
                      karat_m4_conv_scratch(&layer->geometry, 2), setup);
}

karat_status karat_m4_plan_transposed_s8(karat_linear *layer, karat_setup *setup) {
    return plan(layer, KERNEL(karat_transposed_s8_armv7em),
                karat_m4_transposed_scratch(&layer->geometry, 1, false), setup);
}

karat_status karat_m4_plan_transposed_s16(karat_linear *layer, karat_setup *setup) {
    const bool folds = layer->x->quantization.zero_point != 0;
    return plan(layer, KERNEL(karat_transposed_s16_armv7em),
                karat_m4_transposed_scratch(&layer->geometry, 2, folds), setup);
}

/* Unpacks as many channels at once as scratch allows, since x is widened again for each lot. */
karat_status karat_m4_plan_s4(karat_linear *layer, karat_setup *setup) {
    enum { LEAST_CHANNELS = 4, MOST_UNPACKED_BYTES = 3072 };
    karat_geometry *geometry = &layer->geometry;
    if (geometry->weight_depth_stride != 1 || geometry->depth == 0 ||
        karat_linear_has_weight_zero_points(layer)) {
        return karat_plan_linear_fixed(layer, setup);
    }
    const bool dense = karat_lower_to_dense(geometry);
    const size_t int8_bytes =
        dense ? karat_m4_dense_scratch(geometry) : karat_m4_conv_scratch(geometry, 1);
    const size_t fitting =
        KARAT_MAX(MOST_UNPACKED_BYTES / geometry->depth / 2 * 2, (size_t)LEAST_CHANNELS);
    const size_t channels = KARAT_MIN(fitting, geometry->group_outputs);
    const bool by_rows = dense && (int8_bytes == 0 || geometry->batches < 2 * KARAT_M4_PIXELS);
    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_dense_s4_armv7em),
                             KARAT_CONSTANTS(karat_m4_int4_layer)};
    if (!by_rows) {
        request.kernel = *KERNEL(karat_conv_s4_armv7em);
        request.scratch_bytes = karat_size_add(int8_bytes, channels * geometry->depth);
    }
    if (karat_ahead_of_time(setup) && (by_rows || channels == geometry->outputs)) {
        karat_offer_lead(&request, karat_forward_lead(geometry, 1, !dense));
    }
    karat_status status = KARAT_OK;
    karat_m4_int4_layer *constants = karat_m4_open(layer, &request, setup, &status);
    if (constants != NULL) {
        constants->int8_scratch_bytes = int8_bytes;
        constants->channels_at_once = channels;
    }
    return status;
}
