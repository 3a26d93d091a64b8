/* Fixed-point depthwise convolutions of any window: four channels at once, less the padding. */
#include "armv7em/linear.h"
#include "armv7em/patches.h"
#include "armv7em/planes.h"

/* So many products of an int16 and an int8, each less its zero point, fit 32 bits. */
enum { SAFE_TAPS = 128 };

/* Offsets in bytes: from the window's first pixel inside the image, and from the first weight. */
typedef struct tap {
    size_t x;
    size_t weight;
} tap;

typedef struct window {
    const karat_m4_layer *layer;
    const int8_t *x;
    const tap *taps;
    const tap *end;
} window;

/* Adds the window's products to a tally that starts at channel `first`. */
typedef void add_window(const window *at, karat_m4_tally *tally, size_t first);

KARAT_INLINE void store_sums(uint32_t *to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    to[0] = a;
    to[1] = b;
    to[2] = c;
    to[3] = d;
}

/* A multiplier of 1. int16 must have no zero point. */
KARAT_INLINE void add_packed(const window *at, karat_m4_tally *tally, size_t first, size_t bytes) {
    const uint32_t offsets = karat_both_halves(-at->layer->x_zero_point);
    const int8_t *x = at->x + first * bytes;
    const int8_t *weights = at->layer->weights + first;
    for (uint32_t *sums = tally->sums; sums != tally->sums + tally->count; sums += 4) {
        uint32_t a = sums[0], b = sums[1], c = sums[2], d = sums[3];
        const tap *next = at->taps;
        do {
            const uint32_t word = karat_load_word(x + next->x);
            const uint32_t other = bytes == 1 ? word : karat_load_word(x + next->x + 4);
            const uint32_t four = karat_load_word(weights + next->weight);
            const uint32_t even =
                bytes == 1 ? karat_add_even_bytes(offsets, word) : karat_low_halves(word, other);
            const uint32_t odd =
                bytes == 1 ? karat_add_odd_bytes(offsets, word) : karat_high_halves(word, other);
            a = karat_smlabb(even, karat_even_bytes(four), a);
            c = karat_smlatt(even, karat_even_bytes(four), c);
            b = karat_smlabb(odd, karat_odd_bytes(four), b);
            d = karat_smlatt(odd, karat_odd_bytes(four), d);
        } while (++next != at->end);
        store_sums(sums, a, b, c, d);
        x += 4 * bytes;
        weights += 4;
    }
}

/* A multiplier that four divides. int16 must have no zero point. */
KARAT_INLINE void add_shared(const window *at, karat_m4_tally *tally, size_t first, size_t bytes) {
    const int32_t zero_point = at->layer->x_zero_point;
    for (size_t i = 0; i < tally->count; i += 4) {
        const int8_t *x = at->x + (first + i) / at->layer->geometry.group_outputs * bytes;
        const int8_t *weights = at->layer->weights + first + i;
        uint32_t *sums = tally->sums + i;
        uint32_t a = sums[0], b = sums[1], c = sums[2], d = sums[3];
        const tap *next = at->taps;
        do {
            const uint32_t value = (uint32_t)(karat_m4_element(x + next->x, 0, bytes) - zero_point);
            const uint32_t four = karat_load_word(weights + next->weight);
            a = karat_smlabb(value, karat_even_bytes(four), a);
            c = karat_smlabt(value, karat_even_bytes(four), c);
            b = karat_smlabb(value, karat_odd_bytes(four), b);
            d = karat_smlabt(value, karat_odd_bytes(four), d);
        } while (++next != at->end);
        store_sums(sums, a, b, c, d);
    }
}

/* Any layer, one channel at a time. */
KARAT_INLINE void add_singly(const window *at, karat_m4_tally *tally, size_t first, size_t bytes) {
    const int32_t zero_point = at->layer->x_zero_point;
    for (size_t i = 0; i < tally->count; i++) {
        const int8_t *x = at->x + (first + i) / at->layer->geometry.group_outputs * bytes;
        const int8_t *weights = at->layer->weights + first + i;
        const int32_t weight_zero_point = tally->channels[i].weight_zero_point;
        uint32_t sum = tally->sums[i];
        const tap *next = at->taps;
        do {
            sum += (uint32_t)((karat_m4_element(x + next->x, 0, bytes) - zero_point) *
                              (weights[next->weight] - weight_zero_point));
        } while (++next != at->end);
        tally->sums[i] = sum;
    }
}

KARAT_INLINE void add_any(const window *at, karat_m4_tally *tally, size_t first, size_t bytes) {
    const karat_m4_layer *layer = at->layer;
    const size_t multiplier = layer->geometry.group_outputs;
    const bool plain = !layer->has_weight_zero_points && (bytes == 1 || layer->x_zero_point == 0) &&
                       tally->count % 4 == 0;
    if (plain && multiplier == 1) {
        add_packed(at, tally, first, bytes);
    } else if (plain && multiplier % 4 == 0) {
        add_shared(at, tally, first, bytes);
    } else {
        add_singly(at, tally, first, bytes);
    }
}

static void add_s8(const window *at, karat_m4_tally *tally, size_t first) {
    add_any(at, tally, first, sizeof(int8_t));
}

static void add_s16(const window *at, karat_m4_tally *tally, size_t first) {
    add_any(at, tally, first, sizeof(int16_t));
}

