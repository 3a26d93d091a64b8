/* Packs int8 weights ahead of time, as packed.h lays them out. */
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/packed.h"
#include "backends/armv7em/linear/planners.h"
#include "core/packer.h"

enum { DENSE_BLOCK = KARAT_M4_PACKED_DENSE_BLOCK, CHANNEL_WORDS = KARAT_M4_PACKED_CHANNEL_WORDS };

/* Weights that have no data, as when a caller only asks for sizes, count as unfit. */
static bool can_pack(karat_weight_row row) {
    /* Each unit of a weight adds at most 128 * 256 + 127 to the sum. */
    enum { MOST_WEIGHT = INT32_MAX / (128 * 256 + 127) };
    size_t total = 0;
    for (size_t k = 0; row.weights != NULL && k < row.depth; k++) {
        const int32_t weight = karat_weight_at(&row, k);
        total += (size_t)KARAT_ABS(weight);
        /* 256a + b must fit 16 bits. */
        if (weight == INT8_MIN || total > MOST_WEIGHT) {
            return false;
        }
    }
    return row.weights != NULL;
}

/* Of the weights packed so far: all, and those in the low bytes. */
typedef struct totals {
    int32_t all;
    int32_t odd;
} totals;

/* Writes a channel's words, `block` apart. */
static void pack_words(karat_weight_row row, size_t block, uint32_t *words, totals *sum) {
    const size_t groups = karat_divide_up(row.depth, 4);
    const bool last_first = block == DENSE_BLOCK;
    for (size_t group = 0; group < groups; group++) {
        const size_t end = KARAT_MIN(4 * group + 4, row.depth);
        int32_t four[4] = {0};
        for (size_t k = 4 * group; k < end; k++) {
            four[k + 4 - end] = karat_weight_at(&row, k);
        }
        sum->all += four[0] + four[1] + four[2] + four[3];
        sum->odd += four[1] + four[3];
        const uint32_t low = (uint16_t)(256 * four[0] + four[1]);
        const uint32_t high = (uint16_t)(256 * four[2] + four[3]);
        words[(group + last_first) % groups * block] = low | high << 16;
    }
}

/* What the channel's bias must gain. */
static uint32_t correction(totals sum, int32_t x_zero_point) {
    return (uint32_t)(-x_zero_point * sum.all - (127 * sum.odd >> 8));
}

/* Row `index` of blocks for karat_m4_gemv_packed_sums. */
static void pack_for_sums(karat_weight_row row, size_t index, uint32_t bias, int32_t x_zero_point,
                          uint32_t *blocks) {
    const size_t lane = index % DENSE_BLOCK;
    uint32_t *own = blocks + karat_m4_packed_words(index - lane, row.depth) + lane;
    totals sum = {0, 0};
    pack_words(row, DENSE_BLOCK, own, &sum);
    own[karat_divide_up(row.depth, 4) * DENSE_BLOCK] = bias + correction(sum, x_zero_point);
}

static karat_weight_row matrix_row(const karat_tensor *weights, size_t index) {
    const size_t depth = weights->shape.sizes[1];
    return (karat_weight_row){weights->data, index * depth, 1, depth};
}

static size_t matrix_words(const karat_tensor *weights) {
    bool packs = weights->shape.sizes[1] >= 4;
    for (size_t i = 0; packs && i < weights->shape.sizes[0]; i++) {
        packs = can_pack(matrix_row(weights, i));
    }
    return packs ? karat_m4_packed_words(weights->shape.sizes[0], weights->shape.sizes[1]) : 0;
}

static void pack_matrix(const karat_tensor *weights, const int32_t *bias, int32_t x_zero_point,
                        uint32_t *packed) {
    for (size_t i = 0; i < weights->shape.sizes[0]; i++) {
        pack_for_sums(matrix_row(weights, i), i, bias != NULL ? (uint32_t)bias[i] : 0, x_zero_point,
                      packed);
    }
}

const karat_packer karat_m4_packer = {matrix_words, pack_matrix,
                                      KARAT_ARMV7EM_KERNEL(karat_lstm_packed_s8_armv7em),
                                      KARAT_ARMV7EM_KERNEL(karat_svdf_packed_s8_armv7em)};

