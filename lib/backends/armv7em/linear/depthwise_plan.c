/* The Cortex-M planners of fixed-point depthwise convolutions. */
#include "backends/armv7em/linear/channels_plan.h"
#include "backends/armv7em/linear/int4.h"
#include "backends/portable/linear/overlap.h"

/* A compiled model's scratch adds to its tensors, so tiles take what is small beside those. */
static karat_m4_tiles choose_small_tiles(const karat_m4_layer *layer) {
    enum { LEAST_BUDGET = 2048 };
    karat_m4_tiles tiles = karat_m4_choose_tiles(layer, LEAST_BUDGET);
    if (!tiles.is_3x3) {
        const size_t y_bytes =
            layer->fixed.geometry.pixels * layer->fixed.geometry.outputs * layer->bytes;
        tiles = karat_m4_choose_tiles(layer, KARAT_CLAMP(y_bytes / 4 * 3, (size_t)LEAST_BUDGET,
                                                         (size_t)KARAT_M4_MOST_SCRATCH));
    }
    return tiles.scratch_bytes > 0 ? tiles : karat_m4_choose_tiles(layer, KARAT_M4_MOST_SCRATCH);
}

static void offer_depthwise_overlap(const karat_m4_layer *layer, const karat_m4_tiles *tiles,
                                    karat_request *request) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t direct = karat_forward_lead(geometry, layer->bytes, false);
    if (tiles->scratch_bytes == 0) {
        karat_offer_lead(request, direct);
        return;
    }
    const karat_m4_tiling *tiling = &tiles->tiling;
    const size_t height = tiling->swapped ? geometry->rows.output : tiling->most_height;
    karat_offer_lead(request, KARAT_MAX(direct, karat_band_lead(geometry, layer->bytes, height)));
    /* With a single tile, a block of channels is all in the buffer before any of it is written. */
    const karat_axis_walk *down = tiling->swapped ? &geometry->columns : &geometry->rows;
    const karat_axis_walk *across = tiling->swapped ? &geometry->rows : &geometry->columns;
    request->in_place |= geometry->batches == 1 && geometry->group_outputs == 1 &&
                         !layer->fixed.wide && down->output <= tiling->most_height &&
                         across->output <= tiling->most_width;
}

/* Also sets the request's scratch and overlaps. */
static KARAT_NOINLINE karat_m4_tiles choose_tiles(const karat_m4_layer *draft,
                                                  const karat_setup *setup,
                                                  karat_request *request) {
    const karat_m4_tiles tiles = karat_ahead_of_time(setup)
                                     ? choose_small_tiles(draft)
                                     : karat_m4_choose_tiles(draft, KARAT_M4_MOST_SCRATCH);
    request->scratch_bytes = KARAT_MAX(tiles.scratch_bytes, sizeof(karat_m4_accumulators));
    if (karat_ahead_of_time(setup)) {
        offer_depthwise_overlap(draft, &tiles, request);
    }
    return tiles;
}

/* The kernels are the direct one, that for any tiles and that for 3x3 ones. */
static karat_status plan_depthwise(const karat_linear *source, const karat_named_kernel *kernels,
                                   karat_setup *setup) {
    karat_m4_layer draft = karat_m4_draft(source);
    karat_request request = {KARAT_CONSTANTS(karat_m4_tiled_layer)};
    const karat_m4_tiles tiles = choose_tiles(&draft, setup, &request);
    request.kernel = kernels[tiles.scratch_bytes == 0 ? 0 : 1 + tiles.is_3x3];
    karat_status status = KARAT_OK;
    karat_m4_tiled_layer *layer = (void *)karat_m4_open(source, &draft, &request, setup, &status);
    if (layer != NULL && tiles.scratch_bytes > 0) {
        layer->tiling = tiles.tiling;
    }
    return status;
}

karat_status karat_m4_plan_depthwise_s8(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s8_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_3x3_s8_armv7em),
    };
    return plan_depthwise(layer, kernels, setup);
}

karat_status karat_m4_plan_depthwise_s16(const karat_linear *layer, karat_setup *setup) {
    static const karat_named_kernel kernels[] = {
        KARAT_ARMV7EM_KERNEL(karat_depthwise_direct_s16_armv7em),
        KARAT_ARMV7EM_KERNEL(karat_depthwise_s16_armv7em),
    };
    return plan_depthwise(layer, kernels, setup);
}

karat_status karat_m4_plan_depthwise_s4(const karat_linear *layer, karat_setup *setup) {
    karat_m4_layer draft = karat_m4_draft(layer);
    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_depthwise_s4_armv7em),
                             KARAT_CONSTANTS(karat_m4_int4_layer)};
    const karat_m4_tiles tiles = choose_tiles(&draft, setup, &request);
    const size_t int8_bytes = request.scratch_bytes;
    request.scratch_bytes =
        karat_size_add(int8_bytes, layer->geometry.depth * layer->geometry.outputs);
    karat_status status = KARAT_OK;
    karat_m4_int4_layer *plan = (void *)karat_m4_open(layer, &draft, &request, setup, &status);
    if (plan != NULL) {
        plan->int8.tiling = tiles.scratch_bytes > 0 ? tiles.tiling : (karat_m4_tiling){0};
        plan->int8_scratch_bytes = int8_bytes;
        plan->is_3x3 = tiles.is_3x3;
    }
    return status;
}
