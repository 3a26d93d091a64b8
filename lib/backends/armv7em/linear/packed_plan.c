/* Packs int8 weights ahead of time, as packed.h lays them out. */
#include "backends/armv7em/linear/packed_plan.h"
#include "backends/armv7em/linear/packed.h"
#include "backends/armv7em/linear/plan.h"
#include "backends/portable/linear/overlap.h"

bool karat_m4_can_pack(const karat_weight_row *row) {
    /* Each unit of a weight adds at most 128 * 256 + 127 to the sum. */
    enum { MOST_WEIGHT = INT32_MAX / (128 * 256 + 127) };
    size_t total = 0;
    for (size_t k = 0; k < row->depth; k++) {
        const int32_t weight = karat_weight_at(row, k);
        total += (size_t)KARAT_ABS(weight);
        /* 256a + b must fit 16 bits. */
        if (weight == INT8_MIN || total > MOST_WEIGHT) {
            return false;
        }
    }
    return true;
}

uint32_t karat_m4_pack_row(const karat_weight_row *row, int32_t x_zero_point, bool last_first,
                           uint32_t *words, size_t step) {
    const size_t groups = karat_divide_up(row->depth, 4);
    int32_t all = 0;
    int32_t odd = 0;
    for (size_t group = 0; group < groups; group++) {
        const size_t end = KARAT_MIN(4 * group + 4, row->depth);
        int32_t four[4] = {0};
        for (size_t k = 4 * group; k < end; k++) {
            four[k + 4 - end] = karat_weight_at(row, k);
        }
        all += four[0] + four[1] + four[2] + four[3];
        odd += four[1] + four[3];
        words[(group + last_first) % groups * step] =
            (uint16_t)(256 * four[0] + four[1]) | (uint32_t)(uint16_t)(256 * four[2] + four[3])
                                                      << 16;
    }
    return (uint32_t)(-x_zero_point * all - (127 * odd >> 8));
}

static karat_weight_row row_of(const karat_linear *layer, size_t channel) {
    return karat_weight_row_of(&layer->geometry, layer->weights->data, channel);
}

/* Also tells whether nudged powers will do. */
static bool suits(const karat_linear *layer, bool *powers_do) {
    if (layer->requantize != KARAT_REQUANTIZE_DOUBLE_ROUNDING || layer->geometry.depth == 0 ||
        layer->geometry.kind == KARAT_LINEAR_TRANSPOSED ||
        karat_linear_has_weight_zero_points(layer)) {
        return false;
    }
    for (size_t o = 0; o < layer->geometry.outputs; o++) {
        const karat_fixed_channel channel = karat_linear_channel(layer, o);
        const karat_multiplier by = {channel.multiplier, channel.shift};
        const karat_weight_row row = row_of(layer, o);
        if (!karat_m4_is_quick(by, false) || !karat_m4_can_pack(&row)) {
            return false;
        }
        *powers_do = *powers_do && karat_m4_is_quick(by, true);
    }
    return true;
}

static void pack(const karat_linear *layer, const karat_m4_packed_layer *plan, size_t block,
                 uint32_t *words) {
    const karat_fixed_layer *fixed = &plan->layer.fixed;
    const size_t groups = karat_divide_up(layer->geometry.depth, 4);
    const size_t outputs = layer->geometry.group_outputs;
    const bool nudged = karat_m4_is_nudged(fixed, 1) && !plan->nudges_sums;
    for (size_t o = 0; o < layer->geometry.outputs; o++) {
        const size_t slot = o / outputs * karat_round_up(outputs, block) + o % outputs;
        const size_t lane = slot % block;
        uint32_t *start = words + (slot - lane) * (groups + KARAT_M4_PACKED_CHANNEL_WORDS);
        uint32_t *own = start + block * groups + lane * KARAT_M4_PACKED_CHANNEL_WORDS;
        const karat_fixed_channel channel = karat_linear_channel(layer, o);
        const karat_weight_row row = row_of(layer, o);
        own[0] = (uint32_t)channel.bias + karat_m4_pack_row(&row, fixed->x_zero_point,
                                                            block == KARAT_M4_PACKED_DENSE_BLOCK,
                                                            start + lane, block);
        own[1] = (uint32_t)channel.multiplier << 1;
        own[2] =
            (uint32_t)karat_m4_power((karat_multiplier){channel.multiplier, channel.shift}, nudged);
    }
}

/* A row by itself takes 1.25 cycles for each product, and in threes 1, with missing rows counted.
 */
static bool goes_by_rows(const karat_geometry *geometry) {
    const size_t patch_bytes =
        karat_size_mul(karat_m4_patch_words(geometry->depth), sizeof(uint32_t));
    return geometry->kind == KARAT_LINEAR_DENSE && geometry->depth >= 4 &&
           (geometry->batches < KARAT_M4_PIXELS || geometry->batches == 4 ||
            patch_bytes > KARAT_M4_MOST_SCRATCH);
}

bool karat_m4_plan_packed(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    bool powers_do = true;
    if (!suits(layer, &powers_do)) {
        return false;
    }
    karat_m4_packed_layer draft = {
        {.fixed = karat_linear_fixed(layer), .bytes = 1, .quick = true}, NULL, false};
    karat_fixed_layer *fixed = &draft.layer.fixed;
    karat_geometry *geometry = &fixed->geometry;
    karat_lower_to_dense(geometry);
    const bool by_rows = goes_by_rows(geometry);
    const size_t block = by_rows ? KARAT_M4_PACKED_DENSE_BLOCK : KARAT_M4_PACKED_CONV_BLOCK;
    fixed->weights = NULL;
    draft.layer.clamps_after = karat_m4_is_narrower(fixed->range, 1);
    draft.nudges_sums = by_rows || (karat_m4_is_nudged(fixed, 1) && !powers_do);

    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_dense_packed_s8_armv7em),
                             KARAT_CONSTANTS(karat_m4_packed_layer)};
    if (!by_rows) {
        request.kernel = (karat_named_kernel)KARAT_ARMV7EM_KERNEL(karat_conv_packed_s8_armv7em);
        request.scratch_bytes =
            geometry->kind == KARAT_LINEAR_DENSE
                ? karat_m4_patch_words(geometry->depth) * sizeof(uint32_t)
                : karat_m4_conv_scratch(geometry, 1) - sizeof(karat_m4_workspace);
    }
    if (geometry->groups == 1) {
        karat_offer_lead(&request, karat_forward_lead(geometry, 1, !by_rows));
    }
    const size_t slots = geometry->groups * karat_round_up(geometry->group_outputs, block);
    const size_t words = karat_divide_up(geometry->depth, 4) + KARAT_M4_PACKED_CHANNEL_WORDS;
    const size_t at = karat_reserve_array(&request, karat_size_mul(slots, words), sizeof(uint32_t));
    karat_m4_packed_layer *plan = karat_linear_open(layer, &request, setup, status);
    if (plan != NULL) {
        *plan = draft;
        plan->packed = karat_at(plan, at);
        pack(layer, plan, block, karat_at(plan, at));
    }
    return true;
}
