/* The Cortex-M planners of fixed-point dense layers and of convolutions other than depthwise. */
#include "backends/armv7em/linear/channels_plan.h"
#include "backends/armv7em/linear/int4.h"
#include "backends/armv7em/linear/packed_plan.h"
#include "backends/portable/linear/overlap.h"

/* The second kernel is for a convolution that lowers to a dense layer. */
static karat_status plan_patches(const karat_linear *source, const karat_named_kernel *kernels,
                                 karat_setup *setup) {
    karat_status status = KARAT_OK;
    if (karat_ahead_of_time(setup) && source->x->dtype == KARAT_INT8 &&
        karat_m4_plan_packed(source, setup, &status)) {
        return status;
    }
    karat_m4_layer draft = karat_m4_draft(source);
    karat_geometry *geometry = &draft.fixed.geometry;
    karat_request request = {kernels[0], KARAT_CONSTANTS(karat_m4_layer)};
    if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        const bool folds = draft.bytes == 2 && draft.fixed.x_zero_point != 0;
        request.scratch_bytes = karat_m4_transposed_scratch(geometry, draft.bytes, folds);
    } else if (geometry->kind == KARAT_LINEAR_DENSE || karat_lower_to_dense(geometry)) {
        request.kernel = kernels[source->geometry.kind == KARAT_LINEAR_CONV];
        request.scratch_bytes = karat_m4_dense_scratch(geometry);
    } else {
        request.scratch_bytes = karat_m4_conv_scratch(geometry, draft.bytes);
    }
    if (karat_ahead_of_time(setup) && geometry->groups == 1 &&
        geometry->kind != KARAT_LINEAR_TRANSPOSED) {
        karat_offer_lead(&request, karat_forward_lead(geometry, draft.bytes,
                                                      geometry->kind == KARAT_LINEAR_CONV));
    }
    karat_m4_open(source, &draft, &request, setup, &status);
    return status;
}

karat_status karat_m4_plan_dense_s8(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_ARMV7EM_KERNEL(karat_dense_s8_armv7em)};
    return plan_patches(layer, kernels, setup);
}

karat_status karat_m4_plan_dense_s16(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_ARMV7EM_KERNEL(karat_dense_s16_armv7em)};
    return plan_patches(layer, kernels, setup);
}

karat_status karat_m4_plan_conv_s8(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_ARMV7EM_KERNEL(karat_conv_s8_armv7em),
                                                 KARAT_ARMV7EM_KERNEL(karat_dense_s8_armv7em)};
    return plan_patches(layer, kernels, setup);
}

karat_status karat_m4_plan_conv_s16(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_ARMV7EM_KERNEL(karat_conv_s16_armv7em),
                                                 KARAT_ARMV7EM_KERNEL(karat_dense_s16_armv7em)};
    return plan_patches(layer, kernels, setup);
}

karat_status karat_m4_plan_transposed_s8(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {KARAT_ARMV7EM_KERNEL(karat_transposed_s8_armv7em)};
    return plan_patches(layer, kernels, setup);
}

karat_status karat_m4_plan_transposed_s16(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_transposed_s16_armv7em)};
    return plan_patches(layer, kernels, setup);
}

/* As many channels as scratch allows are unpacked at once, since x is widened again for each lot.
 */
karat_status karat_m4_plan_s4(const karat_linear *layer, karat_setup *setup) {
    enum { LEAST_CHANNELS = 4, MOST_UNPACKED_BYTES = 3072 };
    karat_m4_layer draft = karat_m4_draft(layer);
    karat_geometry *geometry = &draft.fixed.geometry;
    if (geometry->weight_depth_stride != 1 || geometry->depth == 0 ||
        draft.has_weight_zero_points) {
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
        request.kernel = (karat_named_kernel)KARAT_ARMV7EM_KERNEL(karat_conv_s4_armv7em);
        request.scratch_bytes = karat_size_add(int8_bytes, channels * geometry->depth);
    }
    if (karat_ahead_of_time(setup) && (by_rows || channels == geometry->outputs)) {
        karat_offer_lead(&request, karat_forward_lead(geometry, 1, !dense));
    }
    karat_status status = KARAT_OK;
    karat_m4_int4_layer *plan = (void *)karat_m4_open(layer, &draft, &request, setup, &status);
    if (plan != NULL) {
        plan->int8_scratch_bytes = int8_bytes;
        plan->channels_at_once = channels;
    }
    return status;
}
