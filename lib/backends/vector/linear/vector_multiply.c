/* Runs the microkernels over one staged block, and turns their sums into y. */
#include "backends/vector/linear/vector.h"
#include "core/element.h"
#include <karat/base.h>

static void run_product(const karat_vector_plan *plan, const karat_product *product) {
    const karat_lowering *lowering = &plan->lowering;
    (lowering->depthwise ? plan->kernels->depthwise
                         : plan->kernels->multiply)[lowering->format](product);
}

/* Each chain goes on from the output, which is clamped only at its end. */
static void multiply_by_depth_blocks(const karat_vector_plan *plan, karat_product product) {
    const karat_clamp clamp = product.clamp;
    karat_segment segment = product.segments[0];
    product.segments = &segment;
    size_t left = product.steps;
    const size_t length = karat_divide_up(left, karat_divide_up(left, KARAT_DEPTH_BLOCK));
    while (left > 0) {
        product.steps = KARAT_MIN(left, length);
        left -= product.steps;
        product.clamp = left == 0 ? clamp : (karat_clamp){0};
        run_product(plan, &product);
        product.start = product.out;
        product.start_pitch = product.out_pitch;
        segment.operand_offset += product.steps * KARAT_STEP_BYTES;
        segment.first_step += product.steps;
    }
}

/* Takes no more products at once than an int32 can sum. */
static void multiply_wide(const karat_vector_plan *plan, const karat_product *whole,
                          const karat_totals *totals) {
    const size_t together = plan->lowering.depthwise
                                ? whole->segment_count
                                : KARAT_MAX(KARAT_WIDE_STEPS / whole->steps, (size_t)1);
    karat_product product = *whole;
    for (size_t first = 0; first < whole->segment_count; first += together) {
        product.segment_count = KARAT_MIN(whole->segment_count - first, together);
        product.segments = whole->segments + first;
        for (size_t step = 0; step < whole->steps; step += KARAT_WIDE_STEPS) {
            product.operands = whole->operands + step * KARAT_STEP_BYTES;
            product.weights.data = whole->weights.data + step * whole->weights.step_bytes;
            product.steps = KARAT_MIN(whole->steps - step, (size_t)KARAT_WIDE_STEPS);
            run_product(plan, &product);
            plan->kernels->add_totals(totals, first == 0 && step == 0);
        }
    }
}

static void multiply_through_totals(const karat_vector_plan *plan, const karat_product *product,
                                    size_t slot, void *scratch) {
    const karat_totals totals = {
        .totals = karat_at(scratch, plan->scratch.totals),
        .sums = product->out,
        .pitch = product->out_pitch,
        .pixels = product->pixels,
        .biases = plan->total_biases == NULL ? NULL : plan->total_biases + slot,
        .factors = (const double *)plan->finish.factors + slot,
    };
    if (plan->lowering.wide && product->segment_count > 0) {
        multiply_wide(plan, product, &totals);
    } else {
        run_product(plan, product);
        plan->kernels->add_totals(&totals, true);
    }
    plan->kernels->scale_totals(&totals);
}

static void multiply_fixed(const karat_vector_plan *plan, const karat_block *block,
                           const karat_product *product, size_t slot, size_t y_first) {
    if (plan->lowering.uses_totals) {
        multiply_through_totals(plan, product, slot, block->scratch);
    } else {
        run_product(plan, product);
    }
    void *y = karat_at(block->y, y_first * karat_stored_bytes(plan->finish.dtype));
    karat_vector_finish(plan, product, slot, y, block->y_pitch);
}

