/* Packs int8 weights ahead of time, as packed.h lays them out. */
#include "backends/armv7em/linear/packed_plan.h"
#include "backends/armv7em/linear/channels_plan.h"
#include "backends/armv7em/linear/packed.h"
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

/* Of the weights packed so far: all, and those in the low bytes. */
typedef struct totals {
    int32_t all;
    int32_t odd;
} totals;

static void pack_words(const karat_weight_row *row, bool last_first, uint32_t *words, size_t step,
                       totals *sum) {
    const size_t groups = karat_divide_up(row->depth, 4);
    for (size_t group = 0; group < groups; group++) {
        const size_t end = KARAT_MIN(4 * group + 4, row->depth);
        int32_t four[4] = {0};
        for (size_t k = 4 * group; k < end; k++) {
            four[k + 4 - end] = karat_weight_at(row, k);
        }
        sum->all += four[0] + four[1] + four[2] + four[3];
        sum->odd += four[1] + four[3];
        words[(group + last_first) % groups * step] =
            (uint16_t)(256 * four[0] + four[1]) | (uint32_t)(uint16_t)(256 * four[2] + four[3])
                                                      << 16;
    }
}

static uint32_t correction(totals sum, int32_t x_zero_point) {
    return (uint32_t)(-x_zero_point * sum.all - (127 * sum.odd >> 8));
}

uint32_t karat_m4_pack_row(const karat_weight_row *row, int32_t x_zero_point, bool last_first,
                           uint32_t *words, size_t step) {
    totals sum = {0, 0};
    pack_words(row, last_first, words, step, &sum);
    return correction(sum, x_zero_point);
}

static karat_weight_row row_of(const karat_linear *layer, size_t channel) {
    return karat_weight_row_of(&layer->geometry, layer->weights->data, channel);
}

