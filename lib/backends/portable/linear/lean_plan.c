#include "backends/portable/linear/call.h"
#include "backends/portable/linear/lean.h"
#include "backends/portable/linear/overlap.h"
#include "core/check.h"

/* Returns the sum of the channel's weights. */
static uint32_t pack_channel(const karat_linear *layer, size_t channel, uint8_t *packed) {
    const karat_weight_row row = karat_linear_row(layer, channel);
    const size_t lane = channel % KARAT_LEAN_BLOCK;
    uint8_t *to = packed + (channel - lane) * row.depth + lane;
    uint32_t sum = 0;
    for (size_t k = 0; k < row.depth; k++) {
        to[k * KARAT_LEAN_BLOCK] = (uint8_t)(karat_weight_at(&row, k) + KARAT_LEAN_WEIGHT_OFFSET);
        sum += (uint32_t)karat_weight_at(&row, k);
    }
    return sum;
}

static bool suits(const karat_linear *layer) {
    const karat_geometry *geometry = &layer->geometry;
    for (size_t o = 0; o < karat_linear_factor_count(layer); o++) {
        const karat_multiplier by = karat_linear_multiplier(layer, o);
        if (by.shift >= 0 && by.m != 0) {
            return false;
        }
    }
    return layer->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING &&
           geometry->depth <= KARAT_LEAN_MOST_DEPTH && karat_element_count(layer->x) > 0 &&
           geometry->kind != KARAT_LINEAR_TRANSPOSED &&
           (geometry->groups == 1 || geometry->kind == KARAT_LINEAR_DEPTHWISE) &&
           !karat_linear_has_weight_zero_points(layer);
}

bool karat_plan_lean(karat_linear *layer, karat_setup *setup, karat_status *status) {
    if (!suits(layer)) {
        return false;
    }
    karat_geometry *geometry = &layer->geometry;
    const bool packs = geometry->kind != KARAT_LINEAR_DEPTHWISE;
    karat_request request = {KARAT_KERNEL(karat_depthwise_s8_portable),
                             KARAT_CONSTANTS(karat_lean_layer)};
    if (packs) {
        request.kernel = (karat_named_kernel)KARAT_KERNEL(karat_conv_packed_s8_portable);
        request.scratch_bytes = karat_lower_to_dense(geometry) ? 0 : geometry->depth;
    }
    karat_offer_lead(&request, karat_forward_lead(geometry, 1, request.scratch_bytes > 0));
    const size_t slots = packs ? karat_round_up(geometry->outputs, KARAT_LEAN_BLOCK) : 0;
    const size_t channels_at =
        karat_reserve_array(&request, geometry->outputs, sizeof(karat_lean_channel));
    const size_t packed_at = packs ? karat_reserve_array(&request, slots, geometry->depth) : 0;
    karat_lean_layer *plan = karat_linear_open(layer, &request, setup, status);
    if (plan == NULL) {
        return true;
    }
    karat_lean_channel *channels = karat_at(plan, channels_at);
    uint8_t *packed = karat_at(plan, packed_at);
    karat_linear_fixed(layer, &plan->fixed);
    plan->channels = channels;
    if (packs) {
        plan->fixed.weights = NULL;
        plan->packed = packed;
    }
    for (size_t o = 0; o < geometry->outputs; o++) {
        const karat_fixed_channel channel = karat_linear_channel(layer, o);
        const uint32_t sum = packs ? pack_channel(layer, o, packed) : 0;
        channels[o] = (karat_lean_channel){
            (uint32_t)channel.bias - sum * (uint32_t)plan->fixed.x_zero_point, channel.multiplier,
            channel.multiplier == 0 ? 0 : -channel.shift - 1};
    }
    return true;
}