static void run_pixel(const window *whole, add_window *add, karat_m4_tally *tally, int8_t *y) {
    const karat_m4_layer *layer = whole->layer;
    const size_t outputs = layer->geometry.outputs;
    for (size_t first = 0; first < outputs; first += tally->count) {
        if (outputs - first < 4 && outputs >= 4) {
            first = outputs - 4;
        }
        const size_t left = outputs - first;
        karat_m4_tally_begin(layer, tally, layer->channels + first,
                             left < 4 ? left : KARAT_MIN(left - left % 4, (size_t)KARAT_M4_TALLY));
        window part = *whole;
        for (; layer->wide && whole->end - part.taps > SAFE_TAPS; part.taps = part.end) {
            part.end = part.taps + SAFE_TAPS;
            add(&part, tally, first);
            karat_m4_tally_carry(tally);
        }
        part.end = whole->end;
        if (part.taps != part.end) {
            add(&part, tally, first);
        }
        layer->format->finish(layer, tally, y + first * layer->format->bytes);
    }
}

static const tap *list_taps(const karat_m4_layer *layer, karat_m4_taps rows, karat_m4_taps columns,
                            tap *next) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t pixel_bytes = geometry->inputs * layer->format->bytes;
    const size_t row_step = geometry->rows.dilation * geometry->columns.input * pixel_bytes;
    for (size_t row = rows.first; row < rows.end; row++) {
        tap cell = {(row - rows.first) * row_step,
                    (row * geometry->columns.taps + columns.first) * geometry->outputs};
        for (size_t column = columns.first; column < columns.end; column++) {
            *next++ = cell;
            cell.x += geometry->columns.dilation * pixel_bytes;
            cell.weight += geometry->outputs;
        }
    }
    return next;
}

typedef struct workspace {
    karat_m4_tally tally;
    tap taps[];
} workspace;

static void run(const karat_plan *plan, const int8_t *x, int8_t *y, workspace *scratch,
                add_window *add) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    const karat_geometry *geometry = &layer->geometry;
    const size_t bytes = layer->format->bytes;
    window at = {layer, NULL, scratch->taps, scratch->taps};
    int8_t *next = y;
    for (size_t line = 0; line < geometry->lines; line++) {
        const karat_m4_taps rows =
            karat_m4_taps_inside(&geometry->rows, line % geometry->rows.output);
        const size_t x_line = line / geometry->rows.output * geometry->rows.input + rows.input;
        karat_m4_taps listed = {SIZE_MAX, 0, 0};
        for (size_t column = 0; column < geometry->columns.output; column++) {
            const karat_m4_taps columns = karat_m4_taps_inside(&geometry->columns, column);
            if (columns.first != listed.first || columns.end != listed.end) {
                at.end = list_taps(layer, rows, columns, scratch->taps);
                listed = columns;
            }
            if (at.end != at.taps) {
                at.x = x + (x_line * geometry->columns.input + columns.input) * geometry->inputs *
                               bytes;
            }
            run_pixel(&at, add, &scratch->tally, next);
            next += geometry->outputs * bytes;
        }
    }
}

static karat_status run_s8(const karat_plan *plan, const void *const *inputs, void *output,
                           void *scratch) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    const bool has_x = plan->input_bytes[0] > 0;
    karat_m4_tile tile;
    tile.layer = layer;
    tile.planes = scratch;
    if (has_x && layer->quick && !layer->has_weight_zero_points &&
        karat_m4_tile_for_3x3(&tile, &layer->geometry) > 0) {
        tile.kernel = karat_m4_tile_3x3;
        karat_m4_run_tiles(&tile, inputs[0], output);
    } else if (has_x && karat_m4_tile_for_any(&tile, &layer->geometry) > 0) {
        tile.kernel = karat_m4_tile_any_s8;
        karat_m4_run_tiles(&tile, inputs[0], output);
    } else {
        run(plan, inputs[0], output, scratch, add_s8);
    }
    karat_m4_clamp_quick(layer, output);
    return KARAT_OK;
}

static karat_status run_s16(const karat_plan *plan, const void *const *inputs, void *output,
                            void *scratch) {
    const karat_m4_layer *layer = (const karat_m4_layer *)plan;
    karat_m4_tile tile = {.layer = layer, .kernel = karat_m4_tile_any_s16, .planes = scratch};
    if (plan->input_bytes[0] > 0 && layer->x_zero_point == 0 && !layer->wide &&
        karat_m4_tile_for_any(&tile, &layer->geometry) > 0) {
        karat_m4_run_tiles(&tile, inputs[0], output);
    } else {
        run(plan, inputs[0], output, scratch, add_s16);
    }
    karat_m4_clamp_quick(layer, output);
    return KARAT_OK;
}

static karat_status plan(const karat_linear *layer, karat_m4_request request, karat_setup *setup) {
    const karat_geometry geometry = karat_geometry_of(layer);
    size_t direct = sizeof(workspace);
    karat_reserve(&direct, geometry.depth, sizeof(tap));
    karat_m4_tile tile;
    const size_t any = karat_m4_tile_for_any(&tile, &geometry);
    const size_t usual = karat_m4_tile_for_3x3(&tile, &geometry);
    request.scratch_bytes = KARAT_MAX(KARAT_MAX(any, usual), direct);
    return karat_m4_plan_layer(layer, &request, setup);
}

karat_status karat_armv7em_plan_depthwise_s8(const karat_linear *layer, karat_setup *setup) {
    const karat_m4_request request = {
        .run = run_s8, .kernel = "depthwise_s8_armv7em", .format = &karat_m4_format_s8};
    return plan(layer, request, setup);
}

karat_status karat_armv7em_plan_depthwise_s16(const karat_linear *layer, karat_setup *setup) {
    const karat_m4_request request = {
        .run = run_s16, .kernel = "depthwise_s16_armv7em", .format = &karat_m4_format_s16};
    return plan(layer, request, setup);
}