/* Returns the parts' words, or 0 if one cannot be packed. Without a plan it writes none. */
static size_t pack_parts(const karat_linear *layer, const karat_m4_layer *plan, uint32_t *words) {
    const size_t depth = layer->geometry.depth;
    size_t done = 0;
    for (size_t first = 0; first < layer->geometry.outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
        const size_t count =
            KARAT_MIN(layer->geometry.outputs - first, (size_t)KARAT_M4_CHANNELS_AT_ONCE);
        for (size_t k = 0; k < depth; k += karat_m4_packed_part(depth - k)) {
            for (size_t i = 0; i < count; i++) {
                karat_weight_row row = karat_linear_row(layer, first + i);
                row.first += k * row.step;
                row.depth = karat_m4_packed_part(depth - k);
                if (plan != NULL) {
                    pack_for_sums(row, i, 0, plan->fixed.x_zero_point, words + done);
                } else if (!can_pack(row)) {
                    return 0;
                }
            }
            done += karat_m4_packed_words(count, karat_m4_packed_part(depth - k));
        }
    }
    return done;
}

static bool plan_parts(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    const size_t words = pack_parts(layer, NULL, NULL);
    if (words == 0) {
        return false;
    }
    karat_request request = {KARAT_ARMV7EM_KERNEL(karat_dense_parts_s8_armv7em),
                             KARAT_CONSTANTS(karat_m4_packed_layer)};
    karat_offer_lead(&request, karat_forward_lead(&layer->geometry, 1, false));
    const size_t at = karat_reserve_array(&request, words, sizeof(uint32_t));
    karat_m4_packed_layer *plan = karat_m4_open(layer, &request, setup, status);
    if (plan != NULL) {
        plan->layer.fixed.weights = NULL;
        plan->packed = karat_at(plan, at);
        pack_parts(layer, &plan->layer, karat_at(plan, at));
    }
    return true;
}

/* One group's channels, with the taps that a phase meets. Each tap is packed in whole groups. */
typedef struct panel {
    size_t group;
    karat_m4_phase rows;
    karat_m4_phase columns;
    size_t tap_depth;
} panel;

/* Returns how many words that takes. Without a plan it writes none. */
static size_t pack_panel(const karat_linear *layer, const karat_m4_packed_layer *plan, size_t block,
                         const panel *part, uint32_t *words, size_t done) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t taps = part->rows.taps * part->columns.taps;
    const size_t tap_groups = karat_divide_up(part->tap_depth, 4);
    const size_t channel_words = taps * tap_groups + CHANNEL_WORDS;
    for (size_t i = 0; plan != NULL && i < geometry->group_outputs; i++) {
        const size_t channel = part->group * geometry->group_outputs + i;
        const size_t lane = i % block;
        uint32_t *to = words + done + (i - lane) * channel_words;
        totals sum = {0, 0};
        for (size_t tap = 0; tap < taps; tap++, to += tap_groups * block) {
            const size_t row =
                part->rows.first_tap + tap / part->columns.taps * geometry->rows.stride;
            const size_t column =
                part->columns.first_tap + tap % part->columns.taps * geometry->columns.stride;
            karat_weight_row weights = karat_linear_row(layer, channel);
            weights.first += (row * geometry->columns.taps + column) * part->tap_depth;
            weights.depth = part->tap_depth;
            pack_words(weights, block, to + lane, &sum);
        }
        const karat_fixed_layer *fixed = &plan->layer.fixed;
        const karat_multiplier by = karat_linear_multiplier(layer, channel);
        to += lane * CHANNEL_WORDS;
        to[0] = (uint32_t)karat_linear_fixed_bias(layer, channel) +
                correction(sum, fixed->x_zero_point);
        to[1] = (uint32_t)by.m << 1;
        to[2] = (uint32_t)karat_m4_power(by, karat_m4_is_nudged(fixed, 1) && !plan->nudges_sums);
    }
    return karat_round_up(geometry->group_outputs, block) * channel_words;
}

/* The same for all panels. Unless the layer is transposed, its whole depth counts as one tap. */
static size_t pack(const karat_linear *layer, const karat_m4_packed_layer *plan, size_t block,
                   uint32_t *words) {
    const karat_geometry *geometry = &layer->geometry;
    const bool transposed = geometry->kind == KARAT_LINEAR_TRANSPOSED;
    const karat_axis_walk rows = transposed ? geometry->rows : KARAT_ONE_TAP;
    const karat_axis_walk columns = transposed ? geometry->columns : KARAT_ONE_TAP;
    const size_t across = karat_m4_phases(&columns);
    size_t done = 0;
    for (size_t group = 0; group < geometry->groups; group++) {
        for (size_t phase = 0; phase < karat_m4_phases(&rows) * across; phase++) {
            const panel part = {group, karat_m4_phase_of(&rows, phase / across),
                                karat_m4_phase_of(&columns, phase % across),
                                transposed ? geometry->group_inputs : geometry->depth};
            done += pack_panel(layer, plan, block, &part, words, done);
        }
    }
    return done;
}

