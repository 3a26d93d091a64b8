/* The Cortex-M planners of fixed-point depthwise convolutions. */
#include "backends/armv7em/linear/int4.h"
#include "backends/armv7em/linear/planners.h"

/* A compiled model's scratch adds to its tensors, so tiles take what is small beside those. */
static size_t choose_small_tiles(const karat_linear *layer, bool plain_s8,
                                 karat_m4_tiling *tiling) {
    enum { LEAST_BUDGET = 2048 };
    const karat_geometry *geometry = &layer->geometry;
    size_t bytes = karat_m4_choose_tiles(geometry, plain_s8, LEAST_BUDGET, tiling);
    if (!tiling->is_3x3) {
        const size_t budget = KARAT_CLAMP(karat_tensor_bytes(layer->y) / 4 * 3,
                                          (size_t)LEAST_BUDGET, (size_t)KARAT_M4_MOST_SCRATCH);
        bytes = karat_m4_choose_tiles(geometry, plain_s8, budget, tiling);
    }
    return bytes > 0 ? bytes
                     : karat_m4_choose_tiles(geometry, plain_s8, KARAT_M4_MOST_SCRATCH, tiling);
}

static void offer_overlap(const karat_linear *layer, const karat_m4_tiling *tiling,
                          karat_request *request) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t direct = karat_forward_lead(geometry, karat_m4_bytes(layer), false);
    if (tiling->most_height == 0) {
        karat_offer_lead(request, direct);
        return;
    }
    const size_t height = tiling->swapped ? geometry->rows.output : tiling->most_height;
    const size_t by_bands = karat_band_lead(geometry, karat_m4_bytes(layer), height);
    karat_offer_lead(request, KARAT_MAX(direct, by_bands));
    /* With a single tile, a block of channels is all in the buffer before any of it is written. */
    const karat_axis_walk *down = tiling->swapped ? &geometry->columns : &geometry->rows;
    const karat_axis_walk *across = tiling->swapped ? &geometry->rows : &geometry->columns;
    request->in_place |= geometry->batches == 1 && geometry->group_outputs == 1 && !layer->wide &&
                         down->output <= tiling->most_height &&
                         across->output <= tiling->most_width;
}

/* Also sets the request's scratch and overlaps. */
static karat_m4_tiling choose_tiles(const karat_linear *layer, const karat_setup *setup,
                                    karat_request *request) {
    const bool is_s8 = layer->x->dtype == KARAT_INT8;
    const bool plain_s8 = is_s8 && !karat_linear_has_weight_zero_points(layer);
    karat_m4_tiling tiling = {0};
    size_t bytes = 0;
    if (is_s8 || layer->x->quantization.zero_point == 0) {
        bytes = karat_ahead_of_time(setup) ? choose_small_tiles(layer, plain_s8, &tiling)
                                           : karat_m4_choose_tiles(&layer->geometry, plain_s8,
                                                                   KARAT_M4_MOST_SCRATCH, &tiling);
    }
    request->scratch_bytes = KARAT_MAX(bytes, sizeof(karat_m4_accumulators));
    if (karat_ahead_of_time(setup)) {
        offer_overlap(layer, &tiling, request);
    }
    return tiling;
}

/* The kernels are the direct one, that for any tiles and that for 3x3 ones. */
static karat_status plan(const karat_linear *layer, const karat_named_kernel *kernels,
                         karat_setup *setup) {
    karat_request request = {KARAT_CONSTANTS(karat_m4_tiled_layer)};
    const karat_m4_tiling tiling = choose_tiles(layer, setup, &request);
    request.kernel = kernels[tiling.most_height == 0 ? 0 : 1 + tiling.is_3x3];
    karat_status status = KARAT_OK;
    karat_m4_tiled_layer *constants = karat_m4_open(layer, &request, setup, &status);
    if (constants != NULL) {
        constants->tiling = tiling;
    }
    return status;
}

karat_status karat_m4_plan_depthwise_s8(karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_3x3_s8_armv7em),
    };
    return plan(layer, kernels, setup);
}

karat_status karat_m4_plan_depthwise_s16(karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s16_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s16_armv7em),
    };
    return plan(layer, kernels, setup);
}

karat_status karat_m4_plan_depthwise_s4(karat_linear *layer, karat_setup *setup) {
    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_depthwise_s4_armv7em),
                             KARAT_CONSTANTS(karat_m4_int4_layer)};
    const karat_m4_tiling tiling = choose_tiles(layer, setup, &request);
    const size_t int8_bytes = request.scratch_bytes;
    request.scratch_bytes =
        karat_size_add(int8_bytes, layer->geometry.depth * layer->geometry.outputs);
    karat_status status = KARAT_OK;
    karat_m4_int4_layer *constants = karat_m4_open(layer, &request, setup, &status);
    if (constants != NULL) {
        constants->int8.tiling = tiling;
        constants->int8_scratch_bytes = int8_bytes;
    }
    return status;
}