/* Also tells whether nudged powers will do. */
static bool suits(const karat_linear *layer, bool *powers_do) {
    if (layer->requantize != KARAT_REQUANTIZE_DOUBLE_ROUNDING) {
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

/* A channel's place among blocks whose channels have `groups` words of weights each. */
static uint32_t *weights_of(uint32_t *blocks, size_t block, size_t groups, size_t slot) {
    return blocks + (slot - slot % block) * (groups + KARAT_M4_PACKED_CHANNEL_WORDS) + slot % block;
}

/* And that of its constants. */
static uint32_t *constants_of(uint32_t *blocks, size_t block, size_t groups, size_t slot) {
    return weights_of(blocks, block, groups, slot - slot % block) + block * groups +
           slot % block * KARAT_M4_PACKED_CHANNEL_WORDS;
}

static void pack_channel(const karat_linear *layer, const karat_m4_packed_layer *plan,
                         size_t channel, totals sum, uint32_t *own) {
    const karat_fixed_layer *fixed = &plan->layer.fixed;
    const karat_fixed_channel from = karat_linear_channel(layer, channel);
    const bool nudged = karat_m4_is_nudged(fixed, 1) && !plan->nudges_sums;
    own[0] = (uint32_t)from.bias + correction(sum, fixed->x_zero_point);
    own[1] = (uint32_t)from.multiplier << 1;
    own[2] = (uint32_t)karat_m4_power((karat_multiplier){from.multiplier, from.shift}, nudged);
}

static void pack(const karat_linear *layer, const karat_m4_packed_layer *plan, size_t block,
                 uint32_t *words) {
    const size_t groups = karat_divide_up(layer->geometry.depth, 4);
    const size_t outputs = layer->geometry.group_outputs;
    for (size_t o = 0; o < layer->geometry.outputs; o++) {
        const size_t slot = o / outputs * karat_round_up(outputs, block) + o % outputs;
        const karat_weight_row row = row_of(layer, o);
        totals sum = {0, 0};
        pack_words(&row, block == KARAT_M4_PACKED_DENSE_BLOCK,
                   weights_of(words, block, groups, slot), block, &sum);
        pack_channel(layer, plan, o, sum, constants_of(words, block, groups, slot));
    }
}

/* Returns how many words that takes. Without a plan it writes none. */
static size_t pack_phases(const karat_linear *layer, const karat_m4_packed_layer *plan,
                          uint32_t *words) {
    enum { BLOCK = KARAT_M4_PACKED_CONV_BLOCK };
    const karat_geometry *geometry = &layer->geometry;
    const size_t across = karat_m4_phases(&geometry->columns);
    const size_t tap_groups = karat_divide_up(geometry->inputs, 4);
    size_t done = 0;
    for (size_t phase = 0; phase < karat_m4_phases(&geometry->rows) * across; phase++) {
        const karat_m4_phase rows = karat_m4_phase_of(&geometry->rows, phase / across);
        const karat_m4_phase columns = karat_m4_phase_of(&geometry->columns, phase % across);
        const size_t groups = rows.taps * columns.taps * tap_groups;
        for (size_t o = 0; plan != NULL && o < geometry->outputs; o++) {
            totals sum = {0, 0};
            for (size_t i = 0; i < rows.taps * columns.taps; i++) {
                const size_t row = rows.first_tap + i / columns.taps * geometry->rows.stride;
                const size_t column =
                    columns.first_tap + i % columns.taps * geometry->columns.stride;
                const karat_weight_row tap = {row_of(layer, o).first +
                                                  (row * geometry->columns.taps + column) *
                                                      geometry->inputs,
                                              1, geometry->inputs};
                pack_words(&tap, false,
                           weights_of(words + done, BLOCK, groups, o) + i * tap_groups * BLOCK,
                           BLOCK, &sum);
            }
            pack_channel(layer, plan, o, sum, constants_of(words + done, BLOCK, groups, o));
        }
        done += karat_round_up(geometry->outputs, BLOCK) * (groups + KARAT_M4_PACKED_CHANNEL_WORDS);
    }
    return done;
}

/* The same for the parts of a dense layer. It returns 0 if a part cannot be packed. */
static size_t pack_parts(const karat_linear *layer, uint32_t *words) {
    enum { BLOCK = KARAT_M4_PACKED_DENSE_BLOCK };
    const size_t depth = layer->geometry.depth;
    size_t done = 0;
    for (size_t first = 0; first < layer->geometry.outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
        const size_t count =
            KARAT_MIN(layer->geometry.outputs - first, (size_t)KARAT_M4_CHANNELS_AT_ONCE);
        for (size_t k = 0; k < depth; k += karat_m4_packed_part(depth - k)) {
            const size_t groups = karat_divide_up(karat_m4_packed_part(depth - k), 4);
            for (size_t i = 0; i < count; i++) {
                const karat_weight_row whole = row_of(layer, first + i);
                const karat_weight_row row = {whole.first + k * whole.step, whole.step,
                                              karat_m4_packed_part(depth - k)};
                if (words != NULL) {
                    uint32_t *own = words + done + (i - i % BLOCK) * (groups + 1) + i % BLOCK;
                    own[groups * BLOCK] = karat_m4_pack_row(&row, layer->x->quantization.zero_point,
                                                            true, own, BLOCK);
                } else if (!karat_m4_can_pack(&row)) {
                    return 0;
                }
            }
            done += karat_round_up(count, BLOCK) * (groups + 1);
        }
    }
    return done;
}

/* A row by itself takes 1.25 cycles for each product, and in threes 1, with missing rows counted.
 */
static bool goes_by_rows(const karat_geometry *geometry) {
    const size_t patch_bytes =
        karat_size_mul(karat_m4_patch_words(geometry->depth), sizeof(uint32_t));
    return geometry->depth >= 4 && (geometry->batches < KARAT_M4_PIXELS || geometry->batches == 4 ||
                                    patch_bytes > KARAT_M4_MOST_SCRATCH);
}

static bool plan_parts(const karat_linear *layer, const karat_geometry *geometry,
                       karat_setup *setup, karat_status *status) {
    const size_t words = pack_parts(layer, NULL);
    if (words == 0) {
        return false;
    }
    karat_m4_layer draft = karat_m4_draft(layer);
    draft.fixed.geometry = *geometry;
    draft.fixed.weights = NULL;
    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_dense_parts_s8_armv7em),
                             KARAT_CONSTANTS(karat_m4_packed_layer)};
    karat_offer_lead(&request, karat_forward_lead(geometry, 1, false));
    const size_t at = karat_reserve_array(&request, words, sizeof(uint32_t));
    karat_m4_packed_layer *plan = (void *)karat_m4_open(layer, &draft, &request, setup, status);
    if (plan != NULL) {
        plan->packed = karat_at(plan, at);
        pack_parts(layer, karat_at(plan, at));
    }
    return true;
}