static void multiply_floats(const karat_vector_plan *plan, const karat_block *block,
                            karat_product *product, size_t y_first) {
    if (plan->lowering.writes_y) {
        product->out = (float *)block->y + y_first;
        product->out_pitch = block->y_pitch;
    }
    if (product->segment_count == 1 && product->steps > KARAT_DEPTH_BLOCK &&
        product->pixels > KARAT_TILE_PIXELS) {
        multiply_by_depth_blocks(plan, *product);
    } else {
        run_product(plan, product);
    }
    if (plan->lowering.writes_y) {
        return;
    }
    const bool joined = product->channels == block->y_pitch && product->out_pitch == block->y_pitch;
    const size_t together = joined ? product->pixels : 1;
    for (size_t pixel = 0; pixel < product->pixels; pixel += together) {
        karat_encode(&plan->y, (const float *)product->out + pixel * product->out_pitch, block->y,
                     y_first + pixel * block->y_pitch, together * product->channels);
    }
}

static void multiply_channels(const karat_vector_plan *plan, karat_block *block,
                              karat_channel_range range) {
    const karat_lowering *lowering = &plan->lowering;
    const size_t first_operand =
        lowering->depthwise ? range.first : range.part * plan->geometry.group_inputs;
    const size_t slot = range.part * lowering->padded_channels + range.first;
    const size_t bias = range.part * plan->bias_pitch + range.first;
    const size_t *patch_offsets = karat_at(block->scratch, plan->scratch.patch_offsets);
    karat_product product = {
        .operands = block->operands + first_operand * lowering->operand_bytes,
        .patch_offsets = patch_offsets,
        .pixels = block->pixels,
        .segments = karat_at(block->scratch, plan->scratch.segments),
        .segment_count = block->segment_count,
        .steps = lowering->steps,
        .weights = karat_vector_weights(plan, range, block),
        .channels = range.count,
        .start = plan->biases == NULL ? NULL : (const int32_t *)plan->biases + bias,
        .out = karat_at(block->scratch, plan->scratch.sums),
        .out_pitch = KARAT_MIN(lowering->padded_channels - range.first,
                               (range.count + plan->kernels->panel - 1) & -plan->kernels->panel),
        .clamp = plan->clamp,
    };
    const size_t y_first = block->y_first + range.part * lowering->channels + range.first;
    for (size_t pixel = 0; pixel < block->pixels; pixel += product.pixels) {
        product.patch_offsets = patch_offsets + pixel;
        product.pixels = KARAT_MIN(block->pixels - pixel, plan->blocking.chunk_pixels);
        if (lowering->format == KARAT_OPERANDS_FLOAT) {
            multiply_floats(plan, block, &product, y_first + pixel * block->y_pitch);
        } else {
            multiply_fixed(plan, block, &product, slot, y_first + pixel * block->y_pitch);
        }
    }
}

static void multiply_part(const karat_vector_plan *plan, karat_block *block, size_t part,
                          size_t first, size_t end) {
    const size_t lanes = plan->kernels->lanes;
    const bool whole_vectors =
        plan->lowering.source == KARAT_WEIGHTS_IN_PLACE && !plan->lowering.depthwise;
    while (first < end) {
        size_t count = KARAT_MIN(end - first, plan->blocking.chunk_channels);
        if (whole_vectors && count > lanes) {
            count -= count % lanes;
        }
        multiply_channels(plan, block, (karat_channel_range){part, first, count});
        first += count;
    }
}

void karat_vector_multiply(const karat_vector_plan *plan, karat_block *block) {
    const karat_lowering *lowering = &plan->lowering;
    const size_t slices = plan->blocking.slices;
    if (slices == 1) {
        for (size_t part = 0; part < lowering->parts; part++) {
            multiply_part(plan, block, part, 0, lowering->channels);
        }
        return;
    }
    const size_t width = plan->kernels->panel;
    const size_t per_part = karat_divide_up(lowering->channels, width);
    const size_t panels = lowering->parts * per_part;
    const size_t end = panels * (block->slice + 1) / slices;
    for (size_t panel = panels * block->slice / slices; panel < end;) {
        const size_t first = panel % per_part;
        const size_t count = KARAT_MIN(per_part - first, end - panel);
        multiply_part(plan, block, panel / per_part, first * width,
                      KARAT_MIN((first + count) * width, lowering->channels));
        panel += count;
    }
}
