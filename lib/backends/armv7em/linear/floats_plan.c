/* The Cortex-M planners of float32 layers. */
#include "backends/armv7em/linear/floats.h"
#include "backends/armv7em/linear/planners.h"

enum { TILE = KARAT_M4_FLOAT_TILE, POINTER_BYTES = 4 };

/* The kernel makes `pixels` at a time. Any but a dense layer's has a list of taps for them. */
static karat_status plan(const karat_linear *layer, const karat_named_kernel *kernel, size_t pixels,
                         karat_setup *setup) {
    const karat_geometry *geometry = &layer->geometry;
    karat_request request = {*kernel, KARAT_CONSTANTS(karat_float_layer)};
    if (geometry->kind != KARAT_LINEAR_DENSE) {
        const size_t taps = geometry->rows.taps * geometry->columns.taps;
        request.scratch_bytes = karat_size_add(karat_size_mul(taps, pixels * POINTER_BYTES),
                                               geometry->inputs * sizeof(float));
    }
    if (karat_ahead_of_time(setup)) {
        const size_t later = (pixels - 1) * geometry->outputs * sizeof(float);
        karat_offer_lead(&request, karat_forward_lead(geometry, sizeof(float), false) + later);
    }
    karat_status status = KARAT_OK;
    karat_float_layer *constants = karat_linear_open(layer, &request, setup, &status);
    if (constants != NULL) {
        karat_linear_floats(layer, constants);
    }
    return status;
}

karat_status karat_m4_plan_dense_f32(karat_linear *layer, karat_setup *setup) {
    return plan(layer, KERNEL(karat_dense_f32_armv7em), 1, setup);
}

karat_status karat_m4_plan_conv_f32(karat_linear *layer, karat_setup *setup) {
    karat_geometry *geometry = &layer->geometry;
    if (geometry->pixels < TILE && karat_lower_to_dense(geometry)) {
        return karat_m4_plan_dense_f32(layer, setup);
    }
    /* Most of a tile would idle. */
    if (geometry->depth == 0 || geometry->group_outputs < TILE - 1 || geometry->pixels < TILE - 1) {
        return karat_plan_linear_f32(layer, setup);
    }
    return plan(layer, KERNEL(karat_conv_f32_armv7em), TILE, setup);
}

karat_status karat_m4_plan_depthwise_f32(karat_linear *layer, karat_setup *setup) {
    const karat_geometry *geometry = &layer->geometry;
    if (geometry->depth == 0 || geometry->group_outputs != 1 ||
        geometry->outputs < KARAT_M4_FLOAT_BLOCK) {
        return karat_plan_linear_f32(layer, setup);
    }
    return plan(layer, KERNEL(karat_depthwise_f32_armv7em), 1, setup);
}