/* The kernel for a layer that goes three pixels at a time, with its scratch and its overlap. */
static void request_patches(const karat_geometry *geometry, karat_request *request) {
    request->kernel = (karat_named_kernel)KARAT_ARMV7EM_KERNEL(karat_conv_packed_s8_armv7em);
    request->scratch_bytes = karat_m4_conv_scratch(geometry, 1) - sizeof(karat_m4_workspace);
    if (geometry->kind == KARAT_LINEAR_DENSE) {
        request->scratch_bytes = karat_m4_patch_words(geometry->depth) * sizeof(uint32_t);
    }
    if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        request->kernel =
            (karat_named_kernel)KARAT_ARMV7EM_KERNEL(karat_transposed_packed_s8_armv7em);
        request->scratch_bytes =
            karat_m4_transposed_scratch(geometry, 1, false) - sizeof(karat_m4_workspace);
    } else if (geometry->groups == 1) {
        karat_offer_lead(request, karat_forward_lead(geometry, 1, true));
    }
}

bool karat_m4_plan_packed(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    karat_m4_packed_layer draft = {
        {.fixed = karat_linear_fixed(layer), .bytes = 1, .quick = true}, NULL, false};
    karat_fixed_layer *fixed = &draft.layer.fixed;
    karat_geometry *geometry = &fixed->geometry;
    const bool back = geometry->kind == KARAT_LINEAR_TRANSPOSED;
    if (geometry->depth == 0 || karat_linear_has_weight_zero_points(layer) ||
        (back && (geometry->groups > 1 || geometry->rows.taps < geometry->rows.stride ||
                  geometry->columns.taps < geometry->columns.stride))) {
        return false;
    }
    const bool by_rows = !back && karat_lower_to_dense(geometry) && goes_by_rows(geometry);
    bool powers_do = true;
    if (!suits(layer, &powers_do)) {
        return by_rows && plan_parts(layer, geometry, setup, status);
    }
    const size_t block = by_rows ? KARAT_M4_PACKED_DENSE_BLOCK : KARAT_M4_PACKED_CONV_BLOCK;
    fixed->weights = NULL;
    draft.layer.clamps_after = karat_m4_is_narrower(fixed->range, 1);
    draft.nudges_sums = by_rows || (karat_m4_is_nudged(fixed, 1) && !powers_do);

    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_dense_packed_s8_armv7em),
                             KARAT_CONSTANTS(karat_m4_packed_layer)};
    if (by_rows) {
        karat_offer_lead(&request, karat_forward_lead(geometry, 1, false));
    } else {
        request_patches(geometry, &request);
    }
    const size_t slots = geometry->groups * karat_round_up(geometry->group_outputs, block);
    const size_t each = karat_divide_up(geometry->depth, 4) + KARAT_M4_PACKED_CHANNEL_WORDS;
    const size_t words = back ? pack_phases(layer, NULL, NULL) : karat_size_mul(slots, each);
    const size_t at = karat_reserve_array(&request, words, sizeof(uint32_t));
    karat_m4_packed_layer *plan = karat_linear_open(layer, &request, setup, status);
    if (plan == NULL) {
        return true;
    }
    *plan = draft;
    plan->packed = karat_at(plan, at);
    if (back) {
        pack_phases(layer, plan, karat_at(plan, at));
    } else {
        pack(layer, plan, block, karat_at(plan, at));
    }
    return true;
}