/* Also tells whether nudged powers will do. */
static bool suits(const karat_linear *layer, bool *powers_do) {
    for (size_t o = 0; o < layer->geometry.outputs; o++) {
        const karat_multiplier by = karat_linear_multiplier(layer, o);
        if (!karat_m4_is_quick(by, false) || !can_pack(karat_linear_row(layer, o))) {
            return false;
        }
        *powers_do = *powers_do && karat_m4_is_quick(by, true);
    }
    return layer->requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING;
}

/* A row by itself takes 1.25 cycles for each product, and in threes 1, missing rows counted. */
static bool goes_by_rows(const karat_geometry *geometry) {
    const size_t patch_bytes =
        karat_size_mul(karat_m4_patch_words(geometry->depth), sizeof(uint32_t));
    return geometry->kind == KARAT_LINEAR_DENSE && geometry->depth >= 4 &&
           (geometry->batches < KARAT_M4_PIXELS || geometry->batches == 4 ||
            patch_bytes > KARAT_M4_MOST_SCRATCH);
}

/* Sets the kernel, its scratch and its overlap. */
static void choose_kernel(const karat_geometry *geometry, karat_request *request) {
    if (goes_by_rows(geometry)) {
        request->kernel = *KERNEL(karat_dense_packed_s8_armv7em);
    } else if (geometry->kind == KARAT_LINEAR_TRANSPOSED) {
        request->kernel = *KERNEL(karat_transposed_packed_s8_armv7em);
        request->scratch_bytes =
            karat_m4_transposed_scratch(geometry, 1, false) - sizeof(karat_m4_workspace);
    } else {
        request->kernel = *KERNEL(karat_conv_packed_s8_armv7em);
        request->scratch_bytes =
            geometry->kind == KARAT_LINEAR_DENSE
                ? karat_m4_patch_words(geometry->depth) * sizeof(uint32_t)
                : karat_m4_conv_scratch(geometry, 1) - sizeof(karat_m4_workspace);
    }
    if (geometry->kind != KARAT_LINEAR_TRANSPOSED && geometry->groups == 1) {
        karat_offer_lead(request, karat_forward_lead(geometry, 1, !goes_by_rows(geometry)));
    }
}

bool karat_m4_plan_packed(const karat_linear *layer, karat_setup *setup, karat_status *status) {
    const karat_geometry *geometry = &layer->geometry;
    if (geometry->depth == 0 || karat_linear_has_weight_zero_points(layer) ||
        (geometry->kind == KARAT_LINEAR_TRANSPOSED &&
         (geometry->groups > 1 || geometry->rows.taps < geometry->rows.stride ||
          geometry->columns.taps < geometry->columns.stride))) {
        return false;
    }
    const bool by_rows = goes_by_rows(geometry);
    bool powers_do = true;
    if (!suits(layer, &powers_do)) {
        return by_rows && plan_parts(layer, setup, status);
    }
    const size_t block = by_rows ? DENSE_BLOCK : KARAT_M4_PACKED_CONV_BLOCK;
    karat_request request = {KARAT_CONSTANTS(karat_m4_packed_layer)};
    choose_kernel(geometry, &request);
    const size_t at =
        karat_reserve_array(&request, pack(layer, NULL, block, NULL), sizeof(uint32_t));
    karat_m4_packed_layer *plan = karat_linear_open(layer, &request, setup, status);
    if (plan != NULL) {
        karat_fixed_layer *fixed = &plan->layer.fixed;
        karat_linear_fixed(layer, fixed);
        fixed->weights = NULL;
        plan->layer.bytes = 1;
        plan->layer.quick = true;
        plan->layer.clamps_after = karat_m4_is_narrower(fixed->range, 1);
        plan->nudges_sums = by_rows || (karat_m4_is_nudged(fixed, 1) && !powers_do);
        plan->packed = karat_at(plan, at);
        pack(layer, plan, block, karat_at(plan, at));
    }
    return true;
}
